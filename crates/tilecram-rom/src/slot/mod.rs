//! One slot: turns its unpacked bytes into a picture, and an edited picture back into them.

mod describe;
mod layout;
mod palette;
mod recolour;
mod retile;
mod settings;
mod tile_map;

use std::ops::Range;

use tilecram_assets::picture::Picture;
use tilecram_assets::{Grid, Size};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::layout::LayoutError;

pub use self::layout::Layout;
pub use self::palette::greys;
use self::palette::{Colours, Palette, Source};
use self::recolour::{ColourError, Recoloured};
pub use self::retile::{Screen, TooManyTiles, retile};
pub use self::settings::{MapSettings, Settings, SettingsError};
pub use self::tile_map::TileMap;
use crate::binary::PastEnd;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{size} pixels of {layout} need {needed} bytes, but the stream unpacks to {found}")]
    Short { size: Size, layout: &'static str, needed: usize, found: usize },
    #[error("{what} ends at byte {needed} of its stream, which unpacks to {found}")]
    Missing { what: &'static str, needed: usize, found: usize },
    #[error("it is {picture}, but the slot is {slot}")]
    WrongSize { picture: Size, slot: Size },
    #[error(
        "the stream ends in the last row of tiles, and the picture has been drawn on past that"
    )]
    PastLastTile,
    #[error("the colours of the cell at ({x}, {y}) are not all in one palette")]
    MixedCell { x: usize, y: usize },
    #[error(transparent)]
    Colour(#[from] ColourError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
}

#[derive(Clone, Debug)]
pub struct Slot {
    /// Of the pixels.
    pub stream: crate::stream::Stream,
    pub size: Size,
    pub layout: Layout,
    /// Where the pixels are in the unpacked bytes. With a map, the tiles go on to the end of those.
    pub pixels: Range<usize>,
    pub map: Option<TileMap>,
    colours: Colours,
    palette: Source,
    keep_indices: bool,
}

/// What a slot's picture is made from.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub file: &'a [u8],
    /// Unpacked.
    pub data: &'a [u8],
    /// Unpacked, and empty if the slot has none.
    pub map: &'a [u8],
}

/// What an edited picture comes to.
#[derive(Default)]
pub struct Edit {
    /// For the unpacked bytes, each with their offset.
    pub data: Vec<(usize, Vec<u8>)>,
    /// A changed palette that lies in the binary, with its offset.
    pub palette: Option<(usize, Vec<u8>)>,
    /// With a map, the tiles are chosen later, together with those of any other map that shares them.
    pub screen: Option<Screen>,
    pub warning: Option<&'static str>,
}

impl Slot {
    /// Whether it can be filled without reading what it holds, as when a picture is put in free space.
    pub fn may_be_blank(&self) -> bool {
        let is_only_pixels = self.stream.length <= self.pixels.end && self.pixels.start == 0;
        let is_known = self.stream.codec.format().is_some();
        self.stream.room.is_some()
            && is_only_pixels
            && is_known
            && self.map.is_none()
            && self.stream.pointers.is_empty()
    }

    /// Where its palette is in the binary, and whether it may be written.
    pub fn palette_range(&self, file: &[u8]) -> Result<Option<(Range<usize>, bool)>, PastEnd> {
        Ok(self
            .palette
            .in_file(self.colours, file)?
            .map(|range| (range, self.palette.is_writable())))
    }

    /// Checks that the streams hold all that the slot needs.
    pub fn check(&self, parts: Parts) -> Result<(), PictureError> {
        let found = parts.data.len();
        let need = |what, needed, found| {
            if found < needed { Err(PictureError::Missing { what, needed, found }) } else { Ok(()) }
        };
        need(
            "the palette",
            self.palette.in_stream(self.colours).map_or(0, |range| range.end),
            found,
        )?;
        if let Some((map, layout)) = self.map.as_ref().zip(self.layout.tiled()) {
            need("the first tile", self.pixels.start + layout.tile_bytes(), found)?;
            return need("the map", map.entries.end, parts.map.len());
        }
        // A sheet of tiles may stop in its last row.
        let last_row = self.layout.tiled().map_or(1, |layout| self.size.width * layout.bits);
        if self.pixels.end.saturating_sub(found) >= last_row {
            let (size, layout, needed) = (self.size, self.layout.name(), self.pixels.end);
            return Err(PictureError::Short { size, layout, needed, found });
        }
        Ok(())
    }

