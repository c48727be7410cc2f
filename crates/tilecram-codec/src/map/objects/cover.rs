//! Finds few objects that paint a screen.
//!
//! It picks them in reverse, the topmost first. Whatever an object hides is then free to be anything, so a platform can
//! run on behind a ladder.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{Object, Shape};

/// An object looks this many steps past its end for more of itself.
const MAX_GAP: usize = 4;
/// What hides an object may be partly hidden in turn, to this depth.
const MAX_DEPTH: usize = 3;

pub struct Painter<'a> {
    shapes: &'a [Shape],
    /// For each tile, the shapes that paint it, and at what offset.
    by_tile: Vec<Vec<(usize, usize)>>,
}

impl<'a> Painter<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        let mut by_tile = vec![Vec::new(); 256];
        for (number, shape) in shapes.iter().enumerate().filter(|(_, shape)| shape.sizes > 0) {
            for stroke in &shape.strokes {
                by_tile[usize::from(stroke.tile)].push((number, stroke.offset.into()));
            }
        }
        Self { shapes, by_tile }
    }

    /// The objects in the order to paint them. Seed 0 takes the largest first, and the others stray from that.
    pub fn cover(&self, cells: &[u8], background: u8, seed: u64) -> Option<Vec<Object>> {
        let hidden = vec![false; cells.len()];
        let mut cover =
            PartialCover { painter: self, cells, background, hidden, objects: Vec::new() };
        let mut waiting = cover.largest_first(seed);
        // A stamp may fit only once something else hides a part of it.
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.iter().for_each(|&cell| cover.paint(cell, 0));
            waiting.retain(|&cell| cover.is_wanted(cell));
            if waiting.len() == before {
                return None;
            }
        }
        cover.objects.reverse();
        Some(cover.without_redundant())
    }
}

/// For each cell, the last object that paints it.
pub fn owners(objects: &[Object], shapes: &[Shape], cells: usize) -> Vec<Option<usize>> {
    let mut owners = vec![None; cells];
    for (number, object) in objects.iter().enumerate() {
        object.cells(shapes).for_each(|(cell, _)| owners[cell] = Some(number));
    }
    owners
}

struct PartialCover<'a> {
    painter: &'a Painter<'a>,
    cells: &'a [u8],
    background: u8,
    hidden: Vec<bool>,
    objects: Vec<Object>,
}

impl PartialCover<'_> {
    fn is_wanted(&self, cell: usize) -> bool {
        !self.hidden[cell] && self.cells[cell] != self.background
    }

    /// The cells that need painting, by the size of an object that could paint them.
    fn largest_first(&self, seed: u64) -> Vec<usize> {
        let (mut rng, mut ranks) = (Rng::with_seed(seed), vec![0; self.cells.len()]);
        let mut wanted: Vec<_> =
            (0..self.cells.len()).filter(|&cell| self.is_wanted(cell)).collect();
        for &cell in &wanted {
            if ranks[cell] == 0
                && let Some((gain, object)) = self.best_through(cell)
            {
                let rank = gain * if seed == 0 { 1 } else { rng.u32(1..16) };
                object
                    .cells(self.painter.shapes)
                    .for_each(|(cell, _)| ranks[cell] = rank.max(ranks[cell]));
            }
        }
        wanted.sort_by_key(|&cell| Reverse(ranks[cell]));
        wanted
    }

    /// How many wanted cells one step of a shape paints. `None` if it would spoil one, or leave the screen.
    fn gain(&self, shape: &Shape, at: usize) -> Option<u32> {
        shape.strokes.iter().try_fold(0, |gain, stroke| {
            let cell = at + usize::from(stroke.offset);
            let fits = *self.cells.get(cell)? == stroke.tile || self.hidden[cell];
            fits.then(|| gain + u32::from(self.is_wanted(cell)))
        })
    }

    fn best_through(&self, cell: usize) -> Option<(u32, Object)> {
        let strokes = self.painter.by_tile[usize::from(self.cells[cell])].iter();
        let objects =
            strokes.filter_map(|&(shape, offset)| self.stretch(shape, cell.checked_sub(offset)?));
        objects.min_by_key(|&(gain, _)| Reverse(gain))
    }

    /// The longest object that has a step at `through`, without ends that paint nothing wanted.
    fn stretch(&self, number: usize, through: usize) -> Option<(u32, Object)> {
        let shape = &self.painter.shapes[number];
        let (step, sizes) = (usize::from(shape.step), usize::from(shape.sizes));
        let with_gain = |at: usize| Some((at, self.gain(shape, at)?));
        let behind = (0..sizes).map_while(|back| with_gain(through.checked_sub(back * step)?));
        let (at, _) = behind.filter(|&(_, gain)| gain > 0).last()?;
        let (mut size, mut total) = (0, 0);
        for (nth, gain) in (0..sizes).map_while(|nth| self.gain(shape, at + nth * step)).enumerate()
        {
            if gain > 0 {
                (size, total) = (nth + 1, total + gain);
            }
        }
        Some((total, Object { shape: number, at, size }))
    }

    /// The cells that part an object from more of itself, and that need objects of their own anyway.
    fn in_the_way(&self, object: Object, direction: isize) -> Option<Vec<usize>> {
        let shape = &self.painter.shapes[object.shape];
        let step = usize::from(shape.step);
        let mut at = if direction < 0 { object.at } else { object.at + (object.size - 1) * step };
        let mut blocking = Vec::new();
        for _ in 0..=MAX_GAP {
            at = at.checked_add_signed(direction * step as isize)?;
            if self.gain(shape, at).is_some_and(|gain| gain > 0) {
                return Some(blocking);
            }
            for stroke in &shape.strokes {
                let cell = at + usize::from(stroke.offset);
                if *self.cells.get(cell)? != stroke.tile && !self.hidden[cell] {
                    blocking.push(Some(cell).filter(|&cell| self.is_wanted(cell))?);
                }
            }
        }
        None
    }

    fn paint(&mut self, cell: usize, depth: usize) {
        while self.is_wanted(cell) {
            let Some((_, object)) = self.best_through(cell) else { return };
            let before = self.objects.len();
            if depth < MAX_DEPTH {
                let blocking = [-1, 1].map(|direction| self.in_the_way(object, direction));
                blocking
                    .into_iter()
                    .flatten()
                    .flatten()
                    .for_each(|cell| self.paint(cell, depth + 1));
            }
            if self.objects.len() == before {
                object.cells(self.painter.shapes).for_each(|(cell, _)| self.hidden[cell] = true);
                self.objects.push(object);
            }
        }
    }

    /// An object that was picked early may only repeat what one below it paints.
    fn without_redundant(self) -> Vec<Object> {
        let shapes = self.painter.shapes;
        let owners = owners(&self.objects, shapes, self.cells.len());
        let mut canvas = vec![self.background; self.cells.len()];
        let mut kept = Vec::new();
        for (number, object) in self.objects.into_iter().enumerate() {
            let is_needed =
                |(cell, _)| owners[cell] == Some(number) && canvas[cell] != self.cells[cell];
            if object.cells(shapes).any(is_needed) {
                object.cells(shapes).for_each(|(cell, tile)| canvas[cell] = tile);
                kept.push(object);
            }
        }
        kept
    }
}
