//! How each machine holds and shows pictures.

pub mod background;
mod chips;
pub mod colour;
pub mod layout;
mod memory;
mod mode;
mod record;
mod render;
mod sprites;

use serde::Serialize;
use tilecram_asm::Cpu;
use tilecram_assets::Size;

pub use self::background::Background;
pub use self::chips::Chip;
pub(crate) use self::chips::Row;
pub use self::colour::{Code, ColourFormat};
pub use self::layout::PixelLayout;
pub use self::memory::VideoMemory;
pub use self::mode::{Colouring, Mode};
pub use self::record::{Cell, Flip, Record};
pub use self::sprites::SpriteLimits;

#[derive(Debug)]
pub struct Video {
    pub chip: Chip,
    pub colours: ColourFormat,
    /// In pixels, at the least depth.
    pub screen: Size,
    /// The column and row of the name table that the display starts at, when it is not scrolled.
    pub corner: (usize, usize),
    /// None where video RAM is ordinary memory.
    pub port: Option<Port>,
}

impl Video {
    pub(crate) const fn new(chip: Chip, colours: ColourFormat, screen: Size) -> Self {
        Self { chip, colours, screen, corner: (0, 0), port: None }
    }
}

/// The registers through which a CPU reaches video RAM: I/O ports on the Z80, and addresses on the 6502.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Port {
    pub chip: Chip,
    pub data: u16,
    /// Takes an address as two writes.
    pub address: u16,
}

impl Port {
    pub fn cpu(self) -> Cpu {
        if self.chip == Chip::Nes { Cpu::Mos6502 } else { Cpu::Z80 }
    }

    /// Bytes of video RAM. The NES's palettes, above its name tables, read back differently.
    pub fn capacity(self) -> usize {
        if self.chip == Chip::Nes { 0x3000 } else { 0x4000 }
    }

    /// The fewest cycles between accesses with the display off. A blanked TMS9918 needs 2 µs, or 8 T-states, and this
    /// allows its successors twice that. The NES's PPU keeps up with one instruction after another, but not with two
    /// accesses in one.
    pub fn pause(self) -> u64 {
        if self.chip == Chip::Nes { 4 } else { 16 }
    }
}
