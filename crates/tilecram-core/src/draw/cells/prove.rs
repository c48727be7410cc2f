//! Draws every kind of cell, and compares the screen with the art.

use tilecram_asm::{Arguments, Call, Cpu, Image, Program};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use super::{Cost, Palettes, Tileset};
use crate::draw::{Bench, Error, Position};

impl Tileset {
    /// With the tiles and palettes loaded.
    pub fn bench<'a>(&self, image: &'a Image) -> Result<Bench<'a>, Error> {
        let mut bench = Bench::new(&self.position, image)?;
        self.loaders.best().contents.load_into(&mut bench.memory);
        Ok(bench)
    }

    /// The last call must have drawn these cells from the top left, and nothing else.
    pub fn must_have_drawn(&self, bench: &Bench, cells: &Grid<u16>) -> Result<(), Error> {
        bench.must_keep_to(self.position.corner, self.in_tiles(cells.size()))?;
        bench.must_show(&self.position, &self.view(cells))
    }

    pub fn in_tiles(&self, cells: Size) -> Size {
        Size::new(cells.width * self.cell.width, cells.height * self.cell.height)
    }

    /// Cells as the game holds them.
    pub fn bytes(&self, cells: &[u16]) -> Vec<u8> {
        let size = if self.is_wide() { 2 } else { 1 };
        cells.iter().flat_map(|cell| cell.to_le_bytes().into_iter().take(size)).collect()
    }

    /// Calls `show`, and checks the screen.
    pub fn show(&self, bench: &mut Bench, cells: &Grid<u16>) -> Result<Call, Error> {
        let (bytes, [columns, rows]) =
            (self.bytes(cells.cells()), [cells.width(), cells.height()].map(|it| it as u8));
        // A copy, so that the cells of one call do not crowd out the next one's.
        let mut bench_with_cells = bench.clone();
        let address = bench
            .emulator
            .free_gap(bytes.len())
            .ok_or_else(|| bench.failure("there is no room for cells"))?;
        bench_with_cells.emulator.write(address, &bytes);
        let arguments = match bench.image.symbol("show_cells") {
            Some(pointer) => {
                bench_with_cells.emulator.write(pointer, &address.to_le_bytes());
                Arguments { x: Some(columns), y: Some(rows), ..Arguments::default() }
            }
            None => Arguments {
                de: Some(address),
                bc: Some(u16::from_be_bytes([rows, columns])),
                ..Arguments::default()
            },
        };
        let call = bench_with_cells.call("show", arguments)?;
        self.must_have_drawn(&bench_with_cells, cells)?;
        bench.memory = bench_with_cells.memory;
        Ok(call)
    }

    /// Fills the screen, and then puts each kind of cell somewhere in it.
    pub fn prove_cells(&self, image: &Image) -> Result<(u64, usize), Error> {
        let (mut bench, room) = (self.bench(image)?, self.position.room());
        let size = Size::new(room.width / self.cell.width, room.height / self.cell.height);
        let kinds = Vec::from_iter(
            (0..self.kinds() as u16).filter(|&kind| self.looks[usize::from(kind)].is_some()),
        );
        // Cells that share a palette can only be checked together if they are the same.
        let grain =
            if Palettes::new(&self.position, self.cell) == Palettes::Shared { 2 } else { 1 };
        let mut cells =
            Grid::from_fn(size, |x, y| kinds[(y / grain * size.width + x / grain) % kinds.len()]);
        let (mut slowest, mut stack) = (0, self.show(&mut bench, &cells)?.stack);
        for (turn, &kind) in kinds.iter().enumerate() {
            // Odd steps reach every corner of an area.
            let place = size.area() - 1 - turn * 7 % size.area();
            let (left, top) =
                (place % size.width / grain * grain, place / size.width / grain * grain);
            for (x, y) in Size::new(grain, grain).positions().map(|(x, y)| (left + x, top + y)) {
                if cells.get(x, y).is_some() {
                    let call = self.put(&mut bench, kind, (x, y))?;
                    (cells[(x, y)], slowest, stack) =
                        (kind, call.cycles.max(slowest), call.stack.max(stack));
                }
            }
        }
        bench.must_show(&self.position, &self.view(&cells))?;
        Ok((slowest, stack))
    }

    pub(super) fn prove_library(&self, program: &Program) -> Result<Cost, Error> {
        let image = self.position.image_to_prove(program, None)?;
        let (put, stack) = self.prove_cells(&image)?;
        Ok(Cost { bytes: image.sizes, ram: image.ram + image.zp, stack, put })
    }

    fn put(&self, bench: &mut Bench, kind: u16, (x, y): (usize, usize)) -> Result<Call, Error> {
        let (column, row) = (x as u8, y as u8);
        bench.emulator.scramble_variables(bench.image);
        let mut arguments = match self.position.cpu {
            Cpu::Mos6502 => Arguments { x: Some(column), y: Some(row), ..Arguments::default() },
            _ => Arguments { de: Some(u16::from_be_bytes([row, column])), ..Arguments::default() },
        };
        match bench.image.symbol("put_cell") {
            _ if !self.is_wide() => arguments.a = Some(kind as u8),
            Some(variable) => bench.emulator.write(variable, &kind.to_le_bytes()),
            None => arguments.hl = Some(kind),
        }
        let call = bench.call("put", arguments)?;
        let corner = self.position.of((x * self.cell.width, y * self.cell.height));
        bench.must_keep_to(corner, self.cell)?;
        bench.must_show(
            &Position { corner, ..self.position },
            &self.view(&Grid::filled(Size::new(1, 1), kind)),
        )?;
        Ok(call)
    }

    /// What the screen should show.
    pub fn view(&self, cells: &Grid<u16>) -> Grid<Rgba> {
        let (width, height) = (8 * self.cell.width, 8 * self.cell.height);
        Grid::from_fn(Size::new(cells.width() * width, cells.height() * height), |x, y| {
            let look = self.looks[usize::from(cells[(x / width, y / height)])].as_ref();
            look.expect("every cell in a screen has a kind")[(x % width, y % height)]
        })
    }
}
