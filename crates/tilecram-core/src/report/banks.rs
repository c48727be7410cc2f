//! How full each bank is, and what more would fit.

use minijinja::{Value, context};

use super::{Bank, Section};

pub fn view(bank: &Bank, sections: &[Section]) -> Value {
    let Bank { name, capacity, contents } = bank;
    let used: usize = contents.iter().map(|(_, bytes)| bytes.total()).sum();
    let free = capacity.map_or(0, |capacity| capacity.saturating_sub(used));
    let is_here = |section: &&Section| contents.iter().any(|(name, _)| *name == section.name);
    let room = sections.iter().filter(is_here).filter_map(|section| {
        let growth = section.growth?;
        let (usual, dearest) = growth.room(free);
        (usual > 0).then(|| context! { name => section.name, usual, dearest, each => growth.usual })
    });
    context! { name, capacity, contents, used, free, room => room.collect::<Vec<_>>() }
}
