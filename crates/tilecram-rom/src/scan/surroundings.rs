//! What a slot needs to know of the bytes around a find: its room, and what points to it.

use super::find::{CONVINCING, Find};
use super::references;
use super::search::Search;
use crate::disc::PAYLOAD;
use crate::pointer::Pointer;

/// The most that streams are padded to.
const PARAGRAPH: usize = 16;

/// `finds` are all that there are, in the file's order.
pub fn describe(search: &Search, finds: &mut [Find]) {
    let extents = Vec::from_iter(finds.iter().map(|find| find.extent.clone()));
    // A few doubtful raw tiles may well be code.
    let sure = finds.iter().filter(|find| !find.is_raw_tiles() || find.evidence >= 8 * CONVINCING);
    let sure = Vec::from_iter(sure.map(|find| find.extent.clone()));
    let is_in_find = |at: usize| {
        sure.get(sure.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at)
    };
    let pointers =
        references::pointers(search.file, search.header, finds.iter().map(|find| find.at));
    let mapping = search.header.and_then(|header| header.mapping.as_ref());
    for find in finds {
        let next = extents.get(extents.partition_point(|it| it.start < find.extent.end));
        let padding =
            find.format.map_or(0, |_| padding(search, find.extent.end, next.map(|it| it.start)));
        find.room = find.bytes() + padding;
        // What looks like a pointer inside a picture is an accident.
        let is_sound =
            |it: &&Pointer| !is_in_find(it.at) && it.read(search.file, mapping, find.at).is_ok();
        find.pointers = pointers[&find.at].iter().filter(is_sound).copied().collect();
    }
}

/// Equal bytes after a stream may be a blank tile or an empty map. They count only if they fill the rest of a bank, a
/// sector or the file, or align what comes next.
fn padding(search: &Search, end: usize, next: Option<usize>) -> usize {
    let (file, mapping) = (search.file, search.header.and_then(|header| header.mapping.as_ref()));
    let Some(&filler @ (0 | 0xFF)) = file.get(end) else { return 0 };
    let limit = match mapping {
        Some(mapping) => mapping.bank_end(end - 1).unwrap_or(end),
        None if search.is_disc => end.next_multiple_of(PAYLOAD).min(file.len()),
        None => file.len(),
    };
    let is_used = |at: usize| Some(at) == next || search.references.surely_reach(at);
    let stop = (end..limit).find(|&at| file[at] != filler || is_used(at)).unwrap_or(limit);
    let aligns = is_used(stop) && stop - end < 1 << (stop | PARAGRAPH).trailing_zeros();
    if stop == limit || aligns { stop.saturating_sub(end) } else { 0 }
}
