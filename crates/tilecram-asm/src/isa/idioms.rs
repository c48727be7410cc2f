//! Lets one template serve the Z80 and the SM83.
//!
//! Such a template writes memory operands in square brackets, and may use an instruction below that only one of the
//! two CPUs has. The other gets a sequence with the same effect, except that it may leave other flags. For anything
//! else, the template tests `cpu`.

use crate::Cpu;

/// `*` stands for the rest of the instruction.
const ON_Z80: &[(&str, &[&str])] = &[
    ("ld hl,sp+*", &["ld hl,*", "add hl,sp"]),
    ("ld a,[hl+]", &["ld a,[hl]", "inc hl"]),
    ("swap a", &["rrca"; 4]),
];

const ON_SM83: &[(&str, &[&str])] = &[
    ("djnz *", &["dec b", "jr nz,*"]),
    ("ldi", &["push af", "ld a,[hl+]", "ld [de],a", "inc de", "dec bc", "pop af"]),
    ("neg", &["cpl", "inc a"]),
];

/// `source` in the CPU's own instructions and brackets.
pub(crate) fn lower(cpu: Cpu, source: &str) -> String {
    let idioms = match cpu {
        Cpu::Z80 => ON_Z80,
        Cpu::Sm83 => ON_SM83,
        Cpu::Mos6502 => return source.into(),
    };
    let mut lowered = String::with_capacity(source.len());
    for line in source.lines() {
        let (code, comment) = line.split_at(line.find(';').unwrap_or(line.len()));
        let (label, instruction) = code.split_at(code.find(':').map_or(0, |colon| colon + 1));
        let instruction = instruction.trim();
        if instruction.is_empty() {
            lowered.extend([line, "\n"]);
            continue;
        }
        let matching = |&(pattern, sequence): &(&str, _)| match pattern.strip_suffix('*') {
            Some(start) => Some((sequence, instruction.strip_prefix(start)?)),
            None => (pattern == instruction).then_some((sequence, "")),
        };
        let (sequence, operand): (&[&str], _) =
            idioms.iter().find_map(matching).unwrap_or((&["*"], instruction));
        // The label and the comment stay with the first instruction.
        let mut around = (label, comment);
        for step in sequence {
            let mut step = step.replace('*', operand);
            if cpu == Cpu::Z80 {
                step = step.replace('[', "(").replace(']', ")");
            }
            let (label, comment) = std::mem::take(&mut around);
            lowered.extend([label, " ", &step, comment, "\n"]);
        }
    }
    lowered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cpu_gets_its_own_instructions_and_comments_are_left_alone() {
        let source = "top: ld a,[hl+] ; [one]: ldi\n djnz top\n";
        assert_eq!(lower(Cpu::Z80, source), "top: ld a,(hl); [one]: ldi\n inc hl\n djnz top\n");
        assert_eq!(lower(Cpu::Sm83, source), "top: ld a,[hl+]; [one]: ldi\n dec b\n jr nz,top\n");
    }
}
