//! A Z80 decoder for tight budgets, whose code is a tree of branches and not a table. A token takes under half the
//! time, and each word costs about [`LEAF_BYTES`].
//!
//! The stream differs in three ways, to keep the tree small and quick. There is one code. A literal's word names one of
//! the [`Groups`], and plain bits then choose its tile. The word for [`END`] follows the last token, so that nothing
//! counts cells.

mod groups;

use serde::Serialize;
use tilecram_asm::{Cpu, Error, byte_lines};

pub use self::groups::Groups;
use super::Tokens;
use super::code::Word;
use super::op::{Op, Symbol};
use super::routine::{Handler, handler};
use crate::Access;
use crate::map::stage::Spec;

/// A branch, and what leads from it to a token's code.
pub const LEAF_BYTES: u32 = 12;
/// No group has this number.
pub const END: Symbol = Symbol(255);
/// A relative jump can pass over the code of so many words.
const NEAR_WORDS: usize = 10;

#[derive(Serialize)]
struct Parameters {
    tree: Vec<Step>,
    ops: Vec<Handler>,
    tiles: String,
    /// The numbers below that of the first tile.
    missing: usize,
    base: Option<String>,
}

/// A part of the tree, in the order of its source.
#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
enum Step {
    /// Reads a bit, and goes on if it is 1.
    Branch {
        label: usize,
        is_near: bool,
    },
    /// Where that goes if it is 0.
    Zero {
        label: usize,
    },
    Copy {
        back: usize,
        bits: usize,
    },
    Run {
        op: usize,
        bits: usize,
    },
    Tile {
        high: usize,
        bits: u32,
    },
    End,
}

pub fn suits(spec: Spec) -> bool {
    spec.cpu == Cpu::Z80 && spec.access == Access::Whole
}

/// Copies whose distance fits a byte share their code.
pub fn is_near_copy(op: &Op) -> bool {
    matches!(op, Op::Copy { back: ..=256 })
}

pub fn text(coder: &Tokens, groups: &Groups, base: &[u8]) -> Result<String, Error> {
    let ops = &coder.design.ops;
    let leaf = |symbol: Symbol| match (symbol.as_run(), groups.0.get(symbol.index())) {
        (Some((op, bits)), _) if is_near_copy(&ops[op]) => {
            Step::Copy { back: ops[op].reach(), bits }
        }
        (Some((op, bits)), _) => Step::Run { op, bits },
        (None, Some(tiles)) => {
            let earlier = groups.0[..symbol.index()].iter();
            let start: usize = earlier.map(|tiles| 1 << groups::bits(tiles)).sum();
            Step::Tile { high: start >> groups::bits(tiles), bits: groups::bits(tiles) }
        }
        (None, None) => Step::End,
    };
    let mut tree = Vec::new();
    coder.codebook.codes.iter().for_each(|code| grow(&mut tree, &code.words(), 0, &leaf));
    let parameters = Parameters {
        tree,
        ops: ops.iter().map(|op| handler(op, byte_lines)).collect(),
        tiles: byte_lines(&groups.0.concat()),
        missing: groups.0.first().map_or(0, |tiles| groups::missing(tiles)),
        base: coder.design.base.is_some().then(|| byte_lines(base)),
    };
    Cpu::Z80.render(include_str!("z80.asm"), parameters)
}

/// Adds the steps for `words`, which count down, and agree in their first `depth` bits.
fn grow(tree: &mut Vec<Step>, words: &[(Symbol, Word)], depth: u32, leaf: &dyn Fn(Symbol) -> Step) {
    if let [] | [_] = words {
        return tree.extend(words.iter().map(|&(symbol, _)| leaf(symbol)));
    }
    let ones = words.partition_point(|(_, word)| word.bits >> (word.length - 1 - depth) & 1 == 1);
    let label = tree.len();
    tree.push(Step::Branch { label, is_near: ones <= NEAR_WORDS });
    grow(tree, &words[..ones], depth + 1, leaf);
    tree.push(Step::Zero { label });
    grow(tree, &words[ones..], depth + 1, leaf);
}
