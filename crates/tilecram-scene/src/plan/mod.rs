//! Gives everything a place in the hardware, and every write a lifetime: from when it may be made, and by when.

mod block_switch;
mod maps;
mod oam;
mod registers;
mod slot_cache;
mod vram;

use std::ops::Range;

use self::maps::{Maps, Shown};
pub use self::oam::{Entry, Oam};
pub use self::registers::Registers;
use self::slot_cache::{Need, SlotCache};
pub use self::vram::{BANK_SLOTS, Slot};
use self::vram::{Vram, reference};
use crate::console::{Console, SPRITES};
use crate::flaw::Limit;
use crate::palette::Palette;
use crate::recover::{Layers, Sprite, View, per_line};
use crate::screen::{Colour, HEIGHT, UNSEEN};
use crate::tile::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Tile(Slot, Tile),
    /// A byte of the maps: tile numbers, then attributes.
    Cell(usize, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    pub change: Change,
    /// The first frame that does not show what is there now, if any has.
    pub free_from: Option<usize>,
    /// It is first seen on this frame and line.
    pub frame: usize,
    pub line: u8,
}

/// What the hardware holds during a still, apart from video RAM.
#[derive(Clone, Debug)]
pub struct LcdState {
    pub frames: Range<usize>,
    pub registers: Registers,
    /// Eight background palettes, then eight for sprites. Entries that do not matter are [`UNSEEN`].
    pub colours: [Colour; 64],
    pub oam: Oam,
    pub sprites_per_line: [u8; HEIGHT],

    pub limit: Option<Limit>,
}

/// A tile's lifetime in a slot, from the first frame that shows it to the last.
pub struct Residency {
    pub slot: Slot,
    /// The one that loads it.
    pub write: usize,
    pub frames: Range<usize>,
}

pub struct Plan {
    pub states: Vec<LcdState>,
    pub writes: Vec<Write>,
    pub residencies: Vec<Residency>,
}

impl Plan {
    /// `switch_across_cuts` makes more room to load ahead, but needs an interrupt and loads some tiles twice.
    pub fn of(layers: &Layers, console: Console, switch_across_cuts: bool) -> Self {
        let (mut vram, mut maps) =
            (Vram::new(layers, console, switch_across_cuts), Maps::new(console));
        let palette_needs = |view: &View| {
            view.sprites.iter().map(|sprite| Need { line: 0, item: sprite.palette }).collect()
        };
        let count = console.sprite_palettes();
        let mut palettes =
            SlotCache::new(count, count, layers.views.iter().map(palette_needs).collect());
        let cells = layers.views.iter().flat_map(|view| &view.background.cells);
        let palettes_used = cells.map(|cell| usize::from(cell.palette) + 1).max().unwrap_or(1);
        let mut plan = Self { states: Vec::new(), writes: Vec::new(), residencies: Vec::new() };
        for (still, view) in layers.views.iter().enumerate() {
            vram.advance(still, view, &mut plan.writes);
            palettes.advance(&view.frames);
            let show = |cell: &_| {
                Some(Shown {
                    cell: *cell,
                    tile: layers.tiles[cell.tile as usize],
                    slot: vram.cell_slot(still, cell)?,
                })
            };
            let cells: Vec<_> = view.background.cells.iter().filter_map(show).collect();
            maps.advance(&cells, &view.frames, &mut plan.writes);

            let palette =
                |sprite: &Sprite| palettes.slot(sprite.palette).expect("no still has too many");
            let entries: Vec<_> = view
                .sprites
                .iter()
                .map(|sprite| {
                    entry(sprite, vram.sprite_slot(sprite.shape), palette(sprite), console)
                })
                .collect();
            let sprite_palettes = view
                .sprites
                .iter()
                .map(|sprite| (palette(sprite), layers.art.palettes[sprite.palette]));
            let before = plan.states.last();
            plan.states.push(LcdState {
                frames: view.frames.clone(),
                registers: Registers::of(
                    view,
                    layers.art.height,
                    maps.swap,
                    vram.switch_lines[still],
                    before.map(|before| &before.registers),
                ),
                colours: colours(view, sprite_palettes, palettes_used),
                oam: oam::arrange(
                    before.map_or(&[[0; 4]; SPRITES], |before| &before.oam),
                    &entries,
                    console.sprites(),
                ),
                sprites_per_line: per_line(
                    view.sprites.iter().map(|sprite| sprite.y),
                    layers.art.height,
                )
                .map(|count| count as u8),
                limit: view
                    .limit
                    .or((cells.len() < view.background.cells.len()).then_some(Limit::Tiles)),
            });
        }
        plan.residencies = vram.residencies;
        plan
    }
}

fn entry(sprite: &Sprite, slot: Slot, palette: usize, console: Console) -> Entry {
    let (tile, bank) = reference(slot);
    let palette = (palette as u8) << if console.has_colour() { 0 } else { 4 };
    [(sprite.y + 16) as u8, (sprite.x + 8) as u8, tile, sprite.flip | bank | palette]
}

/// A blank screen fills the first `palettes_used` palettes, so that its cells may hold anything.
fn colours(
    view: &View,
    sprite_palettes: impl Iterator<Item = (usize, Palette)>,
    palettes_used: usize,
) -> [Colour; 64] {
    let mut inks = [UNSEEN; 64];
    for slot in view.background.cells.iter().map(|cell| usize::from(cell.palette)) {
        inks[4 * slot..][..4].copy_from_slice(&view.background.palettes[slot].0);
    }
    for (slot, palette) in sprite_palettes {
        inks[32 + 4 * slot + 1..][..3].copy_from_slice(&palette.0[..3]);
    }
    if let Some(colour) = view.blank {
        inks[..4 * palettes_used].fill(colour);
    }
    inks.map(|ink| view.colour_map.apply(ink))
}
