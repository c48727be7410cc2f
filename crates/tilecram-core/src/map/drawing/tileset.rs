//! From the cells that maps use to a tileset for the machine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use tilecram_assets::level::{self, Sheet, Tile};
use tilecram_assets::text::counted;
use tilecram_assets::{FileSource, Grid, Size};
use tilecram_codec::Budget;
use tilecram_target::{Chip, Target};

use super::Error;
use super::conversion::{Converted, Pictures};
use super::edits::Ingredients;
use super::inventory::{Area, Inventory, Screens, area};
use super::numbering::Numbering;
use super::refusal::Attempt;
use crate::draw::{MAX_CELL_SIDE, MAX_KINDS, Palettes, Position, Search, Tileset};
use crate::gfx;
use crate::map::Options;
use crate::map::art::Art;
use crate::map::numbering::{Cut, Legend};

/// The most RAM and zero page that `show` and `put` take.
const ROUTINES_RAM: usize = 16;

/// A tileset, and the number of each cell in it.
#[derive(Debug)]
pub struct Drawn {
    pub tileset: Tileset,
    pub numbering: Numbering,
    pub(super) areas: BTreeMap<Area, [u16; 4]>,
    pub(super) ingredients: Ingredients,
    pub(super) search: Search,
    pub warnings: Vec<String>,
}

/// What the maps of a build that have the same sheets and options use between them.
#[derive(Debug)]
pub struct Sharing {
    pub inventory: Inventory,
    is_for_several: bool,
    /// Once it has been tried: the tileset, unless it did not fit.
    made: Mutex<Option<Option<Arc<Drawn>>>>,
}

/// Each cut's cells as numbers, what those stand for, and how they are drawn.
type Numbered = (Vec<Grid<u16>>, Legend, Arc<Drawn>);

/// What a map is to be drawn for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub target: Target,
    pub options: &'a Options,
    /// What the pictures that belong to an error are named after.
    pub prefix: &'a Path,
    pub sharing: Option<&'a Sharing>,
}

/// One way to convert the cells. They are tried in turn, and each gives up something.
#[derive(Clone, Copy)]
struct Concession {
    depth: Option<usize>,
    with_unused: bool,
    is_lossy: bool,
}

struct Maker<'a> {
    request: Request<'a>,
    screens: &'a Screens<'a>,
    art: Art,
    conversion: tilecram_gfx::Options,
    /// In tiles.
    cell: Size,
}

impl Drawn {
    /// Whether four cells have one palette, so that a cell's number depends on those beside it.
    pub fn shares_palettes(&self) -> bool {
        !self.areas.is_empty()
    }
}

impl Sharing {
    pub fn new(inventory: Inventory) -> Self {
        Self { inventory, made: Mutex::default(), is_for_several: false }
    }

    /// Adds what another map uses of the same sheets.
    pub fn add(&mut self, other: Inventory) {
        self.inventory.cells.extend(other.cells);
        self.inventory.areas.extend(other.areas);
        self.is_for_several = true;
    }
}

