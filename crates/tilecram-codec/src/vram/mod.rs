//! Decoding straight to video RAM, on the consoles whose CPU reaches it only through a port.
//!
//! With the display off, video RAM can be read as well as written. So ZX0 takes its copies from what it has already
//! written there, and packs as small as it does for memory, with no window in work RAM.

mod model;

use serde::Serialize;
use tilecram_asm::{Cpu, render};
use tilecram_target::{Chip, Port};

pub(crate) use self::model::Vram;
use crate::{Access, Budget, Routine};

/// The most work RAM and zero page that a decoder for a port may take.
pub const MAX_RAM: usize = 256;

/// The port that a stream decoder writes through, and where each byte goes.
#[derive(Clone, Debug)]
pub(crate) struct PortLayout {
    pub port: Port,
    /// By the low bits of a byte's address, the bits to flip to find its true place. Empty if bytes stay in order.
    pub moves: Vec<usize>,
}

/// Where a stream decoder writes.
pub(crate) enum Destination {
    Memory(Cpu),
    Port(PortLayout),
}

impl Destination {
    pub fn new(cpu: Cpu, access: Access) -> Self {
        let in_order = |port| Self::Port(PortLayout { port, moves: Vec::new() });
        access.port().map_or(Self::Memory(cpu), in_order)
    }
}

#[derive(Serialize)]
struct Parameters {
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
pub(crate) fn requirements(port: Port) -> String {
    rendered(include_str!("requirements.asm"), port, false)
}

/// The names of the port's registers, and code that makes it ready.
pub(crate) fn prologue(port: Port, sets_address: bool) -> String {
    rendered(include_str!("prologue.asm"), port, sets_address)
}

/// Completes a routine that writes to `VRAM_DATA`. Its destination is an address in video RAM.
pub(crate) fn with_prologue(port: Port, routine: Routine, sets_address: bool) -> Routine {
    let text = prologue(port, sets_address) + &routine.text;
    Routine { name: routine.name + "_vram", text, ..routine }
}

fn rendered(template: &'static str, port: Port, sets_address: bool) -> String {
    let [data, address] = [port.data, port.address].map(|register| format!("${register:X}"));
    render(template, Parameters { chip: port.chip, data, address, sets_address })
        .expect("the tests render it for every port")
}
