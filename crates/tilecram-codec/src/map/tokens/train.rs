//! Finds the design and the codes that make a set of screens smallest, decoder included.
//!
//! A design is fitted by parsing, refitting the codes, and parsing again. From a first design that only copies,
//! each change that [`propose`](super::propose) offers is fitted in turn, and kept if the total falls.

use rayon::prelude::*;
use tilecram_asm::Program;

use super::canvas::Canvas;
use super::code::{Code, MAX_SYMBOLS};
use super::histogram::{Histogram, Rates, with_codes};
use super::op::{CLASSES, MAX_OPS, Op, Symbol, Token};
use super::parse::{ParseMode, Parser, base_share};
use super::propose::{self, Change, Parsed, ROWS_BACK};
use super::{Design, Tokens, routine};
use crate::Access;
use crate::map::screens::tiles_by_use;
use crate::map::stage::{Spec, Training};

/// Sets with fewer cells get as much work as this many would.
const SMALL_SET: usize = 20_000;
/// The share of the budget, in hundredths, that each result is parsed for. The index takes some, and [`Timing`] is
/// rough.
///
/// [`Timing`]: super::timing::Timing
const BUDGET_SHARES: [u64; 5] = [100, 98, 95, 90, 80];

pub fn train(training: &Training<'_>) -> Vec<Tokens> {
    let mut trainer = Trainer::new(training);
    let Some(best) = trainer.search() else { return Vec::new() };
    let mut fits = Vec::new();
    if training.spec.access == Access::Rows && best.coder.design.rows_back(training.spec) > 1 {
        // One row of window may be all that the RAM allows.
        let mut design = best.coder.design.clone();
        design.ops.retain(|op| op.reach() <= training.spec.size.width);
        fits.extend(trainer.fit(design, Some(&best), 4));
    }
    fits.push(best);
    fits.iter().flat_map(|fit| fit.variants(training.cycles)).collect()
}

/// A design with its codes.
pub struct Fit {
    pub coder: Tokens,
    /// For each screen, and then for the base if there is one.
    pub parses: Vec<Vec<Token>>,
    /// Of the slowest call.
    cycles: u64,
    /// The bits of everything, and more for missing the budget.
    score: u64,
}

impl Fit {
    /// The coder, and copies that parse for more speed in case it proves a little too slow.
    fn variants(&self, budget: Option<u64>) -> Vec<Tokens> {
        let Some(budget) = budget else { return vec![self.coder.clone()] };
        let limits = BUDGET_SHARES.map(|share| (budget / 100).saturating_mul(share));
        let wanted = |&(rank, limit): &(usize, u64)| {
            rank == 0 || limit < self.cycles && self.cycles / 5 * 4 <= budget
        };
        let variant = |(_, limit)| Tokens { cycles: Some(limit), ..self.coder.clone() };
        limits.into_iter().enumerate().filter(wanted).map(variant).collect()
    }
}

struct Trainer<'a> {
    training: &'a Training<'a>,
    canvases: Vec<Canvas>,
    surround: u8,
    /// How many runs of each tile there are, which stands for how much it needs a literal.
    run_counts: [u64; 256],
    /// Cells left to parse.
    work: usize,
}

impl<'a> Trainer<'a> {
    fn new(training: &'a Training<'a>) -> Self {
        let Training { screens, spec, effort, .. } = *training;
        let surround = tiles_by_use(screens)[0];
        let mut run_counts = [0; 256];
        for run in screens.iter().flat_map(|screen| screen.cells().chunk_by(|a, b| a == b)) {
            run_counts[usize::from(run[0])] += 1;
        }
        let cells: usize = screens.iter().map(|screen| screen.cells().len()).sum();
        let (rounds, least) = effort.pick([(40, 0), (90, 1), (200, 1), (500, 1), (1500, 1)]);
        let canvases = screens.iter().map(|s| Canvas::new(s, spec, ROWS_BACK, surround)).collect();
        Self {
            training,
            canvases,
            surround,
            run_counts,
            work: rounds * cells.max(least * SMALL_SET),
        }
    }

