//! Reads `tilecram.toml`.

mod asset;
mod keys;
mod patterns;
mod settings;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::{Args, Command};
use tilecram_asm::{Cpu, Dialect};

pub use self::asset::Asset;
pub use self::keys::as_keys;
use self::keys::{Key, Reader, keys};
pub use self::settings::{Banks, Game};
use super::kind::Kind;
use super::lock::Lock;
use crate::source::{SourceFlags, Toolchain, symbol};
use crate::toml_file::{Mistake, TomlFile};

pub const NAME: &str = "tilecram.toml";
const VERSION: u32 = 1;
const MAX_ASSETS: usize = 4096;
const TABLES: [&str; 6] = ["banks", "map", "picture", "sprites", "scene", "file"];

#[derive(Debug)]
pub struct Manifest {
    pub file: TomlFile,
    pub game: Game,
    pub banks: Banks,
    pub cpu: Cpu,
    /// The shared file's.
    pub toolchain: Toolchain,
    pub dialect: Dialect,
    /// The folder that is built into.
    pub output: PathBuf,
    /// In the file's order.
    pub assets: Vec<Asset>,
    /// Those that patterns look in.
    pub folders: Vec<PathBuf>,
}

impl Manifest {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let file = TomlFile::read(path)?;
        let table = file.table(VERSION)?;
        let (tables, top): (Vec<_>, Vec<_>) =
            keys(table.get_ref()).into_iter().partition(|key| TABLES.contains(&key.name));
        let game: Game = settings(&file, 0..0, &top, &TABLES)?;
        let blame = |key: &str, error| {
            let span = top.iter().find(|other| other.name == key).map(|key| key.value.span());
            file.mistake(span.unwrap_or(0..0), error)
        };
        let processor = game.target.processor().map_err(|error| blame("target", error.0))?;
        let toolchain = game.source.toolchain(game.target, Path::new(SHARED));
        let toolchain = toolchain.map_err(|error| blame_flag(&file, &top, &error.0))?;
        let dialect = toolchain.dialect();
        if processor.cpu == Cpu::Mos6502 && game.source.ram.is_some_and(|ram| ram < 0x100) {
            bail!(blame("ram", "work RAM must lie above zero page, which `zp` is for".into()));
        }
        let banks = banks(&file, &tables, &game, dialect)?;
        let output = game.output.clone().unwrap_or_else(|| file.folder().join("build"));

        let mut list = asset::List::new(&file, &game, &output);
        for table in &tables {
            let Some(kind) = Kind::named(table.name) else { continue };
            let example = format!("[{}.NAME]", table.name);
            for asset in table.table(&file, &example)? {
                list.add(kind, &asset, &asset.table(&file, &example)?)?;
                let shown = path.display();
                ensure!(
                    list.assets.len() <= MAX_ASSETS,
                    "{shown} has more than {MAX_ASSETS} assets; split it"
                );
            }
        }
        let asset::List { mut assets, folders, .. } = list;
        assets.sort_by_key(|asset| asset.heading.start);
        drop(table);
        let manifest = Self {
            file,
            game,
            banks,
            cpu: processor.cpu,
            toolchain,
            dialect,
            output,
            assets,
            folders,
        };
        manifest.check()?;
        Ok(manifest)
    }

    fn check(&self) -> anyhow::Result<()> {
        if self.assets.is_empty() {
            let path = self.file.path().display();
            bail!(
                "{path} lists no assets; add a table such as [map.rooms], with input = \"world.tmx\""
            );
        }
        let numbers = self.banks.numbers(self.game.target);
        // Symbols come in both letter cases, and Windows ignores case in the names of files.
        let mut names = std::collections::HashMap::from([(
            self.shared_prefix().to_lowercase(),
            "the shared file",
        )]);
        for asset in &self.assets {
            let prefix = symbol(&asset.name).to_lowercase();
            if let Some(other) = names.insert(prefix.clone(), &asset.name) {
                bail!(self.blame(
                    asset,
                    format!("{other} has the symbols {prefix}_* already; rename one")
                ));
            }
            if let Some(bank) = asset.placing.bank.filter(|bank| !numbers.contains(bank)) {
                bail!(self.blame(
                    asset,
                    format!("there is no bank {bank}; list it in `numbers`, under [banks]")
                ));
            }
        }
        Ok(())
    }

    /// Shows a problem at an asset's heading.
    pub fn blame(&self, asset: &Asset, problem: impl std::fmt::Display) -> Mistake {
        self.file.mistake(asset.heading.clone(), format!("{}: {problem}", asset.name))
    }

    pub fn lock(&self) -> PathBuf {
        Lock::path(self.file.path())
    }

    /// What the names of an asset's own files start with.
    pub fn stem(&self, name: &str) -> PathBuf {
        stem(&self.output, name)
    }

    pub fn shared_prefix(&self) -> String {
        symbol(self.game.source.symbol_prefix.as_deref().unwrap_or(SHARED))
    }

    /// As the manifest would write it, which does not depend on where the project is.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.file.folder()).unwrap_or(path)
    }
}

/// The name of the source file that every bank relies on.
pub const SHARED: &str = "shared";

fn stem(output: &Path, name: &str) -> PathBuf {
    output.join(name.replace(|c: char| !c.is_alphanumeric() && !"_- ".contains(c), "_"))
}

/// Shows a command's complaint at the first key that it names.
fn blame_flag(file: &TomlFile, keys: &[Key], complaint: &str) -> Mistake {
    let message = as_keys(complaint);
    let named =
        keys.iter().filter_map(|key| Some((message.find(&format!("`{}`", key.name))?, key)));
    file.mistake(named.min_by_key(|(at, _)| *at).map_or(0..0, |(_, key)| key.value.span()), message)
}

fn settings<A: Args>(
    file: &TomlFile,
    heading: std::ops::Range<usize>,
    keys: &[Key],
    others: &[&str],
) -> Result<A, Mistake> {
    let reader = Reader { file, heading, command: A::augment_args(Command::new("")), others };
    reader.args(&reader.matches(keys, &[])?)
}

fn banks(file: &TomlFile, tables: &[Key], game: &Game, dialect: Dialect) -> Result<Banks, Mistake> {
    let table = tables.iter().find(|table| table.name == "banks");
    let keys = table.map(|table| table.table(file, "[banks]")).transpose()?.unwrap_or_default();
    let heading = table.map_or(0..0, |table| table.span.clone());
    let banks: Banks = settings(file, heading.clone(), &keys, &[])?;
    if banks.org(game).is_some() && game.source.org.is_none() {
        let advice = "banks at a fixed address need an `org` for the shared file too, at the top of the manifest";
        return Err(file.mistake(heading, advice));
    }
    let source = SourceFlags { section: banks.section(game, dialect, 1), ..game.source.clone() };
    match source.toolchain(game.target, Path::new(SHARED)) {
        Ok(_) => Ok(banks),
        Err(error) => Err(blame_flag(file, &keys, &error.0)),
    }
}
