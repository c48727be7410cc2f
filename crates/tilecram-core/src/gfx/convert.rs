//! Reads the inputs, and converts them in the way that they and the options call for.

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_gfx::{Conversion, Mode, Source, Tileset, native};
use tilecram_target::Target;

use super::palette::PaletteFile;
use super::pictures::{Pictures, Reader};
use super::{Error, Options, refusal};
use crate::sprites::{Annotations, loading};

/// If the pictures do not fit, the marked copies in the error are named after `prefix`.
pub fn convert(
    files: &dyn FileSource,
    options: &Options,
    target: Target,
    prefix: &Path,
) -> Result<(Pictures, Conversion), Error> {
    let (mut wanted, path) = (options.conversion(target), options.colours.palette.as_deref());
    let palette = path.map(|path| PaletteFile::read(files, path, target)).transpose()?;
    let (palette, mut raw_palette) = (path.zip(palette.as_ref()), None);
    match palette {
        Some((path, PaletteFile::Raw(bytes))) => raw_palette = Some((path, &bytes[..])),
        Some((path, colours)) => wanted.palettes = colours.palettes(path, &wanted)?,
        None => {}
    }
    // The tiles and palettes come from the tileset, if there is one.
    let paths = options.shape.tileset.as_ref().map_or(&options.inputs[..], std::slice::from_ref);
    let reader = Reader { files, sprites: options.shape.sprites, raw_palette, options: &wanted };
    let (mut pictures, graphics) = reader.read(paths)?;
    let is_native = graphics.len() == paths.len();
    if is_native
        && options.shape.tileset.is_none()
        && let Some(conversion) = native::unchanged(&graphics, &wanted)
    {
        return Ok((pictures, conversion));
    }
    pictures.warnings.append(&mut pictures.unseen);
    if is_native {
        native::imply_options(&graphics, &mut wanted);
    } else if let Some((path, palette)) = palette {
        wanted.palettes = palette.palettes(path, &wanted)?;
    }
    if options.shape.sprites.is_some() {
        pictures.annotations =
            Annotations::new(&pictures.sheets, &options.sprites, target, &mut pictures.warnings)?;
        wanted.sprites.origins.clone_from(&pictures.annotations.origins);
        if options.drawing.draw {
            loading::narrow(&mut wanted, options.sprites_address(target)?);
        }
    } else if options.drawing.draw && tilecram_gfx::mode(&pictures.sources, &wanted) == Mode::Tiles
    {
        options.drawing.position.on(target, None)?.narrow(&mut wanted, false);
    }

    let explain = |error, sources: &[Source]| {
        refusal::explain(error, sources, &wanted, options.colours.keep_indices, prefix)
    };
    if options.shape.tileset.is_none() {
        let conversion = tilecram_gfx::convert(&pictures.sources, &wanted);
        let conversion = conversion.map_err(|error| explain(error, &pictures.sources))?;
        pictures.converted_with = (!is_native).then_some(wanted);
        return Ok((pictures, conversion));
    }
    let sheet = pictures;
    let tileset =
        Tileset::new(&sheet.sources[0], &wanted).map_err(|error| explain(error, &sheet.sources))?;
    let (mut pictures, _) = Reader { files, sprites: None, raw_palette: None, options: &wanted }
        .read(&options.inputs)?;
    pictures.warnings =
        [sheet.warnings, pictures.warnings, std::mem::take(&mut pictures.unseen)].concat();
    let conversion =
        tileset.convert(&pictures.sources).map_err(|error| explain(error, &pictures.sources))?;
    Ok((pictures, conversion))
}
