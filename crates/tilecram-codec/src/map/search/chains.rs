//! Which transforms are worth putting before which coders.

use std::sync::Arc;

use rayon::prelude::*;
use tilecram_asm::Cpu;
use tilecram_assets::Grid;

use super::Search;
use super::estimate;
use crate::Access;
use crate::map::Error;
use crate::map::bits::Packing;
use crate::map::meta::{Meta, Shape, discover};
use crate::map::pipeline::Pipeline;
use crate::map::registry::{AnyTransform, CoderKind};
use crate::map::screens::{Screens, largest};

/// Transforms, and what they leave for a coder.
#[derive(Debug)]
pub struct Chain {
    pub transforms: Vec<AnyTransform>,
    pub screens: Vec<Grid>,
    pub access: Access,
    tables: usize,
    /// Bytes of tables and data under a good coder, roughly.
    estimate: usize,
}

impl Chain {
    fn plain(screens: &Screens<'_>, access: Access) -> Arc<Self> {
        let estimate = estimate::coded_bytes(&screens.distinct);
        Arc::new(Self {
            transforms: Vec::new(),
            screens: screens.distinct.clone(),
            access,
            tables: 0,
            estimate,
        })
    }

    pub fn cells(&self) -> usize {
        self.screens.iter().map(|screen| screen.cells().len()).sum()
    }

    /// Roughly what is left of a budget for one call of the coder, once the transforms and the window have had theirs.
    pub fn coder_cycles(&self, budget: u64, screens: &Screens<'_>) -> u64 {
        let per_cell = match screens.job.cpu {
            Cpu::Z80 => 85,
            Cpu::Mos6502 => 55,
            Cpu::Sm83 => 25,
        };
        let size = largest(&screens.distinct);
        let whole = screens.job.access == Access::Whole;
        let cells = if whole { size.area() } else { size.width } as u64;
        let stages =
            u64::from(!self.transforms.is_empty()) + u64::from(self.access == Access::Rows);
        let calls = if whole && self.access == Access::Rows {
            largest(&self.screens).height as u64
        } else {
            1
        };
        budget.saturating_sub(stages * per_cell * cells) / calls
    }

    fn then(&self, transform: AnyTransform, table: usize) -> Option<Arc<Self>> {
        let screens = transform.apply(&self.screens)?;
        let transforms = self.transforms.iter().cloned().chain([transform]).collect();
        let tables = self.tables + table;
        let estimate = tables + estimate::coded_bytes(&screens);
        Some(Arc::new(Self { transforms, screens, access: self.access, tables, estimate }))
    }

    fn then_meta(&self, shape: Shape) -> Vec<Arc<Self>> {
        // The decoders that work by rows keep one row of block numbers, so they do not nest.
        if self.access == Access::Rows && !self.transforms.is_empty() {
            return Vec::new();
        }
        let then = |meta: Meta| {
            let table = meta.table_bytes();
            self.then(AnyTransform::Meta(meta), table)
        };
        discover(&self.screens, shape, self.access).into_par_iter().filter_map(then).collect()
    }

    fn then_bits(&self, wanted: impl Fn(&Packing) -> bool) -> Vec<Arc<Self>> {
        let options = Packing::options(&self.screens)
            .into_iter()
            .filter(|packing| self.access == Access::Whole && wanted(packing));
        options.filter_map(|packing| self.then(AnyTransform::Bits(packing), 0)).collect()
    }
}

/// The `count` chains that are estimated smallest under a good coder, and then the one that is smallest under none.
fn shortlist(mut chains: Vec<Arc<Chain>>, count: usize) -> Vec<Arc<Chain>> {
    chains.sort_by_key(|chain| chain.estimate);
    let uncoded = (0..chains.len()).min_by_key(|&at| chains[at].tables + chains[at].cells());
    let kept = chains.into_iter().enumerate().filter(|&(at, _)| at < count || Some(at) == uncoded);
    kept.map(|(_, chain)| chain).collect()
}

