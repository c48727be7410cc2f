//! What a scan shows as one find. That is one picture, unless there are too many: then raw tiles go with their neighbours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::find::Find;
use super::tiles::LONGEST;
use crate::header::Mapping;

/// In the file's order.
pub struct Group(pub Vec<Find>);

impl Group {
    pub fn first(&self) -> &Find {
        &self.0[0]
    }

    /// From the first part's offset to the last one's end.
    pub fn bytes(&self) -> usize {
        self.0[self.0.len() - 1].extent.end - self.first().at
    }
}

/// The most interesting first. Neighbours are joined, from the nearest, until there are no more than `wanted`.
pub fn ranked(mut finds: Vec<Find>, wanted: usize, mapping: Option<&Mapping>) -> Vec<Group> {
    finds.sort_by_key(|find| (find.at, find.skip));
    let mut last_alike = BTreeMap::new();
    let pairs = finds.iter().enumerate().filter_map(|(number, find)| {
        let layout = find.layout.tiled().filter(|_| find.is_raw_tiles())?;
        // A Game Boy's tiles are seldom aligned, but read from any even distance they are only shifted by some rows.
        let period = if layout.bits == 2 && layout.interleaved_planes() == Some(2) {
            2
        } else {
            layout.tile_bytes()
        };
        let kind =
            (layout.name, find.at % period, mapping.map(|mapping| mapping.bank_end(find.at)));
        let before: usize = last_alike.insert(kind, number)?;
        Some((find.at - finds[before].extent.end, before, number))
    });
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable();
    // For a find at one end of its group, the find at the other; and for each, the next in its group.
    let (mut other_end, mut next) = (Vec::from_iter(0..finds.len()), vec![None; finds.len()]);
    let (mut count, mut is_first) = (finds.len(), vec![true; finds.len()]);
    for (_, before, after) in pairs {
        let (first, last) = (other_end[before], other_end[after]);
        if count > wanted && finds[last].extent.end - finds[first].at <= LONGEST {
            (other_end[first], other_end[last]) = (last, first);
            (next[before], is_first[after], count) = (Some(after), false, count - 1);
        }
    }
    let group = |first| {
        Group(
            std::iter::successors(Some(first), |&it: &usize| next[it])
                .map(|it| finds[it].clone())
                .collect(),
        )
    };
    let mut groups = Vec::from_iter((0..finds.len()).filter(|&number| is_first[number]).map(group));
    groups.sort_by_key(|group| Reverse(group.0.iter().map(|find| find.interest).sum::<i64>()));
    groups
}
