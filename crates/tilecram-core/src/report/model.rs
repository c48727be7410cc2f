//! What a command tells the report. Whatever is left empty is left off the page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;

use super::{Edit, Growth, Location, Suggestion};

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
    /// What its bytes are spent on, where the four parts of a size say too little.
    pub breakdown: Vec<(String, usize)>,
    /// Where it lies, if it fills banks of its own.
    pub banks: Vec<Bank>,
    pub growth: Option<Growth>,
    pub candidates: Vec<Candidate>,
    /// What to know when choosing among those.
    pub choosing: String,
    pub world: Option<World>,
    /// Source art, tilesets, or a scene's recovered layers.
    pub figures: Vec<Figure>,
    /// Each colour, with the machine's code for it.
    pub palettes: Vec<Vec<(Rgba, u16)>>,
    /// Edits to pictures. Those to cells are the world's.
    pub suggestions: Vec<Suggestion>,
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
    /// The flag or key that gives it, or why none does.
    pub flag: String,
}

/// What a single command says of its candidates.
pub const CHOOSING_BY_FLAG: &str = "Add a candidate's flag to the same command to get exactly it.";

/// The flag for the candidate at this position in a search's result.
pub fn candidate_flag(index: usize) -> String {
    format!("--candidate {}", index + 1)
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub pixels: Grid<Rgba>,
}

/// Screens, and what their cells look like.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// In the order of the decoder's numbers.
    pub screens: Vec<Screen>,
    /// The caption of each group of screens that lie in one plane.
    pub areas: Vec<String>,
    /// What each number in a screen stands for.
    pub tilesets: Vec<BTreeMap<u16, Look>>,
    pub edits: Vec<CellEdit>,
}

/// A tile, as the editor knows it.
#[derive(Clone, Debug)]
pub struct Look {
    pub name: String,
    /// None for an empty cell.
    pub id: Option<u32>,
    /// Without them, it is drawn as a flat colour.
    pub pixels: Option<Grid<Rgba>>,
}

/// An edit that gives one cell of a screen another number.
#[derive(Clone, Debug)]
pub struct CellEdit {
    pub screen: usize,
    pub at: (usize, usize),
    pub to: u16,
    /// No other cell has its tile.
    pub is_only_use: bool,
    pub edit: Edit,
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub area: usize,
    /// Where it lies in its area, in pixels.
    pub across: Range<i64>,
    pub down: Range<i64>,
    /// Of its top-left cell.
    pub corner: Location,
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
    /// The machine's banks of video RAM, and the tile slots in each.
    pub video_banks: usize,
    pub bank_slots: usize,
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
    pub(super) growth: Option<Growth>,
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
