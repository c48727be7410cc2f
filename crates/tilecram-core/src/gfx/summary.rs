//! What `gfx` reports, to people and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tilecram_assets::text::counted;
use tilecram_gfx::misfit::SHOWN;
use tilecram_gfx::{Colouring, Component, Conversion, Mode};
use tilecram_target::Target;

use super::Compiled;
use crate::artifacts::Outputs;
use crate::figures::Choices;
use crate::source::Emitted;
use crate::sprites;

#[derive(Debug, Serialize)]
pub struct Summary {
    target: Target,
    mode: Mode,
    depth: usize,
    tiles: usize,
    palettes: usize,
    /// No fewer would do.
    fewest_palettes: bool,
    /// For each picture, whether its tile n is hardware tile n.
    keeps_numbers: Vec<bool>,
    frames: usize,
    /// In all the frames together.
    sprites: usize,
    #[serde(flatten)]
    of_sprites: Option<sprites::Summary>,
    /// The length of each component.
    parts: BTreeMap<&'static str, usize>,
    transparent: Option<String>,
    /// How many colours the machine cannot tell from another.
    merged_colours: usize,
    /// The first of them, each with the colour that it became.
    merged: Vec<[String; 2]>,
    /// In dB, if pixels were changed to fit.
    psnr: Option<f64>,
    /// Of the tiles and their decoder; with `--draw`, of the whole picture and its routine.
    #[serde(flatten)]
    packed: Option<Choices>,
    /// The bytes that a decoder in C unpacks the tiles from. Its own size depends on the compiler.
    #[serde(skip_serializing_if = "Option::is_none")]
    stream_bytes: Option<usize>,
    /// The exported constants and, if an image was linked, addresses. The names lack the symbol prefix.
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
    #[serde(skip)]
    is_drawn: bool,
    #[serde(skip)]
    heading: String,
}

/// Such as `2-bit tiles, 128 tiles, 3 palettes`.
pub fn heading(conversion: &Conversion) -> String {
    let (frames, sprites) = frames_and_sprites(conversion);
    let counts = [
        (frames, "frame"),
        (sprites, "sprite"),
        (conversion.tile_count(), "tile"),
        (palettes(conversion), "palette"),
    ];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts = counts.map(|&(count, noun)| format!(", {}", counted(count, noun)));
    let format = &conversion.format;
    let kind = match format.mode {
        Mode::LargeSprites => format!("{} sprites", format.cell()),
        mode => mode.to_string(),
    };
    format!("{}-bit {kind}{}", format.layout.depth(), counts.collect::<String>())
}

fn frames_and_sprites(conversion: &Conversion) -> (usize, usize) {
    (sprites::frame_count(conversion), sprites::frames(conversion).iter().map(Vec::len).sum())
}

fn palettes(conversion: &Conversion) -> usize {
    let has_palettes = conversion.format.colouring == Colouring::Palettes;
    if has_palettes { conversion.palettes.colours.len() } else { 0 }
}

impl Summary {
    pub fn new(compiled: &Compiled, emitted: Option<Emitted>, files: &Outputs) -> Self {
        let Compiled { conversion, data, .. } = compiled;
        let (format, notes) = (&conversion.format, &conversion.notes);
        let (frames, sprites) = frames_and_sprites(conversion);
        let frame_cycles = compiled.target.cycles_per_frame();
        let decibels = |error: f64| (1000.0 * (255.0 * 255.0 / error).log10()).round() / 100.0;
        let drawn = compiled.drawn.as_ref().zip(emitted.as_ref()).map(|(picture, emitted)| {
            Choices::new(&picture.loaders, frame_cycles, "call").written_as(
                emitted.sizes,
                emitted.ram,
                emitted.zp,
            )
        });
        let packed =
            compiled.packed.as_ref().map(|found| Choices::new(found, frame_cycles, "call"));
        Self {
            target: compiled.target,
            mode: format.mode,
            depth: format.layout.depth(),
            tiles: conversion.tile_count(),
            palettes: palettes(conversion),
            fewest_palettes: notes.fewest_palettes,
            keeps_numbers: compiled.keeps_numbers(),
            frames,
            sprites,
            of_sprites: format.mode.is_sprites().then(|| sprites::Summary::new(compiled)),
            parts: Component::of(format)
                .into_iter()
                .map(|component| (component.ending(), data.get(component).len()))
                .collect(),
            transparent: notes.key.map(|key| key.to_string()),
            merged_colours: notes.merged.len(),
            merged: notes
                .merged
                .iter()
                .take(SHOWN)
                .map(|(from, to)| [from.to_string(), to.to_string()])
                .collect(),
            psnr: notes.error.filter(|&error| error > 0.0).map(decibels),
            is_drawn: drawn.is_some() && !format.mode.is_sprites(),
            packed: drawn.or(packed),
            stream_bytes: compiled.portable.as_ref().map(|portable| portable.stream.len()),
            symbols: emitted.map(|emitted| emitted.symbols).unwrap_or_default(),
            heading: heading(conversion),
            files: files.names(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let proved =
            if self.fewest_palettes && self.palettes > 1 { " (no fewer would do)" } else { "" };
        writeln!(f, "{}: {}{proved}", self.target, self.heading)?;
        let parts: Vec<_> =
            self.parts.iter().map(|(component, bytes)| format!("{bytes} {component}")).collect();
        writeln!(f, "{} bytes: {}", self.parts.values().sum::<usize>(), parts.join(", "))?;
        self.of_sprites.iter().try_for_each(|sprites| sprites.fmt(f))?;
        if let Some(key) = &self.transparent {
            writeln!(f, "{key} is transparent")?;
        }
        if let Some([from, to]) = self.merged.first() {
            let count = counted(self.merged_colours, "colour");
            writeln!(
                f,
                "the machine's colour depth merged {count} with others, such as {from} with {to}"
            )?;
        }
        if let Some(psnr) = self.psnr {
            writeln!(f, "pixels were changed to fit: PSNR {psnr:.2} dB")?;
        }
        if let Some(choices) = &self.packed {
            let what = if self.is_drawn { "whole picture" } else { "tiles" };
            writeln!(f, "\nThe {what}, packed:\n{choices}")?;
        }
        if let Some(bytes) = self.stream_bytes {
            writeln!(f, "the tiles pack to {bytes} bytes, without their decoder in C")?;
        }
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
