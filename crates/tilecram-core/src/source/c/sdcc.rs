//! Adapts SDCC's calling conventions on the Z80 and the SM83.

use tilecram_asm::Cpu;

use super::{Adapter, CType, Function, Place};

/// Where `__sdcccall(1)` puts the arguments. `None` if it would need the stack: such a function is declared
/// `__sdcccall(0)`, which spares its adapter from removing them.
pub(super) fn argument_registers(cpu: Cpu, function: &Function) -> Option<&'static str> {
    let sizes: Vec<usize> =
        function.parameters.iter().map(|parameter| parameter.kind.size()).collect();
    Some(match (cpu, &sizes[..]) {
        (_, []) => "",
        (_, [1]) => "a",
        (_, [1, 2]) => "ade",
        (Cpu::Z80, [2]) => "hl",
        (Cpu::Z80, [1, 1]) => "al",
        (Cpu::Z80, [2, 2]) => "hlde",
        (Cpu::Sm83, [2]) => "de",
        (Cpu::Sm83, [1, 1]) => "ae",
        (Cpu::Sm83, [2, 1]) => "dea",
        (Cpu::Sm83, [2, 2]) => "debc",
        _ => return None,
    })
}

pub(super) fn adapter(cpu: Cpu, registers: bool, function: &Function) -> Adapter {
    let passed = argument_registers(cpu, function).filter(|_| registers);
    let wanted = function.parameters.iter().map(|parameter| names(&parameter.place));
    let before = match passed {
        Some(passed) => moves(cpu, &wanted.collect::<String>(), passed),
        None => from_stack(cpu, wanted.flat_map(|names| names.chars().rev()).enumerate().collect()),
    };
    let after = function.result.as_ref().map_or_else(Vec::new, |(kind, place)| {
        let expected = match (cpu, passed.is_some(), kind) {
            (_, true, CType::U8) => "a",
            (Cpu::Z80, true, _) => "de",
            (_, true, _) => "bc",
            (Cpu::Z80, false, CType::U8) => "l",
            (Cpu::Z80, false, _) => "hl",
            (_, false, CType::U8) => "e",
            (_, false, _) => "de",
        };
        result(cpu, expected, place)
    });
    Adapter { before, after }
}

/// Moves a routine's result to the `expected` registers.
pub(super) fn result(cpu: Cpu, expected: &str, place: &Place) -> Vec<String> {
    match place {
        Place::Carry => [vec!["ld a,0".into(), "rla".into()], moves(cpu, expected, "a")].concat(),
        _ => moves(cpu, expected, names(place)),
    }
}

pub(super) fn names(place: &Place) -> &'static str {
    if let Place::Registers(names) = place { names } else { "" }
}

/// Copies each register of `from` to the one at the same position in `to`, as if all at once.
fn moves(cpu: Cpu, to: &str, from: &str) -> Vec<String> {
    if cpu == Cpu::Z80 && matches!((to, from), ("de", "hl") | ("hl", "de") | ("dehl", "hlde")) {
        return vec!["ex de,hl".into()];
    }
    let mut pending: Vec<(char, char)> =
        to.chars().zip(from.chars()).filter(|(to, from)| to != from).collect();
    let mut lines = Vec::new();
    while !pending.is_empty() {
        let is_source = |register: char| pending.iter().any(|&(_, from)| from == register);
        let (target, source) = match pending.iter().position(|&(to, _)| !is_source(to)) {
            Some(ready) => pending.remove(ready),
            None => {
                // The rest go round in a circle, which a spare register breaks.
                let spare = "abcdehl".chars().find(|&register| !to.contains(register));
                let spare = spare.expect("at most four of the seven registers hold arguments");
                (spare, std::mem::replace(&mut pending[0].1, spare))
            }
        };
        lines.push(format!("ld {target},{source}"));
    }
    lines
}

/// Loads each register from its offset above the return address.
pub(super) fn from_stack(cpu: Cpu, mut order: Vec<(usize, char)>) -> Vec<String> {
    let at_hl = if cpu == Cpu::Z80 { "(hl)" } else { "[hl]" };
    // HL does the pointing, so H and L come last, and L goes by way of a spare register.
    let wanted: Vec<char> = order.iter().map(|&(_, register)| register).collect();
    order.sort_by_key(|&(_, register)| "lh".find(register));
    let needs_spare = wanted.contains(&'h') && wanted.contains(&'l');
    let spare = "abcde".chars().find(|register| !wanted.contains(register));
    let Some(&(mut pointed, _)) = order.first() else { return Vec::new() };
    let mut lines = vec![match cpu {
        Cpu::Z80 => format!("ld hl,{}\nadd hl,sp", 2 + pointed),
        _ => format!("ld hl,sp+{}", 2 + pointed),
    }];
    for (offset, register) in order {
        let step = if offset > pointed { "inc hl" } else { "dec hl" };
        lines.extend(std::iter::repeat_n(step.into(), offset.abs_diff(pointed)));
        pointed = offset;
        lines.push(match (register, spare) {
            ('l', Some(spare)) if needs_spare => format!("ld {spare},{at_hl}"),
            ('h', Some(spare)) if needs_spare => format!("ld h,{at_hl}\nld l,{spare}"),
            ('l', None) if needs_spare => format!("push af\nld a,{at_hl}"),
            ('h', None) if needs_spare => format!("ld h,{at_hl}\nld l,a\npop af"),
            _ => format!("ld {register},{at_hl}"),
        });
    }
    lines
}
