//! Plays a cartridge on a model of the Game Boy, and compares every frame with the footage.

mod bus;
mod lcd;

use tilecram_asm::sm83::{Bus, IllegalOpcode, Sm83};

use self::bus::{SystemBus, Violation};
use crate::console::{Console, DOTS_PER_LINE};
use crate::footage::Still;
use crate::player::Cartridge;
use crate::schedule::LATEST_CALL_LINES;
use crate::screen::first_pixel;

/// The frames that loading the first picture may take.
const MOST_START_FRAMES: u64 = 100;
/// From the call to the player's first look at the LCD, with some to spare.
const CALL_CYCLES: u32 = 20;
const LONGEST_OVERRUN: u64 = 1 << 20;
const SPRITE_COPY: u16 = 0xC000;
const STACK_TOP: u16 = 0xE000;
pub const STACK_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it {0}")]
    Violation(Violation),
    #[error(transparent)]
    Opcode(#[from] IllegalOpcode),
    #[error("it ran out of time")]
    Overrun,
    #[error("it drew the wrong picture")]
    WrongPicture,
}

/// What happened in a frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameResult {
    /// From the start of VBlank to the player's return, for the latest call that is allowed.
    pub cycles: u32,
    pub overruns: bool,
    pub first_wrong_pixel: Option<(usize, usize)>,
}

/// The same on every run, and without any pattern that a player could get right by chance.
fn garbage(address: usize) -> u8 {
    ((address as u32).wrapping_mul(0x9E37_79B1) >> 24) as u8
}

struct GameBoy<'a> {
    cpu: Sm83,
    bus: SystemBus<'a>,
}

/// Fails with the frame in which the player went wrong.
pub fn play(
    cartridge: &Cartridge,
    stills: &[Still],
    console: Console,
    most_cycles: u32,
) -> Result<Vec<FrameResult>, (usize, Fault)> {
    let label = |name| cartridge.image.symbol(name).expect("the cartridge has the label");
    let (call, back) = (label("play"), label("played"));
    let mut machine = GameBoy {
        cpu: Sm83 { pc: 0x100, ..Sm83::default() },
        bus: SystemBus::new(&cartridge.rom, console),
    };
    let frame_cycles = u64::from(console.cycles_per_frame());
    machine.run_to(label("scene_start"), frame_cycles).map_err(|fault| (0, fault))?;
    let ram = cartridge.image.placement.ram;
    machine.bus.own_ram = Some([
        SPRITE_COPY..SPRITE_COPY + 4 * console.sprites() as u16,
        ram..ram + cartridge.image.ram as u16,
        STACK_TOP - 2 - STACK_BYTES as u16..STACK_TOP,
    ]);
    machine.run_to(call, MOST_START_FRAMES * frame_cycles).map_err(|fault| (0, fault))?;
    machine.wait_for_vblank(call).map_err(|fault| (0, fault))?;

    let delay = LATEST_CALL_LINES * DOTS_PER_LINE / console.dots_per_cycle() - CALL_CYCLES;
    let most_cycles = most_cycles.min(frame_cycles as u32 - CALL_CYCLES);
    let mut played = Vec::new();
    for still in stills {
        for frame in still.start..still.end() {
            let cycles =
                machine.frame(call, back, delay, most_cycles).map_err(|fault| (frame, fault))?;
            let shown = machine.bus.lcd.screen.cells();
            let first_wrong_pixel = first_pixel(&still.screen, |at, colour| shown[at] != colour);
            played.push(FrameResult { cycles, overruns: cycles > most_cycles, first_wrong_pixel });
        }
    }
    Ok(played)
}

impl GameBoy<'_> {
    fn step(&mut self) -> Result<(), Fault> {
        self.cpu.step(&mut self.bus)?;
        self.bus.violation.map_or(Ok(()), |violation| Err(Fault::Violation(violation)))
    }

    fn run_to(&mut self, address: u16, most_cycles: u64) -> Result<(), Fault> {
        let deadline = self.bus.cycles + most_cycles;
        while self.cpu.pc != address {
            self.step()?;
            if self.bus.cycles > deadline {
                return Err(Fault::Overrun);
            }
        }
        Ok(())
    }

    /// Stands still at `address`, apart from interrupts, until the LCD has finished its picture.
    fn wait_for_vblank(&mut self, address: u16) -> Result<(), Fault> {
        let pictures = self.bus.lcd.pictures;
        if !self.bus.lcd.is_on() {
            return Err(Fault::WrongPicture);
        }
        while self.bus.lcd.pictures == pictures {
            if self.bus.pending_interrupts() == 0 {
                self.bus.idle();
            } else {
                self.step()?;
                self.run_to(address, DOTS_PER_LINE.into())?;
            }
        }
        Ok(())
    }

    /// Runs from one VBlank to the next. Returns the cycles until the player returned.
    fn frame(&mut self, call: u16, back: u16, delay: u32, most_cycles: u32) -> Result<u32, Fault> {
        let start = self.bus.cycles;
        (0..delay).for_each(|_| self.bus.idle());
        self.cpu.pc = call;
        // The LCD waits for a player that overruns, so that one run finds every such frame.
        self.bus.lcd_waits_from = start + u64::from(most_cycles);
        self.run_to(back, LONGEST_OVERRUN)?;
        self.bus.lcd_waits_from = u64::MAX;
        let cycles = (self.bus.cycles - start) as u32;
        self.wait_for_vblank(back)?;
        Ok(cycles)
    }
}
