//! A hook as the user describes it, and what can be wrong with one.

use std::ops::RangeInclusive;

use super::mips::Register;
use crate::stream::Tag;

/// Each field is both a flag and a key of a slot list's `[hook]`. Addresses are the CPU's.
#[derive(Clone, Debug, Default)]
pub struct HookSettings {
    pub routine: Option<u32>,
    pub source: Option<Register>,
    pub destination: Option<Register>,
    pub free: Option<RangeInclusive<u32>>,
    pub tag: Option<Tag>,
    pub returns: Returns,
    pub executable_at: Option<usize>,
    pub load_address: Option<u32>,
}

/// What the game's routine leaves in `v0`, which the hook must too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Returns {
    #[default]
    Length,
    Destination,
    DestinationEnd,
    SourceEnd,
    Zero,
    Nothing,
}

#[derive(Debug, thiserror::Error)]
pub enum HookError {
    #[error("the hook needs --{0}")]
    Missing(&'static str),
    #[error("the hook's source and destination are the same register")]
    SameRegister,
    #[error(
        "the file has no PlayStation executable that is loaded over 0x{0:08X}; for code with no header, give \
         --load-address"
    )]
    NoExecutable(u32),
    #[error(
        "the executables at {} are all loaded over the routine; choose one with --executable-at",
        Vec::from_iter(.0.iter().map(|at| format!("0x{at:X}"))).join(", ")
    )]
    SeveralExecutables(Vec<usize>),
    #[error(
        "the hook's {what} at 0x{address:08X} is not in the code, which is loaded from 0x{first:08X} to 0x{last:08X}"
    )]
    Outside { what: &'static str, address: u32, first: u32, last: u32 },
    #[error("code cannot be at 0x{0:08X}, which is not a multiple of 4 in the PlayStation's RAM")]
    NotCode(u32),
    #[error("the hook takes {bytes} bytes, which is {} over its free space of {room}", bytes - room)]
    TooLong { bytes: usize, room: usize },
    #[error("the hook's free space overlaps the routine")]
    InRoutine,
    #[error("the routine already jumps to the hook's free space; hook the original file")]
    AlreadyHooked,
    #[error(
        "the branch at 0x{0:08X} goes back to the routine's first instructions, which move to the hook; choose free \
         space within 128 KB of it"
    )]
    OutOfReach(u32),
    #[error(
        "in the emulator the hook {0}; check that the routine's address is that of its first instruction"
    )]
    Unproved(&'static str),
}