impl Request<'_> {
    pub fn inventory(&self, cuts: &[Cut], tilesets: &[level::Tileset]) -> Result<Inventory, Error> {
        let (position, pixels) = (self.position(None)?, cuts[0].screen.cell_size);
        let cell = Size::new(pixels.width / 8, pixels.height / 8);
        let inventory = Screens::new(cuts)
            .inventory(tilesets, Palettes::new(&position, cell) == Palettes::Shared)?;
        let Size { width, height } = pixels;
        if cell.area() == 0 || (width | height) % 8 != 0 || width.max(height) > MAX_CELL_SIDE {
            return Err(Error::CellSize {
                sheet: inventory.sheets[0].path.display().to_string(),
                size: pixels,
            });
        }
        Ok(inventory)
    }

    pub fn number(
        self,
        files: &dyn FileSource,
        cuts: &[Cut],
        tilesets: &[level::Tileset],
        warnings: &mut Vec<String>,
    ) -> Result<Numbered, Error> {
        let (inventory, screens) = (self.inventory(cuts, tilesets)?, &Screens::new(cuts));
        let maker = Maker::new(self, files, screens, &inventory)?;
        let shared = self.sharing.map(|sharing| maker.shared(sharing));
        if matches!(shared, Some(None))
            && self.sharing.is_some_and(|sharing| sharing.is_for_several)
        {
            warnings.push("its tileset is not shared, since the cells of all the maps that use it do not fit together".into());
        }
        let drawn = shared.flatten().map_or_else(|| maker.make(&inventory).map(Arc::new), Ok)?;
        warnings.extend_from_slice(&drawn.warnings);

        let number = |grid: &Grid<_>, (x, y): (usize, usize)| match drawn.areas.is_empty() {
            true => drawn.numbering.numbers[&grid[(x, y)]],
            false => drawn.areas[&area(grid, (x, y))][y % 2 * 2 + x % 2],
        };
        let grids = screens
            .grids
            .iter()
            .map(|grid| Grid::from_fn(grid.size(), |x, y| number(grid, (x, y))));
        let own = |tile: Tile| Tile {
            tileset: tile.tileset.map(|at| screens.tilesets[usize::from(at)]),
            ..tile
        };
        let legend =
            drawn.numbering.kinds.iter().filter_map(|(&number, &cell)| Some((number, own(cell?))));
        Ok((grids.collect(), Legend::Renumbered(legend.collect()), drawn))
    }

    pub fn position(&self, depth: Option<usize>) -> Result<Position, Error> {
        let options = &self.options.drawing;
        Ok(options.position.on(self.target, options.depth.or(depth))?)
    }
}

impl<'a> Maker<'a> {
    fn new(
        request: Request<'a>,
        files: &dyn FileSource,
        screens: &'a Screens<'a>,
        inventory: &Inventory,
    ) -> Result<Self, Error> {
        let name = |sheet: &Sheet| sheet.path.display().to_string();
        let tileset = |sheet: &Sheet| level::Tileset {
            name: name(sheet),
            sheet: Some(sheet.clone()),
            ..Default::default()
        };
        let (tilesets, mut problems) =
            (Vec::from_iter(inventory.sheets.iter().map(tileset)), Vec::new());
        let numbers = 0..tilesets.len() as u16;
        let firsts =
            numbers.clone().map(|number| (number, Tile { tileset: Some(number), ..Tile::bare(0) }));
        let art = Art::read(files, &tilesets, &Legend::Renumbered(firsts.collect()), &mut problems);
        if numbers.into_iter().any(|number| art.picture(number).is_none()) {
            return Err(Error::NoPicture(problems.join("; ")));
        }
        if let Some(&tile) =
            inventory.cells.iter().flatten().find(|&&tile| art.tile(tile).is_none())
        {
            let place = screens.find(|grid, at| grid[at] == Some(tile)).unwrap_or_default();
            let sheet = name(&inventory.sheets[usize::from(tile.tileset.unwrap_or(0))]);
            return Err(Error::NoSuchTile { place, sheet, id: tile.id });
        }
        let conversion = request.options.drawing.conversion(files, request.target);
        let Size { width, height } = inventory.sheets[0].tile_size;
        Ok(Self {
            conversion: conversion.map_err(|error| Error::Art(error.into()))?,
            cell: Size::new(width / 8, height / 8),
            request,
            screens,
            art,
        })
    }

    /// No lock is held while it is made, since the threads that share the work may come here for another map.
    fn shared(&self, sharing: &Sharing) -> Option<Arc<Drawn>> {
        let made = || sharing.made.lock().unwrap_or_else(PoisonError::into_inner);
        let known = made().clone();
        known.unwrap_or_else(|| {
            let drawn = self.make(&sharing.inventory).ok().map(Arc::new);
            made().get_or_insert(drawn).clone()
        })
    }

