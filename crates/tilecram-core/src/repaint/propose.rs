//! Finds a few pixels whose change would spare a tile or a palette.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::Size;
use tilecram_assets::picture::Rgba;
use tilecram_gfx::colour::distance;
use tilecram_gfx::tiles::{Cell, Flip, Tiling};
use tilecram_gfx::{Body, Code, Colouring, Conversion};

/// More would be a new drawing, and not a slip mended.
const MOST_IN_TILE: usize = 3;
const MOST_PIXELS: usize = 16;
/// The rarest tiles that are compared with all the others.
const COMPARED: usize = 256;

/// A picture, and a cell or pixel of it.
pub type Place = (usize, (usize, usize));

#[derive(Debug)]
pub struct Proposal {
    pub(super) spared: Spared,
    /// Each pixel's new colour.
    pixels: BTreeMap<Place, Code>,
}

#[derive(Clone, Copy, Debug)]
pub enum Spared {
    /// The first, which differs from the second in so many pixels.
    Tile { corners: [Place; 2], pixels: usize, is_flipped: bool },
    /// One of so many.
    Palette { of: usize },
}

/// `old` is the conversion that it was made for, and `new` that of the changed pictures.
impl Proposal {
    /// Each pixel's new colour, as the artist would draw it.
    pub fn colours(&self, old: &Conversion) -> impl Iterator<Item = (Place, Rgba)> {
        self.pixels.iter().map(|(&place, &code)| (place, old.looks.of(code)))
    }

    pub fn is_met(&self, old: &Conversion, new: &Conversion) -> bool {
        let count = |conversion: &Conversion| match self.spared {
            Spared::Tile { .. } => conversion.tile_count(),
            Spared::Palette { .. } => conversion.palettes.colours.len(),
        };
        count(new) < count(old) && new.notes.error.is_none()
    }

    /// Puts the tiles of `new` in the order that the same cells' tiles have in `old`.
    pub fn keep_order(&self, old: &Conversion, new: &mut Conversion) {
        let (Body::Tiles(tiling), Body::Tiles(before), true) =
            (&new.body, &old.body, new.can_reorder())
        else {
            return;
        };
        let Size { width, height } = old.format.cell();
        let cell = |&(picture, (x, y)): &Place| (picture, (x / width, y / height));
        let changed = BTreeSet::from_iter(self.pixels.keys().map(cell));
        let mut ranks = vec![None; tiling.tiles.len()];
        for (picture, (map, before)) in tiling.maps.iter().zip(&before.maps).enumerate() {
            for at in map.size().positions() {
                let rank = &mut ranks[map[at].tile as usize];
                if rank.is_none() || !changed.contains(&(picture, at)) {
                    *rank = Some(before[at].tile);
                }
            }
        }
        let mut order = Vec::from_iter(0..ranks.len());
        order.sort_by_key(|&tile| ranks[tile]);
        new.reorder(&order);
    }
}