    /// `parts` have passed [`check`](Self::check).
    pub fn picture(&self, parts: Parts) -> Result<Picture, PictureError> {
        Ok(match self.layout.coded() {
            None => {
                let pixels = layout::decode_rgb(&self.padded(parts.data), self.size);
                Picture::Direct(pixels.map(|&colour| self.colours.swap(colour)))
            }
            Some(layout) if layout.is_direct() => {
                Picture::Direct(self.values(layout, parts)?.map(|&code| self.colours.decode(code)))
            }
            Some(layout) => Picture::Indexed {
                pixels: self.values(layout, parts)?.map(|&index| index as u8),
                palette: self.read_palette(layout, parts)?.entries,
            },
        })
    }

    /// A slot that `is_blank` had no picture.
    pub fn edit(
        &self,
        picture: &Picture,
        parts: Parts,
        is_blank: bool,
    ) -> Result<Edit, PictureError> {
        if picture.size() != self.size {
            return Err(PictureError::WrongSize { picture: picture.size(), slot: self.size });
        }
        let (mut edit, mut pixels) = (Edit::default(), self.padded(parts.data));
        match self.layout.coded() {
            None => {
                layout::encode_rgb(picture, |colour| self.colours.swap(colour), &mut pixels);
                let is_opaque = picture.to_rgba().cells().iter().all(|colour| colour.a == 255);
                edit.warning = (!is_opaque)
                    .then_some("24-bit pixels have no alpha, so its transparency is lost");
            }
            Some(layout) if layout.is_direct() => {
                let new = recolour::direct(picture, &self.values(layout, parts)?, self.colours);
                layout.encode_over(&new.values, &mut pixels)?;
                edit.warning = new.warning;
            }
            Some(layout) => {
                let (old, mut palette) =
                    (self.values(layout, parts)?, self.read_palette(layout, parts)?);
                let Recoloured { values, warning } = match self.keep_indices {
                    true => recolour::by_index(picture, &mut palette)?,
                    false => recolour::indexed(picture, &old, is_blank, &mut palette)?,
                };
                edit.warning = warning;
                self.store_palette(&palette, parts, &mut edit)?;
                if let Some(map) = &self.map {
                    edit.screen =
                        Some(map.screen(parts.map, &old, &values, &palette, layout.bits)?);
                    return Ok(edit);
                }
                layout.encode_over(&values, &mut pixels)?;
            }
        }
        let stored = pixels.len().min(parts.data.len() - self.pixels.start);
        if pixels.drain(stored..).any(|byte| byte != 0) {
            return Err(PictureError::PastLastTile);
        }
        edit.data.push((self.pixels.start, pixels));
        Ok(edit)
    }

    fn padded(&self, data: &[u8]) -> Vec<u8> {
        let mut padded = data[self.pixels.start..self.pixels.end.min(data.len())].to_vec();
        padded.resize(self.pixels.len(), 0);
        padded
    }

    /// Indices or colour codes. With a map, an index counts through all the palettes.
    fn values(&self, layout: PixelLayout, parts: Parts) -> Result<Grid<u16>, LayoutError> {
        let Some(map) = &self.map else {
            return layout.decode(&self.padded(parts.data), self.size);
        };
        let tiles = retile::decode(layout, &parts.data[self.pixels.start..])?;
        Ok(map.draw(parts.map, &tiles, self.palettes(layout), layout.bits))
    }

    /// How many palettes the picture shows.
    fn palettes(&self, layout: PixelLayout) -> usize {
        let most = self.map.as_ref().map_or(1, |map| map.palettes);
        self.palette.colours().div_ceil(1 << layout.bits).clamp(1, most)
    }

    fn read_palette(&self, layout: PixelLayout, parts: Parts) -> Result<Palette, PastEnd> {
        let stored = self.stored_palette(parts)?.map_or(&[][..], |(_, bytes)| bytes);
        Ok(self.palette.read(layout.bits, self.palettes(layout), self.colours, stored))
    }

    /// Its offset in the binary or in the stream, and its bytes.
    fn stored_palette<'a>(&self, parts: Parts<'a>) -> Result<Option<(usize, &'a [u8])>, PastEnd> {
        let in_file =
            self.palette.in_file(self.colours, parts.file)?.map(|range| (range, parts.file));
        let place =
            in_file.or(self.palette.in_stream(self.colours).map(|range| (range, parts.data)));
        Ok(place.map(|(range, bytes)| (range.start, &bytes[range])))
    }

    fn store_palette(
        &self,
        palette: &Palette,
        parts: Parts,
        edit: &mut Edit,
    ) -> Result<(), PastEnd> {
        let Some((at, old)) = self.stored_palette(parts)? else { return Ok(()) };
        let new = Some((at, palette.to_bytes(self.colours, old))).filter(|(_, new)| new != old);
        match self.palette.in_stream(self.colours) {
            Some(_) => edit.data.extend(new),
            None => edit.palette = new,
        }
        Ok(())
    }
}
