//! `tilecram build`: reads the manifest, runs the compiler's build with a cache on the disk, and writes the result.

mod cache;
mod depfile;
mod record;
mod watch;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};
use tilecram_assets::FileSource;
use tilecram_assets::files::{Recorder, Stamps};
use tilecram_core::build::{self, Built, Error, Lock, Problem};

use self::cache::DiskCache;
use self::record::Record;
use crate::disk::{self, Disk};
use crate::flags::keys::as_keys;
use crate::manifest::{self, DEPFILE, EarlierOutputs, Manifest};
use crate::summary::Summary;
use crate::terminal;

/// How often a build starts again because its inputs were saved while it ran.
const ATTEMPTS: usize = 3;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram build
  tilecram build assets/tilecram.toml --watch
  tilecram build --retrain=rooms")]
pub struct Args {
    /// The list of assets, or the folder that holds it
    #[arg(default_value = manifest::NAME)]
    manifest: PathBuf,

    /// Search again, in place of following the lock: for every asset, or for those named
    #[arg(long, value_name = "ASSET", num_args = 0.., require_equals = true, value_delimiter = ',')]
    retrain: Option<Vec<String>>,

    /// Build again whenever an input is saved, until stopped
    #[arg(long)]
    watch: bool,

    #[arg(from_global)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Summary> {
        let path =
            if self.manifest.is_dir() { self.manifest.join(manifest::NAME) } else { self.manifest };
        let advice = "`tilecram init DIR --target T` writes a sample project";
        ensure!(path.exists(), "there is no {}; {advice}", path.display());
        let retrain = self.retrain.as_deref();
        if self.watch {
            let build = |files: &dyn FileSource, is_first: bool| {
                build(files, &path, retrain.filter(|_| is_first))
            };
            return watch::run(build, self.json);
        }
        build(&Disk::Files, &path, retrain)
    }
}

/// `retrain` with no names is for every asset.
fn build(
    files: &dyn FileSource,
    path: &Path,
    retrain: Option<&[String]>,
) -> anyhow::Result<Summary> {
    until_settled(files, path, retrain)
        .inspect_err(|error| disk::replace_report(&output_folder(path).join(build::REPORT), error))
}

/// The manifest may be what is broken, so the lines before its first table are read one by one.
fn output_folder(manifest: &Path) -> PathBuf {
    let text = fs::read_to_string(manifest).unwrap_or_default();
    let top = text.lines().take_while(|line| !line.trim_start().starts_with('['));
    let named = { top }.find_map(|line| {
        Some(line.parse::<toml::Table>().ok()?.get("output")?.as_str()?.to_owned())
    });
    manifest.with_file_name(named.as_deref().unwrap_or(build::OUTPUT))
}

fn until_settled(
    files: &dyn FileSource,
    path: &Path,
    retrain: Option<&[String]>,
) -> anyhow::Result<Summary> {
    for _ in 0..ATTEMPTS {
        let listed = Recorder::new(files);
        let manifest = Manifest::read(&listed, &Disk::Files, path)?;
        manifest
            .project
            .check_assets()
            .map_err(|error| explain(&manifest, error, &Stamps::default()))?;
        let output = &manifest.project.output;
        let cache = DiskCache::open(output)
            .with_context(|| format!("cannot write to {}", output.display()))?;
        if let Some(summary) = attempt(files, &manifest, &listed.stamps(), &cache, retrain)? {
            return Ok(summary);
        }
    }
    bail!("the inputs keep changing, so nothing was written; build again when they are saved")
}

/// `listed` is what reading the manifest asked for. None, if an input changed meanwhile.
fn attempt(
    files: &dyn FileSource,
    manifest: &Manifest,
    listed: &Stamps,
    cache: &DiskCache,
    retrain: Option<&[String]>,
) -> anyhow::Result<Option<Summary>> {
    let (project, last) = (&manifest.project, Record::load(cache));
    if let Some(last) =
        last.as_ref().filter(|last| retrain.is_none() && last.holds(files, manifest))
    {
        return Ok(Some(last.summary()));
    }
    let names = Vec::from_iter(project.assets.iter().map(|asset| asset.name.clone()));
    let (lock, retrain) = match retrain {
        Some([]) => (Lock::default(), &names[..]),
        named => (Lock::read(files, &project.lock)?, named.unwrap_or_default()),
    };
    let recorder = Recorder::new(files);
    let built = build::build(project, (&recorder, cache), &lock, retrain, &terminal::progress());
    let read = recorder.stamps();
    if !read.are_current(files) {
        return Ok(None);
    }
    let Built { files: mut outputs, summary, warnings } =
        built.map_err(|error| explain(manifest, error, &read))?;
    let rules = depfile::text(project, &outputs, &[listed, &read]);
    outputs.add(project.output.join(DEPFILE), rules);
    let earlier = EarlierOutputs::read(&Disk::Files, &project.output);
    outputs.keep(|path| path != project.lock && !earlier.may_have(path));
    let changed = disk::write(&outputs, &[listed, &read])?;
    disk::remove_stale(&earlier, &outputs, &read);

    let changed = changed.iter().map(|path| path.display().to_string()).collect();
    let warnings = warnings.iter().map(|(asset, warning)| format!("{asset}: {}", as_keys(warning)));
    let record = Record::new(
        manifest,
        read,
        &outputs,
        summary.with_files(outputs.names(), changed),
        warnings.collect(),
    );
    cache.keep(&names);
    let summary = record.summary();
    record.store(cache);
    Ok(Some(summary))
}

fn explain(manifest: &Manifest, error: Error, read: &Stamps) -> anyhow::Error {
    match error {
        Error::Asset { name, problem } => {
            let marks = if let Problem::Compile(error) = &*problem { error.marks() } else { None };
            let marks = marks.cloned().unwrap_or_default();
            let problem = format!("{problem}{}", disk::write_marks(&marks, read));
            disk::Marked { message: manifest.blame(&name, &problem).to_string(), marks }.into()
        }
        Error::Usage(usage) => usage.into(),
        other => other.into(),
    }
}
