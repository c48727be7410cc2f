//! The values of the LCD's registers during a still.

use crate::recover::{Band, View, WINDOW_MAP};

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
    /// Above `switch_line`, cells take their tiles from the first block. A blank screen changes nothing.
    pub fn of(
        view: &View,
        sprite_height: usize,
        swap: usize,
        switch_line: usize,
        before: Option<&Self>,
    ) -> Self {
        let layout = &view.background.layout;
        if let Some(before) = before.filter(|_| layout.bands.is_empty()) {
            return before.clone();
        }
        let bit = |is_set: bool, bit: u8| u8::from(is_set) * bit;
        let common = LCD_AND_BACKGROUND_ON
            | SPRITES_ON
            | bit(sprite_height == 16, TALL_SPRITES)
            | bit(layout.window.is_some(), WINDOW_ON | bit(WINDOW_MAP != swap, WINDOW_SECOND_MAP));
        let mut tops: Vec<_> =
            layout.bands.iter().map(|band| band.top).chain([0, switch_line]).collect();
        tops.sort();
        tops.dedup();
        let split = |top: usize| {
            let band: Band =
                layout.bands.iter().rfind(|band| band.top <= top).copied().unwrap_or_default();
            let lcdc =
                common | bit(band.map != swap, SECOND_MAP) | bit(top < switch_line, FIRST_BLOCK);
            Split { top, lcdc, scy: band.y, scx: band.x }
        };
        Self {
            splits: tops.into_iter().map(split).collect(),
            window: layout.window.map(|(x, y)| [y as u8, x as u8 + 7]),
        }
    }
}
