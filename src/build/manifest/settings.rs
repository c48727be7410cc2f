//! The manifest's own keys: those that no command has as flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::flags::{ValueError, number};
use crate::source::SourceFlags;
use crate::target::Target;

/// At the top of the file.
#[derive(Clone, Debug, clap::Args)]
pub struct Game {
    #[arg(long, ignore_case = true)]
    pub target: Target,

    /// The report's heading.
    #[arg(long, default_value = "Assets")]
    pub title: String,

    #[arg(long)]
    pub output: Option<PathBuf>,

    /// For the assets that state none.
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=5))]
    pub effort: Option<u8>,

    /// Its `org` and `section` are those of the shared file.
    #[command(flatten)]
    pub source: SourceFlags,
}

/// In `[banks]`.
#[derive(Clone, Debug, Hash, clap::Args)]
pub struct Banks {
    /// Every target's usual mapper switches this much at a time.
    #[arg(long, value_parser = bank_size, default_value = "0x4000")]
    pub size: usize,

    #[arg(long, value_delimiter = ',', value_parser = numbers)]
    numbers: Vec<RangeInclusive<u16>>,

    #[arg(long, value_parser = number::<u16>)]
    org: Option<u16>,

    #[arg(long)]
    section: Option<String>,
}

/// In an asset's table.
#[derive(Clone, Debug, clap::Args)]
pub struct Placing {
    #[arg(long, value_parser = number::<u16>)]
    pub bank: Option<u16>,

    #[arg(long)]
    pub group: Option<String>,

    #[arg(long, value_parser = number::<usize>)]
    pub max_bytes: Option<usize>,

    #[arg(id = "wants_demo", long = "demo")]
    pub demo: bool,
}

fn bank_size(text: &str) -> Result<usize, String> {
    let size = number::<usize>(text).ok().filter(|size| (256..=0xE000).contains(size));
    size.ok_or_else(|| "expected a number of bytes from 256 to 0xE000, such as 0x4000".into())
}

/// One number, or a range with both its ends.
fn numbers(text: &str) -> Result<RangeInclusive<u16>, ValueError> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let (first, last) = (number::<u16>(first)?, number::<u16>(last)?);
    Ok(first.min(last)..=first.max(last))
}

impl Banks {
    /// In the order that they are filled.
    pub fn numbers(&self, target: Target) -> Vec<u16> {
        let mut seen = std::collections::HashSet::new();
        match target {
            _ if !self.numbers.is_empty() => {
                self.numbers.iter().cloned().flatten().filter(|&bank| seen.insert(bank)).collect()
            }
            // The other two pages are always in memory, with the screen and the program.
            Target::Zx => vec![0, 1, 3, 4, 6, 7],
            Target::Gb | Target::Gbc | Target::Sm83 => (1..=255).collect(),
            Target::Sms => (2..=255).collect(),
            _ => (0..=255).collect(),
        }
    }

    /// Where a bank appears in memory, if the game is linked at fixed addresses.
    pub fn org(&self, game: &Game) -> Option<u16> {
        let usual = match game.target {
            Target::Zx => 0xC000,
            Target::Cpc | Target::Gb | Target::Gbc | Target::Sm83 => 0x4000,
            _ => 0x8000,
        };
        self.org.or(game.source.org.map(|_| usual))
    }

    /// By default, what the toolchain's usual linker set-up calls the bank.
    pub fn section(
        &self,
        game: &Game,
        dialect: tilecram_asm::Dialect,
        bank: u16,
    ) -> Option<String> {
        use tilecram_asm::Dialect::{Ca65, Pasmo, Rgbds, Sdas};
        let usual = match dialect {
            Pasmo => None,
            Rgbds if bank == 0 || self.org(game).is_some_and(|org| org < 0x4000) => Some("ROM0"),
            Rgbds => Some("ROMX,BANK[{bank}]"),
            // Each image has an area of its own.
            Sdas if game.source.org.is_some() => None,
            Sdas if game.target == Target::Sms => Some("_BANK{bank}"),
            Sdas => Some("_CODE_{bank}"),
            Ca65 => Some("BANK{bank}"),
        };
        self.section.as_deref().or(usual).map(|name| name.replace("{bank}", &bank.to_string()))
    }
}
