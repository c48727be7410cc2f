//! A scene over time: what each tile slot holds, and the cycles that each frame takes.

use std::collections::BTreeSet;

use minijinja::{Value, context};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use super::{Load, Scene, Stay, picture};

/// Longer clips have several frames in a column.
const BARS: usize = 240;
const SLOT_COLUMNS: usize = 1200;

/// The template's legend has the same colours.
const WAITING: Rgba = Rgba::hex(0x6B7394);
const NEEDED: Rgba = Rgba::hex(0x2FB8A6);
const LOADED: Rgba = Rgba::hex(0xFFB020);

pub fn view(scene: &Scene) -> Value {
    let Scene { video_banks, bank_slots, stays, frames } = scene;
    let slots = Vec::from_iter(BTreeSet::from_iter(stays.iter().map(|stay| stay.slot)));
    let frames_in_bar = frames.len().div_ceil(BARS).max(1);
    // Each bar shows the frame that has the least to spare.
    let bars = frames.chunks(frames_in_bar).zip((0..).step_by(frames_in_bar)).filter_map(
        |(loads, first): (_, usize)| {
            let spare = |(load, _): &(&Load, _)| i128::from(load.available) - i128::from(load.used);
            let (&Load { used, available }, frame) = loads.iter().zip(first..).min_by_key(spare)?;
            Some(context! { frame, used, available })
        },
    );
    context! {
        frames => frames.len(),
        bars => bars.collect::<Vec<_>>(),
        most => frames.iter().map(|load| load.used.max(load.available)).max().unwrap_or(0),
        busiest => frames.iter().map(|load| load.used).max().unwrap_or(0),
        slots => slots.len(),
        video_banks,
        bank_slots,
        loads => stays.len(),
        picture => (!slots.is_empty() && !frames.is_empty())
            .then(|| picture::address(&slot_use(scene, &slots))),
    }
}

/// A row for each of the `slots` in use, with time running to the right.
fn slot_use(scene: &Scene, slots: &[usize]) -> Grid<Rgba> {
    let frames_in_column = scene.frames.len().div_ceil(SLOT_COLUMNS);
    let size = Size::new(scene.frames.len().div_ceil(frames_in_column), slots.len());
    let mut pixels = Grid::filled(size, Rgba::CLEAR);
    let mut paint = |colour, frames: fn(&Stay) -> (usize, usize)| {
        for stay in &scene.stays {
            let ((first, end), row) = (frames(stay), slots.partition_point(|&it| it < stay.slot));
            let columns = first / frames_in_column..end.div_ceil(frames_in_column).min(size.width);
            columns.for_each(|column| pixels[(column, row)] = colour);
        }
    };
    paint(WAITING, |stay| (stay.loaded, stay.needed.start));
    paint(NEEDED, |stay| (stay.needed.start, stay.needed.end));
    paint(LOADED, |stay| (stay.loaded, stay.loaded + 1));
    pixels
}
