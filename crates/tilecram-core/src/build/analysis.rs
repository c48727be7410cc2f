//! The ways that one asset can be stored.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tilecram_assets::files::{Recorder, Stamps};

use super::cache::{Step, hash};
use super::context::{Context, in_order};
use super::encoding::{Encoding, Figures, Footprint};
use super::error::Problem;
use super::kind;
use super::lock::Saved;
use super::piece::Compiled;
use super::project::{Content, Entry};
use super::sheets::SheetUse;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    /// Of all that it follows from, but for the files' contents.
    key: u64,
    pub stamps: Stamps,
    pub warnings: Vec<String>,
    /// With paths from the project's folder.
    pub sheets: Vec<SheetUse>,
    /// Equal for assets that give a game the same things.
    pub identity: u64,
    pub pieces: Vec<Choices>,
    /// It has every encoding, and not only the lock's.
    pub is_complete: bool,
}

/// The encodings of one piece.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    pub screens: Option<usize>,
    /// Those within the budget.
    pub footprints: Vec<Footprint>,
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

/// What to do about an asset that is over a limit. Each problem is what to say if that has been tried.
pub enum Remedy {
    Search(Problem),
    /// A search, and failing that any encoding but this one.
    Without {
        piece: usize,
        choice: usize,
        problem: Problem,
    },
    /// A scene's own banks are to start here.
    Move(u16),
}

pub struct Analysed<'a> {
    pub asset: &'a Entry,
    pub analysis: Analysis,
    pub work: Work,
    /// Unless the analysis came from the cache.
    pub compiled: Option<Compiled<'a>>,
}

impl<'a> Analysed<'a> {
    /// Under the saved plans, if there are some and they still serve.
    pub fn follow(
        context: Context<'a>,
        asset: &'a Entry,
        saved: &[Saved],
    ) -> Result<Self, Problem> {
        let key = key(context, asset, saved);
        let cached = Step::Analyse.load::<Analysis>(context.cache, &asset.name);
        let holds = |analysis: &Analysis| analysis.key == key && analysis.is_current(context);
        if let Some(analysis) = cached.filter(holds) {
            return Ok(Self { asset, analysis, work: Work::Cached, compiled: None });
        }
        if let Some(Ok(followed)) = (!saved.is_empty()).then(|| Self::new(context, asset, saved)) {
            return Ok(followed);
        }
        // The search is slow, so it is kept even if the rest of this build fails.
        let searched = Self::search(context, asset)?;
        Step::Analyse.store(
            context.cache,
            &asset.name,
            &Analysis { key, ..searched.analysis.clone() },
        );
        Ok(searched)
    }

    pub fn search(context: Context<'a>, asset: &'a Entry) -> Result<Self, Problem> {
        Self::new(context, asset, &[])
    }

    fn new(context: Context<'a>, asset: &'a Entry, saved: &[Saved]) -> Result<Self, Problem> {
        let (compiled, stamps) = compile(context, asset, saved)?;
        let asked = match &asset.content {
            Content::Compiled(asset) => asset.search().candidate.map(|number| number.get() - 1),
            _ => None,
        };
        let choices = compiled.pieces.par_iter().enumerate().map(|(index, piece)| {
            Choices::new(context, piece.encodings(), piece.screens(), saved.get(index), asked)
        });
        // Maps share a loader whatever their other options are.
        let options = (!matches!(asset.content, Content::Tileset(_))).then_some(&asset.fingerprint);
        let analysis = Analysis {
            key: key(context, asset, saved),
            stamps,
            warnings: compiled.warnings.clone(),
            sheets: compiled
                .sheets
                .iter()
                .map(|sheet| sheet.relative_to(context.project))
                .collect(),
            identity: hash((options, compiled.identity)),
            pieces: in_order(choices)?,
            is_complete: saved.is_empty(),
        };
        let work = if saved.is_empty() { Work::Searched } else { Work::Encoded };
        Ok(Self { asset, analysis, work, compiled: Some(compiled) })
    }

