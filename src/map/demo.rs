//! What `map` tells the demo.

use std::collections::BTreeMap;

use tilecram_codec::map::Delivery;

use super::{Args, Compiled, neighbours};
use crate::demo::{self, CellArt, Demo, Screens};
use crate::flags::Destination;

impl Compiled {
    /// Cells are shown as numbers until the set's art is read.
    pub fn demo(&self, args: &Args) -> Result<Demo, demo::Error> {
        let Self { set, found, .. } = self;
        let (mut art, mut tilesets) = (Vec::<CellArt>::new(), BTreeMap::new());
        let art_of = (0..set.grids.len()).map(|grid| {
            *tilesets.entry(set.legend.tileset(grid)).or_insert_with(|| {
                let look = |byte| set.art.as_ref()?.tile(set.legend.tile(grid, byte)?);
                art.push((0..=255).map(look).collect());
                art.len() - 1
            })
        });
        let art_of = art_of.collect();
        let sides = neighbours::find(&set.screens);
        let layers = (0..set.grids.len()).step_by(set.screens.len());
        let in_layer = |first| sides.iter().map(move |sides| sides.map(|side| Some(first + side?)));
        demo::of_screens(Screens {
            machine: args.target.machine(),
            decoder: found.best().decoder.source(),
            // A cell may be several tiles, so the viewer takes the rows that would go to the port.
            delivery: if args.to == Destination::Vram { Delivery::Rows } else { args.delivery() },
            grids: &set.grids,
            neighbours: layers.flat_map(in_layer).collect(),
            art,
            art_of,
        })
    }
}
