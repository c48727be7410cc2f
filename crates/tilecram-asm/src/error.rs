//! Why a program cannot be assembled.

use std::fmt;

use crate::Cpu;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cannot fill in an assembly template: {0}")]
    Template(String),
    #[error("assembly line {number}, `{text}`: {problem}")]
    Line { number: usize, text: String, problem: Problem },
    #[error(
        "{region} takes {length} bytes from ${start:04X}, which is {excess} past the end of {}; \
         lower {} or make it smaller", region.space(), region.flag()
    )]
    PastEnd { region: Region, start: u16, length: usize, excess: usize },
    #[error(
        "{} (${:04X} to ${:04X}) overlaps {} (${:04X} to ${:04X}); move one with {} or {}",
        first.0, first.1, first.2, second.0, second.1, second.2, first.0.flag(), second.0.flag()
    )]
    Overlap { first: (Region, u16, u16), second: (Region, u16, u16) },
    #[error(
        "{} (${:04X} to ${:04X}) leaves no room for the stack, from $0100 to $01FF; move it with {}",
        .0.0, .0.1, .0.2, .0.0.flag()
    )]
    NoStack((Region, u16, u16)),
    #[error("--zp ${0:04X} is not in the SM83's HRAM, which runs from $FF80 to $FFFE")]
    NotHram(u16),
}

/// What is wrong with one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the {0} has no such documented instruction")]
    UnknownInstruction(Cpu),
    #[error("there is no such directive")]
    UnknownDirective,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("`{0}` is not defined")]
    Undefined(String),
    #[error("`{0}` is already defined")]
    Duplicate(String),
    #[error("`{0}` is a register or a condition, so it cannot be a symbol")]
    Reserved(String),
    #[error("`{0}` is defined in terms of itself, or through too many other constants")]
    Circular(String),
    #[error("an expression may have at most {0} terms")]
    TooComplex(usize),
    #[error("the branch is out of range by {0} bytes")]
    BranchTooFar(i32),
    #[error("{value} is not {wanted}")]
    OutOfRange { value: i32, wanted: &'static str },
    #[error("the arithmetic overflows or divides by zero")]
    Arithmetic,
    #[error("this must be a constant that depends on no address")]
    NotConstant,
    #[error("`.scope` and `.end` do not pair up")]
    Unbalanced,
    #[error("the Z80 has no zero page; use `.ram`")]
    NoZeroPage,
}

/// A stretch of memory that a program takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Image,
    Ram,
    ZeroPage,
    Hram,
}

impl Region {
    fn flag(self) -> &'static str {
        match self {
            Self::Image => "--org",
            Self::Ram => "--ram",
            Self::ZeroPage | Self::Hram => "--zp",
        }
    }

    fn space(self) -> &'static str {
        match self {
            Self::Image | Self::Ram => "memory",
            Self::ZeroPage => "zero page",
            Self::Hram => "HRAM",
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Image => "the image",
            Self::Ram => "work RAM",
            Self::ZeroPage => "the zero-page block",
            Self::Hram => "the HRAM block",
        })
    }
}
