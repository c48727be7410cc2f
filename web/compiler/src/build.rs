//! `build`, with no cache and no depfile.

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_codec::Effort;
use tilecram_core::build::{self, Built, Cache, Content, Error, Lock, Problem, Project, Step};
use tilecram_core::{Asset, Progress};
use tilecram_options::flags::keys::as_keys;
use tilecram_options::manifest::Manifest;

use crate::messages::{Failure, Outcome, attach};

struct NoCache;

impl Cache for NoCache {
    fn load(&self, _: Step, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn store(&self, _: Step, _: &str, _: &[u8]) {}
}

pub fn run(
    files: &dyn FileSource,
    path: &Path,
    is_draft: bool,
    progress: Progress,
) -> Result<Outcome, Failure> {
    let mut manifest = Manifest::read(files, files, path)?;
    if is_draft {
        use_least_effort(&mut manifest.project);
    }
    let (project, explain) = (&manifest.project, |error| explain(&manifest, error));
    project.check_assets().map_err(explain)?;
    let lock = Lock::read(files, &project.lock)?;
    let Built { files, summary, warnings } =
        build::build(project, (files, &NoCache), &lock, &[], progress).map_err(explain)?;
    let warnings = warnings.iter().map(|(asset, warning)| format!("{asset}: {}", as_keys(warning)));
    Ok(Outcome {
        text: summary.with_files(files.names(), files.names()).to_string(),
        files: attach(&files),
        warnings: warnings.collect(),
        ..Outcome::default()
    })
}

fn use_least_effort(project: &mut Project) {
    for entry in &mut project.assets {
        let search = match &mut entry.content {
            Content::Tileset(options) => &mut options.search,
            Content::Compiled(asset) => match &mut **asset {
                Asset::Map(options) => &mut options.search,
                Asset::Picture(options) => &mut options.packing.search,
                Asset::Scene(options) => &mut options.search,
                Asset::File(options) => &mut options.search,
                _ => continue,
            },
            Content::Raw(_) => continue,
        };
        search.effort = Effort::LEAST;
    }
}

fn explain(manifest: &Manifest, error: Error) -> Failure {
    let Error::Asset { name, problem } = error else { return error.into() };
    let marks = if let Problem::Compile(error) = &*problem { error.marks().cloned() } else { None };
    Failure { message: manifest.blame(&name, &problem.to_string()).to_string(), marks }
}
