//! Gives the cells of edited screens their tiles, merging equal ones and disturbing as few as it can.

use std::array;

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::layout::{LayoutError, TILE};
use tilecram_target::video::Flip;

pub type Tile = [u8; 64];

#[derive(Debug, thiserror::Error)]
#[error(
    "it needs {needed} tiles, which is {} over the {most} that there is room for, or {missing} bytes; reuse more \
     of them{}", needed - most, if *may_grow { ", or state --max-tiles if the game can load more" } else { "" }
)]
pub struct TooManyTiles {
    needed: usize,
    most: usize,
    missing: usize,
    may_grow: bool,
}

/// One cell of a screen.
#[derive(Clone)]
pub struct Place {
    /// In the stream, or past its end if the cell shows some other picture's tile.
    pub(super) tile: usize,
    pub(super) flip: Flip,
    pub(super) palette: u8,
    /// What it is to show.
    pub(super) pixels: Tile,
    pub(super) is_changed: bool,
}

#[derive(Clone)]
pub struct Screen {
    pub(super) places: Vec<Place>,
    pub(super) has_flips: bool,
    pub(super) max_tiles: Option<usize>,
    /// How many tiles its map can name.
    pub(super) numbers: usize,
}

pub(super) fn decode(layout: PixelLayout, bytes: &[u8]) -> Result<Vec<Tile>, LayoutError> {
    let count = bytes.len() / layout.tile_bytes();
    let column = layout.decode(bytes, Size::new(8, 8 * count))?;
    Ok(column
        .cells()
        .as_chunks()
        .0
        .iter()
        .map(|tile: &[u16; 64]| tile.map(|it| it as u8))
        .collect())
}

/// Rewrites the tiles in `data` from `skip` on, and the tiles that `screens` name. Tiles that no screen named stay,
/// since the game may use them. Those that fall out of use are cleared if `is_packed`, which makes the stream shorter.
pub fn retile(
    layout: PixelLayout,
    data: &mut Vec<u8>,
    skip: usize,
    is_packed: bool,
    screens: &mut [Screen],
) -> Result<usize, TooManyTiles> {
    let old = decode(layout, &data[skip..]).expect("the slot has been drawn from these tiles");
    let numbers = screens.iter().map(|screen| screen.numbers).min().unwrap_or(0).max(old.len());
    let stated = screens.iter().filter_map(|screen| screen.max_tiles).min();
    let most = stated.unwrap_or(0).clamp(old.len(), numbers);
    let attempt = |merges_all| {
        let mut screens = screens.to_vec();
        (Tileset::new(&old, &screens, numbers).assign(&mut screens, merges_all), screens)
    };
    let (mut set, mut assigned) = attempt(false);
    if set.tiles.len() > most {
        // The old tiles may not have been merged as far as they could be.
        (set, assigned) = attempt(true);
    }
    if let Some(over @ 1..) = set.tiles.len().checked_sub(most) {
        let missing = over * layout.tile_bytes();
        return Err(TooManyTiles {
            needed: set.tiles.len(),
            most,
            missing,
            may_grow: most < numbers,
        });
    }
    let bytes = set.tiles.iter().zip(&set.is_used).flat_map(|(tile, &is_used)| {
        let pixels = if is_used || !is_packed { tile.to_vec() } else { vec![0; 64] };
        layout.encode(&Grid::new(TILE, pixels)).expect("the pixels are indices of this layout")
    });
    data.splice(skip..skip + old.len() * layout.tile_bytes(), bytes);
    screens.swap_with_slice(&mut assigned);
    Ok(set.tiles.len())
}

struct Tileset {
    tiles: Vec<Tile>,
    is_used: Vec<bool>,
    /// Each tile that a map can name and a cell may take.
    numbers: FxHashMap<Tile, usize>,
    nameable: usize,
}

impl Tileset {
    fn new(old: &[Tile], screens: &[Screen], nameable: usize) -> Self {
        let mut is_used = vec![true; old.len()];
        for place in
            screens.iter().flat_map(|screen| &screen.places).filter(|it| it.tile < old.len())
        {
            is_used[place.tile] = false;
        }
        let nameable = screens.iter().map(|screen| screen.numbers).fold(nameable, usize::min);
        Self { tiles: old.to_vec(), is_used, numbers: FxHashMap::default(), nameable }
    }

    /// Unless it `merges_all`, a cell that has not changed keeps its tile.
    fn assign(mut self, screens: &mut [Screen], merges_all: bool) -> Self {
        let old_count = self.tiles.len();
        let all = screens
            .iter_mut()
            .flat_map(|it| it.places.iter_mut().zip(std::iter::repeat(it.has_flips)));
        let (mut open, kept): (Vec<_>, Vec<_>) =
            all.partition(|(place, _)| place.is_changed || merges_all && place.tile < old_count);
        for (place, _) in kept.iter().filter(|(place, _)| place.tile < old_count) {
            self.is_used[place.tile] = true;
        }
        for number in (0..old_count.min(self.nameable)).filter(|&number| self.is_used[number]) {
            self.numbers.entry(self.tiles[number]).or_insert(number);
        }
        // A cell's own tile is redrawn if it is free, which leaves the map as it was.
        open.retain_mut(|(place, has_flips)| {
            let own = Some(place.tile).filter(|&own| self.is_used.get(own) == Some(&false));
            !(self.share(place, *has_flips) || own.map(|own| self.draw(place, own)).is_some())
        });
        // A cell that shows another picture's tile must not come to show one of these.
        let is_foreign =
            |number| kept.iter().any(|(place, _)| place.tile == number && number >= old_count);
        let mut free = 0;
        for (place, has_flips) in open {
            if !self.share(place, has_flips) {
                while self.is_used.get(free) == Some(&true) || is_foreign(free) {
                    free += 1;
                }
                place.flip = Flip::NONE;
                self.draw(place, free);
            }
        }
        self
    }

    /// Gives the cell a tile that is in use, if one shows its pixels.
    fn share(&self, place: &mut Place, has_flips: bool) -> bool {
        let mut flips = [place.flip].into_iter().chain(Flip::all(has_flips));
        let found =
            flips.find_map(|flip| Some((*self.numbers.get(&flipped(&place.pixels, flip))?, flip)));
        found.map(|found| (place.tile, place.flip) = found).is_some()
    }

    fn draw(&mut self, place: &mut Place, number: usize) {
        let count = self.tiles.len().max(number + 1);
        self.tiles.resize(count, [0; 64]);
        self.is_used.resize(count, true);
        (self.tiles[number], self.is_used[number]) = (flipped(&place.pixels, place.flip), true);
        self.numbers.insert(self.tiles[number], number);
        place.tile = number;
    }
}

fn flipped(tile: &Tile, flip: Flip) -> Tile {
    array::from_fn(|at| tile[at ^ flip.mask(64)])
}
