//! Cuts the painted pictures into no more tiles than the limit.

use tilecram_assets::picture::Picture;

use super::{Coloured, Job};
use crate::banks;
use crate::misfit::{self, Misfit};
use crate::tiles::Tiling;

/// The tiles and maps, and each map's windows if it has any.
type Tiled = (Tiling, Vec<Vec<usize>>);

impl Job<'_> {
    pub fn tile(&self, _surfaces: &[Picture], coloured: &mut Coloured) -> Result<Tiled, Misfit> {
        let _ = (&coloured.open, &self.machine_looks);
        let tiling = Tiling::cut(&coloured.painted, self.format.cell(), self.format.flips);
        self.fit(tiling).map_err(|tiling| misfit::tiles(&tiling, &self.format))
    }

    /// Gives the tiling back if it is over the limit.
    fn fit(&self, tiling: Tiling) -> Result<Tiled, Tiling> {
        if tiling.tiles.len() <= self.most_tiles() {
            return Ok((tiling, Vec::new()));
        }
        let may_bank = self.options.base_tile == 0 && !self.format.mode.is_sprites();
        let banked = may_bank.then(|| banks::arrange(&tiling, self.format.machine)).flatten();
        let allowed = self.options.max_tiles.unwrap_or(usize::MAX);
        banked.filter(|(banked, _)| banked.tiles.len() <= allowed).ok_or(tiling)
    }

    /// In cells, which are two tiles each for tall sprites.
    fn most_tiles(&self) -> usize {
        self.format.tiles * 8 / self.format.cell().height
    }
}
