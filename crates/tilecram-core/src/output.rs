//! What a single asset is compiled for, and the files to make of it.

use std::path::PathBuf;

use tilecram_target::Target;

use crate::artifacts::Outputs;
use crate::demo::{self, Demo};
use crate::options::Usage;
use crate::report;
use crate::source::{SourceOptions, Toolchain};

/// The machine to compile for, and the files to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    pub target: Target,
    /// The path of each file, without its ending. Its last part starts every symbol.
    pub prefix: PathBuf,
    pub source: SourceOptions,
    /// Also make a program that boots and shows the asset.
    pub demo: Option<PathBuf>,
    /// Also make a page that shows where the bytes go.
    pub report: Option<PathBuf>,
}

impl Output {
    /// Source for the target's usual assembler, and nothing else.
    pub fn new(target: Target, prefix: impl Into<PathBuf>) -> Self {
        let source = SourceOptions::default();
        Self { target, prefix: prefix.into(), source, demo: None, report: None }
    }

    pub(crate) fn toolchain(&self) -> Result<Toolchain, Usage> {
        self.source.toolchain(self.target, &self.prefix)
    }

    /// The asset's name.
    pub(crate) fn name(&self) -> String {
        self.prefix.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Refuses a target that has no demo, before the slow work.
    pub(crate) fn check_demo(&self) -> Result<(), Usage> {
        match (&self.demo, demo::container(self.target)) {
            (Some(_), Err(refusal)) => {
                Err(Usage(format!("{refusal}, and not for {}", self.target)))
            }
            _ => Ok(()),
        }
    }

    /// Adds the demo to `files`, if the user asked for it, and gives its warnings.
    pub(crate) fn add_demo(
        &self,
        files: &mut Outputs,
        demo: impl FnOnce() -> Result<Demo, demo::Error>,
    ) -> Result<Vec<String>, demo::Error> {
        let Some(path) = &self.demo else { return Ok(Vec::new()) };
        let Demo { bytes, ending, mut warnings, .. } = demo()?;
        if !path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending)) {
            warnings.push(format!("emulators expect {} to end in .{ending}", path.display()));
        }
        files.add(path, bytes);
        Ok(warnings)
    }

    /// Adds the page to `files`, if the user asked for it, and gives the edits that it suggests. `asset` is given its name.
    pub(crate) fn add_report(
        &self,
        files: &mut Outputs,
        asset: impl FnOnce(&str) -> report::Asset,
    ) -> Option<Vec<report::Edit>> {
        let (path, asset) = (self.report.as_ref()?, asset(&self.name()));
        files.add(path, report::page_of_one(&asset, self.target));
        Some(asset.edits())
    }
}
