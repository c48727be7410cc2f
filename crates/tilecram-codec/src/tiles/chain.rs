//! Lines tiles up so that as many as possible follow one that they resemble.

/// How many of a tile's nearest others are weighed as its neighbour.
const NEAREST: usize = 12;

/// For each of `count` tiles, the others that are least distant from it.
pub fn nearest(count: usize, distance: impl Fn(usize, usize) -> u32) -> Vec<Vec<usize>> {
    let nearest_to = |tile| {
        let others = (0..count).filter(|&other| other != tile);
        let mut others = Vec::from_iter(others.map(|other| (distance(tile, other), other)));
        if others.len() > NEAREST {
            others.select_nth_unstable(NEAREST);
            others.truncate(NEAREST);
        }
        others.sort_unstable();
        others.into_iter().map(|(_, other)| other).collect()
    };
    (0..count).map(nearest_to).collect()
}

/// Links tiles into chains, taking first the pairs `(before, after)` that save most, and joins the chains.
pub fn line_up(nearest: &[Vec<usize>], saving: impl Fn(usize, usize) -> i64) -> Vec<usize> {
    let count = nearest.len();
    let pairs =
        (0..count).flat_map(|after| nearest[after].iter().map(move |&before| (before, after)));
    let mut links =
        Vec::from_iter(pairs.map(|(before, after)| (-saving(before, after), before, after)));
    links.sort_unstable();

    let (mut next, mut is_first) = (vec![None; count], vec![true; count]);
    // For a tile at either end of a chain, the tile at the other.
    let mut far_end = Vec::from_iter(0..count);
    for (cost, before, after) in links {
        let (first, last) = (far_end[before], far_end[after]);
        if cost < 0 && next[before].is_none() && is_first[after] && last != before {
            (next[before], is_first[after]) = (Some(after), false);
            (far_end[first], far_end[last]) = (last, first);
        }
    }
    let chain = |first| std::iter::successors(Some(first), |&tile| next[tile]);
    (0..count).filter(|&tile| is_first[tile]).flat_map(chain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_of_likenesses_is_cut_at_its_weakest_link() {
        let saving = |before, after| match (before, after) {
            (0, 2) | (2, 1) => 9,
            (3, 0) => 5,
            (1, 3) => 4,
            _ => 0,
        };
        assert_eq!(line_up(&nearest(4, |_, _| 0), saving), [3, 0, 2, 1]);
    }
}
