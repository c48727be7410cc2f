//! The cheapest tokens for a screen: a shortest path through its cells.

use std::ops::Range;
use std::sync::OnceLock;

use super::Design;
use super::canvas::Canvas;
use super::histogram::Rates;
use super::op::{CLASSES, MAX_OPS, MAX_RUN, Op, SYMBOLS, Symbol, Token};
use super::timing::Timing;
use crate::map::stage::BIT;

/// Lagrange multipliers: how many [`BIT`]s to give for saving the time that one bit of a code word takes. The odd
/// ones are only for the last parse for an unrolled decoder.
const CYCLE_WEIGHTS: [u64; 31] = [
    0, 4, 8, 12, 16, 20, 24, 30, 36, 44, 52, 62, 72, 85, 100, 120, 140, 170, 200, 240, 280, 330,
    400, 490, 600, 780, 1000, 1400, 2000, 4000, 8000,
];
const INFINITE: u64 = 1 << 60;

/// The part of a call's cycles that the base screen may take.
pub fn base_share(cycles: u64) -> u64 {
    cycles / 2
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseMode {
    /// Starts no token where a later cell is already as cheap to reach, and tries only the longest run of each class.
    /// That can leave no path unless every cell has a literal.
    Quick,
    Full,
}

#[derive(Clone, Debug, Default)]
pub struct Parse {
    pub tokens: Vec<Token>,
    /// Of the slowest call.
    pub cycles: u64,
    /// The cells that the parser went through to find it.
    pub work: usize,
}

pub struct Parser<'a> {
    design: &'a Design,
    rates: Rates,
    timing: Timing,
    mode: ParseMode,
    cost_tables: [OnceLock<CostTable>; CYCLE_WEIGHTS.len()],
}

/// Bits and cycles as one cost.
struct CostTable {
    /// For each code. A run's includes all that does not depend on its exact length.
    symbols: Vec<[u64; SYMBOLS]>,
    cells: Vec<u64>,
}

/// The cheapest way found to a cell, for one kind of last token.
#[derive(Clone, Copy, Default)]
struct Arrival {
    symbol: Symbol,
    length: u8,
    /// The last token's own predecessor was a literal, with a code of its own.
    from_literal: bool,
}

impl<'a> Parser<'a> {
    pub fn new(design: &'a Design, rates: Rates, timing: Timing, mode: ParseMode) -> Self {
        Self { design, rates, timing, mode, cost_tables: Default::default() }
    }

    /// Each call gets the fewest bits that decode within `cycles`, or else the quickest tokens.
    pub fn parse(&self, canvas: &Canvas, cycles: Option<u64>) -> Option<Parse> {
        let mut whole = Parse::default();
        let step = if self.timing.is_unrolled && self.mode == ParseMode::Full { 1 } else { 2 };
        let weights = CYCLE_WEIGHTS.len().div_ceil(step);
        for call in &canvas.calls {
            let fits = |parse: &Parse| cycles.is_none_or(|most| parse.cycles <= most);
            let mut best = self.parse_call(canvas, call.clone(), 0)?;
            whole.work += best.work;
            let (mut too_slow, mut enough) = (0, if fits(&best) { 0 } else { weights });
            while too_slow + 1 < enough {
                let weight = too_slow.midpoint(enough);
                let parse = self.parse_call(canvas, call.clone(), weight * step)?;
                whole.work += parse.work;
                *(if fits(&parse) { &mut enough } else { &mut too_slow }) = weight;
                if fits(&parse) || parse.cycles < best.cycles && !fits(&best) {
                    best = parse;
                }
            }
            whole.tokens.extend(best.tokens);
            whole.cycles = whole.cycles.max(best.cycles);
        }
        Some(whole)
    }

    fn cost_table(&self, weight: usize) -> &CostTable {
        self.cost_tables[weight].get_or_init(|| {
            let time = |cycles: u64| cycles * CYCLE_WEIGHTS[weight] / self.timing.bit;
            let ops = &self.design.ops;
            let symbols = self.rates.0.iter().map(|rates| {
                std::array::from_fn(|index| {
                    let (symbol, Some(rate)) = (Symbol(index as u16), rates[index]) else {
                        return INFINITE;
                    };
                    let extra =
                        symbol.as_run().map_or(0, |(op, class)| class + 8 * ops[op].bytes(0));
                    u64::from(rate.price + extra as u32 * BIT)
                        + time(self.timing.token(symbol, rate.length))
                })
            });
            let cell = |(place, op): (usize, &Op)| {
                (op.bytes(1) - op.bytes(0)) as u64 * 8 * u64::from(BIT)
                    + time(self.timing.cell(place))
            };
            CostTable {
                symbols: symbols.collect(),
                cells: ops.iter().enumerate().map(cell).collect(),
            }
        })
    }

    fn parse_call(&self, canvas: &Canvas, call: Range<usize>, weight: usize) -> Option<Parse> {
        let mut paths = Paths {
            parser: self,
            table: self.cost_table(weight),
            canvas,
            costs: vec![[INFINITE; 2]; call.len() + 1],
            arrivals: vec![Default::default(); call.len() + 1],
            run_ends: [0; MAX_OPS],
            horizon: 0,
            call,
        };
        paths.costs[0][0] = 0;
        for here in 0..paths.call.len() {
            if paths.should_expand(here) {
                paths.expand(here);
            }
        }
        paths.trace()
    }
}

