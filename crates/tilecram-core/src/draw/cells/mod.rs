//! A tileset as a game uses it: tiles to load, tables from each kind of cell to its tiles, and routines that draw cells.

mod prove;
mod tables;

use serde::Serialize;
use tilecram_asm::{Cpu, Module, Program, Section, Sizes};
use tilecram_assets::picture::Rgba;
use tilecram_assets::text::counted;
use tilecram_assets::{Grid, Size};
use tilecram_codec::{Budget, Found, templates};
use tilecram_gfx::layout::TILE;
use tilecram_gfx::tiles::Tiling;
use tilecram_gfx::{Body, Conversion};
use tilecram_target::{Chip, Place, Port};

use self::tables::Tables;
pub use self::tables::{Palettes, suits_any_palette};
use super::contents::Contents;
use super::loader::{self, Loaders, Search};
use super::{Error, Position};
use crate::report;
use crate::source::{CType, Function};

const SHEET_COLUMNS: usize = 16;
const PREVIEWS: usize = 6;
/// In pixels.
pub const MAX_CELL_SIDE: usize = 64;
pub const MAX_KINDS: usize = 2048;
/// On a screen of pixels, the tiles stay beside the program.
const MOST_TILE_BYTES: usize = 0x6000;

/// Where a kind of cell is in a conversion.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub picture: usize,
    /// Its top-left tile.
    pub corner: (usize, usize),
}

#[derive(Clone, Debug)]
pub struct Tileset {
    pub position: Position,
    /// Of a cell, in tiles.
    pub cell: Size,
    /// Each kind of cell as the machine shows it. A number that no cell has is None.
    looks: Vec<Option<Grid<Rgba>>>,
    pub tiles: usize,
    pub conversion: Conversion,
    /// They all put the tiles in the order that the tables name them in.
    pub loaders: Loaders,
    /// That of the loaders.
    pub budget: Budget,
    /// `show`, `put` and the tables. It needs no other module.
    pub library: Module,
    pub cost: Cost,
}

/// Of the library.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub bytes: Sizes,
    /// With zero page.
    pub ram: usize,
    pub stack: usize,
    /// The cycles of the slowest call.
    pub put: u64,
}

#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    port: Option<Port>,
    palettes: Palettes,
    /// Of a cell, in tiles.
    width: usize,
    height: usize,
    /// Cells are words.
    wide: bool,
    /// How many values their high byte has.
    pages: usize,
    /// So are tiles' numbers.
    wide_tiles: bool,
    corner: (usize, usize),
    map: usize,
    /// The address of the top-left tile's entry, and the bytes from one to the next.
    origin: usize,
    run: usize,
    pitch: usize,
    /// Each number up to this one as its binary digits after the first, for multiplying by it.
    digits: Vec<Vec<bool>>,
}

impl Tileset {
    /// `kinds` has each number's cell, which is `cell` tiles.
    pub fn new(
        mut conversion: Conversion,
        kinds: &[Option<Kind>],
        (position, cell): (Position, Size),
        search: &Search,
    ) -> Result<Self, Error> {
        let background = position.background;
        let layouts = |conversion: &Conversion| {
            Ok(vec![Contents::of_tiles(conversion, &conversion.components()?, &background, 0..3)])
        };
        let Found { mut candidates, chosen } =
            loader::search(&conversion, &position, search, &layouts)?;
        let order = candidates[chosen].order.clone();
        let chosen = candidates[..chosen].iter().filter(|other| other.order == order).count();
        candidates.retain(|other| other.order == order);
        if !order.is_empty() {
            conversion.reorder(&order);
        }

        let (drawing, colours) = (conversion.drawing()?, conversion.format.colours);
        let pictures =
            Vec::from_iter(drawing.painted.iter().map(|painted| painted.codes(&drawing.palettes)));
        let look = |&Kind { picture, corner: (x, y) }: &Kind| {
            let size = Size::new(8 * cell.width, 8 * cell.height);
            pictures[picture].crop(8 * x, 8 * y, size).map(|&code| colours.decode(code))
        };
        // A screen of pixels has no limit on tiles, so its cells are converted as bitmaps.
        let tiling = match &conversion.body {
            Body::Tiles(tiling) => tiling.clone(),
            _ => Tiling::cut(&drawing.painted, TILE, false),
        };
        let mut tileset = Self {
            position,
            cell,
            looks: kinds.iter().map(|kind| kind.as_ref().map(look)).collect(),
            tiles: tiling.tiles.len(),
            loaders: Found { candidates, chosen },
            budget: search.budget_on(&position),
            library: Module::default(),
            cost: Cost::default(),
            conversion,
        };
        tileset.library = tileset.library(&tiling, kinds)?;
        tileset.cost = tileset.prove_library(&Program::new(position.cpu, &tileset.library)?)?;
        Ok(tileset)
    }

    /// One more than the highest number.
    pub fn kinds(&self) -> usize {
        self.looks.len()
    }

    /// A cell is a word, and not a byte.
    pub fn is_wide(&self) -> bool {
        self.kinds() > 256
    }

