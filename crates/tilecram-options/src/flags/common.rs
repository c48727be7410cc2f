//! Flags and values that mean the same in every command.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use tilecram_asm::{Base, Dialect};
use tilecram_assets::text::{ValueError, number};
use tilecram_codec::Effort;
use tilecram_core::draw::PositionOptions;
use tilecram_core::gfx::SpriteSize;
use tilecram_core::source::SourceOptions;
use tilecram_core::{Destination, SearchOptions};
use tilecram_target::Target;

use super::table::{Flag, Flags, Table};

pub static TARGETS: LazyLock<Vec<(&str, Target)>> =
    LazyLock::new(|| Target::ALL.iter().map(|&target| (target.name(), target)).collect());
pub const DESTINATIONS: [(&str, Destination); 2] =
    [("memory", Destination::Memory), ("vram", Destination::Vram)];
pub const SPRITE_SIZES: [(&str, SpriteSize); 2] =
    [("8x8", SpriteSize::Square), ("8x16", SpriteSize::Tall)];

impl Flags for SearchOptions {
    fn table() -> Table<Self> {
        let effort =
            |text: &str| number(text).ok().and_then(Effort::new).ok_or("effort runs from 1 to 5");
        let frames = |text: &str| {
            let frames = text.trim().replace(',', ".").parse().ok();
            frames
                .filter(|frames: &f64| (0.001..=1e6).contains(frames))
                .ok_or("expected a number of frames, such as 2 or 0.5")
        };
        let candidate = |text: &str| {
            number(text).ok().and_then(NonZeroUsize::new).ok_or("candidates are counted from 1")
        };
        Table::<Self>::headed(
            "Search",
            [
                Flag::value("max-cycles N", number, |it: &mut Self, most| {
                    it.max_cycles = Some(most)
                })
                .help("Most cycles that one call of the decoder may take"),
                Flag::value("max-frames N", frames, |it: &mut Self, most| it.max_frames = Some(most))
                    .help("The same in the machine's frames, such as 0.5, allowing for its wait states"),
                Flag::value("max-ram N", number, |it: &mut Self, most| it.max_ram = Some(most))
                    .help("Most bytes of work RAM and zero page that the decoder may use"),
                Flag::value("effort 1..5", effort, |it: &mut Self, effort| it.effort = effort)
                    .help("How hard to search, from 1 (quickest) to 5 (smallest) [default: 3]"),
                Flag::value("candidate N", candidate, |it: &mut Self, number| it.candidate = Some(number))
                    .help("Take this one of the candidates that the same command lists [default: the smallest that fits]"),
            ],
        )
    }
}

impl Flags for SourceOptions {
    fn table() -> Table<Self> {
        type F = Flag<SourceOptions>;
        let dialects = Dialect::ALL.map(|dialect| (dialect.name(), dialect));
        let convention =
            |text: &str| number(text).ok().filter(|&number| number <= 1).ok_or("expected 0 or 1");
        Table::headed("Source", [
            F::choice("asm DIALECT", &dialects, |it, dialect| it.asm = Some(dialect))
                .help("The assembler that PREFIX.asm is for [default: the target's usual one]"),
            F::value("org ADDRESS", number, |it, address| it.org = Some(address))
                .help("Also link an image for this address, PREFIX.bin"),
            F::value("ram PLACE", place, |it, place| (it.ram, it.ram_symbol) = place)
                .help("Where work RAM starts: an address, or a symbol of yours such as scratch+16 [default: left to the linker; with --org, the target's usual place]"),
            F::value("zp PLACE", place, |it, place| (it.zp, it.zp_symbol) = place)
                .help("The same for variables in zero page, or in HRAM on the SM83"),
            F::switch("c", |it| &mut it.c).conflicts(&["org"])
                .help("Also write PREFIX.h, and make the routines callable from SDCC, cc65 or, with --asm z88dk, z88dk"),
            F::switch("gbdk", |it| &mut it.gbdk).requires("c")
                .help("Keep clear of GBDK's HRAM, and define what its BANK() takes; --section _CODE_255 banks automatically"),
            F::value("sdcccall 0|1", convention, |it, number| it.sdcccall = Some(number)).requires("c")
                .help("SDCC's calling convention: 1 passes registers, 0 is the only one before SDCC 4.2 [default: 1]"),
            F::name("symbol-prefix NAME", |it, name| it.symbol_prefix = Some(name))
                .help("What every symbol starts with [default: the output's name]"),
            F::name("section NAME", |it, name| it.section = Some(name))
                .help("The area, segment or section for code and data; for RGBDS, also ROMX or 'Levels,ROMX,BANK[2]'; for WLA, 'bank 2 slot 2'"),
            F::name("ram-section NAME", |it, name| it.ram_section = Some(name)).conflicts(&["ram", "org"])
                .help("The same for work RAM"),
            F::name("zp-section NAME", |it, name| it.zp_section = Some(name)).conflicts(&["zp", "org"])
                .help("The same for zero page or HRAM"),
        ])
    }
}

impl Flags for PositionOptions {
    fn table() -> Table<Self> {
        type F = Flag<PositionOptions>;
        Table::new([
            F::value("at X,Y", point, |it, point| it.at = Some(point))
                .help("The column and row, in 8x8 tiles, to draw from [default: the display's top left, which is 6,3 on gg]"),
            F::value("tiles-at ADDRESS", number, |it, address| it.tiles_at = Some(address))
                .help("Where tiles go in video memory, such as 0x8800 on gb or 0x1000 on nes"),
            F::value("map-at ADDRESS", number, |it, address| it.map_at = Some(address))
                .help("Where the name table or the screen is, such as 0x9C00 on gb"),
        ])
    }
}

/// An address or a symbol.
fn place(text: &str) -> Result<(Option<u16>, Option<Base>), String> {
    if text.trim().starts_with(|first: char| first.is_ascii_digit() || first == '$') {
        Ok((Some(number(text).map_err(|error| error.to_string())?), None))
    } else {
        Ok((None, Some(text.parse()?)))
    }
}

/// One number, or a range with both its ends. With `open`, an end that is left out is one of those.
pub fn range<T: TryFrom<u64> + Ord + Copy>(
    text: &str,
    open: Option<(T, T)>,
) -> Result<RangeInclusive<T>, ValueError> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let end = |text: &str, open: Option<T>| {
        open.filter(|_| text.is_empty()).map_or_else(|| number(text), Ok)
    };
    let (least, most) = open.unzip();
    let (first, last) = (end(first, least)?, end(last, most)?);
    Ok(first.min(last)..=first.max(last))
}

pub fn point(text: &str) -> Result<(u16, u16), &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| number(x).ok().zip(number(y).ok()));
    point.ok_or("expected two numbers with a comma between, such as 640,0")
}
