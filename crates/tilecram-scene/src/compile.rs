//! Tries several ways to split footage into layers, and proves the best.

use rayon::prelude::*;
use tilecram_codec::{Budget, Effort};

use crate::buffer::Buffer;
use crate::console::Console;
use crate::encoded::{CYCLES_PER_BYTE, Encoded};
use crate::error::Error;
use crate::flaw::Limit;
use crate::footage::Footage;
use crate::rate_control::limit_changes;
use crate::recover::{Analysis, Choices, Layers, Separation};
use crate::scene::Scene;
use crate::schedule::Resources;

const FLICKER_FRAMES: usize = 2;
/// A quarter of a Game Boy's work RAM.
const USUAL_RAM: usize = 2048;
/// For a scene that cannot be exact with that, unless the user has set a limit.
const MORE_RAM: usize = 4096;
/// Room for the variables, and for a packet that changes every register, colour and sprite.
const LEAST_RAM: usize = 1346;
const LEAST_RAM_FOR_LOOP: usize = 1850;
/// At each effort, how many times layers may be split again.
const RETRIES: [usize; 5] = [0, 0, 1, 2, 4];

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub console: Console,
    /// Approximate the frames that cannot be exact.
    pub lossy: bool,
    /// Cycles count from the start of VBlank.
    pub budget: Budget,
    pub effort: Effort,
    /// 8 or 16. With none, both are tried.
    pub sprite_height: Option<usize>,
    /// Where the stream starts. With none, it follows the player if it is short enough, or else starts in bank 1.
    pub bank: Option<usize>,
}

/// `progress` is told the steps done, and their number.
pub fn compile(
    mut footage: Footage,
    options: &Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Scene, Error> {
    let resources = resources(options, footage.loop_from.is_some())?;
    if !options.console.has_colour() {
        footage.shade(options.lossy).map_err(Error::Inexact)?;
    }
    let steps = options.effort.pick(RETRIES) + 5;
    progress(0, steps);
    let analysis = Analysis::of(&footage.stills, options.console);
    progress(1, steps);
    let (layers, encoded) =
        best_separation(&analysis, &footage, resources, options, &|done| progress(1 + done, steps));
    drop(analysis);
    progress(steps - 1, steps);
    let (mut resources, mut late_frames) = (resources, encoded.late_frames());
    let mut scene = encoded.finish(&layers, &footage, resources, options.bank);
    let wrong = |scene: &Scene| scene.frames() - scene.exact_frames();
    let is_slow = |scene: &Scene| scene.flaws.iter().any(|flaw| flaw.limit == Limit::Bandwidth);
    let may_grow = options.budget.ram.is_none() || options.console.shares_player;
    if may_grow && scene.as_ref().map_or(true, is_slow) {
        let mut ample = resources;
        ample.buffer.bytes = options.budget.ram.unwrap_or(MORE_RAM);
        ample.console.shares_player = false;
        let encoded = Encoded::of(&layers, &footage, ample);
        let late = encoded.late_frames();
        if let Ok(faster) = encoded.finish(&layers, &footage, ample, options.bank)
            && scene.as_ref().map_or(true, |scene| wrong(&faster) == 0 && wrong(scene) > 0)
        {
            (scene, resources, late_frames) =
                (Ok(Scene { needs_own_buffer: true, ..faster }), ample, late);
        }
    }
    let scene = scene?;
    if let Some(&flaw) = scene.flaws.first().filter(|_| !options.lossy) {
        return Err(Error::Inexact(flaw));
    }
    let is_over = overloaded_frames(&scene, &late_frames);
    if !is_over.contains(&true) {
        return Ok(scene);
    }
    // It looks better, but catches up more slowly.
    let layers = limit_changes(&layers, &is_over, resources);
    let encoded = Encoded::of(&layers, &footage, resources);
    let limited = encoded.finish(&layers, &footage, resources, options.bank)?;
    let limited = Scene { needs_own_buffer: scene.needs_own_buffer, ..limited };
    Ok(if wrong(&limited) <= 2 * wrong(&scene) { limited } else { scene })
}

/// The frames that lack slots, or that are wrong and late for longer than a flicker.
fn overloaded_frames(scene: &Scene, late_frames: &[bool]) -> Vec<bool> {
    let mut is_over = vec![false; scene.frames()];
    for flaw in &scene.flaws {
        for (frame, is_over) in is_over.iter_mut().enumerate().skip(flaw.frame).take(flaw.frames) {
            let is_late = flaw.frames > FLICKER_FRAMES && late_frames[frame];
            *is_over = is_late || flaw.limit == Limit::Tiles;
        }
    }
    is_over
}

fn resources(options: &Options, is_for_loop: bool) -> Result<Resources, Error> {
    let Options { console, budget, .. } = *options;
    let bytes = budget.ram.unwrap_or(USUAL_RAM);
    let least = if is_for_loop { LEAST_RAM_FOR_LOOP } else { LEAST_RAM };
    if bytes < least {
        return Err(Error::TooLittleRam(least));
    }
    // The game must be able to call again before its interrupts are held back for the next VBlank.
    let guard = console.guard_lines() + u32::from(console.interrupt_cycles > 0);
    let frame = console.cycles_per_frame() - guard * console.cycles_per_line();
    Ok(Resources {
        console,
        buffer: Buffer { bytes, is_for_loop },
        cycles: budget.cycles.map_or(frame, |most| most.min(frame.into()) as u32),
        cycles_per_byte: CYCLES_PER_BYTE[0],
        may_use_dma: false,
    })
}

/// Tries both heights of sprite. Then it tries the neighbours of the best so far: its other interpretations of
/// the scrolling, and the same again with what it has learnt. Footage that is not yet exact gets more rounds.
fn best_separation(
    analysis: &Analysis,
    footage: &Footage,
    resources: Resources,
    options: &Options,
    progress: &(dyn Fn(usize) + Sync),
) -> (Layers, Encoded) {
    let attempt = |(choices, earlier): (Choices, Option<&Separation>)| {
        let separation = analysis.separate(choices, earlier);
        let encoded = Encoded::of(&separation.layers, footage, resources);
        (separation, encoded)
    };
    let cost = |(_, encoded): &(Separation, Encoded)| encoded.cost();
    let best_of = |trials: Vec<(Choices, Option<&Separation>)>| {
        trials.into_par_iter().map(attempt).min_by_key(cost)
    };
    let heights = options.sprite_height.map_or(vec![8, 16], |height| vec![height]);
    let first = heights
        .into_iter()
        .map(|sprite_height| (Choices { interpretation: 0, sprite_height }, None));
    let mut best = best_of(first.collect()).expect("a height");
    let retries = options.effort.pick(RETRIES);
    for round in 0..=retries + 1 {
        progress(round + 1);
        let (choices, (wrong, _)) = (best.0.choices, cost(&best));
        let is_nearly_exact = (1..=best.0.layers.views.len() / 8).contains(&wrong);
        let others = (1..analysis.interpretations())
            .filter(|_| round == 0)
            .map(|interpretation| (Choices { interpretation, ..choices }, None));
        let again = (round < retries || is_nearly_exact).then_some((choices, Some(&best.0)));
        match best_of(others.chain(again).collect()) {
            Some(better) if cost(&better) < cost(&best) => best = better,
            _ => break,
        }
    }
    (best.0.layers, best.1)
}
