//! From layers to a stream, and from that to a proved scene.

use std::cmp::min_by_key;

use crate::buffer::Buffer;
use crate::error::Error;
use crate::flaw::{self, Flaw, Limit};
use crate::footage::Footage;
use crate::lists::StateChanges;
use crate::plan::{Plan, Variant};
use crate::player::{self, Cartridge};
use crate::prove::{self, Fault, FrameResult};
use crate::recover::Layers;
use crate::scene::{self, Scene};
use crate::schedule::{Resources, Schedule};
use crate::stream::Stream;

/// What unpacking a byte is taken to cost. The second is tried if the proof finds the first too hopeful.
pub const CYCLES_PER_BYTE: [u32; 2] = [24, 48];

/// All that follows from a set of layers but the proof.
pub struct Encoded {
    plan: Plan,
    schedule: Schedule,
    stream: Stream,
}

impl Encoded {
    /// The buffer of `resources` is all the RAM that there is, from which the player's variables are still to come.
    pub fn of(layers: &Layers, footage: &Footage, resources: Resources) -> Self {
        let encoded = |variant| {
            let plan = Plan::of(layers, resources.console, footage.loop_from, variant);
            Self::new(plan, footage, resources)
        };
        let mut best = encoded(Variant::default());
        for variant in Variant::others(footage.loop_from.is_some()) {
            if !best.schedule.late_frames.is_empty() {
                best = min_by_key(best, encoded(variant), Self::cost);
            }
        }
        best
    }

    fn new(plan: Plan, footage: &Footage, resources: Resources) -> Self {
        let console = resources.console;
        let changes = StateChanges::of(&plan, &footage.cues, console);
        let bytes = resources.buffer.bytes - player::variable_bytes(changes.needs, console);
        let buffer = Buffer { bytes: bytes.min(Buffer::LARGEST), ..resources.buffer };
        let schedule = |may_use_dma| {
            Schedule::new(&plan, &changes, Resources { buffer, may_use_dma, ..resources })
        };
        let mut best = schedule(false);
        // Tiles that go by DMA are not packed, so it is the last resort.
        if !best.late_frames.is_empty() && console.has_colour() {
            best = min_by_key(best, schedule(true), |schedule| schedule.late_frames.len());
        }
        let stream = Stream::new(&plan, &changes, &best, buffer);
        Self { plan, schedule: best, stream }
    }

    /// The frames that are likely to be wrong, and then the bytes.
    pub fn cost(&self) -> (usize, usize) {
        let limited = self.plan.states.iter().filter(|state| state.limit.is_some());
        let limited: usize = limited.map(|state| state.frames.len()).sum();
        (limited + self.schedule.late_frames.len(), self.stream.bytes())
    }

    /// For each frame of the footage, whether its writes may be late.
    pub fn late_frames(&self) -> Vec<bool> {
        let mut is_late = vec![false; self.plan.source_frames];
        for &frame in &self.schedule.late_frames {
            is_late[self.plan.source_frame(frame)] = true;
        }
        is_late
    }

    pub fn finish(
        mut self,
        layers: &Layers,
        footage: &Footage,
        resources: Resources,
        bank: Option<usize>,
    ) -> Result<Scene, Error> {
        let (cartridge, results) = match self.prove(footage, resources, bank) {
            Err(Error::TooFewCycles { .. }) => {
                let slower = Resources { cycles_per_byte: CYCLES_PER_BYTE[1], ..resources };
                self = Self::new(self.plan, footage, slower);
                self.prove(footage, resources, bank)
            }
            proved => proved,
        }?;
        Ok(Scene {
            player: cartridge.player,
            banks: cartridge.banks,
            breakdown: self.stream.breakdown(),
            tile_banks: self.stream.tile_banks.len(),
            video_banks: resources.console.banks(),
            needs_own_buffer: false,
            has_bands: self.stream.needs.bands > 1,
            demo: cartridge.rom,
            flaws: self.flaws(footage, &results)?,
            cycles: results.iter().map(|frame| frame.cycles).collect(),
            cycles_allowed: resources.cycles,
            interrupt_delay: results.iter().map(|frame| frame.interrupt_delay).max().unwrap_or(0),
            tile_loads: scene::tile_loads(&self.plan, &self.schedule),
            snapshots: scene::snapshots(layers),
        })
    }

    /// Only a run tells how long unpacking takes, so this speeds up the frames that overrun until none does.
    /// It gives the worst that happened in each frame of the footage.
    fn prove(
        &mut self,
        footage: &Footage,
        Resources { console, cycles, .. }: Resources,
        bank: Option<usize>,
    ) -> Result<(Cartridge, Vec<FrameResult>), Error> {
        let packets = self.stream.two_passes();
        let frames = Vec::from_iter(packets.iter().map(|it| self.plan.source_frame(it.frame)));
        let screens = Vec::from_iter(frames.iter().map(|&frame| &footage.still(frame).screen));
        loop {
            let cartridge = Cartridge::new(&self.stream, console, bank)?;
            let played = prove::play(&cartridge, &screens, console, cycles)
                .map_err(|(at, fault)| Error::Unproved { frame: frames[at], fault })?;
            let slow = packets.iter().zip(&played).filter(|(_, result)| result.overruns);
            let slow = Vec::from_iter(slow.map(|(packet, _)| packet));
            if slow.is_empty() {
                let mut results = vec![FrameResult::default(); self.plan.source_frames];
                for (&frame, result) in frames.iter().zip(played) {
                    results[frame] = results[frame].worst(result);
                }
                return Ok((cartridge, results));
            }
            self.stream.speed_up(&slow).map_err(|frame| Error::TooFewCycles {
                frame: self.plan.source_frame(frame),
                cycles,
            })?;
        }
    }

    /// Fails if a frame is wrong for no known reason.
    fn flaws(&self, footage: &Footage, results: &[FrameResult]) -> Result<Vec<Flaw>, Error> {
        let bandwidth = (!self.schedule.late_frames.is_empty()).then_some(Limit::Bandwidth);
        let states = self.plan.states.iter();
        let limits = states.flat_map(|state| state.frames.clone().map(|_| state.limit));
        let mut flaws = Vec::new();
        for (frame, (result, limit)) in results.iter().zip(limits).enumerate() {
            let unexplained = Error::Unproved { frame, fault: Fault::WrongPicture };
            let ((x, y), limit) = match (footage.still(frame).lost_colour, result.first_wrong_pixel)
            {
                (Some(pixel), _) => (pixel, Limit::Shades),
                (_, Some(pixel)) => (pixel, limit.or(bandwidth).ok_or(unexplained)?),
                (None, None) => continue,
            };
            flaw::note(&mut flaws, Flaw { frame, frames: 1, x, y, limit });
        }
        Ok(flaws)
    }
}