/// Pairs of tiles that are nearly the same, those that need the fewest pixels changed first.
pub fn merges(conversion: &Conversion, tiling: &Tiling) -> Vec<Proposal> {
    let (size, palettes) = (conversion.format.cell(), conversion.palettes.shown());
    let mut uses = vec![Vec::<(Place, Cell)>::new(); tiling.tiles.len()];
    for (picture, map) in tiling.maps.iter().enumerate() {
        for at in map.size().positions() {
            uses[map[at].tile as usize].push(((picture, at), map[at]));
        }
    }
    let mut by_use = Vec::from_iter((0..uses.len()).filter(|&tile| !uses[tile].is_empty()));
    by_use.sort_by_key(|&tile| (uses[tile].len(), usize::MAX - tile));

    let merge = |(rank, &tile): (usize, &usize)| {
        let flips = Flip::all(conversion.format.flips);
        let turned =
            Vec::from_iter(flips.map(|flip| (flip, flip.apply_to(&tiling.tiles[tile], size))));
        let pairs =
            by_use[rank + 1..].iter().flat_map(|&other| turned.iter().map(move |it| (other, it)));
        let near = pairs.filter_map(|(other, (flip, own))| {
            let differing =
                own.iter().zip(&tiling.tiles[other]).filter(|(own, other)| own != other);
            let count = differing.take(MOST_IN_TILE + 1).count();
            (1..=MOST_IN_TILE).contains(&count).then_some((count, other, *flip))
        });
        let (count, other, flip) = near.min_by_key(|&(count, ..)| count)?;
        let wanted = flip.apply_to(&tiling.tiles[other], size);
        let mut pixels = BTreeMap::new();
        for &((picture, (across, down)), cell) in &uses[tile] {
            let [old, new] = [&tiling.tiles[tile], &wanted].map(|it| cell.flip.apply_to(it, size));
            for (((x, y), _), new) in
                size.positions().zip(old).zip(new).filter(|((_, old), new)| old != new)
            {
                let place = (picture, (across * size.width + x, down * size.height + y));
                pixels.insert(place, *palettes[usize::from(cell.palette)].get(usize::from(new))?);
            }
        }
        let corners = [tile, other].map(|tile| {
            let ((picture, (x, y)), _) = uses[tile][0];
            (picture, (x * size.width, y * size.height))
        });
        let is_flipped = uses[tile][0].1.flip.then(flip) != uses[other][0].1.flip;
        let spared = Spared::Tile { corners, pixels: count, is_flipped };
        (pixels.len() <= MOST_PIXELS).then_some(Proposal { spared, pixels })
    };
    let mut all = Vec::from_iter(by_use.iter().enumerate().take(COMPARED).filter_map(merge));
    all.sort_by_key(|proposal| proposal.pixels.len());
    all
}

/// The fewest pixels that keep some palette in use.
pub fn spare_palette(conversion: &Conversion) -> Option<Proposal> {
    let (format, palettes) = (&conversion.format, conversion.palettes.shown());
    if format.colouring != Colouring::Palettes || palettes.len() < 2 {
        return None;
    }
    let drawing = conversion.drawing().ok()?;
    let mut areas = BTreeMap::<_, Vec<(Place, Code)>>::new();
    for (picture, painted) in drawing.painted.iter().enumerate() {
        let (codes, Size { width, height }) = (painted.codes(&drawing.palettes), format.area);
        for (x, y) in codes.size().positions() {
            let area = areas.entry((picture, x / width, y / height)).or_default();
            area.push(((picture, (x, y)), codes[(x, y)]));
        }
    }
    // The pixels of each area that each palette lacks.
    let lacking = Vec::from_iter(areas.values().map(|area| {
        let lacking = |palette: &Vec<Code>| {
            let outside = area.iter().filter(|(_, code)| !palette.contains(code));
            Vec::from_iter(outside.take(MOST_PIXELS + 1))
        };
        Vec::from_iter(palettes.iter().map(lacking))
    }));
    let look = |code: Code| conversion.looks.of(code);
    let without = |spared: usize| {
        let mut pixels = BTreeMap::new();
        for area in &lacking {
            let others = (0..palettes.len()).filter(|&palette| palette != spared);
            let nearest = others.min_by_key(|&palette| area[palette].len())?;
            let visible =
                BTreeSet::from_iter(palettes[nearest].iter().filter(|&&it| !look(it).is_clear()));
            for &&(place, code) in &area[nearest] {
                let like = visible.iter().min_by_key(|&&&other| distance(look(code), look(other)));
                pixels.insert(place, **like?);
            }
        }
        (1..=MOST_PIXELS).contains(&pixels.len()).then_some(pixels)
    };
    let pixels = (0..palettes.len()).filter_map(without).min_by_key(BTreeMap::len)?;
    Some(Proposal { spared: Spared::Palette { of: palettes.len() }, pixels })
}
