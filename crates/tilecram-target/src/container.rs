//! Where a program lies in each machine's memory, and the file that carries it.

use std::ops::Range;

use tilecram_asm::{Image, Placement, Program};

const CARTRIDGE: usize = 0x8000;
const NES_VECTORS: usize = 0x7FFA;
/// The RAM that some NES cartridges add.
pub(crate) const NES_EXTRA_RAM: usize = 0x6000;
pub(crate) const SMS_HEADER: usize = 0x7FF0;

/// A Game Boy starts only cartridges that have these bytes.
const GAME_BOY_KEY: [u32; 12] = [
    0xCEED6666, 0xCC0D000B, 0x03730083, 0x000C000D, 0x0008111F, 0x8889000E, 0xDCCC6EE6, 0xDDDDD999,
    0xBBBB6763, 0x6E0EECCC, 0xDDDC999F, 0xBBB9333E,
];

#[derive(Debug)]
pub struct Container {
    pub ending: &'static str,
    /// The template of the code that starts the machine, and drives its display and keys.
    pub driver: &'static str,
    pub(crate) image: Range<usize>,
    /// Where work RAM may start and end, short of the stack: the first that is large enough. With none, it follows
    /// the image.
    pub(crate) ram: &'static [(usize, usize)],
    pub(crate) wrap: fn(&Image) -> Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum FitError {
    #[error(
        "the demo takes at least {needed} bytes, and a .{ending} has room for {room}; \
         make it from fewer screens or pictures"
    )]
    TooLarge { needed: usize, room: usize, ending: &'static str },
    #[error(
        "the demo needs {needed} bytes of RAM to unpack into, and a .{ending} has {room}; \
         use --screen or --stream for a map, and --to vram for tiles"
    )]
    TooLittleRam { needed: usize, room: usize, ending: &'static str },
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
}

impl Container {
    /// Where a program starts.
    pub fn org(&self) -> usize {
        self.image.start
    }

    /// The most bytes that it can have.
    pub fn room(&self) -> usize {
        self.image.len()
    }

    /// Where so many bytes of variables can go, for a program of any size that leaves room for them.
    pub fn ram_for(&self, bytes: usize) -> usize {
        self.ram.first().map_or_else(|| self.image.end - bytes, |ram| ram.0)
    }

    /// The most bytes of variables that fit in the machine's own RAM.
    pub fn ram_room(&self) -> usize {
        self.ram.first().map_or(self.room(), |(start, end)| end - start)
    }

    pub fn check_size(&self, needed: usize) -> Result<(), FitError> {
        let (room, ending) = (self.image.len(), self.ending);
        if needed > room { Err(FitError::TooLarge { needed, room, ending }) } else { Ok(()) }
    }

    /// The file, for a program that starts at its first byte.
    pub fn file(&self, program: &Program) -> Result<Vec<u8>, FitError> {
        let (size, needed) = (program.sizes().total(), program.ram());
        self.check_size(size)?;
        let fitting = self.ram.iter().find(|(start, end)| needed <= end - start);
        let after_image = (self.image.start + size, self.image.end);
        let (start, end) = *fitting.or(self.ram.last()).unwrap_or(&after_image);
        if needed > end - start {
            return Err(FitError::TooLittleRam { needed, room: end - start, ending: self.ending });
        }
        let zp = program.cpu().usual_zp();
        let placement = Placement { org: self.image.start as u16, ram: start as u16, zp };
        Ok((self.wrap)(&program.link(&placement)?))
    }
}

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..][..bytes.len()].copy_from_slice(bytes);
}

fn sum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

pub(crate) fn padded(image: &Image) -> Vec<u8> {
    let mut rom = vec![0xFF; CARTRIDGE];
    put(&mut rom, 0, &image.bytes);
    rom
}

