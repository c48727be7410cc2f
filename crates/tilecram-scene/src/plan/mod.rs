//! Gives everything a place in the hardware, and every write a lifetime: from when it may be made, and by when.

mod block_switch;
mod maps;
mod oam;
mod registers;
mod seam;
mod slot_cache;
mod vram;

use std::ops::Range;

use self::maps::{Maps, Shown};
pub use self::oam::{Entry, Oam};
pub use self::registers::Registers;
use self::slot_cache::{Need, SlotCache};
pub use self::vram::BANK_SLOTS;
use self::vram::{Slot, Vram, reference};
use crate::console::{BANK_ADDRESSES, CELLS, Console, MAPS_ADDRESS, SPRITES};
use crate::flaw::Limit;
use crate::palette::Palette;
use crate::recover::{Cell, Layers, Sprite, View, per_line};
use crate::screen::{Colour, HEIGHT, UNSEEN};
use crate::tile::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Tile(Slot, Tile),
    /// A byte of the maps: tile numbers, then attributes.
    Cell(usize, u8),
}

impl Change {
    /// Counts through both banks of video RAM.
    pub fn address(self) -> usize {
        match self {
            Self::Tile(slot, _) => slot / BANK_SLOTS * BANK_ADDRESSES + slot % BANK_SLOTS * 16,
            Self::Cell(at, _) => at / CELLS * BANK_ADDRESSES + MAPS_ADDRESS + at % CELLS,
        }
    }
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

/// Ways to make more room for loading ahead, each at a price.
#[derive(Clone, Copy, Default)]
pub struct Variant {
    /// It needs an interrupt, and loads some tiles twice.
    switches_across_cuts: bool,
    /// The maps swap halfway through a loop, so that they can swap back at its end. That writes every cell again.
    swaps_in_loop: bool,
}

impl Variant {
    pub fn others(loops: bool) -> impl Iterator<Item = Self> {
        let all = [(true, false), (false, true), (true, true)].into_iter();
        all.filter(move |&(_, swaps)| loops || !swaps).map(
            |(switches_across_cuts, swaps_in_loop)| Self { switches_across_cuts, swaps_in_loop },
        )
    }
}

/// What is planned: the footage and then, if it loops, the still that the loop starts in.
struct Stills<'a> {
    views: Vec<&'a View>,
    loop_start: Option<usize>,
}

pub struct Plan {
    pub states: Vec<LcdState>,
    pub writes: Vec<Write>,
    pub residencies: Vec<Residency>,
    pub source_frames: usize,
    /// The frame of the footage that the loop starts from, and the frame after that still.
    loop_frames: Option<Range<usize>>,
}

impl Plan {
    pub fn of(
        layers: &Layers,
        console: Console,
        loop_from: Option<usize>,
        variant: Variant,
    ) -> Self {
        let views = &layers.views;
        let end = views[views.len() - 1].frames.end;
        let loop_start = loop_from.map(|from| views.partition_point(|it| it.frames.end <= from));
        let loop_frames = loop_from.zip(loop_start).map(|(from, at)| from..views[at].frames.end);
        let copy = loop_start
            .zip(loop_frames.clone())
            .map(|(at, frames)| View { frames: end..end + frames.len(), ..views[at].clone() });
        let stills = Stills { views: views.iter().chain(&copy).collect(), loop_start };
        let (states, writes, residencies) = Default::default();
        let mut plan = Self { states, writes, residencies, source_frames: end, loop_frames };
        plan.place(layers, &stills, console, variant);
        plan
    }

    /// The frame that follows the last.
    pub fn seam(&self) -> Option<usize> {
        self.loop_frames.as_ref().map(|frames| frames.end)
    }

    pub fn loop_from(&self) -> Option<usize> {
        self.loop_frames.as_ref().map(|frames| frames.start)
    }

    /// The frame of the footage that one of the plan's shows.
    pub fn source_frame(&self, frame: usize) -> usize {
        let past_end = frame.checked_sub(self.source_frames);
        past_end.zip(self.loop_from()).map_or(frame, |(past_end, from)| from + past_end)
    }

