//! A finished scene, and what can be said about it.

use std::collections::BTreeMap;
use std::ops::Range;

use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;

use crate::flaw::Flaw;
use crate::plan::Plan;
use crate::player::{Bank, Player};
use crate::recover::{Layers, View, background_width};
use crate::schedule::Schedule;
use crate::screen::{Screen, UNSEEN, rgba};
use crate::stream::Part;

const SNAPSHOTS: usize = 4;

#[derive(Clone, Debug)]
pub struct Scene {
    pub player: Player,
    pub banks: Vec<Bank>,
    /// The stream's bytes, by what they are spent on.
    pub breakdown: BTreeMap<Part, usize>,
    /// How many of the last banks hold tiles for DMA.
    pub tile_banks: usize,
    /// Each has [`BANK_SLOTS`](crate::BANK_SLOTS) slots for tiles.
    pub video_banks: usize,
    /// The usual buffer, or the shared player, was too slow for it.
    pub needs_own_buffer: bool,
    /// Whether the game's STAT interrupt must jump to the player's `split`.
    pub has_bands: bool,
    /// The cartridge that was proved.
    pub demo: Vec<u8>,
    pub flaws: Vec<Flaw>,
    /// For each frame, from the start of VBlank until the player has returned.
    pub cycles: Vec<u32>,
    pub cycles_allowed: u32,
    /// The most cycles for which one of the game's interrupts waits. It is measured only if they have been declared.
    pub interrupt_delay: u32,
    pub tile_loads: Vec<TileLoad>,
    pub snapshots: Vec<Snapshot>,
}

/// One tile's lifetime in one slot of video RAM, in frames.
#[derive(Clone, Debug)]
pub struct TileLoad {
    pub slot: usize,
    pub loaded: usize,
    pub needed: Range<usize>,
}

/// The layers of one frame. Each is clear where it shows nothing.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub frame: usize,
    /// From the top of the screen down, each band's first line.
    pub bands: Vec<usize>,
    pub background: Grid<Rgba>,
    pub window: Option<Grid<Rgba>>,
    pub sprites: Option<Grid<Rgba>>,
}

impl Scene {
    pub fn frames(&self) -> usize {
        self.cycles.len()
    }

    pub fn exact_frames(&self) -> usize {
        self.frames() - self.flaws.iter().map(|flaw| flaw.frames).sum::<usize>()
    }
}

pub fn tile_loads(plan: &Plan, schedule: &Schedule) -> Vec<TileLoad> {
    let made = plan.residencies.iter().filter_map(|residency| {
        // A loop ends with a copy of its first picture, which the footage does not have.
        let (frames, end) = (&residency.frames, plan.source_frames);
        let loaded = schedule.made_in[residency.write]?.min(end - 1);
        let needed = frames.start.min(end - 1)..frames.end.min(end);
        Some(TileLoad { slot: residency.slot, loaded, needed })
    });
    made.collect()
}

/// A few frames from all through the scene.
pub fn snapshots(layers: &Layers) -> Vec<Snapshot> {
    let views: Vec<_> = layers.views.iter().filter(|view| view.blank.is_none()).collect();
    let parts = views.chunks(views.len().div_ceil(SNAPSHOTS).max(1));
    parts.map(|part| snapshot(layers, part[part.len() / 2])).collect()
}

fn snapshot(layers: &Layers, view: &View) -> Snapshot {
    let layout = &view.background.layout;
    let shown = |screen: &Screen| screen.map(|&ink| rgba(view.colour_map.apply(ink)));
    let cells = view.background.draw(&layers.tiles);
    let layer = |is_window: bool| {
        let in_window = |x, y| x >= background_width(layout.window, y);
        shown(&Grid::from_fn(cells.size(), |x, y| {
            if in_window(x, y) == is_window { cells[(x, y)] } else { UNSEEN }
        }))
    };
    Snapshot {
        frame: view.frames.start,
        bands: layout.bands.iter().map(|band| band.top).collect(),
        background: layer(false),
        window: layout.window.map(|_| layer(true)),
        sprites: (!view.sprites.is_empty()).then(|| shown(&layers.art.draw(&view.sprites))),
    }
}
