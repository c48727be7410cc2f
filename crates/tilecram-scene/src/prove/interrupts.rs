//! The game's interrupt handlers, which take all the time that they may at the worst moments.
//!
//! A handler harms writes most if it comes first, and harms a split or VBlank most if it starts just before the player
//! turns the game's interrupts off for that. Each of those moments has a run of its own.

use tilecram_asm::sm83::Bus;

use super::bus::SystemBus;
use crate::console::{Console, DOTS_PER_LINE, LINES_PER_FRAME};
use crate::screen::HEIGHT;

/// A request this near to the end of a line is taken before the next line's, whatever instruction is running.
const LAST_CYCLES: u32 = 7;
/// A handler can start a little into the next line, while the player's loop has yet to see LY change.
const LATE_CYCLES: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A handler runs as soon in VBlank as the player lets it.
    FirstMoment,
    /// A handler starts just before the nth time in a frame that the player turns the game's
    /// interrupts off for a split, and another just before it does so for VBlank.
    LastMoment(usize),
}

pub struct GameInterrupts {
    console: Console,
    /// None until the scene has started.
    timing: Option<Timing>,
    is_requested: bool,
    /// The line at whose end the last request was made.
    requested_on: Option<(usize, u32)>,
    /// How many times the player has held interrupts for splits: in this frame, and in the frame with most.
    holds: usize,
    most_holds: usize,
    last_allowed: u64,
    longest_delay: u64,
}

impl GameInterrupts {
    pub fn new(console: Console, timing: Option<Timing>, last_allowed: u64) -> Self {
        let (is_requested, requested_on, holds, most_holds, longest_delay) = Default::default();
        Self {
            console,
            timing,
            is_requested,
            requested_on,
            holds,
            most_holds,
            last_allowed,
            longest_delay,
        }
    }

    /// What is still to be tried, after a whole run.
    pub fn next_timing(&self) -> Option<Timing> {
        match self.timing? {
            Timing::FirstMoment => {
                (self.console.interrupt_cycles > 0).then_some(Timing::LastMoment(0))
            }
            Timing::LastMoment(nth) => {
                (nth + 1 < self.most_holds).then_some(Timing::LastMoment(nth + 1))
            }
        }
    }

    /// Since it was last taken.
    pub fn take_delay(&mut self) -> u32 {
        std::mem::take(&mut self.longest_delay) as u32
    }

    /// Runs a handler between two instructions, if it is time to and the player lets it.
    #[inline]
    pub fn serve(&mut self, are_enabled: bool, bus: &mut SystemBus) {
        if self.console.interrupt_cycles == 0 {
            return;
        }
        self.request(bus);
        if are_enabled && bus.allows_game_interrupts() {
            self.longest_delay = self.longest_delay.max(bus.cycles - self.last_allowed);
            if std::mem::take(&mut self.is_requested) {
                (0..self.console.interrupt_cycles + LATE_CYCLES).for_each(|_| bus.idle());
            }
            self.last_allowed = bus.cycles;
        }
    }

    fn request(&mut self, bus: &mut SystemBus) {
        if std::mem::take(&mut bus.has_sent_sprites) {
            self.holds = 0;
            self.is_requested |= self.timing == Some(Timing::FirstMoment);
        }
        let Some(Timing::LastMoment(nth)) = self.timing else { return };
        let (lcd, now) = (&bus.lcd, Some((bus.lcd.pictures, bus.lcd.line)));
        let is_ending = lcd.dot + LAST_CYCLES * self.console.dots_per_cycle() >= DOTS_PER_LINE;
        if !is_ending || self.requested_on == now || !bus.allows_game_interrupts() {
            return;
        }
        self.requested_on = now;
        let next = (lcd.line + 1) % LINES_PER_FRAME;
        if lcd.interrupts_on(next) {
            self.is_requested |= self.holds == nth;
            self.holds += 1;
            self.most_holds = self.most_holds.max(self.holds);
        }
        self.is_requested |= next == HEIGHT as u32 - 1 - self.console.guard_lines();
    }
}
