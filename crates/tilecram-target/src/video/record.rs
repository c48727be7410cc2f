//! Map entries and sprite attributes, as bit fields.

use tilecram_assets::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

/// The tile and palette count from the first that the conversion made, whatever their base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub tile: u32,
    /// On the Spectrum, the attribute.
    pub palette: u8,
    pub flip: Flip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// The tile number's bits from this one up.
    Tile(u32),
    Palette,
    FlipX,
    FlipY,
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub bytes: usize,
    pub big_endian: bool,
    /// Bits that are always set.
    constant: u64,
    /// The bit that draws a cell in front of sprites, if pictures can ask for that.
    priority: u64,
    /// Each with its lowest bit and its width.
    fields: &'static [(Field, u32, u32)],
}

impl Flip {
    pub const NONE: Self = Self { x: false, y: false };

    /// All four, or only [`Self::NONE`], which comes first.
    pub fn all(allowed: bool) -> impl Iterator<Item = Self> + Clone {
        (0..if allowed { 4 } else { 1 }).map(|bits| Self { x: bits & 1 != 0, y: bits & 2 != 0 })
    }

    pub fn then(self, other: Self) -> Self {
        Self { x: self.x != other.x, y: self.y != other.y }
    }

    /// Pixel `n` of a flipped tile is pixel `n ^ mask` of the tile.
    pub fn mask(self, pixels: usize) -> usize {
        usize::from(self.x) * 7 + usize::from(self.y) * (pixels - 8)
    }

    pub fn apply<T: Copy>(self, tile: &[T]) -> Vec<T> {
        let mask = self.mask(tile.len());
        (0..tile.len()).map(|at| tile[at ^ mask]).collect()
    }

    /// Where a pixel goes, in a rectangle of any size.
    pub fn of_pixel(self, (x, y): (usize, usize), size: Size) -> (usize, usize) {
        (if self.x { size.width - 1 - x } else { x }, if self.y { size.height - 1 - y } else { y })
    }

    /// For each pixel of a flipped rectangle, which of the rectangle's it is.
    pub fn sources(self, size: Size) -> impl Iterator<Item = usize> {
        let pixels = size.positions().map(move |at| self.of_pixel(at, size));
        pixels.map(move |(x, y)| y * size.width + x)
    }

    /// As [`Self::apply`], to a rectangle of any size.
    pub fn apply_to<T: Copy>(self, pixels: &[T], size: Size) -> Vec<T> {
        if size.width == 8 && size.height.is_power_of_two() {
            return self.apply(pixels);
        }
        self.sources(size).map(|at| pixels[at]).collect()
    }
}

impl Record {
    pub(super) const fn new(bytes: usize, fields: &'static [(Field, u32, u32)]) -> Self {
        Self { bytes, big_endian: false, constant: 0, priority: 0, fields }
    }

    pub(super) const fn big_endian(self) -> Self {
        Self { big_endian: true, ..self }
    }

    pub(crate) const fn with_bits(self, bits: u64) -> Self {
        Self { constant: self.constant | bits, ..self }
    }

    pub(super) const fn with_priority(self, bit: u32) -> Self {
        Self { priority: 1 << bit, ..self }
    }

    pub fn has_priority(self) -> bool {
        self.priority != 0
    }

    /// Writes cells that are drawn in front.
    pub fn in_front(self) -> Self {
        self.with_bits(self.priority)
    }

    pub fn is_in_front(self, bytes: &[u8]) -> bool {
        self.read_number(bytes) & self.priority != 0
    }

    /// The bytes of the count before a frame's sprites: two where the records must stay aligned.
    pub fn count_bytes(self) -> usize {
        if self.bytes > 4 { 2 } else { 1 }
    }

    pub fn write(self, cell: Cell, (x, y): (i32, i32), out: &mut Vec<u8>) {
        let word = self.fields.iter().fold(self.constant, |word, &(field, shift, width)| {
            let value = match field {
                Field::Tile(lowest) => u64::from(cell.tile >> lowest),
                Field::Palette => cell.palette.into(),
                Field::FlipX => cell.flip.x.into(),
                Field::FlipY => cell.flip.y.into(),
                Field::X => x as u64,
                Field::Y => y as u64,
            };
            word | (value & ((1 << width) - 1)) << shift
        });
        self.write_number(word, self.bytes, out);
    }

    /// A position is known only modulo 256.
    pub fn read(self, bytes: &[u8]) -> (Cell, (i32, i32)) {
        let word = self.read_number(bytes);
        let (mut cell, mut x, mut y) = (Cell { tile: 0, palette: 0, flip: Flip::NONE }, 0, 0);
        for &(field, shift, width) in self.fields {
            let value = (word >> shift & ((1 << width) - 1)) as u32;
            match field {
                Field::Tile(lowest) => cell.tile |= value << lowest,
                Field::Palette => cell.palette = value as u8,
                Field::FlipX => cell.flip.x = value != 0,
                Field::FlipY => cell.flip.y = value != 0,
                Field::X => x = value as i32,
                Field::Y => y = value as i32,
            }
        }
        (cell, (x, y))
    }

    pub fn write_number(self, number: u64, bytes: usize, out: &mut Vec<u8>) {
        if self.big_endian {
            out.extend(&number.to_be_bytes()[8 - bytes..]);
        } else {
            out.extend(&number.to_le_bytes()[..bytes]);
        }
    }

    pub fn read_number(self, bytes: &[u8]) -> u64 {
        let join = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rev().fold(0, join) }
    }
}
