//! Why a game could not be built.

use tilecram_assets::files::ReadError;
use tilecram_scene::BANK_BYTES;

use crate::options::Usage;
use crate::toml_file::Mistake;
use crate::{asset, compress, demo, draw, gfx, map, scene, source};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    /// A front end shows it at the asset's place in the manifest.
    #[error("{name}: {problem}")]
    Asset { name: String, problem: Box<Problem> },
    #[error(transparent)]
    ReadLock(#[from] ReadError),
    #[error("{0}\n`tilecram build --retrain` replaces the lock with a new one.")]
    Lock(Mistake),
    #[error("the group {group} cannot be in both bank {} and bank {}", banks.0, banks.1)]
    SplitGroup { group: String, banks: (u16, u16) },
    #[error(
        "bank {bank} is over its {size} bytes by {excess}; the largest in it are:{largest}\n{advice}"
    )]
    Overflow { bank: u16, size: usize, excess: usize, largest: String, advice: &'static str },
    #[error("the scenes take every bank; add to `numbers` under [banks]")]
    NoBankLeft,
    #[error("{name} takes {length} bytes from ${start:04X}, which is {excess} too many")]
    PastEnd { name: &'static str, start: usize, length: usize, excess: usize },
    #[error(
        "{}, at ${:04X} to ${:04X}, overlaps {}, at ${:04X} to ${:04X}; \
         change `org` or `ram` at the top of the manifest, or `org` under [banks]",
        one.0, one.1, one.2, other.0, other.1, other.2
    )]
    Overlap { one: (&'static str, usize, usize), other: (&'static str, usize, usize) },
    #[error("the shared file: {0}")]
    Shared(source::Error),
}

/// What is wrong with one asset.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Compile(#[from] asset::Error),
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Block(#[from] tilecram_codec::block::Error),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Source(#[from] source::Error),
    #[error(transparent)]
    Draw(#[from] draw::Error),
    #[error(transparent)]
    Demo(#[from] demo::Error),
    #[error("{other} has the symbols {prefix}_* already; rename one")]
    NameTaken { other: String, prefix: String },
    #[error("a map that is split has the symbols {0}_* too; rename one")]
    PieceNameTaken(String),
    #[error("{other} has the symbol {symbol} too; rename one")]
    SymbolTaken { other: String, symbol: String },
    #[error("there is no bank {0}; list it in `numbers`, under [banks]")]
    NoSuchBank(u16),
    #[error("it has {0} bytes, and no bank holds that; split it")]
    TooLong(usize),
    #[error("a plain file has no demo")]
    NoDemo,
    #[error("a scene's banks hold {BANK_BYTES} bytes, so `size` under [banks] must say the same")]
    SceneBankSize,
    #[error(
        "it needs {count} of the banks to itself, one after another{}; \
         change a `bank` key, or add to `numbers` under [banks]",
        from.map(|bank| format!(", from bank {bank}")).unwrap_or_default()
    )]
    NoBanksInARow { count: u16, from: Option<u16> },
    #[error("no encoding fits the budget")]
    OverBudget,
    #[error("it takes {bytes} bytes, {excess} over its `max-bytes`")]
    OverMaxBytes { bytes: usize, excess: usize },
    #[error("where it lies, its decoder takes {cycles} cycles, {excess} over its `max-cycles`")]
    OverMaxCycles { cycles: u64, excess: u64 },
    #[error("the saved plan no longer serves")]
    PlanOutgrown,
    #[error("an input changed during the build; build again")]
    InputChanged,
    #[error("it was to take {planned} bytes and takes {made}, which is a bug in tilecram")]
    WrongSize { planned: usize, made: usize },
}

impl Problem {
    pub(super) fn of(self, asset: &str) -> Error {
        Error::Asset { name: asset.into(), problem: self.into() }
    }
}

macro_rules! from_compile_errors {
    ($($kind:ident),*) => {$(
        impl From<$kind::Error> for Problem {
            fn from(error: $kind::Error) -> Self {
                Self::Compile(error.into())
            }
        }
    )*};
}

from_compile_errors!(map, gfx, scene, compress);
