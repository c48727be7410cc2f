//! The plan and encode steps: a set to its proved encodings.

use tilecram_asm::{Cpu, Image, Placement};
use tilecram_codec::Access;
use tilecram_codec::map::{self, Found, Job, Pipeline, Plan, Search};
use tilecram_target::Target;

use super::extras::Extras;
use super::{Error, Options, Set, TableOptions, entities};
use crate::options::{SearchOptions, Usage};
use crate::source::check_destination;

/// What encoding needs of the options, checked against the machine.
#[derive(Clone, Copy, Debug)]
pub struct Encoder<'a> {
    pub target: Target,
    pub cpu: Cpu,
    pub access: Access,
    pub search: SearchOptions,
    placement: Option<Placement>,
    pipeline: Option<&'a Pipeline>,
    tables: &'a TableOptions,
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
        let (search, pipeline, tables) = (options.search, options.codec.as_ref(), &options.tables);
        Ok(Self { target, cpu, access, search, placement, pipeline, tables })
    }

    pub fn search(
        self,
        set: Set,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Compiled<'a>, Error> {
        let extras = Extras::new(&set, self.tables, self.cpu)?;
        let budget = extras.leave(self.search.budget())?;
        let found =
            map::search(self.job(&set), &Search { pipeline: self.pipeline, budget, progress })?;
        Ok(Compiled { encoder: self, set, found, extras })
    }

    /// Encodes a set under a plan that an earlier search found.
    pub fn pack(self, set: Set, plan: &Plan) -> Result<Compiled<'a>, Error> {
        let extras = Extras::new(&set, self.tables, self.cpu)?;
        let found = Found { candidates: vec![map::pack(self.job(&set), plan)?], chosen: 0 };
        Ok(Compiled { encoder: self, set, found, extras })
    }

    fn job(self, set: &Set) -> Job<'_> {
        let Self { cpu, access, placement, search, .. } = self;
        Job { screens: &set.grids, cpu, access, placement, effort: search.effort }
    }
}

impl Compiled<'_> {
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
        Ok(map::rerun(self.encoder.job(&self.set), &self.found.candidates[candidate].plan, image)?)
    }
}
