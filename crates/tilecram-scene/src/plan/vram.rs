//! Gives tiles their slots in video RAM.
//!
//! Sprites have the first of the three blocks, and cells the other two. When a picture has more tiles than those
//! hold, its top lines switch to the first block and use the slots that sprites can spare.

use rustc_hash::FxHashSet;

use super::slot_cache::{Load, Need, SlotCache};
use super::{Change, Residency, Stills, Write, block_switch};
use crate::console::{BLOCK_TILES, Console};
use crate::recover::{Cell, Layers, Sprite, View};
use crate::tile::Tile;

/// A tile's place: 0 to 383 in the first bank, then the second.
pub type Slot = usize;
pub const BANK_SLOTS: usize = 3 * BLOCK_TILES;

struct Region {
    cache: SlotCache,
    slots: Vec<Slot>,
}

impl Region {
    fn new(slots: Vec<Slot>, stills: &Stills, needs: impl Fn(usize) -> Vec<Need>) -> Self {
        let in_first_bank = slots.iter().filter(|&&slot| slot < BANK_SLOTS).count();
        let (count, loop_start) = (stills.views.len(), stills.loop_start);
        Self { cache: SlotCache::new(slots.len(), in_first_bank, count, needs, loop_start), slots }
    }

    fn slot(&self, item: u32) -> Option<Slot> {
        self.cache.slot(item).map(|slot| self.slots[slot])
    }
}

pub struct Vram<'a> {
    layers: &'a Layers,
    sprites: Region,
    upper_cells: Region,
    cells: Region,
    /// For each still, the line above which cells use the first block.
    pub switch_lines: Vec<usize>,
    pub residencies: Vec<Residency>,
    /// For each slot, its latest residency.
    residents: Vec<usize>,
}

impl<'a> Vram<'a> {
    pub fn new(layers: &'a Layers, stills: &Stills, console: Console, across_cuts: bool) -> Self {
        let in_banks = |slots: Vec<Slot>| {
            Vec::from_iter(
                (0..console.banks())
                    .flat_map(|bank| slots.iter().map(move |slot| bank * BANK_SLOTS + slot)),
            )
        };
        let mut cell_slots =
            in_banks((2 * BLOCK_TILES..BANK_SLOTS).chain(BLOCK_TILES..2 * BLOCK_TILES).collect());
        cell_slots.retain(|slot| {
            !(2 * BLOCK_TILES - console.reserve.tiles..2 * BLOCK_TILES).contains(slot)
        });

        let views = &stills.views;
        let shapes = |still: usize| {
            let sprites = views[still].sprites.iter();
            let need = |it: &Sprite| Need { line: it.y.max(0) as u8, item: it.shape as u32 };
            let mut needs = Vec::from_iter(sprites.map(need));
            needs.sort();
            needs
        };
        let mut switches = block_switch::stills(views, cell_slots.len(), across_cuts);
        if let Some(first) = stills.loop_start {
            switches[views.len() - 1] = switches[first];
        }
        let step = layers.art.height / 8;
        let most_shapes = views
            .iter()
            .map(|view| FxHashSet::from_iter(view.sprites.iter().map(|it| it.shape)).len());
        let fewest = step * most_shapes.max().unwrap_or(0).div_ceil(console.banks());
        let sprite_tiles = if switches.contains(&true) {
            // Sprites load ahead too, if the cells can spare the room.
            let spare = BLOCK_TILES.saturating_sub(
                block_switch::most_wanted(views, cell_slots.len()) / console.banks(),
            );
            (2 * fewest).min(spare / step * step).max(fewest)
        } else {
            BLOCK_TILES
        };
        let upper_slots = in_banks((sprite_tiles..BLOCK_TILES).collect());

        let line = |(view, switches): (&&View, bool)| {
            if switches { block_switch::line(view, upper_slots.len()) } else { 0 }
        };
        let switch_lines: Vec<_> = views.iter().zip(switches).map(line).collect();
        let needs = |still: usize, is_upper: bool| {
            let cells = views[still].background.cells.iter();
            cells
                .filter(|cell| (usize::from(cell.line) < switch_lines[still]) == is_upper)
                .map(|cell| Need { line: cell.line, item: cell.tile })
                .collect()
        };
        let sprite_slots = in_banks((0..sprite_tiles).step_by(step).collect());
        Self {
            layers,
            sprites: Region::new(sprite_slots, stills, shapes),
            upper_cells: Region::new(upper_slots, stills, |still| needs(still, true)),
            cells: Region::new(cell_slots, stills, |still| needs(still, false)),
            switch_lines,
            residencies: Vec::new(),
            residents: vec![0; 2 * BANK_SLOTS],
        }
    }

    /// Moves on to the next still, and adds the writes that load its tiles.
    pub fn advance(&mut self, still: usize, view: &View, writes: &mut Vec<Write>) {
        let mut write = |load: Load, slot: Slot, tile: Tile| {
            let (free_from, line) = (load.free_from, load.need.line);
            self.residents[slot] = self.residencies.len();
            self.residencies.push(Residency {
                slot,
                write: writes.len(),
                frames: view.frames.clone(),
            });
            writes.push(Write {
                change: Change::Tile(slot, tile),
                free_from,
                frame: view.frames.start,
                line,
            });
        };
        for region in [&mut self.upper_cells, &mut self.cells] {
            for load in region.cache.advance(&view.frames) {
                write(load, region.slots[load.slot], self.layers.tiles[load.need.item as usize]);
            }
        }
        for load in self.sprites.cache.advance(&view.frames) {
            let halves =
                &self.layers.art.shapes[load.need.item as usize][..self.layers.art.height / 8];
            (self.sprites.slots[load.slot]..)
                .zip(halves)
                .for_each(|(slot, &tile)| write(load, slot, tile));
        }
        let cells = view.background.cells.iter().filter_map(|cell| self.cell_slot(still, cell));
        let sprites = view
            .sprites
            .iter()
            .flat_map(|sprite| (self.sprite_slot(sprite.shape)..).take(self.layers.art.height / 8));
        for slot in Vec::from_iter(cells.chain(sprites)) {
            self.residencies[self.residents[slot]].frames.end = view.frames.end;
        }
    }

    /// The frame after the last that shows a slot.
    pub fn free_from(&self, slot: Slot) -> usize {
        self.residencies[self.residents[slot]].frames.end
    }

    pub fn cell_slot(&self, still: usize, cell: &Cell) -> Option<Slot> {
        let region = if usize::from(cell.line) < self.switch_lines[still] {
            &self.upper_cells
        } else {
            &self.cells
        };
        region.slot(cell.tile)
    }

    pub fn sprite_slot(&self, shape: usize) -> Slot {
        self.sprites.slot(shape as u32).expect("there are more slots than sprites")
    }
}

/// The tile number and the bank bit by which cells and sprites refer to a slot.
pub fn reference(slot: Slot) -> (u8, u8) {
    ((slot % BANK_SLOTS) as u8, (slot / BANK_SLOTS) as u8 * 0x08)
}
