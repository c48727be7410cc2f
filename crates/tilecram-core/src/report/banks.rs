//! How full each bank is, and what more would fit.

use minijinja::{Value, context};

use super::{Bank, Section};

pub fn view(bank: &Bank, sections: &[Section]) -> Value {
    let Bank { name, capacity, contents } = bank;
    let used: usize = contents.iter().map(|(_, bytes)| bytes.total()).sum();
    let free = capacity.map_or(0, |capacity| capacity.saturating_sub(used));
    let is_here = |section: &&Section| contents.iter().any(|(name, _)| *name == section.name);
    // New screens are taken to cost what the old ones do on average, and to need no more code or tables.
    let room = sections.iter().filter(is_here).filter_map(|section| {
        let (screens, bytes) = section.screens?;
        Some((&section.name, (free * screens).checked_div(bytes)?))
    });
    let room = room.filter(|&(_, screens)| screens > 0);
    context! { name, capacity, contents, used, free, room => room.collect::<Vec<_>>() }
}
