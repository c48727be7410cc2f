//! A method for each part, with its cost estimated.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tilecram_codec::{Budget, Routine};

use super::method::Method;
use crate::draw::contents::{Contents, Part};

/// About what it takes to give a decoder its destination and call it.
const CALL_BYTES: usize = 9;
/// Proving takes time, so only this many plans are, besides those that a budget or a shared coder may need.
const MOST_PROVED: usize = 6;

#[derive(Clone)]
pub struct Plan<'a> {
    pub order: &'a [usize],
    pub contents: &'a Arc<Contents>,
    /// In the order of the parts.
    pub methods: Vec<&'a Method>,
    /// Each once, with its bytes. The largest is last: that is the one that assets can share.
    pub coders: Vec<(usize, &'a Routine)>,
    bytes: usize,
    cycles: u64,
    ram: usize,
}

impl<'a> Plan<'a> {
    /// Those that no other with the same coders beats.
    pub fn all(
        order: &'a [usize],
        contents: &'a Arc<Contents>,
        methods: &'a HashMap<Part, Vec<Method>>,
    ) -> Vec<Self> {
        let (methods_so_far, coders, bytes, cycles, ram) = Default::default();
        let mut plans =
            vec![Self { order, contents, methods: methods_so_far, coders, bytes, cycles, ram }];
        for part in &contents.parts {
            let mut by_coders = BTreeMap::<Vec<(usize, &str)>, Vec<Self>>::new();
            for plan in &plans {
                for longer in
                    methods[part].iter().map(|method| plan.with(method, part.addresses.len()))
                {
                    let coders =
                        longer.coders.iter().map(|&(bytes, coder)| (bytes, coder.text.as_str()));
                    by_coders.entry(coders.collect()).or_default().push(longer);
                }
            }
            plans = by_coders.into_values().flat_map(unbeaten).collect();
        }
        plans.retain(Self::has_partners);
        plans
    }

    /// A coder for both tiles and tables is used for both, or not at all.
    fn has_partners(&self) -> bool {
        let is_used = |are_tiles| {
            let mut each = self.contents.parts.iter().zip(&self.methods);
            each.any(|(part, method)| method.needs_partner && part.planes.is_some() == are_tiles)
        };
        is_used(true) == is_used(false)
    }

    fn with(&self, method: &'a Method, times: usize) -> Self {
        let mut plan = self.clone();
        for stage in &method.stages {
            if plan.coders.iter().all(|known| *known.1 != stage.coder) {
                plan.coders.push((stage.coder_bytes, &stage.coder));
                plan.bytes += stage.coder_bytes;
            }
        }
        plan.coders.sort_by_key(|&(bytes, coder)| (bytes, &coder.text));
        plan.methods.push(method);
        plan.bytes += method.bytes + CALL_BYTES * (method.stages.len() - 1 + times);
        plan.cycles += method.cycles * times as u64;
        plan.ram += method.ram;
        plan
    }

    pub fn pipeline(&self) -> String {
        let parts = self.contents.parts.iter().zip(&self.methods);
        let each =
            Vec::from_iter(parts.map(|(part, method)| {
                format!("{} {}", part.name.replace('_', "-"), method.pipeline)
            }));
        if each.is_empty() { "raw".into() } else { each.join(", ") }
    }
}

/// Smallest first.
fn unbeaten(mut plans: Vec<Plan>) -> Vec<Plan> {
    plans.sort_by_key(|plan| (plan.bytes, plan.cycles, plan.ram));
    let mut kept = Vec::<Plan>::new();
    for plan in plans {
        if kept.iter().all(|smaller| smaller.cycles > plan.cycles || smaller.ram > plan.ram) {
            kept.push(plan);
        }
    }
    kept
}

/// Some of all sizes and speeds, those on either side of the budget, and the smallest with each coder that can be shared.
pub fn worth_proving(mut plans: Vec<Plan>, budget: Budget) -> Vec<Plan> {
    plans.sort_by_key(|plan| (plan.bytes, plan.cycles, plan.ram));
    let fits = |plan: &Plan| budget.allows(plan.cycles, plan.ram);
    let mut wanted = Vec::<Plan>::new();
    for plan in plans.iter().filter(|plan| fits(plan)) {
        let is_new = wanted.iter().all(|other| other.coders.last() != plan.coders.last());
        wanted.extend((is_new && wanted.len() < MOST_PROVED).then(|| plan.clone()));
    }
    let front = unbeaten(plans);
    let first = front.iter().position(fits).unwrap_or(front.len());
    let step = front.len().div_ceil(MOST_PROVED);
    let least_ram = front.iter().map(|plan| plan.ram).min();
    let leanest = front.iter().position(|plan| Some(plan.ram) == least_ram);
    let quickest = (0..front.len()).min_by_key(|&index| front[index].cycles);
    for (index, plan) in front.iter().enumerate() {
        // The estimates are a little out, so a neighbour may turn out better.
        let is_near = index.abs_diff(first) <= 2;
        let is_new =
            wanted.iter().all(|other| (other.bytes, other.cycles) != (plan.bytes, plan.cycles));
        if is_new && (is_near || index % step == 0 || [leanest, quickest].contains(&Some(index))) {
            wanted.push(plan.clone());
        }
    }
    wanted
}
