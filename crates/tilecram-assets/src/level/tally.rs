//! Holds entities and properties to their limits. Each has its own copy of what it inherits, so a small file can
//! need much memory.

use super::limits::{MAX_ENTITIES, MAX_PROPERTY_BYTES};
use super::{Entity, Problem, Properties, Value};

/// About what a property takes in memory, besides its text.
const PROPERTY_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Tally {
    entities: usize,
    bytes: usize,
}

impl Tally {
    /// Counts a property, or a name, with this much text.
    pub fn add(&mut self, text: usize) -> Result<(), Problem> {
        self.bytes += PROPERTY_BYTES + text;
        within(self.bytes >> 20, MAX_PROPERTY_BYTES >> 20, "MB of properties")
    }

    pub fn add_property(&mut self, name: &str, value: &Value) -> Result<(), Problem> {
        self.add(name.len() + if let Value::Text(text) = value { text.len() } else { 0 })
    }

    pub fn add_properties(&mut self, properties: &Properties) -> Result<(), Problem> {
        properties.iter().try_for_each(|(name, value)| self.add_property(name, value))
    }

    /// Counts all of an entity but its properties.
    pub fn add_entity(&mut self, entity: &Entity) -> Result<(), Problem> {
        self.entities += 1;
        within(self.entities, MAX_ENTITIES, "entities")?;
        self.add(entity.kind.len() + entity.layer.len())?;
        self.add_properties(&entity.attributes)
    }
}

pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), Problem> {
    if count > limit { Err(Problem::TooMany { what, limit }) } else { Ok(()) }
}
