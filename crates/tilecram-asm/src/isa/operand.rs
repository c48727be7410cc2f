//! Tells the shape of each operand from its text.

use crate::Cpu;

/// An operand without its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    /// A register or a condition.
    Register(&'static str),
    /// `(hl)`, `[hl+]`
    Indirect(&'static str),
    /// `5`; on the 6502, an address.
    Value,
    /// `(5)`, `[5]`
    Memory,
    /// `(ix+5)`
    Indexed(&'static str),
    /// `sp+5`
    StackOffset,
    /// `#5`
    Immediate,
    /// `(5,x)`
    PreIndexed,
}

fn register(cpu: Cpu, text: &str) -> Option<&'static str> {
    let names: &[&str] = match cpu {
        Cpu::Z80 => &[
            "a", "b", "c", "d", "e", "h", "l", "hl", "de", "bc", "af", "sp", "z", "nz", "nc", "ix",
            "iy", "i", "r", "af'", "po", "pe", "p", "m",
        ],
        Cpu::Sm83 => &[
            "a", "b", "c", "d", "e", "h", "l", "hl", "de", "bc", "af", "sp", "z", "nz", "nc",
            "hl+", "hl-", "hli", "hld",
        ],
        Cpu::Mos6502 => &["a", "x", "y"],
    };
    names.iter().copied().find(|name| name.eq_ignore_ascii_case(text))
}

pub(crate) fn is_reserved(cpu: Cpu, name: &str) -> bool {
    register(cpu, name).is_some()
}

/// An instruction's mnemonic, its operands, and the text of their values.
pub(super) fn split(cpu: Cpu, text: &str) -> (String, Vec<Operand>, Vec<&str>) {
    let (mnemonic, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let mnemonic = mnemonic.to_ascii_lowercase();
    let rest = rest.trim();
    if rest.is_empty() {
        return (mnemonic, Vec::new(), Vec::new());
    }
    if let Some((value, index)) = bracketed(rest, '(', ')').and_then(|inner| inner.split_once(','))
        && register(cpu, index.trim()) == Some("x")
    {
        return (mnemonic, vec![Operand::PreIndexed], vec![value]);
    }
    let (mut operands, mut values) = (Vec::with_capacity(2), Vec::new());
    for text in rest.split(',') {
        let (operand, value) = match classify(cpu, text.trim()) {
            // Only a jump has no displacement.
            (Operand::Indirect(index @ ("ix" | "iy")), _) if mnemonic != "jp" => {
                (Operand::Indexed(index), Some("0"))
            }
            other => other,
        };
        operands.push(operand);
        values.extend(value);
    }
    (mnemonic, operands, values)
}

fn classify(cpu: Cpu, text: &str) -> (Operand, Option<&str>) {
    let (open, close) = if cpu == Cpu::Sm83 { ('[', ']') } else { ('(', ')') };
    if let Some(name) = register(cpu, text) {
        (Operand::Register(name), None)
    } else if let Some(value) = text.strip_prefix('#') {
        (Operand::Immediate, Some(value))
    } else if let Some(inner) = bracketed(text, open, close) {
        match (register(cpu, inner), offset(cpu, inner)) {
            (Some(name), _) => (Operand::Indirect(name), None),
            (_, Some((name, value))) => (Operand::Indexed(name), Some(value)),
            _ => (Operand::Memory, Some(inner)),
        }
    } else if let Some(("sp", value)) = offset(cpu, text) {
        (Operand::StackOffset, Some(value))
    } else {
        (Operand::Value, Some(text))
    }
}

/// The register and the signed value of `ix+5`.
fn offset(cpu: Cpu, text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_at(text.find(['+', '-'])?);
    Some((register(cpu, name.trim())?, value))
}

/// What is inside one pair of brackets round all of `text`, which `(1+2)*(3+4)` does not have.
fn bracketed(text: &str, open: char, close: char) -> Option<&str> {
    let inner = text.strip_prefix(open)?.strip_suffix(close)?;
    inner.chars().try_fold(0usize, |depth, letter| {
        (depth + usize::from(letter == open)).checked_sub(usize::from(letter == close))
    })?;
    Some(inner.trim())
}
