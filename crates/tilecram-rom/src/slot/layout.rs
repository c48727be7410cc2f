//! How a slot's pixels lie in its bytes.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::layout::LayoutError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each pixel is an index, or a colour of 16 bits.
    Coded(PixelLayout),
    /// A byte each of red, green and blue, in rows of whole halfwords. Only the PlayStation's stills use it, so no
    /// picture is converted to it.
    Ps1Rgb,
}

impl Layout {
    pub fn all() -> impl Iterator<Item = Self> {
        PixelLayout::ALL.iter().copied().map(Self::Coded).chain([Self::Ps1Rgb])
    }

    pub fn name(self) -> &'static str {
        self.coded().map_or("ps1-24", |layout| layout.name)
    }

    pub fn coded(self) -> Option<PixelLayout> {
        if let Self::Coded(layout) = self { Some(layout) } else { None }
    }

    pub(crate) fn tiled(self) -> Option<PixelLayout> {
        self.coded().filter(|layout| layout.is_tiled())
    }

    pub(crate) fn indexed(self) -> Option<PixelLayout> {
        self.coded().filter(|layout| !layout.is_direct())
    }

    pub(crate) fn byte_length(self, size: Size) -> Result<usize, LayoutError> {
        match self {
            Self::Coded(layout) => layout.byte_length(size),
            Self::Ps1Rgb => {
                PixelLayout::PS1_8.byte_length(size).map(|_| rgb_row(size) * size.height)
            }
        }
    }
}

fn rgb_row(size: Size) -> usize {
    (3 * size.width).next_multiple_of(2)
}

pub fn decode_rgb(bytes: &[u8], size: Size) -> Grid<Rgba> {
    Grid::from_fn(size, |x, y| {
        let pixel = &bytes[y * rgb_row(size) + 3 * x..];
        Rgba::opaque(pixel[0], pixel[1], pixel[2])
    })
}

pub fn encode_rgb(picture: &Picture, colour: impl Fn(Rgba) -> Rgba, bytes: &mut [u8]) {
    for (x, y) in picture.size().positions() {
        let at = y * rgb_row(picture.size()) + 3 * x;
        bytes[at..][..3].copy_from_slice(&colour(picture.colour(x, y)).rgb());
    }
}
