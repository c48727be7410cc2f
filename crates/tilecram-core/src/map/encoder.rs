//! The plan and encode steps: a set to its proved encodings.

use tilecram_asm::{Cpu, Image, Module, Placement, Program};
use tilecram_codec::Access;
use tilecram_codec::Budget;
use tilecram_codec::map::{self, Found, Job, Pipeline, Plan, Search};
use tilecram_target::Target;

use super::extras::Extras;
use super::{Error, Options, Set, TableOptions, drawing, entities};
use crate::options::{SearchOptions, Usage};
use crate::source::check_destination;

/// What encoding needs of the options, checked against the machine.
#[derive(Clone, Copy, Debug)]
pub struct Encoder<'a> {
    pub target: Target,
    pub cpu: Cpu,
    pub access: Access,
    search: SearchOptions,
    pub budget: Budget,
    placement: Option<Placement>,
    pipeline: Option<&'a Pipeline>,
    pub(super) tables: &'a TableOptions,
}

/// A set with its encodings, all proved. `found.chosen` says which one is written.
#[derive(Clone, Debug)]
pub struct Compiled<'a> {
    pub encoder: Encoder<'a>,
    pub set: Set,
    pub found: Found,
    pub extras: Extras,
}

impl<'a> Encoder<'a> {
    /// `placement` is where the image will be, if that is known.
    pub fn new(
        options: &'a Options,
        target: Target,
        placement: Option<Placement>,
    ) -> Result<Self, Usage> {
        let (cpu, access) = (target.processor()?.cpu, options.access(target)?);
        if options.drawing.draw {
            options.drawing.position.on(target, options.drawing.depth)?;
        }
        let (search, pipeline, tables) = (options.search, options.codec.as_ref(), &options.tables);
        let budget = search.budget(target)?;
        Ok(Self { target, cpu, access, search, budget, placement, pipeline, tables })
    }

    pub fn search(
        self,
        set: Set,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Compiled<'a>, Error> {
        let extras = Extras::new(&set, self.tables, self.cpu, self.access)?;
        let budget = extras.leave(self.budget)?;
        let mut found =
            map::search(self.job(&set), &Search { pipeline: self.pipeline, budget, progress })?;
        found.chosen = self.search.choice(found.candidates.len())?.unwrap_or(found.chosen);
        Ok(Compiled::new(self, set, found, extras))
    }

    /// Encodes a set under a plan that an earlier search found.
    pub fn pack(self, set: Set, plan: &Plan) -> Result<Compiled<'a>, Error> {
        let extras = Extras::new(&set, self.tables, self.cpu, self.access)?;
        let found = Found { candidates: vec![map::pack(self.job(&set), plan)?], chosen: 0 };
        Ok(Compiled::new(self, set, found, extras))
    }

    pub(super) fn job(self, set: &Set) -> Job<'_> {
        let Self { cpu, access, placement, search, .. } = self;
        Job { screens: &set.grids, cpu, access, placement, effort: search.effort }
    }
}

impl<'a> Compiled<'a> {
    /// Each candidate's cycles become those of `draw`, if there is one.
    fn new(encoder: Encoder<'a>, set: Set, mut found: Found, extras: Extras) -> Self {
        let drawing = extras.drawing.as_ref().map_or(&[][..], |routines| &routines.cycles);
        for candidate in &mut found.candidates {
            candidate.screens.iter_mut().zip(drawing).for_each(|(cost, more)| cost.cycles += more);
            candidate.cycles.worst += extras.cycles();
            candidate.cycles.mean += drawing.iter().sum::<u64>() / drawing.len().max(1) as u64;
        }
        Self { encoder, set, found, extras }
    }

    /// A candidate with all that goes beside it, as one file holds them.
    pub fn module(&self, choice: usize) -> Result<Module, tilecram_asm::Error> {
        let decoder = &self.found.candidates[choice].decoder;
        let loader = self.set.tileset().map(|tileset| tileset.loaders.best());
        let first = match loader {
            None => decoder.module()?,
            Some(loader) if self.encoder.access.is_strips() => {
                Module::from_iter([&decoder.module()?, &loader.scoped("load")?])
            }
            Some(loader) => drawing::with_loader(decoder, &loader.decoder)?,
        };
        let libraries = self.extras.libraries.iter().map(|(_, module)| module);
        Ok([&first, &self.extras.module].into_iter().chain(libraries).collect())
    }

    /// Runs `load`, `draw` and `put` in a program that holds [`module`](Self::module), and gives the stack that they use.
    /// `image` is the program at its real address, if that is known.
    pub fn prove_drawing(
        &self,
        program: &Program,
        image: Option<&Image>,
    ) -> Result<usize, drawing::Error> {
        let (Some(tileset), Some(routines)) = (self.set.tileset(), &self.extras.drawing) else {
            return Ok(0);
        };
        let image = &tileset.position.image_to_prove(program, image)?;
        tileset.loaders.best().prove(&tileset.position, image, "load")?;
        Ok(routines.prove(tileset, image, &self.set.cells)?.1.max(self.prove_camera(image)?))
    }

    /// Gives the stack that it uses.
    fn prove_camera(&self, image: &Image) -> Result<usize, drawing::Error> {
        let (Some(tileset), Some(camera)) = (self.set.tileset(), &self.extras.camera) else {
            return Ok(0);
        };
        camera.prove(tileset, image, &self.set.cells)?;
        Ok(camera.cost.stack + self.found.best().stack)
    }

    pub fn warnings(&self) -> Vec<String> {
        let Encoder { target, access, .. } = self.encoder;
        let cells = self.set.grids.iter().map(|grid| grid.cells().len()).max().unwrap_or(0);
        let too_large = check_destination(target, cells, self.found.best().ram)
            .filter(|_| access == Access::Whole)
            .map(|problem| format!("{problem}; cut the map with --screen, or use --stream"));
        let own = self.set.warnings.iter().chain(&self.extras.warnings);
        own.cloned().chain(too_large).collect()
    }

    /// Runs an image that holds a candidate's decoder on every screen, and gives the slowest call's cycles.
    pub fn rerun(&self, candidate: usize, image: &Image) -> Result<u64, Error> {
        if let Some(entities) = &self.set.entities {
            entities::prove(image, entities)?;
        }
        self.prove_camera(image)?;
        let decoding =
            map::rerun(self.encoder.job(&self.set), &self.found.candidates[candidate].plan, image)?;
        let drawing = self.set.tileset().zip(self.extras.drawing.as_ref());
        let drawing =
            drawing.map(|(tileset, routines)| routines.prove(tileset, image, &self.set.cells));
        Ok(drawing.transpose()?.map_or(0, |(cycles, _)| cycles).max(decoding))
    }
}
