//! Why a machine's own file could not be read, and what was left out of one that could.

use crate::options::BadTileSize;
use crate::{NoSuchFormat, Target};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("it has {found} tiles, and the limit is {most}; cut it into parts")]
    TooManyTiles { found: usize, most: usize },
    #[error(
        "the tile at byte {at} has only {left} of its {size} bytes; the file is cut short, packed, or has a header"
    )]
    PartialTile { at: usize, left: usize, size: usize },
    #[error("this is a whole NES cartridge; take its tiles out with `tilecram rom extract`")]
    Cartridge,
    #[error(
        "a screen has 6912 bytes on the Spectrum and 16384 on the CPC, but this has {0}; \
         overscan, ULAplus and Timex screens cannot be read"
    )]
    ScreenLength(usize),
    #[error("the packed screen is damaged at byte {0}")]
    Packed(usize),
    #[error(
        "a screen 2 file holds video memory from $0000 to $37FF, but this has ${first:04X} to ${last:04X}"
    )]
    VideoRange { first: usize, last: usize },
    #[error(
        "a screen 2 file starts with the byte $FE, or is 12288, 14336 or 16384 bare bytes, but this has {0}"
    )]
    NotScreen2(usize),
    #[error("its colours are the CPC Plus's, which cannot be read; give others with --palette")]
    CpcPlus,
    /// The fault is in the palette file.
    #[error(transparent)]
    Palette(PaletteError),
    #[error(transparent)]
    OwnPalette(#[from] PaletteError),
    #[error(transparent)]
    Format(#[from] NoSuchFormat),
    #[error(transparent)]
    TileSize(#[from] BadTileSize),
}

#[derive(Debug, thiserror::Error)]
pub enum PaletteError {
    #[error("the palette is empty")]
    Empty,
    #[error("{0} has no palettes to give")]
    NoPalettes(Target),
    #[error("byte {at} of the palette is ${byte:02X}, which is not {expected}")]
    Byte { at: usize, byte: u8, expected: &'static str },
    #[error("the palette has {0} bytes, which is not a whole number of two-byte colours")]
    Length(usize),
    #[error("this is a RIFF palette; save it as a JASC .pal, a .gpl or a picture")]
    Riff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("its last byte, the border's colour, is left out")]
    Border,
    #[error("its flashing cells no longer flash")]
    Flash,
    #[error("nothing gives its mode, so it is taken as mode 1; give --palette, or on cpc --depth")]
    GuessedMode,
    #[error("it has no palette, so it takes the inks that the CPC starts with; give --palette")]
    GuessedInks,
    #[error("its sprites are left out")]
    Sprites,
    #[error("its MSX2 palette is left out, so it has the MSX1's colours")]
    Msx2Palette,
}