/// 32K with no mapper, for code that starts at $150.
pub(crate) fn game_boy<const IS_COLOUR: bool>(image: &Image) -> Vec<u8> {
    let mut file = vec![0; CARTRIDGE];
    let rom = &mut file[..];
    put(rom, image.placement.org.into(), &image.bytes);
    put(rom, 0x100, &[0x00, 0xC3, 0x50, 0x01]);
    put(rom, 0x104, GAME_BOY_KEY.map(u32::to_be_bytes).as_flattened());
    put(rom, 0x134, b"TILECRAM");
    rom[0x143] = if IS_COLOUR { 0xC0 } else { 0 };
    rom[0x14D] = rom[0x134..0x14D].iter().fold(0, |check: u8, &byte| check.wrapping_add(!byte));
    put(rom, 0x14E, &[0, 0]);
    let total = sum(rom);
    put(rom, 0x14E, &total.to_be_bytes());
    file
}

/// Mapper 0, with RAM for the tiles. A program that takes the VBlank interrupt has the label `nmi`.
pub(crate) fn ines(image: &Image) -> Vec<u8> {
    let mut rom = padded(image);
    let org = image.placement.org;
    let vectors = [image.symbol("nmi").unwrap_or(org), org, org].map(u16::to_le_bytes);
    put(&mut rom, NES_VECTORS, vectors.as_flattened());
    let mut header = [0; 16];
    put(&mut header, 0, b"NES\x1A\x02");
    // Some emulators give mapper 0 extra RAM only if it has a battery.
    header[6] = if usize::from(image.placement.ram) == NES_EXTRA_RAM { 2 } else { 0 };
    [&header, &rom[..]].concat()
}

/// `REGION` is 4 for a Master System outside Japan, and 6 for such a Game Gear.
pub(crate) fn sega<const REGION: u8>(image: &Image) -> Vec<u8> {
    let mut rom = padded(image);
    let [low, high] = sum(&rom[..SMS_HEADER]).to_le_bytes();
    put(&mut rom, SMS_HEADER, b"TMR SEGA");
    // The last byte also says that it has 32K.
    put(&mut rom, SMS_HEADER + 8, &[0, 0, low, high, 0, 0, 0, REGION << 4 | 0xC]);
    rom
}

/// A loader in BASIC, and then the code.
pub(crate) fn tape(image: &Image) -> Vec<u8> {
    let org = image.placement.org;
    // VAL "n" saves writing each number a second time, in binary.
    let number = |value: u16| [b"\xB0", format!("\"{value}\"").as_bytes()].concat();
    // CLEAR org-1: LOAD "" CODE: RANDOMIZE USR org
    let line =
        [&b"\xFD"[..], &number(org - 1), b":\xEF\"\"\xAF:\xF9\xC0", &number(org), b"\r"].concat();
    let basic = [&[0, 1, line.len() as u8, 0], &line[..]].concat();
    [tape_file(0, &basic, [1, basic.len() as u16]), tape_file(3, &image.bytes, [org, 0x8000])]
        .concat()
}

/// The parameters of BASIC (kind 0) are its first line and its length. That of code (3) is its address.
fn tape_file(kind: u8, contents: &[u8], [first, second]: [u16; 2]) -> Vec<u8> {
    let block = |flag: u8, bytes: &[u8]| {
        let parity = bytes.iter().fold(flag, |parity, byte| parity ^ byte);
        [&(bytes.len() as u16 + 2).to_le_bytes()[..], &[flag], bytes, &[parity]].concat()
    };
    let words = [contents.len() as u16, first, second].map(u16::to_le_bytes);
    let header = [&[kind], &b"tilecram  "[..], words.as_flattened()].concat();
    [block(0, &header), block(0xFF, contents)].concat()
}

/// A version 1 snapshot of a 64K machine, with its chips as the firmware leaves them and both ROMs off.
pub(crate) fn snapshot(image: &Image) -> Vec<u8> {
    let mut file = vec![0; 0x100 + 0x1_0000];
    put(&mut file, 0, b"MV - SNA");
    file[0x10] = 1;
    put(&mut file, 0x23, &image.placement.org.to_le_bytes());
    put(&mut file, 0x2F, &[0x14; 17]); // black pens
    file[0x40] = 0x8D; // the Gate Array
    put(&mut file, 0x43, &[63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0]); // the CRTC
    file[0x59] = 0x82; // the PPI
    file[0x5B + 7] = 0x3F; // silence
    file[0x6B] = 64;
    put(&mut file, 0x100 + usize::from(image.placement.org), &image.bytes);
    file
}