pub fn trials(
    screens: &Screens<'_>,
    search: &Search<'_>,
) -> Result<Vec<(Arc<Chain>, CoderKind)>, Error> {
    let trials: Vec<_> = match search.pipeline {
        Some(pipeline) => {
            let linear = pipeline.metas.is_empty() && !pipeline.bits && pipeline.coder.is_linear();
            if screens.allows_whole(linear) {
                trials_by(Access::Whole, screens, search)
            } else if screens.allows_rows() {
                trials_by(Access::Rows, screens, search)
            } else {
                Vec::new()
            }
        }
        None => {
            let mut trials = Vec::new();
            if screens.allows_whole(false) {
                trials = promising(Chain::plain(screens, Access::Whole), screens, search);
            } else if screens.allows_whole(true) {
                let plain = Chain::plain(screens, Access::Whole);
                trials.extend(
                    CoderKind::all()
                        .filter(|kind| kind.is_linear())
                        .map(|kind| (plain.clone(), kind)),
                );
            }
            if screens.allows_rows() {
                trials.extend(promising(Chain::plain(screens, Access::Rows), screens, search));
            }
            trials
        }
    };
    if trials.is_empty() {
        let reason = "meta needs at most 256 different blocks and screens of at most 256x256, and bits at most 128 different tiles";
        return Err(unsuited(screens, search.pipeline, reason));
    }
    Ok(trials)
}

/// The trials whose coder is called in one way, whatever the 8-bit decoders' limits on that.
pub fn trials_by(
    access: Access,
    screens: &Screens<'_>,
    search: &Search<'_>,
) -> Vec<(Arc<Chain>, CoderKind)> {
    let plain = Chain::plain(screens, access);
    match search.pipeline {
        None => promising(plain, screens, search),
        Some(pipeline) if access == Access::Rows && !pipeline.coder.has_rows() => Vec::new(),
        Some(pipeline) => {
            let chains = forced(plain, pipeline, screens);
            chains.into_iter().map(|chain| (chain, pipeline.coder)).collect()
        }
    }
}

fn forced(plain: Arc<Chain>, pipeline: &Pipeline, screens: &Screens<'_>) -> Vec<Arc<Chain>> {
    let count = screens.job.effort.pick(if pipeline.coder.learns() {
        [1, 1, 1, 2, 3]
    } else {
        [1, 2, 4, 6, 10]
    });
    let mut chains = vec![plain];
    for &shape in &pipeline.metas {
        chains = shortlist(chains.iter().flat_map(|chain| chain.then_meta(shape)).collect(), count);
    }
    if pipeline.bits {
        chains.iter().flat_map(|chain| chain.then_bits(|_| true)).collect()
    } else {
        chains
    }
}

fn promising(
    plain: Arc<Chain>,
    screens: &Screens<'_>,
    search: &Search<'_>,
) -> Vec<(Arc<Chain>, CoderKind)> {
    let effort = screens.job.effort;
    let mut metas = shortlist(plain.then_meta(Shape(None)), effort.pick([1, 2, 3, 4, 8]));
    let nested = metas.iter().flat_map(|chain| chain.then_meta(Shape(None))).collect();
    metas.extend(shortlist(nested, effort.pick([0, 1, 1, 2, 4])));
    metas.sort_by_key(|chain| chain.estimate);

    // Blocks cost a learning coder bytes more often than they save them, but they always save it cycles.
    let slack =
        if search.budget.cycles.is_some() { 150 } else { effort.pick([80, 90, 100, 130, 200]) };
    let learnt = metas
        .iter()
        .take(effort.pick([1, 1, 1, 2, 3]))
        .filter(|chain| chain.estimate * 100 < plain.estimate * slack);
    let learnt: Vec<_> = learnt.chain([&plain]).cloned().collect();

    let mut trials = Vec::new();
    for chain in metas.iter().chain([&plain]) {
        let packed = chain.then_bits(Packing::divides_bytes);
        for kind in CoderKind::all().filter(|kind| chain.access == Access::Whole || kind.has_rows())
        {
            if !kind.learns() || learnt.iter().any(|other| Arc::ptr_eq(other, chain)) {
                trials.push((chain.clone(), kind));
            }
            if matches!(kind, CoderKind::Format(_)) {
                trials.extend(packed.iter().map(|packed| (packed.clone(), kind)));
            }
        }
    }
    trials
}

/// Why a forced pipeline came to nothing: the way that the screens are reached, or else `otherwise`.
pub fn unsuited(
    screens: &Screens<'_>,
    pipeline: Option<&Pipeline>,
    otherwise: &'static str,
) -> Error {
    let has_rows = pipeline.is_none_or(|p| p.metas.len() < 2 && !p.bits && p.coder.has_rows());
    let reason = if screens.job.access != Access::Whole && !has_rows {
        "it cannot decode a strip at a time"
    } else if screens.sizes_vary() && !(has_rows && screens.allows_rows()) {
        "it needs screens of one size"
    } else {
        otherwise
    };
    Error::Unsuited {
        pipeline: pipeline.map_or_else(|| "every pipeline".into(), Pipeline::to_string),
        reason,
    }
}
