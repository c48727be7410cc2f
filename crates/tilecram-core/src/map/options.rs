//! What the user asks of a map. Each field is the flag of the same name.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tilecram_assets::{Size, level};
use tilecram_codec::Access;
use tilecram_codec::map::Pipeline;
use tilecram_target::Target;

use super::drawing::DrawOptions;
use super::entities::EntityOptions;
use super::scroll::ScrollOptions;
use super::values::Numbered;
use crate::options::{Destination, SearchOptions, Usage};

/// What the user asks of a map. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub inputs: Vec<PathBuf>,
    /// Without it, every pipeline is searched.
    pub codec: Option<Pipeline>,
    pub stream: Option<Strips>,
    pub to: Destination,
    pub scrolling: ScrollOptions,
    pub cells: CellOptions,
    pub tables: TableOptions,
    pub entities: EntityOptions,
    pub drawing: DrawOptions,
    pub search: SearchOptions,
}

/// What one call decodes, when a map is streamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strips {
    Rows,
    Columns,
}

/// How files become screens of cells.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CellOptions {
    /// Cells in one map of a headerless file.
    pub size: Option<Size>,
    /// Each character of a text file is a cell, whose byte is its ASCII code.
    pub letters: bool,
    /// Pixels in a cell of a picture.
    pub cell: Option<Size>,
    pub tileset: Option<PathBuf>,
    /// Without it, each map is one screen.
    pub screen: Option<Size>,
    pub pad: Option<u16>,
    pub layer: Vec<String>,
    pub empty: Option<u8>,
    pub renumber: bool,
    pub keep: Vec<RangeInclusive<u8>>,
}

/// The lookup tables that go beside the decoder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    pub tile_table: Vec<String>,
    pub map_table: Vec<String>,
    pub neighbours: bool,
    pub number: Vec<Numbered>,
}

impl Options {
    pub(super) fn check(&self) -> Result<(), Usage> {
        if self.inputs.is_empty() {
            return Err(Usage("a map needs at least one input".into()));
        }
        if self.cells.size.is_some() && !self.inputs.iter().any(|path| level::is_headerless(path)) {
            let message = "--size is for headerless files, and these know their size; use --screen to cut them";
            return Err(Usage(message.into()));
        }
        if self.cells.letters && !self.inputs.iter().any(|path| level::may_be_letters(path)) {
            return Err(Usage(
                "--letters is for levels typed as text, and none of these is one".into(),
            ));
        }
        let sizes = [self.cells.size, self.cells.cell, self.cells.screen];
        if sizes.into_iter().flatten().any(|size| size.area() == 0) {
            return Err(Usage("a size needs a width and a height above zero".into()));
        }
        if !self.cells.keep.is_empty() && !self.cells.renumber && !self.drawing.draw {
            return Err(Usage("--keep needs --renumber or --draw".into()));
        }
        once("--layer", &self.cells.layer)?;
        once("--tile-table", &self.tables.tile_table)?;
        once("--map-table", &self.tables.map_table)?;
        once("--entity-field", self.entities.entity_field.iter().map(|field| &field.name))
    }

    /// Whether the same cells would give the same tileset.
    pub(crate) fn draws_like(&self, other: &Self) -> bool {
        let key = |options: &Self| {
            let (cells, search) = (&options.cells, options.search);
            let ram = search.max_ram.map(|most| (most, options.keeps_state()));
            (cells.empty, cells.keep.clone(), options.renumbers(), ram, search.effort)
        };
        self.drawing == other.drawing && key(self) == key(other)
    }

    /// A warning for a flag that these inputs have no use for.
    pub(super) fn idle_flags(&self) -> Option<String> {
        let has_pixels =
            self.cells.tileset.is_some() || self.inputs.iter().any(|path| level::is_picture(path));
        (self.cells.cell.is_some() && !has_pixels)
            .then(|| "--cell is for pictures and for --tileset, so it has no effect here".into())
    }

    /// A picture's tiles have no ids to keep.
    pub(super) fn renumbers(&self) -> bool {
        let has_pictures = self.inputs.iter().any(|path| level::is_picture(path));
        self.cells.renumber || has_pictures && self.cells.tileset.is_none()
    }

    /// The decoder's variables must last from one call to the next.
    pub(super) fn keeps_state(&self) -> bool {
        self.stream.is_some() || self.scrolling.scroll.is_some()
    }

    pub(super) fn access(&self, target: Target) -> Result<Access, Usage> {
        if let Some(view) = self.view()? {
            return Ok(Access::View(view));
        }
        match (self.stream, self.to) {
            (_, Destination::Vram) if self.drawing.draw => {
                Err(Usage("--draw decodes to memory, so it cannot be used with --to".into()))
            }
            (None, to) => to.access(target),
            (Some(Strips::Rows), Destination::Memory) => Ok(Access::Rows),
            (Some(Strips::Columns), Destination::Memory) => Ok(Access::Columns),
            _ => Err(Usage("--stream writes to memory, so it cannot be used with --to".into())),
        }
    }
}

fn once<'a>(flag: &str, names: impl IntoIterator<Item = &'a String>) -> Result<(), Usage> {
    let mut seen = HashSet::new();
    let again = names.into_iter().find(|name| !seen.insert(*name));
    again.map_or(Ok(()), |name| Err(Usage(format!("{flag} names {name:?} twice"))))
}
