//! Patches between two files of one length.

mod edited;
mod vcdiff;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use self::edited::Edited;

const ENDINGS: [(&str, Patch); 5] = [
    ("ips", Patch::Ips),
    ("bps", Patch::Bps),
    ("ppf", Patch::Ppf),
    ("xdelta", Patch::Vcdiff),
    ("vcdiff", Patch::Vcdiff),
];
/// An IPS record at this offset would be taken for the end of the patch.
const IPS_END: usize = 0x45_4F46;
const IPS_OFFSETS: usize = 1 << 24;
const IPS_RECORD: usize = 0xFFFF;
const IPS_HEADER: usize = 5;
/// The part of a disc by which a PPF patch knows it.
const PPF_CHECKED: Range<usize> = 0x9320..0x9720;
const PPF_RECORD: usize = 0xFF;
const PPF_HEADER: usize = 9;

#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    #[error("the patch {} must end in .ips, .bps, .ppf or .xdelta", .0.display())]
    Ending(PathBuf),
    #[error("IPS reaches only the first 16 MiB, and 0x{0:X} changes; use .bps, .ppf or .xdelta")]
    OutOfReach(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Ips,
    Bps,
    Ppf,
    Vcdiff,
}

impl Patch {
    pub fn named(path: &Path) -> Result<Self, PatchError> {
        let ending = path.extension().unwrap_or_default();
        let found = ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
        found.map(|&(_, patch)| patch).ok_or_else(|| PatchError::Ending(path.into()))
    }

    pub fn of(self, file: &Edited) -> Result<Vec<u8>, PatchError> {
        match self {
            Self::Ips => ips(file),
            Self::Bps => Ok(bps(file)),
            Self::Ppf => Ok(ppf(file)),
            Self::Vcdiff => Ok(vcdiff::write(file)),
        }
    }
}

/// `PATCH`, records of a 3-byte offset, a 2-byte length and the bytes, then `EOF`. Numbers are big-endian.
fn ips(file: &Edited) -> Result<Vec<u8>, PatchError> {
    let mut patch = b"PATCH".to_vec();
    for Range { mut start, end } in file.changes(IPS_HEADER) {
        if end > IPS_OFFSETS {
            return Err(PatchError::OutOfReach(end - 1));
        }
        while start < end {
            start -= usize::from(start == IPS_END);
            let bytes = &file.bytes()[start..end.min(start + IPS_RECORD)];
            patch.extend(&(start as u32).to_be_bytes()[1..]);
            patch.extend((bytes.len() as u16).to_be_bytes());
            patch.extend(bytes);
            start += bytes.len();
        }
    }
    patch.extend(b"EOF");
    Ok(patch)
}

/// `BPS1`, the two lengths, no metadata, actions that keep old bytes or give new ones, then three checksums.
fn bps(file: &Edited) -> Vec<u8> {
    const KEEP: usize = 0;
    const GIVE: usize = 1;
    let action = |patch: &mut Vec<u8>, kind, length: usize| {
        if length > 0 {
            bps_number(patch, (length - 1) << 2 | kind);
        }
    };
    let (new, mut patch) = (file.bytes(), b"BPS1".to_vec());
    for number in [new.len(), new.len(), 0] {
        bps_number(&mut patch, number);
    }
    let mut done = 0;
    for range in file.changes(2) {
        action(&mut patch, KEEP, range.start - done);
        action(&mut patch, GIVE, range.len());
        done = range.end;
        patch.extend(&new[range]);
    }
    action(&mut patch, KEEP, new.len() - done);
    let mut old = crc32fast::Hasher::new();
    file.original().for_each(|part| old.update(part));
    patch.extend([old.finalize(), crc32fast::hash(new)].map(u32::to_le_bytes).as_flattened());
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

/// Seven bits a byte from the low end, with the top bit set in the last. Each further byte counts from 1.
fn bps_number(patch: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        patch.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    patch.push(number as u8 | 0x80);
}

/// Version 3: a description, the bytes that it checks, then records of an 8-byte offset, a length and the bytes.
fn ppf(file: &Edited) -> Vec<u8> {
    let old = file.original().flatten().take(PPF_CHECKED.end).skip(PPF_CHECKED.start);
    let checked = Some(Vec::from_iter(old.copied())).filter(|it| it.len() == PPF_CHECKED.len());
    let mut patch = format!("PPF30\x02{:50}", "Made with tilecram").into_bytes();
    // A .bin image, whether it is checked, no undo data, and a spare byte.
    patch.extend([0, checked.is_some().into(), 0, 0]);
    patch.extend(checked.unwrap_or_default());
    for range in file.changes(PPF_HEADER) {
        for (at, bytes) in
            range.clone().step_by(PPF_RECORD).zip(file.bytes()[range].chunks(PPF_RECORD))
        {
            patch.extend((at as u64).to_le_bytes());
            patch.push(bytes.len() as u8);
            patch.extend(bytes);
        }
    }
    patch
}
