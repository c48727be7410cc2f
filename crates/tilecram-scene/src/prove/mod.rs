//! Plays a cartridge on a model of the Game Boy, and compares every frame with the footage.

mod bus;
mod interrupts;
mod lcd;

use tilecram_asm::sm83::{Bus, IllegalOpcode, Sm83};

use self::bus::{SystemBus, Violation};
use self::interrupts::{GameInterrupts, Timing};
use crate::console::Console;
use crate::packed_screen::PackedScreen;
use crate::player::{BANK_VARIABLE, Cartridge};
use crate::screen::first_pixel;

/// The frames that loading the first picture may take.
const MOST_START_FRAMES: u64 = 100;
/// From the call to the player's first look at the LCD, with some to spare.
const CALL_CYCLES: u32 = 24;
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
    #[error("it did not put the game's bank back")]
    WrongBank,
}

/// What happened in a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameResult {
    /// From the start of VBlank to the player's return.
    pub cycles: u32,
    pub overruns: bool,
    pub first_wrong_pixel: Option<(usize, usize)>,
    /// The longest time for which the player kept the game's interrupts off.
    pub interrupt_delay: u32,
}

impl FrameResult {
    pub fn worst(self, other: Self) -> Self {
        Self {
            cycles: self.cycles.max(other.cycles),
            overruns: self.overruns || other.overruns,
            first_wrong_pixel: self.first_wrong_pixel.or(other.first_wrong_pixel),
            interrupt_delay: self.interrupt_delay.max(other.interrupt_delay),
        }
    }
}

/// The same on every run, and without any pattern that a player could get right by chance.
fn garbage(address: usize) -> u8 {
    ((address as u32).wrapping_mul(0x9E37_79B1) >> 24) as u8
}

struct GameBoy<'a> {
    cpu: Sm83,
    bus: SystemBus<'a>,
    interrupts: GameInterrupts,
    console: Console,
    /// In the game's loop: the call of `frame`, and what follows it.
    call: u16,
    back: u16,
}

/// The worst of each frame, over every timing of the game's interrupts. `screens` has what each should show.
/// Fails with the frame in which the player went wrong.
pub fn play(
    cartridge: &Cartridge,
    screens: &[&PackedScreen],
    console: Console,
    most_cycles: u32,
) -> Result<Vec<FrameResult>, (usize, Fault)> {
    let most_cycles = most_cycles.min(console.cycles_per_frame() - CALL_CYCLES);
    let mut results = vec![FrameResult::default(); screens.len()];
    let mut timing = Some(Timing::FirstMoment);
    while let Some(now) = timing {
        let mut machine = GameBoy::start(cartridge, console, now).map_err(|fault| (0, fault))?;
        for (frame, (screen, worst)) in screens.iter().zip(&mut results).enumerate() {
            let result = machine.frame(screen, most_cycles).map_err(|fault| (frame, fault))?;
            *worst = worst.worst(result);
        }
        timing = machine.interrupts.next_timing();
    }
    Ok(results)
}

impl<'a> GameBoy<'a> {
    /// Runs as far as the first VBlank.
    fn start(cartridge: &'a Cartridge, console: Console, timing: Timing) -> Result<Self, Fault> {
        let label = |name| cartridge.image.symbol(name).expect("the cartridge has the label");
        let mut machine = Self {
            cpu: Sm83 { pc: 0x100, ..Sm83::default() },
            bus: SystemBus::new(&cartridge.rom, console),
            interrupts: GameInterrupts::new(console, None, 0),
            console,
            call: label("play"),
            back: label("played"),
        };
        let frame_cycles = u64::from(console.cycles_per_frame());
        machine.run_to(label("scene_start_banked"), frame_cycles)?;
        let ram = cartridge.image.placement.ram;
        machine.bus.start_checking([
            SPRITE_COPY..SPRITE_COPY + 4 * console.sprites() as u16,
            BANK_VARIABLE..BANK_VARIABLE + 1,
            ram..ram + cartridge.image.ram as u16,
            STACK_TOP - 2 - STACK_BYTES as u16..STACK_TOP,
        ]);
        machine.run_to(machine.call, MOST_START_FRAMES * frame_cycles)?;
        machine.interrupts = GameInterrupts::new(console, Some(timing), machine.bus.cycles);
        machine.wait_for_vblank()?;
        Ok(machine)
    }

    fn step(&mut self) -> Result<(), Fault> {
        self.interrupts.serve(self.cpu.ime, &mut self.bus);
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

    /// Until the LCD has finished its picture. The game either calls the player at once, or waits to call it late.
    fn wait_for_vblank(&mut self) -> Result<(), Fault> {
        let pictures = self.bus.lcd.pictures;
        if self.bus.bank != 0 {
            return Err(Fault::WrongBank);
        }
        self.cpu.pc = self.call;
        while self.bus.lcd.pictures == pictures {
            if !self.bus.lcd.is_on() {
                return Err(Fault::WrongPicture);
            }
            let stands_still = self.console.latest_call() > 0 && self.cpu.pc == self.call;
            if stands_still && self.bus.pending_interrupts() == 0 {
                self.bus.idle();
            } else {
                self.step()?;
            }
        }
        Ok(())
    }

    /// Runs from one VBlank to the next.
    fn frame(&mut self, screen: &PackedScreen, most_cycles: u32) -> Result<FrameResult, Fault> {
        let start =
            self.bus.cycles - u64::from(self.bus.lcd.vblank_dots() / self.console.dots_per_cycle());
        while self.bus.cycles + u64::from(CALL_CYCLES)
            < start + u64::from(self.console.latest_call())
        {
            self.bus.idle();
        }
        // The LCD waits for a player that overruns, so that one run finds every such frame.
        self.bus.lcd_waits_from = start + u64::from(most_cycles);
        self.run_to(self.back, LONGEST_OVERRUN)?;
        self.bus.lcd_waits_from = u64::MAX;
        let cycles = (self.bus.cycles - start) as u32;
        self.wait_for_vblank()?;
        let shown = self.bus.lcd.screen.cells();
        Ok(FrameResult {
            cycles,
            overruns: cycles > most_cycles,
            first_wrong_pixel: first_pixel(&screen.unpack(), |at, colour| shown[at] != colour),
            interrupt_delay: self.interrupts.take_delay(),
        })
    }
}
