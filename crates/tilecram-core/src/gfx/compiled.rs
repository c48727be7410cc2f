//! Pictures, converted and proved.

use std::path::Path;

use tilecram_asm::Image;
use tilecram_assets::FileSource;
use tilecram_codec::Access;
use tilecram_codec::block::Found;
use tilecram_gfx::{Components, Conversion, Mode};
use tilecram_target::Target;

use super::convert::convert;
use super::pictures::Pictures;
use super::portable::Portable;
use super::{Error, Options, drawing, packing, unused};
use crate::demo::{self, Demo, Unpacking};
use crate::draw;
use crate::source::Function;
use crate::sprites::Oam;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub target: Target,
    pub pictures: Pictures,
    pub conversion: Conversion,
    /// The hardware's bytes.
    pub data: Components,
    /// With `--compress`, the ways to pack the tiles. They are in the order of the chosen one.
    pub packed: Option<Found>,
    /// With `--compress` on a machine that has no assembler, the one way.
    pub portable: Option<Portable>,
    /// With `--draw`, the ways to load the whole picture. The same goes for their order.
    pub drawn: Option<draw::Picture>,
    /// With `--oam`, the routines that draw frames.
    pub oam: Option<Oam>,
    /// Of the tiles' decoder.
    pub access: Access,
    /// Warnings about the options.
    pub(super) unused_flags: Vec<String>,
    pub(super) options: Options,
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
        let (mut packed, mut portable, mut drawn) = (None, None, None);
        if options.drawing.draw {
            let picture = drawing::search(&conversion, &pictures.sources[0].name, options)?;
            reorder(&mut conversion, &[], &picture.loaders.best().order);
            drawn = Some(picture);
        } else if options.packing.compress && target.processor.is_none() {
            portable = Some(Portable::new(&mut conversion, &options.packing)?);
        } else if options.packing.compress {
            packed = Some(packing::pack(&mut conversion, &options.packing, access)?);
        }
        let count = packed.iter().map(|found| found.candidates.len());
        let count = count.chain(drawn.iter().map(|picture| picture.loaders.candidates.len())).sum();
        if let Some(choice) = options.packing.search.choice(count)? {
            choose(&mut conversion, &mut packed, &mut drawn, choice);
        }
        let data = conversion.components()?;
        let oam =
            options.sprites.oam.map(|address| Oam::new(address, &conversion, &data)).transpose()?;
        let unused_flags = unused::conversion_flags(options, &conversion);
        let options = options.clone();
        Ok(Self {
            target,
            pictures,
            conversion,
            data,
            packed,
            portable,
            drawn,
            oam,
            access,
            unused_flags,
            options,
        })
    }

    /// The same pictures, with their tiles in the order of another of the ways to pack them.
    pub fn with_choice(&self, choice: usize) -> Result<Self, Error> {
        let mut other = self.clone();
        choose(&mut other.conversion, &mut other.packed, &mut other.drawn, choice);
        if other.conversion.can_reorder() {
            other.data = other.conversion.components()?;
        }
        Ok(other)
    }

    /// For each input picture, whether its tile n, as a map editor counts them, is hardware tile n.
    pub fn keeps_numbers(&self) -> Vec<bool> {
        (0..self.pictures.sources.len())
            .map(|picture| self.conversion.keeps_numbers(picture))
            .collect()
    }

    /// The routines that come beside any decoder or loader.
    pub fn functions(&self) -> Vec<Function> {
        self.oam.iter().flat_map(Oam::functions).collect()
    }

    /// Runs those in an image that holds them.
    pub fn prove_functions(&self, image: &Image) -> Result<(), Error> {
        Ok(self.oam.iter().try_for_each(|oam| oam.prove(&self.conversion, image).map(drop))?)
    }

    pub fn demo(&self) -> Result<Demo, demo::Error> {
        let widened = self.conversion.for_display()?;
        if self.conversion.format.mode == Mode::SoftwareSprites {
            return demo::of_software_sprites(&self.conversion, &self.data);
        }
        if let Some(picture) =
            self.drawn.as_ref().filter(|_| !self.conversion.format.mode.is_sprites())
        {
            return demo::of_drawn(widened.as_ref().unwrap_or(&self.conversion), picture);
        }
        if let Some(shown) = widened {
            return demo::of_pictures(&shown, &shown.components()?, None);
        }
        let decoder =
            self.packed.as_ref().map(|found| found.best().decoder.module()).transpose()?;
        let unpacking = decoder.map(|decoder| Unpacking { decoder, access: self.access });
        demo::of_pictures(&self.conversion, &self.data, unpacking)
    }
}

fn choose(
    conversion: &mut Conversion,
    packed: &mut Option<Found>,
    drawn: &mut Option<draw::Picture>,
    choice: usize,
) {
    if let Some(found) = packed {
        reorder(conversion, &found.best().order, &found.candidates[choice].order);
        found.chosen = choice;
    } else if let Some(draw::Picture { loaders, .. }) = drawn {
        reorder(conversion, &loaders.best().order, &loaders.candidates[choice].order);
        loaders.chosen = choice;
    }
}

/// Each order gives the first number of the tile in each place. An empty one is the first order.
fn reorder(conversion: &mut Conversion, now: &[usize], wanted: &[usize]) {
    if now != wanted {
        let mut places = Vec::from_iter(0..now.len().max(wanted.len()));
        now.iter().enumerate().for_each(|(place, &tile)| places[tile] = place);
        let tile = |place| wanted.get(place).copied().unwrap_or(place);
        conversion.reorder(&Vec::from_iter((0..places.len()).map(|place| places[tile(place)])));
    }
}
