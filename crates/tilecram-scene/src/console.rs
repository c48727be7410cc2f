//! What the two Game Boys have, and how much of it a scene may use.

use serde::Serialize;
use tilecram_target::{Chip, Target};

use crate::game_box::GameBox;

pub const SPRITES: usize = 40;
pub const SPRITES_PER_LINE: usize = 10;
/// Video RAM holds three blocks of this many tiles in each bank.
pub const BLOCK_TILES: usize = 128;
/// Cells in the two 32x32 maps, which lie back to back.
pub const CELLS: usize = 2048;
/// The bytes in a bank of video RAM, and where its maps start.
pub const BANK_ADDRESSES: usize = 0x2000;
pub const MAPS_ADDRESS: usize = 0x1800;

pub const LINES_PER_FRAME: u32 = 154;
pub const VBLANK_LINES: u32 = 10;
pub const DOTS_PER_LINE: u32 = 456;
pub const SPRITE_SEARCH_DOTS: u32 = 80;

/// The longest that the LCD can take to draw a line, during which it locks video RAM.
pub fn drawing_dots(sprites: usize) -> u32 {
    const WITH_SCROLL_AND_WINDOW: u32 = 172 + 7 + 7;
    WITH_SCROLL_AND_WINDOW + 11 * sprites.min(SPRITES_PER_LINE) as u32
}

/// What the scene leaves alone. Each counts back from the last: tile 255, palette 7 (or OBP1), sprite 39.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reserve {
    pub tiles: usize,
    pub palettes: usize,
    pub sprites: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Console {
    /// The Game Boy Color, which a scene always runs at double speed.
    has_colour: bool,
    pub reserve: Reserve,
    pub game_box: Option<GameBox>,
    /// The most that the game's handlers take in a frame.
    pub interrupt_cycles: u32,
    /// The player is one that every scene can use, which is larger and a little slower.
    pub shares_player: bool,
}

impl Console {
    /// None for a machine that is no Game Boy.
    pub fn new(target: Target, reserve: Reserve) -> Option<Self> {
        let chip = target.video.chip;
        matches!(chip, Chip::Gb | Chip::Gbc).then_some(Self {
            has_colour: chip == Chip::Gbc,
            reserve,
            game_box: None,
            interrupt_cycles: 0,
            shares_player: false,
        })
    }

    /// The schedule leaves this free twice: within a frame's work, and after it.
    pub fn most_interrupt_cycles(self) -> u32 {
        self.cycles_per_frame() / 4
    }

    /// Whether the player can hold back the game's interrupts for longer than a line.
    pub(crate) fn has_guards(self) -> bool {
        self.shares_player || self.interrupt_cycles > 0
    }

    /// How many lines ahead of a split or VBlank the game's interrupts are held back.
    pub fn guard_lines(self) -> u32 {
        /// From the end of the game's handler until the player is ready for the split.
        const MARGIN: u32 = 100;
        match self.interrupt_cycles {
            0 => 0,
            cycles => (cycles + MARGIN).div_ceil(self.cycles_per_line()),
        }
    }

    /// How far into VBlank the game may call the player. One that has declared its interrupts calls ahead of them.
    pub(crate) fn latest_call(self) -> u32 {
        if self.interrupt_cycles > 0 { 0 } else { 2 * self.cycles_per_line() }
    }

    /// As many as VBlank has time to copy the registers of, with two more for other splits.
    pub(crate) fn most_bands(self) -> usize {
        if self.has_colour { 18 } else { 12 }
    }

    pub fn cycles_per_line(self) -> u32 {
        DOTS_PER_LINE / self.dots_per_cycle()
    }

    pub fn most_reserve(self) -> Reserve {
        let palettes = if self.has_colour { 7 } else { 2 };
        Reserve { tiles: BLOCK_TILES, palettes, sprites: SPRITES }
    }

    pub fn dots_per_cycle(self) -> u32 {
        if self.has_colour { 2 } else { 4 }
    }

    pub fn cycles_per_frame(self) -> u32 {
        LINES_PER_FRAME * DOTS_PER_LINE / self.dots_per_cycle()
    }

    pub fn has_colour(self) -> bool {
        self.has_colour
    }

    pub fn banks(self) -> usize {
        if self.has_colour() { 2 } else { 1 }
    }

    pub fn background_palettes(self) -> usize {
        if self.has_colour() { 8 - self.reserve.palettes } else { 1 }
    }

    pub fn sprite_palettes(self) -> usize {
        (if self.has_colour() { 8 } else { 2 }) - self.reserve.palettes
    }

    pub fn sprites(self) -> usize {
        SPRITES - self.reserve.sprites
    }
}
