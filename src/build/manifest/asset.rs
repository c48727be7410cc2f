//! An asset's table, such as `[map.rooms]`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::{Args as _, Command};

use super::keys::{Key, Reader};
use super::patterns;
use super::settings::{Game, Placing};
use crate::build::kind::{Job, Kind};
use crate::source::SourceFlags;
use crate::toml_file::{Mistake, TomlFile};

const PLACING_KEYS: [&str; 4] = ["bank", "group", "max-bytes", "demo"];
const OWN_KEYS: [&str; 6] = ["input", "each", "bank", "group", "max-bytes", "demo"];
/// Flags that the build sets for itself.
const WITHHELD: [&str; 4] = ["target", "output", "report", "reverse"];

#[derive(Debug)]
pub struct Asset {
    pub name: String,
    /// Where its name is in the manifest.
    pub heading: Range<usize>,
    pub kind: Kind,
    pub job: Job,
    pub inputs: Vec<PathBuf>,
    /// The kind, the target and the flags, in a form that is the same wherever the project is.
    pub options: Vec<String>,
    pub placing: Placing,
}

/// The assets read so far.
pub struct List<'a> {
    file: &'a TomlFile,
    game: &'a Game,
    output: &'a Path,
    pub assets: Vec<Asset>,
    pub folders: Vec<PathBuf>,
}

impl<'a> List<'a> {
    pub fn new(file: &'a TomlFile, game: &'a Game, output: &'a Path) -> Self {
        Self { file, game, output, assets: Vec::new(), folders: Vec::new() }
    }

    /// A table with `each` makes an asset of every file.
    pub fn add(&mut self, kind: Kind, table: &Key, keys: &[Key]) -> Result<(), Mistake> {
        let (file, heading) = (self.file, table.span.clone());
        let among = |names: &[&str]| {
            Vec::from_iter(keys.iter().filter(|key| names.contains(&key.name)).cloned())
        };
        let mut flags =
            Vec::from_iter(keys.iter().filter(|key| !OWN_KEYS.contains(&key.name)).cloned());
        flags.sort_by_key(|key| key.name);
        self.check_flags(&flags)?;
        let reader =
            Reader { file, heading: heading.clone(), command: kind.command(), others: &OWN_KEYS };
        let placing: Placing = super::settings(file, heading.clone(), &among(&PLACING_KEYS), &[])?;
        let mut implied = self.implied(kind, &reader, &flags);
        implied.extend(
            placing.bank.filter(|_| kind == Kind::Scene).map(|bank| format!("--bank={bank}")),
        );
        let options =
            [vec![kind.name().into()], reader.line(&flags, Path::new(""))?, implied.clone()]
                .concat();

        for (name, inputs) in self.inputs(kind, table, &among(&["input", "each"]))? {
            let stem = super::stem(self.output, &name);
            let mut rest = implied.clone();
            rest.extend([format!("--output={}", stem.display()), "--".into()]);
            rest.extend(inputs.iter().map(|path| path.display().to_string()));
            let job = kind.job(&reader.matches(&flags, &rest)?);
            let job = job.map_err(|error| file.mistake(heading.clone(), error))?;
            let (heading, options, placing) = (heading.clone(), options.clone(), placing.clone());
            self.assets.push(Asset { name, heading, kind, job, inputs, options, placing });
        }
        Ok(())
    }

    fn check_flags(&self, flags: &[Key]) -> Result<(), Mistake> {
        let source = SourceFlags::augment_args(Command::new(""));
        let is_source = |name| source.get_arguments().any(|arg| arg.get_long() == Some(name));
        let Some(key) =
            flags.iter().find(|key| WITHHELD.contains(&key.name) || is_source(key.name))
        else {
            return Ok(());
        };
        let advice = match key.name {
            "report" | "reverse" => "is only for the single commands",
            _ => "is for the whole game, so it goes at the top of the manifest, before any table",
        };
        Err(self.file.mistake(key.span.clone(), format!("`{}` {advice}", key.name)))
    }

    /// The flags that follow from the kind and from the top of the manifest.
    fn implied(&self, kind: Kind, reader: &Reader, flags: &[Key]) -> Vec<String> {
        let is_open =
            |name| reader.flag(name).is_some() && flags.iter().all(|key| key.name != name);
        let effort =
            self.game.effort.filter(|_| is_open("effort")).map(|level| format!("--effort={level}"));
        let sprites = (kind == Kind::Sprites && is_open("sprites")).then(|| "--sprites".into());
        sprites
            .into_iter()
            .chain(effort)
            .chain([format!("--target={}", self.game.target)])
            .collect()
    }

    /// Each asset's name and files.
    fn inputs(
        &mut self,
        kind: Kind,
        table: &Key,
        keys: &[Key],
    ) -> Result<Vec<(String, Vec<PathBuf>)>, Mistake> {
        let file = self.file;
        let [key] = keys else {
            let advice = "an asset needs either `input`, which names its files, or `each`, for an asset from every file";
            return Err(file.mistake(table.span.clone(), advice));
        };
        let wrong = |problem: String| file.mistake(key.value.span(), problem);
        let (mut files, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for written in key.paths(file)? {
            let found = patterns::expand(file.folder(), &written, self.output);
            let found = found.map_err(|error| wrong(error.to_string()))?;
            // So ["intro.tmx", "*.tmx"] puts one map first.
            files.extend(found.files.into_iter().filter(|path| seen.insert(path.clone())));
            self.folders.extend(found.folders);
        }
        let alone = |path: PathBuf| {
            (
                format!("{}_{}", table.name, path.file_stem().unwrap_or_default().display()),
                vec![path],
            )
        };
        match files.len() {
            0 => Err(wrong("expected at least one file".into())),
            _ if key.name == "each" => Ok(files.into_iter().map(alone).collect()),
            count @ 2.. if !kind.takes_several() => Err(wrong(format!(
                "a {} has one input, and this is {count}; write `each` in place of `input` for an asset from every one",
                kind.name()
            ))),
            _ => Ok(vec![(table.name.into(), files)]),
        }
    }
}
