//! The background with nothing in front of it: what each cell holds, and when.
//!
//! A cell that looks different for a moment has a sprite passing over it. One that stays different, or turns into a
//! tile that is common elsewhere, has been rewritten. The cheapest path through each cell's history decides.

use std::ops::Range;

use rayon::prelude::*;

use super::layout::Layout;
use crate::console::CELLS;
use crate::interner::Interner;
use crate::screen::{Block, Screen, UNSEEN, census};

/// Costs are in sixteenths of a byte of the stream.
const BYTE: usize = 16;
const REWRITE: usize = 3 * BYTE;
const NEW_TILE: usize = 14 * BYTE;
const TOO_MANY_COLOURS: usize = 400 * BYTE;
/// When more cells than this change at once, sprites cannot be the cause.
const BUSY_CELLS: usize = 160;
/// Appearances decided together.
const CHUNK: usize = 64;

/// A cell holds a block during some stills.
#[derive(Clone)]
pub struct Span {
    pub cell: usize,
    pub stills: Range<usize>,
    pub block: Block,
}

/// A cell looks the same, as far as it can be seen, during some stills.
struct Appearance {
    stills: Range<usize>,
    block: usize,
}

/// What is known of a still.
pub struct Observation<'a> {
    pub layout: &'a Layout,
    pub frames: Range<usize>,
    /// The artist has said that nothing in its screen is a sprite.
    pub is_clean: bool,
}

struct History<'a> {
    stills: &'a [Observation<'a>],
    blocks: Interner<Block>,
    /// For each block, how many appearances it makes.
    uses: Vec<usize>,
    /// For each still, how many cells have just changed.
    changes: Vec<usize>,
    cells: Vec<Vec<Appearance>>,
}

/// Spans that cover every cell for as long as it is on screen, in order of their start.
pub fn recover(stills: &[Observation], screen: impl Fn(usize) -> Screen) -> Vec<Span> {
    let history = History::of(stills, screen);
    let of_cell = |cell: usize| {
        let visits = history.cells[cell].chunk_by(|a, b| a.stills.end == b.stills.start);
        visits.flat_map(|visit| history.explain(cell, visit)).collect::<Vec<_>>()
    };
    let mut spans: Vec<_> = (0..CELLS).into_par_iter().flat_map_iter(of_cell).collect();
    spans.sort_by_key(|span| span.stills.start);
    spans
}

