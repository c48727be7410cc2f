//! Options that mean the same for every kind of asset.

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
    /// Work RAM and zero page together.
    pub max_ram: Option<usize>,
    pub effort: Effort,
}

impl SearchOptions {
    pub(crate) fn budget(&self) -> Budget {
        Budget { cycles: self.max_cycles, ram: self.max_ram }
    }

    pub(crate) fn has_budget(&self) -> bool {
        self.budget() != Budget::default()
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
