//! Reads the inputs, and converts them in the way that they and the options call for.

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_gfx::{Conversion, Mode, Palettes, Source, Tileset, native};
use tilecram_target::Target;

use super::palette::PaletteFile;
use super::pictures::{Pictures, Reader};
use super::{Error, Options, refusal};

/// If the pictures do not fit, the marked copies in the error are named after `prefix`.
pub fn convert(
    files: &dyn FileSource,
    options: &Options,
    target: Target,
    prefix: &Path,
) -> Result<(Pictures, Conversion), Error> {
    let (mut wanted, mut raw_palette) = (options.conversion(target), None);
    let palette = options.colours.palette.as_deref();
    match palette.map(|path| PaletteFile::read(files, path, target)).transpose()? {
        Some(PaletteFile::Colours(colours)) => wanted.palettes = Palettes::Given(colours),
        Some(PaletteFile::Raw(bytes)) => raw_palette = Some(bytes),
        None => {}
    }
    let raw_palette = palette.zip(raw_palette.as_deref());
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
    } else if let Some((path, bytes)) = raw_palette {
        let codes = native::raw_palette(bytes, target, wanted.mode.is_some_and(Mode::is_sprites));
        wanted.palettes = Palettes::Raw(
            codes.map_err(|cause| Error::native(path, native::Error::Palette(cause)))?,
        );
    }

    let explain = |error, sources: &[Source]| {
        refusal::explain(error, sources, &wanted, options.colours.keep_indices, prefix)
    };
    if options.shape.tileset.is_none() {
        let conversion = tilecram_gfx::convert(&pictures.sources, &wanted);
        let conversion = conversion.map_err(|error| explain(error, &pictures.sources))?;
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
