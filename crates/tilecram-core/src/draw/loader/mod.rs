//! One routine that loads several parts, each packed in the way that makes the total smallest.
//!
//! Each part has its `method`s. A `plan` takes one for each part, and counts a coder that several use once. The plans
//! that no other beats are assembled and proved, which makes them [`Loader`]s.

mod assemble;
mod method;
mod plan;

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;
use tilecram_asm::{Arguments, Call, Image, Module, Program, Sizes};
use tilecram_codec::stream::Format;
use tilecram_codec::{Budget, Cost, Cycles, Decoder, Effort, Found, Proved};
use tilecram_gfx::Conversion;
use tilecram_target::video::VideoMemory;

use self::method::Method;
use self::plan::Plan;
use super::contents::{Contents, Part};
use super::{Bench, Error, Position};

/// The label of a loader in its trial image.
pub const ENTRY: &str = "load";
/// Without `--max-ram`, a loader may take this fraction of the machine's RAM.
const SHARE_OF_RAM: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    /// Without it, every format is tried.
    pub format: Option<Format>,
    /// The tiles keep their numbers.
    pub keeps_order: bool,
    pub budget: Budget,
    pub effort: Effort,
}

impl Search {
    /// With a limit on RAM, even if the user gave none.
    pub fn budget_on(&self, position: &Position) -> Budget {
        let built_in =
            position.background.target.processor.as_ref().map_or(0, |it| it.memory.built_in);
        Budget { ram: self.budget.ram.or(Some(built_in / SHARE_OF_RAM)), ..self.budget }
    }
}

#[derive(Clone, Debug)]
pub struct Loader {
    /// Each part's, as in `tiles: order+zx0, names: stripes`.
    pub pipeline: String,
    /// For each tile in its new place, its old number. Empty if they stay as they are.
    pub order: Vec<usize>,
    pub contents: Arc<Contents>,
    /// Its entry point has no label, and takes no arguments.
    pub decoder: Decoder,
    pub bytes: Sizes,
    pub ram: usize,
    pub zp: usize,
    pub stack: usize,
    pub cycles: u64,
}

pub type Loaders = Found<Loader>;

impl Proved for Loader {
    fn cost(&self) -> Cost {
        let &Self { bytes, ram, zp, stack, cycles, .. } = self;
        let cycles = Cycles { worst: cycles, mean: cycles };
        Cost { pipeline: self.pipeline.clone(), bytes, ram, zp, stack, cycles }
    }
}

/// Gives the ways to cut a conversion into parts.
pub type Layouts<'a> = &'a (dyn Fn(&Conversion) -> Result<Vec<Contents>, Error> + Sync);

/// Tries each of the `layouts` with the tiles in each order that suits some coder.
pub fn search(
    conversion: &Conversion,
    position: &Position,
    search: &Search,
    layouts: Layouts,
) -> Result<Loaders, Error> {
    let budget = search.budget_on(position);
    let (mut variants, mut methods) = (Vec::new(), HashMap::<Part, Vec<Method>>::new());
    let plain = layouts(conversion)?;
    let tiles = plain[0].parts.first().filter(|part| part.planes.is_some());
    match tiles.filter(|_| conversion.can_reorder() && !search.keeps_order) {
        None => {
            variants.extend(plain.iter().map(|contents| (Vec::new(), Arc::new(contents.clone()))))
        }
        Some(tiles) => {
            for (mut order, found) in method::for_each_order(tiles, position, search)? {
                order.extend(order.len()..conversion.tiles().len());
                let mut reordered = conversion.clone();
                reordered.reorder(&order);
                let all = layouts(&reordered)?;
                methods.insert(all[0].parts[0].clone(), found);
                variants
                    .extend(all.into_iter().map(|contents| (order.clone(), Arc::new(contents))));
            }
        }
    }
    let mut parts = Vec::<&Part>::new();
    for part in variants.iter().flat_map(|(_, contents)| &contents.parts) {
        parts.extend((!methods.contains_key(part) && !parts.contains(&part)).then_some(part));
    }
    let found =
        parts.par_iter().map(|&part| Ok((part.clone(), method::all(part, position, search)?)));
    methods.extend(Vec::from_par_iter(found).into_iter().collect::<Result<Vec<_>, Error>>()?);

    let plans = variants.iter().flat_map(|(order, contents)| Plan::all(order, contents, &methods));
    let plans = plan::worth_proving(plans.collect(), budget);
    let loaders = Vec::from_par_iter(plans.par_iter().map(|plan| Loader::new(plan, position)));
    choose(loaders.into_iter().collect::<Result<_, _>>()?, budget)
}

fn choose(mut candidates: Vec<Loader>, budget: Budget) -> Result<Loaders, Error> {
    candidates.sort_by_key(|one| (one.bytes.total(), one.cycles));
    if let Some(chosen) =
        candidates.iter().position(|one| budget.allows(one.cycles, one.ram + one.zp))
    {
        return Ok(Found { candidates, chosen });
    }
    let nearest = candidates.iter().min_by_key(|one| budget.excess(one.cycles, one.ram + one.zp));
    let Loader { pipeline, cycles, ram, zp, .. } =
        nearest.expect("every part has a method").clone();
    Err(Error::OverBudget { pipeline, cycles, ram: ram + zp })
}

impl Loader {
    fn new(plan: &Plan, position: &Position) -> Result<Self, Error> {
        let (decoder, (bytes, ram, zp, stack, cycles)) =
            (assemble::decoder(plan, position)?, Default::default());
        let (pipeline, order, contents) =
            (plan.pipeline(), plan.order.to_vec(), plan.contents.clone());
        let loader = Self { pipeline, order, contents, decoder, bytes, ram, zp, stack, cycles };
        let image = loader.trial_image(position)?;
        let (Call { stack, cycles, .. }, _) = loader.prove(position, &image, ENTRY)?;
        Ok(Self { bytes: image.sizes, ram: image.ram, zp: image.zp, stack, cycles, ..loader })
    }

    /// With its entry point exported as `label`. `contract` is the comment that opens its source.
    pub fn decoder(&self, label: &str, contract: Module) -> Decoder {
        let mut body = Module::default();
        body.public_label(label).append(&self.decoder.body);
        Decoder { contract, body, ..self.decoder.clone() }
    }

    /// The same as a module whose own symbols cannot clash with another decoder's.
    pub fn scoped(&self, label: &str) -> Result<Module, tilecram_asm::Error> {
        let mut module = self.decoder.module()?.scoped(label);
        module.export(label);
        Ok(module)
    }

    pub fn trial_image(&self, position: &Position) -> Result<Image, Error> {
        position.image_to_prove(&Program::new(position.cpu, &self.scoped(ENTRY)?)?, None)
    }

    /// Runs it in `image`, where it must write its contents and nothing else.
    pub fn prove<'a>(
        &self,
        position: &Position,
        image: &'a Image,
        label: &str,
    ) -> Result<(Call, Bench<'a>), Error> {
        let background = position.background;
        let mut bench = Bench::new(position, image)?;
        let mut wanted = VideoMemory::new(background.chip, background.target.video.port);
        self.contents.load_into(&mut wanted);
        let call = bench.call(label, Arguments::default())?;
        bench.memory.must_equal(&wanted).map_err(|fault| bench.failure(fault))?;
        Ok((call, bench))
    }
}
