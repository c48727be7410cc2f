//! A model of each machine's video memory with the display off, as far as a routine can see it.
//!
//! The chips with a port all have an address that is set by two writes and steps on by itself, and fetch a byte ahead
//! of each read.

use tilecram_asm::{Arguments, BusAccess, Call, Device, Emulator};

use super::background::{COLOURS, GAME_BOY_SPRITE_COLOURS, SECOND_BANK};
use super::{Chip, Port};

const GAME_BOY_SHADES: u16 = 0xFF47;
const GAME_BOY_BANK: u16 = 0xFF4F;
const GAME_BOY_COLOUR_INDEX: u16 = 0xFF68;
const GAME_BOY_COLOUR: u16 = 0xFF69;
const GAME_BOY_SCROLL: [u16; 2] = [0xFF43, 0xFF42];
const NES_CONTROL: u16 = 0x2000;
const NES_SCROLL: u16 = 0x2005;
const GAME_BOY_SPRITE_SHADES: [u16; 2] = [0xFF48, 0xFF49];
const GAME_BOY_SPRITE_COLOUR_INDEX: u16 = 0xFF6A;
const GAME_BOY_SPRITE_COLOUR: u16 = 0xFF6B;
const NES_STATUS: u16 = 0x2002;
const NES_COLOURS: usize = 0x3F00;
const COLOUR_BYTES: usize = 64;

/// Its addresses are those of [`Background`](super::Background).
#[derive(Clone)]
pub struct VideoMemory {
    chip: Chip,
    port: Option<Port>,
    bytes: Vec<u8>,
    /// The addresses that the last call wrote to, in order.
    written: Vec<usize>,
    /// The port's, or else that of the next colour.
    address: usize,
    /// That of the Game Boy Color's next colour for sprites.
    sprite_colour: usize,
    /// The first byte of an address whose second is still to come.
    half: Option<u8>,
    ahead: u8,
    bank: usize,
    /// The cycle until which the chip is busy with its memory.
    busy: u64,
    fault: Option<String>,
    /// As the registers for x and y hold it, if routines may write to those.
    scroll: Option<[u8; 2]>,
    /// The NES's PPUCTRL, which is written only along with the scroll.
    control: u8,
}

impl VideoMemory {
    /// It holds noise.
    pub fn new(chip: Chip, port: Option<Port>) -> Self {
        let mut bytes = vec![0; COLOURS + 2 * COLOUR_BYTES];
        fastrand::Rng::with_seed(2).fill(&mut bytes);
        let (written, half, fault) = Default::default();
        Self {
            chip,
            port,
            bytes,
            written,
            address: 0x123,
            sprite_colour: 0x15,
            half,
            ahead: 0xA5,
            bank: 0,
            busy: 0,
            fault,
            scroll: None,
            control: 0,
        }
    }

