//! What `gfx --sprites` reports besides what any picture does.

use std::fmt;

use serde::Serialize;
use tilecram_assets::text::counted;
use tilecram_gfx::Conversion;
use tilecram_gfx::misfit::SHOWN;
use tilecram_gfx::sprites::busiest_line;

use super::animations::Animation;
use super::slices::HitBox;
use super::{frames, oam};
use crate::gfx::Compiled;

#[derive(Debug, Serialize)]
pub struct Summary {
    most_in_a_frame: usize,
    /// In one frame alone.
    most_on_a_line: usize,
    #[serde(skip)]
    limit_on_a_line: usize,
    origins: Vec<(i16, i16)>,
    delays: Vec<u8>,
    animations: Vec<Animation>,
    boxes: Vec<HitBox>,
    /// The routines of `--oam`.
    oam: Option<oam::Cost>,
}

/// For each frame, the most sprites on one line, and the first such line.
fn busiest_lines(conversion: &Conversion) -> impl Iterator<Item = (usize, i32)> {
    let height = conversion.format.cell().height;
    frames(conversion)
        .iter()
        .map(move |frame| busiest_line(frame.iter().map(|sprite| sprite.y), height))
}

/// Warnings of frames that alone have more sprites on a line than the machine shows.
pub fn crowded_lines(conversion: &Conversion) -> Vec<String> {
    let most = conversion.format.sprite_limits().on_a_line;
    let busy = Vec::from_iter(
        busiest_lines(conversion).enumerate().filter(|&(_, (count, _))| count > most),
    );
    let named = busy.iter().take(SHOWN).map(|(frame, (count, line))| {
        format!("frame {frame} has {count} sprites on line {line}, and the machine shows only {most} on a line")
    });
    let rest = busy
        .len()
        .checked_sub(SHOWN + 1)
        .map(|more| format!("{} more frames have too many sprites on a line", more + 1));
    named.chain(rest).collect()
}

impl Summary {
    pub fn new(Compiled { conversion, pictures, oam, .. }: &Compiled) -> Self {
        let annotations = pictures.annotations.clone();
        Self {
            most_in_a_frame: frames(conversion).iter().map(Vec::len).max().unwrap_or(0),
            most_on_a_line: busiest_lines(conversion).max().unwrap_or_default().0,
            limit_on_a_line: conversion.format.sprite_limits().on_a_line,
            origins: annotations.origins,
            delays: annotations.animations.delays,
            animations: annotations.animations.tags,
            boxes: annotations.boxes,
            oam: oam.as_ref().map(|oam| oam.cost),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { most_in_a_frame, most_on_a_line, limit_on_a_line, .. } = *self;
        if most_in_a_frame > 0 {
            let sprites = counted(most_in_a_frame, "sprite");
            writeln!(
                f,
                "at most {sprites} in a frame, and {most_on_a_line} on a line, where the machine shows {limit_on_a_line}"
            )?;
        }
        if !self.animations.is_empty() || !self.boxes.is_empty() {
            writeln!(
                f,
                "{}, {}",
                counted(self.animations.len(), "animation"),
                counted(self.boxes.len(), "slice")
            )?;
        }
        self.oam.iter().try_for_each(|oam::Cost { bytes, ram, cycles }| {
            writeln!(f, "`draw` and `hide`: {bytes} bytes, {ram} of RAM, and at most {cycles} cycles for a frame")
        })
    }
}
