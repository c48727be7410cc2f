//! Settles the mode and the depth, and refuses options that make no sense for them.

use tilecram_assets::Size;

use crate::{Arrangement, Chip, Colouring, Error, Format, Mode, Options, Palettes, Source};

/// The NES's palettes for backgrounds and then for sprites, which games load together.
const NES_PALETTE_MEMORY: usize = 32;

/// What the pictures become, if the options leave that open.
pub fn mode(sources: &[Source], options: &Options) -> Mode {
    let all = |size: Size| sources.iter().all(|source| source.picture.size() == size);
    let screens = options.target.video.chip.layouts(Mode::Screen).iter();
    let mut screens =
        screens.filter(|layout| options.depth.is_none_or(|depth| depth == layout.depth()));
    match (options.mode, options.target.video.chip) {
        (Some(mode), _) => mode,
        _ if options.keep_tiles || options.tile_size.is_some() => Mode::Tiles,
        _ if screens.any(|layout| layout.screen().is_some_and(all)) => Mode::Screen,
        (_, Chip::Cpc | Chip::Ps1 | Chip::None) => Mode::Bitmap,
        _ => Mode::Tiles,
    }
}

/// A screen's depth follows from its size. Where the depth is free, it is the least that holds the colours.
pub fn depth(size: Size, mode: Mode, colours: usize, options: &Options) -> Option<usize> {
    let layouts = options.target.video.chip.layouts(mode);
    let layout = match mode {
        Mode::Screen => layouts.iter().find(|layout| layout.screen() == Some(size)),
        _ if mode == Mode::Bitmap || options.target.video.chip == Chip::Cpc => {
            layouts.iter().find(|layout| 1 << layout.bits >= colours).or(layouts.last())
        }
        _ => None,
    };
    layout.map(|layout| layout.depth())
}

/// `given` is the number of colours in the palette file.
pub fn check(options: &Options, format: &Format, given: Option<usize>) -> Result<(), Error> {
    let Format { target, mode, .. } = format;
    let (free, size) = (options.narrow(*format), format.palette_size());
    let wants_palettes = given.is_some() || options.keeps_indices();
    let is_raw = matches!(options.palettes, Palettes::Raw(_));
    let numbers_tiles = options.base_tile > 0 || options.keep_tiles || options.tile_size.is_some();
    let fault = if wants_palettes && format.colouring != Colouring::Palettes {
        format!("{target} {mode} of this depth have no palettes to give or keep")
    } else if free.palettes == 0 {
        format!("no palette is left to use: {target} {mode} have {}", format.palettes)
    } else if free.tiles < Arrangement::of_cell(format).tiles_in(1) {
        format!("no tile is left to use: {target} {mode} have {}", format.tiles)
    } else if !mode.has_tiles() && (numbers_tiles || options.max_tiles.is_some()) {
        format!("{mode} have no tiles to number or limit")
    } else if let Some(fault) = options.sprites.fault(options, format) {
        fault
    } else {
        return match given {
            Some(NES_PALETTE_MEMORY)
                if is_raw && format.chip == Chip::Nes && free.palettes == format.palettes =>
            {
                Ok(())
            }
            Some(found) if found > free.palettes * size => {
                Err(Error::PaletteTooLong { found, palettes: free.palettes, size })
            }
            _ => Ok(()),
        };
    };
    Err(Error::Options(fault))
}
