//! Runs `draw` and `hide`, and compares the copy of OAM with what the frames call for.

use std::ops::Range;

use tilecram_asm::{Arguments, Cpu, Emulator, Image};
use tilecram_gfx::Conversion;

use super::{Error, Oam};
use crate::sprites::frames;

/// Far beyond what either routine takes, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 1_000_000;

struct Bench<'a> {
    oam: &'a Oam,
    image: &'a Image,
    emulator: Emulator,
}

/// Each frame is drawn in the open, with a sprite on either side of each edge of the screen, and with too few slots.
/// Gives the most cycles that took.
pub fn prove(oam: &Oam, conversion: &Conversion, image: &Image) -> Result<u64, Error> {
    let (table, mut emulator, mut cycles) = (&oam.table, Emulator::new(image), 0);
    emulator.allow(oam.address, table.bytes());
    let mut bench = Bench { oam, image, emulator };
    let edges = |range: &Range<i32>| {
        [range.start - 1, range.start, -1, 0, range.end - 1, range.end, 300, -200]
    };
    let across = edges(&table.columns).map(|x| (x, 50, 3));
    let down = edges(&table.lines).map(|y| (50, y, 0));
    let inside = [0, table.slots - 1, table.slots].map(|slot| (2, 2, slot));
    for (number, frame) in frames(conversion).iter().enumerate() {
        let origin = conversion.description.sprites.origin(number);
        let from = frame.first().map_or((0, 0), |sprite| (sprite.x, sprite.y));
        for &(x, y, slot) in across.iter().chain(&down).chain(&inside) {
            let corner = (x - from.0, y - from.1);
            let (entries, at) = (
                table.entries(conversion, frame, corner),
                (corner.0 + origin.0, corner.1 + origin.1),
            );
            let drawn = bench.draw(number, at, slot, &entries);
            cycles = cycles.max(
                drawn
                    .map_err(|fault| Error::Proof(format!("frame {number} at {at:?}: {fault}")))?,
            );
        }
    }
    (0..=table.slots).try_for_each(|slot| bench.hide(slot)).map_err(Error::Proof)?;
    Ok(cycles)
}

impl Bench<'_> {
    fn symbol(&self, name: &str) -> Result<u16, String> {
        self.image.symbol(name).ok_or_else(|| format!("{name} is missing"))
    }

    /// Fills the copy and the variables with noise, and gives the copy.
    fn scramble(&mut self) -> Vec<u8> {
        self.emulator.scramble_variables(self.image);
        self.emulator.scramble(self.oam.address, self.oam.table.bytes());
        self.copy().to_vec()
    }

    fn copy(&self) -> &[u8] {
        self.emulator.read(self.oam.address, self.oam.table.bytes())
    }

    fn must_hold(&self, wanted: &[u8]) -> Result<(), String> {
        match self.copy().iter().zip(wanted).position(|(found, wanted)| found != wanted) {
            Some(at) => Err(format!("byte {at} is {}, not {}", self.copy()[at], wanted[at])),
            None => Ok(()),
        }
    }

    fn draw(
        &mut self,
        frame: usize,
        (x, y): (i32, i32),
        slot: usize,
        entries: &[Vec<u8>],
    ) -> Result<u64, String> {
        let (table, mut wanted) = (&self.oam.table, self.scramble());
        let (x, y, mut arguments) =
            (x as u16, y as u16, Arguments { a: Some(frame as u8), ..Arguments::default() });
        if self.image.cpu == Cpu::Mos6502 {
            self.emulator.write(self.symbol("draw_x")?, &x.to_le_bytes());
            self.emulator.write(self.symbol("draw_y")?, &y.to_le_bytes());
            arguments.x = Some(slot as u8);
        } else {
            (arguments.de, arguments.hl, arguments.bc) =
                (Some(x), Some(y), Some(0xA500 | slot as u16));
        }
        let call = self
            .emulator
            .call(self.symbol("draw")?, arguments, CYCLE_LIMIT)
            .map_err(|fault| fault.to_string())?;
        let next = table.slots.min(slot + entries.len());
        for (slot, entry) in (slot..next).zip(entries) {
            table.places(slot).into_iter().zip(entry).for_each(|(at, &byte)| wanted[at] = byte);
        }
        // The next slot is free to be worked in, if it is left hidden.
        let free = table.places(next);
        if next < table.slots && self.copy()[free[0]] == table.hidden {
            free.into_iter().for_each(|at| wanted[at] = self.copy()[at]);
        }
        if usize::from(call.registers.a) != next {
            return Err(format!("it gave slot {}, not {next}", call.registers.a));
        }
        self.must_hold(&wanted).map(|()| call.cycles)
    }

    fn hide(&mut self, slot: usize) -> Result<(), String> {
        let mut wanted = self.scramble();
        self.oam.table.hide(&mut wanted, slot);
        let arguments = Arguments { a: Some(slot as u8), ..Arguments::default() };
        self.emulator
            .call(self.symbol("hide")?, arguments, CYCLE_LIMIT)
            .map_err(|fault| fault.to_string())?;
        self.must_hold(&wanted)
    }
}
