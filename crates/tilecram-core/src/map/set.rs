//! The read step: files to screens of bytes, and whatever goes with them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use tilecram_assets::level::{self, Hints, Layer, Level, Properties, Tile, Tileset, World};
use tilecram_assets::{FileSource, Grid, Size};

use super::art::Art;
use super::drawing::{Drawn, Inventory, Request};
use super::entities::Entities;
use super::neighbours::{self, Neighbours};
use super::numbering::{self, Cut, Legend};
use super::origin::Origin;
use super::screen::{self, Screen};
use super::scroll::{self, Regions};
use super::{Error, Options, Strips, layers};
use crate::draw;

/// Everything that is packed together.
#[derive(Clone, Debug)]
pub struct Set {
    pub screens: Vec<Screen>,
    /// Each cell's number: every screen in the first layer, then every screen in the next.
    pub cells: Vec<Grid<u16>>,
    /// The same as the decoder writes them. A number that is a word is two bytes of a row, or of a column that is streamed.
    pub grids: Vec<Grid>,
    /// With `--draw`.
    pub drawn: Option<Arc<Drawn>>,
    pub legend: Legend,
    pub tilesets: Vec<Tileset>,
    /// The tilesets' pictures, if any output shows them.
    pub art: Option<Art>,
    /// The name of each level that a screen may be from.
    pub levels: Vec<String>,
    /// Each of those levels' own.
    pub properties: Vec<Properties>,
    pub origins: Vec<Origin>,
    /// The number of empty cells, if there are some and no tile has it too.
    pub empty: Option<u16>,
    /// As the user named them: none, where each level has just one.
    pub layers: Vec<String>,
    /// By screen. The numbers are those of the whole set, even in a [`subset`](Self::subset).
    pub neighbours: Option<Vec<Neighbours>>,
    pub entities: Option<Entities>,
    /// With `--scroll`, the entities have a list for each of these, and not for each screen.
    pub regions: Option<Regions>,
    /// Levels that lie back to back in a headerless file have no names of their own.
    pub has_named_levels: bool,
    pub warnings: Vec<String>,
}

