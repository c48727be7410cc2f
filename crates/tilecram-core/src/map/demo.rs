//! What `map` tells the demo.

use std::collections::BTreeMap;

use tilecram_codec::Access;

use super::scroll::Pages;
use super::{Compiled, neighbours};
use crate::demo::{self, CellArt, Demo, Screens};

impl Compiled<'_> {
    /// Cells are shown as numbers until the set's art is read.
    pub fn demo(&self, choice: usize) -> Result<Demo, demo::Error> {
        let Self { set, found, encoder, .. } = self;
        if let (Some(tileset), Some(_)) = (set.tileset(), &self.extras.camera) {
            return demo::of_levels(&self.module(choice)?, tileset);
        }
        let (mut art, mut tilesets) = (Vec::<CellArt>::new(), BTreeMap::new());
        let kinds = set.tileset().map_or(0, |tileset| tileset.kinds() as u16);
        let art_of = (0..set.grids.len()).map(|grid| {
            *tilesets.entry(set.legend.tileset(grid)).or_insert_with(|| {
                let look = |byte| set.art.as_ref()?.tile(set.legend.tile(grid, byte)?);
                art.push((0..kinds.max(256)).map(look).collect());
                art.len() - 1
            })
        });
        let art_of = Vec::from_iter(art_of);
        if let Some(view) = encoder.access.view() {
            let decoder = found.candidates[choice].decoder.module()?;
            let pages = Pages::new(encoder.cpu, &decoder, &set.cells, view.size)?;
            return demo::of_screens(Screens {
                target: encoder.target,
                decoder: pages.decoder,
                tileset: None,
                is_wide: false,
                access: Access::Whole,
                grids: &pages.grids,
                neighbours: pages.neighbours,
                art,
                art_of: pages.levels.iter().map(|&level| art_of[level]).collect(),
            });
        }
        let sides = neighbours::find(&set.screens);
        let layers = (0..set.grids.len()).step_by(set.screens.len());
        let in_layer = |first| sides.iter().map(move |sides| sides.map(|side| Some(first + side?)));
        // The demo sets the machine up for the usual addresses.
        let tileset = set.tileset().filter(|tileset| tileset.position.is_usual());
        demo::of_screens(Screens {
            target: encoder.target,
            decoder: if tileset.is_some() {
                self.module(choice)?
            } else {
                found.candidates[choice].decoder.module()?
            },
            tileset,
            is_wide: kinds > 256,
            // A cell may be several tiles, so the viewer takes the rows that would go to the port.
            access: encoder.access.port().map_or(encoder.access, |_| Access::Rows),
            grids: &set.cells,
            neighbours: layers.flat_map(in_layer).collect(),
            art,
            art_of,
        })
    }
}
