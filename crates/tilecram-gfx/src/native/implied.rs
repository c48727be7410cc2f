//! What a conversion keeps of a machine's own files without being asked.

use tilecram_assets::picture::Picture;

use super::Graphics;
use crate::{Colouring, Component, Conversion, Format, Minimize, Mode, Options, Palettes, Pick};

/// Makes `options` keep the order of tiles, the indices and the palettes of `files`, unless they ask for a change.
pub fn imply_options(files: &[Graphics], options: &mut Options) {
    let Some(first) = files.first() else { return };
    let chip = options.target.video.chip;
    let usual = if chip.layouts(Mode::Tiles).is_empty() { Mode::Bitmap } else { Mode::Tiles };
    let mode = options.mode.unwrap_or(usual);
    let drops_tiles = options.lossy.is_some() && options.max_tiles.is_some();
    let Some(depth) = first.depth.filter(|_| files.iter().all(|file| file.depth == first.depth))
    else {
        return;
    };
    let is_own = first.machine == options.target;
    if files.iter().all(|file| file.screen.is_none()) && mode.has_tiles() {
        options.keep_tiles |= !drops_tiles && options.minimize != Minimize::Tiles;
        options.mode = Some(mode);
        if is_own && mode == Mode::Tiles {
            options.depth.get_or_insert(depth);
        }
    }
    let share_palettes =
        files.iter().all(|file| (file.machine, &file.palette) == (first.machine, &first.palette));
    let is_given = matches!(options.palettes, Palettes::Given(_));
    if let Some(codes) = first.palette.clone().filter(|_| is_own && share_palettes && !is_given) {
        options.palettes = Palettes::Raw(codes);
    }
    let depths = chip.layouts(mode).iter().map(|layout| layout.depth());
    let has_room = depths
        .filter(|&own| own >= depth && options.depth.is_none_or(|wanted| wanted == own))
        .any(|own| {
            Format::new(options.target, mode, Some(own))
                .is_ok_and(|format| format.colouring == Colouring::Palettes)
        });
    let is_recoloured = options.backdrop.is_some() || options.transparent.is_some();
    if has_room && !drops_tiles && !is_recoloured && share_palettes {
        options.keep_indices = true;
    } else if let (Picture::Indexed { palette, .. }, false) =
        (&first.picture, is_recoloured || first.screen.is_some())
    {
        // A machine with no palettes still has a colour that the 0 bits stand for.
        let background = Some(Pick::Colour(palette[0]));
        *if mode.is_sprites() { &mut options.transparent } else { &mut options.backdrop } =
            background;
    }
}

/// The screens with their bytes unchanged, if they are the target's own and `options` ask for nothing else.
pub fn unchanged(files: &[Graphics], options: &Options) -> Option<Conversion> {
    let screens: Vec<_> = files.iter().map(|file| file.screen.as_ref()).collect::<Option<_>>()?;
    let (first, others) = screens.split_first()?;
    let (mut description, mut components) = (first.description.clone(), first.components.clone());
    let has_tiles = description.mode.has_tiles();
    let is_wanted = description.target == options.target
        && options.mode.is_none_or(|mode| mode == description.mode)
        && options.depth.is_none_or(|depth| depth == description.depth)
        && (has_tiles || !options.keep_tiles)
        && (options.base_tile, options.base_palette, options.max_tiles) == (0, 0, None)
        && (options.backdrop, options.transparent, options.tile_size) == (None, None, None)
        && (!has_tiles || options.minimize != Minimize::Tiles)
        && !matches!(options.palettes, Palettes::Given(_));
    // Screens of tiles each need them all, so they cannot be joined as they are.
    let can_join = others.iter().all(|other| {
        !has_tiles && (&other.description, &other.palette) == (&first.description, &first.palette)
    });
    if !is_wanted || !can_join {
        return None;
    }
    description.pictures =
        screens.iter().flat_map(|screen| screen.description.pictures.clone()).collect();
    for component in [Component::Tiles, Component::Attr] {
        components.set(
            component,
            screens.iter().flat_map(|screen| screen.components.get(component)).copied().collect(),
        );
    }
    Conversion::of_components(description, &components).ok()
}
