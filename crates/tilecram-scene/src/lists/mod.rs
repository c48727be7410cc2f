//! The lists that take the registers, palettes and sprites from each still to the next.

mod colours;
mod entries;

use crate::console::{Console, SPRITES};
use crate::plan::{Entry, LcdState, Registers};
use crate::screen::UNSEEN;

const NO_LINE: u8 = 0xFF;

/// What the player must be able to do.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub window: bool,
    pub bands: usize,
    pub sprites: bool,
}

/// Part of a packet, and how long the player takes over it.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub bytes: Vec<u8>,
    pub cycles: u32,
}

impl List {
    /// With the 0 that ends it, unless it is empty and so left out.
    fn ended(mut self) -> Self {
        if !self.bytes.is_empty() {
            self.bytes.push(0);
            self.cycles += 12;
        }
        self
    }
}

/// A packet, less its writes to video RAM.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    pub registers: List,
    pub colours: List,
    /// For the frame after, since OAM DMA comes first in a frame.
    pub sprites: List,
}

pub struct StateChanges {
    pub needs: Needs,
    pub first_sprites: List,
    pub frames: Vec<Lists>,
}

impl StateChanges {
    pub fn of(states: &[LcdState], console: Console) -> Self {
        let registers = || states.iter().map(|state| &state.registers);
        let needs = Needs {
            window: registers().any(|registers| registers.window.is_some()),
            bands: registers().map(|registers| registers.splits.len()).max().unwrap_or(1),
            sprites: states.iter().any(|state| state.oam != [[0; 4]; SPRITES]),
        };
        let mut table = vec![[0; 4]; needs.bands + usize::from(needs.window)];
        let mut held = [UNSEEN; 64];
        let mut frames = Vec::new();
        for (still, state) in states.iter().enumerate() {
            let old = table.clone();
            fill(&mut table, &state.registers, needs);
            frames.push(Lists {
                registers: entries::changes(&old, &table),
                colours: colours::changes(&mut held, &state.colours, console),
                sprites: List::default(),
            });
            frames.resize(state.frames.end, Lists::default());
            if let Some(next) = states.get(still + 1) {
                frames[state.frames.end - 1].sprites = entries::changes(&state.oam, &next.oam);
            }
        }
        let first_sprites = entries::changes(&[[0; 4]; SPRITES], &states[0].oam);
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
