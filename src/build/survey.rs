//! The ways that one asset can be stored.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{bail, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Project;
use super::cache::{Shelf, Stamps, hash};
use super::encoding::{Encoding, Figures, Offer};
use super::kind::{Parts, Request};
use super::layout::Placed;
use super::limits::{Breach, Remedy};
use super::lock::Saved;
use super::manifest::Asset;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    /// Of all that it follows from, but for the files' contents.
    key: u64,
    pub stamps: Stamps,
    pub warnings: Vec<String>,
    /// Equal for assets that give a game the same things.
    pub identity: u64,
    pub parts: Vec<Part>,
    /// It has every encoding, and not only the lock's.
    pub is_complete: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub screens: Option<usize>,
    /// Those within the budget.
    pub offers: Vec<Offer>,
    /// Of all that were ever found, for the report.
    pub figures: Vec<Figures>,
}

/// What a build had to do for an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Searched,
    /// Under its saved plan.
    Encoded,
    Cached,
}

pub struct Surveyed<'a> {
    pub asset: &'a Asset,
    pub survey: Survey,
    pub work: Work,
    /// Unless the survey came from the cache.
    pub compiled: Option<Parts<'a>>,
}

impl<'a> Surveyed<'a> {
    /// Under the saved plans, if there are some and they still serve.
    pub fn follow(project: Project<'a>, asset: &'a Asset, saved: &[Saved]) -> anyhow::Result<Self> {
        let key = key(project, asset, saved);
        let cached = project.cache.load::<Survey>(Shelf::Survey, &asset.name);
        let holds = |survey: &Survey| project.cache.is_current(&survey.stamps) && survey.key == key;
        if let Some(survey) = cached.filter(holds) {
            return Ok(Self { asset, survey, work: Work::Cached, compiled: None });
        }
        if let Some(Ok(followed)) = (!saved.is_empty()).then(|| Self::new(project, asset, saved)) {
            return Ok(followed);
        }
        // The search is slow, so it is kept even if the rest of this build fails.
        let searched = Self::search(project, asset)?;
        if project.cache.is_settled(&searched.survey.stamps) {
            let survey = Survey { key, ..searched.survey.clone() };
            project.cache.store(Shelf::Survey, &asset.name, &survey);
        }
        Ok(searched)
    }

    pub fn search(project: Project<'a>, asset: &'a Asset) -> anyhow::Result<Self> {
        Self::new(project, asset, &[])
    }

    fn new(project: Project<'a>, asset: &'a Asset, saved: &[Saved]) -> anyhow::Result<Self> {
        let (compiled, stamps) = compile(project, asset, saved)?;
        let part = |(index, part): (usize, &super::kind::Part)| {
            Part::new(project, part.encodings(), part.screens(), saved.get(index))
        };
        let survey = Survey {
            key: key(project, asset, saved),
            stamps,
            warnings: compiled.warnings.clone(),
            identity: hash((&asset.options, compiled.identity)),
            parts: super::in_order(compiled.parts.par_iter().enumerate().map(part))?,
            is_complete: saved.is_empty(),
        };
        let work = if saved.is_empty() { Work::Searched } else { Work::Encoded };
        Ok(Self { asset, survey, work, compiled: Some(compiled) })
    }

    /// Makes sure that the encoding which broke a limit is not chosen again in the same way.
    pub fn retreat(&mut self, project: Project<'a>, breach: Breach) -> anyhow::Result<()> {
        if let Remedy::Move(bank) = breach.remedy {
            let saved = Saved::new(&self.asset.options, &bank.to_string(), bank, None, &[]);
            *self = Self::new(project, self.asset, &[saved])?;
            return Ok(());
        }
        if !self.survey.is_complete {
            *self = Self::search(project, self.asset)?;
            return Ok(());
        }
        match breach.remedy {
            Remedy::Without { part, offer } if self.survey.parts[part].offers.len() > 1 => {
                self.survey.parts[part].offers.remove(offer);
                Ok(())
            }
            _ => bail!(breach.problem),
        }
    }

    /// Caches what the next build would find by following the new lock.
    pub fn keep(&self, project: Project, placed: &Placed) {
        let saved = placed.saved(self.asset);
        let parts = placed
            .pieces
            .iter()
            .zip(&saved)
            .map(|(piece, saved)| Part::of(piece.offer.clone(), piece.screens, saved));
        let (key, parts) = (key(project, self.asset, &saved), parts.collect());
        if self.work == Work::Cached && key == self.survey.key {
            return;
        }
        let survey = Survey { key, parts, is_complete: false, ..self.survey.clone() };
        project.cache.store(Shelf::Survey, &self.asset.name, &survey);
    }
}

impl Part {
    fn new(
        project: Project,
        encodings: &[Encoding],
        screens: Option<usize>,
        saved: Option<&Saved>,
    ) -> anyhow::Result<Self> {
        let is_wanted = |one: &&Encoding| saved.is_none_or(|saved| saved.plan == one.plan);
        let wanted = encodings.par_iter().filter(is_wanted).filter(|one| one.is_within_budget());
        let offers = super::in_order(wanted.map(|one| one.offer(&project.manifest.toolchain)))?;
        ensure!(!offers.is_empty(), "no encoding fits the budget");
        Ok(match saved {
            Some(saved) => Self::of(offers[0].clone(), screens, saved),
            None => {
                let figures = encodings.iter().map(|one| one.figures.clone()).collect();
                Self { screens, offers, figures }
            }
        })
    }

    fn of(offer: Offer, screens: Option<usize>, saved: &Saved) -> Self {
        let figures = [offer.figures.clone()].into_iter().chain(saved.others()).collect();
        Self { screens, offers: vec![offer], figures }
    }
}

/// Runs the asset's command, and stamps the files that it reads.
pub fn compile<'a>(
    project: Project<'a>,
    asset: &'a Asset,
    saved: &[Saved],
) -> anyhow::Result<(Parts<'a>, Stamps)> {
    let stamps = Mutex::new(Stamps::new());
    let read = |files: &[PathBuf]| {
        let new = project.cache.stamps(files.iter().map(PathBuf::as_path));
        stamps.lock().unwrap_or_else(PoisonError::into_inner).extend(new);
    };
    let parts = Request { asset, manifest: project.manifest, saved, read: &read }.compile()?;
    Ok((parts, stamps.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

pub fn key(project: Project, asset: &Asset, saved: &[Saved]) -> u64 {
    let manifest = project.manifest;
    let inputs = Vec::from_iter(asset.inputs.iter().map(|path| manifest.relative(path)));
    let plans = saved.iter().map(|part| (&part.plan, part.screens, part.others()));
    let game = (&manifest.game.source, manifest.banks.size);
    project.cache.key((game, &asset.options, inputs, Vec::from_iter(plans)))
}
