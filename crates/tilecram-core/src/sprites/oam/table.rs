//! Each chip's table of sprites: where on the screen they can be, and what their entries then hold.

use std::ops::Range;

use tilecram_gfx::sprites::Sprite;
use tilecram_gfx::{Conversion, Format};
use tilecram_target::Chip;

/// Where the Master System's table has each sprite's X and tile, after all the Ys.
const SMS_PAIRS: usize = 128;
/// In a TMS9918's colour byte, it moves the sprite 32 pixels left.
const EARLY_CLOCK: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct Table {
    pub chip: Chip,
    pub slots: usize,
    /// The columns and lines of the screen at which a sprite can start and show.
    pub columns: Range<i32>,
    pub lines: Range<i32>,
    /// What an entry holds for the screen's top-left pixel.
    pub zero: (i32, i32),
    /// The Y of a slot that is not in use.
    pub hidden: u8,
}

impl Table {
    pub fn new(format: &Format) -> Self {
        let (screen, cell, chip) = (format.target.video.screen, format.cell(), format.chip);
        let (width, height) = (screen.width as i32, screen.height as i32);
        let overhang = (1 - cell.width as i32, 1 - cell.height as i32);
        let (first, zero, hidden) = match chip {
            Chip::Nes => ((0, 1), (0, -1), 0xFF),
            Chip::Tms9918 => (overhang, (0, -1), 0xD0),
            Chip::Sms => {
                let (left, top) = format.target.video.corner;
                let (left, top) = (8 * left as i32, 8 * top as i32);
                ((overhang.0.max(-left), overhang.1), (left, top - 1), 0xD0)
            }
            _ => (overhang, (8, 16), 0),
        };
        let slots = format.sprite_limits().in_all;
        Self { chip, slots, columns: first.0..width, lines: first.1..height, zero, hidden }
    }

    pub fn bytes(&self) -> usize {
        if self.chip == Chip::Sms { 256 } else { 4 * self.slots }
    }

    /// Where each byte of a slot's entry is. Its Y is first.
    pub fn places(&self, slot: usize) -> Vec<usize> {
        match self.chip {
            Chip::Sms => vec![slot, SMS_PAIRS + 2 * slot, SMS_PAIRS + 2 * slot + 1],
            _ => (4 * slot..4 * slot + 4).collect(),
        }
    }

    /// The entries of those sprites of a frame that show, if its corner is at this pixel of the screen.
    pub fn entries(
        &self,
        conversion: &Conversion,
        frame: &[Sprite],
        (x, y): (i32, i32),
    ) -> Vec<Vec<u8>> {
        let shows = |sprite: &&Sprite| {
            self.columns.contains(&(x + sprite.x)) && self.lines.contains(&(y + sprite.y))
        };
        let entry = |sprite: &Sprite| {
            let is_early = self.chip == Chip::Tms9918 && x + sprite.x < 0;
            let mut entry = conversion.sprite_entry(
                sprite,
                (x + self.zero.0 + 32 * i32::from(is_early), y + self.zero.1),
            );
            if is_early {
                entry[3] |= EARLY_CLOCK;
            }
            entry
        };
        frame.iter().filter(shows).map(entry).collect()
    }

    /// Turns off a slot and all after it. The Z80 machines' chips stop at the first.
    pub fn hide(&self, bytes: &mut [u8], first: usize) {
        let count = if matches!(self.chip, Chip::Sms | Chip::Tms9918) { 1 } else { self.slots };
        (first..self.slots).take(count).for_each(|slot| bytes[self.places(slot)[0]] = self.hidden);
    }
}
