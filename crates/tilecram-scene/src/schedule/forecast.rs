//! A cautious forecast of the player's progress through a frame, in cycles from the start of VBlank.

use super::RunKind;
use crate::console::{Console, DOTS_PER_LINE, SPRITE_SEARCH_DOTS, VBLANK_LINES, drawing_dots};
use crate::plan::LcdState;

/// A game may call the player until the end of this many lines of VBlank.
pub const LATEST_CALL_LINES: u32 = 2;
/// OAM DMA, and setting the registers.
const OPENING_CYCLES: u32 = 310;
/// One turn of a loop that waits for the LCD.
const POLL_CYCLES: u32 = 11;
/// What the interrupt for a band takes, beyond the line that it waits through.
const SPLIT_CYCLES: u32 = 60;
const RUN_CYCLES: u32 = 72;

#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub now: u32,
    state: &'a LcdState,
    console: Console,
    next_split: usize,
}

impl<'a> Forecast<'a> {
    pub fn new(state: &'a LcdState, console: Console, busy: u32) -> Self {
        let now = LATEST_CALL_LINES * line_cycles(console) + OPENING_CYCLES + busy;
        Self { now, state, console, next_split: 1 }
    }

    /// When the LCD starts to draw a line.
    pub fn deadline(&self, line: u8) -> u32 {
        (VBLANK_LINES + u32::from(line)) * line_cycles(self.console)
    }

    pub fn start_run(&mut self, kind: RunKind) {
        self.now += if kind == RunKind::TilesByDma { 2 * RUN_CYCLES } else { RUN_CYCLES };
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
        count as u32 * (line_cycles(self.console) + SPLIT_CYCLES)
    }

    fn wait(&mut self) {
        let each = line_cycles(self.console);
        while let Some(split) = self.state.registers.splits.get(self.next_split)
            && self.now + each >= self.deadline(split.top as u8)
        {
            self.now += each + SPLIT_CYCLES;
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

fn line_cycles(console: Console) -> u32 {
    DOTS_PER_LINE / console.dots_per_cycle()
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
