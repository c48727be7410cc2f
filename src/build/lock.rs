//! `tilecram.lock`: what the search decided, so that later builds need not search.
//!
//! The outputs follow from the inputs and this file alone. The cache only saves time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use xxhash_rust::xxh3::xxh3_64;

use super::encoding::Figures;
use crate::toml_file::TomlFile;

const VERSION: u32 = 1;
/// Plans hold trained tables, so this is far above a manifest's limit.
const MAX_BYTES: usize = 64 << 20;
const HEADING: &str = "\
# Written by `tilecram build`. Keep it in version control, and do not edit it.
# It holds each asset's plan and bank. `tilecram build --retrain` searches for new ones.
";

/// Unknown keys are ignored, so that adding one needs no new version.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lock {
    /// Each asset's parts, by its name.
    #[serde(default)]
    asset: BTreeMap<String, Vec<Saved>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub bank: Option<u16>,
    /// In this part, if a map is split and more parts follow.
    pub screens: Option<usize>,
    /// Only its own codec can read it. One that it cannot read is searched for again.
    pub plan: String,
    /// A hash of the plan and of the options that it was found for.
    check: String,
    /// What else the search found, for the report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<Other>,
}

/// Pipeline, code, tables, index, data, RAM and cycles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Other(String, usize, usize, usize, usize, usize, u64);

impl Saved {
    pub fn new(
        options: &[String],
        plan: &str,
        bank: u16,
        screens: Option<usize>,
        others: &[Figures],
    ) -> Self {
        let other = |Figures { pipeline, bytes, ram, cycles }: &Figures| {
            Other(
                pipeline.clone(),
                bytes.code,
                bytes.tables,
                bytes.index,
                bytes.data,
                *ram,
                *cycles,
            )
        };
        let (check, others) = (check(options, plan), others.iter().map(other).collect());
        Self { bank: Some(bank), screens, plan: plan.into(), check, others }
    }

    pub fn others(&self) -> Vec<Figures> {
        let figures = |Other(pipeline, code, tables, index, data, ram, cycles)| Figures {
            pipeline,
            bytes: Sizes { code, tables, index, data },
            ram,
            cycles,
        };
        self.others.iter().cloned().map(figures).collect()
    }
}

/// Part of the format, so it cannot use [`std::hash::Hash`], which may change.
fn check(options: &[String], plan: &str) -> String {
    format!("{:016x}", xxh3_64(format!("{}\n{plan}", options.join("\n")).as_bytes()))
}

impl Lock {
    pub fn path(manifest: &Path) -> PathBuf {
        manifest.with_extension("lock")
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let lock = TomlFile::read_up_to(path, MAX_BYTES)?.parse(VERSION);
        lock.map_err(|mistake| {
            anyhow!("{mistake}\n`tilecram build --retrain` replaces the lock with a new one.")
        })
    }

    /// None, if the options have changed or the plans have been edited.
    pub fn plans(&self, name: &str, options: &[String]) -> &[Saved] {
        let holds =
            |parts: &&Vec<Saved>| parts.iter().all(|part| part.check == check(options, &part.plan));
        self.asset.get(name).filter(holds).map_or(&[], Vec::as_slice)
    }

    pub fn bank(&self, name: &str, part: usize) -> Option<u16> {
        self.asset.get(name)?.get(part)?.bank
    }

    pub fn insert(&mut self, name: &str, parts: Vec<Saved>) {
        self.asset.insert(name.into(), parts);
    }

    pub fn text(&self) -> anyhow::Result<String> {
        Ok(format!("{HEADING}version = {VERSION}\n\n{}", toml::to_string(self)?))
    }
}
