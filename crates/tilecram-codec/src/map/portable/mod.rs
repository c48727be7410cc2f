//! The trained coders with decoders in C99, for the machines that have no assembly ones.
//!
//! The streams are those of the 8-bit decoders. Each stage's folder has a `decoder.c`, which goes inside `frame.c`.

#[cfg(test)]
pub(super) mod tests;

use rayon::prelude::*;
use serde::Serialize;
use tilecram_asm::{Cpu, Sizes, render};
use tilecram_assets::{Grid, Size};

use super::index::Index;
use super::plan::Plan;
use super::registry::AnyTransform;
use super::screens::{Job, Screens, largest};
use super::search::{Chain, Search, trials_by};
use super::stage::{Spec, Stream, Training};
use super::{Error, Pipeline};
use crate::{Access, Effort};

const NUMBERS_A_LINE: usize = 16;

/// One stage's functions and tables.
#[derive(Clone, Debug)]
pub struct Stage {
    pub text: String,
    pub table_bytes: usize,
    /// About what a compiler makes of it. It steers the choice, and is never reported.
    pub code_bytes: usize,
}

/// An encoding whose streams the reference decoders have read back, and its source.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub plan: Plan,
    /// Without the code, whose size is up to the user's compiler.
    pub bytes: Sizes,
    /// Each screen's own data: none, if it shares an earlier duplicate's.
    pub screens: Vec<usize>,
    /// It needs `stddef.h` and `stdint.h`. It defines `PREFIX_decode` and, if screens differ in size, `PREFIX_widths`
    /// and `PREFIX_heights`.
    pub source: String,
    score: usize,
}

/// The parameters of `frame.c`.
#[derive(Serialize)]
struct Frame<'a> {
    prefix: &'a str,
    screens: usize,
    size: Size,
    stride: usize,
    outside: u8,
    /// Each screen's widths and heights, if they differ.
    sides: Option<[String; 2]>,
    start_bits: usize,
    starts: String,
    data: String,
    coder: &'a str,
    transforms: Vec<&'a str>,
}

/// Trains every promising pipeline that has a C decoder. The best comes first, and there is at least one.
pub fn search(
    screens: &[Grid],
    pipeline: Option<&Pipeline>,
    effort: Effort,
    prefix: &str,
) -> Result<Vec<Candidate>, Error> {
    let unsuited = |reason| Error::Unsuited {
        pipeline: pipeline.map_or_else(|| "every pipeline".into(), Pipeline::to_string),
        reason,
    };
    if pipeline.is_some_and(|pipeline| !pipeline.coder.learns()) {
        return Err(unsuited("the decoders in C are model, tokens and objects, after any meta"));
    }
    // Training weighs each feature by its code, for which the Z80's stands in.
    let job = Job { screens, cpu: Cpu::Z80, access: Access::Whole, placement: None, effort };
    let screens = Screens::new(job)?;
    let access = if screens.sizes_vary() { Access::Rows } else { Access::Whole };
    let mut trials = trials_by(access, &screens, &Search { pipeline, ..Search::default() });
    trials.retain(|(_, kind)| kind.learns());

    let trained = trials.par_iter().flat_map_iter(|(chain, kind)| {
        let spec = Spec { cpu: job.cpu, size: largest(&chain.screens), access };
        let training = Training { screens: &chain.screens, spec, effort, cycles: None };
        let Chain { transforms, .. } = &**chain;
        kind.train(&training).into_iter().map(move |coder| Plan {
            transforms: transforms.clone(),
            coder,
            access,
            index: Index::Pointers,
            scroll: None,
        })
    });
    let encoded = trained.filter_map(|plan| Some((plan.encode(&screens)?, plan)));
    let mut candidates: Vec<_> = encoded
        .map(|(streams, plan)| Candidate::new(plan, &streams, &screens, prefix))
        .collect::<Result<_, _>>()?;
    candidates.sort_by_key(|candidate| candidate.score);
    if candidates.is_empty() {
        return Err(unsuited("they have too many different tiles or blocks, or differ in size"));
    }
    Ok(candidates)
}

impl Candidate {
    fn new(
        plan: Plan,
        streams: &[Stream],
        screens: &Screens<'_>,
        prefix: &str,
    ) -> Result<Self, Error> {
        let (spec, all) = (plan.coder_spec(screens), screens.job.screens);
        let (mut data, mut starts, mut own) = (Vec::new(), Vec::new(), Vec::new());
        let mut placed = vec![None; streams.len()];
        for &number in &screens.numbers {
            let before = data.len();
            starts.push(*placed[number].get_or_insert_with(|| {
                data.extend(&streams[number].bytes);
                before
            }));
            own.push(data.len() - before);
        }
        let is_right = |(cells, &start): (&Grid, &usize)| {
            plan.decode(&data[start..], cells.size(), spec).as_ref() == Some(cells)
        };
        if let Some(screen) = all.iter().zip(&starts).position(|one| !is_right(one)) {
            let fault = "its stream reads back as other cells".into();
            return Err(Error::Proof { pipeline: plan.to_string(), screen, fault });
        }

        let missing = || tilecram_asm::Error::Template(format!("{plan} has no decoder in C"));
        let mut stages = vec![plan.coder.in_c(spec).ok_or_else(missing)??];
        for (depth, transform) in plan.transforms.iter().enumerate().rev() {
            let AnyTransform::Meta(meta) = transform else { return Err(missing().into()) };
            stages.push(meta.in_c(depth, plan.transforms.len())?);
        }
        let sides = [Grid::width, Grid::height].map(|side| numbers(all.iter().map(side)));
        let frame = Frame {
            prefix,
            screens: all.len(),
            size: largest(all),
            stride: spec.size.width,
            outside: plan.coder.window(spec).map_or(0, |window| window.fill),
            sides: screens.sizes_vary().then_some(sides),
            start_bits: if data.len() > 0xFFFF { 32 } else { 16 },
            starts: numbers(starts),
            data: numbers(&data),
            coder: &stages[0].text,
            transforms: stages[1..].iter().map(|stage| &*stage.text).collect(),
        };
        let sum = |part: fn(&Stage) -> usize| stages.iter().map(part).sum::<usize>();
        let bytes = Sizes {
            code: 0,
            tables: sum(|stage| stage.table_bytes) + frame.sides.iter().len() * 4 * all.len(),
            index: frame.start_bits / 8 * all.len(),
            data: data.len(),
        };
        let score = bytes.total() + sum(|stage| stage.code_bytes);
        let source = render(include_str!("frame.c"), frame)?;
        Ok(Self { plan, bytes, screens: own, source, score })
    }
}

/// The lines between the braces of an array.
pub fn numbers(values: impl IntoIterator<Item = impl ToString>) -> String {
    let values = Vec::from_iter(values.into_iter().map(|value| value.to_string()));
    let lines = values.chunks(NUMBERS_A_LINE).map(|line| format!("    {},", line.join(", ")));
    Vec::from_iter(lines).join("\n")
}
