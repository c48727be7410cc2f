//! The decoder's source, and its tables.
//!
//! A symbol is one byte. Runs take the top values, counting down through the ops of class 0, then of class 1, and so
//! on. The decoder adds the number of ops until that carries, reading one bit of length each time, and is left with
//! the op. Tiles take the rest, turned by `shift` if some of them lie among the top values.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, byte_lines, render};

use super::code::Code;
use super::op::{Op, Symbol};
use super::{NAME, Tokens, unrolled};
use crate::map::portable::{Stage, numbers};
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
pub struct Handler {
    kind: &'static str,
    back: usize,
    /// The tile to fill with, the step, or the first tile in the table.
    value: u8,
    table: String,
}

/// The parameters of `decoder.c`.
#[derive(Serialize)]
struct CParameters {
    access: Access,
    ops: Vec<Handler>,
    runs: usize,
    shift: u8,
    literal_code: bool,
    background: Option<u8>,
    codes: Vec<String>,
    base: Option<String>,
}

/// The byte that stands for each symbol.
#[derive(Clone, Copy)]
struct Values {
    ops: usize,
    /// How many values name runs.
    runs: usize,
    shift: u8,
}

impl Values {
    fn new(coder: &Tokens) -> Self {
        let mut values = Self { ops: coder.design.ops.len(), runs: 0, shift: 0 };
        let symbols = || coder.codebook.codes.iter().flat_map(Code::symbols);
        let depths = symbols().filter_map(Symbol::as_run).map(|run| values.depth(run));
        values.runs = depths.max().unwrap_or(0);
        let tiles: Vec<_> = symbols().filter(|s| s.op().is_none()).map(|s| s.0 as u8).collect();
        let clears = |&shift: &u8| {
            tiles.iter().all(|tile| usize::from(tile.wrapping_sub(shift)) + values.runs < 256)
        };
        Self { shift: (0..=255).find(clears).unwrap_or(0), ..values }
    }

    fn depth(self, (op, class): (usize, usize)) -> usize {
        (class + 1) * self.ops - op
    }

    fn of(self, symbol: Symbol) -> u8 {
        match symbol.as_run() {
            Some(run) => (self.depth(run) as u8).wrapping_neg(),
            None => (symbol.0 as u8).wrapping_sub(self.shift),
        }
    }
}

pub fn in_c(coder: &Tokens, spec: Spec, base: &[u8]) -> Result<Stage, Error> {
    let (design, values) = (&coder.design, Values::new(coder));
    let level = |level: &Vec<Symbol>| {
        [vec![level.len() as u8], level.iter().map(|&symbol| values.of(symbol)).collect()].concat()
    };
    // A code that no token uses is empty, which an array in C cannot be.
    let table = |Code(levels): &Code| match &levels[..] {
        [] => vec![0],
        _ => levels.iter().flat_map(level).collect(),
    };
    let codes = Vec::from_iter(coder.codebook.codes.iter().map(table));
    let usual = design.ops.iter().map(|op| match op {
        Op::Follow { table, .. } => table.len(),
        _ => 0,
    });
    let parameters = CParameters {
        access: spec.access,
        ops: design.ops.iter().map(|op| handler(op, |table| numbers(table))).collect(),
        runs: values.runs,
        shift: values.shift,
        literal_code: design.contexts.literal,
        background: design.contexts.background,
        codes: codes.iter().map(numbers).collect(),
        base: design.base.is_some().then(|| numbers(base)),
    };
    Ok(Stage {
        text: render(include_str!("decoder.c"), parameters)?,
        table_bytes: codes.iter().map(Vec::len).chain(usual).sum::<usize>() + base.len(),
        code_bytes: 400 + 20 * design.ops.len(),
    })
}

pub fn routine(coder: &Tokens, spec: Spec, base: &[u8]) -> Result<Routine, Error> {
    let text = match &coder.codebook.groups {
        Some(groups) => unrolled::text(coder, groups, base)?,
        None => looped(coder, spec, base)?,
    };
    Ok(Routine { name: NAME.into(), text, takes_length: spec.access == Access::Rows })
}

fn looped(coder: &Tokens, spec: Spec, base: &[u8]) -> Result<String, Error> {
    let (ops, values) = (&coder.design.ops, Values::new(coder));
    let (Values { runs, shift, .. }, value) = (values, |symbol| values.of(symbol));
    let tested = ops.iter().filter(|op| !matches!(op, Op::Copy { .. }));
    let table = |code| match spec.cpu {
        Cpu::Mos6502 => indexed_table(code, value),
        // These subtract `runs` to tell runs from tiles, so that the carry suits them.
        Cpu::Z80 | Cpu::Sm83 => relative_table(code, |s| value(s).wrapping_add(runs as u8)),
    };
    let parameters = Parameters {
        access: spec.access,
        area: spec.size.area(),
        tested: tested.map(|op| handler(op, byte_lines)).collect(),
        copies: ops.iter().filter(|op| matches!(op, Op::Copy { .. })).map(Op::reach).collect(),
        backs: ops.iter().map(Op::reach).collect(),
        runs,
        shift,
        literal_code: coder.design.contexts.literal,
        background: coder.design.contexts.background,
        codes: coder.codebook.codes.iter().map(table).collect(),
        base: coder.design.base.is_some().then(|| byte_lines(base)),
    };
    Ok(templates!().render(spec.cpu, &parameters)?
        + &render(include_str!("tables.asm"), &parameters)?)
}

pub fn handler(op: &Op, listed: fn(&[u8]) -> String) -> Handler {
    let (kind, value, table) = match op {
        Op::Keep => ("keep", 0, String::new()),
        Op::Follow { first, table, .. } => ("follow", *first, listed(table)),
        Op::Fill { tile } => ("fill", *tile, String::new()),
        Op::Step { by, .. } => ("step", *by, String::new()),
        Op::Verbatim => ("verbatim", 0, String::new()),
        Op::Far { .. } => ("far", 0, String::new()),
        Op::Copy { .. } => ("copy", 0, String::new()),
    };
    Handler { kind, back: op.reach(), value, table }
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
