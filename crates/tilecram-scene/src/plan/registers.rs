//! The values of the LCD's registers during a still.

use super::maps::Swap;
use crate::recover::View;
use crate::screen::HEIGHT;

const LCD_AND_BACKGROUND_ON: u8 = 0x81;
const SPRITES_ON: u8 = 0x02;
const TALL_SPRITES: u8 = 0x04;
const SECOND_MAP: u8 = 0x08;
const FIRST_BLOCK: u8 = 0x10;
const WINDOW_ON: u8 = 0x20;
const WINDOW_SECOND_MAP: u8 = 0x40;

/// What is set at the top of a band of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub top: usize,
    pub lcdc: u8,
    pub scy: u8,
    pub scx: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registers {
    /// The first is at line 0.
    pub splits: Vec<Split>,
    /// WY and WX.
    pub window: Option<[u8; 2]>,
}

impl Registers {
    /// Above `switch_line`, cells take their tiles from the first block.
    pub fn of(view: &View, sprite_height: usize, swap: Swap, switch_line: usize) -> Self {
        let layout = &view.background.layout;
        let bit = |is_set: bool, bit: u8| u8::from(is_set) * bit;
        let common = LCD_AND_BACKGROUND_ON | SPRITES_ON | bit(sprite_height == 16, TALL_SPRITES);
        let window = WINDOW_ON | bit(swap.window_map() == 1, WINDOW_SECOND_MAP);
        let window_end = layout.window.map_or(0, |window| window.bottom);
        let tops = layout.bands.iter().map(|band| band.top).chain([0, switch_line, window_end]);
        let mut tops = Vec::from_iter(tops.filter(|&top| top < HEIGHT));
        tops.sort();
        tops.dedup();
        let split = |top: usize| {
            let band = layout.bands.iter().rfind(|band| band.top <= top);
            let band = swap.band(band.copied().unwrap_or_default());
            let lcdc = common
                | bit(top < window_end, window)
                | bit(band.map == 1, SECOND_MAP)
                | bit(top < switch_line, FIRST_BLOCK);
            Split { top, lcdc, scy: band.y, scx: band.x }
        };
        Self {
            splits: tops.into_iter().map(split).collect(),
            window: layout.window.map(|window| [window.top as u8, window.left as u8 + 7]),
        }
    }
}
