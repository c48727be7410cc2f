//! `bits`: each cell in 1 to 7 bits, highest bit first, with no gap between rows.
//!
//! Tile ids that do not fit go through a table that all screens share. Before another coder, that is all. Alone, a
//! screen may instead start with a table of its own, a length and then the tiles, and may end with patches for tiles
//! too rare to deserve a code. A patch is the distance from the last one (or from the cell before the first) and a
//! tile, and a distance of zero ends them.
//!
//! ```text
//! cells 5 9 9 5 7 5 5 9, at 1 bit through the table 5 9:   %01100001  5 7  0
//! ```

mod packing;

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

pub use self::packing::Packing;
use self::packing::{pack, routine, unpack};
use super::screens::tiles_by_use;
use super::stage::{Coder, Spec, Stream, Training};
use crate::{Effort, Routine};

pub const NAME: &str = "bits";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bits {
    bits: usize,
    table: Table,
    patches: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Table {
    /// The codes are the tile ids.
    Identity,
    Shared(Vec<u8>),
    PerScreen,
}

/// For each kind of table, with and without patches, the depth that gives the least data.
pub fn train(training: &Training<'_>) -> Vec<Bits> {
    let tiles = tiles_by_use(training.screens);
    let bytes = |coder: &Bits| -> Option<usize> {
        let streams = training.screens.iter().map(|screen| Some(coder.stream(screen)?.len()));
        Some(streams.sum::<Option<usize>>()? + coder.shared().map_or(0, <[u8]>::len))
    };
    let tables: [&dyn Fn(usize) -> Table; 3] = [
        &|_| Table::Identity,
        &|bits| Table::Shared(tiles.iter().copied().take(1 << bits).collect()),
        &|_| Table::PerScreen,
    ];
    let best = |table: &dyn Fn(usize) -> Table, patches| {
        let coders = (1..8).map(|bits| Bits { bits, table: table(bits), patches });
        coders.filter_map(|coder| Some((bytes(&coder)?, coder))).min_by_key(|(bytes, _)| *bytes)
    };
    let coders =
        tables.into_iter().flat_map(|table| [best(table, false), best(table, true)]).flatten();
    coders.map(|(_, coder)| coder).collect()
}

impl Bits {
    fn shared(&self) -> Option<&[u8]> {
        if let Table::Shared(tiles) = &self.table { Some(tiles) } else { None }
    }

    fn stream(&self, screen: &Grid) -> Option<Vec<u8>> {
        let mut stream = Vec::new();
        let mut table = self.shared().map(<[u8]>::to_vec);
        if self.table == Table::PerScreen {
            let tiles = table.insert(tiles_by_use([screen]));
            tiles.truncate(1 << self.bits);
            stream.push(tiles.len() as u8);
            stream.extend_from_slice(tiles);
        }
        let codes = packing::codes(self.bits, table.as_deref());
        let code = |&tile: &u8| codes[usize::from(tile)];
        stream.extend(pack(screen.cells().iter().map(|tile| code(tile).unwrap_or(0)), self.bits));

        let mut next = 0;
        for (at, &tile) in
            screen.cells().iter().enumerate().filter(|(_, tile)| code(tile).is_none())
        {
            if !self.patches {
                return None;
            }
            // A gap too long for one byte is crossed by patching a cell with the tile that it already has.
            while at - next >= 255 {
                next += 255;
                stream.extend([255, screen.cells()[next - 1]]);
            }
            stream.extend([(at + 1 - next) as u8, tile]);
            next = at + 1;
        }
        stream.extend(self.patches.then_some(0));
        Some(stream)
    }
}

impl Coder for Bits {
    fn name(&self) -> String {
        NAME.into()
    }

    fn encode(&self, screen: &Grid, _: Spec, _: Effort) -> Option<Stream> {
        self.stream(screen).map(Stream::from)
    }

    fn decode(&self, mut stream: &[u8], size: Size, _: Spec) -> Option<Grid> {
        let mut table = self.shared();
        if self.table == Table::PerScreen {
            let length = *stream.split_off_first()?;
            table = Some(stream.split_off(..usize::from(length))?);
        }
        let mut cells = unpack(
            stream.split_off(..(size.area() * self.bits).div_ceil(8))?,
            self.bits,
            table,
            size,
        )?;
        let mut next = 0;
        while self.patches && *stream.first()? != 0 {
            let patch = stream.split_off(..2)?;
            next += usize::from(patch[0]);
            *cells.cells_mut().get_mut(next - 1)? = patch[1];
        }
        Some(cells)
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        routine(spec, self.bits, self.shared(), self.table == Table::PerScreen, self.patches)
    }
}
