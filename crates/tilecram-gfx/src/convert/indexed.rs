//! Readies indexed pictures to keep their indices.

use tilecram_assets::picture::{Picture, Rgba};

use crate::{Chip, Error, Format, Source, Warning};

/// The palette that the indices name: the `given` one, or else the pictures' own.
pub fn palette(
    pictures: &[Picture],
    sources: &[Source],
    given: Option<&[Rgba]>,
) -> Result<Vec<Rgba>, Error> {
    let Some(given) = given else { return own_palette(sources) };
    for (picture, Source { name, .. }) in pictures.iter().zip(sources) {
        let Picture::Indexed { pixels, .. } = picture else {
            return Err(Error::NotIndexed(name.clone()));
        };
        if let Some((x, y)) =
            pixels.size().positions().find(|&at| usize::from(pixels[at]) >= given.len())
        {
            let (name, index) = (name.clone(), pixels[(x, y)]);
            return Err(Error::PastPalette { name, x, y, index, entries: given.len() });
        }
    }
    Ok(given.to_vec())
}

/// The longest of the pictures' palettes, with which the others must agree.
fn own_palette(sources: &[Source]) -> Result<Vec<Rgba>, Error> {
    let mut longest: (&str, &[Rgba]) = ("", &[]);
    for Source { name, picture, .. } in sources {
        let Picture::Indexed { palette, .. } = picture else {
            return Err(Error::NotIndexed(name.clone()));
        };
        if palette.iter().zip(longest.1).any(|(one, other)| one.rgb() != other.rgb()) {
            return Err(Error::PalettesDiffer(longest.0.into(), name.clone()));
        } else if palette.len() > longest.1.len() {
            longest = (name, palette);
        }
    }
    Ok(longest.1.to_vec())
}

/// With kept indices the hardware decides what is transparent: the first entry of each sprite palette, and on the
/// PlayStation any entry. Gives the pictures that palette, and returns it.
pub fn apply_palette(
    mut palette: Vec<Rgba>,
    pictures: &mut [Picture],
    format: &Format,
) -> Vec<Rgba> {
    if format.chip != Chip::Ps1 {
        // The CPC has one palette, whose size is not settled yet.
        let size = if format.chip == Chip::Cpc { usize::MAX } else { format.palette_size() };
        for (index, colour) in palette.iter_mut().enumerate() {
            colour.a = if format.mode.is_sprites() && index % size == 0 { 0 } else { 255 };
        }
    }
    for picture in pictures {
        if let Picture::Indexed { palette: own, .. } = picture {
            own.iter_mut().zip(&palette).for_each(|(colour, &kept)| *colour = kept);
        }
    }
    palette
}

/// Where the hardware and the file disagree about which of a picture's indices are transparent.
pub fn transparency_warnings(source: &Source, format: &Format) -> Vec<Warning> {
    let Picture::Indexed { pixels, palette } = &source.picture else { return Vec::new() };
    // A file that marks nothing as transparent leaves that to the hardware.
    if format.chip == Chip::Ps1 || !palette.iter().any(|colour| colour.a < 255) {
        return Vec::new();
    }
    let mut is_used = [false; 256];
    pixels.cells().iter().for_each(|&index| is_used[usize::from(index)] = true);
    let used = (0..=255).zip(palette).filter(|&(index, _)| is_used[usize::from(index)]);
    let is_first = |index: u8| usize::from(index) % format.palette_size() == 0;
    let opaque = |colour: &Rgba| Rgba { a: 255, ..*colour };
    let shows = used.clone().find(|&(index, colour)| colour.a < 255 && !is_first(index));
    // Files can often mark only one index, which then stands for the first entry of every palette.
    let hidden = used.clone().find(|&(index, colour)| {
        let stands_for_clear = palette[0].is_clear() && colour.rgb() == palette[0].rgb();
        format.mode.is_sprites() && is_first(index) && !colour.is_clear() && !stands_for_clear
    });
    let name = || source.name.clone();
    let shows = shows.map(|(index, colour)| Warning::TransparentIndexShows {
        name: name(),
        index,
        colour: opaque(colour),
    });
    let hidden = hidden.map(|(index, colour)| Warning::OpaqueIndexHidden {
        name: name(),
        index,
        colour: opaque(colour),
    });
    shows.into_iter().chain(hidden).collect()
}
