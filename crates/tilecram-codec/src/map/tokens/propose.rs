//! Changes to a design that its tokens suggest.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::op::{Op, Token};
use super::{Contexts, Design};
use crate::Access;
use crate::map::stage::Spec;

/// By rows, each row that the decoder looks back at costs a row of RAM.
pub const ROWS_BACK: usize = 2;

pub fn first(spec: Spec, surround: u8) -> Design {
    let width = spec.size.width;
    let mut backs = vec![1, 2, 3, 4, width - 1, width, width + 1, 2 * width, 3 * width, 4 * width];
    backs.retain(|back| (1..=farthest(spec)).contains(back));
    backs.sort_unstable();
    backs.dedup();
    let ops = backs.into_iter().map(|back| Op::Copy { back }).collect();
    Design { ops, contexts: Contexts::default(), base: None, surround }
}

fn farthest(spec: Spec) -> usize {
    if spec.access == Access::Rows { ROWS_BACK * spec.size.width } else { spec.size.area() - 1 }
}

/// For each of the `old` ops, its place among the `new`. A table that has been refitted is still the same op.
pub fn successors(old: &[Op], new: &[Op]) -> Vec<Option<usize>> {
    let refitted = |op: &Op, other: &Op| {
        matches!((op, other), (Op::Follow { back, .. }, Op::Follow { back: same, .. }) if back == same)
            && !old.contains(other)
    };
    let place = |op| {
        let same = new.iter().position(|other| other == op);
        same.or_else(|| new.iter().position(|other| refitted(op, other)))
    };
    old.iter().map(place).collect()
}

