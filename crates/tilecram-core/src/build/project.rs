//! A whole game, as its manifest describes it.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use tilecram_asm::Dialect;
use tilecram_target::{Processor, Target};

use super::error::{Error, Problem};
use crate::asset::Asset;
use crate::draw::PositionOptions;
use crate::map;
use crate::options::Usage;
use crate::source::{SourceOptions, Toolchain, symbol};

/// The name of the source file that every bank relies on.
pub const SHARED: &str = "shared";
/// The folder that is built into, unless the manifest names another.
pub const OUTPUT: &str = "build";

#[derive(Debug)]
pub struct Project {
    pub target: Target,
    /// The report's heading.
    pub title: String,
    /// Its `org` and `section` are those of the shared file.
    pub source: SourceOptions,
    pub banks: BankOptions,
    /// What the manifest's paths start from.
    pub folder: PathBuf,
    /// The folder that is built into.
    pub output: PathBuf,
    pub lock: PathBuf,
    pub assets: Vec<Entry>,
    pub(super) processor: &'static Processor,
    /// The shared file's.
    pub(super) toolchain: Toolchain,
}

/// One asset of a project.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    /// As in `[map.rooms]`.
    pub kind: &'static str,
    pub content: Content,
    pub inputs: Vec<PathBuf>,
    /// Its options as words that are the same wherever the project is. The lock keeps a hash of them.
    pub fingerprint: Vec<String>,
    pub placing: Placing,
}

#[derive(Clone, Debug)]
pub enum Content {
    Compiled(Box<Asset>),
    /// What loads the tiles of a map with `--draw`. It is an asset of its own, so that it can be in any bank.
    Tileset(Box<map::Options>),
    /// A file that is stored unpacked, for a game that reads it where it lies.
    Raw(PathBuf),
}

impl Entry {
    /// It and, if it is a map with `--draw`, its tileset's loader.
    pub fn with_tileset(self) -> impl Iterator<Item = Self> {
        let tileset = self.drawn_map().map(|options| Self {
            name: loader_name(&self.name),
            kind: "tileset",
            content: Content::Tileset(options.clone().into()),
            inputs: self.inputs.clone(),
            fingerprint: self.fingerprint.clone(),
            placing: Placing { max_bytes: None, demo: false, ..self.placing.clone() },
        });
        [self].into_iter().chain(tileset)
    }

    /// Its options, if it is a map with `--draw`.
    pub(super) fn drawn_map(&self) -> Option<&map::Options> {
        let Content::Compiled(asset) = &self.content else { return None };
        let Asset::Map(options) = &**asset else { return None };
        options.drawing.draw.then_some(options)
    }

