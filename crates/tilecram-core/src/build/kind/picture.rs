//! Pictures or sprites, as `gfx` converts them.

use std::path::Path;

use rayon::prelude::*;
use tilecram_asm::Image;
use tilecram_assets::FileSource;
use tilecram_codec::block::{self, Job};
use tilecram_gfx::Component;
use tilecram_target::Target;

use super::block::{encoding, unpacked};
use super::loader;
use crate::build::cache::hash;
use crate::build::context::in_order;
use crate::build::encoding::Encoding;
use crate::build::error::Problem;
use crate::build::piece::{Compiled, Piece, Subject};
use crate::build::sheets::SheetUse;
use crate::demo::Demo;
use crate::gfx::{self, Listing, Options};
use crate::report;

struct Pictures {
    compiled: gfx::Compiled,
    encodings: Vec<Encoding>,
}

pub fn compile(
    files: &dyn FileSource,
    target: Target,
    options: &Options,
    prefix: &Path,
) -> Result<Compiled<'static>, Problem> {
    options.check(target)?;
    let compiled = gfx::Compiled::new(files, options, target, prefix)?;
    let beside_tiles =
        |compiled: &gfx::Compiled| Ok::<_, gfx::Error>(Listing::new(compiled)?.module());
    let size = |component| compiled.data.get(component).len();
    let plain: usize = Component::of(&compiled.conversion.format).into_iter().map(size).sum();
    let mut encodings = match (&compiled.packed, &compiled.drawn) {
        (None, None) => vec![unpacked(beside_tiles(&compiled)?, plain)],
        (None, Some(picture)) => {
            let contract = picture.contract()?;
            let all =
                loader::encodings(&picture.loaders, &picture.function(), &contract, picture.budget);
            // The frames of sprites follow each one's order of tiles.
            in_order(all.into_par_iter().enumerate().map(|(choice, mut one)| {
                one.figures.bytes.data += size(Component::Meta);
                Ok::<_, gfx::Error>(Encoding {
                    rest: beside_tiles(&compiled.with_choice(choice)?)?,
                    ..one
                })
            }))?
        }
        // Each may have the tiles in an order of its own, which the maps follow.
        (Some(found), _) => in_order((0..found.candidates.len()).into_par_iter().map(|choice| {
            let mut one =
                encoding(found, choice, compiled.access, options.packing.search.budget(target)?);
            one.figures.bytes.data += plain - size(Component::Tiles);
            Ok::<_, gfx::Error>(Encoding {
                rest: beside_tiles(&compiled.with_choice(choice)?)?,
                ..one
            })
        }))?,
    };
    encodings.iter_mut().for_each(|one| one.functions.extend(compiled.functions()));
    let components = Component::of(&compiled.conversion.format).into_iter();
    let identity = hash((
        beside_tiles(&compiled)?,
        Vec::from_iter(components.map(|one| compiled.data.get(one))),
    ));
    let warnings = compiled.warnings();
    let sheets = match &options.shape.tileset {
        Some(path) => vec![SheetUse::new(path, true)],
        None if options.drawing.draw || options.shape.sprites.is_some() => Vec::new(),
        None => options
            .inputs
            .iter()
            .zip(compiled.keeps_numbers())
            .map(|(path, keeps)| SheetUse::new(path, keeps))
            .collect(),
    };
    Ok(Compiled {
        pieces: vec![Box::new(Pictures { compiled, encodings })],
        identity,
        warnings,
        sheets,
    })
}

impl Piece for Pictures {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem> {
        let compiled = self.compiled.with_choice(choice)?;
        compiled.prove_functions(image)?;
        if let Some(picture) = &compiled.drawn {
            return Ok(picture.prove(choice, image)?);
        }
        let gfx::Compiled { access, data, packed, .. } = compiled;
        let Some(found) = packed else { return Ok(0) };
        let job = Job { access, ..Job::new(data.get(Component::Tiles), image.cpu) };
        Ok(block::rerun(&job, found.best(), image)?)
    }

    fn report(&self, choice: usize, subject: Subject) -> Result<report::Asset, Problem> {
        Ok(self.compiled.with_choice(choice)?.report(subject.name, subject.folder))
    }

    fn demo(&self, choice: usize) -> Result<Demo, Problem> {
        Ok(self.compiled.with_choice(choice)?.demo()?)
    }
}
