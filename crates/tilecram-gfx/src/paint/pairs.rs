//! The Spectrum and the MSX, which have no palettes but show two of their fixed colours at a time.

use tilecram_assets::{Grid, Size};

use crate::areas::{Area, Areas};
use crate::colour::SPECTRUM_BRIGHT;
use crate::colours::Looks;
use crate::misfit::{self, Misfit, Problem};
use crate::painted::{Painted, PaletteSet, Zero};
use crate::{Code, Colouring, Format};

/// The pixels that share two colours on the MSX.
pub const ROW: Size = Size::new(8, 1);

/// What stands in for palettes on a machine that has none to load.
///
/// On the Spectrum, palette `n` is the paper and ink of attribute `n`. An MSX tile's indices are its colours, and
/// an MSX sprite's palette is its colour.
pub fn fixed_palettes(colouring: Colouring) -> Option<PaletteSet> {
    let attribute = |byte: Code| {
        let bright = if byte & 0x40 == 0 { 0 } else { SPECTRUM_BRIGHT };
        [byte >> 3 & 7, byte & 7].map(|hue| if hue == 0 { 0 } else { hue | bright }).to_vec()
    };
    let (colours, zero) = match colouring {
        Colouring::Palettes => return None,
        Colouring::Attributes => ((0..128).map(attribute).collect(), Zero::Own),
        Colouring::Rows => (vec![(0..16).collect()], Zero::Clear(0)),
        Colouring::Layers => ((0..16).map(|colour| vec![0, colour]).collect(), Zero::Clear(0)),
        Colouring::Direct => (Vec::new(), Zero::Own),
    };
    Some(PaletteSet { colours, zero })
}

/// Every two colours that can be shown together.
pub fn pairs(colouring: Colouring) -> Vec<Vec<Code>> {
    let all = (0..16).flat_map(|high| (0..high).map(move |low| vec![low, high]));
    let is_attribute = |pair: &[Code]| !pair.contains(&SPECTRUM_BRIGHT) && !mixes_brightness(pair);
    all.filter(|pair| colouring == Colouring::Rows || is_attribute(pair)).collect()
}

/// `colours` are in ascending order. Black is the same either way.
fn mixes_brightness(colours: &[Code]) -> bool {
    matches!(colours, [1..SPECTRUM_BRIGHT, bright] if *bright > SPECTRUM_BRIGHT)
}

pub fn attributes(
    pictures: &[Grid<Code>],
    palettes: &PaletteSet,
    paper: Option<Code>,
    format: &Format,
    looks: &Looks,
) -> Result<Vec<Painted>, Misfit> {
    let areas = Areas::cut(pictures, format.area);
    if areas.distinct.iter().any(|area| area.colours.len() > 2) {
        return Err(misfit::too_many_in_area(&areas, None, 2, looks));
    }
    let mixes = |area: &Area| mixes_brightness(&area.colours);
    if areas.distinct.iter().any(mixes) {
        let describe = |number: usize| {
            let (dim, bright) =
                (areas.distinct[number].colours[0], areas.distinct[number].colours[1]);
            (bright, format!("{} is bright and {} is not", looks.of(bright), looks.of(dim)))
        };
        let at_fault = |number: usize| mixes(&areas.distinct[number]);
        return Err(Misfit::in_areas(Problem::Bright, &areas, at_fault, describe));
    }
    let choices: Vec<_> = areas.distinct.iter().map(|area| attribute(area, paper)).collect();
    Ok(areas.paint(&choices, &palettes.colours))
}

/// The paper is `wanted` if the cell can have it. Otherwise it is the commoner colour, so that a shape is the same tile
/// in any colours.
fn attribute(area: &Area, wanted: Option<Code>) -> u8 {
    let first = area.pixels[(0, 0)];
    let can_join =
        |paper: Code| paper != first && !mixes_brightness(&[paper.min(first), paper.max(first)]);
    let (paper, ink) = match (area.colours.iter().copied().find(|&colour| colour != first), wanted)
    {
        (None, Some(paper)) if can_join(paper) => (paper, first),
        // An ink that shows, for whatever the game draws here.
        (None, _) => (first, first ^ 7),
        (Some(other), Some(paper)) if paper == first => (first, other),
        (Some(other), _)
            if Some(other) == wanted || area.pixels_of(other) > area.pixels_of(first) =>
        {
            (other, first)
        }
        (Some(other), _) => (first, other),
    };
    (((paper | ink) & SPECTRUM_BRIGHT) << 3 | (paper & 7) << 3 | ink & 7) as u8
}

pub fn rows(pictures: &[Grid<Code>], looks: &Looks) -> Result<Vec<Painted>, Misfit> {
    let areas = Areas::cut(pictures, ROW);
    if areas.distinct.iter().any(|area| area.colours.len() > 2) {
        return Err(misfit::too_many_in_area(&areas, None, 2, looks));
    }
    Ok(pictures.iter().cloned().map(Painted::whole).collect())
}

/// Each area must have one colour besides transparency.
pub fn layers(
    pictures: &[Grid<Code>],
    palettes: &PaletteSet,
    format: &Format,
    looks: &Looks,
) -> Result<Vec<Painted>, Misfit> {
    let (areas, clear) = (Areas::cut(pictures, format.area), Some(format.colours.clear()));
    if areas.distinct.iter().any(|area| area.without(clear).len() > 1) {
        return Err(misfit::too_many_in_area(&areas, clear, 1, looks));
    }
    let colour = |area: &Area| area.colours[area.colours.len() - 1] as u8;
    Ok(areas.paint(&areas.distinct.iter().map(colour).collect::<Vec<_>>(), &palettes.colours))
}