    fn place(&mut self, layers: &Layers, stills: &Stills, console: Console, variant: Variant) {
        let Stills { views, loop_start } = stills;
        let mut vram = Vram::new(layers, stills, console, variant.switches_across_cuts);
        let mut maps = Maps::new(console);
        let palette_needs = |still: usize| {
            let sprites = views[still].sprites.iter();
            sprites.map(|sprite| Need { line: 0, item: sprite.palette as u32 }).collect()
        };
        let count = console.sprite_palettes();
        let mut palettes = SlotCache::new(count, count, views.len(), palette_needs, *loop_start);
        let cells = views.iter().flat_map(|view| &view.background.cells);
        let palettes_used = cells.map(|cell| usize::from(cell.palette) + 1).max().unwrap_or(1);
        let halfway = loop_start.filter(|_| variant.swaps_in_loop).map(|at| (at + views.len()) / 2);
        let mut swaps = Vec::new();
        for (still, view) in views.iter().enumerate() {
            let original = loop_start.filter(|_| still + 1 == views.len());
            vram.advance(still, view, &mut self.writes);
            palettes.advance(&view.frames);
            let show = |cell: &Cell| {
                let (tile, slot) = (layers.tiles[cell.tile as usize], vram.cell_slot(still, cell)?);
                Some(Shown { cell: *cell, tile, slot })
            };
            let cells: Vec<_> = view.background.cells.iter().filter_map(show).collect();
            let swap = original.map(|original| swaps[original]);
            let swap = swap.or((halfway == Some(still)).then(|| maps.other_swap()));
            maps.advance(&cells, &view.frames, swap, &mut self.writes);
            swaps.push(maps.swap);
            if let Some(original) = original {
                self.states.push(LcdState {
                    frames: view.frames.clone(),
                    ..self.states[original].clone()
                });
                break;
            }

            let palette = |sprite: &Sprite| {
                palettes.slot(sprite.palette as u32).expect("no still has too many")
            };
            let entry = |it: &Sprite| entry(it, vram.sprite_slot(it.shape), palette(it), console);
            let (sprites, height) = (view.sprites.iter(), layers.art.height);
            let sprite_palettes =
                sprites.clone().map(|it| (palette(it), layers.art.palettes[it.palette]));
            let old_oam = self.states.last().map_or(&[[0; 4]; SPRITES], |before| &before.oam);
            let lacks_tiles = cells.len() < view.background.cells.len();
            self.states.push(LcdState {
                frames: view.frames.clone(),
                registers: Registers::of(view, height, maps.swap, vram.switch_lines[still]),
                colours: colours(view, sprite_palettes, palettes_used),
                oam: oam::arrange(
                    old_oam,
                    &Vec::from_iter(sprites.clone().map(entry)),
                    console.sprites(),
                ),
                sprites_per_line: per_line(sprites.map(|it| it.y), height).map(|it| it as u8),
                limit: view.limit.or(lacks_tiles.then_some(Limit::Tiles)),
            });
        }
        self.keep_registers_while_blank(stills);
        if let Some(seam) = self.seam() {
            let end = views[views.len() - 1].frames.end;
            seam::close(&mut self.writes, seam, end, |change| match change {
                Change::Tile(slot, _) => vram.free_from(slot),
                Change::Cell(at, _) => maps.free_from[at % CELLS].unwrap_or(0),
            });
        }
        self.residencies = vram.residencies;
    }

    /// A blank screen may show any cells that have been written, but no others, as those could have any palette.
    fn keep_registers_while_blank(&mut self, Stills { views, loop_start }: &Stills) {
        let mut shown = views.iter().position(|view| view.blank.is_none()).unwrap_or(0);
        for (still, view) in views.iter().enumerate() {
            match loop_start.filter(|_| still + 1 == views.len()) {
                Some(original) => shown = original,
                None if view.blank.is_none() => shown = still,
                None => {}
            }
            self.states[still].registers = self.states[shown].registers.clone();
        }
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
