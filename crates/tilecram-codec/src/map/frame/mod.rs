//! Joins the index lookup and the stages' routines into one decoder.
//!
//! Whole screens decode in place. Each stage has the next one unpack into the end of the destination, then expands
//! that forwards over itself, so no stage needs a buffer. By rows, the coder writes into a window in work RAM.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, Module, Section};
use tilecram_assets::{Grid, Size};

use super::index::Layout;
use super::plan::Plan;
use super::registry::AnyCoder;
use super::screens::{Screens, largest};
use super::stage::Window;
use crate::{Access, Decoder, Routine, decoder, templates};

/// What the decoder reads in front of each stream when screens differ in size.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Header {
    cells: bool,
    width: bool,
    coded_width: bool,
    height: bool,
}

impl Header {
    pub fn new(plan: &Plan, screens: &Screens<'_>, takes_length: bool) -> Self {
        let varies = |side: fn(&Grid) -> usize| {
            screens.distinct.iter().any(|s| side(s) != side(&screens.distinct[0]))
        };
        let width = plan.access == Access::Rows && varies(Grid::width);
        Self {
            cells: plan.access == Access::Whole && takes_length && screens.sizes_vary(),
            width,
            coded_width: width && !plan.transforms.is_empty(),
            height: plan.access == Access::Rows
                && screens.job.access == Access::Whole
                && varies(Grid::height),
        }
    }

    pub fn bytes(self, size: Size, coded: Size) -> Vec<u8> {
        let [low, high] = (size.area() as u16).to_le_bytes();
        let fields = [
            (self.cells, low),
            (self.cells, high),
            (self.height, size.height as u8),
            (self.width, size.width as u8),
            (self.coded_width, coded.width as u8),
        ];
        fields.into_iter().filter_map(|(present, byte)| present.then_some(byte)).collect()
    }
}

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Frame {
    cpu: Cpu,
    pipeline: String,
    access: Access,
    screens: usize,
    sizes_vary: bool,
    /// As the user sees it, which for columns is not as it is coded.
    shown: Size,
    size: Size,
    coded: Size,
    header: Header,
    lookup: String,
    transforms: Vec<Expansion>,
    coder: Option<String>,
    takes_length: bool,
    window: Option<Window>,
}

#[derive(Serialize)]
struct Expansion {
    name: String,
    text: String,
    /// How far into its output its input starts.
    gap: usize,
}

/// The coder's routine, unless the last transform can read the cells straight from ROM.
pub fn coder_routine(plan: &Plan, screens: &Screens<'_>) -> Result<Option<Routine>, Error> {
    let in_rom = matches!(plan.coder, AnyCoder::Raw(_))
        && !plan.transforms.is_empty()
        && plan.access == Access::Whole;
    (!in_rom).then(|| plan.coder.routine(plan.coder_spec(screens))).transpose()
}

pub fn decoder(
    plan: &Plan,
    screens: &Screens<'_>,
    layout: &Layout,
    coder: Option<Routine>,
) -> Result<Decoder, Error> {
    let (cpu, size) = (screens.job.cpu, largest(&screens.distinct));
    let takes_length = coder.as_ref().is_some_and(|coder| coder.takes_length);
    let frame = Frame {
        cpu,
        pipeline: plan.to_string(),
        access: screens.job.access,
        screens: screens.numbers.len(),
        sizes_vary: screens.sizes_vary(),
        shown: largest(screens.job.screens),
        size,
        coded: plan.coded_size(size),
        header: Header::new(plan, screens, takes_length),
        lookup: layout.lookup(cpu)?,
        transforms: expansions(plan, cpu, size)?,
        coder: coder.as_ref().map(|coder| coder.name.clone()),
        takes_length,
        window: plan.coder.window(plan.coder_spec(screens)),
    };
    let code = if plan.access == Access::Rows { templates!("rows-") } else { templates!(shared) };
    let constants = Module::render(cpu, include_str!("constants.asm"), &frame)?;
    let mut body =
        Module::from_iter([&constants, &Module::parse(cpu, &code.render(cpu, &frame)?)?]);
    if frame.sizes_vary {
        add_sides(&mut body, "widths", screens.job.screens, Grid::width);
        add_sides(&mut body, "heights", screens.job.screens, Grid::height);
    }
    Ok(Decoder {
        cpu,
        contract: Module::render(cpu, include_str!("contract.asm"), &frame)?,
        arguments: decoder::arguments(cpu, takes_length || plan.access == Access::Rows),
        body,
        coder,
        data: layout.data(),
    })
}

fn expansions(plan: &Plan, cpu: Cpu, size: Size) -> Result<Vec<Expansion>, Error> {
    let sizes = plan.sizes(size);
    let expansion = |(depth, transform): (usize, &super::registry::AnyTransform)| {
        let mut routine = transform.routine(plan.spec(cpu, sizes[depth]))?;
        routine.name += &(depth + 1).to_string();
        Ok(Expansion {
            text: routine.scoped(),
            name: routine.name,
            gap: sizes[depth].area() - sizes[depth + 1].area(),
        })
    };
    plan.transforms.iter().enumerate().map(expansion).collect()
}

/// A table of bytes, or of words if any side needs them.
fn add_sides(module: &mut Module, name: &str, screens: &[Grid], side: fn(&Grid) -> usize) {
    let sides = Vec::from_iter(screens.iter().map(|screen| side(screen) as i32));
    let are_words = sides.iter().any(|&side| side > 255);
    module.blank().section(Section::Tables).public_label(name).numbers(&sides, are_words);
}
