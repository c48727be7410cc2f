//! The Game Boy's processor. It sees only a [`Bus`] of M-cycles, so its timing falls out of what it does.

mod alu;
mod execute;

/// Each of `read`, `write` and `idle` is one M-cycle.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8);
    fn idle(&mut self);

    /// The interrupts that are both requested and enabled: IF & IE & $1F.
    fn pending_interrupts(&mut self) -> u8 {
        0
    }

    /// Clears the bit of IF that is set in `mask`, as its handler is entered.
    fn acknowledge_interrupt(&mut self, _mask: u8) {}

    /// Called for `stop`, which is how a Game Boy Color changes speed.
    fn stop(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the SM83 has no opcode ${opcode:02X}, found at ${address:04X}")]
pub struct IllegalOpcode {
    pub opcode: u8,
    pub address: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sm83 {
    pub a: u8,
    pub f: u8,
    pub b: u8,
    pub c: u8,
    pub d: u8,
    pub e: u8,
    pub h: u8,
    pub l: u8,
    pub sp: u16,
    pub pc: u16,
    /// Interrupts are on.
    pub ime: bool,
    /// The last instruction was `ei`, which takes effect after the next.
    pub enabling: bool,
    pub halted: bool,
    /// `halt` met a pending interrupt, so the next fetch does not advance PC.
    pub halt_bug: bool,
}

impl Sm83 {
    /// Runs one instruction, enters one interrupt handler, or waits one cycle in `halt`.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) -> Result<(), IllegalOpcode> {
        if self.halted || self.ime {
            let pending = bus.pending_interrupts();
            self.halted &= pending == 0;
            if self.halted {
                bus.idle();
                return Ok(());
            }
            if self.ime && pending != 0 {
                self.interrupt(bus, pending.trailing_zeros());
                return Ok(());
            }
        }
        self.ime |= std::mem::take(&mut self.enabling);
        let address = self.pc;
        let opcode = self.fetch(bus);
        self.undo_fetch_after_halt();
        self.execute(bus, opcode).ok_or(IllegalOpcode { opcode, address })
    }

    pub fn bc(&self) -> u16 {
        u16::from_be_bytes([self.b, self.c])
    }

    pub fn de(&self) -> u16 {
        u16::from_be_bytes([self.d, self.e])
    }

    pub fn hl(&self) -> u16 {
        u16::from_be_bytes([self.h, self.l])
    }

    pub fn set_bc(&mut self, value: u16) {
        [self.b, self.c] = value.to_be_bytes();
    }

    pub fn set_de(&mut self, value: u16) {
        [self.d, self.e] = value.to_be_bytes();
    }

    pub fn set_hl(&mut self, value: u16) {
        [self.h, self.l] = value.to_be_bytes();
    }

    fn interrupt(&mut self, bus: &mut impl Bus, number: u32) {
        (self.ime, self.enabling) = (false, false);
        self.undo_fetch_after_halt();
        bus.idle();
        self.push(bus, self.pc);
        bus.acknowledge_interrupt(1 << number);
        self.jump(bus, 0x40 + 8 * number as u16);
    }

    fn undo_fetch_after_halt(&mut self) {
        self.pc = self.pc.wrapping_sub(std::mem::take(&mut self.halt_bug).into());
    }

    #[inline]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let value = bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    fn jump(&mut self, bus: &mut impl Bus, target: u16) {
        bus.idle();
        self.pc = target;
    }

    fn push(&mut self, bus: &mut impl Bus, value: u16) {
        bus.idle();
        for byte in value.to_be_bytes() {
            self.sp = self.sp.wrapping_sub(1);
            bus.write(self.sp, byte);
        }
    }

    fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let bytes = [bus.read(self.sp), bus.read(self.sp.wrapping_add(1))];
        self.sp = self.sp.wrapping_add(2);
        u16::from_le_bytes(bytes)
    }
}
