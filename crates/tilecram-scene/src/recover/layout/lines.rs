//! Divides one picture's lines among the planes of the last, by the cheapest path from top to bottom.

use super::motion::{Change, Shift};
use super::window::{Window, background_width};
use crate::screen::HEIGHT;

/// Costs are in quarters of a group of pixels that goes unexplained.
const GROUP: u32 = 4;
/// More than an ordinary sprite would gain from a plane of its own.
const NEW_PLANE: u32 = 56 * GROUP;
/// Paid in every picture, so that a plane which has nothing more to show rejoins its neighbour.
const KEPT_BOUNDARY: u32 = 16 * GROUP;
const MOVING: u32 = 4 * GROUP;
/// How many lines one plane may uncover of another in a step.
const UNCOVERED_LINES: usize = 8;

/// The player needs a line to prepare each change of scroll.
pub const THINNEST_BAND: usize = 2;

/// How readily lines are parted into bands.
#[derive(Clone, Copy)]
pub struct Bands {
    pub most: usize,
    /// Multiplies the cost of a boundary.
    pub boundary_weight: u32,
}

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Moved { plane: usize, shift: Shift },
    New,
}

/// `planes` gives the plane of each line of the picture before.
pub fn origins(
    change: &Change,
    planes: &[usize; HEIGHT],
    window: Option<Window>,
    Bands { most, mut boundary_weight }: Bands,
) -> [Origin; HEIGHT] {
    let states = states(change, planes, window);
    loop {
        let mut path = cheapest_path(&states, planes, boundary_weight);
        absorb_thin_bands(&mut path);
        if path.chunk_by(|a, b| a == b).count() <= most {
            return path;
        }
        boundary_weight *= 2;
    }
}

struct State {
    origin: Origin,
    costs: [u32; HEIGHT],
}

/// Misses that span the screen count double, since no sprite could explain them.
fn cost(groups: u32) -> u32 {
    (groups + groups.saturating_sub(5)) * GROUP
}

fn states(change: &Change, planes: &[usize; HEIGHT], window: Option<Window>) -> Vec<State> {
    let count = |groups: u32, y: usize| {
        let shown = background_width(window, y) / 8;
        (groups & ((1 << shown) - 1)).count_ones()
    };
    let detail: [u32; HEIGHT] = std::array::from_fn(|y| count(change.detail[y], y));
    let new = detail.map(|detail| cost(detail) * 5 / 8 + 2 * GROUP);
    let mut distinct = planes.to_vec();
    distinct.sort_by_cached_key(|&plane| {
        (planes.iter().filter(|&&other| other != plane).count(), plane)
    });
    distinct.dedup();

    let mut states = Vec::new();
    for (rank, &plane) in distinct.iter().enumerate() {
        let is_near = |y: usize| {
            planes[y.saturating_sub(UNCOVERED_LINES)..HEIGHT.min(y + UNCOVERED_LINES + 1)]
                .contains(&plane)
        };
        // Lines that nothing explains go to the tallest plane beside them: panels slide, and are not scrolled.
        let uncovered: [u32; HEIGHT] = std::array::from_fn(|y| {
            if is_near(y) { new[y] + 1 + 3 * rank.min(1) as u32 } else { u32::MAX }
        });
        for motion in &change.motions {
            let costs = std::array::from_fn(|y| {
                let misses = cost(count(motion.misses[y], y));
                match motion.shift.source_line(y) {
                    Some(source) if planes[source] == plane => misses,
                    Some(_) => uncovered[y].min(misses + detail[y] * GROUP),
                    None => uncovered[y].min(misses),
                }
            });
            states.push(State { origin: Origin::Moved { plane, shift: motion.shift }, costs });
        }
    }
    states.push(State { origin: Origin::New, costs: new });
    states
}

fn cheapest_path(
    states: &[State],
    planes: &[usize; HEIGHT],
    boundary_weight: u32,
) -> [Origin; HEIGHT] {
    let plane = |state: usize| match states[state].origin {
        Origin::Moved { plane, .. } => Some(plane),
        Origin::New => None,
    };
    let entry = |state: &State| match state.origin {
        Origin::Moved { shift, .. } if shift != Shift::default() => MOVING,
        _ => 0,
    };
    let mut totals: Vec<u32> = states.iter().map(|state| entry(state) + state.costs[0]).collect();
    let mut came_from = Vec::with_capacity(HEIGHT);
    let all = Vec::from_iter(0..states.len());
    for y in 1..HEIGHT {
        // Flat lines fit either side, so ties go to the boundary that was there, and then to the grid.
        let oddness = 2 * u32::from(planes[y] == planes[y - 1]) + u32::from(y % 8 != 0);
        let by_plane = all.chunk_by(|&a, &b| plane(a) == plane(b));
        let leaders: Vec<_> = by_plane
            .filter_map(|group| group.iter().copied().min_by_key(|&state| totals[state]))
            .collect();
        let step = |state: usize| {
            let switch = |&from: &usize| {
                let is_kept = plane(from).zip(plane(state)).is_some_and(|(a, b)| a != b);
                let boundary =
                    if is_kept { KEPT_BOUNDARY } else { NEW_PLANE } * boundary_weight + oddness;
                (totals[from] + boundary + entry(&states[state]), from)
            };
            let (total, from) = leaders.iter().map(switch).fold((totals[state], state), Ord::min);
            (total + states[state].costs[y], from)
        };
        let (next, from): (Vec<_>, Vec<_>) = all.iter().copied().map(step).unzip();
        totals = next;
        came_from.push(from);
    }
    let mut state = all.into_iter().min_by_key(|&state| totals[state]).expect("a state");
    let mut path = [states[state].origin; HEIGHT];
    for (origin, from) in path.iter_mut().zip(&came_from).rev() {
        state = from[state];
        *origin = states[state].origin;
    }
    path
}

/// Gives the lines of any band that is too thin to the band above it. The last may be any height.
pub fn absorb_thin_bands<T: Copy + PartialEq>(lines: &mut [T; HEIGHT]) {
    lines[0] = lines[THINNEST_BAND - 1];
    for y in 1..HEIGHT - 1 {
        if lines[y] != lines[y - 1] && lines[y] != lines[y + 1] {
            lines[y] = lines[y - 1];
        }
    }
}
