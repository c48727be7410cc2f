//! The named values of tiles, entities and levels.

use std::collections::BTreeMap;
use std::fmt;

/// A member of a property that has members is named as in `patrol.speed`.
pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(String),
}

impl Value {
    /// Reads text as the number or truth value that it spells, since old Tiled files hold only text.
    pub(super) fn from_text(text: &str) -> Self {
        let truth = text.trim().parse().map(|truth: bool| f64::from(truth));
        match truth.or_else(|_| text.trim().parse()) {
            Ok(number) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }

    /// Adds a JSON value to `properties`: an object or a list as its members, and a null as nothing.
    pub(super) fn add_json(properties: &mut Properties, name: &str, value: &serde_json::Value) {
        use serde_json::Value as Json;
        let mut add = |member: &dyn fmt::Display, value| {
            Self::add_json(properties, &format!("{name}.{member}"), value);
        };
        match value {
            Json::Null => {}
            Json::Object(members) => members.iter().for_each(|(key, value)| add(key, value)),
            Json::Array(items) => items.iter().zip(0..).for_each(|(value, at)| add(&at, value)),
            Json::String(text) => drop(properties.insert(name.into(), Self::from_text(text))),
            other => drop(properties.insert(name.into(), Self::from_text(&other.to_string()))),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
