//! IPS and BPS patches between two files of one length.

use std::ops::Range;
use std::path::Path;

use anyhow::ensure;

use tilecram_core::Usage;

/// An IPS record at this offset would be taken for the end of the patch.
const IPS_END: usize = 0x45_4F46;
const IPS_OFFSETS: usize = 1 << 24;
const IPS_RECORD: usize = 0xFFFF;
const IPS_HEADER: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Ips,
    Bps,
}

impl Patch {
    pub fn named(path: &Path) -> Result<Self, Usage> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ips") => Ok(Self::Ips),
            Some("bps") => Ok(Self::Bps),
            _ => Err(Usage(format!("the patch {} must end in .ips or .bps", path.display()))),
        }
    }

    pub fn between(self, old: &[u8], new: &[u8]) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Ips => ips(old, new),
            Self::Bps => Ok(bps(old, new)),
        }
    }
}

/// Where the files differ. A gap of up to `bridged` equal bytes is cheaper to repeat than to step over.
fn changes(old: &[u8], new: &[u8], bridged: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::<Range<usize>>::new();
    for (at, _) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
        match ranges.last_mut() {
            Some(last) if at - last.end <= bridged => last.end = at + 1,
            _ => ranges.push(at..at + 1),
        }
    }
    ranges
}

/// `PATCH`, records of a 3-byte offset, a 2-byte length and the bytes, then `EOF`. Numbers are big-endian.
fn ips(old: &[u8], new: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut patch = b"PATCH".to_vec();
    for Range { mut start, end } in changes(old, new, IPS_HEADER) {
        ensure!(
            end <= IPS_OFFSETS,
            "IPS reaches only the first 16 MiB, and 0x{:X} changes; use .bps",
            end - 1
        );
        while start < end {
            start -= usize::from(start == IPS_END);
            let bytes = &new[start..end.min(start + IPS_RECORD)];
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
fn bps(old: &[u8], new: &[u8]) -> Vec<u8> {
    const KEEP: usize = 0;
    const GIVE: usize = 1;
    let action = |patch: &mut Vec<u8>, kind, length: usize| {
        if length > 0 {
            bps_number(patch, (length - 1) << 2 | kind);
        }
    };
    let mut patch = b"BPS1".to_vec();
    for number in [old.len(), new.len(), 0] {
        bps_number(&mut patch, number);
    }
    let mut done = 0;
    for range in changes(old, new, 2) {
        action(&mut patch, KEEP, range.start - done);
        action(&mut patch, GIVE, range.len());
        done = range.end;
        patch.extend(&new[range]);
    }
    action(&mut patch, KEEP, new.len() - done);
    patch.extend([old, new].map(|file| crc32fast::hash(file).to_le_bytes()).as_flattened());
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