    /// `show` and `put`, as C calls them.
    pub fn functions(&self) -> Vec<Function> {
        let (registers, variable) = (Place::Registers, |name: &str| Place::Variable(name.into()));
        let [cells, columns, rows, cell, column, row] = match (self.position.cpu, self.is_wide()) {
            (Cpu::Mos6502, is_wide) => {
                let cell = if is_wide { variable("put_cell") } else { registers("a") };
                [
                    variable("show_cells"),
                    registers("x"),
                    registers("y"),
                    cell,
                    registers("x"),
                    registers("y"),
                ]
            }
            (_, is_wide) => {
                ["de", "c", "b", if is_wide { "hl" } else { "a" }, "e", "d"].map(registers)
            }
        };
        let show =
            Function::new("show", "Draws rows of cells from the top left, with the display off.");
        let put = Function::new("put", "Draws one cell, with the display off or in VBlank.");
        let put = put.parameter("cell", if self.is_wide() { CType::U16 } else { CType::U8 }, cell);
        vec![
            show.parameter("cells", CType::Pointer, cells)
                .parameter("columns", CType::U8, columns)
                .parameter("rows", CType::U8, rows),
            put.parameter("column", CType::U8, column).parameter("row", CType::U8, row),
        ]
    }

    /// A kind of cell as the machine shows it.
    pub fn look(&self, kind: u16) -> Option<&Grid<Rgba>> {
        self.looks.get(usize::from(kind))?.as_ref()
    }

    /// The first few screens as the machine shows them, each cut off where the display ends.
    pub fn previews(&self, screens: impl Iterator<Item = Grid<u16>>) -> Vec<Grid<Rgba>> {
        let room = self.position.room();
        let preview = |cells: Grid<u16>| {
            let width = cells.width().min((room.width / self.cell.width).max(1));
            let height = cells.height().min((room.height / self.cell.height).max(1));
            self.view(&cells.crop(0, 0, Size::new(width, height)))
        };
        screens.take(PREVIEWS).map(preview).collect()
    }

    /// All but its name and bytes.
    pub fn report(&self) -> report::Asset {
        let (pixels, columns) = (self.in_tiles(Size::new(8, 8)), self.kinds().min(SHEET_COLUMNS));
        let size =
            Size::new(columns * pixels.width, self.kinds().div_ceil(columns) * pixels.height);
        let sheet = Grid::from_fn(size, |x, y| {
            let look = self
                .looks
                .get(y / pixels.height * columns + x / pixels.width)
                .and_then(Option::as_ref);
            look.map_or(Rgba::CLEAR, |look| look[(x % pixels.width, y % pixels.height)])
        });
        let caption = format!("Each kind of cell as the machine shows it, {columns} to a row");
        report::Asset {
            about: format!("a tileset of {}", counted(self.tiles, "tile")),
            plain_bytes: Some(self.loaders.best().contents.bytes()),
            figures: vec![report::Figure { caption, pixels: sheet }],
            ..report::Asset::default()
        }
    }

    fn library(&self, tiling: &Tiling, kinds: &[Option<Kind>]) -> Result<Module, Error> {
        let Position { cpu, background, corner } = self.position;
        let (Size { width, height }, palettes) =
            (self.cell, Palettes::new(&self.position, self.cell));
        let digits = |number: usize| {
            (0..number.max(1).ilog2()).rev().map(|bit| number >> bit & 1 == 1).collect()
        };
        let parameters = Parameters {
            chip: background.chip,
            port: background.target.video.port,
            palettes,
            width,
            height,
            wide: self.is_wide(),
            pages: self.kinds().div_ceil(256),
            wide_tiles: !background.chip.holds_tiles() && self.tiles > 256,
            corner,
            map: background.map,
            origin: background.entry(corner),
            run: background.run(),
            pitch: background.pitch(),
            digits: (0..=5 * MAX_CELL_SIDE / 8).map(digits).collect(),
        };
        let mut module = Module::default();
        module.constant("CELL_KINDS", self.kinds() as i32).remark("entries in each table of cells");
        module.constant("CELL_WIDTH", width as i32).remark("tiles");
        module.constant("CELL_HEIGHT", height as i32).remark("tiles");
        module.constant("TILE_COUNT", self.tiles as i32);
        if background.chip == Chip::Cpc {
            let mode = 2 - background.layout.bits.ilog2() as i32;
            module.constant("MODE", mode).remark("the screen mode that it is drawn for");
        }
        let routines =
            templates!(shared).render_after(include_str!("contract.asm"), cpu, &parameters)?;
        module.blank().append(&Module::parse(cpu, &routines)?);
        module.append(
            &Tables::new(&self.conversion, tiling, kinds, self.cell, palettes)
                .module(background.chip),
        );
        if !background.chip.holds_tiles() {
            let column = Grid::new(Size::new(8, 8 * self.tiles), tiling.tiles.concat());
            let bytes = background.layout.encode(&column).map_err(tilecram_gfx::Error::from)?;
            if bytes.len() > MOST_TILE_BYTES {
                return Err(Error::TooManyTiles { bytes: bytes.len(), most: MOST_TILE_BYTES });
            }
            module.section(Section::Data).public_label("tiles").bytes(&bytes);
        }
        Ok(module)
    }
}
