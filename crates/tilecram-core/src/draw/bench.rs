//! Runs routines against a model of video memory, and compares the screen with what it should show.

use std::collections::HashSet;

use tilecram_asm::{Arguments, Call, Emulator, Image};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_target::video::{Background, VideoMemory};

use super::{Error, Position};

/// Far beyond any real routine, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 2_000_000_000;

#[derive(Clone)]
pub struct Bench<'a> {
    pub image: &'a Image,
    pub emulator: Emulator,
    pub memory: VideoMemory,
    background: Background,
    /// The last that was called.
    routine: String,
}

impl<'a> Bench<'a> {
    pub fn new(position: &Position, image: &'a Image) -> Result<Self, Error> {
        if let Some(address) = position.overlap(image) {
            return Err(Error::InVideoMemory(address));
        }
        let (background, video) = (position.background, position.background.in_memory());
        let memory = VideoMemory::new(background.chip, background.target.video.port);
        let mut emulator = Emulator::new(image);
        emulator.map(video.start as u16, video.len());
        memory.connect(&mut emulator);
        Ok(Self { image, emulator, memory, background, routine: String::new() })
    }

    pub fn call(&mut self, routine: &str, arguments: Arguments) -> Result<Call, Error> {
        self.routine = routine.into();
        let entry = self.image.symbol(routine).ok_or_else(|| self.failure("it is missing"))?;
        let call = self.memory.call(&mut self.emulator, (entry, arguments, CYCLE_LIMIT));
        call.map_err(|fault| self.failure(fault))
    }

    /// The last call must have written to no other tiles than these, which start at `corner`.
    pub fn must_keep_to(&self, corner: (usize, usize), size: Size) -> Result<(), Error> {
        let bytes_of = |(x, y)| self.background.bytes_of((corner.0 + x, corner.1 + y));
        let allowed = HashSet::<usize>::from_iter(size.positions().flat_map(bytes_of));
        match self.memory.written().iter().find(|address| !allowed.contains(address)) {
            Some(address) => Err(self.failure(format!("it wrote to ${address:04X}"))),
            None => Ok(()),
        }
    }

    /// The screen must have these pixels, from the position's corner on.
    pub fn must_show(&self, position: &Position, wanted: &Grid<Rgba>) -> Result<(), Error> {
        let tiles = Size::new(wanted.width().div_ceil(8), wanted.height().div_ceil(8));
        let shown = position.background.render(&self.memory, position.corner, tiles);
        match wanted.size().positions().find(|&at| shown[at] != wanted[at]) {
            Some(at) => {
                Err(self.failure(format!("pixel {at:?} is {}, not {}", shown[at], wanted[at])))
            }
            None => Ok(()),
        }
    }

    pub fn failure(&self, fault: impl ToString) -> Error {
        Error::Proof { routine: self.routine.clone(), fault: fault.to_string() }
    }
}
