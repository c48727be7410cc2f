//! What every editor's files are read into.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Problem, Properties, Tileset, Value};
use crate::{Grid, Size};

/// A set of levels, and the tilesets that they share.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub levels: Vec<Level>,
    pub tilesets: Vec<Tileset>,
    pub warnings: Vec<String>,
}

/// One map, as the editor shows it.
#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub file: PathBuf,
    /// Where its top-left corner lies in a Tiled or LDtk world.
    pub place: Option<Place>,
    /// The editor's coordinates for the top-left cell. Only an infinite map has any but (0, 0).
    pub origin: (i64, i64),
    /// From the bottom layer to the top.
    pub layers: Vec<Layer>,
    /// Those that are not hidden, in the editor's order.
    pub entities: Vec<Entity>,
    /// A Tiled map's properties, with its layers' as in `Walls.speed`; or an LDtk level's fields.
    pub properties: Properties,
}

/// As messages name it: by its file, and by its own name where the file has several.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file.file_stem().is_some_and(|stem| *stem == *self.name) {
            self.file.display().fmt(f)
        } else {
            write!(f, "{}, level {:?}", self.file.display(), self.name)
        }
    }
}

impl Level {
    /// A level from a file that holds nothing but cells.
    pub(super) fn bare(file: &Path, cells: Grid<Option<Tile>>, cell_size: Size) -> Self {
        Self { layers: vec![Layer::bare("cells", cells, cell_size)], ..Self::named_after(file) }
    }

    /// Its tiles that have no tileset.
    pub(super) fn bare_tiles(&mut self) -> impl Iterator<Item = &mut Tile> {
        let layers = self.layers.iter_mut().filter(|layer| !layer.holds_values);
        layers
            .flat_map(|layer| layer.cells.cells_mut())
            .flatten()
            .filter(|tile| tile.tileset.is_none())
    }

    pub(super) fn named_after(file: &Path) -> Self {
        Self {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            file: file.into(),
            place: None,
            origin: (0, 0),
            layers: Vec::new(),
            entities: Vec::new(),
            properties: Properties::new(),
        }
    }
}

/// Whether a user who wrote `wanted` may mean this layer: its groups and its letter case are optional.
pub fn may_mean(wanted: &str, layer: &str) -> bool {
    format!("/{}", layer.to_lowercase()).ends_with(&format!("/{}", wanted.to_lowercase()))
}

/// A position in a world, in pixels. Levels touch only on the same `plane`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: i64,
    pub y: i64,
    /// One for each world, and for each depth of an LDtk world.
    pub plane: (usize, i32),
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// With the groups that hold it, as in `Scenery/Walls`.
    pub name: String,
    pub visible: bool,
    /// Pixels in a cell.
    pub cell_size: Size,
    /// `None` where nothing is drawn.
    pub cells: Grid<Option<Tile>>,
    /// Whether its cells are numbers that go with another layer's, such as palettes, and so stand for no tiles.
    pub holds_values: bool,
    /// Where the editor shows its top-left cell, in pixels from the level's.
    pub offset: (i64, i64),
    /// Warnings about tiles that are not in `cells` as the editor has them.
    pub lost: Vec<String>,
    /// Warnings about what the editor shows besides, or otherwise than, the tiles' own pictures.
    pub unshown: Vec<String>,
}

impl Layer {
    pub(super) fn bare(name: &str, cells: Grid<Option<Tile>>, cell_size: Size) -> Self {
        let (offset, lost, unshown) = Default::default();
        Self {
            name: name.into(),
            visible: true,
            cell_size,
            cells,
            holds_values: false,
            offset,
            lost,
            unshown,
        }
    }

    pub(super) fn of_values(name: &str, cells: Grid<Option<Tile>>, cell_size: Size) -> Self {
        Self { visible: false, holds_values: true, ..Self::bare(name, cells, cell_size) }
    }

    /// Warns that the layer has an opacity, a tint or the like.
    pub(super) fn note_effect(&mut self, effect: &str) {
        self.unshown.push(format!("its {effect} is not applied"));
    }

    pub(super) fn note_tile_size(&mut self, tileset: &str, tile: Size) {
        if tile.area() > 0 && tile != self.cell_size {
            let cell = self.cell_size;
            self.unshown.push(format!(
                "the tiles of {tileset:?} are {tile}, but each is taken as one {cell} cell"
            ));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// An index into [`World::tilesets`]. Bare cells have none.
    pub tileset: Option<u16>,
    /// The id that the editor shows, counted from 0 within the tileset.
    pub id: u32,
    pub flips: Flips,
    /// The palette that this cell is shown in, if that is not the one that its tile has in the tileset.
    pub palette: Option<u8>,
}

impl Tile {
    pub fn bare(id: u16) -> Self {
        Self { tileset: None, id: id.into(), flips: Flips::NONE, palette: None }
    }

    pub(super) fn new(tileset: Option<u16>, id: u32, flips: Flips) -> Result<Self, Problem> {
        if id > 0xFFFF {
            Err(Problem::TileId(id))
        } else {
            Ok(Self { tileset, id, flips, palette: None })
        }
    }

    /// For an entity that shows it: its id as `tile`, and its flips as `flips`.
    pub(super) fn as_properties(self) -> Properties {
        let numbers = [("tile", self.id), ("flips", self.flips.bits().into())];
        numbers
            .into_iter()
            .map(|(name, number)| (name.into(), Value::Number(number.into())))
            .collect()
    }
}

/// How a tile is turned. The diagonal flip comes first, then the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flips(u8);

impl Flips {
    pub const NONE: Self = Self(0);
    pub const HORIZONTAL: Self = Self(1);
    pub const VERTICAL: Self = Self(2);
    pub const DIAGONAL: Self = Self(4);

    /// Parts a Tiled id from the four flags in its top bits. The fourth turns a hexagon.
    pub(super) fn split(flagged: u32) -> (u32, Self) {
        (flagged & 0x0FFF_FFFF, Self(flagged.reverse_bits() as u8 & 0x0F))
    }

    /// The flips in the low bits of [`Self::bits`].
    pub fn from_bits(bits: u8) -> Self {
        Self(bits & 0x0F)
    }

    /// 1 for horizontal, 2 for vertical and 4 for diagonal.
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, flip: Self) -> bool {
        self.0 & flip.0 == flip.0
    }

    /// The pixel of a tile that is shown at `(x, y)` when it has these flips. None if that is outside the tile.
    pub fn undo(self, (x, y): (usize, usize), tile: Size) -> Option<(usize, usize)> {
        let mirrored = |flip, at: usize, side: usize| {
            if self.contains(flip) { side.checked_sub(at + 1) } else { Some(at) }
        };
        let (x, y) =
            (mirrored(Self::HORIZONTAL, x, tile.width)?, mirrored(Self::VERTICAL, y, tile.height)?);
        let (x, y) = if self.contains(Self::DIAGONAL) { (y, x) } else { (x, y) };
        (x < tile.width && y < tile.height).then_some((x, y))
    }
}

/// A Tiled object, an LDtk entity, or a tile that stands for one.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Its class, else its tile's class, else its name, else its layer's name.
    pub kind: String,
    pub layer: String,
    /// Its top-left corner, in whole pixels from the level's.
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
    pub properties: Properties,
    /// What the editor keeps besides the user's properties, such as `id` and `name`.
    pub attributes: Properties,
}
