//! Decoding straight to video RAM, on the consoles whose CPU reaches it only through a port.
//!
//! With the display off, video RAM can be read as well as written. So ZX0 takes its copies from what it has already
//! written there, and packs as small as it does for memory, with no window in work RAM.

mod model;

use serde::Serialize;
use tilecram_asm::render;
use tilecram_target::{Chip, Port};

pub(crate) use self::model::Vram;
use crate::{Access, Budget, Routine};

/// The most work RAM and zero page that a decoder for a port may take.
pub const MAX_RAM: usize = 256;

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
    chip: Chip,
    data: String,
    address: String,
    sets_address: bool,
}

/// `budget`, with [`MAX_RAM`] if the access is through a port.
pub fn budget(access: Access, budget: Budget) -> Budget {
    let most = access.port().map(|_| MAX_RAM);
    Budget { ram: budget.ram.into_iter().chain(most).min(), ..budget }
}

/// Comment lines that say what the caller must see to.
pub(crate) fn terms(port: Port) -> String {
    filled(include_str!("terms.asm"), port, false)
}

/// The names of the port's registers, and code that makes it ready.
pub(crate) fn opening(port: Port, sets_address: bool) -> String {
    filled(include_str!("opening.asm"), port, sets_address)
}

/// Completes a routine that writes to `VRAM_DATA`. Its destination is an address in video RAM.
pub(crate) fn opened(port: Port, routine: Routine, sets_address: bool) -> Routine {
    let text = opening(port, sets_address) + &routine.text;
    Routine { name: routine.name + "_vram", text, ..routine }
}

fn filled(template: &'static str, port: Port, sets_address: bool) -> String {
    let [data, address] = [port.data, port.address].map(|register| format!("${register:X}"));
    render(template, Opening { chip: port.chip, data, address, sets_address })
        .expect("the tests render it for every port")
}
