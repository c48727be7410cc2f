//! The areas, reduced to what decides whether their tiles merge.
//!
//! A tile's *shape* is which of its pixels are alike, whatever their colours. Only tiles of one shape can merge.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::areas::{Area, Areas};
use crate::pack::Set;
use crate::painted::units;
use crate::tiles::Flip;
use crate::{Code, Format};

/// A colour's place among all those of the areas.
pub type Colour = u8;
/// A palette, in which a slot may be free.
pub type Slots = Vec<Option<Colour>>;

/// A tile whose shape another has too.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SharedTile {
    pub shape: usize,
    /// The colour of each part of the shape. A symmetrical shape has several ways to lie on the tile.
    pub orientations: Vec<Vec<Colour>>,
}

/// Areas that are the same as far as merging goes.
pub struct Group {
    pub colours: Set,
    pub tiles: Range<usize>,
}

pub struct Model {
    /// In ascending order.
    codes: Vec<Code>,
    pub groups: Vec<Group>,
    pub tiles: Vec<SharedTile>,
    /// For each shape, the groups and tiles that have it.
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
        kinds.iter().flat_map(|(_, tiles)| tiles).for_each(|tile| uses[tile.shape] += 1);

        let (mut shared, mut groups) = (Numbering::new(), Numbering::new());
        let group = |(colours, mut tiles): (Set, Vec<SharedTile>)| {
            tiles.retain(|tile| uses[tile.shape] > 1);
            tiles.iter_mut().for_each(|tile| tile.shape = shared.number(tile.shape));
            groups.number((colours, tiles))
        };
        let group_of_kind: Vec<_> = kinds.into_iter().map(group).collect();
        let mut model = Self {
            codes,
            groups: Vec::new(),
            tiles: Vec::new(),
            shapes: vec![Vec::new(); shared.0.len()],
            group_of_area: kind_of_area.iter().map(|&kind| group_of_kind[kind]).collect(),
        };
        groups.into_list().into_iter().for_each(|(colours, tiles)| model.add(colours, tiles));
        model
    }

    fn add(&mut self, colours: Set, tiles: Vec<SharedTile>) {
        let first = self.tiles.len();
        for tile in tiles {
            self.shapes[tile.shape].push((self.groups.len(), self.tiles.len()));
            self.tiles.push(tile);
        }
        self.groups.push(Group { colours, tiles: first..self.tiles.len() });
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
) -> (Set, Vec<SharedTile>) {
    let number = |code: &Code| codes.partition_point(|other| other < code);
    let cell = format.cell();
    let shared = |(across, down): (usize, usize)| {
        let tile = area.pixels.crop(across * cell.width, down * cell.height, cell);
        let mut ways: Vec<_> = Flip::all(format.flips)
            .map(|flip| shape_of(&flip.apply_to(tile.cells(), cell)))
            .collect();
        ways.sort_unstable();
        ways.dedup();
        let orientations = ways.iter().take_while(|(shape, _)| *shape == ways[0].0);
        let orientations =
            orientations.map(|(_, parts)| parts.iter().map(|code| number(code) as Colour));
        let orientations = orientations.map(Iterator::collect).collect();
        SharedTile { shape: shapes.number(ways.swap_remove(0).0), orientations }
    };
    let tiles: BTreeSet<_> = units(area.pixels.size(), cell).positions().map(shared).collect();
    (area.colours.iter().map(number).collect(), tiles.into_iter().collect())
}

/// Each pixel's part, with parts numbered as first met, and each part's colour.
fn shape_of(pixels: &[Code]) -> (Vec<u8>, Vec<Code>) {
    let mut parts = Vec::new();
    let mut part = |&code: &Code| {
        parts.iter().position(|&known| known == code).unwrap_or_else(|| {
            parts.push(code);
            parts.len() - 1
        }) as u8
    };
    (pixels.iter().map(&mut part).collect(), parts)
}
