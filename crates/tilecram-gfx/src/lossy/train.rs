//! Finds the palettes that show the areas with least error.
//!
//! This is k-means twice over: each area takes its best palette, each pixel its nearest entry, and each entry moves
//! to the mean of its pixels. That soon sticks, so an entry or a whole palette is then moved to where the error is,
//! and kept there if the rest settle better.

use fastrand::Rng;
use rayon::prelude::*;

use super::gamut::Gamut;
use super::patches::Patch;
use super::point::{Point, Sum};

/// Comparisons of a colour with an entry, for each search.
const WORK: usize = 60_000_000;
const SEARCHES: u64 = 2;
/// So that small pictures do not spend it all.
const TRIALS: usize = 400;
/// Rounds of k-means after each move, and at the end.
const ROUNDS: usize = 3;
const LAST_ROUNDS: usize = 24;

/// What index 0 is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum First {
    Own,
    /// The same in every palette, but free to move.
    Shared,
    Pinned(Point),
}

pub struct Training<'a> {
    pub patches: &'a [Patch],
    pub gamut: &'a Gamut,
    pub palettes: usize,
    pub size: usize,
    pub first: First,
    pub dithered: bool,
}

#[derive(Clone)]
struct Fit {
    palettes: Vec<Vec<Point>>,
    /// For each palette, of each patch.
    errors: Vec<Vec<u64>>,
}

struct Search<'a> {
    job: &'a Training<'a>,
    random: Rng,
    /// Colours in all the patches.
    points: usize,
    spent: usize,
}

impl Training<'_> {
    /// `start` may have too few palettes or too many, and they may be short.
    pub fn run(&self, start: &[Vec<Point>]) -> Vec<Vec<Point>> {
        let points = self.patches.iter().map(Vec::len).sum();
        let searches = (0..SEARCHES).into_par_iter().map(|seed| {
            let search = Search { job: self, random: Rng::with_seed(seed), points, spent: 0 };
            let fit = search.run(start);
            (fit.error(), seed, fit.palettes)
        });
        searches.min().map(|(.., palettes)| palettes).unwrap_or_default()
    }
}

impl Fit {
    /// A patch's least error, and the palette that gives it.
    fn best(&self, patch: usize) -> (u64, usize) {
        self.errors.iter().map(|errors| errors[patch]).zip(0..).min().unwrap_or((u64::MAX, 0))
    }

    fn patch_errors(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.errors[0].len()).map(|patch| self.best(patch).0)
    }

    fn error(&self) -> u64 {
        self.patch_errors().sum()
    }

    fn without(&self, palette: usize) -> Self {
        let mut fewer = self.clone();
        fewer.palettes.remove(palette);
        fewer.errors.remove(palette);
        fewer
    }
}

