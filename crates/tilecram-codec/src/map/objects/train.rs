//! Finds the shapes in a set of screens.
//!
//! It starts with a line of every tile in every direction. Objects that often lie the same way beside each other are
//! joined into one shape, and shapes that do not pay for their rows of the table are dropped.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilecram_assets::Grid;

use super::cover::Painter;
use super::{Object, Objects, Shape, Stroke, reserved_codes};
use crate::map::screens::tiles_by_use;
use crate::map::stage::Training;

const OBJECT_BYTES: usize = 2;
const STROKE_BYTES: usize = 3;
/// The code that paints a shape's further strokes.
const STAMP_BYTES: usize = 20;
/// The 6502 numbers them in a byte, with one more that ends the table.
const MAX_STROKES: usize = 255;
/// Objects further apart than this many cells across or down are not joined.
const REACH: usize = 4;

pub fn train(training: &Training<'_>) -> Vec<Objects> {
    let screens = training.screens;
    let backgrounds = [Some(tiles_by_use(screens)[0]), None];
    let fits = backgrounds.into_iter().filter_map(|background| Fit::lines(screens, background));
    let Some(mut fit) = fits.min_by_key(Fit::bytes) else { return Vec::new() };
    let work = training.effort.pick([1, 5, 15, 60, 250]) * 100_000;
    fit.work = work / 2;
    fit.drop_shapes();
    let plain = fit.clone();
    fit.work += work / 2;
    while fit.join_shapes() {
        fit.drop_shapes();
    }
    // Lines alone are quicker to paint.
    let stamped = Some(fit).filter(|fit| fit.bytes() + STAMP_BYTES < plain.bytes());
    [stamped, Some(plain)].into_iter().flatten().filter_map(Fit::finish).collect()
}

/// Shapes, and the objects that paint each screen with them. A dropped shape has no sizes, so that numbers hold.
#[derive(Clone)]
struct Fit<'a> {
    screens: &'a [Grid],
    coder: Objects,
    covers: Vec<Vec<Object>>,
    /// Cells left to cover.
    work: usize,
}

impl<'a> Fit<'a> {
    fn lines(screens: &'a [Grid], background: Option<u8>) -> Option<Self> {
        let width = screens[0].width();
        let steps = [1, width, 2, width + 1, width - 1].map(|step| u8::try_from(step).unwrap_or(0));
        let steps = (0..steps.len())
            .filter(|&at| steps[at] > 0 && !steps[..at].contains(&steps[at]))
            .map(|at| steps[at]);
        let tiles = tiles_by_use(screens);
        let line =
            |step, tile| Shape { step, sizes: u8::MAX, strokes: vec![Stroke { offset: 0, tile }] };
        let shapes =
            steps.flat_map(|step| tiles.iter().map(move |&tile| line(step, tile))).collect();
        let covers = vec![Vec::new(); screens.len()];
        let mut fit = Self { screens, coder: Objects { shapes, background }, covers, work: 0 };
        fit.cover_again(|_, _| true)?;
        Some(fit)
    }

    fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.coder.shapes.len()];
        self.covers.iter().flatten().for_each(|object| uses[object.shape] += 1);
        uses
    }

    fn strokes(&self) -> usize {
        self.coder
            .shapes
            .iter()
            .filter(|shape| shape.sizes > 0)
            .map(|shape| shape.strokes.len())
            .sum()
    }

    fn bytes(&self) -> usize {
        let backgrounds = if self.coder.background.is_none() { self.screens.len() } else { 0 };
        backgrounds
            + OBJECT_BYTES * self.covers.iter().map(Vec::len).sum::<usize>()
            + STROKE_BYTES * self.strokes()
    }

    /// Covers the chosen screens afresh, and drops the shapes that this leaves unused.
    fn cover_again(&mut self, chosen: impl Fn(&Grid, &[Object]) -> bool) -> Option<()> {
        let painter = Painter::new(&self.coder.shapes);
        for (screen, cover) in self.screens.iter().zip(&mut self.covers) {
            self.work = self.work.saturating_sub(cover.len());
            if chosen(screen, cover) {
                self.work = self.work.saturating_sub(screen.cells().len());
                *cover = painter.cover(screen.cells(), self.coder.background_of(screen), 0)?;
            }
        }
        for (number, _) in self.uses().into_iter().enumerate().filter(|&(_, uses)| uses == 0) {
            self.coder.shapes[number].sizes = 0;
        }
        Some(())
    }

    /// Keeps a change if it saves bytes.
    fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let mut trial = self.clone();
        let is_better = change(&mut trial).is_some() && trial.bytes() < self.bytes();
        self.work = trial.work;
        if is_better {
            *self = trial;
        }
        is_better
    }

    fn without(&mut self, shape: usize) -> Option<()> {
        self.coder.shapes[shape].sizes = 0;
        self.cover_again(|_, cover| cover.iter().any(|object| object.shape == shape))
    }

    fn drop_shapes(&mut self) {
        let uses = self.uses();
        let mut rare: Vec<_> =
            (0..uses.len()).filter(|&shape| (1..12).contains(&uses[shape])).collect();
        rare.sort_by_key(|&shape| (uses[shape], Reverse(shape)));
        for shape in rare {
            if self.work > 0 && self.coder.shapes[shape].sizes > 0 {
                self.attempt(|fit| fit.without(shape));
            }
        }
    }

    fn join_shapes(&mut self) -> bool {
        let mut joined = false;
        for shape in self.pairs() {
            if self.work > 0 && self.strokes() + shape.strokes.len() <= MAX_STROKES {
                let shows = |screen: &Grid| {
                    shape.strokes.iter().all(|one| screen.cells().contains(&one.tile))
                };
                joined |= self.attempt(|fit| {
                    fit.coder.shapes.push(shape.clone());
                    fit.cover_again(|screen, _| shows(screen))
                });
            }
        }
        joined
    }

    /// The shapes that two objects of one size often make together, the likeliest to pay first.
    fn pairs(&self) -> Vec<Shape> {
        let (width, shapes) = (self.screens[0].width(), &self.coder.shapes);
        let is_near = |apart: usize| (apart + REACH) % width <= 2 * REACH;
        let mut counts = BTreeMap::new();
        for mut cover in self.covers.iter().cloned() {
            cover.sort_by_key(|object| object.at);
            for (number, first) in cover.iter().enumerate() {
                let later = cover[number + 1..]
                    .iter()
                    .take_while(|second| second.at - first.at <= (REACH * width).min(255));
                for second in later
                    .filter(|second| second.size == first.size && is_near(second.at - first.at))
                {
                    if first.size == 1 || shapes[first.shape].step == shapes[second.shape].step {
                        *counts
                            .entry((first.shape, second.shape, second.at - first.at))
                            .or_insert(0) += 1;
                    }
                }
            }
        }
        let with_saving = |((first, second, apart), count): ((usize, usize, usize), usize)| {
            let shape = shapes[first].joined(&shapes[second], apart as u8)?;
            // The shapes that it replaces may go, which pays for some of its strokes.
            let saving = (OBJECT_BYTES * count).checked_sub(shape.strokes.len() + 1)?;
            Some((Reverse(saving), shape))
        };
        let mut pairs: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count > 1).filter_map(with_saving).collect();
        pairs.sort();
        pairs.into_iter().map(|(_, shape)| shape).take(24).collect()
    }

    /// Shares out the codes, and puts first the shapes that a decoder looks for most. `None` if there are too many.
    fn finish(mut self) -> Option<Objects> {
        let codes = usize::from(u8::MAX - reserved_codes(self.screens[0].size()));
        let uses = self.uses();
        let mut rarest: Vec<_> = (0..uses.len()).filter(|&shape| uses[shape] > 0).collect();
        rarest.sort_by_key(|&shape| uses[shape]);
        // A tile's first line can always stand in for its others.
        let mut lines = [0; 256];
        let line_tile =
            |shape: &Shape| (shape.strokes.len() == 1).then(|| usize::from(shape.strokes[0].tile));
        rarest
            .iter()
            .filter_map(|&shape| line_tile(&self.coder.shapes[shape]))
            .for_each(|tile| lines[tile] += 1);
        let mut excess = rarest.len().saturating_sub(codes / 2);
        rarest.retain(|&shape| {
            let spare =
                line_tile(&self.coder.shapes[shape]).filter(|&tile| excess > 0 && lines[tile] > 1);
            if let Some(tile) = spare {
                (lines[tile], excess) = (lines[tile] - 1, excess - 1);
            }
            spare.is_none()
        });
        rarest.sort_by_key(|&shape| {
            Reverse(64 * uses[shape] / self.coder.shapes[shape].strokes.len())
        });
        self.coder.shapes = rarest.iter().map(|&shape| self.coder.shapes[shape].clone()).collect();
        if self.coder.shapes.len() > codes || self.strokes() > MAX_STROKES {
            return None;
        }
        self.cover_again(|_, _| true)?;
        self.share_codes(codes);
        Some(self.coder)
    }

    /// Each code goes where it saves most objects from being painted in pieces.
    fn share_codes(&mut self, codes: usize) {
        let shapes = &mut self.coder.shapes;
        let mut pieces = vec![[0; 256]; shapes.len()];
        for object in self.covers.iter().flatten() {
            (1..256).for_each(|most| pieces[object.shape][most] += object.size.div_ceil(most));
        }
        let (mut sizes, mut left) = (vec![1; shapes.len()], codes - shapes.len());
        while left > 0 && !shapes.is_empty() {
            let raises =
                (0..shapes.len()).flat_map(|shape| (1..=left).map(move |more| (shape, more)));
            let priority = |&(shape, more): &(usize, usize)| {
                let saved = pieces[shape][sizes[shape]] - pieces[shape][sizes[shape] + more];
                (Reverse(saved * 256 / more), sizes[shape] + more)
            };
            let Some((shape, more)) = raises.min_by_key(priority) else { break };
            (sizes[shape], left) = (sizes[shape] + more, left - more);
        }
        shapes.iter_mut().zip(sizes).for_each(|(shape, sizes)| shape.sizes = sizes as u8);
    }
}

impl Shape {
    /// With the strokes of another that starts `apart` cells later.
    fn joined(&self, other: &Self, apart: u8) -> Option<Self> {
        let mut strokes = self.strokes.clone();
        for stroke in &other.strokes {
            strokes.push(Stroke { offset: stroke.offset.checked_add(apart)?, ..*stroke });
        }
        strokes.sort();
        let is_clear = strokes.windows(2).all(|pair| pair[0].offset < pair[1].offset);
        is_clear.then_some(Self { strokes, ..*self })
    }
}
