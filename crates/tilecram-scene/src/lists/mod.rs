//! The lists that take the registers, palettes and sprites from each still to the next.

mod colours;
mod entries;

use std::collections::BTreeMap;

use crate::console::{Console, SPRITES};
use crate::plan::{Entry, Plan, Registers};
use crate::screen::UNSEEN;

/// LYC after the last band.
pub const WRAP_LINE: u8 = 153;

/// What the player must be able to do.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub window: bool,
    pub bands: usize,
    pub sprites: bool,
}

impl Needs {
    pub fn all(console: Console) -> Self {
        Self { window: true, bands: console.most_bands() + 2, sprites: true }
    }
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
    /// These two change copies in RAM, and are applied at the end of the frame before.
    pub sprites: List,
    pub registers: List,
    pub colours: List,
    /// A number of 0 only marks where loading or skipping stops.
    pub cue: Option<u8>,
}

pub struct StateChanges {
    pub needs: Needs,
    /// Whether packets give their cue's number.
    pub has_cues: bool,
    pub frames: Vec<Lists>,
}

impl StateChanges {
    pub fn of(plan: &Plan, cues: &BTreeMap<usize, u8>, console: Console) -> Self {
        let registers = || plan.states.iter().map(|state| &state.registers);
        let needs = Needs {
            window: console.shares_player || registers().any(|it| it.window.is_some()),
            bands: registers().map(|registers| registers.splits.len()).max().unwrap_or(1),
            sprites: plan.states.iter().any(|state| state.oam != [[0; 4]; SPRITES]),
        };
        let mut table = vec![[0; 4]; needs.bands + usize::from(needs.window)];
        let (mut held, mut oam) = ([UNSEEN; 64], [[0; 4]; SPRITES]);
        let (mut frames, mut at_seam) = (Vec::new(), None);
        for (still, state) in plan.states.iter().enumerate() {
            let (old, mut colours) = (table.clone(), state.colours);
            fill(&mut table, &state.registers, needs);
            // A loop ends with even the unused entries as its next pass expects them.
            if let Some(expected) = at_seam.take_if(|_| still + 1 == plan.states.len()) {
                (table, colours) = expected;
            }
            frames.push(Lists {
                sprites: entries::changes(&std::mem::replace(&mut oam, state.oam), &state.oam),
                registers: entries::changes(&old, &table),
                colours: colours::changes(&mut held, &colours, console),
                cue: None,
            });
            frames.resize(state.frames.end, Lists::default());
            if Some(state.frames.end) == plan.seam() {
                at_seam = Some((table.clone(), held));
            }
        }
        for (frame, lists) in frames.iter_mut().enumerate() {
            let source = plan.source_frame(frame);
            let is_stop = source == 0 || Some(source) == plan.loop_from();
            lists.cue = cues.get(&source).copied().or(is_stop.then_some(0));
        }
        Self { needs, has_cues: console.shares_player || !cues.is_empty(), frames }
    }
}

/// Entries that are not in use keep their values.
fn fill(table: &mut [Entry], registers: &Registers, needs: Needs) {
    if let Some([y, x]) = registers.window {
        table[0] = [y, x, 0, 0];
    }
    for (number, split) in registers.splits.iter().enumerate() {
        let next = registers.splits.get(number + 1).map_or(WRAP_LINE, |next| next.top as u8 - 1);
        table[number + usize::from(needs.window)] = [split.scy, split.scx, split.lcdc, next];
    }
}
