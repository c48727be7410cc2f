//! Options that mean the same for every kind of asset.

use std::num::NonZeroUsize;

use tilecram_codec::{Access, Budget, Effort};
use tilecram_target::{NoDecoders, Target};

/// Options that make no sense together. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

impl From<NoDecoders> for Usage {
    fn from(error: NoDecoders) -> Self {
        Self(error.to_string())
    }
}

/// Told the name of a long step, the work done and the work in all.
pub type Progress<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);

/// The bounds of a search for an encoding.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// For one call of the decoder.
    pub max_cycles: Option<u64>,
    /// The same in the machine's frames.
    pub max_frames: Option<f64>,
    /// Work RAM and zero page together.
    pub max_ram: Option<usize>,
    pub effort: Effort,
    /// Which of the search's results to take, counted from 1, in place of the smallest that fits.
    pub candidate: Option<NonZeroUsize>,
}

impl SearchOptions {
    pub(crate) fn budget(&self, target: Target) -> Result<Budget, Usage> {
        let in_cycles = |frames: f64| match target.cycles_per_frame() {
            Some(frame) => Ok((frames * frame as f64) as u64),
            None => {
                Err(Usage(format!("{target} has no frames; name a machine, or use --max-cycles")))
            }
        };
        let cycles =
            self.max_frames.map(in_cycles).transpose()?.into_iter().chain(self.max_cycles).min();
        Ok(Budget { cycles, ram: self.max_ram })
    }

    /// Whether any of them needs a decoder to apply to.
    pub(crate) fn has_budget(&self) -> bool {
        self.max_cycles.is_some()
            || self.max_frames.is_some()
            || self.max_ram.is_some()
            || self.candidate.is_some()
    }

    /// The position of the one that `--candidate` names among so many.
    pub(crate) fn choice(&self, count: usize) -> Result<Option<usize>, Usage> {
        match self.candidate.map(NonZeroUsize::get) {
            Some(number) if number > count => Err(Usage(format!(
                "there is no candidate {number}: with these flags the last is {count}"
            ))),
            number => Ok(number.map(|number| number - 1)),
        }
    }
}

/// Where a decoder writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    #[default]
    Memory,
    /// Through the machine's video port.
    Vram,
}

impl Destination {
    pub(crate) fn access(self, target: Target) -> Result<Access, Usage> {
        let no_port = || {
            let others = Target::names_of(|machine| machine.video.port.is_some());
            Usage(format!(
                "--to vram is for the video ports of {others}, and {target} has none; \
                 where video RAM is ordinary memory, pass its address as the destination"
            ))
        };
        match self {
            Self::Memory => Ok(Access::Whole),
            Self::Vram => target.video.port.map(Access::Vram).ok_or_else(no_port),
        }
    }
}
