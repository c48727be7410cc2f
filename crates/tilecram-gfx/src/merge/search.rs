//! Simulated annealing over the palettes. Each step changes one palette with an aim: to give a tile the indices
//! that another of its shape has, or to make room for an area that an earlier step left without a palette.

use fastrand::Rng;

use super::model::{Colour, Slots};
use super::state::State;

/// Groups and tiles to visit in one search.
const WORK: usize = 8_000_000;
/// So that small pictures do not spend it all.
const STEPS_PER_SHAPE: usize = 3000;
/// The chance, in thousandths, of accepting each tile more at the start. It falls to nothing.
const START_TEMPERATURE: usize = 400;

/// The best state met in which every area fits, as they do in `state`. The first `pinned` slots never change.
pub fn anneal(mut state: State, pinned: usize, seed: u64) -> State {
    let model = state.model;
    let fewest = model.shapes.len();
    let steps = (WORK / (model.groups.len() + model.tiles.len())).min(STEPS_PER_SHAPE * fewest);
    let mut moves = Moves { random: Rng::with_seed(seed), pinned };
    let (mut cost, _) = state.assign();
    let mut best = (cost, state.clone());
    for step in 0..steps {
        if best.0 == fewest {
            break;
        }
        let Some((palette, slots)) = moves.propose(&state) else { continue };
        let before = state.replace(palette, slots);
        let (new, all_fit) = state.assign();
        let temperature = START_TEMPERATURE * (steps - step) / steps;
        if !(cost..new).all(|_| moves.below(1000) < temperature) {
            state.replace(palette, before);
            continue;
        }
        cost = new;
        if all_fit && cost < best.0 {
            best = (cost, state.clone());
        }
    }
    best.1
}

struct Moves {
    random: Rng,
    pinned: usize,
}

impl Moves {
    /// The same on every host, as a draw of `usize` is not.
    fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn one_of<T>(&mut self, mut things: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = things.clone().count();
        things.nth(self.below(count.max(1)))
    }

    fn propose(&mut self, state: &State) -> Option<(usize, Slots)> {
        let (palette, slots) = match self.below(8) {
            0 => self.swap_two(state),
            1..4 => self.insert_group(state),
            _ => self.copy_order(state),
        }?;
        (slots != *state.slots(palette)).then_some((palette, slots))
    }

    fn swap_two(&mut self, state: &State) -> Option<(usize, Slots)> {
        let palette = self.below(state.palettes().len());
        let mut slots = state.slots(palette).clone();
        let free = self.pinned..slots.len();
        slots.swap(self.one_of(free.clone())?, self.one_of(free)?);
        Some((palette, slots))
    }

    /// Puts the colours of a group in a palette. Groups that fit none come first.
    fn insert_group(&mut self, state: &State) -> Option<(usize, Slots)> {
        let groups = 0..state.model.groups.len();
        let misfits =
            groups.clone().filter(|&group| state.fitting_palettes(group).next().is_none());
        let group = self.one_of(misfits).or_else(|| self.one_of(groups))?;
        let palette = self.below(state.palettes().len());
        let mut slots = state.slots(palette).clone();
        self.add_colours(state, group, &mut slots)?;
        Some((palette, slots))
    }

    fn add_colours(&mut self, state: &State, group: usize, slots: &mut Slots) -> Option<()> {
        let wanted = state.model.groups[group].colours;
        for colour in wanted.iter().map(|colour| Some(colour as Colour)) {
            if !slots.contains(&colour) {
                let free = (self.pinned..slots.len()).filter(|&at| slots[at].is_none());
                let spare = (self.pinned..slots.len())
                    .filter(|&at| slots[at].is_some_and(|other| !wanted.has(other.into())));
                let at = self.one_of(free).or_else(|| self.one_of(spare))?;
                slots[at] = colour;
            }
        }
        Some(())
    }

    /// Orders a palette, or a copy of one, so that a tile has the indices of another.
    fn copy_order(&mut self, state: &State) -> Option<(usize, Slots)> {
        let model = state.model;
        let alike = &model.shapes[self.one_of(model.tiles.iter())?.shape];
        let (&(group, tile), &(other, example)) =
            (self.one_of(alike.iter())?, self.one_of(alike.iter())?);
        let theirs = state.slots(self.one_of(state.fitting_palettes(other))?);
        let any = self.below(state.palettes().len());
        let own = self.one_of(state.fitting_palettes(group)).unwrap_or(any);
        let (from, to) = [(own, own), (own, any), (any, any)][self.below(3)];
        let mut slots = state.slots(from).clone();
        self.add_colours(state, group, &mut slots)?;
        let parts = self.one_of(model.tiles[tile].orientations.iter())?;
        let index = |slots: &Slots, colour| slots.iter().position(|&slot| slot == Some(colour));
        for (&colour, &their_colour) in parts.iter().zip(&model.tiles[example].orientations[0]) {
            let (is, should_be) = (index(&slots, colour)?, index(theirs, their_colour)?);
            if is != should_be && is.min(should_be) < self.pinned {
                return None;
            }
            slots.swap(is, should_be);
        }
        Some((to, slots))
    }
}
