//! The parts of Tiled's JSON that take more than one shape.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::Value as Json;

use super::document::{Data, Tile};
use crate::level::limits::MAX_CELLS;
use crate::level::{Properties, Value};

/// A list of names and values, or before Tiled 1.2 an object.
pub fn properties<'de, D: Deserializer<'de>>(input: D) -> Result<Properties, D::Error> {
    Ok(to_properties(&Json::deserialize(input)?))
}

fn to_properties(json: &Json) -> Properties {
    let listed = json.as_array().into_iter().flatten();
    let listed = listed.filter_map(|item| Some((item["name"].as_str()?, &item["value"])));
    let keyed = json.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    let mut properties = Properties::new();
    for (name, value) in listed.chain(keyed) {
        Value::add_json(&mut properties, name, value);
    }
    properties
}

/// A list, or before Tiled 1.2 an object with ids as its keys.
pub fn tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    match Json::deserialize(input)? {
        keyed @ Json::Object(_) => BTreeMap::<u32, Tile>::deserialize(keyed)
            .map(|tiles| tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect()),
        listed => Vec::deserialize(listed),
    }
    .map_err(de::Error::custom)
}

pub fn tile_properties<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    let tile = |(id, json)| Tile { id, properties: to_properties(&json), ..Tile::default() };
    Ok(BTreeMap::<u32, Json>::deserialize(input)?.into_iter().map(tile).collect())
}

// Not `#[serde(untagged)]`, which would first copy the list at 32 bytes a cell, however long it is.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let mut gids = Vec::new();
        while let Some(gid) = list.next_element()? {
            if gids.len() == MAX_CELLS {
                let message = format_args!("a layer has more than the limit of {MAX_CELLS} cells");
                return Err(de::Error::custom(message));
            }
            gids.push(gid);
        }
        Ok(Data::Gids(gids))
    }
}
