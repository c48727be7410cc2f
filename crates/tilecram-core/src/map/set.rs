//! The read step: files to screens of bytes, and whatever goes with them.

use std::ops::Range;

use tilecram_assets::level::{self, Hints, Layer, Level, Tile, Tileset, World};
use tilecram_assets::{FileSource, Grid};

use super::art::Art;
use super::entities::Entities;
use super::neighbours::{self, Neighbours};
use super::numbering::{self, Cut, Legend};
use super::screen::{self, Screen};
use super::{Error, Options, layers};

/// Everything that is packed together.
#[derive(Clone, Debug)]
pub struct Set {
    pub screens: Vec<Screen>,
    /// What the decoder writes: every screen in the first layer, then every screen in the next.
    pub grids: Vec<Grid>,
    pub legend: Legend,
    pub tilesets: Vec<Tileset>,
    /// The tilesets' pictures, if any output shows them.
    pub art: Option<Art>,
    /// The name of each level that a screen may be from.
    pub levels: Vec<String>,
    /// As the user named them: none, where each level has just one.
    pub layers: Vec<String>,
    /// By screen. The numbers are those of the whole set, even in a [`subset`](Self::subset).
    pub neighbours: Option<Vec<Neighbours>>,
    pub entities: Option<Entities>,
    /// Levels that lie back to back in a headerless file have no names of their own.
    pub has_named_levels: bool,
    pub warnings: Vec<String>,
}

impl Set {
    pub fn read(files: &dyn FileSource, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let cells = &options.cells;
        let hints = Hints { size: cells.size, cell: cells.cell, tileset: cells.tileset.clone() };
        let World { levels, tilesets, mut warnings } = level::read(files, &options.inputs, &hints)?;
        warnings.extend(options.idle_flags());
        let layers = levels.iter().map(|level| layers::choose(level, &cells.layer));
        let layers = layers.collect::<Result<Vec<_>, _>>()?;
        warnings.extend(layers::warnings(&levels, &layers));
        let sized = levels.iter().zip(layers.iter().map(|layers| layers[0]));
        let screens = screen::cut(sized, cells.screen, cells.pad.is_some())?;

        let cuts = cuts(&levels, &layers, &screens, cells.pad);
        let (grids, legend) = number(&cuts, options, &tilesets, &mut warnings)?;
        let entities = options.entities.wanted().then(|| {
            Entities::collect(
                &levels,
                &screens,
                &options.entities,
                &options.tables.number,
                &mut warnings,
            )
        });
        let mut set = Self {
            entities: entities.transpose()?,
            neighbours: options.tables.neighbours.then(|| neighbours::find(&screens)),
            levels: levels.iter().map(|level| level.name.clone()).collect(),
            layers: cells.layer.clone(),
            screens,
            grids,
            legend,
            tilesets,
            art: None,
            has_named_levels: cells.size.is_none(),
            warnings,
        };
        if options.renumbers() {
            set.read_art(files);
        }
        if let Some(art) = &set.art {
            set.legend.add_undrawn(&cells.keep, |tile| art.tile(tile).is_some());
        }
        Ok(set)
    }

    /// Reads the tilesets' pictures, unless that is done.
    pub fn read_art(&mut self, files: &dyn FileSource) {
        if self.art.is_none() {
            self.art = Some(Art::read(files, &self.tilesets, &self.legend, &mut self.warnings));
        }
    }

    /// Some of the screens, in all their layers, numbered from 0 again. Tiles and entities keep their numbers.
    pub fn subset(&self, screens: Range<usize>) -> Self {
        fn some<T: Clone>(all: &[T], count: usize, screens: &Range<usize>) -> Vec<T> {
            all.chunks(count).flat_map(|layer| &layer[screens.clone()]).cloned().collect()
        }
        let (count, mut set) = (self.screens.len(), self.clone());
        set.screens = some(&self.screens, count, &screens);
        set.grids = some(&self.grids, count, &screens);
        set.neighbours = set.neighbours.map(|all| some(&all, count, &screens));
        if let Legend::Ids(tilesets) = &mut set.legend {
            *tilesets = some(tilesets, count, &screens);
        }
        if let Some(entities) = &mut set.entities {
            entities.lists = some(&entities.lists, count, &screens);
        }
        set
    }

    pub fn layer_count(&self) -> usize {
        self.grids.len() / self.screens.len()
    }
}

/// In the order of [`Set::grids`].
fn cuts<'a>(
    levels: &[Level],
    layers: &[Vec<&'a Layer>],
    screens: &'a [Screen],
    pad: Option<u16>,
) -> Vec<Cut<'a>> {
    let mut cuts = Vec::new();
    for (depth, _) in layers[0].iter().enumerate() {
        for screens in screens.chunk_by(|a, b| a.level == b.level) {
            let (level, layer) = (&levels[screens[0].level], layers[screens[0].level][depth]);
            let tileset = layer.cells.cells().iter().flatten().next().and_then(|tile| tile.tileset);
            let pad = pad.map(|id| Tile { tileset, ..Tile::bare(id) });
            let cut = |screen| Cut {
                screen,
                layer: &layer.name,
                tileset,
                cells: screen.cells(level, layer, pad),
            };
            cuts.extend(screens.iter().map(cut));
        }
    }
    cuts
}

fn number(
    cuts: &[Cut],
    options: &Options,
    tilesets: &[Tileset],
    warnings: &mut Vec<String>,
) -> Result<(Vec<Grid>, Legend), numbering::Error> {
    let cells = &options.cells;
    let empty = cells.empty.unwrap_or(0);
    let (grids, legend) = if options.renumbers() {
        numbering::renumber(cuts, empty, &cells.keep)?
    } else {
        numbering::keep_ids(cuts, empty, tilesets)?
    };
    if cells.empty.is_none() && numbering::empty_is_lost(cuts, &grids, empty) {
        warnings.push(
            "empty cells and tile 0 both become 0; --empty ID sets the byte for empty cells".into(),
        );
    }
    if let Some((byte, Tile { id, .. })) = legend.strayed(&cells.keep) {
        warnings.push(format!(
            "--keep holds {id}, but a flipped tile {id}, or one from another tileset, becomes {byte}; \
             --tile-table gives such tiles their properties"
        ));
    }
    Ok((grids, legend))
}
