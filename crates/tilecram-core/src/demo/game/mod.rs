//! The start-up code of the game that `init` writes: a machine's driver, made callable from C.

use std::path::Path;

use serde::Serialize;
use tilecram_asm::{Cpu, Module};
use tilecram_codec::templates;
use tilecram_gfx::Code;
use tilecram_target::{Chip, Place, Target};

use super::display::SECOND_BANK;
use super::listing::MSX_BLACK;
use super::{Error, keys};
use crate::artifacts::{Outputs, with_ending};
use crate::source::{CType, Function, SourceOptions};

const OPENING: &str = "; Starts the machine, calls play in game.c, and drives the display and keys. It uses no interrupts.";
/// SDCC's linker puts areas in the order that it first sees them, and those after `_DATA` in RAM.
const SDCC_AREAS: &str = "        .area _CODE\n        .area _HOME\n        .area _DATA\n\n";

#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    sprites: bool,
    oam: Option<u16>,
    /// The sprites are of the larger size.
    tall: bool,
    backdrop: Code,
    cpc_mode: u32,
    pens: [Code; 1],
    /// Where each bank of video memory starts, and its length.
    video: Vec<usize>,
    video_bytes: usize,
}

/// `STEM.asm` and `STEM.h`. `oam` is where the game has its copy of the table of sprites.
pub fn start_up_files(target: Target, oam: Option<u16>, stem: &Path) -> Result<Outputs, Error> {
    let toolchain = SourceOptions { c: true, ..SourceOptions::default() }.toolchain(target, stem);
    let (toolchain, chip) = (toolchain.map_err(|_| Error::NoDemo)?, target.video.chip);
    let (video, video_bytes) = match chip {
        Chip::Spectrum => (vec![0x4000], 0x1B00),
        Chip::Cpc => (vec![0xC000], 0x4000),
        Chip::Gb => (vec![0x8000], 0x2000),
        Chip::Gbc => (vec![0x8000 + SECOND_BANK, 0x8000], 0x2000),
        _ => (vec![0], 0x4000),
    };
    let pens = [target.video.colours.blank()];
    let parameters = Parameters {
        chip,
        sprites: oam.is_some(),
        oam,
        tall: chip == Chip::Tms9918,
        backdrop: MSX_BLACK,
        cpc_mode: 1,
        pens,
        video,
        video_bytes,
    };
    let cpu = toolchain.cpu();
    let module = Module::from_iter([
        &Module::parse(cpu, OPENING)?,
        &Module::render(cpu, super::container(target)?.driver, &parameters)?,
        &Module::parse(cpu, &templates!(shared).render(cpu, &parameters)?)?,
        &keys::module(cpu)?,
    ]);
    let mut functions = vec![
        Function::new("hide", "Turns the display off."),
        Function::new("show", "Turns the display on."),
        Function::new(
            "begin_update",
            "Waits until video memory can be written while the display is on.",
        ),
        Function::new("end_update", "Follows such writes."),
        Function::new("next_key", "Waits for a key, and gives one of the constants.")
            .returns(CType::U8, Place::Registers("a")),
    ];
    functions.extend(oam.map(|_| {
        Function::new(
            "copy_sprites",
            "Sends the copy of OAM to the video chip, in an update or with the display off.",
        )
    }));
    let mut files = Outputs::default();
    let source = toolchain
        .print(&toolchain.complete(&module, &functions)?, &functions, &[], &mut files)?
        .source;
    let (opening, rest) = source.split_at(source.find("\n\n").map_or(0, |end| end + 2));
    files.add(
        with_ending(stem, "asm"),
        [opening, if cpu == Cpu::Mos6502 { "" } else { SDCC_AREAS }, rest].concat(),
    );
    Ok(files)
}
