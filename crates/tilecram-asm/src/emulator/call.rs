//! What goes into a call, and what comes out.

/// Registers on entry. `None` is noise. `x` and `y` are the 6502's, and the pairs are the Z80's and SM83's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub a: Option<u8>,
    pub bc: Option<u16>,
    pub de: Option<u16>,
    pub hl: Option<u16>,
    pub x: Option<u8>,
    pub y: Option<u8>,
}

impl Arguments {
    pub(super) fn or_noise(self, noise: &mut fastrand::Rng) -> Registers {
        Registers {
            a: self.a.unwrap_or(noise.u8(..)),
            bc: self.bc.unwrap_or(noise.u16(..)),
            de: self.de.unwrap_or(noise.u16(..)),
            hl: self.hl.unwrap_or(noise.u16(..)),
            x: self.x.unwrap_or(noise.u8(..)),
            y: self.y.unwrap_or(noise.u8(..)),
            ..Registers::default()
        }
    }
}

/// Registers on return. Those that the CPU lacks are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub x: u8,
    pub y: u8,
    pub carry: bool,
    pub zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The most that it could take at any address, which only on the 6502 is more than it took.
    pub cycles: u64,
    /// T-states, 6502 cycles or M-cycles, from entry to return inclusive.
    pub elapsed: u64,
    /// Bytes used below the return address.
    pub stack: usize,
    pub registers: Registers,
}

/// A breach of the decoder contract. `pc` is the address of the instruction at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(
        "the instruction at ${pc:04X} wrote to ${address:04X}, outside the destination, RAM and stack"
    )]
    StrayWrite { address: u16, pc: u16 },
    #[error("the instruction at ${pc:04X} wrote to ${address:04X}, in ROM")]
    RomWrite { address: u16, pc: u16 },
    #[error("the instruction at ${pc:04X} kept data below SP, where an interrupt would destroy it")]
    BelowStackPointer { pc: u16 },
    #[error("the instruction at ${pc:04X} moved SP off the stack")]
    StackPointer { pc: u16 },
    #[error("the instruction at ${pc:04X} used {register}, which firmware owns")]
    ReservedRegister { register: &'static str, pc: u16 },
    #[error("IX was not restored")]
    IxNotRestored,
    #[error("the instruction at ${pc:04X} used port ${port:04X}, where there is no device")]
    StrayPort { port: u16, pc: u16 },
    #[error("the instruction at ${pc:04X} jumped to ${target:04X}, outside the program")]
    StrayJump { target: u16, pc: u16 },
    #[error("the opcode at ${pc:04X} is illegal")]
    IllegalOpcode { pc: u16 },
    #[error("it did not return within {0} cycles")]
    CycleLimit(u64),
    #[error("the program and its buffers leave no room for a stack")]
    NoRoomForStack,
}

/// One read or write of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusAccess {
    /// An address, or all 16 bits of a Z80 port.
    pub address: u16,
    pub is_port: bool,
    /// Cycles from the start of the call to the end of the access.
    pub cycle: u64,
}

/// Hardware behind I/O ports or memory-mapped registers.
pub trait Device {
    fn read(&mut self, access: BusAccess) -> u8;
    fn write(&mut self, access: BusAccess, value: u8);
}
