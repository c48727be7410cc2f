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

/// Swaps neighbouring stretches of a line for as long as that saves more. Two of a swap's three new links are to
/// `nearest` tiles, and the third saves nothing if it is at an end of the line.
pub fn improve(line: &mut [usize], nearest: &[Vec<usize>], saving: impl Fn(usize, usize) -> i64) {
    let count = line.len();
    let (mut places, mut is_improving) = (vec![0; count], true);
    let locate = |line: &[usize], places: &mut [usize]| {
        line.iter().enumerate().for_each(|(place, &tile)| places[tile] = place);
    };
    locate(line, &mut places);
    while std::mem::take(&mut is_improving) {
        for first in 0..count {
            // Cut n lies before place n. This joins what is before one cut to what is after another.
            let link = |end: usize, start: usize| match (end.checked_sub(1), line.get(start)) {
                (Some(last), Some(&next)) => saving(line[last], next),
                _ => 0,
            };
            let cuts_for = |cut: usize| {
                line.get(cut)
                    .into_iter()
                    .flat_map(|&tile| &nearest[tile])
                    .map(|&tile| places[tile] + 1)
            };
            let gain = |end, start| link(end, start) - link(start, start);
            let seconds = cuts_for(first).filter(|&second| gain(second, first) > 0);
            let mut swaps = seconds
                .flat_map(|second| cuts_for(second).chain([0]).map(move |third| (second, third)));
            let better = swaps.find_map(|(second, third)| {
                let mut cuts = [first, second, third];
                // The other way round, these links would close a ring.
                let descents = (0..3).filter(|&at| cuts[at] > cuts[(at + 1) % 3]).count();
                let so_far = gain(second, first) + gain(third, second);
                cuts.sort_unstable();
                (descents == 2 && so_far > 0 && so_far + gain(first, third) > 0).then_some(cuts)
            });
            if let Some([start, middle, end]) = better {
                line[start..end].rotate_left(middle - start);
                locate(line, &mut places);
                is_improving = true;
            }
        }
    }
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

    #[test]
    fn a_stretch_moves_to_where_it_saves_more() {
        let saving = |before: usize, after| i64::from(before + 1 == after);
        let mut line = [0, 3, 4, 1, 2, 5];
        improve(&mut line, &nearest(6, |_, _| 0), saving);
        assert_eq!(line, [0, 1, 2, 3, 4, 5]);
    }
}
