//! What a binary's own header says: its machine, how that addresses it, and the checksums that cover it.

mod checksum;
mod mapping;

use std::ops::Range;
use std::path::Path;

use tilecram_target::Chip;

pub use self::checksum::Checksum;
pub use self::mapping::{Banks, Mapping, Width};

/// What a copier device puts before a dump.
const COPIER: usize = 512;
const GAME_BOY_LOGO: [u8; 4] = [0xCE, 0xED, 0x66, 0x66];
const GBA_LOGO: [u8; 4] = [0x24, 0xFF, 0xAE, 0x51];
/// Before the code of a PlayStation executable.
const EXECUTABLE_HEADER: usize = 0x800;
/// Homebrew is often left without a header.
const ENDINGS: [(&str, Chip); 8] = [
    ("sms", Chip::Sms),
    ("gg", Chip::Sms),
    ("sfc", Chip::Snes),
    ("smc", Chip::Snes),
    ("gen", Chip::Md),
    ("gba", Chip::Gba),
    ("nds", Chip::Gba),
    ("gb", Chip::Gb),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub chip: Chip,
    pub mapping: Option<Mapping>,
    /// In the order to compute them, since one may cover another.
    pub checksums: Vec<Checksum>,
    /// An NES cartridge's CHR ROM.
    pub tiles: Range<usize>,
}

impl Header {
    pub fn read(file: &[u8]) -> Option<Self> {
        // The last two have little or no signature, so they come after those that do.
        let readers = [nes, playstation, game_boy, mega_drive, master_system, ds, gba, snes, msx];
        readers.iter().find_map(|read| read(file))
    }

    pub fn from_ending(path: &Path, file: &[u8]) -> Option<Self> {
        let ending = path.extension()?;
        let &(_, chip) = ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known))?;
        Some(Self::usual(chip, file))
    }

    /// For the commonest kind of cartridge of a machine, with no checksums.
    pub fn usual(chip: Chip, file: &[u8]) -> Self {
        let (whole, dump) = (0..file.len(), after_copier(file)..file.len());
        let banks = |size, fixed| Some(Banks { size, fixed });
        let mapping = match chip {
            Chip::Gb | Chip::Gbc => {
                Some(Mapping::new(whole, 0..0x8000, Width::Le16, banks(0x4000, Some((0, 0)))))
            }
            Chip::Sms => {
                Some(Mapping::new(dump, 0..0xC000, Width::Le16, banks(0x4000, Some((0, 0)))))
            }
            Chip::Tms9918 => {
                Some(Mapping::new(whole, 0x4000..0xC000, Width::Le16, banks(0x2000, None)))
            }
            Chip::Snes => {
                Some(Mapping::new(dump, 0x8000..0x1_0000, Width::Le24, banks(0x8000, None)))
            }
            Chip::Md => Some(Mapping::new(whole, 0..0x100_0000, Width::Be32, None)),
            Chip::Gba => Some(Mapping::new(whole, 0x800_0000..0xA00_0000, Width::Le32, None)),
            _ => None,
        };
        Self { mapping, ..Self::unmapped(chip) }
    }

    pub fn unmapped(chip: Chip) -> Self {
        Self { chip, mapping: None, checksums: Vec::new(), tiles: 0..0 }
    }
}

fn has(file: &[u8], at: usize, signature: &[u8]) -> bool {
    file.get(at..).is_some_and(|rest| rest.starts_with(signature))
}

