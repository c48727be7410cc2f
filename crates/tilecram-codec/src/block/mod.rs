//! One block of bytes, such as a file or a set of tiles, to the smallest data and decoder.
//!
//! Each way to pack it is a `Draft`. [`search`] assembles and runs them all, which makes them [`Candidate`]s, and
//! chooses the smallest that fits the budget.

mod draft;
mod error;
mod prove;

use rayon::prelude::*;
use tilecram_asm::{Cpu, Placement, Sizes};
use tilecram_target::Port;

pub(crate) use self::draft::Draft;
pub use self::error::Error;
pub use self::prove::rerun;
use crate::stream::Format;
use crate::{Access, Budget, Cost, Cycles, Decoder, Effort, Proved, Variant, vram};

/// Decoders count in 16 bits. In memory, a block must also leave room for its own stream.
pub const MAX_BYTES: usize = 0xFFFF;

/// What to pack, and for which machine.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub data: &'a [u8],
    /// What the decoder will find just before its destination.
    pub dictionary: &'a [u8],
    pub cpu: Cpu,
    /// A block is written whole: to memory, or through a port for `cpu`.
    pub access: Access,
    /// The entry point's name, which the block's other symbols start with.
    pub label: &'a str,
    /// Where the image will be, if that is known.
    pub placement: Option<Placement>,
    pub effort: Effort,
}

impl<'a> Job<'a> {
    pub fn new(data: &'a [u8], cpu: Cpu) -> Self {
        let effort = Effort::default();
        Self {
            data,
            dictionary: &[],
            cpu,
            access: Access::Whole,
            label: "decode",
            placement: None,
            effort,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (length, most) =
            (self.data.len(), self.access.port().map_or(MAX_BYTES, Port::capacity));
        let room = most.saturating_sub(self.dictionary.len());
        match length {
            0 => Err(Error::Empty),
            _ if length > room => Err(Error::TooLong { length, most: room }),
            _ => Ok(()),
        }
    }

    /// The formats to try: the one that was asked for, or else all that could serve.
    pub(crate) fn formats(&self, forced: Option<Format>) -> Result<Vec<Format>, Error> {
        let has_decoder = |format: &Format| {
            format.settled([]).routine(self.cpu, self.access, Variant::default()).is_some()
        };
        let usable = Format::with_decoders().filter(has_decoder);
        match forced {
            Some(format) if has_decoder(&format) => Ok(vec![format]),
            Some(format) => Err(Error::NoDecoder { format, usable: usable.collect() }),
            None if self.dictionary.is_empty() => Ok(usable.collect()),
            None => Ok(usable.filter(|format| format.takes_dictionary()).collect()),
        }
    }
}

/// An encoding whose decoder has run and written the right bytes.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Such as `zx0`. All of a format's decoders have the same pipeline.
    pub pipeline: String,
    pub variant: Variant,
    /// Its entry point takes the destination in DE, or on the 6502 in `dest`.
    pub decoder: Decoder,
    pub stream: Vec<u8>,
    pub bytes: Sizes,
    pub ram: usize,
    pub zp: usize,
    /// Below the return address.
    pub stack: usize,
    pub cycles: u64,
    /// What the destination must be a multiple of.
    pub alignment: usize,
    /// For each tile in its new place, its old number. Empty unless the block was packed as tiles.
    pub order: Vec<usize>,
}

impl Proved for Candidate {
    fn cost(&self) -> Cost {
        let &Self { bytes, ram, zp, stack, cycles, .. } = self;
        let cycles = Cycles { worst: cycles, mean: cycles };
        Cost { pipeline: self.pipeline.clone(), bytes, ram, zp, stack, cycles }
    }
}

/// Every candidate that fits in memory.
pub type Found = crate::Found<Candidate>;

/// Tries `format`, or else every format that has a decoder.
pub fn search(job: Job<'_>, format: Option<Format>, budget: Budget) -> Result<Found, Error> {
    job.check()?;
    choose(&job, plain_drafts(&job, format)?, budget)
}

pub(crate) fn plain_drafts(job: &Job<'_>, format: Option<Format>) -> Result<Vec<Draft>, Error> {
    let drafts = job.formats(format)?.into_par_iter().map(|format| Draft::all(job, format));
    Ok(Vec::from_par_iter(drafts).into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

pub(crate) fn choose(
    job: &Job<'_>,
    mut drafts: Vec<Draft>,
    budget: Budget,
) -> Result<Found, Error> {
    drafts.sort_by_key(|draft| draft.stream.len());
    let (mut candidates, mut first_misfit) = (Vec::new(), None);
    for outcome in Vec::from_par_iter(drafts.into_par_iter().map(|draft| prove::prove(job, draft)))
    {
        match outcome {
            Ok(candidate) => candidates.push(candidate),
            Err(misfit @ (Error::DoesNotFit { .. } | Error::NoRoom { .. })) => {
                first_misfit.get_or_insert(misfit);
            }
            Err(bug) => return Err(bug),
        }
    }
    candidates.sort_by_key(|candidate| (candidate.bytes.total(), candidate.cycles));
    let budget = vram::budget(job.access, budget);
    let fits = |one: &Candidate| budget.allows(one.cycles, one.ram + one.zp);
    if let Some(chosen) = candidates.iter().position(fits) {
        return Ok(Found { candidates, chosen });
    }
    let excess = |one: &&Candidate| budget.excess(one.cycles, one.ram + one.zp);
    Err(match candidates.iter().min_by_key(excess) {
        Some(nearest) => Error::OverBudget {
            pipeline: nearest.pipeline.clone(),
            cycles: nearest.cycles,
            ram: nearest.ram + nearest.zp,
            bytes: nearest.bytes.total(),
        },
        None => first_misfit.unwrap_or(Error::Empty),
    })
}
