//! An asset's table, such as `[map.rooms]`.

use std::collections::HashSet;
use std::path::PathBuf;

use tilecram_assets::FileSource;
use tilecram_core::build::{Content, Entry, Placing, Project};
use tilecram_core::source::SourceOptions;
use tilecram_core::toml_file::{Mistake, TomlFile};
use tilecram_core::{Asset, gfx, map, scene};

use super::settings::FileKeys;
use super::{EarlierOutputs, patterns};
use crate::flags::Flags;
use crate::flags::keys::Keys;

const INPUT_KEYS: [&str; 2] = ["input", "each"];
/// Flags that the build sets for itself.
const WITHHELD: [&str; 4] = ["target", "output", "report", "reverse"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map,
    Picture,
    Sprites,
    Scene,
    File,
}

impl Kind {
    const NAMES: [(&str, Self); 5] = [
        ("map", Self::Map),
        ("picture", Self::Picture),
        ("sprites", Self::Sprites),
        ("scene", Self::Scene),
        ("file", Self::File),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|known| known.0 == name).map(|known| known.1)
    }

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// What every asset's table is read with.
pub struct Tables<'a> {
    pub files: &'a dyn FileSource,
    pub file: &'a TomlFile,
    pub project: &'a Project,
    pub earlier: EarlierOutputs,
    /// For the assets that state none.
    pub effort: Option<u8>,
}

/// An asset's flags.
struct Given<'a> {
    keys: Keys<'a>,
    /// Those that follow from its kind, its bank and the top of the manifest, with their values.
    implied: Vec<(&'static str, Option<String>)>,
}

impl Tables<'_> {
    /// A table with `each` makes an asset of every file.
    pub fn entries(&self, kind: Kind, name: &str, mut keys: Keys) -> Result<Vec<Entry>, Mistake> {
        let inputs = keys.take(|key| INPUT_KEYS.contains(&key));
        let placing: Placing = keys.take(|key| Placing::table().find(key).is_some()).read(&[])?;
        keys.keys.sort_by_key(|key| key.name);
        self.check_flags(&keys)?;
        let is_open = |name| keys.keys.iter().all(|key| key.name != name);
        let implied = [
            (kind == Kind::Sprites && is_open("sprites")).then_some(("sprites", None)),
            self.effort
                .filter(|_| is_open("effort"))
                .map(|level| ("effort", Some(level.to_string()))),
            Some(("target", Some(self.project.target.to_string()))),
            placing
                .bank
                .filter(|_| kind == Kind::Scene)
                .map(|bank| ("bank", Some(bank.to_string()))),
        ];
        let given = Given { keys, implied: implied.into_iter().flatten().collect() };
        let (content, fingerprint) = given.content(kind)?;
        let entry = |(name, inputs): (String, Vec<PathBuf>)| Entry {
            name,
            kind: kind.name(),
            content: content.clone().with_inputs(&inputs),
            inputs,
            fingerprint: [&[kind.name().to_owned()], &fingerprint[..]].concat(),
            placing: placing.clone(),
        };
        Ok(self
            .inputs(kind, name, &inputs)?
            .into_iter()
            .map(entry)
            .flat_map(Entry::with_tileset)
            .collect())
    }

    fn check_flags(&self, flags: &Keys) -> Result<(), Mistake> {
        let source = SourceOptions::table();
        let is_withheld = |name| WITHHELD.contains(&name) || source.find(name).is_some();
        let Some(key) = flags.keys.iter().find(|key| is_withheld(key.name)) else { return Ok(()) };
        let advice = match key.name {
            "report" | "reverse" => "is only for the single commands",
            _ => "is for the whole game, so it goes at the top of the manifest, before any table",
        };
        Err(self.file.mistake(key.span.clone(), format!("`{}` {advice}", key.name)))
    }

    /// Each asset's name and files.
    fn inputs(
        &self,
        kind: Kind,
        name: &str,
        keys: &Keys,
    ) -> Result<Vec<(String, Vec<PathBuf>)>, Mistake> {
        let file = self.file;
        let [key] = &keys.keys[..] else {
            let advice = "an asset needs either `input`, which names its files, or `each`, for an asset from every file";
            return Err(file.mistake(keys.heading.clone(), advice));
        };
        let wrong = |problem: String| keys.blame(key.name, problem);
        let (mut paths, mut seen) = (Vec::new(), HashSet::new());
        for written in key.paths(file)? {
            let found = patterns::expand(self.files, file.folder(), &written, &self.earlier);
            let found = found.map_err(|error| wrong(error.to_string()))?;
            // So ["intro.tmx", "*.tmx"] puts one map first.
            paths.extend(found.into_iter().filter(|path| seen.insert(path.clone())));
        }
        let alone = |path: PathBuf| {
            (format!("{name}_{}", path.file_stem().unwrap_or_default().display()), vec![path])
        };
        match paths.len() {
            0 => Err(wrong("expected at least one file".into())),
            _ if key.name == "each" => Ok(paths.into_iter().map(alone).collect()),
            count @ 2.. if matches!(kind, Kind::Scene | Kind::File) => Err(wrong(format!(
                "a {} has one input, and this is {count}; write `each` in place of `input` for an asset from every one",
                kind.name()
            ))),
            _ => Ok(vec![(name.into(), paths)]),
        }
    }
}

impl Given<'_> {
    /// The asset without its inputs, and its fingerprint.
    fn content(&self, kind: Kind) -> Result<(Content, Vec<String>), Mistake> {
        let compiled = |asset: Asset| Content::Compiled(asset.into());
        match kind {
            Kind::Map => self.read(|options: map::Options| compiled(Asset::Map(options))),
            Kind::Picture | Kind::Sprites => {
                self.read(|options: gfx::Options| compiled(Asset::Picture(options)))
            }
            Kind::Scene => self.read(|options: scene::Options| compiled(Asset::Scene(options))),
            Kind::File => self.read(|FileKeys { raw, options }| {
                if raw { Content::Raw(PathBuf::new()) } else { compiled(Asset::File(options)) }
            }),
        }
    }

    /// Lock files hold a hash of the fingerprint, so its spelling is part of their format.
    fn read<O: Flags>(
        &self,
        content: impl Fn(O) -> Content,
    ) -> Result<(Content, Vec<String>), Mistake> {
        let own = Vec::from_iter(INPUT_KEYS.into_iter().chain(Placing::table().names()));
        let options = self.keys.read_with(&own, &self.implied)?;
        let table = O::table();
        let stated = self
            .keys
            .values(&table, &own, "".as_ref())?
            .into_iter()
            .map(|(key, _, value)| (key.name, value));
        let spell = |(name, value): (&str, Option<String>)| match value {
            Some(value) => format!("--{name}={value}"),
            None => format!("--{name}"),
        };
        Ok((content(options), stated.chain(self.implied.iter().cloned()).map(spell).collect()))
    }
}
