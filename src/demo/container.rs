//! Where a program lies in each machine's memory, and the file that carries it.

use std::ops::Range;

use tilecram_asm::{Cpu, Image, Placement, Program};
use tilecram_gfx::Machine;

use super::{Error, NoDemo};

const CARTRIDGE: usize = 0x8000;
const NES_VECTORS: usize = 0x7FFA;
/// The RAM that some NES cartridges add.
const NES_EXTRA_RAM: Range<usize> = 0x6000..0x8000;
const SMS_HEADER: usize = 0x7FF0;

/// A Game Boy starts only cartridges that have these bytes.
const GAME_BOY_KEY: [u32; 12] = [
    0xCEED6666, 0xCC0D000B, 0x03730083, 0x000C000D, 0x0008111F, 0x8889000E, 0xDCCC6EE6, 0xDDDDD999,
    0xBBBB6763, 0x6E0EECCC, 0xDDDC999F, 0xBBB9333E,
];

pub struct Container {
    pub ending: &'static str,
    pub cpu: Cpu,
    /// The template of the code that starts the machine, and drives its display and keys.
    pub driver: &'static str,
    image: Range<usize>,
    /// It stops short of the stack. Without it, work RAM follows the image.
    ram: Option<Range<usize>>,
    wrap: fn(&Image) -> Vec<u8>,
}

impl Container {
    pub fn of(machine: Machine) -> Result<Self, NoDemo> {
        macro_rules! driver {
            ($($name:literal),*) => { concat!($(include_str!(concat!("machines/", $name, ".asm"))),*) };
        }
        use Cpu::{Mos6502, Sm83, Z80};
        let new = |ending, cpu, driver, image, ram, wrap: fn(&Image) -> Vec<u8>| {
            Ok(Self { ending, cpu, driver, image, ram, wrap })
        };
        let game_boy = |ending, wrap| {
            new(ending, Sm83, driver!("gb"), 0x150..CARTRIDGE, Some(0xC000..0xDF00), wrap)
        };
        match machine {
            Machine::Zx => new("tap", Z80, driver!("zx"), 0x6000..0xFF00, None, tape),
            Machine::Cpc => new("sna", Z80, driver!("cpc"), 0x40..0xBF00, None, snapshot),
            Machine::Msx => {
                new("rom", Z80, driver!("msx", "vdp"), 0x4000..0xC000, Some(0xC000..0xF200), padded)
            }
            Machine::Sms => new(
                "sms",
                Z80,
                driver!("sms", "vdp"),
                0..SMS_HEADER,
                Some(0xC000..0xDF00),
                master_system,
            ),
            Machine::Nes => {
                new("nes", Mos6502, driver!("nes"), 0x8000..0xFFFA, Some(0x300..0x800), ines)
            }
            Machine::Gb => game_boy("gb", |image| small_game_boy(image, false)),
            Machine::Gbc => game_boy("gbc", |image| small_game_boy(image, true)),
            _ => Err(NoDemo),
        }
    }

    pub fn check_size(&self, needed: usize) -> Result<(), Error> {
        let (room, ending) = (self.image.len(), self.ending);
        if needed > room { Err(Error::TooLarge { needed, room, ending }) } else { Ok(()) }
    }

    /// The file, for a program that starts at its first byte.
    pub fn file(&self, program: &Program) -> Result<Vec<u8>, Error> {
        let (size, needed) = (program.sizes().total(), program.ram());
        self.check_size(size)?;
        let ram = match self.ram.clone() {
            Some(own) if self.cpu == Cpu::Mos6502 && needed > own.len() => NES_EXTRA_RAM,
            Some(own) => own,
            None => self.image.start + size..self.image.end,
        };
        if needed > ram.len() {
            return Err(Error::TooLittleRam { needed, room: ram.len(), ending: self.ending });
        }
        let zp = if self.cpu == Cpu::Sm83 { 0xFF80 } else { 0 };
        let placement = Placement { org: self.image.start as u16, ram: ram.start as u16, zp };
        Ok((self.wrap)(&program.link(&placement)?))
    }
}

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..][..bytes.len()].copy_from_slice(bytes);
}

fn sum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

fn padded(image: &Image) -> Vec<u8> {
    let mut rom = vec![0xFF; CARTRIDGE];
    put(&mut rom, 0, &image.bytes);
    rom
}

fn small_game_boy(image: &Image, is_colour: bool) -> Vec<u8> {
    let mut rom = vec![0; CARTRIDGE];
    put(&mut rom, image.placement.org.into(), &image.bytes);
    game_boy(&mut rom, is_colour);
    rom
}

/// Completes the header of a cartridge whose code starts at $150. Its type and size are left as they are.
pub fn game_boy(rom: &mut [u8], is_colour: bool) {
    put(rom, 0x100, &[0x00, 0xC3, 0x50, 0x01]);
    put(rom, 0x104, GAME_BOY_KEY.map(u32::to_be_bytes).as_flattened());
    put(rom, 0x134, b"TILECRAM");
    rom[0x143] = if is_colour { 0xC0 } else { 0 };
    rom[0x14D] = rom[0x134..0x14D].iter().fold(0, |check: u8, &byte| check.wrapping_add(!byte));
    put(rom, 0x14E, &[0, 0]);
    let total = sum(rom);
    put(rom, 0x14E, &total.to_be_bytes());
}

/// Mapper 0, with RAM for the tiles.
fn ines(image: &Image) -> Vec<u8> {
    let mut rom = padded(image);
    put(&mut rom, NES_VECTORS, &image.placement.org.to_le_bytes().repeat(3));
    let mut header = [0; 16];
    put(&mut header, 0, b"NES\x1A\x02");
    // Some emulators give mapper 0 extra RAM only if it has a battery.
    header[6] = if usize::from(image.placement.ram) == NES_EXTRA_RAM.start { 2 } else { 0 };
    [&header, &rom[..]].concat()
}

fn master_system(image: &Image) -> Vec<u8> {
    let mut rom = padded(image);
    let [low, high] = sum(&rom[..SMS_HEADER]).to_le_bytes();
    put(&mut rom, SMS_HEADER, b"TMR SEGA");
    // The last byte says that it is for export, and has 32K.
    put(&mut rom, SMS_HEADER + 8, &[0, 0, low, high, 0, 0, 0, 0x4C]);
    rom
}

/// A loader in BASIC, and then the code.
fn tape(image: &Image) -> Vec<u8> {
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
fn snapshot(image: &Image) -> Vec<u8> {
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
