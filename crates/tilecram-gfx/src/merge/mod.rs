//! Chooses palettes, and the order of their colours, so that tiles which differ only in colour become one.

mod model;
mod search;
mod state;

use model::Model;
use rayon::prelude::*;
use state::State;

use crate::Format;
use crate::areas::Areas;
use crate::painted::{Painted, PaletteSet, Zero};

/// Searches from different seeds, of which the best is kept.
const SEARCHES: u64 = 4;

/// Paints areas that each fit one of `palettes` or more, choosing whichever makes fewest tiles.
pub fn paint(areas: &Areas, palettes: &PaletteSet, format: &Format) -> Vec<Painted> {
    let shown = palettes.shown();
    if shown.len() == 1 {
        return areas.paint(&vec![0; areas.distinct.len()], &shown);
    }
    let model = Model::new(areas, format);
    let mut state = State::new(&model, model.slots(&shown));
    state.assign();
    areas.paint(&state.choices(), &shown)
}

/// Palettes for the same areas that make no more tiles than `start` does, and may be as many as the format allows.
pub fn fewest_tiles(
    areas: &Areas,
    start: &PaletteSet,
    format: &Format,
) -> (PaletteSet, Vec<Painted>) {
    // One palette shows each index in one colour, whatever its order.
    if format.palettes == 1 {
        return (start.clone(), paint(areas, start, format));
    }
    let (model, pinned) = (Model::new(areas, format), usize::from(start.zero != Zero::Own));
    let mut slots = model.slots(&start.shown());
    let mut spare = slots[0].clone();
    spare[pinned..].fill(None);
    slots.resize(format.palettes, spare);
    let searches = (0..SEARCHES).into_par_iter().map(|seed| {
        let mut state = search::anneal(State::new(&model, slots.clone()), pinned, seed);
        let cost = state.prune(pinned);
        ((cost, state.palettes().count(), seed), state)
    });
    let (_, best) = searches.min_by_key(|(rank, _)| *rank).expect("there is a search");
    let blank = format.colours.blank();
    let codes = |slots: &model::Slots| {
        let own = slots[pinned..].iter().map(|slot| slot.map_or(blank, |slot| model.code(slot)));
        start.colours[0][..pinned].iter().copied().chain(own).collect()
    };
    let palettes = PaletteSet { colours: best.palettes().map(codes).collect(), zero: start.zero };
    let painted = areas.paint(&best.choices(), &best.shown());
    (palettes, painted)
}
