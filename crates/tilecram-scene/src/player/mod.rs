//! The SM83 code that plays a stream: with only the parts that its scene needs, or with all, for scenes to share.

mod cartridge;

use serde::Serialize;
use tilecram_asm::{Cpu, Module, Section};

pub use self::cartridge::{BANK_VARIABLE, Bank, Cartridge, LinkError};
use crate::console::Console;
use crate::game_box::GameBox;
use crate::lists::{Needs, WRAP_LINE};
use crate::stream::{ESCAPES, Escapes, FLAGS, Flags, Stream};

const SCENE: &str = include_str!("scene.asm");
const PLAYER: &str = concat!(
    include_str!("macros.asm"),
    include_str!("player.asm"),
    include_str!("frame.asm"),
    include_str!("lists.asm"),
    include_str!("interrupts.asm"),
    include_str!("unpack.asm"),
);

/// The fields of [`Scene`] that a shared player keeps in HRAM.
const SETTINGS: [&str; 6] =
    ["sprite_bytes", "palette_count", "band_count", "tile_bank", "guard_lines", "stat_interrupt"];
/// The most that any player uses.
const HRAM_BYTES: usize = 46;
/// The player writes only the low byte of a bank's number.
pub const LAST_BANK: usize = 255;

/// The most RAM that a player uses apart from its buffer.
pub fn variable_bytes(needs: Needs, console: Console) -> usize {
    let needs = if console.shares_player { Needs::all(console) } else { needs };
    let shown_bands = if needs.bands > 1 { needs.bands } else { 0 };
    HRAM_BYTES + 4 * (usize::from(needs.window) + needs.bands + shown_bands)
}

#[derive(Clone, Debug)]
pub struct Player {
    /// It ends with the stream, unless that is in banks.
    pub module: Module,
    /// The rest of a player that scenes share. It depends only on the machine and the size of the buffer.
    pub library: Option<Module>,
}

/// What the player's code depends on.
#[derive(Serialize)]
struct Parameters {
    shared: bool,
    colour: bool,
    window: usize,
    bands: usize,
    splits: bool,
    sprites: bool,
    chunks: bool,
    dma: bool,
    banked: bool,
    loops: bool,
    cues: bool,
    /// It holds back the game's interrupts as VBlank and each split come near.
    guards: bool,
    buffer: usize,
    scene: Scene,
    settings: [&'static str; 6],
    wrap_line: u8,
    escape: Escapes,
    flag: Flags,
}

/// A `bank` of 0 means that the stream follows the player.
#[derive(Serialize)]
struct Scene {
    frames: usize,
    bands: usize,
    box_address: Option<u16>,
    lead: usize,
    bank: usize,
    loop_bank: usize,
    loop_offset: usize,
    sprite_bytes: usize,
    palette_count: usize,
    band_count: usize,
    tile_bank: usize,
    guard_lines: u32,
    /// Its bit in IE, if the scene uses it.
    stat_interrupt: u8,
}

impl Player {
    fn new(
        stream: &Stream,
        console: Console,
        bank: Option<usize>,
    ) -> Result<Self, tilecram_asm::Error> {
        let (own, shared) = (stream.needs, console.shares_player);
        let needs = if shared { Needs::all(console) } else { own };
        let (loop_bank, loop_offset) = stream.packed.loop_start.unwrap_or_default();
        let scene = Scene {
            frames: stream.source_frames,
            bands: own.bands,
            box_address: console.game_box.map(|_| GameBox::ADDRESS),
            lead: stream.lead,
            bank: bank.unwrap_or(0),
            loop_bank: bank.map_or(0, |first| first + loop_bank),
            loop_offset,
            sprite_bytes: 4 * console.sprites(),
            palette_count: 1 + console.sprite_palettes(),
            band_count: own.bands,
            tile_bank: bank.map_or(0, |first| (first + stream.packed.banks.len()).min(LAST_BANK)),
            guard_lines: console.guard_lines(),
            stat_interrupt: if own.bands > 1 { 2 } else { 0 },
        };
        let parameters = Parameters {
            shared,
            colour: console.has_colour(),
            window: needs.window.into(),
            bands: needs.bands,
            splits: needs.bands > 1,
            sprites: needs.sprites,
            chunks: shared || stream.has_chunks(),
            dma: console.has_colour() && (shared || !stream.tile_banks.is_empty()),
            banked: shared || bank.is_some(),
            loops: shared || stream.packed.loop_start.is_some(),
            cues: shared || stream.has_cues,
            guards: console.has_guards(),
            buffer: if shared { stream.buffer.bytes } else { stream.longest_chunk() },
            scene,
            settings: SETTINGS,
            wrap_line: WRAP_LINE,
            escape: ESCAPES,
            flag: FLAGS,
        };
        let mut module = Module::render(Cpu::Sm83, SCENE, &parameters)?;
        let mut library = Some(Module::render(Cpu::Sm83, PLAYER, &parameters)?);
        if let Some(own) = library.take_if(|_| !shared) {
            module.append(&own);
        }
        if bank.is_none() {
            module.blank().section(Section::Data).label("stream").bytes(&stream.packed.banks[0]);
        }
        Ok(Self { module, library })
    }

    /// With its library, if it has one.
    pub fn whole(&self) -> Module {
        Module::from_iter([&self.module].into_iter().chain(&self.library))
    }
}
