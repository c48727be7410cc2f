//! The order of planes and rows within a tile. Each console has its own, and the other often packs smaller.

use serde::Serialize;

use crate::block::{Draft, Error, Job};
use crate::stream::Format;
use crate::templates;
use crate::vram::{Destination, PortLayout};

const ROWS: usize = 8;

/// How the hardware lays out a tile of 8 rows, with 1, 2, 4 or 8 planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Planes {
    /// Each row has a byte of each plane, as on the Game Boy and the Master System.
    Interleaved(usize),
    /// Each plane has its 8 rows together, as on the NES.
    Separate(usize),
}

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Parameters {
    tiles: usize,
    size: usize,
    /// How far apart two bytes are stored that are neighbours in the hardware.
    stride: usize,
}

impl Planes {
    pub fn count(self) -> usize {
        let (Self::Interleaved(count) | Self::Separate(count)) = self;
        count
    }

    pub fn tile_bytes(self) -> usize {
        ROWS * self.count()
    }

    fn stride(self) -> usize {
        match self {
            Self::Interleaved(_) => ROWS,
            Self::Separate(count) => count,
        }
    }

    /// Where each byte of a swapped tile belongs.
    fn places(self) -> impl Iterator<Item = usize> {
        let (size, stride) = (self.tile_bytes(), self.stride());
        (0..size).map(move |stored| stored % stride * (size / stride) + stored / stride)
    }

    /// Tiles in the other layout.
    pub(super) fn swap(self, data: &[u8]) -> Vec<u8> {
        let tiles = data.chunks(self.tile_bytes());
        tiles.flat_map(|tile| self.places().map(|place| tile[place])).collect()
    }

    /// Makes drafts of swapped tiles write the hardware's layout.
    pub(super) fn restoring(
        self,
        job: &Job<'_>,
        format: Format,
        mut drafts: Vec<Draft>,
    ) -> Result<Vec<Draft>, Error> {
        let (size, stride) = (self.tile_bytes(), self.stride());
        let parameters = Parameters { tiles: job.data.len() / size, size, stride };
        for draft in &mut drafts {
            draft.pipeline.insert_str(0, "planes+");
            let Some(port) = job.access.port() else {
                draft.restore = Some(templates!(shared).render(job.cpu, &parameters)?);
                continue;
            };
            // A decoder that reads back sets the port's address for each byte, so it can set the true one at once.
            let moves = self.places().enumerate().map(|(stored, place)| stored ^ place).collect();
            let coder =
                format.routine_to(&Destination::Port(PortLayout { port, moves }), draft.variant);
            draft.coder = coder.expect("the format has a decoder for the port");
            draft.alignment = size;
        }
        Ok(drafts)
    }
}