/// Positions count from the start of the call. Each has two states: after a literal that has its own code, or not.
struct Paths<'a> {
    parser: &'a Parser<'a>,
    table: &'a CostTable,
    canvas: &'a Canvas,
    call: Range<usize>,
    costs: Vec<[u64; 2]>,
    arrivals: Vec<[Arrival; 2]>,
    /// For each op, the cell where the last run that was measured stops.
    run_ends: [usize; MAX_OPS],
    /// The farthest position reached.
    horizon: usize,
}

impl Paths<'_> {
    fn should_expand(&self, here: usize) -> bool {
        let least = |costs: &[u64; 2]| costs[0].min(costs[1]);
        let cost = least(&self.costs[here]);
        let beaten = || {
            let mut later = self.costs[here..=self.horizon].iter();
            later.any(|costs| least(costs) + u64::from(BIT) <= cost)
        };
        cost < INFINITE && (self.parser.mode == ParseMode::Full || !beaten())
    }

    fn code(&self, here: usize, after_literal: bool) -> usize {
        let last = || self.canvas.cells[self.call.start + here - 1];
        if here == 0 { 0 } else { self.parser.design.contexts.after(after_literal, last()) }
    }

    /// The longest run of an op from cell `at`.
    #[inline]
    fn longest(&mut self, place: usize, op: &Op, at: usize) -> usize {
        let (cells, end) = (&self.canvas.cells, self.call.end);
        let run = match op {
            Op::Verbatim => MAX_RUN,
            Op::Far { reach } => self.canvas.far_runs(*reach)[at].into(),
            Op::Keep if self.canvas.is_base => 0,
            _ => {
                let base = self.parser.design.base.as_deref().unwrap_or_default();
                let mut stop = self.run_ends[place].max(at);
                while stop < end && op.predict(cells, stop, base) == Some(cells[stop]) {
                    stop += 1;
                }
                self.run_ends[place] = stop;
                stop - at
            }
        };
        run.min(MAX_RUN).min(end - at)
    }

    /// Tries every token that starts `here`.
    fn expand(&mut self, here: usize) {
        let (design, table, at) = (self.parser.design, self.table, self.call.start + here);
        let prices = [false, true].map(|literal| &table.symbols[self.code(here, literal)]);
        let costs = self.costs[here];
        let cheapest = |symbol: Symbol| {
            let [run, literal] = [0, 1].map(|state| costs[state] + prices[state][symbol.index()]);
            (run.min(literal), Arrival { symbol, length: 1, from_literal: literal < run })
        };
        let (cost, arrival) = cheapest(Symbol::literal(self.canvas.cells[at]));
        self.relax(here + 1, design.contexts.literal, cost, arrival);

        // Stopping a run short pays only when it moves the next run into a cheaper class.
        let spare = if self.parser.mode == ParseMode::Full { 7 } else { 0 };
        for (place, op) in design.ops.iter().enumerate() {
            let longest = self.longest(place, op, at);
            let literal = design.contexts.literal && matches!(op, Op::Verbatim);
            for class in (0..CLASSES).take_while(|class| longest >> class > 0) {
                let (cost, arrival) = cheapest(Symbol::run(place, class));
                let most = longest.min((2 << class) - 1);
                if cost >= INFINITE {
                    continue;
                }
                for length in most.saturating_sub(spare).max(1 << class)..most + 1 {
                    let cost = cost + length as u64 * table.cells[place];
                    let arrival = Arrival { length: length as u8, ..arrival };
                    self.relax(here + length, literal, cost, arrival);
                }
            }
        }
    }

    #[inline(always)]
    fn relax(&mut self, there: usize, literal: bool, cost: u64, arrival: Arrival) {
        let state = usize::from(literal);
        if cost < self.costs[there][state] {
            self.costs[there][state] = cost;
            self.arrivals[there][state] = arrival;
            self.horizon = self.horizon.max(there);
        }
    }

    fn trace(&self) -> Option<Parse> {
        let Parser { timing, rates, .. } = self.parser;
        let mut here = self.call.len();
        let [run, literal] = self.costs[here];
        let mut after_literal = (run.min(literal) < INFINITE).then_some(literal < run)?;
        let mut parse = Parse { tokens: Vec::new(), cycles: timing.call, work: self.call.len() };
        while here > 0 {
            let Arrival { symbol, length, from_literal } =
                self.arrivals[here][usize::from(after_literal)];
            (here, after_literal) = (here - usize::from(length), from_literal);
            let rate = rates.0[self.code(here, after_literal)][symbol.index()]?;
            let cells = symbol.op().map_or(0, |op| timing.cell(op) * u64::from(length));
            parse.cycles += timing.token(symbol, rate.length) + cells;
            parse.tokens.push(Token { at: self.call.start + here, length: length.into(), symbol });
        }
        parse.tokens.reverse();
        Some(parse)
    }
}