    pub fn load(&mut self, address: usize, bytes: &[u8]) {
        self.bytes[address..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn written(&self) -> &[usize] {
        &self.written
    }

    /// Sends the chip's registers to it, where they are in memory.
    pub fn connect(&self, emulator: &mut Emulator) {
        let registers: &[u16] = match self.chip {
            Chip::Nes => return emulator.map(0x2000, 0x2000),
            Chip::Gb => &[GAME_BOY_SHADES, GAME_BOY_SPRITE_SHADES[0], GAME_BOY_SPRITE_SHADES[1]],
            Chip::Gbc => &[
                GAME_BOY_BANK,
                GAME_BOY_COLOUR_INDEX,
                GAME_BOY_COLOUR,
                GAME_BOY_SPRITE_COLOUR_INDEX,
                GAME_BOY_SPRITE_COLOUR,
            ],
            _ => &[],
        };
        registers.iter().for_each(|&register| emulator.map(register, 1));
    }

    /// Lets routines set the scroll, which is otherwise a fault.
    pub fn allow_scrolling(&mut self, emulator: &mut Emulator) {
        self.scroll = Some([0x5A, 0xA5]);
        if matches!(self.chip, Chip::Gb | Chip::Gbc) {
            GAME_BOY_SCROLL.iter().for_each(|&register| emulator.map(register, 1));
        }
    }

    /// The pixel of the name tables that is at the screen's top left.
    pub fn scroll(&self) -> (usize, usize) {
        let [x, y] = self.scroll.unwrap_or_default().map(usize::from);
        match self.chip {
            Chip::Nes => (x + 256 * usize::from(self.control & 1), y),
            Chip::Sms => ((256 - x) % 256, y),
            _ => (x, y),
        }
    }

    /// Calls a routine, with the chip as awkward as a game may leave it: on the NES, with an address half set by its
    /// scroll writes, and on the Game Boy Color with the second bank chosen.
    pub fn call(
        &mut self,
        emulator: &mut Emulator,
        (entry, arguments, limit): (u16, Arguments, u64),
    ) -> Result<Call, String> {
        self.half = (self.chip == Chip::Nes).then_some(0x15);
        self.bank = if self.chip == Chip::Gbc { SECOND_BANK } else { 0 };
        (self.busy, self.written) = (0, Vec::new());
        let call = emulator.call_with(entry, arguments, limit, self);
        let call = call.map_err(|fault| fault.to_string())?;
        if !self.written.is_empty() && (self.half.is_some() || self.bank != 0) {
            self.fail("it left an address half set, or the second bank chosen".into());
        }
        self.fault.take().map_or(Ok(call), Err)
    }

    /// Says where it first differs.
    pub fn must_equal(&self, wanted: &Self) -> Result<(), String> {
        if self.bytes == wanted.bytes {
            return Ok(());
        }
        let at = (0..).find(|&at| self.bytes[at] != wanted.bytes[at]).unwrap_or(0);
        Err(format!("video RAM has {} at ${at:04X}, not {}", self.bytes[at], wanted.bytes[at]))
    }

    fn fail(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    fn store(&mut self, address: usize, value: u8) {
        self.bytes[address] = value;
        self.written.push(address);
    }

    fn set_scroll(&mut self, axis: usize, value: u8) {
        match &mut self.scroll {
            Some(scroll) => scroll[axis] = value,
            None => self.fail("it set the scroll".into()),
        }
    }

    fn wait(&mut self, cycle: u64) {
        if cycle < self.busy {
            self.fail(format!("it used the port {} cycles too soon", self.busy - cycle));
        }
    }

    /// The port's address, which then steps on.
    fn step(&mut self, port: Port, cycle: u64) -> usize {
        let at = self.address;
        let is_colour = (COLOURS..COLOURS + COLOUR_BYTES).contains(&at);
        let step = if self.control & 4 == 0 { 1 } else { 32 };
        (self.address, self.busy) = (at + step, cycle + port.pause());
        if self.half.is_some() || !(is_colour || at < port.capacity()) {
            self.fail(format!("it used ${at:04X}, which is no whole address in video RAM"));
            return 0;
        }
        at
    }

    fn set_address(&mut self, port: Port, [first, second]: [u8; 2], cycle: u64) {
        let is_nes = self.chip == Chip::Nes;
        let address = u16::from_be_bytes(if is_nes { [first, second] } else { [second, first] });
        (self.address, self.busy) = (usize::from(address & 0x3FFF), cycle + port.pause());
        match address >> 14 {
            _ if is_nes && self.address >= NES_COLOURS => self.address += COLOURS - NES_COLOURS,
            // The PPU keeps the address where it keeps the scroll.
            _ if is_nes => self.scroll = self.scroll.map(|_| [first, second]),
            0 => self.fetch(port, cycle),
            1 => {}
            3 if self.chip == Chip::Sms => self.address += COLOURS,
            2 if self.chip == Chip::Sms && second & 0xFE == 0x88 => {
                self.set_scroll(usize::from(second & 1), first)
            }
            _ => self.fail("it wrote to a register of the VDP".into()),
        }
    }

    fn fetch(&mut self, port: Port, cycle: u64) {
        let at = self.step(port, cycle);
        self.ahead = self.bytes[at];
    }

    fn write_port(&mut self, port: Port, access: BusAccess, value: u8) {
        match register(access) {
            register if register == port.address => match self.half.take() {
                Some(first) => self.set_address(port, [first, value], access.cycle),
                None => {
                    self.wait(access.cycle);
                    self.half = Some(value);
                }
            },
            register if register == port.data => {
                self.wait(access.cycle);
                let at = self.step(port, access.cycle);
                self.store(at, value);
            }
            NES_CONTROL if self.scroll.is_some() => self.control = value,
            NES_SCROLL => {
                let is_second = self.half.is_some();
                self.half = (!is_second).then_some(value);
                self.set_scroll(is_second.into(), value);
            }
            _ => self.fail(format!("it wrote to ${:04X}", access.address)),
        }
    }

    /// The CPC's Gate Array takes a pen's number, and then its colour.
    fn write_gate_array(&mut self, access: BusAccess, value: u8) {
        match (self.chip, access.address >> 8, value >> 6) {
            (Chip::Cpc, 0x7F, 0) => self.address = usize::from(value & 31),
            (Chip::Cpc, 0x7F, 1) => self.store(COLOURS + self.address % COLOUR_BYTES, value),
            _ => self.fail(format!("it wrote {value} to port ${:04X}", access.address)),
        }
    }
}

/// A video chip looks at only the low byte of a Z80's port.
fn register(access: BusAccess) -> u16 {
    if access.is_port { access.address & 0xFF } else { access.address }
}

impl Device for VideoMemory {
    fn read(&mut self, access: BusAccess) -> u8 {
        match self.port {
            None if !access.is_port => return self.bytes[self.bank + usize::from(access.address)],
            Some(_) if self.chip == Chip::Nes && access.address == NES_STATUS => self.half = None,
            Some(port) if register(access) == port.data => {
                self.wait(access.cycle);
                let byte = self.ahead;
                self.fetch(port, access.cycle);
                return byte;
            }
            _ => self.fail(format!("it read from ${:04X}", access.address)),
        }
        0
    }

    fn write(&mut self, access: BusAccess, value: u8) {
        match (self.port, self.chip, access.address) {
            (Some(port), ..) => self.write_port(port, access, value),
            _ if access.is_port => self.write_gate_array(access, value),
            (_, Chip::Gb | Chip::Gbc, register) if GAME_BOY_SCROLL.contains(&register) => {
                self.set_scroll(usize::from(register == GAME_BOY_SCROLL[1]), value)
            }
            (_, Chip::Gb, GAME_BOY_SHADES) => self.store(COLOURS, value),
            (_, Chip::Gbc, GAME_BOY_BANK) => self.bank = usize::from(value & 1) * SECOND_BANK,
            (_, Chip::Gbc, GAME_BOY_COLOUR_INDEX) => self.address = value.into(),
            (_, Chip::Gbc, GAME_BOY_COLOUR) => {
                self.store(COLOURS + self.address % COLOUR_BYTES, value);
                // The index steps on only if its top bit was set.
                self.address += self.address >> 7 & 1;
            }
            (_, Chip::Gb, register) if GAME_BOY_SPRITE_SHADES.contains(&register) => {
                let palette = usize::from(register - GAME_BOY_SPRITE_SHADES[0]);
                self.store(COLOURS + GAME_BOY_SPRITE_COLOURS + palette, value);
            }
            (_, Chip::Gbc, GAME_BOY_SPRITE_COLOUR_INDEX) => self.sprite_colour = value.into(),
            (_, Chip::Gbc, GAME_BOY_SPRITE_COLOUR) => {
                let offset = self.sprite_colour % COLOUR_BYTES;
                self.store(COLOURS + GAME_BOY_SPRITE_COLOURS + offset, value);
                self.sprite_colour += self.sprite_colour >> 7 & 1;
            }
            (.., address) => self.store(self.bank + usize::from(address), value),
        }
    }
}
