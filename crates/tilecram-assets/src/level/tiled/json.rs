//! Properties in Tiled's JSON, which take more than one shape.

use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::level::{Properties, Value};

/// A list of names and values, or before Tiled 1.2 an object.
pub fn properties<'de, D: Deserializer<'de>>(input: D) -> Result<Properties, D::Error> {
    Ok(to_properties(&Json::deserialize(input)?))
}

pub fn to_properties(json: &Json) -> Properties {
    let listed = json.as_array().into_iter().flatten();
    let listed = listed.filter_map(|item| Some((item["name"].as_str()?, &item["value"])));
    let keyed = json.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    let mut properties = Properties::new();
    for (name, value) in listed.chain(keyed) {
        Value::add_json(&mut properties, name, value);
    }
    properties
}
