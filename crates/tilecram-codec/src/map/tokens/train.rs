//! Finds the design and the codes that make a set of screens smallest, decoder included.
//!
//! A design is fitted by parsing, refitting the codes, and parsing again. From a first design that only copies,
//! each change that [`propose`](super::propose) offers is fitted in turn, and kept if the total falls.

use rayon::prelude::*;
use tilecram_asm::Program;

use super::canvas::Canvas;
use super::code::{Code, MAX_SYMBOLS};
use super::codebook::Codebook;
use super::histogram::{Histogram, Rates, with_codes};
use super::op::{CLASSES, MAX_OPS, Op, Symbol, Token};
use super::parse::{ParseMode, Parser, base_share};
use super::propose::{self, Change, Parsed, ROWS_BACK};
use super::timing::Timing;
use super::{Design, Tokens, routine, unrolled};
use crate::Access;
use crate::map::screens::tiles_by_use;
use crate::map::stage::{Spec, Training};

/// Sets with fewer cells get as much work as this many would.
const SMALL_SET: usize = 20_000;
/// The share of the budget, in hundredths, that each result is parsed for. The index takes some, and [`Timing`] is
/// rough.
const BUDGET_SHARES: [u64; 5] = [100, 98, 95, 90, 80];
/// The same for an unrolled decoder, which is trained for the one in the middle. Its budgets are so tight that each
/// hundredth is worth bytes.
const UNROLLED_SHARES: [u64; 9] = [103, 101, 100, 99, 98, 96, 93, 88, 80];

pub fn train(training: &Training<'_>) -> Vec<Tokens> {
    let mut trainer = Trainer::new(training, false);
    let Some(best) = trainer.search() else { return Vec::new() };
    let mut fits = Vec::new();
    if training.spec.access == Access::Rows && best.coder.design.rows_back(training.spec) > 1 {
        // One row of window may be all that the RAM allows.
        let mut design = best.coder.design.clone();
        design.ops.retain(|op| op.reach() <= training.spec.size.width);
        fits.extend(trainer.fit(design, Some(&best), 4));
    }
    if unrolled::suits(training.spec) && training.cycles.is_some_and(|most| best.is_pressed(most)) {
        let share = UNROLLED_SHARES[UNROLLED_SHARES.len() / 2];
        let cycles = training.cycles.map(|most| most * share / 100);
        fits.extend(Trainer::new(&Training { cycles, ..*training }, true).search());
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
    /// Whether a budget has probably cost it bytes.
    fn is_pressed(&self, budget: u64) -> bool {
        self.cycles > budget / 10 * 9
    }

    /// The coder, and copies that parse for more speed in case it proves a little too slow.
    fn variants(&self, budget: Option<u64>) -> Vec<Tokens> {
        let Some(budget) = budget else { return vec![self.coder.clone()] };
        let variant = |limit| Tokens { cycles: Some(limit), ..self.coder.clone() };
        if self.coder.codebook.groups.is_some() {
            let limits = UNROLLED_SHARES.map(|share| budget * share / 100).into_iter().enumerate();
            let wanted = |&(rank, limit): &(usize, u64)| rank == 0 || limit < self.cycles * 21 / 20;
            return limits.filter(wanted).map(|(_, limit)| variant(limit)).collect();
        }
        let limits = BUDGET_SHARES.map(|share| (budget / 100).saturating_mul(share));
        let wanted = |&(rank, limit): &(usize, u64)| {
            rank == 0 || limit < self.cycles && self.cycles / 5 * 4 <= budget
        };
        limits.into_iter().enumerate().filter(wanted).map(|(_, limit)| variant(limit)).collect()
    }
}

struct Trainer<'a> {
    training: &'a Training<'a>,
    canvases: Vec<Canvas>,
    surround: u8,
    is_unrolled: bool,
    /// How many runs of each tile there are, which stands for how much it needs a literal.
    run_counts: [u64; 256],
    /// Cells left to parse.
    work: usize,
}

