//! Pictures, converted and proved.

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_codec::Access;
use tilecram_codec::block::Found;
use tilecram_gfx::{Components, Conversion};
use tilecram_target::Target;

use super::convert::convert;
use super::pictures::Pictures;
use super::{Error, Options, packing, unused};
use crate::demo::{self, Demo, Unpacking};

#[derive(Clone, Debug)]
pub struct Compiled {
    pub target: Target,
    pub pictures: Pictures,
    pub conversion: Conversion,
    /// The hardware's bytes.
    pub data: Components,
    /// With `--compress`, the ways to pack the tiles. They are in the order of the chosen one.
    pub packed: Option<Found>,
    /// Of their decoder.
    pub access: Access,
    /// Warnings about the options.
    pub(super) unused_flags: Vec<String>,
}

impl Compiled {
    /// If the pictures do not fit, the marked copies in the error are named after `prefix`.
    pub fn new(
        files: &dyn FileSource,
        options: &Options,
        target: Target,
        prefix: &Path,
    ) -> Result<Self, Error> {
        let (pictures, mut conversion) = convert(files, options, target, prefix)?;
        let access = options.packing.to.access(target)?;
        let packed = options
            .packing
            .compress
            .then(|| packing::pack(&mut conversion, &options.packing, access));
        let (packed, data) = (packed.transpose()?, conversion.components()?);
        let unused_flags = unused::conversion_flags(options, &conversion);
        Ok(Self { target, pictures, conversion, data, packed, access, unused_flags })
    }

    /// The same pictures, with their tiles in the order of another of the ways to pack them.
    pub fn with_choice(&self, choice: usize) -> Result<Self, Error> {
        let mut other = self.clone();
        let Some(found) = &mut other.packed else { return Ok(other) };
        let (now, wanted) = (&found.best().order, &found.candidates[choice].order);
        if now != wanted {
            let mut places = vec![0; now.len()];
            now.iter().enumerate().for_each(|(place, &tile)| places[tile] = place);
            other.conversion.reorder(&Vec::from_iter(wanted.iter().map(|&tile| places[tile])));
            other.data = other.conversion.components()?;
        }
        found.chosen = choice;
        Ok(other)
    }

    /// For each input picture, whether its tile n, as a map editor counts them, is hardware tile n.
    pub fn keeps_numbers(&self) -> Vec<bool> {
        (0..self.pictures.sources.len())
            .map(|picture| self.conversion.keeps_numbers(picture))
            .collect()
    }

    pub fn demo(&self) -> Result<Demo, demo::Error> {
        if let Some(shown) = self.conversion.for_display()? {
            return demo::of_pictures(&shown, &shown.components()?, None);
        }
        let decoder =
            self.packed.as_ref().map(|found| found.best().decoder.module()).transpose()?;
        let unpacking = decoder.map(|decoder| Unpacking { decoder, access: self.access });
        demo::of_pictures(&self.conversion, &self.data, unpacking)
    }
}
