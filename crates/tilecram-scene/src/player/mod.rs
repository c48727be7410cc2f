//! The SM83 code that plays a stream, with only the parts that its scene needs.

mod cartridge;

use serde::Serialize;
use tilecram_asm::{Cpu, Module, Section};

pub use self::cartridge::{Bank, Cartridge, LinkError};
use crate::console::{Console, SPRITES};
use crate::recover::MOST_BANDS;
use crate::stream::{ESCAPE, FLAGS, Flags, Stream};

const TEMPLATES: [&str; 3] =
    [include_str!("player.asm"), include_str!("unpack.asm"), include_str!("lists.asm")];

/// The most RAM that a player uses apart from its buffer: HRAM, and the registers of the window and each band.
pub const VARIABLE_BYTES: usize = 26 + 4 * (MOST_BANDS + 2);
/// The player writes only the low byte of a bank's number.
pub const LAST_BANK: usize = 255;

#[derive(Serialize)]
struct Parameters {
    colour: bool,
    frames: usize,
    window: bool,
    splits: bool,
    sprites: bool,
    chunks: bool,
    dma: bool,
    banked: bool,
    bank: usize,
    tile_bank: usize,
    register_bytes: usize,
    sprite_bytes: usize,
    palettes: usize,
    buffer: usize,
    lead: usize,
    preloads: usize,
    escape: usize,
    flag: Flags,
}

/// The player. It ends with the stream, unless that is in banks from `bank`.
fn module(
    stream: &Stream,
    console: Console,
    bank: Option<usize>,
) -> Result<Module, tilecram_asm::Error> {
    let needs = stream.needs;
    let parameters = Parameters {
        colour: console.has_colour(),
        frames: stream.frames,
        window: needs.window,
        splits: needs.bands > 1,
        sprites: needs.sprites,
        chunks: stream.has_chunks(),
        dma: !stream.tile_banks.is_empty(),
        banked: bank.is_some(),
        bank: bank.unwrap_or(0),
        tile_bank: bank.unwrap_or(0) + stream.banks.len(),
        register_bytes: 4 * (needs.bands + usize::from(needs.window)),
        sprite_bytes: 4 * (SPRITES - console.reserve.sprites),
        palettes: 1 + console.sprite_palettes(),
        buffer: stream.buffer,
        lead: stream.lead,
        preloads: stream.preloads,
        escape: ESCAPE,
        flag: FLAGS,
    };
    let mut player = Module::default();
    for template in TEMPLATES {
        player.append(&Module::render(Cpu::Sm83, template, &parameters)?);
    }
    if bank.is_none() {
        player.blank().section(Section::Data).label("stream").bytes(&stream.banks[0]);
    }
    Ok(player)
}
