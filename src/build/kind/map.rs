//! A map set, split by screens if it is too large for a bank.

use std::ops::Range;

use anyhow::Context;
use rayon::prelude::*;
use tilecram_asm::Image;
use tilecram_codec::Budget;
use tilecram_codec::map::{Candidate, Error};

use super::{Compiled, Parts, Request, block};
use crate::build::cache::hash;
use crate::build::encoding::{Encoding, Figures};
use crate::build::in_order;
use crate::build::lock::Saved;
use crate::build::manifest::Manifest;
use crate::demo::Demo;
use crate::map::{self, Args, Set};
use crate::outputs::Outputs;
use crate::report;

/// A part is aimed at this many sixteenths of a bank, since each needs tables of its own and room for edits.
const FULLNESS: usize = 15;

struct Part<'a> {
    args: &'a Args,
    compiled: map::Compiled,
    is_first: bool,
    encodings: Vec<Encoding>,
}

pub fn compile<'a>(args: &'a Args, request: &Request) -> anyhow::Result<Parts<'a>> {
    args.to.port(args.target)?;
    let mut set = Set::read(args)?;
    set.read_art();
    // A picture that is missing now may be there next time.
    let sheets =
        set.tilesets.iter().filter_map(|tileset| Some(tileset.sheet.as_ref()?.path.clone()));
    (request.read)(&Vec::from_iter(set.files.iter().cloned().chain(sheets)));
    let all = match request.saved {
        [] => search(args, &set, 0..set.screens.len(), request.manifest)?,
        saved => pack(args, &set, saved)?,
    };
    let warnings = [&set.warnings[..], &all[0].extras.warnings].concat();
    let identity = hash((&set.grids, Vec::from_iter(all.iter().map(|part| &part.extras.source))));
    let (is_split, mut next, mut parts) = (all.len() > 1, 0, Vec::<super::Part>::new());
    for compiled in all {
        let candidates = compiled.found.candidates.iter();
        let encodings =
            candidates.map(|one| encoding(args, &compiled, one, is_split.then_some(next)));
        let (encodings, is_first) = (encodings.collect::<anyhow::Result<_>>()?, next == 0);
        next += compiled.set.screens.len();
        parts.push(Box::new(Part { args, compiled, is_first, encodings }));
    }
    Ok(Parts { parts, identity, warnings })
}

/// The last part takes any screens that have been added.
fn pack(args: &Args, set: &Set, saved: &[Saved]) -> anyhow::Result<Vec<map::Compiled>> {
    let (mut parts, mut first) = (Vec::new(), 0);
    for (index, part) in saved.iter().enumerate() {
        let left = set.screens.len() - first;
        let count = if index + 1 == saved.len() {
            Some(left)
        } else {
            part.screens.filter(|count| (1..left).contains(count))
        };
        let end = first + count.context("there are too few screens for the saved parts")?;
        parts.push((std::mem::replace(&mut first, end)..end, serde_json::from_str(&part.plan)?));
    }
    parts
        .into_par_iter()
        .map(|(screens, plan)| map::Compiled::pack(args, set.subset(screens), &plan))
        .collect()
}

fn search(
    args: &Args,
    set: &Set,
    screens: Range<usize>,
    manifest: &Manifest,
) -> anyhow::Result<Vec<map::Compiled>> {
    let (count, room) = (screens.len(), manifest.banks.size);
    let (bytes, weights) =
        match map::Compiled::search(args, set.subset(screens.clone()), &|_, _| {}) {
            Ok(whole) => {
                let best = whole.found.best();
                let bytes = encoding(args, &whole, best, None)?.offer(&manifest.toolchain)?.bytes;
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
            Err(error) => match error.downcast_ref() {
                Some(
                    &(Error::DoesNotFit { bytes, .. }
                    | Error::NoRoomForScreen { bytes, .. }
                    | Error::Hopeless { bytes }),
                ) if count > 1 && bytes > room => (bytes, vec![1; count]),
                _ => return Err(error),
            },
        };
    let pieces = cut(&weights, bytes.div_ceil(room * FULLNESS / 16).max(2));
    let parts = pieces.into_par_iter().map(|piece| {
        search(args, set, screens.start + piece.start..screens.start + piece.end, manifest)
    });
    Ok(in_order(parts)?.concat())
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

fn encoding(
    args: &Args,
    compiled: &map::Compiled,
    candidate: &Candidate,
    first: Option<usize>,
) -> anyhow::Result<Encoding> {
    let first = first.map(|first| {
        format!("FIRST_SCREEN = {first} ; its screen 0, as the whole map numbers it\n.export FIRST_SCREEN\n")
    });
    let &Candidate { bytes, ram, zp, cycles, .. } = candidate;
    let (pipeline, ram) = (candidate.plan.to_string(), ram + zp + compiled.extras.ram);
    Ok(Encoding {
        plan: serde_json::to_string(&candidate.plan)?,
        figures: Figures { pipeline, bytes, ram, cycles: cycles.worst },
        decoder: Some(candidate.decoder.clone()),
        rest: first.unwrap_or_default() + &compiled.extras.source,
        functions: compiled.functions(args)?,
        keeps_state: args.stream.is_some(),
        budget: budget(args, compiled),
        banks: Vec::new(),
    })
}

fn budget(args: &Args, compiled: &map::Compiled) -> Budget {
    let (asked, port) = (args.search.budget(), block::within(Budget::default(), args.to));
    let port = port.ram.map(|most| most + compiled.extras.ram);
    Budget { ram: asked.ram.into_iter().chain(port).min(), ..asked }
}

impl Part<'_> {
    fn with_choice(&self, chosen: usize) -> map::Compiled {
        let mut compiled = self.compiled.clone();
        compiled.found.chosen = chosen;
        compiled
    }
}

impl Compiled for Part<'_> {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> anyhow::Result<u64> {
        self.compiled.rerun(self.args, choice, image)
    }

    fn report(&self, choice: usize, name: &str) -> anyhow::Result<report::Asset> {
        Ok(self.with_choice(choice).report(name))
    }

    fn demo(&self, choice: usize) -> anyhow::Result<Demo> {
        Ok(self.with_choice(choice).demo(self.args)?)
    }

    fn screens(&self) -> Option<usize> {
        Some(self.compiled.set.screens.len())
    }

    fn files(&self) -> Outputs {
        let legend = || map::legend_files(&self.compiled.set, &self.args.output);
        self.is_first.then(legend).unwrap_or_default()
    }
}