/// Cuts from each table the ends that no token reads.
pub fn trim_tables(ops: &mut [Op], canvases: &[&Canvas], parses: &[Vec<Token>]) {
    for (place, op) in ops.iter_mut().enumerate() {
        let Op::Follow { back, first, table } = op else { continue };
        let (mut low, mut high) = (u8::MAX, 0);
        for (canvas, tokens) in canvases.iter().zip(parses) {
            for token in tokens.iter().filter(|token| token.symbol.op() == Some(place)) {
                for &tile in &canvas.cells[token.at - *back..][..token.length] {
                    (low, high) = (low.min(tile), high.max(tile));
                }
            }
        }
        if low <= high {
            *table = table[usize::from(low - *first)..=usize::from(high - *first)].to_vec();
            *first = low;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    AddTable,
    RefitTable,
    LiteralCode,
    BackgroundCode,
    Base,
    AddFar,
    AddStep,
    AddFill,
    AddCopy,
    AddVerbatim,
    Drop,
}

impl Change {
    /// Those that usually gain most come first, in case the work runs out.
    pub fn all() -> [Self; 11] {
        use Change::*;
        [
            AddTable,
            RefitTable,
            Base,
            AddFar,
            AddStep,
            AddFill,
            BackgroundCode,
            LiteralCode,
            AddVerbatim,
            Drop,
            AddCopy,
        ]
    }

    pub fn designs(self, parsed: Parsed<'_>, spec: Spec) -> Vec<Design> {
        let design = parsed.design;
        let with = |ops: Vec<Op>| {
            let new = ops
                .into_iter()
                .filter(|op| !design.ops.contains(op) && op.reach() <= farthest(spec));
            new.map(|op| Design { ops: [&design.ops[..], &[op]].concat(), ..design.clone() })
                .collect()
        };
        let under = |contexts| Design { contexts, ..design.clone() };
        let neighbours = [spec.size.width, 1];
        match self {
            Self::AddTable => {
                with(neighbours.iter().filter_map(|&back| parsed.table(back, None)).collect())
            }
            Self::RefitTable => parsed.refitted(),
            Self::LiteralCode => {
                vec![under(Contexts { literal: !design.contexts.literal, ..design.contexts })]
            }
            Self::BackgroundCode => {
                let background =
                    if design.contexts.background.is_some() { None } else { parsed.background() };
                vec![under(Contexts { background, ..design.contexts })]
            }
            Self::Base if spec.access == Access::Rows => Vec::new(),
            Self::Base => parsed.with_base().into_iter().collect(),
            Self::AddFar => with(vec![Op::Far { reach: farthest(spec).clamp(1, 256) }]),
            Self::AddStep => with(parsed.step(neighbours)),
            Self::AddFill => with(parsed.fill()),
            Self::AddCopy => with(parsed.copy(farthest(spec).min(256))),
            Self::AddVerbatim => with(vec![Op::Verbatim]),
            Self::Drop => parsed.dropped(),
        }
    }
}

/// A design, and the tokens that it gave.
#[derive(Clone, Copy)]
pub struct Parsed<'a> {
    pub design: &'a Design,
    pub canvases: &'a [Canvas],
    pub parses: &'a [Vec<Token>],
}

fn most_common<K: Ord + std::hash::Hash>(votes: impl Iterator<Item = K>) -> Option<K> {
    let mut counts = FxHashMap::<K, usize>::default();
    votes.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_iter().map(|(key, count)| (count, Reverse(key))).max().map(|(_, Reverse(key))| key)
}

impl Parsed<'_> {
    fn tokens(&self) -> impl Iterator<Item = (&Canvas, Token)> {
        let screens = self.canvases.iter().zip(self.parses);
        screens.flat_map(|(canvas, tokens)| tokens.iter().map(move |&token| (canvas, token)))
    }

    /// Each token that has another straight after it, with that one.
    fn pairs(&self) -> impl Iterator<Item = (&Canvas, Token, Token)> {
        let pairs = self.tokens().zip(self.tokens().skip(1));
        pairs
            .filter(|((_, one), (_, next))| one.end() == next.at)
            .map(|((c, one), (_, next))| (c, one, next))
    }

    fn background(&self) -> Option<u8> {
        let runs = self.tokens().filter(|(_, token)| token.symbol.op().is_some());
        most_common(runs.map(|(canvas, token)| canvas.cells[token.end() - 1]))
    }

    /// The tile that most often takes two tokens for a run of it.
    fn fill(&self) -> Vec<Op> {
        let votes = self.pairs().filter(|(canvas, one, next)| {
            canvas.repeats(one.at + 1, 1) + 1 >= one.length + next.length
        });
        let fills = votes.map(|(canvas, one, _)| Op::Fill { tile: canvas.cells[one.at] });
        most_common(fills.filter(|op| !self.design.ops.contains(op))).into_iter().collect()
    }

    /// The commonest difference between a literal and a neighbour.
    fn step(&self, backs: [usize; 2]) -> Vec<Op> {
        let literals = self.tokens().filter(|(_, token)| token.symbol.is_literal(&self.design.ops));
        let steps = literals.flat_map(|(Canvas { cells, .. }, Token { at, .. })| {
            let backs = backs.into_iter().filter(move |&back| back <= at);
            backs.map(move |back| Op::Step { back, by: cells[at].wrapping_sub(cells[at - back]) })
        });
        let is_new =
            |op: &Op| !matches!(op, Op::Step { by: 0, .. }) && !self.design.ops.contains(op);
        most_common(steps.filter(is_new)).into_iter().collect()
    }

    /// The distance that most often covers two tokens in one.
    fn copy(&self, farthest: usize) -> Vec<Op> {
        let mut votes = vec![0; farthest + 1];
        for (canvas, one, next) in self.pairs() {
            let wanted = &canvas.cells[one.at..next.end()];
            for (back, votes) in votes.iter_mut().enumerate().take(one.at + 1).skip(1) {
                let source = &canvas.cells[one.at - back..][..wanted.len()];
                *votes += usize::from(source[0] == wanted[0] && source.iter().eq(wanted));
            }
        }
        let new = (1..=farthest).filter(|&back| !self.design.ops.contains(&Op::Copy { back }));
        new.min_by_key(|&back| Reverse(votes[back]))
            .map(|back| Op::Copy { back })
            .into_iter()
            .collect()
    }

    /// The best table for cells `back` apart, as a new op or in place of op `own`.
    fn table(&self, back: usize, own: Option<usize>) -> Option<Op> {
        let ops = &self.design.ops;
        let mut votes = vec![[0_i64; 256]; 256];
        for (Canvas { cells, .. }, token) in self.tokens() {
            let weight = match token.symbol.op() {
                _ if token.symbol.is_literal(ops) => 4,
                op if op == own => 4,
                Some(op) if matches!(ops[op], Op::Follow { back: same, .. } if same == back) => 0,
                _ if own.is_none() => 2,
                _ => i64::from(token.length < 4) * 2,
            };
            // A token is saved or lost only once, however often it repeats a pair.
            let mut last = None;
            for at in token.at.max(back)..token.end() {
                let pair = (cells[at - back], cells[at]);
                if last.replace(pair) != Some(pair) {
                    votes[usize::from(pair.0)][usize::from(pair.1)] += weight;
                }
            }
        }
        let winner =
            |votes: &[i64; 256]| votes.iter().copied().zip(0..=255).max().unwrap_or_default();
        let winners: Vec<(i64, u8)> = votes.iter().map(winner).collect();
        // Votes are roughly bits, and each entry costs eight.
        let (mut best, mut start, mut sum) = ((0, 0, 0), 0, 0);
        for (tile, (votes, _)) in winners.iter().enumerate() {
            if sum <= 0 {
                (start, sum) = (tile, 0);
            }
            sum += votes - 8;
            best = best.max((sum, start, tile + 1));
        }
        let (gain, start, end) = best;
        let table = winners[start..end].iter().map(|&(_, tile)| tile).collect();
        (gain > 0).then_some(Op::Follow { back, first: start as u8, table })
    }

    fn refitted(&self) -> Vec<Design> {
        let refit = |(place, op): (usize, &Op)| {
            let Op::Follow { back, .. } = op else { return None };
            let mut design = self.design.clone();
            design.ops[place] = self.table(*back, Some(place)).filter(|new| new != op)?;
            Some(design)
        };
        self.design.ops.iter().enumerate().filter_map(refit).collect()
    }

    /// With a base that holds each tile which a third of the screens agree on.
    fn with_base(&self) -> Option<Design> {
        let Parsed { design, canvases, .. } = *self;
        if design.base.is_some() || canvases.len() < 3 {
            return None;
        }
        let agreed = |at: usize| {
            let tiles = || canvases.iter().map(move |canvas| canvas.cells[at]);
            let is_common =
                |&tile: &u8| tiles().filter(|&t| t == tile).count() * 3 > canvases.len();
            most_common(tiles()).filter(is_common).unwrap_or(design.surround)
        };
        let base: Vec<_> = (0..canvases[0].cells.len()).map(agreed).collect();
        let ops = [&design.ops[..], &[Op::Keep]].concat();
        base.iter().any(|&tile| tile != base[0]).then(|| Design {
            ops,
            base: Some(base),
            ..design.clone()
        })
    }

    /// Without each op in turn, the least used first.
    fn dropped(&self) -> Vec<Design> {
        let mut uses: Vec<_> = (0..self.design.ops.len()).map(|place| (0, place)).collect();
        self.tokens().filter_map(|(_, token)| token.symbol.op()).for_each(|op| uses[op].0 += 1);
        uses.sort_unstable();
        let without = |(_, place): (usize, usize)| {
            let mut design = self.design.clone();
            if design.ops.remove(place) == Op::Keep {
                design.base = None;
            }
            design
        };
        uses.into_iter().map(without).collect()
    }
}