    fn search(&mut self) -> Option<Fit> {
        let spec = self.training.spec;
        let mut best = self.fit(propose::first(spec, self.surround), None, 5)?;
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for change in Change::all() {
                while self.work > 0 && self.try_change(change, &mut best) {
                    improved = true;
                }
            }
        }
        let polished = self.fit(best.coder.design.clone(), Some(&best), 4);
        Some(polished.filter(|fit| fit.score < best.score).unwrap_or(best))
    }

    /// Keeps the first design of this kind that is better.
    fn try_change(&mut self, change: Change, best: &mut Fit) -> bool {
        let parsed =
            Parsed { design: &best.coder.design, canvases: &self.canvases, parses: &best.parses };
        for design in change.designs(parsed, self.training.spec) {
            let rounds = if design.ops.len() < best.coder.design.ops.len() { 2 } else { 3 };
            match self.fit(design, Some(best), rounds) {
                Some(fit) if fit.score < best.score => {
                    *best = fit;
                    return true;
                }
                _ if self.work == 0 => break,
                _ => {}
            }
        }
        false
    }

    /// The symbols that a design may use. Tiles that have none are left to `Verbatim`, which is added if need be.
    fn alphabet(&self, design: &mut Design) -> Vec<Symbol> {
        let Spec { size, access, .. } = self.training.spec;
        let classes = CLASSES.min(
            if access == Access::Rows { size.width } else { size.area() }.ilog2() as usize + 1,
        );
        let runs = design.ops.len() * classes;
        let need = |tile: usize| self.run_counts[tile % 256];
        let displaced = |shift: &usize| (256 - runs..256).map(|at| need(shift + at)).sum::<u64>();
        let shift = (0..256).min_by_key(displaced).unwrap_or(0);
        let mut tiles: Vec<_> =
            (shift..shift + 256 - runs).filter(|&tile| need(tile) > 0).collect();
        tiles.sort_by_key(|&tile| std::cmp::Reverse(need(tile)));
        tiles.truncate(MAX_SYMBOLS - runs);
        let all = self.run_counts.iter().filter(|&&need| need > 0).count();
        if tiles.len() < all && !design.ops.contains(&Op::Verbatim) {
            design.ops.push(Op::Verbatim);
            return self.alphabet(design);
        }
        design.ops.sort();
        let runs = (0..runs).map(|run| Symbol::run(run / classes, run % classes));
        tiles.into_iter().map(|tile| Symbol::literal(tile as u8)).chain(runs).collect()
    }

    /// Prices for a design's first round: what an earlier fit's tokens say, with new ops priced low.
    fn first_rates(&self, design: &Design, earlier: Option<&Fit>, alphabet: &[Symbol]) -> Rates {
        let mut histogram = Histogram::new(design);
        let mut known = vec![false; design.ops.len()];
        if let Some(Fit { coder, parses, .. }) = earlier {
            let places = propose::successors(&coder.design.ops, &design.ops);
            places.iter().flatten().for_each(|&place| known[place] = true);
            let old = Design { contexts: design.contexts, ..coder.design.clone() };
            for (canvas, tokens) in self.canvases.iter().zip(parses) {
                for (token, code) in with_codes(&old, canvas, tokens) {
                    if let Some(symbol) = token.symbol.moved(&places) {
                        histogram.0[code][symbol.index()] += 1;
                    }
                }
            }
        }
        let mut rates = Rates::learnt(&histogram, alphabet, true);
        for &symbol in alphabet {
            match symbol.op() {
                Some(op) if !known[op] => rates.set_price(symbol, 5),
                None if earlier.is_none() => rates.set_price(symbol, 7),
                _ => {}
            }
        }
        rates
    }

    fn fit(&mut self, mut design: Design, earlier: Option<&Fit>, rounds: usize) -> Option<Fit> {
        // The alphabet may add one more.
        if design.ops.len() >= MAX_OPS {
            return None;
        }
        let alphabet = self.alphabet(&mut design);
        let base = design.base.as_deref().map(Canvas::base);
        let mut rates = self.first_rates(&design, earlier, &alphabet);
        for round in 1.. {
            let (parses, cycles) = self.parse_all(&design, base.as_ref(), rates)?;
            let canvases: Vec<_> = self.canvases.iter().chain(&base).collect();
            let mut histogram = Histogram::new(&design);
            for (canvas, tokens) in canvases.iter().zip(&parses) {
                for (token, code) in with_codes(&design, canvas, tokens) {
                    histogram.0[code][token.symbol.index()] += 1;
                }
            }
            if round == rounds {
                return self.finish(design, &canvases, parses, &histogram, cycles);
            }
            rates = Rates::learnt(&histogram, &alphabet, round + 1 < rounds);
        }
        None
    }

    /// The tokens of every screen and of the base, and the cycles of the slowest call.
    fn parse_all(
        &mut self,
        design: &Design,
        base: Option<&Canvas>,
        rates: Rates,
    ) -> Option<(Vec<Vec<Token>>, u64)> {
        let Training { spec, cycles, .. } = *self.training;
        let parser = Parser::new(design, rates, spec.cpu, ParseMode::Quick);
        let base = match base {
            Some(canvas) => Some(parser.parse(canvas, cycles.map(base_share))?),
            None => None,
        };
        let spent = base.as_ref().map_or(0, |parse| parse.cycles);
        let left = cycles.map(|most| most.saturating_sub(spent));
        let parses = self.canvases.par_iter().map(|canvas| parser.parse(canvas, left));
        let parses: Vec<_> = parses.collect::<Option<_>>()?;
        let worst = parses.iter().map(|parse| parse.cycles).max()?;
        self.work = self.work.saturating_sub(parses.iter().map(|parse| parse.work).sum());
        Some((parses.into_iter().chain(base).map(|parse| parse.tokens).collect(), spent + worst))
    }

    /// Drops what the tokens do not use, and counts the cost.
    fn finish(
        &self,
        mut design: Design,
        canvases: &[&Canvas],
        mut parses: Vec<Vec<Token>>,
        histogram: &Histogram,
        cycles: u64,
    ) -> Option<Fit> {
        let Training { spec, cycles: budget, .. } = *self.training;
        let mut codes = histogram.codes();
        let mut bits = 0;
        for (code, counts) in codes.iter().zip(&histogram.0) {
            let words = code.words().into_iter();
            bits += words.map(|(s, word)| u64::from(counts[s.index()] * word.length)).sum::<u64>();
        }
        let runs = parses.iter().flatten().filter_map(|t| Some((t.symbol.as_run()?, t.length)));
        bits +=
            runs.map(|((op, class), n)| (class + 8 * design.ops[op].bytes(n)) as u64).sum::<u64>();

        propose::trim_tables(&mut design.ops, canvases, &parses);
        let used =
            |&op: &usize| (0..CLASSES).any(|class| histogram.uses(Symbol::run(op, class)) > 0);
        let kept: Vec<_> = (0..design.ops.len()).filter(used).collect();
        let places: Vec<_> = (0..design.ops.len()).map(|op| kept.binary_search(&op).ok()).collect();
        design.ops = kept.iter().map(|&op| design.ops[op].clone()).collect();
        let in_codes = codes.iter_mut().flat_map(|Code(levels)| levels).flatten();
        for symbol in in_codes.chain(parses.iter_mut().flatten().map(|token| &mut token.symbol)) {
            *symbol = symbol.moved(&places)?;
        }

        let coder = Tokens { design, codes, cycles: budget };
        bits += 8 * routine_bytes(&coder, spec)? as u64;
        let excess = budget.map_or(0, |most| cycles.saturating_sub(most) * 4 * bits / most.max(1));
        Some(Fit { coder, parses, cycles, score: bits + excess })
    }
}

/// Code and tables, without the base screen.
fn routine_bytes(coder: &Tokens, spec: Spec) -> Option<usize> {
    let mut module = crate::decoder::arguments(spec.cpu, true);
    module.append(&routine::routine(coder, spec, &[0]).ok()?.module(spec.cpu).ok()?);
    Some(Program::new(spec.cpu, &module).ok()?.sizes().total())
}
