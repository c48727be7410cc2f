//! What the two Game Boys have, and how much of it a scene may use.

use serde::Serialize;
use tilecram_target::{Chip, Target};

pub const SPRITES: usize = 40;
pub const SPRITES_PER_LINE: usize = 10;
/// Video RAM holds three blocks of this many tiles in each bank.
pub const BLOCK_TILES: usize = 128;
/// Cells in the two 32x32 maps, which lie back to back.
pub const CELLS: usize = 2048;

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
}

impl Console {
    /// None for a machine that is no Game Boy.
    pub fn new(target: Target, reserve: Reserve) -> Option<Self> {
        let chip = target.video.chip;
        matches!(chip, Chip::Gb | Chip::Gbc)
            .then_some(Self { has_colour: chip == Chip::Gbc, reserve })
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