impl Search<'_> {
    fn run(mut self, start: &[Vec<Point>]) -> Fit {
        let mut fit = self.start(start);
        for _ in 0..TRIALS {
            if self.spent > WORK || fit.error() == 0 {
                break;
            }
            let mut trial = fit.clone();
            self.disturb(&mut trial);
            self.settle(&mut trial, ROUNDS);
            if trial.error() <= fit.error() {
                fit = trial;
            }
        }
        self.settle(&mut fit, LAST_ROUNDS);
        fit
    }

    fn start(&mut self, start: &[Vec<Point>]) -> Fit {
        let mut fit = Fit { palettes: Vec::new(), errors: Vec::new() };
        let everything = self.job.patches.concat();
        let pinned = if let First::Pinned(point) = self.job.first { vec![point] } else { vec![] };
        for palette in start.iter().cloned().chain(start.is_empty().then_some(pinned)) {
            let (number, palette) = (fit.palettes.len(), self.filled(palette, &everything));
            self.set(&mut fit, number, palette);
        }
        while fit.palettes.len() > self.job.palettes {
            let fewer = (0..fit.palettes.len()).map(|palette| fit.without(palette));
            fit = fewer.min_by_key(Fit::error).expect("there is a palette");
        }
        self.settle(&mut fit, ROUNDS);
        while fit.palettes.len() < self.job.palettes && fit.error() > 0 {
            let (number, palette) = (fit.palettes.len(), self.for_a_poor_patch(&fit));
            self.set(&mut fit, number, palette);
            self.settle(&mut fit, ROUNDS);
        }
        fit
    }

    /// The place of one of `weights`, each as likely as it is large.
    fn draw(&mut self, weights: impl Iterator<Item = u64> + Clone) -> usize {
        let mut left = self.random.u64(..weights.clone().sum::<u64>().max(1));
        let mut passed = weights.map(|weight| left.checked_sub(weight).map(|rest| left = rest));
        passed.position(|passed| passed.is_none()).unwrap_or(0)
    }

    /// With entries added where the error in `patch` is, as in k-means++.
    fn filled(&mut self, mut palette: Vec<Point>, patch: &Patch) -> Vec<Point> {
        let mut errors: Vec<_> = patch.iter().map(|(point, _)| point.nearest(&palette).0).collect();
        while palette.len() < self.job.size {
            let weights = patch.iter().zip(&errors);
            let at = self.draw(weights.map(|(&(_, weight), &error)| weight * u64::from(error)));
            let (_, entry) = self.job.gamut.nearest(patch[at].0);
            palette.push(entry);
            for (error, (point, _)) in errors.iter_mut().zip(patch) {
                *error = point.error(entry).min(*error);
            }
        }
        palette
    }

    fn shared(&self) -> usize {
        usize::from(self.job.first != First::Own)
    }

    /// A new palette, made of the entries that a poorly shown patch uses and of what it lacks.
    fn for_a_poor_patch(&mut self, fit: &Fit) -> Vec<Point> {
        let at = self.draw(fit.patch_errors());
        let (patch, old) = (&self.job.patches[at], &fit.palettes[fit.best(at).1]);
        let mut sums = vec![Sum::default(); old.len()];
        patch.iter().for_each(|&(point, weight)| sums[point.nearest(old).1].add(point, weight));
        let means = sums[self.shared()..].iter().filter_map(|sum| sum.mean());
        let means = means.map(|mean| self.job.gamut.nearest(mean).1);
        self.filled(old[..self.shared()].iter().copied().chain(means).collect(), patch)
    }

    fn disturb(&mut self, fit: &mut Fit) {
        if fit.palettes.len() > 1 && self.random.u32(..3) == 0 {
            let number = self.random.u32(..fit.palettes.len() as u32) as usize;
            let palette = self.for_a_poor_patch(fit);
            return self.set(fit, number, palette);
        }
        let at = self.draw(fit.patch_errors());
        let (number, patch) = (fit.best(at).1, &self.job.patches[at]);
        let mut palette = fit.palettes[number].clone();
        let moved = self.spare_entry(fit, number);
        palette.remove(moved);
        let mut palette = self.filled(palette, patch);
        palette[moved..].rotate_right(1);
        self.set(fit, number, palette);
    }

    /// The less used of two entries drawn at random, or one that nothing uses.
    fn spare_entry(&mut self, fit: &Fit, number: usize) -> usize {
        let (sums, own) = (self.sums(fit, number), self.shared()..self.job.size);
        let drawn = [(); 2].map(|()| self.random.u32(own.start as u32..own.end as u32) as usize);
        let unused = own.filter(|&entry| sums[entry].weight == 0);
        unused.chain(drawn).min_by_key(|&entry| sums[entry].weight).unwrap_or(drawn[0])
    }

    fn set(&mut self, fit: &mut Fit, number: usize, palette: Vec<Point>) {
        let loss = |&(point, weight): &(Point, u64)| {
            weight * u64::from(point.loss(&palette, self.job.dithered))
        };
        let errors = self.job.patches.iter().map(|patch| patch.iter().map(loss).sum()).collect();
        self.spent += self.points * palette.len() * if self.job.dithered { 3 } else { 1 };
        if number == fit.palettes.len() {
            fit.palettes.push(palette);
            fit.errors.push(errors);
        } else {
            (fit.palettes[number], fit.errors[number]) = (palette, errors);
        }
    }

    /// The pixels that each entry of a palette shows.
    fn sums(&mut self, fit: &Fit, number: usize) -> Vec<Sum> {
        let palette = &fit.palettes[number];
        let mut sums = vec![Sum::default(); palette.len()];
        for (_, patch) in (0..).zip(self.job.patches).filter(|&(at, _)| fit.best(at).1 == number) {
            patch
                .iter()
                .for_each(|&(point, weight)| sums[point.nearest(palette).1].add(point, weight));
            self.spent += patch.len() * palette.len();
        }
        sums
    }

    /// Rounds of k-means, for as long as they help.
    fn settle(&mut self, fit: &mut Fit, rounds: usize) {
        for _ in 0..rounds {
            let mut next = fit.clone();
            for (number, palette) in self.centred(fit).into_iter().enumerate() {
                if palette != fit.palettes[number] {
                    self.set(&mut next, number, palette);
                }
            }
            if next.error() >= fit.error() {
                return;
            }
            *fit = next;
        }
    }

    fn centred(&mut self, fit: &Fit) -> Vec<Vec<Point>> {
        let mut sums: Vec<_> =
            (0..fit.palettes.len()).map(|number| self.sums(fit, number)).collect();
        let mut first = Sum::default();
        if self.job.first == First::Shared {
            let means = sums.iter().filter_map(|sums| Some((sums[0].mean()?, sums[0].weight)));
            means.for_each(|(mean, weight)| first.add(mean, weight));
        }
        sums.iter_mut().for_each(|sums| sums[..self.shared()].fill(first));
        let centre = |(&entry, sum): (&Point, &Sum)| {
            sum.mean().map_or(entry, |mean| self.job.gamut.nearest(mean).1)
        };
        let palettes = fit.palettes.iter().zip(&sums);
        palettes.map(|(palette, sums)| palette.iter().zip(sums).map(centre).collect()).collect()
    }
}
