//! `tilecram map`: levels to packed screens, their decoder, and the tables and entities that go with them.
//!
//! [`Set::read`] touches files. [`Compiled`] is a plain value, and [`Compiled::outcome`] makes the output from it.

mod args;
mod art;
mod demo;
mod entities;
mod extras;
mod layers;
mod legend_files;
mod linkage;
mod neighbours;
mod numbering;
mod report;
mod screen;
mod set;
mod summary;
mod tables;
mod tile_table;
mod values;
mod words;

use tilecram_asm::{Image, Program, Sizes};
use tilecram_codec::map::{self, Found, Job, Plan, Search};
use tilecram_codec::vram;

pub use self::args::Args;
use self::extras::Extras;
pub use self::legend_files::files as legend_files;
pub use self::set::Set;
use self::summary::Summary;
use crate::outcome::Outcome;
use crate::progress;
use crate::report::Asset;
use crate::source::Function;

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    // Wrong flags are reported before any slow work.
    args.source.toolchain(args.target, &args.output)?;
    args.to.port(args.target)?;
    args.demo.check(args.target)?;
    let set = Set::read(args)?;
    Compiled::search(args, set, &progress::bar("searching"))?.outcome(args)
}

/// A set with its encodings, all proved. `found.chosen` says which one is written.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub set: Set,
    pub found: Found,
    pub extras: Extras,
}

impl Compiled {
    pub fn search(
        args: &Args,
        set: Set,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> anyhow::Result<Self> {
        let job = job(args, &set)?;
        let extras = Extras::new(args, &set, job.cpu)?;
        let budget = extras.leave(args.search.budget())?;
        let search = Search { pipeline: args.codec.as_ref(), budget, progress };
        let found = match args.to.port(args.target)? {
            Some(port) => vram::search(job, &search, port)?,
            None => map::search(job, &search)?,
        };
        Ok(Self { set, found, extras })
    }

    /// Encodes a set under a plan that an earlier search found.
    pub fn pack(args: &Args, set: Set, plan: &Plan) -> anyhow::Result<Self> {
        let job = job(args, &set)?;
        let extras = Extras::new(args, &set, job.cpu)?;
        let candidate = match args.to.port(args.target)? {
            Some(port) => vram::pack(job, plan, port)?,
            None => map::pack(job, plan)?,
        };
        let found = Found { candidates: vec![candidate], chosen: 0 };
        Ok(Self { set, found, extras })
    }

    /// Runs an image that holds a candidate's decoder on every screen, and gives the slowest call's cycles.
    pub fn rerun(&self, args: &Args, candidate: usize, image: &Image) -> anyhow::Result<u64> {
        let (job, plan) = (job(args, &self.set)?, &self.found.candidates[candidate].plan);
        if let Some(entities) = &self.set.entities {
            entities::prove(image, entities)?;
        }
        Ok(match args.to.port(args.target)? {
            Some(port) => vram::rerun(job, plan, port, image)?,
            None => map::rerun(job, plan, image)?,
        })
    }

    pub fn functions(&self, args: &Args) -> anyhow::Result<Vec<Function>> {
        Ok(linkage::functions(&self.set, args.target.processor()?.cpu, args))
    }

    pub fn outcome(&self, args: &Args) -> anyhow::Result<Outcome> {
        let toolchain = args.source.toolchain(args.target, &args.output)?;
        let text = format!("{}\n{}", self.found.best().decoder.source(), self.extras.source);
        let cpu = args.target.processor()?.cpu;
        let mut emitted = toolchain.emit(&text, &self.functions(args)?)?;

        let mut warnings = [&self.set.warnings[..], &self.extras.warnings].concat();
        emitted.files.append(legend_files::files(&self.set, &args.output));
        warnings.extend(args.demo.add(&mut emitted.files, || self.demo(args))?);
        let bytes = self.with_inline_index(emitted.sizes);
        let name = args.output.file_name().unwrap_or_default().to_string_lossy();
        args.report.add(&mut emitted.files, args.target, || Asset { bytes, ..self.report(&name) });
        emitted.files.spare(&self.set.files)?;
        let summary = Summary::new(args, self, &Program::parse(cpu, &text)?, &emitted);
        Ok(Outcome { warnings, ..Outcome::new(emitted.files, &summary)? })
    }

    /// Lengths that lie among the data are index, which the assembler cannot tell.
    fn with_inline_index(&self, sizes: Sizes) -> Sizes {
        let index = self.found.best().bytes.index;
        Sizes { index, data: sizes.data + sizes.index - index, ..sizes }
    }
}

fn job<'a>(args: &Args, set: &'a Set) -> anyhow::Result<Job<'a>> {
    let cpu = args.target.processor()?.cpu;
    let toolchain = args.source.toolchain(args.target, &args.output)?;
    // Where work RAM follows the image, its address is not known until the search is over.
    let placement = toolchain.placement(&Program::parse(cpu, "")?);
    let is_known = args.source.org.is_some() && placement.ram != placement.org;
    Ok(Job {
        screens: &set.grids,
        cpu,
        delivery: args.delivery(),
        placement: is_known.then_some(placement),
        effort: args.search.effort,
    })
}
