//! Draws the hardware's bytes, for `--reverse` and to prove each conversion.

use tilecram_assets::picture::MAX_PIXELS;
use tilecram_assets::{Grid, Size};

use super::{
    Component, Components, Description, IndexZero, PictureInfo, meta, nes_attribute, software,
};
use crate::NoSuchFormat;
use crate::arrangement::Arrangement;
use crate::banks::BAND;
use crate::layout::{LayoutError, TILE};
use crate::paint::fixed_palettes;
use crate::painted::{Painted, PaletteSet, Zero, units};
use crate::sprites::{Sprite, draw_sheet, join, join_painted};
use crate::tiles::{Cell, Tile, Tiling};
use crate::{Chip, Colouring, Format, Mode};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Format(#[from] NoSuchFormat),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error("the .{} file ends before the pictures do", .0.ending())]
    TooShort(Component),
    #[error("tile {number} is named, but the .tiles file holds {count} from tile {base} on")]
    NoSuchTile { number: usize, base: usize, count: usize },
    #[error("palette {number} is named, but the .pal file holds {count} from palette {base} on")]
    NoSuchPalette { number: usize, base: usize, count: usize },
    #[error("tiles cannot be arranged in blocks of {0}")]
    Arrangement(Size),
    #[error("{0}")]
    Sprites(String),
    #[error("a frame's shifted copies differ")]
    Shifts,
}

/// The pictures that a set of files shows.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub palettes: PaletteSet,
    /// With their padding.
    pub painted: Vec<Painted>,
    /// It has maps only if the pictures do.
    pub tiling: Tiling,
    /// For each picture, the cells that are drawn in front; or nothing, if the format has no such thing.
    pub priority: Vec<Grid<bool>>,
    /// For each sheet, the pixels that its masks leave alone; or nothing, if it has none.
    pub masks: Vec<Grid<bool>>,
}

struct Reader<'a> {
    description: &'a Description,
    format: Format,
    /// What is left of each component.
    rest: [&'a [u8]; 5],
    tiling: Tiling,
    palettes: PaletteSet,
    priority: Vec<Grid<bool>>,
    masks: Vec<Grid<bool>>,
    arrangement: Arrangement,
    /// In the pictures so far.
    blocks: usize,
    frames: usize,
}

impl Description {
    pub fn format(&self) -> Result<Format, NoSuchFormat> {
        Format::with_sprite_size(self.target, self.mode, Some(self.depth), self.sprites.size)
    }

    pub fn draw(&self, components: &Components) -> Result<Drawing, ReadError> {
        let format = self.format()?;
        let arrangement = self.arrangement.unwrap_or_default();
        if !arrangement.is_valid() {
            return Err(ReadError::Arrangement(arrangement.block));
        }
        if let Some(fault) = self.sprites.unsuited(&format) {
            return Err(ReadError::Sprites(fault));
        }
        let mut reader = Reader {
            description: self,
            format,
            rest: components.components.each_ref().map(Vec::as_slice),
            tiling: Tiling { tiles: read_tiles(components, &format)?, maps: Vec::new() },
            palettes: self.read_palettes(components, &format)?,
            priority: Vec::new(),
            arrangement,
            masks: Vec::new(),
            blocks: 0,
            frames: 0,
        };
        let painted = self.pictures.iter().map(|info| reader.picture(info));
        let painted = painted.collect::<Result<_, _>>()?;
        let Reader { palettes, tiling, priority, masks, .. } = reader;
        Ok(Drawing { palettes, painted, tiling, priority, masks })
    }

    fn read_palettes(
        &self,
        components: &Components,
        format: &Format,
    ) -> Result<PaletteSet, ReadError> {
        if let Some(fixed) = fixed_palettes(format.colouring) {
            return Ok(fixed);
        }
        let zero = match self.index_zero {
            IndexZero::Own => Zero::Own,
            IndexZero::Backdrop => Zero::Backdrop,
            IndexZero::Transparent => Zero::Clear(format.colours.clear()),
        };
        let palettes = components
            .get(Component::Pal)
            .chunks_exact(format.colours.palette_bytes(format.palette_size()));
        let codes =
            |bytes| format.colours.read(bytes).into_iter().map(|code| format.colours.usual(code));
        let colours: Vec<_> = palettes.take(256).map(|bytes| codes(bytes).collect()).collect();
        if colours.is_empty() {
            return Err(ReadError::TooShort(Component::Pal));
        }
        Ok(PaletteSet::new(colours, zero, format))
    }
}

