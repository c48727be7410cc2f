//! Makes a PlayStation game's decompressor unpack LZO too, wherever it finds a tag.

mod detour;
mod mips;
mod prove;
mod settings;
mod source;

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use self::detour::{Detour, OVERWRITTEN};
pub use self::mips::Register;
use self::prove::{PHYSICAL, RAM, Subject};
pub use self::settings::{HookError, HookSettings, Returns};
use self::source::{Call, FRAME};
use crate::binary;
use crate::disc::PAYLOAD;
use crate::header;
use crate::region::Region;
use crate::stream::Tag;

const A0: Register = Register(4);
const A1: Register = Register(5);

#[derive(Debug, Serialize)]
pub struct Summary {
    routine: u32,
    address: u32,
    bytes: usize,
    stack: u32,
}

/// A hook that has been proved.
pub struct Hook {
    pub tag: Tag,
    code: Code,
    routine: u32,
    addresses: Range<u32>,
    /// Each with its address.
    writes: Vec<(u32, Vec<u8>)>,
    /// Its source, for GNU as.
    pub listing: String,
}

impl Hook {
    pub fn new(settings: &HookSettings, file: &[u8]) -> Result<Self, HookError> {
        let routine = settings.routine.ok_or(HookError::Missing("routine"))?;
        let free = settings.free.as_ref().ok_or(HookError::Missing("free"))?;
        let tag = settings.tag.clone().ok_or(HookError::Missing("tag"))?;
        let (source, destination) =
            (settings.source.unwrap_or(A0), settings.destination.unwrap_or(A1));
        if source == destination {
            return Err(HookError::SameRegister);
        }
        let (call, code) = (
            Call { source, destination, returns: settings.returns },
            Code::find(settings, routine, file)?,
        );
        let routine = code.address("routine", routine, 4 * OVERWRITTEN)?;
        if !routine.is_multiple_of(4) {
            return Err(HookError::NotCode(routine));
        }
        let start = code.address("free space", *free.start(), 1)?.next_multiple_of(4);
        let free = start..code.address("free space", *free.end(), 1)? + 1;

        let words = file[code.offset(routine)..code.offsets.end].as_chunks().0.iter();
        let words = Vec::from_iter(words.copied().map(u32::from_le_bytes));
        if mips::target(words[0], routine).is_some_and(|to| free.contains(&to)) {
            return Err(HookError::AlreadyHooked);
        }
        let (detour, mut listing) = (Detour::new(routine, &words), source::hook(call, &tag.0));
        let copies = start + 4 * mips::assemble(&listing, start).len() as u32;
        listing += &detour.source(copies);
        let bytes =
            Vec::from_iter(mips::assemble(&listing, start).into_iter().flat_map(u32::to_le_bytes));
        let addresses = start..start + bytes.len() as u32;
        if bytes.len() > free.len() {
            return Err(HookError::TooLong { bytes: bytes.len(), room: free.len() });
        } else if addresses.start < routine + detour.bytes() as u32 && routine < addresses.end {
            return Err(HookError::InRoutine);
        }
        let patches = detour.patches(start, copies)?;
        let notes = patches.iter().map(|(at, word)| format!("# 0x{at:08X} becomes 0x{word:08X}\n"));
        let listing = format!(
            "# Made by tilecram, to be at 0x{start:08X}. In the routine:\n{}{listing}",
            String::from_iter(notes)
        );
        let patches = patches.into_iter().map(|(at, word)| (at, word.to_le_bytes().into()));
        let writes = Vec::from_iter(patches.chain([(start, bytes)]));

        let (moved, hook) = (routine..routine + 4 * detour.moved as u32, addresses.clone());
        Subject {
            call,
            tag: &tag.0,
            code: (code.base, &file[code.offsets.clone()]),
            writes: &writes,
            moved,
            hook,
        }
        .prove()?;
        Ok(Self { tag, code, routine, addresses, writes, listing })
    }

    pub fn region(&self) -> Region {
        let start = self.code.offset(self.addresses.start);
        Region::new("the hook".into(), start..start + self.addresses.len())
    }

    /// Each with its offset.
    pub fn writes(&self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        self.writes.iter().map(|(address, bytes)| (self.code.offset(*address), bytes.clone()))
    }

    pub fn warning(&self, file: &[u8]) -> Option<String> {
        binary::not_padding(file, self.region().range, "the hook")
    }

    pub fn summary(&self) -> Summary {
        Summary {
            routine: self.routine,
            address: self.addresses.start,
            bytes: self.addresses.len(),
            stack: FRAME,
        }
    }
}

/// The part of the file that is loaded as the game's code.
struct Code {
    offsets: Range<usize>,
    /// Its address.
    base: u32,
}

impl Code {
    /// On a disc, each executable starts a sector.
    fn find(settings: &HookSettings, routine: u32, file: &[u8]) -> Result<Self, HookError> {
        if let Some(base) = settings.load_address {
            return Self::new(
                settings.executable_at.unwrap_or(0).min(file.len())..file.len(),
                base,
            );
        }
        let starts = settings
            .executable_at
            .map_or(0..file.len(), |at| at..at.saturating_add(1))
            .step_by(PAYLOAD);
        let executables = starts.filter_map(|at| {
            let mapping = header::executable(file, at)?;
            let code = Self::new(mapping.rom, mapping.addresses.start as u32).ok()?;
            code.address("routine", routine, 1).is_ok().then_some((at, code))
        });
        let (offsets, mut found): (Vec<_>, Vec<_>) = executables.unzip();
        match found.pop() {
            Some(code) if found.is_empty() => Ok(code),
            Some(_) => Err(HookError::SeveralExecutables(offsets)),
            None => Err(HookError::NoExecutable(routine)),
        }
    }

    fn new(offsets: Range<usize>, base: u32) -> Result<Self, HookError> {
        let is_ram =
            matches!(base & !PHYSICAL, 0 | 0x8000_0000 | 0xA000_0000) && base.is_multiple_of(4);
        let room =
            RAM.checked_sub(base & PHYSICAL).filter(|_| is_ram).ok_or(HookError::NotCode(base))?;
        Ok(Self { offsets: offsets.start..offsets.end.min(offsets.start + room as usize), base })
    }

    /// The address as the code knows it, whichever segment the user gave. That many `bytes` there must be in the code.
    fn address(&self, what: &'static str, address: u32, bytes: usize) -> Result<u32, HookError> {
        let into = (address & PHYSICAL).wrapping_sub(self.base & PHYSICAL);
        let (first, last) = (self.base, self.base + self.offsets.len().saturating_sub(1) as u32);
        let is_inside = into as usize + bytes <= self.offsets.len();
        if is_inside {
            Ok(self.base + into)
        } else {
            Err(HookError::Outside { what, address, first, last })
        }
    }

    fn offset(&self, address: u32) -> usize {
        self.offsets.start + (address - self.base) as usize
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { routine, address, bytes, stack } = self;
        writeln!(
            f,
            "hooked 0x{routine:08X} with {bytes} bytes at 0x{address:08X}, which take {stack} of stack"
        )
    }
}
