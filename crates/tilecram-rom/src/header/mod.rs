//! What a binary's own header says: its machine, and the checksums that cover it.

mod checksum;

use tilecram_target::Chip;

pub use self::checksum::Checksum;

/// What a copier device puts before a dump.
const COPIER: usize = 512;
const GAME_BOY_LOGO: [u8; 4] = [0xCE, 0xED, 0x66, 0x66];
const GBA_LOGO: [u8; 4] = [0x24, 0xFF, 0xAE, 0x51];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub chip: Chip,
    /// In the order to compute them, since one may cover another.
    pub checksums: Vec<Checksum>,
}

impl Header {
    pub fn read(file: &[u8]) -> Option<Self> {
        // The SNES has no signature, so it comes after those that do.
        [nes, game_boy, mega_drive, master_system, gba, snes].iter().find_map(|read| read(file))
    }
}

fn has(file: &[u8], at: usize, signature: &[u8]) -> bool {
    file.get(at..).is_some_and(|rest| rest.starts_with(signature))
}

fn le16(file: &[u8], at: usize) -> Option<u16> {
    file.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

/// Where the ROM starts in a dump, which is whole kilobytes.
fn after_copier(file: &[u8]) -> usize {
    if file.len() % (2 * COPIER) == COPIER { COPIER } else { 0 }
}

fn nes(file: &[u8]) -> Option<Header> {
    has(file, 0, b"NES\x1A").then_some(Header { chip: Chip::Nes, checksums: Vec::new() })
}

fn game_boy(file: &[u8]) -> Option<Header> {
    (file.len() >= 0x150 && has(file, 0x104, &GAME_BOY_LOGO)).then(|| Header {
        chip: if file[0x143] & 0x80 == 0 { Chip::Gb } else { Chip::Gbc },
        checksums: vec![Checksum::GameBoyHeader, Checksum::GameBoy],
    })
}

fn mega_drive(file: &[u8]) -> Option<Header> {
    let is_marked = has(file, 0x100, b"SEGA") || has(file, 0x100, b" SEGA");
    (file.len() >= 0x200 && is_marked)
        .then(|| Header { chip: Chip::Md, checksums: Checksum::of_mega_drive(file) })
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
    (!checksums.is_empty()).then_some(Header { chip: Chip::Sms, checksums })
}

/// Homebrew often leaves the logo out, but starts with an ARM branch and has the fixed byte.
fn gba(file: &[u8]) -> Option<Header> {
    let header = file.get(..0xC0)?;
    let is_bare = header[1..4] == [0, 0, 0xEA] && header[0xB2] == 0x96;
    (has(header, 4, &GBA_LOGO) || is_bare)
        .then(|| Header { chip: Chip::Gba, checksums: vec![Checksum::GbaHeader] })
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
    Some(Header { chip: Chip::Snes, checksums: vec![Checksum::Snes { start, header }] })
}
