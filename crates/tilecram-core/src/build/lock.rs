//! `tilecram.lock`: what the search decided, so that later builds need not search.
//!
//! The outputs follow from the inputs and this file alone. The cache only saves time.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use tilecram_assets::FileSource;
use xxhash_rust::xxh3::xxh3_64;

use super::encoding::Figures;
use super::error::Error;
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
    /// Each asset's pieces, by its name.
    #[serde(default)]
    asset: BTreeMap<String, Vec<Saved>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub bank: Option<u16>,
    /// In this piece, if a map is split and more pieces follow.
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
    /// Empty if there is no such file.
    pub fn read(files: &dyn FileSource, path: &Path) -> Result<Self, Error> {
        match TomlFile::read_up_to(files, path, MAX_BYTES) {
            Err(error) if error.is_missing() => Ok(Self::default()),
            file => file?.parse(VERSION).map_err(Error::Lock),
        }
    }

    /// None, if the options have changed or the plans have been edited.
    pub(super) fn plans(&self, name: &str, options: &[String]) -> &[Saved] {
        let holds = |pieces: &&Vec<Saved>| {
            pieces.iter().all(|piece| piece.check == check(options, &piece.plan))
        };
        self.asset.get(name).filter(holds).map_or(&[], Vec::as_slice)
    }

    pub(super) fn bank(&self, name: &str, piece: usize) -> Option<u16> {
        self.asset.get(name)?.get(piece)?.bank
    }

    pub(super) fn insert(&mut self, name: &str, pieces: Vec<Saved>) {
        self.asset.insert(name.into(), pieces);
    }

    pub(super) fn text(&self) -> String {
        let plans = toml::to_string(self).expect("a lock is plain data");
        format!("{HEADING}version = {VERSION}\n\n{plans}")
    }
}
