//! The bus that all three CPUs see during one call. It watches writes and the stack.

use std::ops::Range;

use super::memory::{Kind, Memory};
use super::{BusAccess, Device, Fault};

pub(super) struct Board<'a> {
    memory: &'a mut Memory,
    device: Option<&'a mut dyn Device>,
    pub noise: fastrand::Rng,
    pub cycles: u64,
    /// The address of the instruction that is running.
    pub pc: u16,
    pub fault: Option<Fault>,
    /// The return address is in its last two bytes.
    pub stack: Range<u16>,
    /// The lowest stack byte in use before this instruction.
    top: u16,
    deepest: u16,
    /// The lowest stack byte that this instruction wrote.
    lowest_write: u16,
}

impl<'a> Board<'a> {
    pub fn new(
        memory: &'a mut Memory,
        stack: Range<u16>,
        noise: fastrand::Rng,
        device: Option<&'a mut dyn Device>,
    ) -> Self {
        let top = stack.end - 2;
        let (cycles, pc, fault, deepest, lowest_write) = (0, 0, None, top, u16::MAX);
        Self { memory, device, noise, cycles, pc, fault, stack, top, deepest, lowest_write }
    }

    /// Where the routine returns to: an address that holds no code.
    pub fn exit(&self) -> u16 {
        self.stack.start
    }

    /// Puts the return address on the stack, and gives its address.
    pub fn push_return(&mut self, value: u16) -> u16 {
        self.memory.bytes[self.top.into()..][..2].copy_from_slice(&value.to_le_bytes());
        self.top
    }

    pub fn has_device(&self) -> bool {
        self.device.is_some()
    }

    pub fn stack_used(&self) -> usize {
        usize::from(self.stack.end - 2 - self.deepest)
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.memory.bytes[usize::from(address)]
    }

    #[inline]
    pub fn kind(&self, address: u16) -> Kind {
        self.memory.kinds[usize::from(address)]
    }

    #[inline]
    pub fn load(&mut self, address: u16) -> u8 {
        if self.kind(address) == Kind::Device {
            self.input(address, false)
        } else {
            self.peek(address)
        }
    }

    #[inline]
    pub fn store(&mut self, address: u16, value: u8) {
        match self.kind(address) {
            Kind::Writable => {}
            Kind::Other if self.stack.contains(&address) => {
                self.lowest_write = self.lowest_write.min(address);
            }
            Kind::Other => return self.fail(Fault::StrayWrite { address, pc: self.pc }),
            Kind::Rom => return self.fail(Fault::RomWrite { address, pc: self.pc }),
            Kind::Device => return self.output(address, false, value),
        }
        self.memory.bytes[usize::from(address)] = value;
    }

    #[cold]
    pub fn input(&mut self, address: u16, is_port: bool) -> u8 {
        let access = BusAccess { address, is_port, cycle: self.cycles };
        self.device(address).map_or(0xFF, |device| device.read(access))
    }

    #[cold]
    pub fn output(&mut self, address: u16, is_port: bool, value: u8) {
        let access = BusAccess { address, is_port, cycle: self.cycles };
        if let Some(device) = self.device(address) {
            device.write(access, value);
        }
    }

    fn device(&mut self, port: u16) -> Option<&mut &'a mut dyn Device> {
        if self.device.is_none() {
            self.fail(Fault::StrayPort { port, pc: self.pc });
        }
        self.device.as_mut()
    }

    #[cold]
    pub fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Follows the stack after an instruction. `top` is now its lowest byte in use.
    #[inline]
    pub fn watch_stack(&mut self, top: u16) {
        if std::mem::replace(&mut self.lowest_write, u16::MAX) < top {
            self.fail(Fault::BelowStackPointer { pc: self.pc });
        }
        if top == self.top {
            return;
        }
        if top < self.stack.start || top > self.stack.end {
            return self.fail(Fault::StackPointer { pc: self.pc });
        }
        // An interrupt could come now, so what was popped is gone.
        for address in self.top..top {
            self.memory.bytes[usize::from(address)] ^= 0xA5;
        }
        (self.top, self.deepest) = (top, self.deepest.min(top));
    }
}
