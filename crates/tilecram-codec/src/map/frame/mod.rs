//! Joins the index lookup and the stages' routines into one decoder.
//!
//! Whole screens decode in place. Each stage has the next one unpack into the end of the destination, then expands
//! that forwards over itself, so no stage needs a buffer. By rows, the coder writes into a window in work RAM.

use std::fmt::Write;

use serde::Serialize;
use tilecram_asm::{Cpu, Error, render};
use tilecram_assets::{Grid, Size};

use super::index::Layout;
use super::plan::Plan;
use super::registry::AnyCoder;
use super::screens::{Delivery, Screens, largest};
use super::stage::Window;
use crate::{Routine, templates};

/// A decoder and its data in the house syntax, in pieces so that several sets can share a coder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoder {
    /// The comment that opens the source.
    pub contract: String,
    /// On the 6502, the zero-page words that routines take their arguments in.
    pub arguments: String,
    /// Constants, and the code from the entry point. It ends by running on into the coder, if there is one.
    pub body: String,
    pub coder: Option<Routine>,
    pub data: String,
}

impl Decoder {
    /// The whole program.
    pub fn source(&self) -> String {
        let coder = self.coder.as_ref().map(Routine::scoped).unwrap_or_default();
        [&self.contract, &self.arguments, &self.body, &coder, &self.data]
            .map(String::as_str)
            .join("\n")
    }
}

/// What the decoder reads in front of each stream when screens differ in size.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Head {
    cells: bool,
    width: bool,
    coded_width: bool,
    height: bool,
}

impl Head {
    pub fn new(plan: &Plan, screens: &Screens<'_>, takes_length: bool) -> Self {
        let varies = |side: fn(&Grid) -> usize| {
            screens.distinct.iter().any(|s| side(s) != side(&screens.distinct[0]))
        };
        let width = plan.by_rows && varies(Grid::width);
        Self {
            cells: !plan.by_rows && takes_length && screens.sizes_vary(),
            width,
            coded_width: width && !plan.transforms.is_empty(),
            height: plan.by_rows && screens.job.delivery == Delivery::Whole && varies(Grid::height),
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
    delivery: Delivery,
    screens: usize,
    sizes_vary: bool,
    /// As the user sees it, which for columns is not as it is coded.
    shown: Size,
    size: Size,
    coded: Size,
    head: Head,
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
    let in_rom =
        matches!(plan.coder, AnyCoder::Raw(_)) && !plan.transforms.is_empty() && !plan.by_rows;
    (!in_rom).then(|| plan.coder.routine(plan.coder_site(screens))).transpose()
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
        delivery: screens.job.delivery,
        screens: screens.numbers.len(),
        sizes_vary: screens.sizes_vary(),
        shown: largest(screens.job.screens),
        size,
        coded: plan.coded_size(size),
        head: Head::new(plan, screens, takes_length),
        lookup: layout.lookup(cpu)?,
        transforms: expansions(plan, cpu, size)?,
        coder: coder.as_ref().map(|coder| coder.name.clone()),
        takes_length,
        window: plan.coder.window(plan.coder_site(screens)),
    };
    let code = if plan.by_rows { templates!("rows-") } else { templates!() };
    let mut body =
        render(include_str!("constants.asm"), &frame)? + "\n" + &render(code.for_cpu(cpu), &frame)?;
    if frame.sizes_vary {
        body += &side_table("widths", screens.job.screens, Grid::width);
        body += &side_table("heights", screens.job.screens, Grid::height);
    }
    let words =
        ["dest", "src"].into_iter().chain((takes_length || plan.by_rows).then_some("length"));
    let arguments =
        words.filter(|_| cpu == Cpu::Mos6502).map(|word| format!(".zp {word}, 2\n")).collect();
    Ok(Decoder {
        contract: render(include_str!("contract.asm"), &frame)?,
        arguments,
        body,
        coder,
        data: layout.data(),
    })
}

fn expansions(plan: &Plan, cpu: Cpu, size: Size) -> Result<Vec<Expansion>, Error> {
    let sizes = plan.sizes(size);
    let expansion = |(depth, transform): (usize, &super::registry::AnyTransform)| {
        let mut routine = transform.routine(plan.site(cpu, sizes[depth]))?;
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
fn side_table(name: &str, screens: &[Grid], side: fn(&Grid) -> usize) -> String {
    let directive = if screens.iter().all(|screen| side(screen) <= 255) { "byte" } else { "word" };
    let mut text = format!("\n.tables\n.export {name}\n{name}:\n");
    for row in screens.chunks(16) {
        let sides: Vec<String> = row.iter().map(|screen| side(screen).to_string()).collect();
        let _ = writeln!(text, "        .{directive} {}", sides.join(","));
    }
    text
}