impl Set {
    pub fn read(files: &dyn FileSource, request: Request) -> Result<Self, Error> {
        let (options, cells) = (request.options, &request.options.cells);
        let World { levels, tilesets, mut warnings } = read_world(files, options)?;
        warnings.extend(options.idle_flags());
        let (layers, screens) = cut(&levels, options)?;
        warnings.extend(layers::warnings(&levels, &layers));
        let view = options.view()?;

        let cuts = cuts(&levels, &layers, &screens, cells.pad);
        let (numbers, legend, drawn) = if options.drawing.draw {
            let (numbers, legend, drawn) =
                request.number(files, &cuts, &tilesets, &mut warnings)?;
            (numbers, legend, Some(drawn))
        } else {
            let (grids, legend) = number(&cuts, options, &tilesets, &mut warnings)?;
            (grids.iter().map(|grid| grid.map(|&byte| byte.into())).collect(), legend, None)
        };
        let is_wide = drawn.as_ref().is_some_and(|drawn| drawn.tileset.is_wide());
        if let Some(drawn) = drawn.as_ref().filter(|_| is_wide && view.is_some()) {
            return Err(scroll::Error::TooManyKinds(drawn.tileset.kinds()).into());
        }
        let has_regions = view.is_some() && options.entities.wanted();
        let regions =
            has_regions.then(|| Regions::cut(&screens, &options.scrolling)).transpose()?;
        let entities = options.entities.wanted().then(|| {
            Entities::collect(
                &levels,
                regions.as_ref().map_or(&screens, |cut| &cut.screens),
                &options.entities,
                &options.tables.number,
                &mut warnings,
            )
        });
        let mut entities = entities.transpose()?;
        if let (Some(Entities { lists, .. }), Some(cut)) = (&mut entities, &regions) {
            *lists = cut.numbers.iter().map(|&number| lists[number].clone()).collect();
        }
        let by_columns = options.stream == Some(Strips::Columns);
        let mut set = Self {
            entities,
            regions: regions.map(|cut| cut.regions),
            neighbours: options.tables.neighbours.then(|| neighbours::find(&screens)),
            levels: levels.iter().map(|level| level.name.clone()).collect(),
            properties: levels.iter().map(|level| level.properties.clone()).collect(),
            origins: levels.iter().zip(&layers).map(|it| Origin::new(it.0, it.1)).collect(),
            empty: empty_number(&cuts, &numbers),
            layers: cells.layer.clone(),
            screens,
            grids: numbers.iter().map(|cells| as_bytes(cells, is_wide, by_columns)).collect(),
            cells: numbers,
            drawn,
            legend,
            tilesets,
            art: None,
            has_named_levels: cells.size.is_none(),
            warnings,
        };
        if options.renumbers() || options.drawing.draw {
            set.read_art(files);
        }
        if let Some(art) = set.art.as_ref().filter(|_| set.drawn.is_none()) {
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
        set.cells = some(&self.cells, count, &screens);
        set.grids = some(&self.grids, count, &screens);
        set.neighbours = set.neighbours.map(|all| some(&all, count, &screens));
        if let Legend::Ids(tilesets) = &mut set.legend {
            *tilesets = some(tilesets, count, &screens);
        }
        if let Some(entities) = &mut set.entities {
            let lists = set.regions.as_mut().map_or(screens.clone(), |it| it.keep(screens));
            entities.lists = entities.lists[lists].to_vec();
        }
        set
    }

    pub fn tileset(&self) -> Option<&draw::Tileset> {
        self.drawn.as_ref().map(|drawn| &drawn.tileset)
    }

    /// The pictures whose tiles the game must load itself, each with whether a cell's number is its tile's id.
    pub fn undrawn_sheets(&self) -> impl Iterator<Item = (&Path, bool)> {
        let mut keeps_ids = BTreeMap::new();
        for (number, tile) in self.legend.meanings().into_iter().filter(|_| self.drawn.is_none()) {
            *keeps_ids.entry(tile.tileset).or_insert(true) &= u32::from(number) == tile.id;
        }
        keeps_ids.into_iter().filter_map(|(tileset, keeps)| {
            Some((self.tilesets[usize::from(tileset?)].sheet.as_ref()?.path.as_path(), keeps))
        })
    }

    pub fn layer_count(&self) -> usize {
        self.grids.len() / self.screens.len()
    }
}

/// The cells that a map with `--draw` uses.
pub fn inventory(files: &dyn FileSource, request: Request) -> Result<Inventory, Error> {
    let World { levels, tilesets, .. } = read_world(files, request.options)?;
    let (layers, screens) = cut(&levels, request.options)?;
    Ok(request
        .inventory(&cuts(&levels, &layers, &screens, request.options.cells.pad), &tilesets)?)
}

fn read_world(files: &dyn FileSource, options: &Options) -> Result<World, Error> {
    options.check()?;
    let cells = &options.cells;
    let hints = Hints {
        size: cells.size,
        cell: cells.cell,
        tileset: cells.tileset.clone(),
        letters: cells.letters,
    };
    let mut world = level::read(files, &options.inputs, &hints)?;
    world.add_painted_entities(&options.entities.entity_layer)?;
    Ok(world)
}

/// Each level's chosen layers, and the screens.
fn cut<'a>(
    levels: &'a [Level],
    options: &Options,
) -> Result<(Vec<Vec<&'a Layer>>, Vec<Screen>), Error> {
    let cells = &options.cells;
    let layers = levels.iter().map(|level| layers::choose(level, &cells.layer));
    let layers = layers.collect::<Result<Vec<_>, _>>()?;
    let sized = levels.iter().zip(layers.iter().map(|layers| layers[0]));
    let screens = match options.view()? {
        Some(view) => scroll::levels(screen::cut(sized, None, false)?, cells.screen, view.size)?,
        None => screen::cut(sized, cells.screen, cells.pad.is_some())?,
    };
    Ok((layers, screens))
}

fn empty_number(cuts: &[Cut], numbers: &[Grid<u16>]) -> Option<u16> {
    let mut cells =
        cuts.iter().zip(numbers).flat_map(|(cut, grid)| cut.cells.cells().iter().zip(grid.cells()));
    let (_, &empty) = cells.clone().find(|(cell, _)| cell.is_none())?;
    cells.all(|(cell, &number)| cell.is_none() || number != empty).then_some(empty)
}

pub fn as_bytes(cells: &Grid<u16>, is_wide: bool, by_columns: bool) -> Grid {
    let (width, height) = (cells.width(), cells.height());
    let byte = |x, y, index: usize| cells[(x, y)].to_le_bytes()[index];
    match by_columns {
        _ if !is_wide => cells.map(|&cell| cell as u8),
        true => Grid::from_fn(Size::new(width, 2 * height), |x, y| byte(x, y / 2, y % 2)),
        false => Grid::from_fn(Size::new(2 * width, height), |x, y| byte(x / 2, y, x % 2)),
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