    fn make(&self, inventory: &Inventory) -> Result<Drawn, Error> {
        let mut outcomes = self
            .concessions()
            .into_iter()
            .map(|concession| (concession, self.convert(inventory, concession)));
        let mut outcome = outcomes.next().expect("there is always one");
        while outcome.1.is_err()
            && let Some(next) = outcomes.next()
        {
            outcome = next;
        }
        let (concession, (Converted { conversion, numbering, kinds, areas }, ingredients)) =
            (outcome.0, outcome.1?);

        let options = self.request.options;
        let mut warnings = gfx::conversion_warnings(&conversion);
        if self.wants_unused()
            && !concession.with_unused
            && self.numbering(inventory, true)?.unused > 0
        {
            warnings.push(
                "the whole tileset does not fit, so it has only the cells that the maps use; \
                 --keep adds others, and --used-only says that this is meant"
                    .into(),
            );
        }
        let variants =
            numbering.kinds.len() - BTreeSet::from_iter(numbering.numbers.values()).len();
        warnings.extend((variants > 0).then(|| format!(
            "some tiles are drawn in more than one palette, which makes {} with numbers that the editor does not show; \
             --tile-table gives them their properties",
            counted(variants, "more cell")
        )));
        let position = self.request.position(concession.depth)?;
        position.check("a cell", self.cell, "change --at")?;
        // A stream keeps its variables, so the loader cannot use the same.
        let ram = options.search.max_ram.map(|most| {
            most.saturating_sub(ROUTINES_RAM) / if options.keeps_state() { 2 } else { 1 }
        });
        let budget = Budget { cycles: options.drawing.max_load_cycles, ram };
        let search = Search { budget, effort: options.search.effort, ..Search::default() };
        let tileset = Tileset::new(conversion, &kinds, (position, self.cell), &search)?;
        Ok(Drawn { tileset, numbering, areas, ingredients, search, warnings })
    }

    fn wants_unused(&self) -> bool {
        let options = self.request.options;
        !(options.drawing.used_only || options.renumbers())
    }

    /// The CPC has mode 1 if four colours are enough, and otherwise mode 0.
    fn concessions(&self) -> Vec<Concession> {
        let chooses_mode =
            self.request.target.video.chip == Chip::Cpc && self.conversion.depth.is_none();
        let depths =
            if chooses_mode { vec![Some(2), Some(4)] } else { vec![self.conversion.depth] };
        let mut all = Vec::new();
        for &depth in &depths {
            let unused = [true, false]
                .into_iter()
                .filter(|&with_unused| self.wants_unused() || !with_unused);
            all.extend(unused.map(|with_unused| Concession {
                depth,
                with_unused,
                is_lossy: false,
            }));
        }
        all.extend(
            self.conversion.lossy.map(|_| Concession { is_lossy: true, ..all[all.len() - 1] }),
        );
        all
    }

    fn numbering(&self, inventory: &Inventory, with_unused: bool) -> Result<Numbering, Error> {
        let exists =
            |&id: &u16| self.art.tile(Tile { tileset: Some(0), ..Tile::bare(id) }).is_some();
        let count = (0..MAX_KINDS as u16).take_while(exists).count();
        let mut options = self.request.options.cells.clone();
        options.renumber = self.request.options.renumbers();
        Numbering::new(&inventory.cells, count, &options, with_unused)
    }

    fn convert(
        &self,
        inventory: &Inventory,
        concession: Concession,
    ) -> Result<(Converted, Ingredients), Error> {
        let Concession { depth, with_unused, is_lossy } = concession;
        let lossy = self.conversion.lossy.filter(|_| is_lossy);
        let mut options = tilecram_gfx::Options { depth, lossy, ..self.conversion.clone() };
        let position = self.request.position(depth)?;
        position.narrow(&mut options, true);
        let has_one_palette = Palettes::new(&position, self.cell) == Palettes::One;
        if has_one_palette {
            options.max_palettes = Some(1);
        }
        let numbering = self.numbering(inventory, with_unused)?;
        let (pictures, limit) = (Pictures::new(inventory, &numbering), numbering.limit);
        let converted =
            pictures.convert(&self.art, numbering.clone(), &options).map_err(|error| {
                let attempt = Attempt {
                    pictures: &pictures,
                    options: &options,
                    sheets: &inventory.sheets,
                    screens: self.screens,
                };
                let error = attempt.explain(error, &self.art, self.request.prefix).into();
                if has_one_palette { Error::OnePalette(error) } else { Error::Art(error) }
            })?;
        // Unused tiles must not be what makes cells words.
        let count = converted.numbering.count();
        if count > if with_unused { limit } else { MAX_KINDS } {
            return Err(Error::TooManyKinds(count));
        }
        Ok((converted, Ingredients { art: self.art.clone(), pictures, numbering, options }))
    }
}
