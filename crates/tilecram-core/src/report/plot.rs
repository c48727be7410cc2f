//! Every candidate, by size against speed. Both axes are logarithmic.

use std::ops::Range;

use minijinja::{Value, context};

use super::Candidate;
use super::html::grouped;

/// The frame, in the units of the template's `viewBox`.
const ACROSS: Range<f64> = 56.0..548.0;
const UP: Range<f64> = 276.0..14.0;
/// The room that a label's letter takes.
const LETTER: (f64, f64) = (6.7, 13.0);

/// Time is in frames, where the target has them.
pub fn view(candidates: &[Candidate], cycles_per_frame: Option<u64>) -> Value {
    let time = |candidate: &Candidate| {
        candidate.cycles.max(1) as f64 / cycles_per_frame.unwrap_or(1) as f64
    };
    let size = |candidate: &Candidate| candidate.bytes.total().max(1) as f64;
    let across = Axis::new(candidates.iter().map(time), ACROSS);
    let up = Axis::new(candidates.iter().map(size), UP);
    let place = |candidate: &Candidate| (across.place(time(candidate)), up.place(size(candidate)));
    let is_unbeaten = |candidate: &Candidate| {
        let figures = |candidate: &Candidate| (candidate.bytes.total(), candidate.cycles);
        let (bytes, cycles) = figures(candidate);
        let beats =
            |other: (_, _)| other.0 <= bytes && other.1 <= cycles && other != (bytes, cycles);
        !candidates.iter().map(figures).any(beats)
    };

    // Those that matter most take their places for a label first.
    let mut order: Vec<_> = candidates.iter().zip(1..).collect();
    order.sort_by_key(|(candidate, _)| (!candidate.chosen, !is_unbeaten(candidate)));
    let mut taken: Vec<_> = candidates.iter().map(place).map(Patch::around).collect();
    let points = order.into_iter().map(|(candidate, number): (_, usize)| {
        let Candidate { pipeline, bytes, ram, chosen, flag, .. } = candidate;
        let (x, y) = place(candidate);
        let name = format!("{number} {pipeline}");
        // Naming them all would hide the few that are worth choosing.
        let is_named = *chosen || is_unbeaten(candidate) || pipeline == "zx0";
        context! {
            pipeline, name, ram, chosen, flag, x, y,
            total => bytes.total(),
            code => bytes.code,
            cycles => candidate.cycles,
            time => spell_time(candidate.cycles, cycles_per_frame),
            unbeaten => is_unbeaten(candidate),
            label => is_named.then(|| label((x, y), &name, &mut taken)).flatten(),
            is_named,
        }
    });
    let mut front: Vec<_> = candidates.iter().filter(|candidate| is_unbeaten(candidate)).collect();
    front.sort_by_key(|candidate| candidate.cycles);
    context! {
        points => points.collect::<Vec<_>>(),
        front => front.into_iter().map(place).collect::<Vec<_>>(),
        across => across.ticks(),
        up => up.ticks(),
        unit => time_unit(cycles_per_frame),
    }
}

pub fn spell_time(cycles: u64, per_frame: Option<u64>) -> String {
    per_frame
        .map_or_else(|| grouped(cycles), |frame| format!("{:.2}", cycles as f64 / frame as f64))
}

pub fn time_unit(cycles_per_frame: Option<u64>) -> &'static str {
    if cycles_per_frame.is_some() { "frames" } else { "cycles" }
}

struct Axis {
    /// The logarithms of the values at its ends.
    logs: Range<f64>,
    places: Range<f64>,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, places: Range<f64>) -> Self {
        let logs = values.map(f64::log10);
        let (least, most) = (logs.clone().fold(f64::MAX, f64::min), logs.fold(f64::MIN, f64::max));
        let margin = 0.08 * (most - least) + 0.05;
        Self { logs: least - margin..most + margin, places }
    }

    /// In whole units, so that the page does not depend on how a host rounds logarithms.
    fn place(&self, value: f64) -> i32 {
        let way = (value.log10() - self.logs.start) / (self.logs.end - self.logs.start);
        (self.places.start + way * (self.places.end - self.places.start)).round() as i32
    }

    /// Round values with their places: the shorter the axis, the finer.
    fn ticks(&self) -> Vec<(String, i32)> {
        let tenths: &[u32] = match self.logs.end - self.logs.start {
            ..0.5 => &[10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80],
            ..1.2 => &[10, 15, 20, 30, 50, 70],
            ..3.0 => &[10, 20, 50],
            _ => &[10],
        };
        let powers = self.logs.start.floor() as i32..=self.logs.end.floor() as i32;
        let values = powers.flat_map(|power| {
            tenths.iter().filter_map(move |tenths| format!("{tenths}e{}", power - 1).parse().ok())
        });
        let spell =
            |value: f64| if value < 100.0 { value.to_string() } else { grouped(value as u64) };
        let inside = values.filter(|value: &f64| self.logs.contains(&value.log10()));
        inside.map(|value| (spell(value), self.place(value))).collect()
    }
}

/// A part of the plot that something is drawn in.
struct Patch {
    across: Range<f64>,
    down: Range<f64>,
}

impl Patch {
    fn around((x, y): (i32, i32)) -> Self {
        let (x, y) = (f64::from(x), f64::from(y));
        Self { across: x - 5.0..x + 5.0, down: y - 5.0..y + 5.0 }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: &Range<f64>, b: &Range<f64>| a.start < b.end && b.start < a.end;
        meet(&self.across, &other.across) && meet(&self.down, &other.down)
    }
}

/// Where a point's label starts, if there is room for it on some side.
fn label((x, y): (i32, i32), text: &str, taken: &mut Vec<Patch>) -> Option<(i32, i32)> {
    let (width, height) = (text.len() as f64 * LETTER.0, LETTER.1);
    let (right, left) = (9.0, -9.0 - width);
    let sides =
        [(right, -14.0), (left, 2.0), (right, -6.0), (left, -6.0), (right, 3.0), (left, -15.0)];
    let mut patches = sides.into_iter().map(|(across, down)| {
        let (left, top) = (f64::from(x) + across, f64::from(y) + down);
        Patch { across: left..left + width, down: top..top + height }
    });
    let patch = patches.find(|patch| {
        let inside = ACROSS.contains(&patch.across.start) && ACROSS.contains(&patch.across.end);
        inside && !taken.iter().any(|other| other.overlaps(patch))
    })?;
    let start = (patch.across.start as i32, patch.down.end as i32 - 3);
    taken.push(patch);
    Some(start)
}
