//! A cautious forecast of the player's progress through a frame, in cycles from the start of VBlank.

use super::RunKind;
use crate::console::{Console, SPRITE_SEARCH_DOTS, VBLANK_LINES, drawing_dots};
use crate::plan::LcdState;

/// OAM DMA, and setting the registers.
const OPENING_CYCLES: u32 = 320;
/// What these add: holding back the game's interrupts and letting them in again; noting its bank; each band's copy.
const GUARD_CYCLES: u32 = 200;
const BANK_CYCLES: u32 = 36;
const BAND_CYCLES: u32 = 40;
/// One turn of a loop that waits for the LCD.
const POLL_CYCLES: u32 = 11;
/// What the interrupt for a band takes, beyond the line that it waits through.
const SPLIT_CYCLES: u32 = 64;
/// What the early interrupt before it adds.
const EARLY_SPLIT_CYCLES: u32 = 170;
const RUN_CYCLES: u32 = 72;

#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub now: u32,
    state: &'a LcdState,
    console: Console,
    next_split: usize,
}

impl<'a> Forecast<'a> {
    /// The game's handlers are taken to come first, where they delay every write.
    pub fn new(state: &'a LcdState, console: Console, bands: usize, busy: u32) -> Self {
        let guard = if console.has_guards() { GUARD_CYCLES } else { 0 };
        let bands = if bands > 1 { bands as u32 * BAND_CYCLES } else { 0 };
        let opening = OPENING_CYCLES + guard + BANK_CYCLES + bands + busy;
        let now = console.latest_call() + opening + interrupts(console);
        Self { now, state, console, next_split: 1 }
    }

    /// Moves the game's handlers from before the writes to after them, and returns the time to leave for that.
    pub fn defer_interrupts(&mut self) -> u32 {
        self.now -= interrupts(self.console);
        interrupts(self.console)
    }

    fn split_cycles(&self) -> u32 {
        let early = if self.console.has_guards() { EARLY_SPLIT_CYCLES } else { 0 };
        self.console.cycles_per_line() + SPLIT_CYCLES + early
    }

    /// When the LCD starts to draw a line.
    pub fn deadline(&self, line: u8) -> u32 {
        (VBLANK_LINES + u32::from(line)) * self.console.cycles_per_line()
    }

    pub fn start_run(&mut self, kind: RunKind) {
        self.now += if kind == RunKind::TilesByDma { 3 * RUN_CYCLES } else { RUN_CYCLES };
    }

    /// Writes one cell or one tile.
    pub fn write(&mut self, kind: RunKind) {
        let (turns, cycles) = turns(kind, self.console);
        for _ in 0..turns {
            self.wait();
            self.now += cycles;
        }
    }

    /// What the interrupts still to come will take.
    pub fn splits_left(&self) -> u32 {
        let count = self.state.registers.splits.len() - self.next_split;
        count as u32 * self.split_cycles()
    }

    fn wait(&mut self) {
        let each = self.console.cycles_per_line();
        let early = (1 + self.console.guard_lines()) * each;
        while let Some(split) = self.state.registers.splits.get(self.next_split)
            && self.now + early >= self.deadline(split.top as u8)
        {
            self.now += self.split_cycles();
            self.next_split += 1;
        }
        let Some(line) = (self.now / each).checked_sub(VBLANK_LINES) else { return };
        let own = self.state.sprites_per_line.get(line as usize).copied().unwrap_or(0);
        let closed =
            SPRITE_SEARCH_DOTS + drawing_dots(usize::from(own) + self.console.reserve.sprites);
        let opens = closed.div_ceil(self.console.dots_per_cycle()) + POLL_CYCLES;
        self.now = self.now.max(self.now / each * each + opens);
    }
}

/// With a line to spare, since a handler may end just after the player could have written.
fn interrupts(console: Console) -> u32 {
    console.guard_lines() * console.cycles_per_line()
}

/// How many turns of the player's loop a cell or tile takes, and the cycles in each.
fn turns(kind: RunKind, console: Console) -> (u32, u32) {
    match kind {
        RunKind::Row => (1, 20),
        RunKind::Column => (1, 25),
        RunKind::Tiles if console.has_colour() => (4, 35),
        RunKind::Tiles => (8, 25),
        RunKind::TilesByDma => (1, 52),
    }
}

/// Roughly what a cell or tile takes while the LCD is drawing, with its share of starting a run.
pub fn usual_cycles(kind: RunKind, console: Console) -> u32 {
    let (turns, cycles) = turns(kind, console);
    turns * cycles * 9 / 4 + RUN_CYCLES / 4
}