impl<'a> Trainer<'a> {
    fn new(training: &'a Training<'a>, is_unrolled: bool) -> Self {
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
            is_unrolled,
            run_counts,
            work: rounds * cells.max(least * SMALL_SET),
        }
    }

    fn search(&mut self) -> Option<Fit> {
        let spec = self.training.spec;
        let mut best = self.fit(propose::first(spec, self.surround), None, 5)?;
        // Tiles as whole bytes are the quickest tokens, so with them even the busiest screen can meet a budget.
        if self.is_unrolled && self.training.cycles.is_some_and(|most| best.is_pressed(most)) {
            self.try_change(Change::AddVerbatim, &mut best);
        }
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for change in Change::all() {
                while self.work > 0 && self.try_change(change, &mut best) {
                    improved = true;
                }
            }
            improved |= self.is_unrolled && self.try_words(&mut best);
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

    /// Tries each run's symbol the other way: without its word, or with one. Only an unrolled decoder pays enough for a
    /// word to make that worth the work.
    fn try_words(&mut self, best: &mut Fit) -> bool {
        let before = best.score;
        for (class, op) in (0..CLASSES).flat_map(|class| (0..MAX_OPS).map(move |op| (class, op))) {
            let (design, symbol) = (&best.coder.design, Symbol::run(op, class));
            if self.work > 0 && op < design.ops.len() && class < self.classes() {
                let fit = self.fit_toggling(design.clone(), Some(best), 2, Some(symbol));
                if let Some(fit) = fit.filter(|fit| fit.score < best.score) {
                    *best = fit;
                }
            }
        }
        best.score < before
    }

    fn classes(&self) -> usize {
        let Spec { size, access, .. } = self.training.spec;
        let longest = if access == Access::Rows { size.width } else { size.area() };
        CLASSES.min(longest.ilog2() as usize + 1)
    }

    /// The symbols that a design may use. Tiles that have none are left to `Verbatim`, which is added if need be.
    fn alphabet(&self, design: &mut Design) -> Vec<Symbol> {
        let classes = self.classes();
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
        let mut rates =
            Rates::learnt(&histogram, &self.codebook(design, &histogram), alphabet, true);
        for &symbol in alphabet {
            match symbol.op() {
                Some(op) if !known[op] => rates.set_price(symbol, 5),
                None if earlier.is_none() => rates.set_price(symbol, 7),
                _ => {}
            }
        }
        rates
    }

    fn fit(&mut self, design: Design, earlier: Option<&Fit>, rounds: usize) -> Option<Fit> {
        self.fit_toggling(design, earlier, rounds, None)
    }

    /// `toggled` is left out if the earlier fit uses it, and is priced low at first if not.
    fn fit_toggling(
        &mut self,
        mut design: Design,
        earlier: Option<&Fit>,
        rounds: usize,
        toggled: Option<Symbol>,
    ) -> Option<Fit> {
        // The alphabet may add one more.
        if design.ops.len() >= MAX_OPS || self.is_unrolled && design.contexts.codes() > 1 {
            return None;
        }
        let mut alphabet = self.alphabet(&mut design);
        let mut tokens = earlier.iter().flat_map(|fit| fit.parses.iter().flatten());
        if toggled.is_some_and(|toggled| tokens.any(|token| token.symbol == toggled)) {
            alphabet.retain(|&symbol| Some(symbol) != toggled);
        }
        let base = design.base.as_deref().map(Canvas::base);
        let mut rates = self.first_rates(&design, earlier, &alphabet);
        toggled.into_iter().for_each(|symbol| rates.set_price(symbol, 5));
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
            let codebook = self.codebook(&design, &histogram);
            rates = Rates::learnt(&histogram, &codebook, &alphabet, round + 1 < rounds);
        }
        None
    }

    fn codebook(&self, design: &Design, histogram: &Histogram) -> Codebook {
        let streams = self.canvases.len() + usize::from(design.base.is_some());
        Codebook::fit(histogram, self.is_unrolled.then_some(streams))
    }

    /// The tokens of every screen and of the base, and the cycles of the slowest call.
    fn parse_all(
        &mut self,
        design: &Design,
        base: Option<&Canvas>,
        rates: Rates,
    ) -> Option<(Vec<Vec<Token>>, u64)> {
        let Training { spec, cycles, .. } = *self.training;
        let timing = Timing::new(design, spec.cpu, self.is_unrolled);
        let parser = Parser::new(design, rates, timing, ParseMode::Quick);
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
        let mut codebook = self.codebook(&design, histogram);
        let mut bits = codebook.end().map_or(0, |end| u64::from(end.length) * parses.len() as u64);
        for (words, counts) in codebook.words().into_iter().zip(&histogram.0) {
            let words = words.into_iter();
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
        let in_codes = codebook.codes.iter_mut().flat_map(|Code(levels)| levels).flatten();
        for symbol in in_codes.chain(parses.iter_mut().flatten().map(|token| &mut token.symbol)) {
            *symbol = symbol.moved(&places)?;
        }

        let coder = Tokens { design, codebook, cycles: budget };
        bits += 8 * routine_bytes(&coder, spec)? as u64;
        // The search has looped decoders to fall back on, so an unrolled one that may be too slow is of little use.
        let weight = if self.is_unrolled { 20 } else { 4 };
        let excess =
            budget.map_or(0, |most| cycles.saturating_sub(most) * weight * bits / most.max(1));
        Some(Fit { coder, parses, cycles, score: bits + excess })
    }
}

/// Code and tables, without the base screen.
fn routine_bytes(coder: &Tokens, spec: Spec) -> Option<usize> {
    let mut module = crate::decoder::arguments(spec.cpu, true);
    module.append(&routine::routine(coder, spec, &[0]).ok()?.module(spec.cpu).ok()?);
    Some(Program::new(spec.cpu, &module).ok()?.sizes().total())
}