fn le16(file: &[u8], at: usize) -> Option<u16> {
    file.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

pub fn le32(file: &[u8], at: usize) -> Option<u32> {
    file.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Where the ROM starts in a dump, which is whole kilobytes.
fn after_copier(file: &[u8]) -> usize {
    if file.len() % (2 * COPIER) == COPIER { COPIER } else { 0 }
}

fn nes(file: &[u8]) -> Option<Header> {
    let header = file.get(..16).filter(|header| header.starts_with(b"NES\x1A"))?;
    let start = if header[6] & 4 == 0 { 16 } else { 16 + 512 };
    let end = start + 0x4000 * usize::from(header[4]);
    let [start, end, tiles_end] =
        [start, end, end + 0x2000 * usize::from(header[5])].map(|at| at.min(file.len()));
    let last = |size| Some(((end - start).saturating_sub(1) / size, 0x1_0000 - size));
    let banks = match header[6] >> 4 | header[7] & 0xF0 {
        7 | 11 | 34 | 66 => Banks { size: 0x8000, fixed: None },
        1 | 2 | 30 | 71 => Banks { size: 0x4000, fixed: last(0x4000) },
        _ => Banks { size: 0x2000, fixed: last(0x2000) },
    };
    let mapping = Some(Mapping::new(start..end, 0x8000..0x1_0000, Width::Le16, Some(banks)));
    Some(Header { mapping, tiles: end..tiles_end, ..Header::unmapped(Chip::Nes) })
}

/// Where a PlayStation executable that starts at `at` is loaded.
pub fn executable(file: &[u8], at: usize) -> Option<Mapping> {
    let is_marked = has(file, at, b"PS-X EXE");
    let address = le32(file, at + 0x18).filter(|_| is_marked)? as usize;
    let (start, length) = (at + EXECUTABLE_HEADER, le32(file, at + 0x1C)? as usize);
    let length = length.min(file.len().checked_sub(start)?);
    Some(Mapping::new(start..start + length, address..address + length, Width::Le32, None))
}

fn playstation(file: &[u8]) -> Option<Header> {
    Some(Header { mapping: Some(executable(file, 0)?), ..Header::unmapped(Chip::Ps1) })
}

fn game_boy(file: &[u8]) -> Option<Header> {
    (file.len() >= 0x150 && has(file, 0x104, &GAME_BOY_LOGO)).then(|| Header {
        checksums: vec![Checksum::GameBoyHeader, Checksum::GameBoy],
        ..Header::usual(if file[0x143] & 0x80 == 0 { Chip::Gb } else { Chip::Gbc }, file)
    })
}

fn mega_drive(file: &[u8]) -> Option<Header> {
    let is_marked = has(file, 0x100, b"SEGA") || has(file, 0x100, b" SEGA");
    (file.len() >= 0x200 && is_marked).then(|| Header {
        checksums: Checksum::of_mega_drive(file),
        ..Header::usual(Chip::Md, file)
    })
}

/// The Game Gear's is the same.
fn master_system(file: &[u8]) -> Option<Header> {
    let start = after_copier(file);
    let is_header =
        |&at: &usize| has(file, start + at, b"TMR SEGA") && start + at + 16 <= file.len();
    let sega = [0x7FF0, 0x3FF0, 0x1FF0].into_iter().find(is_header);
    // Homebrew has another header in the place of Codemasters', which these two words tell apart.
    let words = le16(file, start + 0x7FE6).zip(le16(file, start + 0x7FE8));
    let is_codemasters = words.is_some_and(|(sum, rest)| sum != 0 && sum.wrapping_add(rest) == 0)
        && usize::from(file[start + 0x7FE0]) == (file.len() - start) / 0x4000;
    let checksums = Vec::from_iter(
        (is_codemasters.then_some(Checksum::Codemasters { start }).into_iter())
            .chain(sega.map(|header| Checksum::MasterSystem { start, header })),
    );
    (!checksums.is_empty()).then(|| Header { checksums, ..Header::usual(Chip::Sms, file) })
}

/// It has the GBA's logo and kinds of tile, but its ROM is a file system.
fn ds(file: &[u8]) -> Option<Header> {
    has(file, 0xC0, &GBA_LOGO).then(|| Header::unmapped(Chip::Gba))
}

/// Homebrew often leaves the logo out, but starts with an ARM branch and has the fixed byte.
fn gba(file: &[u8]) -> Option<Header> {
    let header = file.get(..0xC0)?;
    let is_bare = header[1..4] == [0, 0, 0xEA] && header[0xB2] == 0x96;
    (has(header, 4, &GBA_LOGO) || is_bare)
        .then(|| Header { checksums: vec![Checksum::GbaHeader], ..Header::usual(Chip::Gba, file) })
}

/// The header is at the end of the first bank, wherever the mapping mode puts that.
fn snes(file: &[u8]) -> Option<Header> {
    let start = after_copier(file);
    let likeness = |(at, modes): (usize, &[u8])| {
        let header = file.get(start + at..)?.get(..0x40)?;
        let is_complemented = le16(header, 0x1C)? ^ le16(header, 0x1E)? == 0xFFFF;
        let has_mode = header[0x15] & 0xE0 == 0x20 && modes.contains(&(header[0x15] & 15));
        let has_title = header[..21].iter().all(|byte| matches!(byte, 0x20..0x7F | 0xA1..0xE0));
        let has_sizes = header[0x17] <= 13 && header[0x18] <= 8;
        let starts_in_rom = le16(header, 0x3C)? >= 0x8000;
        // Tiles and padding are full of complements, so those alone are not enough.
        let signs = [is_complemented, has_mode, has_title, starts_in_rom];
        let count = signs.into_iter().filter(|&sign| sign).count();
        (has_sizes && count >= 3).then_some((count, at))
    };
    let places = [(0x7FC0, &[0, 2, 3][..]), (0xFFC0, &[1, 10]), (0x40_FFC0, &[5])];
    let (_, header) = places.into_iter().filter_map(likeness).max()?;
    let mut found = Header {
        checksums: vec![Checksum::Snes { start, header }],
        ..Header::usual(Chip::Snes, file)
    };
    if header > 0x8000 {
        let banks = Some(Banks { size: 0x1_0000, fixed: None });
        found.mapping = Some(Mapping::new(start..file.len(), 0..0x1_0000, Width::Le24, banks));
    }
    Some(found)
}

/// Two letters, and the address to start at. A small cartridge may be made for the second half of the addresses.
fn msx(file: &[u8]) -> Option<Header> {
    let is_at = |at| has(file, at, b"AB") && file.len().is_multiple_of(0x2000);
    let header = [0, 0x4000].into_iter().find(|&at| is_at(at))?;
    let entry = le16(file, header + 2).filter(|entry| (0x4010..0xC000).contains(entry))?;
    let base = if file.len() <= 0x4000 { usize::from(entry) & 0xC000 } else { 0x4000 - header };
    let banks = Some(Banks { size: 0x2000, fixed: None });
    let mapping = Some(Mapping::new(0..file.len(), base..0xC000, Width::Le16, banks));
    Some(Header { mapping, ..Header::unmapped(Chip::Tms9918) })
}
