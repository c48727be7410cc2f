//! The areas, reduced to what decides whether their tiles merge.
//!
//! A tile's *shape* is which of its pixels are alike, whatever their colours. Only tiles of one shape can merge.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::pack::Set;
use crate::paint::{Area, Areas, units};
use crate::tiles::Flip;
use crate::{Code, Format};

/// A colour's place among all those of the areas.
pub type Colour = u8;
/// A palette, in which a slot may be free.
pub type Slots = Vec<Option<Colour>>;

/// A tile whose shape another has too.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub shape: usize,
    /// The colour of each part of the shape. A symmetrical shape has several ways to lie on the tile.
    pub facings: Vec<Vec<Colour>>,
}

/// Areas that are the same as far as merging goes.
pub struct Group {
    pub colours: Set,
    pub pieces: Range<usize>,
}

pub struct Model {
    /// In ascending order.
    codes: Vec<Code>,
    pub groups: Vec<Group>,
    pub pieces: Vec<Piece>,
    /// For each shape, the groups and pieces that have it.
    pub shapes: Vec<Vec<(usize, usize)>>,
    pub group_of_area: Vec<usize>,
}

/// Numbers things in the order that they are first met.
struct Numbering<T>(FxHashMap<T, usize>);

impl<T: Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }

    fn into_list(self) -> Vec<T> {
        let mut list = Vec::from_iter(self.0);
        list.sort_unstable_by_key(|&(_, number)| number);
        list.into_iter().map(|(thing, _)| thing).collect()
    }
}

impl Model {
    /// The areas fit at most 16 palettes of at most 16 colours.
    pub fn new(areas: &Areas, format: &Format) -> Self {
        let codes: BTreeSet<_> = areas.distinct.iter().flat_map(|area| &area.colours).collect();
        let codes: Vec<_> = codes.into_iter().copied().collect();
        let (mut shapes, mut kinds) = (Numbering::new(), Numbering::new());
        let kind = |area| kinds.number(describe(area, &codes, format, &mut shapes));
        let kind_of_area: Vec<_> = areas.distinct.iter().map(kind).collect();
        let kinds = kinds.into_list();
        let mut uses = vec![0; shapes.0.len()];
        kinds.iter().flat_map(|(_, pieces)| pieces).for_each(|piece| uses[piece.shape] += 1);

        let (mut shared, mut groups) = (Numbering::new(), Numbering::new());
        let group = |(colours, mut pieces): (Set, Vec<Piece>)| {
            pieces.retain(|piece| uses[piece.shape] > 1);
            pieces.iter_mut().for_each(|piece| piece.shape = shared.number(piece.shape));
            groups.number((colours, pieces))
        };
        let group_of_kind: Vec<_> = kinds.into_iter().map(group).collect();
        let mut model = Self {
            codes,
            groups: Vec::new(),
            pieces: Vec::new(),
            shapes: vec![Vec::new(); shared.0.len()],
            group_of_area: kind_of_area.iter().map(|&kind| group_of_kind[kind]).collect(),
        };
        groups.into_list().into_iter().for_each(|(colours, pieces)| model.add(colours, pieces));
        model
    }

    fn add(&mut self, colours: Set, pieces: Vec<Piece>) {
        let first = self.pieces.len();
        for piece in pieces {
            self.shapes[piece.shape].push((self.groups.len(), self.pieces.len()));
            self.pieces.push(piece);
        }
        self.groups.push(Group { colours, pieces: first..self.pieces.len() });
    }

    pub fn code(&self, colour: Colour) -> Code {
        self.codes[usize::from(colour)]
    }

    /// A slot is free if no area has its colour, or an earlier slot does.
    pub fn slots(&self, palettes: &[Vec<Code>]) -> Vec<Slots> {
        let slots = |palette: &Vec<Code>| {
            let slot = |(at, code)| {
                let colour = self.codes.binary_search(code).ok()?;
                (!palette[..at].contains(code)).then_some(colour as Colour)
            };
            palette.iter().enumerate().map(slot).collect()
        };
        palettes.iter().map(slots).collect()
    }
}

fn describe(
    area: &Area,
    codes: &[Code],
    format: &Format,
    shapes: &mut Numbering<Vec<u8>>,
) -> (Set, Vec<Piece>) {
    let number = |code: &Code| codes.partition_point(|other| other < code);
    let cell = format.cell();
    let piece = |(across, down): (usize, usize)| {
        let tile = area.pixels.crop(across * cell.width, down * cell.height, cell);
        let mut ways: Vec<_> =
            Flip::all(format.flips).map(|flip| outline(&flip.apply(tile.cells()))).collect();
        ways.sort_unstable();
        ways.dedup();
        let facings = ways.iter().take_while(|(shape, _)| *shape == ways[0].0);
        let facings = facings.map(|(_, parts)| parts.iter().map(|code| number(code) as Colour));
        let facings = facings.map(Iterator::collect).collect();
        Piece { shape: shapes.number(ways.swap_remove(0).0), facings }
    };
    let pieces: BTreeSet<_> = units(area.pixels.size(), cell).positions().map(piece).collect();
    (area.colours.iter().map(number).collect(), pieces.into_iter().collect())
}

/// Each pixel's component, with parts numbered as first met, and each component's colour.
fn outline(pixels: &[Code]) -> (Vec<u8>, Vec<Code>) {
    let mut parts = Vec::new();
    let mut component = |&code: &Code| {
        parts.iter().position(|&known| known == code).unwrap_or_else(|| {
            parts.push(code);
            parts.len() - 1
        }) as u8
    };
    (pixels.iter().map(&mut component).collect(), parts)
}
