//! What `gfx` reports, to people and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tilecram_gfx::misfit::{SHOWN, counted};
use tilecram_gfx::{Body, Colouring, Mode, Part};

use super::Compiled;
use crate::outputs::Outputs;
use crate::target::Target;

#[derive(Debug, Serialize)]
pub struct Summary {
    target: Target,
    mode: Mode,
    depth: usize,
    tiles: usize,
    palettes: usize,
    /// No fewer would do.
    fewest_palettes: bool,
    frames: usize,
    /// In all the frames together.
    sprites: usize,
    /// The length of each part.
    parts: BTreeMap<&'static str, usize>,
    transparent: Option<String>,
    /// How many colours the machine cannot tell from another.
    merged_colours: usize,
    /// The first of them, each with the colour that it became.
    merged: Vec<[String; 2]>,
    /// In dB, if pixels were changed to fit.
    psnr: Option<f64>,
    files: Vec<String>,
}

impl Summary {
    pub fn new(compiled: &Compiled, files: &Outputs) -> Self {
        let Compiled { conversion, data, .. } = compiled;
        let (format, notes) = (&conversion.format, &conversion.notes);
        let frames =
            if let Body::Sprites { frames, .. } = &conversion.body { &frames[..] } else { &[] };
        let has_palettes = format.colouring == Colouring::Palettes;
        let decibels = |error: f64| (1000.0 * (255.0 * 255.0 / error).log10()).round() / 100.0;
        Self {
            target: compiled.target,
            mode: format.mode,
            depth: format.layout.depth(),
            tiles: conversion.tile_count(),
            palettes: if has_palettes { conversion.palettes.colours.len() } else { 0 },
            fewest_palettes: notes.fewest_palettes,
            frames: frames.len(),
            sprites: frames.iter().map(Vec::len).sum(),
            parts: Part::of(format)
                .into_iter()
                .map(|part| (part.ending(), data.get(part).len()))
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
            files: files.iter().map(|(path, _)| path.display().to_string()).collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.frames, "frame"),
            (self.sprites, "sprite"),
            (self.tiles, "tile"),
            (self.palettes, "palette"),
        ];
        let counts = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| counted(count, noun));
        let counts: Vec<_> =
            [format!("{}-bit {}", self.depth, self.mode)].into_iter().chain(counts).collect();
        let proved =
            if self.fewest_palettes && self.palettes > 1 { " (no fewer would do)" } else { "" };
        writeln!(f, "{}: {}{proved}", self.target, counts.join(", "))?;
        let parts: Vec<_> =
            self.parts.iter().map(|(part, bytes)| format!("{bytes} {part}")).collect();
        writeln!(f, "{} bytes: {}", self.parts.values().sum::<usize>(), parts.join(", "))?;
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
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
