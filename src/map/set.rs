//! The read step: files to screens of bytes, and whatever goes with them.

use std::ops::Range;
use std::path::PathBuf;

use tilecram_assets::Grid;
use tilecram_assets::level::{self, Hints, Layer, Level, Tile, Tileset, World};

use super::args::Args;
use super::art::Art;
use super::entities::Entities;
use super::layers;
use super::neighbours::{self, Neighbours};
use super::numbering::{self, Cut, Legend};
use super::screen::{self, Screen};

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
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Set {
    pub fn read(args: &Args) -> anyhow::Result<Self> {
        args.check()?;
        let flags = &args.cells;
        let hints = Hints { size: flags.size, cell: flags.cell, tileset: flags.tileset.clone() };
        let World { levels, tilesets, files, mut warnings } = level::read(&args.inputs, &hints)?;
        let layers = levels.iter().map(|level| layers::choose(level, &flags.layer));
        let layers = layers.collect::<Result<Vec<_>, _>>()?;
        warnings.extend(layers::warnings(&levels, &layers));
        let sized = levels.iter().zip(layers.iter().map(|layers| layers[0]));
        let screens = screen::cut(sized, flags.screen, flags.pad.is_some())?;

        let cuts = cuts(&levels, &layers, &screens, flags.pad);
        let (grids, legend) = number(&cuts, args, &tilesets, &mut warnings)?;
        let entities = args.entities.wanted().then(|| {
            Entities::collect(&levels, &screens, &args.entities, &args.tables.number, &mut warnings)
        });
        let mut set = Self {
            entities: entities.transpose()?,
            neighbours: args.tables.neighbours.then(|| neighbours::find(&screens)),
            levels: levels.iter().map(|level| level.name.clone()).collect(),
            layers: flags.layer.clone(),
            screens,
            grids,
            legend,
            tilesets,
            art: None,
            files,
            warnings,
        };
        if args.renumbers() || args.report.report.is_some() || args.demo.demo.is_some() {
            set.read_art();
        }
        if let Some(art) = &set.art {
            set.legend.add_undrawn(&flags.keep, |tile| art.tile(tile).is_some());
        }
        Ok(set)
    }

    /// Reads the tilesets' pictures, unless that is done.
    pub fn read_art(&mut self) {
        if self.art.is_none() {
            let art = Art::read(&self.tilesets, &self.legend, &mut self.warnings);
            let new: Vec<_> = art.files().filter(|file| !self.files.contains(file)).collect();
            self.files.extend(new);
            self.art = Some(art);
        }
    }

    /// Some of the screens, in all their layers, numbered from 0 again. Tiles and entities keep their numbers.
    pub fn subset(&self, screens: Range<usize>) -> Self {
        fn part<T: Clone>(all: &[T], count: usize, screens: &Range<usize>) -> Vec<T> {
            all.chunks(count).flat_map(|layer| &layer[screens.clone()]).cloned().collect()
        }
        let (count, mut set) = (self.screens.len(), self.clone());
        set.screens = part(&self.screens, count, &screens);
        set.grids = part(&self.grids, count, &screens);
        set.neighbours = set.neighbours.map(|all| part(&all, count, &screens));
        if let Legend::Ids(tilesets) = &mut set.legend {
            *tilesets = part(tilesets, count, &screens);
        }
        if let Some(entities) = &mut set.entities {
            entities.lists = part(&entities.lists, count, &screens);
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
    args: &Args,
    tilesets: &[Tileset],
    warnings: &mut Vec<String>,
) -> Result<(Vec<Grid>, Legend), numbering::Error> {
    let flags = &args.cells;
    let empty = flags.empty.unwrap_or(0);
    let (grids, legend) = if args.renumbers() {
        numbering::renumber(cuts, empty, &flags.keep)?
    } else {
        numbering::keep_ids(cuts, empty, tilesets)?
    };
    if flags.empty.is_none() && numbering::empty_is_lost(cuts, &grids, empty) {
        warnings.push(
            "empty cells and tile 0 both become 0; --empty ID sets the byte for empty cells".into(),
        );
    }
    if let Some((byte, Tile { id, .. })) = legend.strayed(&flags.keep) {
        warnings.push(format!(
            "--keep holds {id}, but a flipped tile {id}, or one from another tileset, becomes {byte}; \
             --tile-table gives such tiles their properties"
        ));
    }
    Ok((grids, legend))
}
