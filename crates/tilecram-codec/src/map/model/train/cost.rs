//! What a list costs, in bytes and in time. These figures steer training; the search measures the real decoder.

use tilecram_asm::Cpu;

use super::condition::Source;
use super::list::{Held, List, Node, Step};
use super::samples::{Feature, NO_FEATURE, Sample, Samples};
use crate::Access;
use crate::map::entropy::FINE_BIT;
use crate::map::model::ans::COSTS;
use crate::map::model::predictor::Special;
use crate::map::model::rule::MAX_SKIP;

pub const BYTE: i64 = 8 * FINE_BIT;

/// T-states in the Z80 decoder. The other CPUs' times are close to a fixed share of them.
pub mod time {
    pub const CELL: i64 = 105;
    pub const PASS: i64 = 78;
    pub const FAIL: i64 = 131;
    pub const HOLD: i64 = 108;
    pub const RIGHT: i64 = 180;
    pub const WRONG: i64 = 193;
    pub const PASSED_OVER: i64 = 83;
    pub const BIT: i64 = 85;
    pub const BACK: i64 = 90;
    pub const SPECIAL: i64 = 150;
}

/// Hundredths of a T-state above that one of the CPU's own cycles stands for.
pub fn cycle_in_hundredths(cpu: Cpu) -> u64 {
    match cpu {
        Cpu::Z80 => 100,
        Cpu::Mos6502 => 330,
        Cpu::Sm83 => 400,
    }
}

/// The decoder's code when it has no options, with the index lookup and the last rule.
const BASE_BYTES: i64 = 135;
const HOLD_BYTES: i64 = 4;
const ORDER_BYTES: i64 = 4;
const DISPATCH_BYTES: i64 = 3;
/// Counting columns and rows where one byte could have counted cells.
const COUNTER_BYTES: i64 = 22;

fn special_bytes(special: &Special) -> i64 {
    3 + match special {
        Special::Plus { step: 1 | 255, .. } => 7,
        Special::Plus { .. } => 8,
        Special::Usual { table, .. } => 17 + table.len() as i64,
        Special::Mirror => 10,
        Special::Cell { mask } | Special::Column { mask } | Special::Row { mask } => {
            if *mask == 255 { 4 } else { 6 }
        }
    }
}