    fn position(&self) -> Option<PositionOptions> {
        match &self.content {
            Content::Compiled(asset) => match &**asset {
                Asset::Map(options) => options.drawing.draw.then_some(options.drawing.position),
                Asset::Picture(options) if options.shape.sprites.is_some() => {
                    options.drawing.draw.then(Default::default)
                }
                Asset::Picture(options) => options.drawing.draw.then_some(options.drawing.position),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The name of a map's loader, which is also that of its routine.
pub(super) fn loader_name(map: &str) -> String {
    format!("{map}_load")
}

impl Content {
    /// A scene or a file takes only the first.
    pub fn with_inputs(mut self, inputs: &[PathBuf]) -> Self {
        let first = inputs.first().cloned().unwrap_or_default();
        match &mut self {
            Self::Raw(path) => *path = first,
            Self::Tileset(options) => options.inputs = inputs.into(),
            Self::Compiled(asset) => match &mut **asset {
                Asset::Map(options) => options.inputs = inputs.into(),
                Asset::Picture(options) => options.inputs = inputs.into(),
                Asset::Scene(options) => options.input = first,
                Asset::File(options) => options.input = first,
            },
        }
        self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Placing {
    pub bank: Option<u16>,
    /// Assets of one group share a bank.
    pub group: Option<String>,
    pub max_bytes: Option<usize>,
    pub demo: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct BankOptions {
    pub size: Option<usize>,
    /// Without any, those of the machine's usual mapper.
    pub numbers: Vec<RangeInclusive<u16>>,
    pub org: Option<u16>,
    /// With `{bank}` for the number.
    pub section: Option<String>,
}

impl Project {
    /// With no assets yet, and built into `build` beside the manifest.
    pub fn new(manifest: &Path, target: Target, source: SourceOptions) -> Result<Self, Usage> {
        let folder = manifest.parent().unwrap_or(Path::new(""));
        Ok(Self {
            processor: target.processor()?,
            toolchain: source.toolchain(target, SHARED.as_ref())?,
            target,
            title: "Assets".into(),
            source,
            banks: BankOptions::default(),
            folder: folder.into(),
            output: folder.join(OUTPUT),
            lock: manifest.with_extension("lock"),
            assets: Vec::new(),
        })
    }

    /// Whether the assembler takes the name of the banks' section.
    pub fn check_bank_section(&self) -> Result<(), Usage> {
        let source = SourceOptions { section: self.bank_section(1), ..self.source.clone() };
        source.toolchain(self.target, SHARED.as_ref()).map(drop)
    }

    /// Finds the assets whose names clash, or that ask for a bank that there is not.
    pub fn check_assets(&self) -> Result<(), Error> {
        let numbers = self.bank_numbers();
        // Symbols come in both letter cases, and Windows ignores case in the names of files.
        let mut names = HashMap::from([(self.shared_prefix().to_lowercase(), "the shared file")]);
        for asset in &self.assets {
            let prefix = symbol(&asset.name).to_lowercase();
            if let Some(other) = names.insert(prefix.clone(), &asset.name) {
                return Err(Problem::NameTaken { other: other.into(), prefix }.of(&asset.name));
            }
            if let Some(bank) = asset.placing.bank.filter(|bank| !numbers.contains(bank)) {
                return Err(Problem::NoSuchBank(bank).of(&asset.name));
            }
        }
        Ok(())
    }

    /// What the names of an asset's own files start with.
    pub(super) fn stem(&self, name: &str) -> PathBuf {
        self.output.join(name.replace(|c: char| !c.is_alphanumeric() && !"_- ".contains(c), "_"))
    }

    pub(super) fn shared_prefix(&self) -> String {
        symbol(self.source.symbol_prefix.as_deref().unwrap_or(SHARED))
    }

    /// As the manifest would write it, which does not depend on where the project is.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    /// The longest stretch of `memory` that no asset draws in.
    pub(super) fn clear_of_video(&self, memory: Range<usize>) -> Range<usize> {
        let positions =
            self.assets.iter().filter_map(|asset| asset.position()?.on(self.target, None).ok());
        positions.fold(memory, |memory, position| position.clear_of_video(memory))
    }

    pub(super) fn bank_size(&self) -> usize {
        // The computers' memory is switched 16K at a time too.
        self.banks.size.or(self.processor.banks.size).unwrap_or(0x4000)
    }

    /// In the order that they are filled.
    pub(super) fn bank_numbers(&self) -> Vec<u16> {
        let (own, mut seen) = (&self.banks.numbers, HashSet::new());
        let ranges = if own.is_empty() { self.processor.banks.numbers } else { own };
        ranges.iter().cloned().flatten().filter(|&bank| seen.insert(bank)).collect()
    }

    /// Where a bank appears in memory, if the game is linked at fixed addresses.
    pub(super) fn bank_org(&self) -> Option<u16> {
        self.banks.org.or(self.source.org.map(|_| self.processor.banks.org))
    }

    /// By default, what the toolchain's usual linker set-up calls the bank.
    pub(super) fn bank_section(&self, bank: u16) -> Option<String> {
        let slot = self.bank_org().unwrap_or(self.processor.banks.org);
        let in_slot = format!("bank {{bank}} slot ${slot:04X}");
        let usual = match self.toolchain.dialect() {
            Dialect::Pasmo | Dialect::Asm6 => None,
            Dialect::Rgbds if bank == 0 || self.bank_org().is_some_and(|org| org < 0x4000) => {
                Some("ROM0")
            }
            Dialect::Rgbds => Some("ROMX,BANK[{bank}]"),
            // Each image has an area of its own.
            Dialect::Sdas | Dialect::Z88dk if self.source.org.is_some() => None,
            Dialect::Sdas if self.source.gbdk => Some("_CODE_{bank}"),
            Dialect::Z88dk => Some("CODE_{bank}"),
            Dialect::Wla => Some(in_slot.as_str()),
            Dialect::Sdas => Some(self.processor.banks.sdas_area),
            Dialect::Ca65 => Some("BANK{bank}"),
        };
        self.banks
            .section
            .as_deref()
            .or(usual)
            .map(|name| name.replace("{bank}", &bank.to_string()))
    }
}
