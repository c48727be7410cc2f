//! Decoding straight to video RAM, on the consoles whose CPU reaches it only through a port.
//!
//! With the display off, video RAM can be read as well as written. So ZX0 takes its copies from what it has already
//! written there, and packs as small as it does for memory, with no window in work RAM.

mod chip;
mod screens;

use serde::Serialize;
use tilecram_asm::{Cpu, render};

pub(crate) use self::chip::Chip;
pub use self::screens::{ScreensError, pack, rerun, search};
use crate::{Budget, Routine};

/// The most work RAM and zero page that a decoder for a port may take.
pub const MAX_RAM: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Port {
    Nes,
    Msx,
    Sms,
}

/// What a stream decoder's template needs to know to write through a port.
#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    pub port: Port,
    /// By the low bits of a byte's address, the bits to flip to find its true place. Empty if bytes stay in order.
    pub moves: Vec<usize>,
}

impl From<Port> for Wiring {
    fn from(port: Port) -> Self {
        Self { port, moves: Vec::new() }
    }
}

#[derive(Serialize)]
struct Opening {
    port: Port,
    sets_address: bool,
}

impl Port {
    pub fn cpu(self) -> Cpu {
        if self == Self::Nes { Cpu::Mos6502 } else { Cpu::Z80 }
    }

    /// Bytes of video RAM. The NES's palettes, above its name tables, read back differently.
    pub fn capacity(self) -> usize {
        if self == Self::Nes { 0x3000 } else { 0x4000 }
    }

    pub(crate) fn budget(self, budget: Budget) -> Budget {
        Budget { ram: Some(budget.ram.unwrap_or(MAX_RAM).min(MAX_RAM)), ..budget }
    }

    /// Comment lines that say what the caller must see to.
    pub(crate) fn terms(self) -> String {
        render(include_str!("terms.asm"), Opening { port: self, sets_address: false })
            .expect("the tests render it for every port")
    }

    /// The names of the port's registers, and code that makes it ready.
    fn opening(self, sets_address: bool) -> String {
        render(include_str!("opening.asm"), Opening { port: self, sets_address })
            .expect("the tests render it for every port")
    }

    /// Completes a routine that writes to `VRAM_DATA`. Its destination is an address in video RAM.
    pub(crate) fn opened(self, routine: Routine, sets_address: bool) -> Routine {
        let text = self.opening(sets_address) + &routine.text;
        Routine { name: routine.name + "_vram", text, ..routine }
    }
}
