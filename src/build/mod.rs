//! `tilecram build`: every asset of a manifest, chosen together and packed into banks.
//!
//! | step | module | |
//! |---|---|---|
//! | 1 | `survey` | Lists each asset's encodings: those that a search finds, or the one that the lock saved. |
//! | 2 | `layout` | Chooses among them with `joint`, and gives each one of the `places`. |
//! | 3 | `product` | Links each asset with the `shared` file, proves it there, and prints it. |
//! | 4 | `files` | Puts the banks, the report and the depfile together. |
//!
//! Steps 1 and 3 are cached for each asset, and `record` lets a build with nothing to do skip all four.

mod banks;
mod cache;
mod depfile;
mod encoding;
mod files;
mod joint;
mod kind;
mod layout;
mod limits;
mod lock;
mod manifest;
mod places;
mod product;
mod record;
mod shared;
mod summary;
mod survey;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use self::cache::Cache;
use self::layout::Layout;
use self::lock::Lock;
pub use self::manifest::NAME as MANIFEST;
use self::manifest::{Asset, Manifest, as_keys};
use self::product::Product;
use self::record::Record;
use self::summary::Summary;
use self::survey::Surveyed;
use crate::flags::Usage;
use crate::outcome::Outcome;
use crate::progress;
use crate::toml_file::no_such;

/// How often a build starts again because its inputs were saved while it ran.
const ATTEMPTS: usize = 3;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram build
  tilecram build assets/tilecram.toml --watch
  tilecram build --retrain=rooms")]
pub struct Args {
    /// The list of assets, or the folder that holds it
    #[arg(default_value = MANIFEST)]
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

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let is_folder = args.manifest.is_dir();
    let path = if is_folder { args.manifest.join(MANIFEST) } else { args.manifest.clone() };
    let advice = "`tilecram init DIR --target T` writes a sample project";
    ensure!(path.exists(), "there is no {}; {advice}", path.display());
    let retrain = args.retrain.as_deref();
    if args.watch {
        return watch::run(&path, retrain, args.json);
    }
    build(&path, retrain, &mut Vec::new())
}

/// `inputs` gains every file and folder that was looked at, even if the build fails.
fn build(
    path: &Path,
    retrain: Option<&[String]>,
    inputs: &mut Vec<PathBuf>,
) -> anyhow::Result<Outcome> {
    for _ in 0..ATTEMPTS {
        let manifest = Manifest::read(path)?;
        let cache = Cache::new(manifest.file.folder(), &manifest.output);
        let cannot_write = || format!("cannot write to {}", manifest.output.display());
        let _claim = cache.claim().with_context(cannot_write)?;
        let outcome = Project { manifest: &manifest, cache: &cache }.build(retrain);
        inputs.extend(cache.seen().keys().map(|name| manifest.file.folder().join(name)));
        inputs.extend(manifest.folders);
        if let Some(outcome) = outcome? {
            return Ok(outcome);
        }
    }
    bail!("the inputs keep changing, so nothing was written; build again when they are saved")
}

#[derive(Clone, Copy)]
struct Project<'a> {
    manifest: &'a Manifest,
    cache: &'a Cache,
}

impl<'a> Project<'a> {
    /// None, if an input changed meanwhile.
    fn build(self, retrain: Option<&[String]>) -> anyhow::Result<Option<Outcome>> {
        let last = Record::load(self);
        if let Some(last) = last.as_ref().filter(|last| retrain.is_none() && last.holds(self)) {
            return last.outcome().map(Some);
        }
        let lock = self.lock(retrain)?;
        let mut assets = self.survey(&lock, retrain)?;
        let (layout, products) = self.settle(&mut assets, &lock)?;
        if !self.cache.is_settled(&self.cache.seen()) {
            return Ok(None);
        }
        let files = files::all(self, &assets, &layout, &products)?;
        let summary = Summary::new(self.manifest, &assets, &layout, &products, &files);
        let warnings = assets.iter().zip(&products).flat_map(|(one, product)| {
            let own = one.survey.warnings.iter().chain(&product.warnings);
            own.map(|warning| format!("{}: {}", one.asset.name, as_keys(warning)))
        });
        let warnings = Vec::from_iter(warnings);
        files.write()?;
        record::remove_stale(self, last.as_ref(), &files);
        assets.iter().zip(&layout.assets).for_each(|(one, placed)| one.keep(self, placed));
        self.cache.keep(self.manifest.assets.iter().map(|asset| asset.name.as_str()));
        Record::store(self, &files, &summary, &warnings);
        summary.outcome(warnings).map(Some)
    }

    fn lock(self, retrain: Option<&[String]>) -> anyhow::Result<Lock> {
        let names = || self.manifest.assets.iter().map(|asset| asset.name.as_str());
        match retrain {
            Some([]) => return Ok(Lock::default()),
            Some(named) => {
                if let Some(name) = named.iter().find(|name| names().all(|known| known != *name)) {
                    bail!(Usage(no_such("asset", name, names())));
                }
            }
            None => {}
        }
        Lock::read(&self.manifest.lock())
    }

    fn survey(self, lock: &Lock, retrain: Option<&[String]>) -> anyhow::Result<Vec<Surveyed<'a>>> {
        let assets = &self.manifest.assets;
        let (bar, done) = (progress::bar("building"), AtomicUsize::new(0));
        bar(0, assets.len());
        let survey = |asset: &'a Asset| {
            let surveyed = match retrain {
                Some(names) if names.is_empty() || names.contains(&asset.name) => {
                    Surveyed::search(self, asset)
                }
                _ => Surveyed::follow(self, asset, lock.plans(&asset.name, &asset.options)),
            };
            bar(done.fetch_add(1, Ordering::Relaxed) + 1, assets.len());
            surveyed.map_err(|error| self.blame(asset, &error))
        };
        in_order(assets.par_iter().with_max_len(1).map(survey))
    }

    /// Lays the game out and proves it. An asset that then breaks a limit is searched again, or loses that encoding.
    fn settle(
        self,
        assets: &mut [Surveyed<'a>],
        lock: &Lock,
    ) -> anyhow::Result<(Layout, Vec<Product>)> {
        loop {
            let mut layout = Layout::choose(self.manifest, assets)?;
            let mut breaches = limits::before_placing(self.manifest, &layout, assets)?;
            if breaches.is_empty() {
                places::assign(self.manifest, &mut layout, assets, lock)?;
                let make = |(index, one): (usize, &Surveyed<'a>)| {
                    Product::make(self, one, &layout, index)
                        .map_err(|error| self.blame(one.asset, &error))
                };
                let products = in_order(assets.par_iter().enumerate().with_max_len(1).map(make))?;
                breaches = limits::overdue(&layout, &products);
                if breaches.is_empty() {
                    return Ok((layout, products));
                }
            }
            for breach in breaches {
                let one = &mut assets[breach.asset];
                one.retreat(self, breach).map_err(|error| self.blame(one.asset, &error))?;
            }
        }
    }

    fn blame(self, asset: &Asset, error: &anyhow::Error) -> anyhow::Error {
        self.manifest.blame(asset, as_keys(&format!("{error:#}"))).into()
    }
}

/// The error is always the first one in the manifest, whichever thread came to one first.
fn in_order<T: Send>(
    results: impl ParallelIterator<Item = anyhow::Result<T>>,
) -> anyhow::Result<Vec<T>> {
    Vec::from_par_iter(results).into_iter().collect()
}
