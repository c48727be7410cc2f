//! What every editor's files are read into.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::Problem;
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

    pub(super) fn named_after(file: &Path) -> Self {
        Self {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            file: file.into(),
            place: None,
            origin: (0, 0),
            layers: Vec::new(),
            entities: Vec::new(),
        }
    }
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
    /// Tiles that lie under another in the same cell, which LDtk allows. Only the top one is kept.
    pub covered: usize,
}

impl Layer {
    pub(super) fn bare(name: &str, cells: Grid<Option<Tile>>, cell_size: Size) -> Self {
        Self { name: name.into(), visible: true, cell_size, cells, covered: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// An index into [`World::tilesets`]. Bare cells have none.
    pub tileset: Option<u16>,
    /// The id that the editor shows, counted from 0 within the tileset.
    pub id: u32,
    pub flips: Flips,
}

impl Tile {
    pub fn bare(id: u16) -> Self {
        Self { tileset: None, id: id.into(), flips: Flips::NONE }
    }

    pub(super) fn new(tileset: Option<u16>, id: u32, flips: Flips) -> Result<Self, Problem> {
        if id > 0xFFFF { Err(Problem::TileId(id)) } else { Ok(Self { tileset, id, flips }) }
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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// None for a collection of separate pictures, or when the tileset's file is missing.
    pub sheet: Option<Sheet>,
    /// By tile id. A tile's class is its property `class`.
    pub properties: BTreeMap<u32, Properties>,
}

impl Tileset {
    /// A picture whose tiles have no gaps between them.
    pub(super) fn of_picture(path: &Path, tile_size: Size) -> Self {
        Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            sheet: Some(Sheet { path: path.into(), tile_size, margin: 0, spacing: 0 }),
            properties: BTreeMap::new(),
        }
    }
}

/// A picture cut into tiles. It may not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub path: PathBuf,
    pub tile_size: Size,
    /// Pixels around the tiles.
    pub margin: usize,
    /// Pixels between tiles.
    pub spacing: usize,
}

impl Sheet {
    /// The top-left pixel of a tile, if a picture of this size holds it.
    pub fn corner(&self, id: u32, picture: Size) -> Option<(usize, usize)> {
        let step = |tile: usize| tile + self.spacing;
        let fit =
            |pixels: usize, tile| step(pixels).checked_sub(self.margin)?.checked_div(step(tile));
        let columns = fit(picture.width, self.tile_size.width)?;
        let (column, row) = ((id as usize).checked_rem(columns)?, id as usize / columns);
        (row < fit(picture.height, self.tile_size.height)?).then(|| {
            let (width, height) = (step(self.tile_size.width), step(self.tile_size.height));
            (self.margin + column * width, self.margin + row * height)
        })
    }
}

/// A Tiled object or an LDtk entity.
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
}

/// A member of a property that has members is named as in `patrol.speed`.
pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(String),
}

impl Value {
    /// Reads text as the number or truth value that it spells, since old Tiled files hold only text.
    pub(super) fn from_text(text: &str) -> Self {
        let truth = text.trim().parse().map(|truth: bool| f64::from(truth));
        match truth.or_else(|_| text.trim().parse()) {
            Ok(number) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }

    /// Adds a JSON value to `properties`: an object or a list as its members, and a null as nothing.
    pub(super) fn add_json(properties: &mut Properties, name: &str, value: &serde_json::Value) {
        use serde_json::Value as Json;
        let mut add = |member: &dyn fmt::Display, value| {
            Self::add_json(properties, &format!("{name}.{member}"), value);
        };
        match value {
            Json::Null => {}
            Json::Object(members) => members.iter().for_each(|(key, value)| add(key, value)),
            Json::Array(items) => items.iter().zip(0..).for_each(|(value, at)| add(&at, value)),
            Json::String(text) => drop(properties.insert(name.into(), Self::from_text(text))),
            other => drop(properties.insert(name.into(), Self::from_text(&other.to_string()))),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
