//! As much of the R3000 as the hook needs: its registers, an assembler for GNU's syntax, and what a word does.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 32] = [
    "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2", "t3", "t4", "t5", "t6",
    "t7", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp",
    "ra",
];
pub const SP: u32 = 29;
pub const RA: u32 = 31;
pub const RETURN: u32 = RA << 21 | 8;

#[derive(Debug, thiserror::Error)]
#[error("expected a register that can hold an argument, such as a0, t1 or s2")]
pub struct NotARegister;

/// One that can hold an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub(super) u32);

impl FromStr for Register {
    type Err = NotARegister;

    fn from_str(text: &str) -> Result<Self, NotARegister> {
        let text = text.trim().trim_start_matches('$').to_ascii_lowercase();
        let number = register(&text).or(text.trim_start_matches('r').parse().ok());
        number.filter(|number| matches!(number, 1..=25 | 30)).map(Self).ok_or(NotARegister)
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", NAMES[self.0 as usize])
    }
}

fn register(name: &str) -> Option<u32> {
    (0..).zip(NAMES).find(|&(_, known)| known == name).map(|(number, _)| number)
}

/// Where an operand goes in its word.
#[derive(Clone, Copy)]
enum Field {
    /// A register or a shift, by its lowest bit.
    Bits(u32),
    Half,
    Branch,
    Jump,
    Word,
}

const S: Field = Field::Bits(21);
const T: Field = Field::Bits(16);
const D: Field = Field::Bits(11);
const INSTRUCTIONS: [(&str, u32, &[Field]); 20] = [
    (".word", 0, &[Field::Word]),
    ("nop", 0, &[]),
    ("sll", 0, &[D, T, Field::Bits(6)]),
    ("srl", 2, &[D, T, Field::Bits(6)]),
    ("jr", 8, &[S]),
    ("addu", 0x21, &[D, S, T]),
    ("subu", 0x23, &[D, S, T]),
    ("and", 0x24, &[D, S, T]),
    ("j", 2 << 26, &[Field::Jump]),
    ("beq", 4 << 26, &[S, T, Field::Branch]),
    ("bne", 5 << 26, &[S, T, Field::Branch]),
    ("blez", 6 << 26, &[S, Field::Branch]),
    ("addiu", 9 << 26, &[T, S, Field::Half]),
    ("sltiu", 0xB << 26, &[T, S, Field::Half]),
    ("andi", 0xC << 26, &[T, S, Field::Half]),
    ("xori", 0xE << 26, &[T, S, Field::Half]),
    ("lw", 0x23 << 26, &[T, Field::Half, S]),
    ("lbu", 0x24 << 26, &[T, Field::Half, S]),
    ("sb", 0x28 << 26, &[T, Field::Half, S]),
    ("sw", 0x2B << 26, &[T, Field::Half, S]),
];

/// Assembles our own source for an address. Instructions stay in their order, delay slots and all.
pub fn assemble(source: &str, origin: u32) -> Vec<u32> {
    let (mut labels, mut lines) = (HashMap::new(), Vec::new());
    for line in source.lines().filter_map(|line| line.split('#').next()).map(str::trim) {
        let address = origin + 4 * lines.len() as u32;
        match line.strip_suffix(':') {
            Some(label) => drop(labels.insert(label, address)),
            None if line.is_empty() || line.starts_with(".set") => {}
            None => lines.push((address, line)),
        }
    }
    let value = |operand: &str| match (operand.strip_prefix('$'), operand.strip_prefix("0x")) {
        (Some(name), _) => register(name),
        (_, Some(digits)) => u32::from_str_radix(digits, 16).ok(),
        _ => labels.get(operand).copied().or(operand.parse().ok().map(i32::cast_unsigned)),
    };
    let encode = |&(address, line): &(u32, &str)| {
        let mut words = line.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
        let name = words.next()?;
        let &(_, code, fields) = INSTRUCTIONS.iter().find(|known| known.0 == name)?;
        fields.iter().try_fold(code, |word, field| {
            let value = value(words.next()?)?;
            match field {
                Field::Bits(lowest) => Some(word | value << lowest),
                Field::Half => Some(word | value & 0xFFFF),
                Field::Word => Some(value),
                Field::Branch | Field::Jump => aimed(word, address, value),
            }
        })
    };
    lines
        .iter()
        .map(|line| encode(line).expect("the tests assemble every line of the hook"))
        .collect()
}

/// Whether its target is given from its own address.
pub fn is_branch(word: u32) -> bool {
    matches!(word >> 26, 1 | 4..=7)
}

pub fn is_call(word: u32) -> bool {
    word >> 26 == 3
}

/// Whether the next instruction is in its branch or load delay.
pub fn has_delay(word: u32) -> bool {
    matches!(word >> 26, 1..=7 | 0x20..=0x26) || word >> 26 == 0 && matches!(word & 0x3F, 8 | 9)
}

/// Where a branch or a jump at `address` goes.
pub fn target(word: u32, address: u32) -> Option<u32> {
    match word >> 26 {
        2 | 3 => Some(address & 0xF000_0000 | (word & 0x3FF_FFFF) << 2),
        _ => is_branch(word).then(|| (address + 4).wrapping_add_signed(4 * i32::from(word as i16))),
    }
}

/// The same branch or jump at `address`, going to `to`, if it reaches.
pub fn aimed(word: u32, address: u32, to: u32) -> Option<u32> {
    let aimed = match is_branch(word) {
        true => word & !0xFFFF | to.wrapping_sub(address + 4) >> 2 & 0xFFFF,
        false => word & !0x3FF_FFFF | to >> 2 & 0x3FF_FFFF,
    };
    Some(aimed).filter(|&aimed| target(aimed, address) == Some(to))
}
