//! What a list costs, in bytes and in time. These figures steer training; the search measures the real decoder.

use tilecram_asm::Cpu;

use super::list::{Held, List, Node, Source, Step};
use super::samples::{Lane, NO_LANE, Sample, Samples};
use crate::Access;
use crate::map::entropy::FINE_BIT;
use crate::map::model::coin::COSTS;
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

/// The code and tables that reading these lanes takes.
pub fn lane_bytes(lanes: u32, samples: &Samples) -> i64 {
    let used = || {
        samples
            .lanes()
            .filter(|lane| lanes >> lane & 1 != 0)
            .filter_map(|lane| samples.special(lane))
    };
    let site = samples.site;
    let counters = site.access == Access::Whole
        && site.size.area() <= 256
        && used().any(|one| one.needs_columns(site.size));
    used().map(special_bytes).sum::<i64>()
        + used().next().map_or(0, |_| DISPATCH_BYTES)
        + i64::from(counters) * COUNTER_BYTES
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bill {
    /// Of the streams, in [`FINE_BIT`]s.
    pub bits: i64,
    pub rule_bytes: i64,
    /// The code and tables of the decoder's options.
    pub option_bytes: i64,
    pub time: i64,
}

impl Bill {
    /// `None` if a block is too long to skip.
    pub fn of(list: &mut List, samples: &Samples) -> Option<Self> {
        let mut bill =
            Self { bits: list.fit_odds(), time: samples.cells() * time::CELL, ..Self::default() };
        let (mut held, mut cells, mut open) =
            (Held::default(), samples.cells(), Vec::with_capacity(16));
        let (mut rules, mut holds, mut orders) = (0, false, false);
        for &Node { step, yeses, noes, .. } in &list.nodes {
            let (yeses, noes) = (i64::from(yeses), i64::from(noes));
            match step {
                Step::Guess(source) => {
                    bill.time += cells * (read_time(source.lane, samples) + time::PASSED_OVER)
                        + yeses * (time::RIGHT - time::PASSED_OVER)
                        + noes * (time::WRONG - time::PASSED_OVER);
                    (cells, rules) = (cells - yeses, rules + 1);
                }
                Step::If(test) => {
                    let (hold, object) = held.prepare(test);
                    bill.time += cells
                        * hold.map_or(0, |lane| time::HOLD + read_time(lane, samples))
                        + cells * read_time(object.lane, samples)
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
        bill.bits += cells * i64::from(samples.plain.bits) * FINE_BIT;
        bill.time += cells * time::RIGHT + bill.bits / FINE_BIT * time::BIT;
        bill.rule_bytes = 2 * rules as i64;
        bill.option_bytes = lane_bytes(list.lanes(), samples)
            + i64::from(holds) * HOLD_BYTES
            + i64::from(orders) * ORDER_BYTES;
        Some(bill)
    }

    /// Everything in ROM, in [`FINE_BIT`]s of the cells that were sampled.
    pub fn size(&self, samples: &Samples) -> i64 {
        self.bits + (BASE_BYTES + self.rule_bytes + self.option_bytes) * BYTE / samples.thinning
    }
}

pub fn read_time(lane: Lane, samples: &Samples) -> i64 {
    match samples.special(lane) {
        _ if lane == NO_LANE => 0,
        None => time::BACK,
        Some(Special::Plus { .. } | Special::Usual { .. } | Special::Mirror) => {
            time::SPECIAL + time::BACK
        }
        Some(_) => time::SPECIAL,
    }
}

/// What training would give, in [`FINE_BIT`]s, to save one of each thing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prices {
    pub rule_byte: i64,
    pub option_byte: i64,
    pub thousand_states: i64,
}

impl Prices {
    pub fn time(&self, states: i64) -> i64 {
        states * self.thousand_states / 1000
    }

    pub fn total(&self, bill: &Bill) -> i64 {
        bill.bits
            + bill.rule_bytes * self.rule_byte
            + bill.option_bytes * self.option_byte
            + self.time(bill.time)
    }
}

/// What one cell costs from some place in the list to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Journey {
    pub bits: i64,
    pub time: i64,
    /// The first guess on the way, and the bits that it costs if it is tried and wrong.
    pub first_guess: Option<(u8, i64)>,
    /// The node that settles it.
    pub end: usize,
}

impl Journey {
    pub fn of(
        sample: &Sample,
        mut rejected: u16,
        list: &List,
        mut at: usize,
        samples: &Samples,
    ) -> Self {
        let (costs, mut journey) = (&*COSTS, Self::default());
        let read = |source: Source| if source.is_constant() { 0 } else { time::BACK };
        while let Some(node) = list.nodes.get(at) {
            match node.step {
                Step::If(test) => {
                    // About every other test comes with a hold.
                    journey.time += time::FAIL + read(test.object) + time::BACK;
                    if !test.passes(sample) {
                        at = node.last.into();
                    }
                }
                Step::Guess(source) => {
                    let (value, [no, yes]) = (source.value(sample), costs[usize::from(node.odds)]);
                    journey.time += time::RIGHT + read(source);
                    if value == sample.tile {
                        return Self { bits: journey.bits + yes, end: at, ..journey };
                    }
                    journey.first_guess.get_or_insert((value, no));
                    journey.bits += if u16::from(value) == rejected { 0 } else { no };
                    rejected = value.into();
                }
                Step::End => {}
            }
            at += 1;
        }
        journey.bits += i64::from(samples.plain.bits) * FINE_BIT;
        journey.time += time::RIGHT + i64::from(samples.plain.bits) * time::BIT;
        Self { end: at, ..journey }
    }
}
