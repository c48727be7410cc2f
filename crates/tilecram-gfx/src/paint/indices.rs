//! Keeps an indexed picture's own indices.

use tilecram_assets::Grid;

use crate::areas::Areas;
use crate::misfit::{Misfit, Problem};
use crate::painted::Painted;
use crate::{Code, Format};

/// Index `n` is entry `n % size` of palette `n / size`. If `shared_zero`, entry 0 belongs to no palette.
pub fn keep_indices(
    indices: &[Grid<u16>],
    shared_zero: bool,
    format: &Format,
) -> Result<Vec<Painted>, Misfit> {
    let size = format.palette_size() as Code;
    let areas = Areas::cut(indices, format.area);
    let mut choices = Vec::new();
    let mut faults = Vec::new();
    for area in &areas.distinct {
        let mut own =
            area.colours.iter().copied().filter(|index| !shared_zero || index % size != 0);
        let (lowest, highest) = (own.next(), own.next_back());
        let (lowest, highest) = (lowest.unwrap_or(0), highest.or(lowest).unwrap_or(0));
        choices.push((lowest / size) as u8);
        let is_past = usize::from(highest / size) >= format.palettes;
        faults.push(
            (is_past || lowest / size != highest / size).then_some((lowest, highest, is_past)),
        );
    }
    if faults.iter().all(Option::is_none) {
        let entries = areas.distinct.iter().map(|area| area.pixels.map(|index| index % size));
        return Ok(areas.assemble(&choices, &entries.collect::<Vec<_>>()));
    }
    let problem = Problem::Indices { palettes: format.palettes, size: size.into() };
    Err(Misfit::in_areas(
        problem,
        &areas,
        |number| faults[number].is_some(),
        |number| {
            let (lowest, highest, is_past) = faults[number].unwrap_or_default();
            let note = if is_past {
                format!("index {highest} is past the last palette")
            } else {
                format!("indices {lowest} and {highest} are in different palettes")
            };
            (highest, note)
        },
    ))
}
