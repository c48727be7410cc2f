//! Pictures as palettes and indices.

use tilecram_assets::{Grid, Size};

use crate::{Code, Format};

/// A machine's palettes, each filled to its full size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaletteSet {
    pub colours: Vec<Vec<Code>>,
    pub zero: Zero,
}

/// What index 0 shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// Each palette's own first colour.
    Own,
    /// The first palette's.
    Backdrop,
    /// Nothing, for which this is the code.
    Clear(Code),
}

/// A picture as indices, with the palette of each area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Painted {
    pub pixels: Grid<u16>,
    pub palettes: Grid<u8>,
    pub area: Size,
}

impl PaletteSet {
    /// Fills each palette out with blanks.
    pub fn new(mut colours: Vec<Vec<Code>>, zero: Zero, format: &Format) -> Self {
        let blank = format.colours.blank();
        colours.iter_mut().for_each(|palette| palette.resize(format.palette_size(), blank));
        Self { colours, zero }
    }

    /// Each palette as it shows, with index 0 resolved.
    pub fn shown(&self) -> Vec<Vec<Code>> {
        let mut shown = self.colours.clone();
        for palette in &mut shown {
            palette[0] = match self.zero {
                Zero::Own => palette[0],
                Zero::Backdrop => self.colours[0][0],
                Zero::Clear(code) => code,
            };
        }
        shown
    }
}

impl Painted {
    /// A picture with one palette, or none.
    pub fn whole(pixels: Grid<u16>) -> Self {
        Self { area: pixels.size(), pixels, palettes: Grid::filled(Size::new(1, 1), 0) }
    }

    pub fn palette_at(&self, x: usize, y: usize) -> u8 {
        self.palettes[(x / self.area.width, y / self.area.height)]
    }

    /// Each pixel as `look(palette, index)`.
    pub fn map<T>(&self, look: impl Fn(usize, usize) -> T) -> Grid<T> {
        let mut cells = Vec::with_capacity(self.pixels.size().area());
        for (y, row) in self.pixels.rows().enumerate() {
            for (across, run) in row.chunks(self.area.width).enumerate() {
                let palette = self.palettes[(across, y / self.area.height)].into();
                cells.extend(run.iter().map(|&index| look(palette, index.into())));
            }
        }
        Grid::new(self.pixels.size(), cells)
    }

    /// With no palettes, the pixels are the colours.
    pub fn codes(&self, palettes: &PaletteSet) -> Grid<Code> {
        let shown = palettes.shown();
        if shown.is_empty() {
            return self.pixels.clone();
        }
        self.map(|palette, index| shown[palette][index])
    }
}

/// The least size in whole `unit`s that covers `size`, counted in those units.
pub fn units(size: Size, unit: Size) -> Size {
    Size::new(size.width.div_ceil(unit.width), size.height.div_ceil(unit.height))
}