fn read_tiles(components: &Components, format: &Format) -> Result<Vec<Tile>, ReadError> {
    let rows = components.get(Component::Tiles).len() / format.layout.tile_bytes() * 8;
    if !format.mode.has_tiles() || rows == 0 {
        return Ok(Vec::new());
    }
    let column = format.layout.decode(components.get(Component::Tiles), Size::new(8, rows))?;
    let mut pixels: Vec<_> = column.cells().iter().map(|&index| index as u8).collect();
    if format.colouring == Colouring::Rows {
        let pairs = components
            .get(Component::Attr)
            .get(..rows)
            .ok_or(ReadError::TooShort(Component::Attr))?;
        for (row, pair) in pixels.chunks_mut(8).zip(pairs) {
            row.iter_mut().for_each(|pixel| *pixel = pair >> (4 * *pixel) & 15);
        }
    }
    let block = Arrangement::of_cell(format);
    let tile = |number| {
        let rows = format.cell().positions().step_by(8);
        rows.flat_map(|at| &pixels[block.pixel(number, at)..][..8]).copied().collect()
    };
    Ok((0..block.blocks_in(rows / 8)).map(tile).collect())
}

impl<'a> Reader<'a> {
    fn take(&mut self, component: Component, length: usize) -> Result<&'a [u8], ReadError> {
        self.rest[component as usize].split_off(..length).ok_or(ReadError::TooShort(component))
    }

    fn share(&mut self, component: Component, size: Size) -> Result<&'a [u8], ReadError> {
        self.take(component, component.share(&self.format, size)?)
    }

    fn picture(&mut self, info: &PictureInfo) -> Result<Painted, ReadError> {
        for size in info.frame.into_iter().chain([info.size]) {
            if !(1..=MAX_PIXELS).contains(&size.area()) {
                return Err(LayoutError::OutOfRange(size).into());
            }
        }
        let grain = if self.format.mode == Mode::Tiles {
            self.arrangement.pixels(TILE)
        } else {
            self.format.grain()
        };
        let count = units(info.size, grain);
        let size = Size::new(count.width * grain.width, count.height * grain.height);
        match self.format.mode {
            Mode::Tiles => self.map(size, &info.windows),
            Mode::Bitmap | Mode::Screen => self.bitmap(size),
            Mode::Sprites | Mode::TallSprites | Mode::LargeSprites => {
                self.sheet(info.size, info.frame.unwrap_or(info.size))
            }
            Mode::SoftwareSprites => {
                self.software_sheet(info.size, info.frame.unwrap_or(info.size))
            }
        }
    }

    fn bitmap(&mut self, size: Size) -> Result<Painted, ReadError> {
        let pixels = self.format.layout.decode(self.share(Component::Tiles, size)?, size)?;
        if self.format.colouring != Colouring::Attributes {
            return Ok(Painted::whole(pixels));
        }
        let attributes = self.share(Component::Attr, size)?.iter().map(|byte| byte & 0x7F);
        Ok(Painted {
            pixels,
            palettes: Grid::new(units(size, TILE), attributes.collect()),
            area: TILE,
        })
    }

    fn map(&mut self, size: Size, windows: &[usize]) -> Result<Painted, ReadError> {
        let (map, attributes) =
            (self.share(Component::Map, size)?, self.share(Component::Attr, size)?);
        let (record, size) = (self.format.record, units(size, TILE));
        let by_place = self.description.numbered_by_place;
        let numbers = by_place.then(|| self.arrangement.by_place(size, &mut self.blocks));
        if record.has_priority() {
            let cells = map.chunks(record.bytes).map(|bytes| record.is_in_front(bytes));
            self.priority.push(Grid::new(size, cells.collect()));
        }
        let cell = |(at, (x, y)): (usize, (usize, usize))| {
            let (mut cell, _) = match self.format.chip {
                Chip::Gbc | Chip::Spectrum => record.read(&[map[at], attributes[at]]),
                _ => record.read(&map[at * record.bytes..][..record.bytes]),
            };
            if self.format.chip == Chip::Nes {
                let (byte, shift) = nes_attribute(size.width, x, y);
                cell.palette = attributes[byte] >> shift & 3;
            }
            if let Some(&window) = windows.get(y / BAND % windows.len().max(1)) {
                cell.tile =
                    (window as u32).saturating_add(cell.tile.wrapping_sub(window as u32) % 256);
            }
            cell.tile = numbers.as_ref().map_or(cell.tile, |numbers| numbers[(x, y)]);
            self.without_bases(cell)
        };
        let cells = size.positions().enumerate().map(cell).collect::<Result<_, _>>()?;
        let map = Grid::new(size, cells);
        let painted = self.tiling.paint(&map, TILE);
        self.tiling.maps.push(map);
        Ok(painted)
    }

    fn sheet(&mut self, size: Size, frame: Size) -> Result<Painted, ReadError> {
        let mut frames = Vec::new();
        for _ in 0..units(size, frame).area() {
            let rest = &mut self.rest[Component::Meta as usize];
            let sprites = meta::read(rest, self.frames, frame, &self.format, self.description);
            let sprites = sprites.ok_or(ReadError::TooShort(Component::Meta))?.into_iter();
            let sprite =
                |sprite: Sprite| Ok(Sprite { cell: self.without_bases(sprite.cell)?, ..sprite });
            frames.push(sprites.map(sprite).collect::<Result<_, ReadError>>()?);
            self.frames += 1;
        }
        Ok(draw_sheet(size, frame, &frames, &self.tiling.tiles, self.format.cell()))
    }

    fn software_sheet(&mut self, size: Size, frame: Size) -> Result<Painted, ReadError> {
        let layout = software::FrameLayout::new(frame, &self.format, &self.description.sprites);
        let has_attributes = self.format.colouring == Colouring::Attributes;
        let mut frames = Vec::new();
        for _ in 0..units(size, frame).area() {
            self.take(Component::Tiles, if self.frames == 0 { layout.lead_bytes() } else { 0 })?;
            let (pixels, mask) = layout.read(self.take(Component::Tiles, layout.bytes())?)?;
            let mut painted = Painted::whole(pixels);
            if has_attributes {
                let cells = units(frame, TILE);
                let attributes =
                    self.take(Component::Attr, cells.area())?.iter().map(|byte| byte & 0x7F);
                (painted.palettes, painted.area) = (Grid::new(cells, attributes.collect()), TILE);
            }
            frames.push((painted, mask));
            self.frames += 1;
        }
        let (painted, masks): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        if self.description.sprites.mask {
            self.masks.push(join(size, frame, |number, at| masks[number][at]));
        }
        Ok(join_painted(size, frame, &painted))
    }

    fn without_bases(&self, cell: Cell) -> Result<Cell, ReadError> {
        let block = Arrangement::of_cell(&self.format);
        let (number, base) = (cell.tile as usize, self.description.base_tile);
        let count = block.tiles_in(self.tiling.tiles.len());
        let tile = number.checked_sub(base).filter(|&tile| tile < count);
        let tile = block.block_at(tile.ok_or(ReadError::NoSuchTile { number, base, count })?);
        let (number, base) = (usize::from(cell.palette), self.description.base_palette);
        let count = self.palettes.colours.len();
        let palette = number.checked_sub(base).filter(|&palette| palette < count);
        let palette = palette.ok_or(ReadError::NoSuchPalette { number, base, count })?;
        Ok(Cell { tile: tile as u32, palette: palette as u8, flip: cell.flip })
    }
}
