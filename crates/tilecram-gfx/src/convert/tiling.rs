//! Cuts the painted pictures into no more tiles than the limit.

use tilecram_assets::picture::Picture;

use super::{Coloured, Job};
use crate::lossy::{self, Point};
use crate::misfit::{self, Misfit};
use crate::painted::{Painted, units};
use crate::sprites::Cut;
use crate::tiles::Tiling;
use crate::{Arrangement, Code, Dither, Minimize, banks, merge};

pub struct Tiled {
    pub tiling: Tiling,
    /// Each map's, if they have any.
    pub windows: Vec<Vec<usize>>,
}

impl Job<'_> {
    /// `cut` is how sprite sheets became the one strip that `pictures` then holds.
    pub fn tile(
        &self,
        pictures: &[Picture],
        cut: Option<&Cut>,
        coloured: &mut Coloured,
    ) -> Result<Tiled, Misfit> {
        if self.has_fixed_numbers() {
            self.number(cut, coloured)
        } else {
            self.merge(pictures, coloured)
        }
    }

    fn number(
        &self,
        cut: Option<&Cut>,
        Coloured { painted, .. }: &Coloured,
    ) -> Result<Tiled, Misfit> {
        let (cell, options, mut blocks) = (self.format.cell(), self.options, 0);
        let by_place = |picture: &Painted| {
            self.arrangement.by_place(units(picture.pixels.size(), cell), &mut blocks)
        };
        let numbers = match cut {
            Some(cut) => vec![cut.numbers(self.arrangement)],
            None if options.keep_tiles => painted.iter().map(by_place).collect(),
            None => self.arrangement.by_content(painted, cell),
        };
        let tiling = Tiling::numbered(painted, cell, &numbers);
        if tiling.tiles.len() <= self.most_tiles() {
            return Ok(Tiled { tiling, windows: Vec::new() });
        }
        // A sheet may fill several banks, between which the game switches.
        let is_sheet = options.keep_tiles && cut.is_none() && options.base_tile == 0;
        let most =
            if is_sheet { options.max_tiles.unwrap_or(usize::MAX) } else { self.format.tiles };
        if !is_sheet || tiling.tiles.len() > most {
            return Err(misfit::numbered_tiles(&tiling, &self.format, most));
        }
        Ok(Tiled {
            windows: banks::as_numbered(&tiling, self.format.chip).unwrap_or_default(),
            tiling,
        })
    }

    /// Spends palettes, and then if allowed pixels, before it gives up.
    fn merge(&self, pictures: &[Picture], coloured: &mut Coloured) -> Result<Tiled, Misfit> {
        let mut fitted = self.fit(coloured);
        if (fitted.is_err() || self.options.minimize == Minimize::Tiles)
            && let Some(areas) = coloured.repaintable.take()
        {
            let (palettes, painted) = merge::fewest_tiles(&areas, &coloured.palettes, &self.format);
            coloured.proved &= palettes.colours.len() == coloured.palettes.colours.len();
            (coloured.palettes, coloured.painted) = (palettes, painted);
            fitted = self.fit(coloured);
        }
        if let (Err(tiling), Some(dither)) = (&mut fitted, self.options.lossy) {
            self.reduce(tiling, pictures, coloured, dither);
            fitted = self.fit(coloured);
        }
        fitted.map_err(|tiling| misfit::tiles(&tiling, &self.format))
    }

    /// Gives the tiling back if it is over the limit.
    fn fit(&self, coloured: &Coloured) -> Result<Tiled, Tiling> {
        let tiling = Tiling::cut(&coloured.painted, self.format.cell(), self.format.flips);
        if tiling.tiles.len() <= self.most_tiles() {
            return Ok(Tiled { tiling, windows: Vec::new() });
        }
        let may_bank = self.options.base_tile == 0 && !self.format.mode.is_sprites();
        let banked = may_bank
            .then(|| banks::arrange(&tiling, self.format.chip, self.options.may_split))
            .flatten();
        let allowed = self.options.max_tiles.unwrap_or(usize::MAX);
        let banked = banked.map(|(tiling, windows)| Tiled { tiling, windows });
        banked.filter(|banked| banked.tiling.tiles.len() <= allowed).ok_or(tiling)
    }

    fn reduce(
        &self,
        tiling: &mut Tiling,
        pictures: &[Picture],
        coloured: &mut Coloured,
        dither: Dither,
    ) {
        let point = |&code: &Code| Point::from(coloured.looks.of(code));
        let palettes = coloured.palettes.shown();
        let palettes: Vec<Vec<_>> =
            palettes.iter().map(|palette| palette.iter().map(point).collect()).collect();
        // Aiming at the source would undo a dither.
        let wanted = if coloured.changed && dither == Dither::None {
            self.points(pictures)
        } else {
            let drawn = coloured.painted.iter();
            drawn.map(|painted| painted.map(|palette, index| palettes[palette][index])).collect()
        };
        lossy::reduce(tiling, &wanted, &palettes, &self.format, self.most_tiles());
        coloured.painted = tiling.painted(self.format.cell());
        (coloured.changed, coloured.proved) = (true, false);
    }

    /// In cells, which are several tiles each for sprites over 8x8.
    pub fn most_tiles(&self) -> usize {
        Arrangement::of_cell(&self.format).blocks_in(self.format.tiles)
    }
}
