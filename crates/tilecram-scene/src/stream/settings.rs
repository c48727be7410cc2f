//! The lists that take the registers, palettes and sprites from each still to the next.

use super::{List, colours, entries};
use crate::console::{Console, SPRITES};
use crate::plan::{Entry, Registers, Setting};
use crate::screen::UNSEEN;

const NO_LINE: u8 = 0xFF;

/// What the player must be able to do.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub window: bool,
    pub bands: usize,
    pub sprites: bool,
}

/// A packet, less its writes to video RAM.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    pub registers: List,
    pub colours: List,
    /// For the frame after, since OAM DMA comes first in a frame.
    pub sprites: List,
}

pub struct Settings {
    pub needs: Needs,
    pub first_sprites: List,
    pub frames: Vec<Lists>,
}

impl Settings {
    pub fn of(settings: &[Setting], console: Console) -> Self {
        let registers = || settings.iter().map(|setting| &setting.registers);
        let needs = Needs {
            window: registers().any(|registers| registers.window.is_some()),
            bands: registers().map(|registers| registers.splits.len()).max().unwrap_or(1),
            sprites: settings.iter().any(|setting| setting.oam != [[0; 4]; SPRITES]),
        };
        let mut table = vec![[0; 4]; needs.bands + usize::from(needs.window)];
        let mut held = [UNSEEN; 64];
        let mut frames = Vec::new();
        for (still, setting) in settings.iter().enumerate() {
            let old = table.clone();
            fill(&mut table, &setting.registers, needs);
            frames.push(Lists {
                registers: entries::changes(&old, &table),
                colours: colours::changes(&mut held, &setting.colours, console),
                sprites: List::default(),
            });
            frames.resize(setting.frames.end, Lists::default());
            if let Some(next) = settings.get(still + 1) {
                frames[setting.frames.end - 1].sprites = entries::changes(&setting.oam, &next.oam);
            }
        }
        let first_sprites = entries::changes(&[[0; 4]; SPRITES], &settings[0].oam);
        Self { needs, first_sprites, frames }
    }
}

/// Entries that are not in use keep their values.
fn fill(table: &mut [Entry], registers: &Registers, needs: Needs) {
    if let Some([y, x]) = registers.window {
        table[0] = [y, x, 0, 0];
    }
    for (number, split) in registers.splits.iter().enumerate() {
        let next = registers.splits.get(number + 1).map_or(NO_LINE, |next| next.top as u8 - 1);
        table[number + usize::from(needs.window)] = [split.scy, split.scx, split.lcdc, next];
    }
}
