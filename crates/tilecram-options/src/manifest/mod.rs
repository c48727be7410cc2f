//! Reads `tilecram.toml` into a project.

mod asset;
mod earlier;
mod patterns;
mod settings;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{bail, ensure};
use tilecram_asm::Cpu;
use tilecram_assets::FileSource;
use tilecram_core::Usage;
use tilecram_core::build::Project;
use tilecram_core::toml_file::{Mistake, TomlFile};

use self::asset::{Kind, Tables};
pub use self::earlier::{DEPFILE, EarlierOutputs};
use self::settings::Game;
use crate::flags::keys::{Key, Keys, as_keys, keys};

pub const NAME: &str = "tilecram.toml";
const VERSION: u32 = 1;
const MAX_ASSETS: usize = 4096;
const TABLES: [&str; 6] = ["banks", "map", "picture", "sprites", "scene", "file"];

#[derive(Debug)]
pub struct Manifest {
    pub file: TomlFile,
    pub project: Project,
    /// Where each asset's name is in the file.
    headings: HashMap<String, Range<usize>>,
}

impl Manifest {
    /// The last build's files are read from `built`, since they are not inputs and must not be recorded as such.
    pub fn read(
        files: &dyn FileSource,
        built: &dyn FileSource,
        path: &Path,
    ) -> anyhow::Result<Self> {
        let file = TomlFile::read(files, path)?;
        let table = file.table(VERSION)?;
        let (tables, top): (Vec<_>, Vec<_>) =
            keys(table.get_ref()).into_iter().partition(|key| TABLES.contains(&key.name));
        let (mut project, effort) = game(Keys { file: &file, heading: 0..0, keys: top })?;
        banks(&file, &tables, &mut project)?;

        let (reader, mut assets) = (
            Tables {
                files,
                file: &file,
                project: &project,
                earlier: EarlierOutputs::read(built, &project.output),
                effort,
            },
            Vec::new(),
        );
        for table in &tables {
            let Some(kind) = Kind::named(table.name) else { continue };
            let example = format!("[{}.NAME]", table.name);
            for asset in table.table(&file, &example)?.keys {
                let entries = reader.entries(kind, asset.name, asset.table(&file, &example)?)?;
                assets.extend(entries.into_iter().map(|entry| (asset.span.clone(), entry)));
                let shown = path.display();
                ensure!(
                    assets.len() <= MAX_ASSETS,
                    "{shown} has more than {MAX_ASSETS} assets; split it"
                );
            }
        }
        let advice = "add a table such as [map.rooms], with input = \"world.tmx\"";
        ensure!(!assets.is_empty(), "{} lists no assets; {advice}", path.display());
        assets.sort_by_key(|(heading, _)| heading.start);
        let headings =
            assets.iter().map(|(heading, entry)| (entry.name.clone(), heading.clone())).collect();
        project.assets = assets.into_iter().map(|(_, entry)| entry).collect();
        drop(table);
        Ok(Self { file, project, headings })
    }

    /// Shows a problem at an asset's heading.
    pub fn blame(&self, asset: &str, problem: &str) -> Mistake {
        let heading = self.headings.get(asset).cloned().unwrap_or_default();
        self.file.mistake(heading, format!("{asset}: {}", as_keys(problem)))
    }
}

/// The project so far, and the effort for assets that state none.
fn game(top: Keys) -> anyhow::Result<(Project, Option<u8>)> {
    let Game { target, title, output, effort, source } = top.read(&TABLES)?;
    let Some(target) = target else { bail!(top.missing("target")) };
    let cpu = target.processor().map_err(|error| top.blame("target", error))?.cpu;
    if cpu == Cpu::Mos6502 && source.ram.is_some_and(|ram| ram < 0x100) {
        bail!(top.blame("ram", "work RAM must lie above zero page, which `zp` is for"));
    }
    let mut project =
        Project::new(top.file.path(), target, source).map_err(|usage| blame_flag(&top, &usage))?;
    project.title = title.unwrap_or(project.title);
    project.output = output.unwrap_or(project.output);
    Ok((project, effort))
}

fn banks(file: &TomlFile, tables: &[Key], project: &mut Project) -> Result<(), Mistake> {
    let Some(table) = tables.iter().find(|table| table.name == "banks") else { return Ok(()) };
    let keys = table.table(file, "[banks]")?;
    project.banks = keys.read(&[])?;
    if project.banks.org.is_some() && project.source.org.is_none() {
        let advice = "banks at a fixed address need an `org` for the shared file too, at the top of the manifest";
        return Err(file.mistake(keys.heading, advice));
    }
    project.check_bank_section().map_err(|usage| blame_flag(&keys, &usage))
}

/// Shows a complaint about flags at the first key that it names.
fn blame_flag(table: &Keys, usage: &Usage) -> Mistake {
    let message = as_keys(&usage.0);
    let named = table
        .keys
        .iter()
        .filter_map(|key| Some((message.find(&format!("`{}`", key.name))?, key.name)));
    table.blame(named.min().unwrap_or_default().1, &message)
}
