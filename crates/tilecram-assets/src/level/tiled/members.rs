//! Properties as a file holds them, before their classes' defaults are added.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::level::Value;

pub type Members = BTreeMap<String, Member>;

#[derive(Clone)]
pub enum Member {
    Plain(Value),
    /// The members that were set, and the class's name, which JSON leaves out inside another class.
    Class(Option<String>, Members),
    List(Vec<Self>),
}

/// A list of names and values, or before Tiled 1.2 an object.
pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Members, D::Error> {
    Ok(from_json(&Json::deserialize(input)?))
}

pub fn from_json(json: &Json) -> Members {
    let listed = json.as_array().into_iter().flatten();
    let listed =
        listed.filter_map(|item| Some((item["name"].as_str()?.into(), Member::typed(item)?)));
    let keyed = json.as_object().into_iter().flatten();
    listed
        .chain(keyed.filter_map(|(name, value)| Some((name.clone(), Member::of(value, None)?))))
        .collect()
}

impl Member {
    /// From an object that has a `value` and says what type it is. A project spells that key its own way.
    fn typed(item: &Json) -> Option<Self> {
        let class = item["propertytype"].as_str().or(item["propertyType"].as_str());
        match &item["value"] {
            Json::Null if item["type"] == "class" => {
                Some(Self::Class(class.map(String::from), Members::new()))
            }
            value => Self::of(value, class),
        }
    }

    fn of(value: &Json, class: Option<&str>) -> Option<Self> {
        let item = |item: &Json| {
            if item.get("value").is_some() { Self::typed(item) } else { Self::of(item, None) }
        };
        Some(match value {
            Json::Null => return None,
            Json::Object(_) => Self::Class(class.map(String::from), from_json(value)),
            Json::Array(items) => Self::List(items.iter().filter_map(item).collect()),
            Json::String(text) => Self::Plain(Value::from_text(text)),
            other => Self::Plain(Value::from_text(&other.to_string())),
        })
    }

    pub fn has_a_class(&self) -> bool {
        match self {
            Self::Plain(_) => false,
            Self::Class(..) => true,
            Self::List(items) => items.iter().any(Self::has_a_class),
        }
    }
}
