//! Calls the routines of an image in the emulator, as a game does.

use tilecram_asm::{Arguments, Call, Cpu, Emulator, Image};
use tilecram_assets::Size;
use tilecram_target::Convention;

/// Far beyond a jump that fills the largest cache, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 2_000_000_000;

/// Each error is a breach of the decoder contract.
#[derive(Clone)]
pub struct Driver<'a> {
    pub image: &'a Image,
    pub emulator: Emulator,
    view: Size,
    /// Where the longest strip ends. Every strip is written up to here, so a write past its end is a fault.
    end: u16,
    /// The most that any call has used.
    pub stack: usize,
}

impl<'a> Driver<'a> {
    /// `None` if memory has no room for a strip.
    pub fn new(image: &'a Image, view: Size) -> Option<Self> {
        let (mut emulator, longest) = (Emulator::new(image), view.width.max(view.height));
        let start = emulator.free_gap(longest)?;
        emulator.allow(start, longest);
        Some(Self { image, emulator, view, end: start + longest as u16, stack: 0 })
    }

    pub fn address(&self, name: &str) -> Result<u16, String> {
        self.image.symbol(name).ok_or_else(|| format!("there is no `{name}`"))
    }

    pub fn write(&mut self, variable: &str, offset: usize, bytes: &[u8]) -> Result<(), String> {
        self.emulator.write(self.address(variable)? + offset as u16, bytes);
        Ok(())
    }

    pub fn call(&mut self, routine: &str, arguments: Arguments) -> Result<Call, String> {
        let call = self.emulator.call(self.address(routine)?, arguments, CYCLE_LIMIT);
        let call = call.map_err(|fault| format!("in `{routine}`, {fault}"))?;
        self.stack = self.stack.max(call.stack);
        Ok(call)
    }

    /// With noise in all the variables.
    pub fn open(&mut self, level: usize) -> Result<Call, String> {
        self.emulator.scramble_variables(self.image);
        self.call("open", Arguments { a: Some(level as u8), ..Arguments::default() })
    }

    /// Sets `x` and `y`, and no more.
    pub fn place(&mut self, (x, y): (usize, usize)) -> Result<(), String> {
        self.write("x", 0, &(x as u16).to_le_bytes())?;
        self.write("y", 0, &(y as u16).to_le_bytes())
    }

    pub fn move_to(&mut self, corner: (usize, usize)) -> Result<Call, String> {
        self.place(corner)?;
        self.call("move", Arguments::default())
    }

    pub fn row(&mut self, number: usize) -> Result<(&[u8], Call), String> {
        self.strip("row", number, self.view.width)
    }

    pub fn column(&mut self, number: usize) -> Result<(&[u8], Call), String> {
        self.strip("column", number, self.view.height)
    }

    /// The cell is in A.
    pub fn cell(&mut self, at: (usize, usize)) -> Result<Call, String> {
        self.call("cell", self.in_view(at))
    }

    pub fn change(&mut self, at: (usize, usize), cell: u8) -> Result<Call, String> {
        self.call("change", Arguments { a: Some(cell), ..self.in_view(at) })
    }

    /// Makes a routine return at once, so that its callers can be timed without it.
    pub fn stub(&mut self, routine: &str) -> Result<(), String> {
        self.write(routine, 0, &[if self.image.cpu == Cpu::Mos6502 { 0x60 } else { 0xC9 }])
    }

    fn in_view(&self, (column, row): (usize, usize)) -> Arguments {
        let (x, y) = (column as u8, row as u8);
        Arguments {
            x: Some(x),
            y: Some(y),
            de: Some(u16::from_be_bytes([y, x])),
            ..Arguments::default()
        }
    }

    fn strip(
        &mut self,
        routine: &str,
        number: usize,
        cells: usize,
    ) -> Result<(&[u8], Call), String> {
        let start = self.end - cells as u16;
        self.emulator.scramble(start, cells);
        let convention = Convention::unnumbered(self.image.cpu);
        let arguments =
            convention.pass(&mut self.emulator, self.image, Some(number as u16), Some(start));
        let call = self.call(routine, arguments)?;
        Ok((self.emulator.read(start, cells), call))
    }
}
