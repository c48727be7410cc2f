//! Which screen lies on each side of each screen.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::screen::Screen;

pub const SIDES: [&str; 4] = ["left", "right", "up", "down"];

/// In the order of [`SIDES`].
pub type Neighbours = [Option<usize>; 4];

/// One side of a screen: the line that it lies on, and how far along that it runs.
struct Edge {
    line: ((usize, i32), i64),
    span: Range<i64>,
}

/// Where several screens touch one side, the neighbour is the first of those that touch the most of it.
pub fn find(screens: &[Screen]) -> Vec<Neighbours> {
    let edges: Vec<[Edge; 4]> = screens.iter().map(edges).collect();
    let mut on_line: HashMap<_, Vec<usize>> = HashMap::new();
    for (screen, edges) in edges.iter().enumerate() {
        for (side, edge) in edges.iter().enumerate() {
            on_line.entry((side, edge.line)).or_default().push(screen);
        }
    }
    let across = |side: usize, edge: &Edge| {
        let facing = side ^ 1;
        let shared = |other: usize| {
            let span = &edges[other][facing].span;
            span.end.min(edge.span.end) - span.start.max(edge.span.start)
        };
        let touching =
            on_line.get(&(facing, edge.line))?.iter().filter(|&&other| shared(other) > 0);
        touching.copied().min_by_key(|&other| Reverse(shared(other)))
    };
    edges.iter().map(|edges| std::array::from_fn(|side| across(side, &edges[side]))).collect()
}

fn edges(screen: &Screen) -> [Edge; 4] {
    let (place, (width, height)) = (screen.place, screen.pixels());
    let (across, down) = (place.x..place.x + width, place.y..place.y + height);
    [(across.start, &down), (across.end, &down), (down.start, &across), (down.end, &across)]
        .map(|(at, span)| Edge { line: (place.plane, at), span: span.clone() })
}