impl<'a> History<'a> {
    fn of(stills: &'a [Observation<'a>], screen: impl Fn(usize) -> Screen) -> Self {
        let cells = (0..CELLS).map(|_| Vec::new()).collect();
        let mut history = Self {
            stills,
            blocks: Interner::default(),
            uses: Vec::new(),
            changes: vec![0; stills.len()],
            cells,
        };
        let mut open: Vec<Option<Span>> = vec![None; CELLS];
        for (still, observation) in stills.iter().enumerate() {
            for visible in observation.layout.visible_cells(&screen(still)) {
                let (cell, block) = (visible.cell, visible.block);
                if let Some(span) = open[cell].as_mut().filter(|span| span.stills.end == still) {
                    if merge(&mut span.block, &block) {
                        span.stills.end += 1;
                        continue;
                    }
                    history.changes[still] += 1;
                }
                history.close(open[cell].replace(Span { cell, stills: still..still + 1, block }));
            }
        }
        open.into_iter().for_each(|span| history.close(span));
        history
    }

    fn close(&mut self, span: Option<Span>) {
        let Some(Span { cell, stills, block }) = span else { return };
        let block = self.blocks.intern(block);
        self.uses.resize(self.blocks.len(), 0);
        self.uses[block] += 1;
        self.cells[cell].push(Appearance { stills, block });
    }

    fn frames(&self, appearance: &Appearance) -> usize {
        self.stills[appearance.stills.end - 1].frames.end
            - self.stills[appearance.stills.start].frames.start
    }

    /// The spans of one unbroken time on screen.
    fn explain(&self, cell: usize, visit: &[Appearance]) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        let mut held = None;
        // Only the first half of a chunk is final, so that every choice has seen what follows it.
        for start in (0..visit.len()).step_by(CHUNK / 2) {
            let chunk = &visit[start..visit.len().min(start + CHUNK)];
            for (appearance, block) in
                chunk.iter().zip(self.cheapest_blocks(chunk, held)).take(CHUNK / 2)
            {
                match spans.last_mut() {
                    Some(last) if last.block == block => last.stills.end = appearance.stills.end,
                    _ => spans.push(Span { cell, stills: appearance.stills.clone(), block }),
                }
                held = Some(block);
            }
        }
        spans
    }

    /// What the cell should hold during each appearance, starting from `held`.
    fn cheapest_blocks(&self, chunk: &[Appearance], held: Option<Block>) -> Vec<Block> {
        let mut choices = Interner::default();
        let seen = chunk.iter().map(|appearance| self.blocks[appearance.block]);
        for block in held
            .into_iter()
            .chain(seen)
            .chain((chunk.len() > 2).then(|| self.commonest_pixels(chunk)))
        {
            choices.intern(block);
        }
        let prices: Vec<_> = choices.iter().map(|block| self.price(block)).collect();
        let mut totals = prices.clone();
        if held.is_some() {
            totals[0] = 0;
        }
        let cheapest = |totals: &[usize]| {
            (0..totals.len()).min_by_key(|&choice| totals[choice]).expect("a choice")
        };
        let mut came_from = Vec::new();
        for appearance in chunk {
            let leader = cheapest(&totals);
            let step = |choice: usize| {
                let (total, from) =
                    (totals[choice], choice).min((totals[leader] + prices[choice] + 1, leader));
                (total + self.sprite_cost(appearance, &choices[choice]), from)
            };
            let (next, from): (Vec<_>, Vec<_>) = (0..choices.len()).map(step).unzip();
            totals = next;
            came_from.push(from);
        }
        let mut choice = cheapest(&totals);
        let mut blocks: Vec<_> = came_from
            .iter()
            .rev()
            .map(|from| {
                let to = choice;
                choice = from[to];
                choices[to]
            })
            .collect();
        blocks.reverse();
        blocks
    }

    /// The background of a cell that is never seen whole.
    fn commonest_pixels(&self, chunk: &[Appearance]) -> Block {
        std::array::from_fn(|pixel| {
            let counts =
                census(chunk.iter().map(|appearance| self.blocks[appearance.block][pixel]));
            counts.first().map_or(UNSEEN, |&(colour, _)| colour)
        })
    }

    fn price(&self, block: &Block) -> usize {
        let uses = self.blocks.find(block).map_or(1, |block| self.uses[block]);
        REWRITE + NEW_TILE / uses + if census(*block).len() > 4 { TOO_MANY_COLOURS } else { 0 }
    }

    /// The cost of leaving to sprites whatever `block` gets wrong.
    fn sprite_cost(&self, appearance: &Appearance, block: &Block) -> usize {
        let seen = &self.blocks[appearance.block];
        let wrong =
            seen.iter().zip(block).filter(|&(&seen, &held)| seen != held && seen != UNSEEN).count();
        let start = appearance.stills.start;
        match wrong {
            0 => 0,
            _ if self.stills[start].is_clean || self.changes[start] > BUSY_CELLS => {
                2 * TOO_MANY_COLOURS
            }
            _ => BYTE + wrong / 2 + self.frames(appearance) * BYTE * 3 / 4,
        }
    }
}

/// Adds to `known` what `seen` shows of it, unless they disagree.
fn merge(known: &mut Block, seen: &Block) -> bool {
    if known == seen {
        return true;
    }
    let agree = known
        .iter()
        .zip(seen)
        .all(|(&known, &seen)| known == seen || known == UNSEEN || seen == UNSEEN);
    if agree {
        known.iter_mut().zip(seen).for_each(|(known, &seen)| *known = seen.min(*known));
    }
    agree
}
