//! For a demo with no camera: the view at some places in each level, as if those were screens.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, Module, Section};
use tilecram_assets::{Grid, Size};
use tilecram_codec::templates;

pub struct Pages {
    /// `decode`, which takes a page's number.
    pub decoder: Module,
    pub grids: Vec<Grid<u16>>,
    /// Which level each is of.
    pub levels: Vec<usize>,
    /// Those to the left and right, above and below.
    pub neighbours: Vec<[Option<usize>; 4]>,
}

#[derive(Serialize)]
struct Parameters {
    /// Pages' numbers take two bytes.
    wide: bool,
}

impl Pages {
    /// They are half a view apart. `decoder` is that of the levels.
    pub fn new(
        cpu: Cpu,
        decoder: &Module,
        levels: &[Grid<u16>],
        view: Size,
    ) -> Result<Self, Error> {
        let (grids, numbers, neighbours) = Default::default();
        let mut pages = Self { decoder: Module::default(), grids, levels: numbers, neighbours };
        let mut places = Module::default();
        places.section(Section::Data).label("places");
        for (number, level) in levels.iter().enumerate() {
            let (columns, rows) =
                (stops(level.width(), view.width), stops(level.height(), view.height));
            let (size, first) = (Size::new(columns.len(), rows.len()), pages.grids.len());
            let page = |x: usize, y: usize| {
                (x < size.width && y < size.height).then(|| first + y * size.width + x)
            };
            for (x, y) in size.positions() {
                let [left, top] = [columns[x], rows[y]].map(|cells| (cells as u16).to_le_bytes());
                places.bytes(&[left[0], left[1], top[0], top[1], number as u8]);
                pages.grids.push(level.crop(columns[x], rows[y], view));
                pages.levels.push(number);
                pages.neighbours.push([
                    page(x.wrapping_sub(1), y),
                    page(x + 1, y),
                    page(x, y.wrapping_sub(1)),
                    page(x, y + 1),
                ]);
            }
        }
        let text = templates!(shared).render(cpu, Parameters { wide: pages.grids.len() > 256 })?;
        pages.decoder =
            Module::from_iter([&Module::parse(cpu, &text)?, &decoder.scoped("levels"), &places]);
        Ok(pages)
    }
}

fn stops(level: usize, view: usize) -> Vec<usize> {
    (0..level - view).step_by(view.div_ceil(2)).chain([level - view]).collect()
}
