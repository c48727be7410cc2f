//! Mega Drive art for SGDK marks the tiles that are drawn in front by adding 128 to their indices.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use crate::areas::{Area, Areas};
use crate::components::PRIORITY_INDEX;
use crate::layout::TILE;
use crate::misfit::{Misfit, Problem};
use crate::painted::units;
use crate::{Code, Format, Source, Warning};

const PALETTE_SIZE: u8 = 16;
/// Four palettes.
const INDICES: u8 = 64;

/// Takes the marks off the pictures, and returns which cells had them.
///
/// Any 256-colour picture has such indices, so unless they are `kept`, they count only if they repeat the colours
/// 128 below them and the picture keeps to SGDK's other rules.
pub fn take(
    pictures: &mut [Picture],
    sources: &[Source],
    format: &Format,
    kept: bool,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Grid<bool>>, Misfit> {
    if !format.record.has_priority() {
        return Ok(Vec::new());
    }
    let take = |(number, picture): (usize, &mut Picture)| {
        let mut cells = Grid::filled(units(picture.size(), TILE), false);
        let Picture::Indexed { pixels, palette } = picture else { return Ok(cells) };
        let areas = Areas::cut(&[pixels.map(|&index| Code::from(index))], TILE);
        let used =
            || areas.distinct.iter().flat_map(|area| &area.colours).map(|&index| index as u8);
        let recoloured = used().find(|&index| is_recoloured(index, palette));
        let is_mixed = |area: usize| is_in_front(&areas.distinct[area]).is_none();
        let any_mixed = (0..areas.distinct.len()).any(is_mixed);
        if !kept && (any_mixed || recoloured.is_some() || used().any(|index| index & INDICES != 0))
        {
            return Ok(cells);
        } else if any_mixed {
            let mut misfit = Misfit::in_areas(Problem::Priority, &areas, is_mixed, |area| {
                describe(&areas.distinct[area])
            });
            misfit.places.iter_mut().for_each(|place| place.picture = number);
            return Err(misfit.of(sources));
        }
        warnings.extend(recoloured.map(|index| Warning::PriorityColour {
            name: sources[number].name.clone(),
            index,
            drawn: palette[usize::from(index)],
            shown: palette[usize::from(index - PRIORITY_INDEX)],
        }));
        for (area, _, (x, y)) in areas.places() {
            cells[(x / TILE.width, y / TILE.height)] =
                is_in_front(&areas.distinct[area]) == Some(true);
        }
        pixels.cells_mut().iter_mut().for_each(|index| *index &= !PRIORITY_INDEX);
        Ok(cells)
    };
    pictures.iter_mut().enumerate().map(take).collect()
}

fn is_marked(index: Code) -> bool {
    index >= PRIORITY_INDEX.into()
}

/// A palette's first entry is transparent, whatever its colour.
fn is_visible(index: Code) -> bool {
    !index.is_multiple_of(PALETTE_SIZE.into())
}

fn is_recoloured(index: u8, palette: &[Rgba]) -> bool {
    palette[usize::from(index)].rgb() != palette[usize::from(index & !PRIORITY_INDEX)].rgb()
}

/// None if its visible pixels disagree. Transparent ones count only where there are no others.
fn is_in_front(area: &Area) -> Option<bool> {
    let mut marks =
        area.colours.iter().filter(|&&index| is_visible(index)).map(|&index| is_marked(index));
    let first = marks.next().unwrap_or(is_marked(area.colours[0]));
    marks.all(|mark| mark == first).then_some(first)
}

/// Points at the rarer kind of index.
fn describe(area: &Area) -> (Code, String) {
    let visible = area.colours.iter().copied().filter(|&index| is_visible(index));
    let (high, low): (Vec<_>, Vec<_>) = visible.partition(|&index| is_marked(index));
    let pixels =
        |indices: &[Code]| indices.iter().map(|&index| area.pixels_of(index)).sum::<usize>();
    let rare = if pixels(&high) < pixels(&low) { high[0] } else { low[0] };
    (rare, format!("index {} has it, and index {} does not", high[0], low[0]))
}
