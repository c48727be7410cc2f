//! What a change to some screens would save under a plan: the bytes that [`pack`](super::pack) gives, without its proof.

use rustc_hash::FxHashMap;
use tilecram_assets::Grid;

use super::draft::Draft;
use super::plan::Plan;
use super::screens::{Job, Screens, transpose_columns};
use super::stage::Stream;
use super::{scroll, vram};
use crate::Access;

/// It keeps each screen's stream, so that only the changed ones are encoded again.
pub struct Pricer<'a> {
    screens: Screens<'a>,
    plan: &'a Plan,
    /// Levels that scroll share their tables, so they have none.
    streams: FxHashMap<Grid, Stream>,
    bytes: usize,
}

impl<'a> Pricer<'a> {
    /// None if the plan cannot express the job's screens.
    pub fn new(job: Job<'a>, plan: &'a Plan) -> Option<Self> {
        // The loop that feeds a video port is the same whatever the cells are.
        let job = if matches!(job.access, Access::Vram(_)) { vram::in_rows(job) } else { job };
        let screens = Screens::new(job).ok()?;
        let streams = if job.access.view().is_some() { Vec::new() } else { plan.encode(&screens)? };
        let streams = screens.distinct.iter().cloned().zip(streams).collect();
        let pricer = Self { screens, plan, streams, bytes: 0 };
        Some(Self { bytes: pricer.total(job.screens)?, ..pricer })
    }

    /// The cells that must be encoded to price a change to this screen.
    pub fn work(&self, screen: usize) -> usize {
        let all = self.screens.job.screens;
        let encoded = if self.streams.is_empty() { all } else { &all[screen..=screen] };
        encoded.iter().map(|grid| grid.cells().len()).sum()
    }

    /// What one screen's own stream loses. It is quick, but blind to the index and to streams that share bytes.
    pub fn estimate(&self, screen: usize, cells: Grid) -> Option<isize> {
        let Screens { job, distinct, numbers } = &self.screens;
        let Some(old) = self.streams.get(&distinct[numbers[screen]]) else {
            return self.saving([(screen, cells)]);
        };
        let new = self.stream(&transpose_columns(job.access, &cells))?;
        Some(old.bytes.len() as isize - new.bytes.len() as isize)
    }

    /// What the assembled whole loses. None if the plan cannot express the new screens.
    pub fn saving(&self, changed: impl IntoIterator<Item = (usize, Grid)>) -> Option<isize> {
        let mut all = self.screens.job.screens.to_vec();
        changed.into_iter().for_each(|(screen, cells)| all[screen] = cells);
        Some(self.bytes as isize - self.total(&all)? as isize)
    }

    fn total(&self, grids: &[Grid]) -> Option<usize> {
        let job = Job { screens: grids, ..self.screens.job };
        if let Some(view) = job.access.view() {
            return scroll::bytes(job, view, self.plan).ok();
        }
        let screens = Screens::new(job).ok()?;
        let streams = screens.distinct.iter().map(|cells| self.stream(cells));
        let draft = Draft::new(self.plan.clone(), streams.collect::<Option<_>>()?, &screens);
        Some(draft.ok()??.bytes.total())
    }

    fn stream(&self, cells: &Grid) -> Option<Stream> {
        let encode = || self.plan.encode_some(std::slice::from_ref(cells), &self.screens)?.pop();
        self.streams.get(cells).cloned().or_else(encode)
    }
}
