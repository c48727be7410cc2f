//! Roughly what each part of the decoders takes, counted from their source. It steers the parse, and nothing that is
//! reported comes from it.

use tilecram_asm::Cpu;

use super::op::{Op, Symbol};
use super::{Design, unrolled};

#[derive(Clone, Debug)]
pub struct Timing {
    pub is_unrolled: bool,
    pub call: u64,
    /// For each bit of a code word.
    pub bit: u64,
    extra_bit: u64,
    literal: u64,
    /// For each op, starting a run and writing one cell.
    ops: Vec<(u64, u64)>,
}

impl Timing {
    pub fn new(design: &Design, cpu: Cpu, is_unrolled: bool) -> Self {
        if is_unrolled { Self::unrolled(design) } else { Self::looped(design, cpu) }
    }

    fn unrolled(design: &Design) -> Self {
        let op = |op: &Op| match op {
            _ if unrolled::is_near_copy(op) => (69, 21),
            Op::Copy { .. } => (88, 21),
            Op::Far { .. } => (108, 21),
            Op::Verbatim => (42, 21),
            Op::Keep => (70, 0),
            Op::Fill { .. } => (62, 26),
            Op::Step { back: 1, .. } => (72, 33),
            Op::Step { .. } => (95, 46),
            Op::Follow { back: 1, .. } => (92, 59),
            Op::Follow { .. } => (74, 87),
        };
        let ops = design.ops.iter().map(op).collect();
        Self { is_unrolled: true, call: 300, bit: 28, extra_bit: 26, literal: 94, ops }
    }

    fn looped(design: &Design, cpu: Cpu) -> Self {
        let on = |z80: u64, mos6502: u64, sm83: u64| match cpu {
            Cpu::Z80 => z80,
            Cpu::Mos6502 => mos6502,
            Cpu::Sm83 => sm83,
        };
        let token = on(79, 37, 28)
            + u64::from(design.contexts.codes() > 1) * on(6, 14, 3)
            + u64::from(design.contexts.background.is_some()) * on(22, 5, 8);
        let is_copy = |op: &Op| matches!(op, Op::Copy { .. });
        let tested = design.ops.iter().filter(|op| !is_copy(op)).count();
        let op = |(place, op): (usize, &Op)| {
            let (start, cell) = match op {
                Op::Keep => (on(15, 3, 2), on(19, 20, 6)),
                Op::Follow { back: 1, .. } => (on(21, 3, 7), on(59, 26, 17)),
                Op::Follow { .. } => (on(2, 3, 1), on(87, 26, 24)),
                Op::Fill { .. } => (on(15, 3, 5), on(26, 16, 8)),
                Op::Step { .. } => (on(23, 3, 6), on(46, 24, 12)),
                Op::Verbatim => (on(23, 3, 8), on(39, 44, 10)),
                Op::Far { .. } => (on(92, 30, 20), on(21, 20, 10)),
                Op::Copy { .. } => (on(65, 0, 14), on(21, 20, 10)),
            };
            (token + on(39, 35, 24) + place.min(tested) as u64 * on(16, 5, 4) + start, cell)
        };
        Self {
            is_unrolled: false,
            call: on(120, 40, 30),
            bit: on(63, 31, 18),
            extra_bit: on(54, 23, 15),
            literal: token + on(16, 8, 3),
            ops: design.ops.iter().enumerate().map(op).collect(),
        }
    }

    /// For a token whose word has `length` bits, apart from its run's cells.
    pub fn token(&self, symbol: Symbol, length: u32) -> u64 {
        let rest = |(op, class): (usize, usize)| self.ops[op].0 + class as u64 * self.extra_bit;
        u64::from(length) * self.bit + symbol.as_run().map_or(self.literal, rest)
    }

    pub fn cell(&self, op: usize) -> u64 {
        self.ops[op].1
    }
}
