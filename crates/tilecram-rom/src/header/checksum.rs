//! The checksums in cartridges' headers.

use std::ops::Range;

const MEGA_DRIVE_SUM: usize = 0x18E;
/// The last word of the header's notes, which nothing reads.
const MEGA_DRIVE_SPARE: usize = 0x1EE;

/// `start` is where the ROM starts in the file, and `header` counts from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checksum {
    GameBoyHeader,
    GameBoy,
    MasterSystem {
        start: usize,
        header: usize,
    },
    Codemasters {
        start: usize,
    },
    MegaDrive {
        end: usize,
    },
    /// A game made with SGDK expects all its words to cancel under exclusive or, and uses the checksum to make them.
    /// A spare word does that here, so that the checksum can be the one that emulators and flash cartridges test.
    Sgdk,
    Snes {
        start: usize,
        header: usize,
    },
    GbaHeader,
}

impl Checksum {
    /// A game sums up to the end that its header states. Where that is not the file's, the old sum tells which is meant.
    pub(super) fn of_mega_drive(file: &[u8]) -> Vec<Self> {
        let last = u32::from_be_bytes(file[0x1A4..].as_chunks().0[0]) as usize;
        let stated = Self::MegaDrive { end: last.saturating_add(1).clamp(0x200, file.len()) };
        let sum = if stated.holds(file) { stated } else { Self::MegaDrive { end: file.len() } };
        [sum].into_iter().chain(Some(Self::Sgdk).filter(|sgdk| sgdk.holds(file))).collect()
    }

    fn holds(self, file: &[u8]) -> bool {
        let (at, bytes) = self.compute(file);
        file[at..].starts_with(&bytes)
    }

    /// Where it is, and the bytes that belong there.
    pub fn compute(self, file: &[u8]) -> (usize, Vec<u8>) {
        match self {
            Self::GameBoyHeader => (0x14D, vec![negated(&file[0x134..0x14D])]),
            Self::GbaHeader => (0xBD, vec![negated(&file[0xA0..0xBD])]),
            Self::GameBoy => {
                let total = sum(file).wrapping_sub(sum(&file[0x14E..0x150]));
                (0x14E, total.to_be_bytes().into())
            }
            Self::MasterSystem { start, header } => {
                (start + header + 10, master_system(&file[start..], header).to_le_bytes().into())
            }
            Self::Codemasters { start } => {
                // The sum and its negation cancel, so they need not be left out as Sega's header is.
                let halves = [start..start + 0x7FF0, start + 0x8000..file.len()];
                let all = halves.into_iter().flat_map(|half| words(part(file, half)));
                let total = all.map(u16::swap_bytes).fold(0, u16::wrapping_add);
                (start + 0x7FE6, [total, total.wrapping_neg()].map(u16::to_le_bytes).concat())
            }
            Self::MegaDrive { end } => {
                let total = words(&file[0x200..end]).fold(0, u16::wrapping_add);
                (MEGA_DRIVE_SUM, total.to_be_bytes().into())
            }
            Self::Sgdk => {
                let others = words(&file[..MEGA_DRIVE_SPARE]).chain(words(&file[0x1F0..]));
                (MEGA_DRIVE_SPARE, others.fold(0, |all, word| all ^ word).to_be_bytes().into())
            }
            Self::Snes { start, header } => {
                let (rom, at) = (&file[start..], header + 0x1C);
                // A sum and its complement always add up as these four bytes do.
                let rom = [&rom[..at], &[0xFF, 0xFF, 0, 0], &rom[at + 4..]].concat();
                let total = mirrored_sum(&rom, rom.len().next_power_of_two());
                (start + at, [!total, total].map(u16::to_le_bytes).concat())
            }
        }
    }
}

fn sum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// Both of Nintendo's header checks make their bytes, themselves and $19 add up to zero.
fn negated(bytes: &[u8]) -> u8 {
    (sum(bytes) as u8).wrapping_add(0x19).wrapping_neg()
}

/// Big-endian. A last odd byte is a high one.
fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], *pair.get(1).unwrap_or(&0)]))
}

/// As much of `range` as the file has.
fn part(file: &[u8], range: Range<usize>) -> &[u8] {
    &file[range.start.min(file.len())..range.end.min(file.len())]
}

/// The header's last digit says how much is summed, which may be less than the cartridge has.
fn master_system(rom: &[u8], header: usize) -> u16 {
    let (first, rest) = match rom[header + 15] & 15 {
        0xA => (0x1FF0, 0),
        0xB => (0x3FF0, 0),
        0xC => (0x7FF0, 0),
        0xD => (0x7FF0, 0xC000),
        0xE => (0x7FF0, 0x1_0000),
        0xF => (0x7FF0, 0x2_0000),
        size @ 0..=2 => (0x7FF0, 0x4_0000 << size),
        _ => (0x7FF0, rom.len()),
    };
    let ranges = [0..first.min(header), header + 16..first, 0x8000..rest];
    let filled = ranges.into_iter().filter(|range| !range.is_empty());
    filled.map(|range| sum(part(rom, range))).fold(0, u16::wrapping_add)
}

/// The sum of `span` bytes of address space, where what lies past the largest power of two repeats to fill it.
fn mirrored_sum(rom: &[u8], span: usize) -> u16 {
    let whole = rom.len().next_power_of_two();
    let once = if whole == rom.len() {
        sum(rom)
    } else {
        sum(&rom[..whole / 2]).wrapping_add(mirrored_sum(&rom[whole / 2..], whole / 2))
    };
    once.wrapping_mul((span / whole) as u16)
}
