//! A map set, split by screens if it is too large for a bank.

use std::ops::Range;
use std::path::PathBuf;

use rayon::prelude::*;
use tilecram_asm::{Image, Module};
use tilecram_assets::FileSource;
use tilecram_codec::map::{Candidate, Error};
use tilecram_codec::{Budget, vram};

use crate::artifacts::Outputs;
use crate::build::cache::hash;
use crate::build::context::in_order;
use crate::build::encoding::{Encoding, Figures};
use crate::build::error::Problem;
use crate::build::library::Library;
use crate::build::lock::Saved;
use crate::build::piece::{Compiled, Piece, Subject};
use crate::build::project::Project;
use crate::build::sheets::SheetUse;
use crate::demo::Demo;
use crate::map::{self, Encoder, Options, Set};
use crate::report;

/// A piece is aimed at this many sixteenths of a bank, since each needs tables of its own and room for edits.
const FULLNESS: usize = 15;

struct Screens<'a> {
    compiled: map::Compiled<'a>,
    /// The prefix of the files that say what the bytes stand for, which only the first piece makes.
    legend: Option<PathBuf>,
    encodings: Vec<Encoding>,
}

pub fn compile<'a>(
    files: &dyn FileSource,
    project: &Project,
    (options, mut set): (&'a Options, Set),
    prefix: PathBuf,
    saved: &[Saved],
) -> Result<Compiled<'a>, Problem> {
    let encoder = Encoder::new(options, project.target, None)?;
    set.read_art(files);
    let all = match saved {
        [] => search(encoder, &set, 0..set.screens.len(), project)?,
        saved => pack(encoder, &set, saved)?,
    };
    let warnings = all[0].warnings();
    let sheets = set.undrawn_sheets().map(|(path, keeps)| SheetUse::new(path, keeps)).collect();
    let identity = hash((
        &set.grids,
        Vec::from_iter(all.iter().map(|piece| (&piece.extras.module, &piece.extras.libraries))),
    ));
    let (is_split, mut next, mut legend) = (all.len() > 1, 0, Some(prefix));
    let pieces = all.into_iter().map(|compiled| -> Box<dyn Piece> {
        let candidates = compiled.found.candidates.iter();
        let encodings =
            candidates.map(|one| encoding(&compiled, one, is_split.then_some(next))).collect();
        next += compiled.set.screens.len();
        Box::new(Screens { compiled, legend: legend.take(), encodings })
    });
    Ok(Compiled { pieces: pieces.collect(), identity, warnings, sheets })
}

/// The last piece takes any screens that have been added.
fn pack<'a>(
    encoder: Encoder<'a>,
    set: &Set,
    saved: &[Saved],
) -> Result<Vec<map::Compiled<'a>>, Problem> {
    let (mut pieces, mut first) = (Vec::new(), 0);
    for (index, piece) in saved.iter().enumerate() {
        let left = set.screens.len() - first;
        let count = if index + 1 == saved.len() {
            Some(left)
        } else {
            piece.screens.filter(|count| (1..left).contains(count))
        };
        let end = first + count.ok_or(Problem::PlanOutgrown)?;
        pieces.push((
            std::mem::replace(&mut first, end)..end,
            serde_json::from_str(&piece.plan).map_err(|_| Problem::PlanOutgrown)?,
        ));
    }
    pieces
        .into_par_iter()
        .map(|(screens, plan)| Ok(encoder.pack(set.subset(screens), &plan)?))
        .collect()
}

fn search<'a>(
    encoder: Encoder<'a>,
    set: &Set,
    screens: Range<usize>,
    project: &Project,
) -> Result<Vec<map::Compiled<'a>>, Problem> {
    let (count, room) = (screens.len(), project.bank_size());
    let (bytes, weights) = match encoder.search(set.subset(screens.clone()), &|_, _| {}) {
        Ok(whole) => {
            let best = whole.found.best();
            let bytes = encoding(&whole, best, None).footprint(&project.toolchain)?.bytes;
            if bytes <= room || count == 1 {
                return Ok(vec![whole]);
            }
            let layers = |screen| best.screens.iter().skip(screen).step_by(count);
            (
                bytes,
                Vec::from_iter(
                    (0..count).map(|screen| layers(screen).map(|cost| cost.bytes + 1).sum()),
                ),
            )
        }
        Err(map::Error::Encode(
            Error::DoesNotFit { bytes, .. }
            | Error::NoRoomForScreen { bytes, .. }
            | Error::Hopeless { bytes },
        )) if count > 1 && bytes > room => (bytes, vec![1; count]),
        Err(error) => return Err(error.into()),
    };
    let pieces = cut(&weights, bytes.div_ceil(room * FULLNESS / 16).max(2));
    let pieces = pieces.into_par_iter().map(|piece| {
        search(encoder, set, screens.start + piece.start..screens.start + piece.end, project)
    });
    Ok(in_order(pieces)?.concat())
}

/// From two to `count` runs of about equal weight.
fn cut(weights: &[usize], count: usize) -> Vec<Range<usize>> {
    let (total, mut sum): (usize, _) = (weights.iter().sum(), 0);
    let shares = Vec::from_iter(weights.iter().map(|weight| {
        sum += weight;
        (2 * sum - weight) * count / (2 * total)
    }));
    let mut starts = Vec::from_iter((1..shares.len()).filter(|&at| shares[at] != shares[at - 1]));
    starts.extend(starts.is_empty().then_some(shares.len() / 2));
    [&[0], &starts[..], &[shares.len()]].concat().windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// `first` is the number of its first screen, if the map is split.
fn encoding(compiled: &map::Compiled, candidate: &Candidate, first: Option<usize>) -> Encoding {
    let (map::Compiled { encoder, extras, .. }, mut rest) = (compiled, Module::default());
    if let Some(first) = first {
        rest.constant("FIRST_SCREEN", first as i32)
            .remark("its screen 0, as the whole map numbers it");
    }
    rest.append(&extras.module);
    let &Candidate { bytes, ram, zp, cycles, .. } = candidate;
    let (pipeline, ram) = (candidate.plan.to_string(), ram + zp + extras.ram);
    let (asked, port) = (encoder.budget, vram::budget(encoder.access, Budget::default()));
    let port = port.ram.map(|most| most + extras.ram);
    let library = |(name, module): &(&str, Module)| {
        Library::new(encoder.cpu, name, module).expect("it has been assembled")
    };
    Encoding {
        plan: serde_json::to_string(&candidate.plan).expect("a plan is plain data"),
        figures: Figures { pipeline, bytes, ram, cycles: cycles.worst },
        decoder: Some(candidate.decoder.clone()),
        rest,
        libraries: extras.libraries.iter().map(library).collect(),
        functions: compiled.functions(),
        keeps_state: encoder.access.is_strips(),
        budget: Budget { ram: asked.ram.into_iter().chain(port).min(), ..asked },
        ..Encoding::default()
    }
}

impl Piece for Screens<'_> {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem> {
        Ok(self.compiled.rerun(choice, image)?)
    }

    fn report(&self, choice: usize, subject: Subject) -> Result<report::Asset, Problem> {
        Ok(self.compiled.report(choice, subject.name, subject.folder))
    }

    fn demo(&self, choice: usize) -> Result<Demo, Problem> {
        Ok(self.compiled.demo(choice)?)
    }

    fn screens(&self) -> Option<usize> {
        Some(self.compiled.set.screens.len())
    }

    fn files(&self) -> Outputs {
        let legend = |prefix: &PathBuf| map::legend_files(&self.compiled.set, prefix);
        self.legend.as_ref().map(legend).unwrap_or_default()
    }
}
