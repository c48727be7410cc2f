//! A property of the maps themselves, as a table that a screen's number indexes.

use std::collections::BTreeSet;

use tilecram_assets::text::listed;

use super::set::Set;
use super::tables::{Constant, Table};
use super::values::{Numbered, Unstorable, Words};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("--map-table: no map has the property {wanted:?}; the maps have {known}")]
    Unknown { wanted: String, known: String },
    #[error("--map-table: {map}: {cause}")]
    Value { map: String, cause: Unstorable },
}

/// Each screen has its map's value. Words are numbered over all the maps, so that every piece of a set agrees.
pub fn build(
    property: &str,
    set: &Set,
    given: &[Numbered],
) -> Result<(Table, Vec<Constant>), Error> {
    let values = Vec::from_iter(set.properties.iter().map(|properties| properties.get(property)));
    if values.iter().all(Option::is_none) {
        let known =
            BTreeSet::from_iter(set.properties.iter().flat_map(|properties| properties.keys()));
        return Err(Error::Unknown { wanted: property.into(), known: listed(known) });
    }
    let words = Words::new(property, values.iter().copied().flatten(), given, 1);
    let entries = set.screens.iter().map(|screen| {
        let failed = |cause| Error::Value { map: set.levels[screen.level].clone(), cause };
        words.number(values[screen.level]).map_err(failed)
    });
    Ok((
        Table::new("map", property, entries.collect::<Result<_, _>>()?),
        words.constants().collect(),
    ))
}
