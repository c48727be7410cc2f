//! Cuts the painted pictures into no more tiles than the limit.

use tilecram_assets::picture::Picture;

use super::{Coloured, Job};
use crate::lossy::{self, Point};
use crate::misfit::{self, Misfit};
use crate::tiles::Tiling;
use crate::{Code, Dither, Minimize, banks, merge};

/// The tiles and maps, and each map's windows if it has any.
type Tiled = (Tiling, Vec<Vec<usize>>);

impl Job<'_> {
    /// Spends palettes, and then if allowed pixels, before it gives up.
    pub fn tile(&self, pictures: &[Picture], coloured: &mut Coloured) -> Result<Tiled, Misfit> {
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
            return Ok((tiling, Vec::new()));
        }
        let may_bank = self.options.base_tile == 0 && !self.format.mode.is_sprites();
        let banked = may_bank.then(|| banks::arrange(&tiling, self.format.chip)).flatten();
        let allowed = self.options.max_tiles.unwrap_or(usize::MAX);
        banked.filter(|(banked, _)| banked.tiles.len() <= allowed).ok_or(tiling)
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

    /// In cells, which are two tiles each for tall sprites.
    fn most_tiles(&self) -> usize {
        self.format.tiles * 8 / self.format.cell().height
    }
}
