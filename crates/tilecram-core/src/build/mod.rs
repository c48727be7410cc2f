//! Every asset of a game, chosen together and packed into banks.
//!
//! | step | module | |
//! |---|---|---|
//! | 1 | `analysis` | Lists each asset's encodings: those that a search finds, or the one that the lock saved. |
//! | 2 | `layout` | Chooses among them with `joint`, and gives each one of the `places`. |
//! | 3 | `link` | Links each asset with the `shared` file, proves it there, and prints it. |
//! | 4 | `files` | Puts the banks, the report and the lock together. |
//!
//! Steps 1 and 3 are cached for each asset.

mod analysis;
mod banks;
mod cache;
mod clashes;
mod context;
mod encoding;
mod error;
mod files;
mod joint;
mod kind;
mod layout;
mod library;
mod limits;
mod link;
mod lock;
mod object;
mod piece;
mod places;
mod project;
mod shared;
mod sheets;
mod summary;
mod tilesets;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use tilecram_assets::FileSource;
use tilecram_assets::text::no_such;

use self::analysis::Analysed;
pub use self::cache::{Cache, Step, hash};
use self::context::{Context, in_order};
pub use self::error::{Error, Problem};
pub use self::files::{BANK_OPENING, REPORT};
use self::layout::Layout;
use self::link::Linked;
pub use self::lock::Lock;
use self::project::SHARED;
pub use self::project::{BankOptions, Content, Entry, OUTPUT, Placing, Project};
pub use self::shared::OPENING as SHARED_OPENING;
pub use self::summary::Summary;
use self::tilesets::Tilesets;
use crate::artifacts::Outputs;
use crate::options::{Progress, Usage};

pub struct Built {
    /// The lock comes first: to Make it is an input, so it must not be the newest.
    pub files: Outputs,
    /// It lists no files until it is told which changed.
    pub summary: Summary,
    /// Each with the name of its asset.
    pub warnings: Vec<(String, String)>,
}

/// Follows the plans in `lock`, except for the assets that `retrain` names.
pub fn build(
    project: &Project,
    (files, cache): (&dyn FileSource, &dyn Cache),
    lock: &Lock,
    retrain: &[String],
    progress: Progress,
) -> Result<Built, Error> {
    let names = || project.assets.iter().map(|asset| asset.name.as_str());
    if let Some(name) = retrain.iter().find(|name| names().all(|known| known != *name)) {
        return Err(Usage(no_such("asset", name, names())).into());
    }
    let context = Context { project, files, cache, tilesets: &Tilesets::new(project, files) };
    let mut assets = analyse(context, lock, retrain, progress)?;
    let (layout, linked) = settle(context, &mut assets, lock)?;
    clashes::check_symbols(project, &assets, &linked)?;
    assets
        .iter()
        .zip(&layout.assets)
        .for_each(|(one, placed)| one.keep(context, placed.saved(one.asset), placed.footprints()));
    let warnings = assets.iter().zip(&linked).flat_map(|(one, linked)| {
        let own = one.analysis.warnings.iter().chain(&linked.warnings);
        own.map(|warning| (one.asset.name.clone(), warning.clone()))
    });
    Ok(Built {
        warnings: warnings
            .chain(sheets::warnings(assets.iter().map(|one| (one.asset, &one.analysis.sheets[..]))))
            .chain(
                places::warnings(project, &layout)?.into_iter().map(|text| (SHARED.into(), text)),
            )
            .collect(),
        files: files::all(project, &layout, &linked).map_err(Error::Shared)?,
        summary: Summary::new(project, &assets, &layout, &linked),
    })
}

fn analyse<'a>(
    context: Context<'a>,
    lock: &Lock,
    retrain: &[String],
    progress: Progress,
) -> Result<Vec<Analysed<'a>>, Error> {
    let (assets, done) = (&context.project.assets, AtomicUsize::new(0));
    progress("building", 0, assets.len());
    let analyse = |asset: &'a Entry| {
        let analysed = if retrain.contains(&asset.name) {
            Analysed::search(context, asset)
        } else {
            Analysed::follow(context, asset, lock.plans(&asset.name, &asset.fingerprint))
        };
        progress("building", done.fetch_add(1, Ordering::Relaxed) + 1, assets.len());
        analysed.map_err(|problem| problem.of(&asset.name))
    };
    in_order(assets.par_iter().with_max_len(1).map(analyse))
}

/// Lays the game out and proves it. An asset that then breaks a limit is searched again, or loses that encoding.
fn settle<'a>(
    context: Context<'a>,
    assets: &mut [Analysed<'a>],
    lock: &Lock,
) -> Result<(Layout, Vec<Linked>), Error> {
    let project = context.project;
    loop {
        let mut layout = Layout::choose(project, assets)?;
        let mut violations = limits::before_placing(project, &layout, assets)?;
        if violations.is_empty() {
            places::assign(project, &mut layout, lock)?;
            let link = |(index, one): (usize, &Analysed<'a>)| {
                Linked::new(context, one, &layout, index)
                    .map_err(|problem| problem.of(&one.asset.name))
            };
            let linked = in_order(assets.par_iter().enumerate().with_max_len(1).map(link))?;
            violations = limits::too_slow(&layout, &linked);
            if violations.is_empty() {
                return Ok((layout, linked));
            }
        }
        for (asset, remedy) in violations {
            let one = &mut assets[asset];
            one.apply(context, remedy).map_err(|problem| problem.of(&one.asset.name))?;
        }
    }
}
