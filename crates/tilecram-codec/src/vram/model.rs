//! A model of each video chip with its display off, as far as a decoder can see it.
//!
//! All three have an address that is set by two writes and steps on by itself, and fetch a byte ahead of each read.

use tilecram_asm::{Arguments, BusAccess, Call, Device, Emulator};
use tilecram_target::{Chip, Port};

/// Video RAM, behind its port.
pub struct Vram {
    port: Port,
    memory: Vec<u8>,
    address: usize,
    /// The first byte of an address whose second is still to come.
    half: Option<u8>,
    ahead: u8,
    /// The cycle until which the chip is busy with its memory.
    busy: u64,
    fault: Option<String>,
}

enum Register {
    Status,
    Address,
    Data,
}

impl Vram {
    /// Its memory is noise. On the NES an address is half set, as a game's scroll writes may leave it.
    pub fn new(port: Port) -> Self {
        let mut memory = vec![0; port.capacity()];
        fastrand::Rng::with_seed(2).fill(&mut memory);
        let half = (port.chip == Chip::Nes).then_some(0x15);
        Self { port, memory, address: 0x123, half, ahead: 0xA5, busy: 0, fault: None }
    }

    pub fn load(&mut self, address: usize, bytes: &[u8]) {
        self.memory[address..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Calls a routine, which must leave video RAM just as `wanted` has it.
    pub fn run(
        mut self,
        emulator: &mut Emulator,
        (entry, arguments, limit): (u16, Arguments, u64),
        wanted: &Self,
    ) -> Result<Call, String> {
        let call = emulator.call_with(entry, arguments, limit, &mut self);
        let call = call.map_err(|fault| fault.to_string())?;
        if self.half.is_some() {
            self.fail("it left an address half set".into());
        }
        if let Some(at) = (0..self.memory.len()).find(|&at| self.memory[at] != wanted.memory[at]) {
            let (found, wanted) = (self.memory[at], wanted.memory[at]);
            self.fail(format!("video RAM has {found} at ${at:04X}, not {wanted}"));
        }
        self.fault.map_or(Ok(call), Err)
    }

    /// Sends the chip's registers to it, where they are in memory.
    pub fn connect(port: Port, emulator: &mut Emulator) {
        if port.chip == Chip::Nes {
            emulator.map(0x2000, 0x2000);
        }
    }

    fn fail(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    fn register(&self, access: BusAccess) -> Option<Register> {
        let address = if access.is_port { access.address & 0xFF } else { access.address };
        match address {
            0x2002 if self.port.chip == Chip::Nes => Some(Register::Status),
            _ if address == self.port.address => Some(Register::Address),
            _ if address == self.port.data => Some(Register::Data),
            _ => None,
        }
    }

    fn wait(&mut self, cycle: u64) {
        if cycle < self.busy {
            self.fail(format!("it used the port {} cycles too soon", self.busy - cycle));
        }
    }

    /// The byte at the address, which then steps on.
    fn step(&mut self, cycle: u64) -> &mut u8 {
        if self.address >= self.memory.len() || self.half.is_some() {
            self.fail(format!(
                "it used ${:04X}, which is no whole address in video RAM",
                self.address
            ));
        }
        let at = self.address % self.memory.len();
        (self.address, self.busy) = ((self.address + 1) % 0x4000, cycle + self.port.pause());
        &mut self.memory[at]
    }

    fn set_address(&mut self, first: u8, second: u8, cycle: u64) {
        let is_nes = self.port.chip == Chip::Nes;
        let address = u16::from_be_bytes(if is_nes { [first, second] } else { [second, first] });
        (self.address, self.busy) = (usize::from(address & 0x3FFF), cycle + self.port.pause());
        match address >> 14 {
            _ if is_nes => {}
            0 => self.ahead = *self.step(cycle),
            1 => {}
            _ => self.fail("it wrote to a register of the VDP".into()),
        }
    }
}

impl Device for Vram {
    fn read(&mut self, access: BusAccess) -> u8 {
        match self.register(access) {
            Some(Register::Status) => self.half = None,
            Some(Register::Data) => {
                self.wait(access.cycle);
                let next = *self.step(access.cycle);
                return std::mem::replace(&mut self.ahead, next);
            }
            _ => self.fail(format!("it read from ${:04X}", access.address)),
        }
        0
    }

    fn write(&mut self, access: BusAccess, value: u8) {
        match self.register(access) {
            Some(Register::Address) => match self.half.take() {
                Some(first) => self.set_address(first, value, access.cycle),
                None => {
                    self.wait(access.cycle);
                    self.half = Some(value);
                }
            },
            Some(Register::Data) => {
                self.wait(access.cycle);
                *self.step(access.cycle) = value;
            }
            _ => self.fail(format!("it wrote to ${:04X}", access.address)),
        }
    }
}

#[cfg(test)]
mod tests {
    use tilecram_asm::{Placement, Program};
    use tilecram_target::Target;

    use super::*;

    /// Runs code that should write 7 at $0100 and $0101, after setting that address.
    fn run(target: Target, code: &str) -> Result<Call, String> {
        let port = target.video.port.unwrap();
        let text = format!(".zp dest, 2\n{}{code}", crate::vram::prologue(port, true));
        let text = if port.chip == Chip::Nes { &text } else { &text[12..] };
        let placement = Placement { org: 0x8000, ram: 0x300, zp: 0 };
        let mut emulator =
            Emulator::new(&Program::parse(port.cpu(), text).unwrap().link(&placement).unwrap());
        Vram::connect(port, &mut emulator);
        emulator.write(0, &[0, 1]);
        let mut wanted = Vram::new(port);
        wanted.load(0x100, &[7, 7]);
        let arguments = Arguments { de: Some(0x100), ..Arguments::default() };
        Vram::new(port).run(&mut emulator, (0x8000, arguments, 1000), &wanted)
    }

    #[test]
    fn early_and_stray_writes_are_caught() {
        let write = "ld a,7\nout (VRAM_DATA),a\n";
        assert!(run(Target::Msx, &format!("{write}{write}ret")).is_ok());
        let early = run(Target::Sms, &format!("{write}out (VRAM_DATA),a\nret"));
        assert_eq!(early.unwrap_err(), "it used the port 5 cycles too soon");
        assert!(
            run(Target::Sms, &format!("{write}{write}{write}ret")).unwrap_err().contains("$0102")
        );

        let write = "lda #7\nsta VRAM_DATA\nsta VRAM_DATA\n";
        assert!(run(Target::Nes, &format!("{write}rts")).is_ok());
        assert!(
            run(Target::Nes, &format!("{write}sta VRAM_ADDRESS\nrts"))
                .unwrap_err()
                .contains("half")
        );
        assert!(run(Target::Nes, &format!("{write}sta $2001\nrts")).unwrap_err().contains("$2001"));
    }
}
