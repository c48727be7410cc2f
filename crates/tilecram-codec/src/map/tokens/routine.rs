//! The decoder's source, and its tables.
//!
//! A symbol is one byte. Runs take the top values, counting down through the ops of class 0, then of class 1, and so
//! on. The decoder adds the number of ops until that carries, reading one bit of length each time, and is left with
//! the op. Tiles take the rest, turned by `shift` if some of them lie among the top values.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, byte_lines, render};

use super::code::Code;
use super::op::{Op, Symbol};
use super::{NAME, Tokens};
use crate::map::stage::Spec;
use crate::{Access, Routine, templates};

#[derive(Serialize)]
struct Parameters {
    access: Access,
    area: usize,
    /// The ops that have a test of their own. Copies come after them.
    tested: Vec<Handler>,
    copies: Vec<usize>,
    /// How far back each op reads.
    backs: Vec<usize>,
    /// How many values name runs.
    runs: usize,
    shift: u8,
    literal_code: bool,
    background: Option<u8>,
    codes: Vec<String>,
    base: Option<String>,
}

#[derive(Default, Serialize)]
struct Handler {
    kind: &'static str,
    back: usize,
    /// The tile to fill with, the step, or the first tile in the table.
    value: u8,
    table: String,
}

pub fn routine(coder: &Tokens, spec: Spec, base: &[u8]) -> Result<Routine, Error> {
    let ops = &coder.design.ops;
    let symbols = || coder.codes.iter().flat_map(Code::symbols);
    let depth = |(op, class): (usize, usize)| (class + 1) * ops.len() - op;
    let runs = symbols().filter_map(Symbol::as_run).map(depth).max().unwrap_or(0);
    let tiles: Vec<_> = symbols().filter(|s| s.op().is_none()).map(|s| s.0 as u8).collect();
    let clears =
        |&shift: &u8| tiles.iter().all(|t| usize::from(t.wrapping_sub(shift)) + runs < 256);
    let shift = (0..=255).find(clears).unwrap_or(0);
    let value = |symbol: Symbol| match symbol.as_run() {
        Some(run) => (depth(run) as u8).wrapping_neg(),
        None => (symbol.0 as u8).wrapping_sub(shift),
    };
    let table = |code| match spec.cpu {
        Cpu::Mos6502 => indexed_table(code, value),
        // These subtract `runs` to tell runs from tiles, so that the carry suits them.
        Cpu::Z80 | Cpu::Sm83 => relative_table(code, |s| value(s).wrapping_add(runs as u8)),
    };
    let parameters = Parameters {
        access: spec.access,
        area: spec.size.area(),
        tested: ops.iter().filter_map(handler).collect(),
        copies: ops.iter().filter(|op| matches!(op, Op::Copy { .. })).map(Op::reach).collect(),
        backs: ops.iter().map(Op::reach).collect(),
        runs,
        shift,
        literal_code: coder.design.contexts.literal,
        background: coder.design.contexts.background,
        codes: coder.codes.iter().map(table).collect(),
        base: coder.design.base.is_some().then(|| byte_lines(base)),
    };
    let text = templates!().render(spec.cpu, &parameters)?
        + &render(include_str!("tables.asm"), &parameters)?;
    Ok(Routine { name: NAME.into(), text, takes_length: spec.access == Access::Rows })
}

fn handler(op: &Op) -> Option<Handler> {
    let (kind, value, table) = match op {
        Op::Keep => ("keep", 0, String::new()),
        Op::Follow { first, table, .. } => ("follow", *first, byte_lines(table)),
        Op::Fill { tile } => ("fill", *tile, String::new()),
        Op::Step { by, .. } => ("step", *by, String::new()),
        Op::Verbatim => ("verbatim", 0, String::new()),
        Op::Far { .. } => ("far", 0, String::new()),
        Op::Copy { .. } => return None,
    };
    Some(Handler { kind, back: op.reach(), value, table })
}

/// For a decoder that holds the distance from its level's byte to a symbol. Each bit doubles that and takes away the
/// bit and the last level's byte, and it has found a symbol when it is under this level's.
fn relative_table(code: &Code, value: impl Fn(Symbol) -> u8) -> String {
    let depth = code.0.len();
    let mut limits: Vec<_> =
        code.totals().enumerate().map(|(level, total)| (total + depth + 1 - level) as u8).collect();
    // The decoder starts from zero, not from the root's distance.
    limits[0] = limits[0].wrapping_neg();
    byte_lines(&limits) + &byte_lines(&code.symbols().map(value).collect::<Vec<_>>())
}

/// For a decoder that holds an index into the whole table, whose symbols run backwards from its end. Each bit doubles
/// that, adds the bit and takes away the last level's byte, and it has found a symbol when it is not under this
/// level's.
fn indexed_table(code: &Code, value: impl Fn(Symbol) -> u8) -> String {
    let mut limits: Vec<_> =
        code.totals().map(|total| (code.table_bytes() - total) as u8).collect();
    limits[0] = 2_u8.wrapping_sub(limits[0]);
    byte_lines(&limits) + &byte_lines(&code.symbols().rev().map(value).collect::<Vec<_>>())
}