/// The code and tables that reading these features takes.
pub fn feature_bytes(features: u32, samples: &Samples) -> i64 {
    let used = || {
        samples
            .features()
            .filter(|feature| features >> feature & 1 != 0)
            .filter_map(|feature| samples.special(feature))
    };
    let spec = samples.spec;
    let counters = spec.access == Access::Whole
        && spec.size.area() <= 256
        && used().any(|one| one.needs_columns(spec.size));
    used().map(special_bytes).sum::<i64>()
        + used().next().map_or(0, |_| DISPATCH_BYTES)
        + i64::from(counters) * COUNTER_BYTES
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ListCost {
    /// Of the streams, in [`FINE_BIT`]s.
    pub bits: i64,
    pub rule_bytes: i64,
    /// The code and tables of the decoder's options.
    pub option_bytes: i64,
    pub time: i64,
}

impl ListCost {
    /// `None` if a block is too long to skip.
    pub fn of(list: &mut List, samples: &Samples) -> Option<Self> {
        let mut cost =
            Self { bits: list.fit_odds(), time: samples.cells() * time::CELL, ..Self::default() };
        let (mut held, mut cells, mut open) =
            (Held::default(), samples.cells(), Vec::with_capacity(16));
        let (mut rules, mut holds, mut orders) = (0, false, false);
        for &Node { step, yeses, noes, .. } in &list.nodes {
            let (yeses, noes) = (i64::from(yeses), i64::from(noes));
            match step {
                Step::Guess(source) => {
                    cost.time += cells * (read_time(source.feature, samples) + time::PASSED_OVER)
                        + yeses * (time::RIGHT - time::PASSED_OVER)
                        + noes * (time::WRONG - time::PASSED_OVER);
                    (cells, rules) = (cells - yeses, rules + 1);
                }
                Step::If(test) => {
                    let (hold, object) = held.prepare(test);
                    cost.time += cells
                        * hold.map_or(0, |feature| time::HOLD + read_time(feature, samples))
                        + cells * read_time(object.feature, samples)
                        + yeses * time::PASS
                        + (cells - yeses) * time::FAIL;
                    rules += 1 + usize::from(hold.is_some());
                    (holds, orders) = (holds || hold.is_some(), orders || test.span > 0);
                    open.push((held, cells - yeses, rules));
                    (held, cells) = (held.inside(test), yeses);
                }
                Step::End => {
                    let (outside, skipping, _) =
                        open.pop().filter(|&(.., first)| rules - first <= MAX_SKIP)?;
                    (held, cells) = (held.meet(outside), cells + skipping);
                }
            }
        }
        cost.bits += cells * i64::from(samples.plain.bits) * FINE_BIT;
        cost.time += cells * time::RIGHT + cost.bits / FINE_BIT * time::BIT;
        cost.rule_bytes = 2 * rules as i64;
        cost.option_bytes = feature_bytes(list.features(), samples)
            + i64::from(holds) * HOLD_BYTES
            + i64::from(orders) * ORDER_BYTES;
        Some(cost)
    }

    /// Everything in ROM, in [`FINE_BIT`]s of the cells that were sampled.
    pub fn size(&self, samples: &Samples) -> i64 {
        self.bits + (BASE_BYTES + self.rule_bytes + self.option_bytes) * BYTE / samples.subsampling
    }
}

pub fn read_time(feature: Feature, samples: &Samples) -> i64 {
    match samples.special(feature) {
        _ if feature == NO_FEATURE => 0,
        None => time::BACK,
        Some(Special::Plus { .. } | Special::Usual { .. } | Special::Mirror) => {
            time::SPECIAL + time::BACK
        }
        Some(_) => time::SPECIAL,
    }
}

/// The Lagrange multipliers that turn a [`ListCost`] into one number: the [`FINE_BIT`]s that one of each thing counts
/// as.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    pub rule_byte: i64,
    pub option_byte: i64,
    pub thousand_cycles: i64,
}

impl Weights {
    pub fn time(&self, cycles: i64) -> i64 {
        cycles * self.thousand_cycles / 1000
    }

    pub fn total(&self, cost: &ListCost) -> i64 {
        cost.bits
            + cost.rule_bytes * self.rule_byte
            + cost.option_bytes * self.option_byte
            + self.time(cost.time)
    }
}

/// What one cell costs from some place in the list to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathCost {
    pub bits: i64,
    pub time: i64,
    /// The first guess on the way, and the bits that it costs if it is tried and wrong.
    pub first_guess: Option<(u8, i64)>,
    /// The node that settles it.
    pub end: usize,
}

impl PathCost {
    pub fn of(
        sample: &Sample,
        mut rejected: u16,
        list: &List,
        mut at: usize,
        samples: &Samples,
    ) -> Self {
        let (costs, mut path) = (&*COSTS, Self::default());
        let read = |source: Source| if source.is_constant() { 0 } else { time::BACK };
        while let Some(node) = list.nodes.get(at) {
            match node.step {
                Step::If(test) => {
                    // About every other test comes with a hold.
                    path.time += time::FAIL + read(test.object) + time::BACK;
                    if !test.passes(sample) {
                        at = node.last.into();
                    }
                }
                Step::Guess(source) => {
                    let (value, [no, yes]) = (source.value(sample), costs[usize::from(node.odds)]);
                    path.time += time::RIGHT + read(source);
                    if value == sample.tile {
                        return Self { bits: path.bits + yes, end: at, ..path };
                    }
                    path.first_guess.get_or_insert((value, no));
                    path.bits += if u16::from(value) == rejected { 0 } else { no };
                    rejected = value.into();
                }
                Step::End => {}
            }
            at += 1;
        }
        path.bits += i64::from(samples.plain.bits) * FINE_BIT;
        path.time += time::RIGHT + i64::from(samples.plain.bits) * time::BIT;
        Self { end: at, ..path }
    }
}
