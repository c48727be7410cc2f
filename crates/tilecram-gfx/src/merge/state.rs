//! A set of palettes, and the tiles that the areas make with them.

use super::model::{Colour, Model, Slots};
use crate::Code;
use crate::pack::Set;

/// What a group that fits no palette costs, in tiles, beyond its own.
const MISFIT_COST: usize = 2;
/// The most tiles of a shape to consult in choosing between patterns.
const LOOKAHEAD: usize = 24;

/// The index of each part of a shape, in four bits each. Pieces merge if their shapes and patterns are the same.
type Pattern = u64;

#[derive(Clone)]
struct Palette {
    slots: Slots,
    /// Of each tile whose group fits.
    patterns: Vec<Pattern>,
}

#[derive(Clone)]
pub struct State<'a> {
    pub model: &'a Model,
    palettes: Vec<Palette>,
    /// For each group, a bit for each palette that it fits.
    fits: Vec<u16>,
    /// For each group that fits any.
    chosen: Vec<usize>,
    /// For each shape.
    patterns_used: Vec<Vec<Pattern>>,
}

fn bits(mut mask: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl<'a> State<'a> {
    pub fn new(model: &'a Model, palettes: Vec<Slots>) -> Self {
        let empty = Palette { slots: Slots::new(), patterns: vec![0; model.tiles.len()] };
        let mut state = Self {
            model,
            palettes: vec![empty; palettes.len()],
            fits: vec![0; model.groups.len()],
            chosen: vec![0; model.groups.len()],
            patterns_used: vec![Vec::new(); model.shapes.len()],
        };
        for (number, slots) in palettes.into_iter().enumerate() {
            state.replace(number, slots);
        }
        state
    }

    pub fn palettes(&self) -> impl ExactSizeIterator<Item = &Slots> {
        self.palettes.iter().map(|palette| &palette.slots)
    }

    pub fn slots(&self, palette: usize) -> &Slots {
        &self.palettes[palette].slots
    }

    /// The palettes that a group fits.
    pub fn fitting_palettes(&self, group: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        bits(self.fits[group])
    }

    /// Returns what the palette was.
    pub fn replace(&mut self, number: usize, slots: Slots) -> Slots {
        let mut indices = [0; Set::CAPACITY];
        for (index, colour) in slots.iter().enumerate() {
            colour.iter().for_each(|&colour| indices[usize::from(colour)] = index as u8);
        }
        let holds: Set = slots.iter().flatten().map(|&colour| usize::from(colour)).collect();
        let pattern = |parts: &Vec<Colour>| {
            let indices = parts.iter().map(|&colour| Pattern::from(indices[usize::from(colour)]));
            indices.fold(0, |pattern, index| pattern << 4 | index)
        };
        let palette = &mut self.palettes[number];
        for (group, fits) in self.model.groups.iter().zip(&mut self.fits) {
            *fits &= !(1 << number);
            if group.colours.is_within(holds) {
                *fits |= 1 << number;
                for tile in group.tiles.clone() {
                    let orientations = self.model.tiles[tile].orientations.iter();
                    palette.patterns[tile] = orientations.map(pattern).min().unwrap_or(0);
                }
            }
        }
        std::mem::replace(&mut palette.slots, slots)
    }

    /// Gives each group a palette, those with no choice first. Returns the cost in tiles, and whether all fit.
    pub fn assign(&mut self) -> (usize, bool) {
        self.patterns_used.iter_mut().for_each(Vec::clear);
        let mut misfits = 0;
        for group in 0..self.fits.len() {
            match self.fits[group] {
                0 => misfits += MISFIT_COST + self.model.groups[group].tiles.len(),
                only if only.is_power_of_two() => {
                    self.assign_to(group, only.trailing_zeros() as usize)
                }
                _ => {}
            }
        }
        for group in 0..self.fits.len() {
            if self.fits[group] & self.fits[group].wrapping_sub(1) != 0 {
                self.assign_to(group, self.best_palette(group));
            }
        }
        (self.patterns_used.iter().map(Vec::len).sum::<usize>() + misfits, misfits == 0)
    }

    fn assign_to(&mut self, group: usize, palette: usize) {
        self.chosen[group] = palette;
        for tile in self.model.groups[group].tiles.clone() {
            if self.is_new(tile, palette) {
                let pattern = self.palettes[palette].patterns[tile];
                self.patterns_used[self.model.tiles[tile].shape].push(pattern);
            }
        }
    }

    fn is_new(&self, tile: usize, palette: usize) -> bool {
        !self.patterns_used[self.model.tiles[tile].shape]
            .contains(&self.palettes[palette].patterns[tile])
    }

    /// The palette that makes fewest new tiles; of those, the one whose tiles most of the later groups could use.
    fn best_palette(&self, group: usize) -> usize {
        let new = |palette: usize| {
            let tiles = self.model.groups[group].tiles.clone();
            tiles.filter(move |&tile| self.is_new(tile, palette))
        };
        let reusers = |tile: usize, palette: usize| {
            let pattern = self.palettes[palette].patterns[tile];
            let alike = self.model.shapes[self.model.tiles[tile].shape].iter().rev();
            let later = alike.take(LOOKAHEAD).take_while(|&&(other, _)| other > group);
            let reuses = |&&(other, tile): &&(usize, usize)| {
                self.fitting_palettes(other).any(|own| self.palettes[own].patterns[tile] == pattern)
            };
            later.filter(reuses).count()
        };
        let rank = |&palette: &usize| {
            let reusers: usize = new(palette).map(|tile| reusers(tile, palette)).sum();
            (new(palette).count(), std::cmp::Reverse(reusers))
        };
        let free = self.fitting_palettes(group).find(|&palette| new(palette).next().is_none());
        free.or_else(|| self.fitting_palettes(group).min_by_key(rank)).unwrap_or(0)
    }

    /// Drops the palettes, and then the colours past the `pinned` ones, that save no tile. Returns the cost.
    pub fn prune(&mut self, pinned: usize) -> usize {
        let (mut cost, _) = self.assign();
        for dropped in (0..self.palettes.len()).rev() {
            let mut rest: Vec<_> = self.palettes().cloned().collect();
            rest.remove(dropped);
            let mut fewer = Self::new(self.model, rest);
            if let (less, true) = fewer.assign()
                && less <= cost
            {
                (*self, cost) = (fewer, less);
            }
        }
        let mut needed = vec![Set::default(); self.palettes.len()];
        for (group, &palette) in self.model.groups.iter().zip(&self.chosen) {
            needed[palette] = needed[palette] | group.colours;
        }
        for (palette, needed) in self.palettes.iter_mut().zip(needed) {
            for slot in &mut palette.slots[pinned..] {
                *slot = slot.filter(|&colour| needed.has(colour.into()));
            }
        }
        cost
    }

    /// The palette of each area, as last assigned.
    pub fn choices(&self) -> Vec<u8> {
        self.model.group_of_area.iter().map(|&group| self.chosen[group] as u8).collect()
    }

    /// The palettes, with a code that is no colour's in each free slot.
    pub fn shown(&self) -> Vec<Vec<Code>> {
        let code = |slot: &Option<Colour>| slot.map_or(Code::MAX, |colour| self.model.code(colour));
        self.palettes().map(|slots| slots.iter().map(code).collect()).collect()
    }
}
