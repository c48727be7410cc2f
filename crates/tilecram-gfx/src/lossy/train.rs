//! Finds the palettes that show the areas with least error.
//!
//! This is k-means twice over: each area takes its best palette, each pixel its nearest entry, and each entry moves
//! to the mean of its pixels. That soon reaches a local minimum, so an entry or a whole palette is then moved to
//! where the error is, and kept there if that makes the error less.

use fastrand::Rng;
use rayon::prelude::*;

use super::gamut::Gamut;
use super::point::{Point, Sum};
use super::samples::Sample;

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
pub enum FirstEntry {
    Own,
    /// The same in every palette, but free to move.
    Shared,
    Pinned(Point),
}

pub struct Training<'a> {
    pub samples: &'a [Sample],
    pub gamut: &'a Gamut,
    pub palettes: usize,
    pub size: usize,
    pub first: FirstEntry,
    pub dithered: bool,
}

#[derive(Clone)]
struct Solution {
    palettes: Vec<Vec<Point>>,
    /// For each palette, of each sample.
    errors: Vec<Vec<u64>>,
}

struct Search<'a> {
    job: &'a Training<'a>,
    random: Rng,
    /// Colours in all the samples.
    points: usize,
    spent: usize,
}

impl Training<'_> {
    /// `start` may have too few palettes or too many, and they may be short.
    pub fn run(&self, start: &[Vec<Point>]) -> Vec<Vec<Point>> {
        let points = self.samples.iter().map(Vec::len).sum();
        let searches = (0..SEARCHES).into_par_iter().map(|seed| {
            let search = Search { job: self, random: Rng::with_seed(seed), points, spent: 0 };
            let solution = search.run(start);
            (solution.error(), seed, solution.palettes)
        });
        searches.min().map(|(.., palettes)| palettes).unwrap_or_default()
    }
}

impl Solution {
    /// A sample's least error, and the palette that gives it.
    fn best(&self, sample: usize) -> (u64, usize) {
        self.errors.iter().map(|errors| errors[sample]).zip(0..).min().unwrap_or((u64::MAX, 0))
    }

    fn sample_errors(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.errors[0].len()).map(|sample| self.best(sample).0)
    }

    fn error(&self) -> u64 {
        self.sample_errors().sum()
    }

    fn without(&self, palette: usize) -> Self {
        let mut fewer = self.clone();
        fewer.palettes.remove(palette);
        fewer.errors.remove(palette);
        fewer
    }
}

