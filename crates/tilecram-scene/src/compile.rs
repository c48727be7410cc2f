//! Tries several ways to split footage into layers, and proves the best.

use rayon::prelude::*;
use tilecram_codec::{Budget, Effort};

use crate::Error;
use crate::buffer::Buffer;
use crate::console::Console;
use crate::flaw::{self, Flaw, Limit};
use crate::footage::{Footage, Still};
use crate::lists::StateChanges;
use crate::plan::Plan;
use crate::player::{self, Cartridge};
use crate::prove::{self, Fault, FrameResult};
use crate::rate_control::limit_changes;
use crate::recover::{Analysis, Choices, Layers, Separation};
use crate::scene::{self, Scene};
use crate::schedule::{Resources, Schedule};
use crate::stream::Stream;

const FLICKER_FRAMES: usize = 2;
const USUAL_RAM: usize = 4096;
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

/// What unpacking a byte is taken to cost. The second is tried if the proof finds the first too hopeful.
const CYCLES_PER_BYTE: [u32; 2] = [24, 48];

/// All that follows from a set of layers but the proof.
struct Encoded {
    plan: Plan,
    schedule: Schedule,
    stream: Stream,
}

/// `progress` is told the steps done, and their number.
pub fn compile(
    mut footage: Footage,
    options: &Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Scene, Error> {
    let resources = resources(options)?;
    if !options.console.has_colour() {
        footage.shade(options.lossy).map_err(Error::Inexact)?;
    }
    let steps = options.effort.pick(RETRIES) + 5;
    progress(0, steps);
    let analysis = Analysis::of(&footage.stills, options.console);
    progress(1, steps);
    let (layers, encoded) =
        best_separation(&analysis, resources, options, &|done| progress(1 + done, steps));
    progress(steps - 1, steps);
    let finish = |layers: &Layers, encoded: Encoded| {
        encoded.finish(layers, &footage.stills, resources, options.bank)
    };
    let late_frames = encoded.schedule.late_frames.clone();
    let scene = finish(&layers, encoded)?;
    if let Some(&flaw) = scene.flaws.first().filter(|_| !options.lossy) {
        return Err(Error::Inexact(flaw));
    }
    let is_over = overloaded_frames(&scene, &late_frames);
    if !is_over.contains(&true) {
        return Ok(scene);
    }
    // It looks better, but catches up more slowly.
    let layers = limit_changes(&layers, &is_over, resources);
    let limited = finish(&layers, Encoded::of(&layers, resources))?;
    let wrong = |scene: &Scene| scene.frames() - scene.exact_frames();
    Ok(if wrong(&limited) <= 2 * wrong(&scene) { limited } else { scene })
}

/// The frames that lack slots, or that are wrong and late for longer than a flicker.
fn overloaded_frames(scene: &Scene, late_frames: &[usize]) -> Vec<bool> {
    let mut is_over = vec![false; scene.frames()];
    for flaw in &scene.flaws {
        for (frame, is_over) in is_over.iter_mut().enumerate().skip(flaw.frame).take(flaw.frames) {
            let is_late = flaw.frames > FLICKER_FRAMES && late_frames.binary_search(&frame).is_ok();
            *is_over = is_late || flaw.limit == Limit::Tiles;
        }
    }
    is_over
}

fn resources(options: &Options) -> Result<Resources, Error> {
    let Options { console, budget, .. } = *options;
    let buffer = budget.ram.unwrap_or(USUAL_RAM).saturating_sub(player::VARIABLE_BYTES);
    if buffer < Buffer::SMALLEST {
        return Err(Error::TooLittleRam(Buffer::SMALLEST + player::VARIABLE_BYTES));
    }
    let frame = console.cycles_per_frame();
    Ok(Resources {
        console,
        buffer: Buffer(buffer.min(Buffer::LARGEST)),
        cycles: budget.cycles.map_or(frame, |most| most.min(frame.into()) as u32),
        cycles_per_byte: CYCLES_PER_BYTE[0],
        may_use_dma: false,
    })
}

/// Tries both heights of sprite. Then it tries the neighbours of the best so far: its other interpretations of
/// the scrolling, and the same again with what it has learnt. Footage that is not yet exact gets more rounds.
fn best_separation(
    analysis: &Analysis,
    resources: Resources,
    options: &Options,
    progress: &(dyn Fn(usize) + Sync),
) -> (Layers, Encoded) {
    let attempt = |(choices, earlier): (Choices, Option<&Separation>)| {
        let separation = analysis.separate(choices, earlier);
        let encoded = Encoded::of(&separation.layers, resources);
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

impl Encoded {
    fn of(layers: &Layers, resources: Resources) -> Self {
        let encoded =
            |across_cuts| Self::new(Plan::of(layers, resources.console, across_cuts), resources);
        let plain = encoded(false);
        if plain.schedule.late_frames.is_empty() {
            plain
        } else {
            std::cmp::min_by_key(plain, encoded(true), Self::cost)
        }
    }

    fn new(plan: Plan, resources: Resources) -> Self {
        let console = resources.console;
        let changes = StateChanges::of(&plan.states, console);
        let mut schedule = Schedule::new(&plan, &changes.frames, resources);
        // Tiles that go by DMA are not packed, so it is the last resort.
        if !schedule.late_frames.is_empty() && console.has_colour() {
            let faster =
                Schedule::new(&plan, &changes.frames, Resources { may_use_dma: true, ..resources });
            schedule =
                std::cmp::min_by_key(schedule, faster, |schedule| schedule.late_frames.len());
        }
        let stream = Stream::new(&changes, &schedule, resources.buffer);
        Self { plan, schedule, stream }
    }

    fn finish(
        mut self,
        layers: &Layers,
        stills: &[Still],
        resources: Resources,
        bank: Option<usize>,
    ) -> Result<Scene, Error> {
        let (cartridge, played) = match self.prove(stills, resources, bank) {
            Err(Error::TooFewCycles { .. }) => {
                self = Self::new(
                    self.plan,
                    Resources { cycles_per_byte: CYCLES_PER_BYTE[1], ..resources },
                );
                self.prove(stills, resources, bank)
            }
            proved => proved,
        }?;
        Ok(Scene {
            player: cartridge.player,
            banks: cartridge.banks,
            has_bands: self.stream.needs.bands > 1,
            demo: cartridge.rom,
            flaws: self.flaws(stills, &played)?,
            cycles: played.iter().map(|frame| frame.cycles).collect(),
            cycles_allowed: resources.cycles,
            tile_loads: scene::tile_loads(&self.plan, &self.schedule),
            snapshots: scene::snapshots(layers),
        })
    }

    /// Only a run tells how long unpacking takes, so this speeds up the frames that overrun until none does.
    fn prove(
        &mut self,
        stills: &[Still],
        Resources { console, cycles, .. }: Resources,
        bank: Option<usize>,
    ) -> Result<(Cartridge, Vec<FrameResult>), Error> {
        loop {
            let cartridge = Cartridge::new(&self.stream, console, bank)?;
            let played = prove::play(&cartridge, stills, console, cycles)
                .map_err(|(frame, fault)| Error::Unproved { frame, fault })?;
            let slow = Vec::from_iter((0..played.len()).filter(|&frame| played[frame].overruns));
            if slow.is_empty() {
                return Ok((cartridge, played));
            }
            self.stream.speed_up(&slow).map_err(|frame| Error::TooFewCycles { frame, cycles })?;
        }
    }

    /// The frames that are likely to be wrong, and then the bytes.
    fn cost(&self) -> (usize, usize) {
        let limited = self.plan.states.iter().filter(|state| state.limit.is_some());
        (
            limited.map(|state| state.frames.len()).sum::<usize>()
                + self.schedule.late_frames.len(),
            self.stream.bytes(),
        )
    }

    /// Fails if a frame is wrong for no known reason.
    fn flaws(&self, stills: &[Still], played: &[FrameResult]) -> Result<Vec<Flaw>, Error> {
        let mut flaws = Vec::new();
        for state in &self.plan.states {
            let still = &stills[stills.partition_point(|still| still.end() <= state.frames.start)];
            let limit =
                state.limit.or((!self.schedule.late_frames.is_empty()).then_some(Limit::Bandwidth));
            for frame in state.frames.clone() {
                let ((x, y), limit) = match (still.lost_colour, played[frame].first_wrong_pixel) {
                    (Some(pixel), _) => (pixel, Limit::Shades),
                    (_, Some(pixel)) => {
                        (pixel, limit.ok_or(Error::Unproved { frame, fault: Fault::WrongPicture })?)
                    }
                    (None, None) => continue,
                };
                flaw::note(&mut flaws, Flaw { frame, frames: 1, x, y, limit });
            }
        }
        Ok(flaws)
    }
}
