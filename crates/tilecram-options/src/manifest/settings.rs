//! The manifest's own keys: those that no command has as flags.

use std::path::PathBuf;

use tilecram_assets::text::number;
use tilecram_core::build::{BankOptions, Placing};
use tilecram_core::compress;
use tilecram_core::source::SourceOptions;
use tilecram_target::Target;

use crate::flags::{Flag, Flags, TARGETS, Table, range};

/// At the top of the file.
#[derive(Debug, Default)]
pub struct Game {
    pub target: Option<Target>,
    pub title: Option<String>,
    pub output: Option<PathBuf>,
    /// For the assets that state none.
    pub effort: Option<u8>,
    pub source: SourceOptions,
}

/// In a `[file.NAME]` table.
#[derive(Debug, Default)]
pub struct FileKeys {
    pub raw: bool,
    pub options: compress::Options,
}

impl Flags for Game {
    fn table() -> Table<Self> {
        type F = Flag<Game>;
        let effort = |text: &str| {
            number(text)
                .ok()
                .filter(|level| (1..=5).contains(level))
                .ok_or("effort runs from 1 to 5")
        };
        Table::new([
            F::choice("target NAME", &TARGETS, |it, target| it.target = Some(target)),
            F::name("title TEXT", |it, title| it.title = Some(title)),
            F::path("output FOLDER", |it, folder| it.output = Some(folder)),
            F::value("effort N", effort, |it, level| it.effort = Some(level)),
        ])
        .and(|it| &mut it.source)
    }
}

impl Flags for BankOptions {
    fn table() -> Table<Self> {
        type F = Flag<BankOptions>;
        let size = |text: &str| {
            let size = number(text).ok().filter(|size| (256..=0xE000).contains(size));
            size.ok_or("expected a number of bytes from 256 to 0xE000, such as 0x4000")
        };
        Table::new([
            F::value("size N", size, |it, size| it.size = Some(size)),
            F::value("numbers N..N", |text| range(text, None), |it, banks| it.numbers.push(banks))
                .with_commas(),
            F::value("org ADDRESS", number, |it, address| it.org = Some(address)),
            F::name("section NAME", |it, name| it.section = Some(name)),
        ])
    }
}

impl Flags for Placing {
    fn table() -> Table<Self> {
        type F = Flag<Placing>;
        Table::new([
            F::value("bank N", number, |it, bank| it.bank = Some(bank)),
            F::name("group NAME", |it, name| it.group = Some(name)),
            F::value("max-bytes N", number, |it, most| it.max_bytes = Some(most)),
            F::switch("demo", |it| &mut it.demo),
        ])
    }
}

impl Flags for FileKeys {
    fn table() -> Table<Self> {
        let raw = Flag::<Self>::switch("raw", |it| &mut it.raw);
        Table::new([raw.conflicts(&["codec", "dictionary", "to", "max-cycles", "max-ram"])])
            .and(|it| &mut it.options)
    }
}