impl Search<'_> {
    fn run(mut self, start: &[Vec<Point>]) -> Solution {
        let mut solution = self.start(start);
        for _ in 0..TRIALS {
            if self.spent > WORK || solution.error() == 0 {
                break;
            }
            let mut trial = solution.clone();
            self.perturb(&mut trial);
            self.refine(&mut trial, ROUNDS);
            if trial.error() <= solution.error() {
                solution = trial;
            }
        }
        self.refine(&mut solution, LAST_ROUNDS);
        solution
    }

    fn start(&mut self, start: &[Vec<Point>]) -> Solution {
        let mut solution = Solution { palettes: Vec::new(), errors: Vec::new() };
        let everything = self.job.samples.concat();
        let pinned =
            if let FirstEntry::Pinned(point) = self.job.first { vec![point] } else { vec![] };
        for palette in start.iter().cloned().chain(start.is_empty().then_some(pinned)) {
            let (number, palette) = (solution.palettes.len(), self.filled(palette, &everything));
            self.set(&mut solution, number, palette);
        }
        while solution.palettes.len() > self.job.palettes {
            let fewer = (0..solution.palettes.len()).map(|palette| solution.without(palette));
            solution = fewer.min_by_key(Solution::error).expect("there is a palette");
        }
        self.refine(&mut solution, ROUNDS);
        while solution.palettes.len() < self.job.palettes && solution.error() > 0 {
            let (number, palette) = (solution.palettes.len(), self.for_poor_sample(&solution));
            self.set(&mut solution, number, palette);
            self.refine(&mut solution, ROUNDS);
        }
        solution
    }

    /// The place of one of `weights`, each as likely as it is large.
    fn weighted_choice(&mut self, weights: impl Iterator<Item = u64> + Clone) -> usize {
        let mut left = self.random.u64(..weights.clone().sum::<u64>().max(1));
        let mut passed = weights.map(|weight| left.checked_sub(weight).map(|rest| left = rest));
        passed.position(|passed| passed.is_none()).unwrap_or(0)
    }

    /// With entries added where the error in `sample` is, as in k-means++.
    fn filled(&mut self, mut palette: Vec<Point>, sample: &Sample) -> Vec<Point> {
        let mut errors: Vec<_> =
            sample.iter().map(|(point, _)| point.nearest(&palette).0).collect();
        while palette.len() < self.job.size {
            let weights = sample.iter().zip(&errors);
            let at = self
                .weighted_choice(weights.map(|(&(_, weight), &error)| weight * u64::from(error)));
            let (_, entry) = self.job.gamut.nearest(sample[at].0);
            palette.push(entry);
            for (error, (point, _)) in errors.iter_mut().zip(sample) {
                *error = point.error(entry).min(*error);
            }
        }
        palette
    }

    fn shared(&self) -> usize {
        usize::from(self.job.first != FirstEntry::Own)
    }

    /// A new palette, made of the entries that a poorly shown sample uses and of what it lacks.
    fn for_poor_sample(&mut self, solution: &Solution) -> Vec<Point> {
        let at = self.weighted_choice(solution.sample_errors());
        let (sample, old) = (&self.job.samples[at], &solution.palettes[solution.best(at).1]);
        let mut sums = vec![Sum::default(); old.len()];
        sample.iter().for_each(|&(point, weight)| sums[point.nearest(old).1].add(point, weight));
        let means = sums[self.shared()..].iter().filter_map(|sum| sum.mean());
        let means = means.map(|mean| self.job.gamut.nearest(mean).1);
        self.filled(old[..self.shared()].iter().copied().chain(means).collect(), sample)
    }

    fn perturb(&mut self, solution: &mut Solution) {
        if solution.palettes.len() > 1 && self.random.u32(..3) == 0 {
            let number = self.random.u32(..solution.palettes.len() as u32) as usize;
            let palette = self.for_poor_sample(solution);
            return self.set(solution, number, palette);
        }
        let at = self.weighted_choice(solution.sample_errors());
        let (number, sample) = (solution.best(at).1, &self.job.samples[at]);
        let mut palette = solution.palettes[number].clone();
        let moved = self.spare_entry(solution, number);
        palette.remove(moved);
        let mut palette = self.filled(palette, sample);
        palette[moved..].rotate_right(1);
        self.set(solution, number, palette);
    }

    /// The less used of two entries drawn at random, or one that nothing uses.
    fn spare_entry(&mut self, solution: &Solution, number: usize) -> usize {
        let (sums, own) = (self.sums(solution, number), self.shared()..self.job.size);
        let drawn = [(); 2].map(|()| self.random.u32(own.start as u32..own.end as u32) as usize);
        let unused = own.filter(|&entry| sums[entry].weight == 0);
        unused.chain(drawn).min_by_key(|&entry| sums[entry].weight).unwrap_or(drawn[0])
    }

    fn set(&mut self, solution: &mut Solution, number: usize, palette: Vec<Point>) {
        let loss = |&(point, weight): &(Point, u64)| {
            weight * u64::from(point.loss(&palette, self.job.dithered))
        };
        let errors = self.job.samples.iter().map(|sample| sample.iter().map(loss).sum()).collect();
        self.spent += self.points * palette.len() * if self.job.dithered { 3 } else { 1 };
        if number == solution.palettes.len() {
            solution.palettes.push(palette);
            solution.errors.push(errors);
        } else {
            (solution.palettes[number], solution.errors[number]) = (palette, errors);
        }
    }

    /// The pixels that each entry of a palette shows.
    fn sums(&mut self, solution: &Solution, number: usize) -> Vec<Sum> {
        let palette = &solution.palettes[number];
        let mut sums = vec![Sum::default(); palette.len()];
        for (_, sample) in
            (0..).zip(self.job.samples).filter(|&(at, _)| solution.best(at).1 == number)
        {
            sample
                .iter()
                .for_each(|&(point, weight)| sums[point.nearest(palette).1].add(point, weight));
            self.spent += sample.len() * palette.len();
        }
        sums
    }

    /// Rounds of k-means, for as long as they help.
    fn refine(&mut self, solution: &mut Solution, rounds: usize) {
        for _ in 0..rounds {
            let mut next = solution.clone();
            for (number, palette) in self.centred(solution).into_iter().enumerate() {
                if palette != solution.palettes[number] {
                    self.set(&mut next, number, palette);
                }
            }
            if next.error() >= solution.error() {
                return;
            }
            *solution = next;
        }
    }

    fn centred(&mut self, solution: &Solution) -> Vec<Vec<Point>> {
        let mut sums: Vec<_> =
            (0..solution.palettes.len()).map(|number| self.sums(solution, number)).collect();
        let mut first = Sum::default();
        if self.job.first == FirstEntry::Shared {
            let means = sums.iter().filter_map(|sums| Some((sums[0].mean()?, sums[0].weight)));
            means.for_each(|(mean, weight)| first.add(mean, weight));
        }
        sums.iter_mut().for_each(|sums| sums[..self.shared()].fill(first));
        let centre = |(&entry, sum): (&Point, &Sum)| {
            sum.mean().map_or(entry, |mean| self.job.gamut.nearest(mean).1)
        };
        let palettes = solution.palettes.iter().zip(&sums);
        palettes.map(|(palette, sums)| palette.iter().zip(sums).map(centre).collect()).collect()
    }
}
