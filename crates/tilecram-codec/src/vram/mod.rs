//! Decoding straight to video RAM, on the consoles whose CPU reaches it only through a port.
//!
//! With the display off, video RAM can be read as well as written. So ZX0 takes its copies from what it has already
//! written there, and packs as small as it does for memory, with no window in work RAM.

use serde::Serialize;
use tilecram_asm::{Arguments, Call, Cpu, Emulator, render};
use tilecram_target::video::VideoMemory;
use tilecram_target::{Chip, Port};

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

/// The video RAM behind a port, holding noise.
pub(crate) fn memory(port: Port) -> VideoMemory {
    VideoMemory::new(port.chip, Some(port))
}

/// Calls a routine, which must leave `memory` just as `wanted` has it.
pub(crate) fn run(
    mut memory: VideoMemory,
    emulator: &mut Emulator,
    call: (u16, Arguments, u64),
    wanted: &VideoMemory,
) -> Result<Call, String> {
    memory.connect(emulator);
    let call = memory.call(emulator, call)?;
    memory.must_equal(wanted).map(|()| call)
}

#[cfg(test)]
mod tests {
    use tilecram_asm::{Placement, Program};
    use tilecram_target::Target;

    use super::*;

    /// Runs code that should write 7 at $0100 and $0101, after setting that address.
    fn run(target: Target, code: &str) -> Result<Call, String> {
        let port = target.video.port.unwrap();
        let text = format!(".zp dest, 2\n{}{code}", prologue(port, true));
        let text = if port.chip == Chip::Nes { &text } else { &text[12..] };
        let placement = Placement { org: 0x8000, ram: 0x300, zp: 0 };
        let mut emulator =
            Emulator::new(&Program::parse(port.cpu(), text).unwrap().link(&placement).unwrap());
        emulator.write(0, &[0, 1]);
        let mut wanted = memory(port);
        wanted.load(0x100, &[7, 7]);
        let arguments = Arguments { de: Some(0x100), ..Arguments::default() };
        super::run(memory(port), &mut emulator, (0x8000, arguments, 1000), &wanted)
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
