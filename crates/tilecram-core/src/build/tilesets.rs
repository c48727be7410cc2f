//! Finds the maps that can share a tileset, and the cells that they use between them.

use std::collections::HashMap;

use rayon::prelude::*;
use tilecram_assets::FileSource;

use super::cache::hash;
use super::project::{Project, loader_name};
use crate::map::{self, Options, Request, Sharing};

#[derive(Default)]
pub struct Tilesets {
    all: Vec<Sharing>,
    /// The position among those of each map's, and each loader's, by the asset's name.
    of_assets: HashMap<String, usize>,
}

impl Tilesets {
    /// A map that cannot be read is left out here, and says why when it is compiled.
    pub fn new(project: &Project, files: &dyn FileSource) -> Self {
        let maps = project.assets.par_iter().filter_map(|asset| {
            let (options, target) = (asset.drawn_map()?, project.target);
            let request = Request { target, options, prefix: &project.output, sharing: None };
            Some((&asset.name, options, map::inventory(files, request).ok()?))
        });
        let (mut tilesets, mut options_of) = (Self::default(), Vec::<&Options>::new());
        for (name, options, inventory) in Vec::from_par_iter(maps) {
            let mut known = tilesets.all.iter().zip(&options_of);
            let found = known.position(|(other, others)| {
                other.inventory.sheets == inventory.sheets && options.draws_like(others)
            });
            let index = found.unwrap_or(tilesets.all.len());
            match tilesets.all.get_mut(index) {
                Some(sharing) => sharing.add(inventory),
                None => {
                    tilesets.all.push(Sharing::new(inventory));
                    options_of.push(options);
                }
            }
            tilesets.of_assets.extend([(name.clone(), index), (loader_name(name), index)]);
        }
        tilesets
    }

    pub fn of(&self, asset: &str) -> Option<&Sharing> {
        self.of_assets.get(asset).map(|&index| &self.all[index])
    }

    /// A hash of what an asset's tileset takes from other assets.
    pub fn key(&self, asset: &str) -> Option<u64> {
        self.of(asset).map(|sharing| hash((&sharing.inventory.cells, &sharing.inventory.areas)))
    }
}
