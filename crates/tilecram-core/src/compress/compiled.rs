//! A file, and the ways to pack it.

use tilecram_asm::{Cpu, Module, Placement};
use tilecram_assets::FileSource;
use tilecram_codec::Access;
use tilecram_codec::Budget;
use tilecram_codec::block::{self, Found, Job};
use tilecram_codec::stream::Format;
use tilecram_target::Target;

use super::options::{name, read};
use super::{Error, Options};
use crate::options::{SearchOptions, Usage};
use crate::source::check_destination;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub found: Found,
    pub access: Access,
    name: String,
    cpu: Cpu,
    format: Option<Format>,
    bounds: SearchOptions,
    pub budget: Budget,
    data: Vec<u8>,
    dictionary: Vec<u8>,
}

impl Compiled {
    /// Reads the input, and lists its candidates.
    pub fn new(files: &dyn FileSource, options: &Options, target: Target) -> Result<Self, Error> {
        let mut compiled = Self {
            found: Found { candidates: Vec::new(), chosen: 0 },
            format: options.format.format()?,
            cpu: target.processor().map_err(Usage::from)?.cpu,
            access: options.to.access(target)?,
            name: name(&options.input),
            bounds: options.search,
            budget: options.search.budget(target)?,
            data: read(files, &options.input)?,
            dictionary: options.format.read_dictionary(files)?,
        };
        compiled.search(None)?;
        Ok(compiled)
    }

    /// `placement` is where the image will be, if that is known.
    pub fn search(&mut self, placement: Option<Placement>) -> Result<(), Error> {
        let found = block::search(Job { placement, ..self.job() }, self.format, self.budget);
        self.found = found.map_err(|cause| Error::Block { name: self.name.clone(), cause })?;
        self.found.chosen =
            self.bounds.choice(self.found.candidates.len())?.unwrap_or(self.found.chosen);
        Ok(())
    }

    /// Before packing.
    pub fn warnings(&self, target: Target) -> Vec<String> {
        let problem = check_destination(target, self.length(), self.found.best().ram);
        let problem = problem.filter(|_| self.access == Access::Whole);
        Vec::from_iter(problem.map(|problem| format!("{problem}; split the file")))
    }

    pub fn length(&self) -> usize {
        self.data.len()
    }

    pub fn job(&self) -> Job<'_> {
        let (access, effort) = (self.access, self.bounds.effort);
        Job { dictionary: &self.dictionary, access, effort, ..Job::new(&self.data, self.cpu) }
    }

    /// To link with any candidate.
    pub fn constants(&self) -> Module {
        let mut module = Module::default();
        module.blank().constant("LENGTH", self.length() as i32).remark("bytes that are written");
        module
    }
}