    /// Makes sure that the encoding which broke a limit is not chosen again in the same way.
    pub fn apply(&mut self, context: Context<'a>, remedy: Remedy) -> Result<(), Problem> {
        match remedy {
            Remedy::Move(bank) => {
                let saved = Saved::new(&self.asset.fingerprint, &bank.to_string(), bank, None, &[]);
                *self = Self::new(context, self.asset, &[saved])?;
            }
            _ if !self.analysis.is_complete => *self = Self::search(context, self.asset)?,
            Remedy::Without { piece, choice, .. }
                if self.analysis.pieces[piece].footprints.len() > 1 =>
            {
                self.analysis.pieces[piece].footprints.remove(choice);
            }
            Remedy::Search(problem) | Remedy::Without { problem, .. } => return Err(problem),
        }
        Ok(())
    }

    /// Caches what the next build would find by following the new lock. `chosen` has each piece's encoding.
    pub fn keep<'f>(
        &self,
        context: Context,
        saved: Vec<Saved>,
        chosen: impl Iterator<Item = &'f Footprint>,
    ) {
        let key = key(context, self.asset, &saved);
        if self.work == Work::Cached && key == self.analysis.key {
            return;
        }
        let pieces = chosen.zip(&self.analysis.pieces).zip(&saved);
        let pieces =
            pieces.map(|((chosen, all), saved)| Choices::of(chosen.clone(), all.screens, saved));
        let analysis =
            Analysis { key, pieces: pieces.collect(), is_complete: false, ..self.analysis.clone() };
        Step::Analyse.store(context.cache, &self.asset.name, &analysis);
    }
}

impl Analysis {
    fn is_current(&self, context: Context) -> bool {
        self.stamps
            .in_folder(&context.project.folder)
            .is_some_and(|stamps| stamps.are_current(context.files))
    }
}

impl Choices {
    fn new(
        context: Context,
        encodings: &[Encoding],
        screens: Option<usize>,
        saved: Option<&Saved>,
        asked: Option<usize>,
    ) -> Result<Self, Problem> {
        let plan = saved.map(|saved| &saved.plan).or_else(|| Some(&encodings[asked?].plan));
        let is_wanted = |one: &&Encoding| plan.is_none_or(|plan| *plan == one.plan);
        let wanted = encodings.par_iter().filter(is_wanted).filter(|one| one.is_within_budget());
        let footprints = in_order(wanted.map(|one| one.footprint(&context.project.toolchain)))?;
        if footprints.is_empty() {
            return Err(Problem::OverBudget);
        }
        Ok(match saved {
            Some(saved) => Self::of(footprints[0].clone(), screens, saved),
            None => {
                let figures = encodings.iter().map(|one| one.figures.clone()).collect();
                Self { screens, footprints, figures }
            }
        })
    }

    fn of(footprint: Footprint, screens: Option<usize>, saved: &Saved) -> Self {
        let figures = [footprint.figures.clone()].into_iter().chain(saved.others()).collect();
        Self { screens, footprints: vec![footprint], figures }
    }
}

/// Compiles an asset, and stamps the files that it reads.
pub fn compile<'a>(
    context: Context<'a>,
    asset: &'a Entry,
    saved: &[Saved],
) -> Result<(Compiled<'a>, Stamps), Problem> {
    let files = Recorder::new(context.files);
    let compiled = kind::compile(Context { files: &files, ..context }, asset, saved)?;
    Ok((compiled, files.stamps().starting_at(&context.project.folder)))
}

/// A hash of all that an asset's encodings follow from, but for its files' contents.
pub fn key(context: Context, asset: &Entry, saved: &[Saved]) -> u64 {
    let project = context.project;
    let inputs = Vec::from_iter(asset.inputs.iter().map(|path| project.relative(path)));
    let plans = saved.iter().map(|piece| (&piece.plan, piece.screens, piece.others()));
    let game = (&project.source, project.bank_size(), context.tilesets.key(&asset.name));
    hash((game, &asset.fingerprint, inputs, Vec::from_iter(plans)))
}
