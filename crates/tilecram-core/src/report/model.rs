//! What a command tells the report. Whatever is left empty is left off the page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;

#[derive(Clone, Debug, Default)]
pub struct Asset {
    pub name: String,
    /// A line under the name, as in `24 screens of 16x12`.
    pub about: String,
    pub bytes: Sizes,
    /// What it would take unpacked.
    pub plain_bytes: Option<usize>,
    /// More headline figures, each a value and then its label: `("128", "tiles")`.
    pub facts: Vec<(String, String)>,
    pub candidates: Vec<Candidate>,
    pub world: Option<World>,
    /// Source art, tilesets, or a scene's recovered layers.
    pub figures: Vec<Figure>,
    pub palettes: Vec<Vec<Rgba>>,
    pub scene: Option<Scene>,
}

/// One encoding that a search proved.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub pipeline: String,
    pub bytes: Sizes,
    /// With zero page.
    pub ram: usize,
    /// Of its slowest call.
    pub cycles: u64,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub pixels: Grid<Rgba>,
}

/// Screens, and what their cells look like.
#[derive(Clone, Debug)]
pub struct World {
    /// In the order of the decoder's numbers.
    pub screens: Vec<Screen>,
    /// The caption of each group of screens that lie in one plane.
    pub areas: Vec<String>,
    /// The picture for each byte. A byte that has none is drawn as a flat colour.
    pub tilesets: Vec<BTreeMap<u16, Grid<Rgba>>>,
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub area: usize,
    /// Where it lies in its area, in pixels.
    pub across: Range<i64>,
    pub down: Range<i64>,
    pub tileset: usize,
    pub cells: Grid<u16>,
    /// Each cell's share of the data, in [`BIT`](tilecram_codec::map::BIT)s.
    pub costs: Arc<Grid<u32>>,
    /// None, if it shares an earlier twin's.
    pub bytes: usize,
}

/// How a scene uses the machine over time.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Tile slots in video RAM.
    pub slots: usize,
    pub stays: Vec<Stay>,
    pub frames: Vec<Load>,
}

/// One tile's time in one slot, in frames.
#[derive(Clone, Debug)]
pub struct Stay {
    pub slot: usize,
    pub loaded: usize,
    pub needed: Range<usize>,
}

/// The player's cycles in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub used: u64,
    pub available: u64,
}

/// An asset, drawn. A build caches these, so that it draws only what has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub(super) name: String,
    pub(super) bytes: Sizes,
    /// The screens, and the bytes that grow with their number.
    pub(super) screens: Option<(usize, usize)>,
    pub(super) html: String,
}

#[derive(Clone, Debug)]
pub struct Bank {
    /// As in `Bank 2`.
    pub name: String,
    /// None for memory that the game's own code shares.
    pub capacity: Option<usize>,
    /// Each asset or shared decoder in it, by name.
    pub contents: Vec<(String, Sizes)>,
}
