//! Tries several ways to split footage into layers, and proves the best.

use rayon::prelude::*;
use tilecram_codec::{Budget, Effort};

use crate::Error;
use crate::console::Console;
use crate::flaw::{self, Flaw, Limit};
use crate::footage::{Footage, Still};
use crate::plan::Plan;
use crate::player::{self, Cartridge};
use crate::prove::{self, Fault, Played};
use crate::recover::{Analysis, Layers, Split};
use crate::scene::{self, Scene};
use crate::schedule::{Allowance, Schedule};
use crate::stream::{Buffer, Settings, Stream};

const USUAL_RAM: usize = 4096;
const STEPS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub console: Console,
    /// Approximate the frames that cannot be exact.
    pub lossy: bool,
    /// Cycles count from the start of VBlank.
    pub budget: Budget,
    pub effort: Effort,
    /// Where the stream starts. With none, it follows the player if it is short enough, or else starts in bank 1.
    pub bank: Option<usize>,
}

/// How the unpacker's time is kept down. How long it takes is only known from the proof, so these are tried in turn.
#[derive(Clone, Copy)]
struct Caution {
    cycles_per_byte: u32,
    shortest_copy: usize,
}

const CAUTIONS: [Caution; 4] = [
    Caution { cycles_per_byte: 24, shortest_copy: 1 },
    Caution { cycles_per_byte: 24, shortest_copy: 4 },
    Caution { cycles_per_byte: 24, shortest_copy: 16 },
    Caution { cycles_per_byte: 48, shortest_copy: 16 },
];

/// Layers, and all that follows from them but the proof.
struct Draft {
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
    let allowance = allowance(options)?;
    if !options.console.has_colour() {
        footage.shade(options.lossy).map_err(Error::Inexact)?;
    }
    progress(0, STEPS);
    let analysis = Analysis::of(&footage.stills, options.console);
    progress(1, STEPS);
    let (layers, mut draft) =
        best_split(&analysis, allowance, options.effort, &|done| progress(1 + done, STEPS));

    let mut cautions = CAUTIONS[1..].iter();
    let (cartridge, played) = loop {
        let cartridge = Cartridge::new(&draft.stream, options.console, options.bank)?;
        match prove::play(&cartridge, &footage.stills, options.console, allowance.cycles) {
            Ok(played) => break (cartridge, played),
            Err((frame, Fault::Overrun)) => {
                let caution = cautions
                    .next()
                    .ok_or(Error::TooFewCycles { frame, cycles: allowance.cycles })?;
                draft = Draft::new(draft.plan, allowance, *caution);
            }
            Err((frame, fault)) => return Err(Error::Unproved { frame, fault }),
        }
    };
    let flaws = draft.flaws(&footage.stills, &played)?;
    if let Some(&flaw) = flaws.first().filter(|_| !options.lossy) {
        return Err(Error::Inexact(flaw));
    }
    Ok(Scene {
        source: cartridge.player,
        banks: cartridge.banks,
        has_bands: draft.stream.needs.bands > 1,
        demo: cartridge.rom,
        flaws,
        cycles: played.iter().map(|frame| frame.cycles).collect(),
        cycles_allowed: allowance.cycles,
        stays: scene::stays(&draft.plan, &draft.schedule),
        snapshots: scene::snapshots(&layers),
    })
}

fn allowance(options: &Options) -> Result<Allowance, Error> {
    let Options { console, budget, .. } = *options;
    let buffer = budget.ram.unwrap_or(USUAL_RAM).saturating_sub(player::VARIABLE_BYTES);
    if buffer < Buffer::SMALLEST {
        return Err(Error::TooLittleRam(Buffer::SMALLEST + player::VARIABLE_BYTES));
    }
    let frame = console.model.cycles_per_frame();
    Ok(Allowance {
        console,
        buffer: Buffer(buffer.min(Buffer::LARGEST)),
        cycles: budget.cycles.map_or(frame, |most| most.min(frame.into()) as u32),
        cycles_per_byte: 0,
        may_use_dma: false,
    })
}

/// Tries both heights of sprite. Then, with the better, splits again with what the first try has learnt.
fn best_split(
    analysis: &Analysis,
    allowance: Allowance,
    effort: Effort,
    progress: &(dyn Fn(usize) + Sync),
) -> (Layers, Draft) {
    let attempt = |height, earlier| {
        let split = analysis.split(height, earlier);
        let draft = Draft::new(Plan::of(&split.layers, allowance.console), allowance, CAUTIONS[0]);
        (split, draft)
    };
    let cost = |(_, draft): &(Split, Draft)| draft.cost();
    let mut best = [8, 16]
        .into_par_iter()
        .map(|height| attempt(height, None))
        .min_by_key(cost)
        .expect("two heights");
    progress(2);
    if effort.pick([0, 0, 1, 2, 3]) > 0 {
        let again = analysis.split(best.0.layers.art.height, Some(&best.0));
        let draft = Draft::new(Plan::of(&again.layers, allowance.console), allowance, CAUTIONS[0]);
        best = std::cmp::min_by_key(best, (again, draft), cost);
    }
    progress(3);
    (best.0.layers, best.1)
}

impl Draft {
    fn new(plan: Plan, allowance: Allowance, caution: Caution) -> Self {
        let console = allowance.console;
        let settings = Settings::of(&plan.settings, console);
        let allowance = Allowance { cycles_per_byte: caution.cycles_per_byte, ..allowance };
        let mut schedule = Schedule::new(&plan, &settings.frames, allowance);
        // Tiles that go by DMA are not packed, so it is the last resort.
        if schedule.late_frames > 0 && console.has_colour() {
            let faster = Schedule::new(
                &plan,
                &settings.frames,
                Allowance { may_use_dma: true, ..allowance },
            );
            schedule = std::cmp::min_by_key(schedule, faster, |schedule| schedule.late_frames);
        }
        let stream = Stream::new(&settings, &schedule, allowance.buffer, caution.shortest_copy);
        Self { plan, schedule, stream }
    }

    /// The frames that are likely to be wrong, and then the bytes.
    fn cost(&self) -> (usize, usize) {
        let limited = self.plan.settings.iter().filter(|setting| setting.limit.is_some());
        (
            limited.map(|setting| setting.frames.len()).sum::<usize>() + self.schedule.late_frames,
            self.stream.bytes(),
        )
    }

    /// Fails if a frame is wrong for no known reason.
    fn flaws(&self, stills: &[Still], played: &[Played]) -> Result<Vec<Flaw>, Error> {
        let mut flaws = Vec::new();
        for (still, setting) in stills.iter().zip(&self.plan.settings) {
            let limit =
                setting.limit.or((self.schedule.late_frames > 0).then_some(Limit::Bandwidth));
            for frame in setting.frames.clone() {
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
