//! Tilesets, and where their tiles' pixels are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Properties, Value};
use crate::picture::{self, Clip, Picture, Rgba};
use crate::{FileSource, Grid, Size};

/// The property that a tile's class is kept as.
pub(super) const CLASS: &str = "class";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// None for a collection of separate pictures, or when the tileset's file is missing.
    pub sheet: Option<Sheet>,
    /// By tile id. A tile's class is its property `class`.
    pub properties: BTreeMap<u32, Properties>,
}

impl Tileset {
    pub(super) fn of_sheet(sheet: Sheet) -> Self {
        let name = sheet.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, sheet: Some(sheet), properties: BTreeMap::new() }
    }

    pub(super) fn set(&mut self, id: u32, property: &str, value: Value) {
        self.properties.entry(id).or_default().insert(property.into(), value);
    }

    /// Gives each tile the property `palette`.
    pub(super) fn with_palettes(mut self, palettes: &[u8]) -> Self {
        for (id, &palette) in (0..).zip(palettes) {
            self.set(id, "palette", Value::Number(palette.into()));
        }
        self
    }
}

/// A picture cut into tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The file that holds the pixels. It may not exist.
    pub path: PathBuf,
    pub pixels: Pixels,
    pub tile_size: Size,
    /// Pixels around the tiles.
    pub margin: usize,
    /// Pixels between tiles.
    pub spacing: usize,
    /// Whether a last column or row counts when the picture cuts it short.
    pub has_partial_tiles: bool,
    /// How many columns the editor saw when it saved the ids.
    pub saved_columns: Option<usize>,
    /// A colour that stands for no pixel.
    pub transparent: Option<Rgba>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// The file is a picture.
    InFile,
    /// The file has a picture's file inside it.
    Embedded(Vec<u8>),
    /// Indexed, with four entries to a palette, so that a cell can choose another palette.
    Palettes(Picture),
    /// Likewise, with the NES's numbers for its colours.
    Nes { indices: Grid<u8>, colours: [u8; 16] },
}

impl Sheet {
    /// A picture file whose tiles have no gaps between them.
    pub(super) fn new(path: &Path, tile_size: Size) -> Self {
        Self {
            path: path.into(),
            pixels: Pixels::InFile,
            tile_size,
            margin: 0,
            spacing: 0,
            has_partial_tiles: false,
            saved_columns: None,
            transparent: None,
        }
    }

    /// Its picture, as the editor shows it. `nes_colour` gives the colour for one of the NES's numbers.
    pub fn read(
        &self,
        files: &dyn FileSource,
        nes_colour: impl Fn(u8) -> Rgba,
        warnings: &mut Vec<String>,
    ) -> Result<Picture, picture::Error> {
        let mut picture = match &self.pixels {
            Pixels::InFile => still(files, &self.path, warnings)?,
            Pixels::Embedded(bytes) => {
                Picture::decode(bytes).map_err(|problem| problem.at(&self.path))?
            }
            Pixels::Palettes(picture) => picture.clone(),
            Pixels::Nes { indices, colours } => Picture::Indexed {
                pixels: indices.clone(),
                palette: colours.map(nes_colour).into(),
            },
        };
        if let Some(transparent) = self.transparent {
            let colours = match &mut picture {
                Picture::Indexed { palette, .. } => palette,
                Picture::Direct(pixels) => pixels.cells_mut(),
            };
            colours
                .iter_mut()
                .filter(|colour| **colour == transparent)
                .for_each(|colour| colour.a = 0);
        }
        let columns = self.tiles_in(picture.size()).width;
        if let Some(saved) = self.saved_columns.filter(|&saved| saved != columns) {
            warnings.push(format!(
                "{} is {columns} tiles wide, but was {saved} when the tileset was saved, so ids may show the wrong \
                 tiles; open the map in its editor, and save it again",
                self.path.display()
            ));
        }
        Ok(picture)
    }

    /// How many columns and rows of tiles a picture of this size holds.
    pub fn tiles_in(&self, picture: Size) -> Size {
        let fit = |pixels: usize, tile: usize| match tile + self.spacing {
            0 => 0,
            step if self.has_partial_tiles => pixels.saturating_sub(2 * self.margin).div_ceil(step),
            step => (pixels + self.spacing).saturating_sub(self.margin) / step,
        };
        Size::new(
            fit(picture.width, self.tile_size.width),
            fit(picture.height, self.tile_size.height),
        )
    }

    /// The top-left pixel of a tile, if a picture of this size holds it.
    pub fn corner(&self, id: u32, picture: Size) -> Option<(usize, usize)> {
        let tiles = self.tiles_in(picture);
        let (column, row) = ((id as usize).checked_rem(tiles.width)?, id as usize / tiles.width);
        let start = |at: usize, tile: usize| self.margin + at * (tile + self.spacing);
        (row < tiles.height)
            .then(|| (start(column, self.tile_size.width), start(row, self.tile_size.height)))
    }

    /// The index that a pixel of this sheet has in a cell with a palette of its own.
    pub fn recoloured(&self, index: u8, palette: Option<u8>) -> u8 {
        match (&self.pixels, palette) {
            (Pixels::Palettes(Picture::Indexed { palette: all, .. }), Some(palette))
                if usize::from(palette) < all.len() / 4 =>
            {
                palette * 4 + index % 4
            }
            (Pixels::Nes { .. }, Some(palette @ 0..4)) => palette * 4 + index % 4,
            _ => index,
        }
    }
}

/// A picture, with warnings about what else its file holds.
pub(super) fn still(
    files: &dyn FileSource,
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<Picture, picture::Error> {
    let mut clip = Clip::open(files, path)?;
    warnings.append(&mut clip.warnings);
    if clip.frame_count > 1 {
        warnings.push(format!(
            "{} has {} frames, and only the first is used",
            path.display(),
            clip.frame_count
        ));
    }
    clip.still()
}
