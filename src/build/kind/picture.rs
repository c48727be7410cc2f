//! Pictures or sprites, as `gfx` converts them.

use rayon::prelude::*;
use tilecram_asm::Image;
use tilecram_codec::block::{self, Job};

use super::block::{encoding, unpacked};
use super::{Compiled, Parts, Request};
use crate::build::cache::hash;
use crate::build::encoding::Encoding;
use crate::demo::Demo;
use crate::gfx::{self, Args, Listing, Pictures};
use crate::report;

struct Part<'a> {
    args: &'a Args,
    compiled: gfx::Compiled,
    encodings: Vec<Encoding>,
}

pub fn compile<'a>(args: &'a Args, request: &Request) -> anyhow::Result<Parts<'a>> {
    let (target, cpu) = (request.manifest.game.target, request.manifest.cpu);
    args.packing.check(target)?;
    (request.read)(args.colours.palette.as_slice());
    let compiled = gfx::Compiled::new(args, target, Pictures::read(args)?)?;
    let beside_tiles = |compiled: &gfx::Compiled| {
        Listing::new(compiled).map(|listing| listing.constants() + &listing.data())
    };
    let size = |part| compiled.data.get(part).len();
    let plain: usize =
        tilecram_gfx::Part::of(&compiled.conversion.format).into_iter().map(size).sum();
    let encodings = match &compiled.packed {
        None => vec![unpacked(beside_tiles(&compiled)?, plain)],
        // Each may have the tiles in an order of its own, which the maps follow.
        Some(found) => {
            crate::build::in_order((0..found.candidates.len()).into_par_iter().map(|choice| {
                let mut one =
                    encoding(found, choice, cpu, args.packing.to, args.packing.search.budget());
                one.figures.bytes.data += plain - size(tilecram_gfx::Part::Tiles);
                Ok(Encoding { rest: beside_tiles(&compiled.with_choice(choice)?)?, ..one })
            }))?
        }
    };
    let identity = hash((beside_tiles(&compiled)?, compiled.data.get(tilecram_gfx::Part::Tiles)));
    let warnings = compiled.warnings();
    Ok(Parts { parts: vec![Box::new(Part { args, compiled, encodings })], identity, warnings })
}

impl Compiled for Part<'_> {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> anyhow::Result<u64> {
        let gfx::Compiled { target, data, packed, .. } = self.compiled.with_choice(choice)?;
        let Some(found) = packed else { return Ok(0) };
        let port = self.args.packing.to.port(target)?;
        let job = Job { port, ..Job::new(data.get(tilecram_gfx::Part::Tiles), image.cpu) };
        Ok(block::rerun(&job, found.best(), image)?)
    }

    fn report(&self, choice: usize, name: &str) -> anyhow::Result<report::Asset> {
        Ok(self.compiled.with_choice(choice)?.report(name))
    }

    fn demo(&self, choice: usize) -> anyhow::Result<Demo> {
        Ok(self.compiled.with_choice(choice)?.demo(self.args)?)
    }
}
