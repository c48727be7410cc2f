//! What Tiled's files hold, in the names of its JSON format. `xml` builds the same values.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value as Json;

use super::data::Data;
use super::json;
use crate::Size;
use crate::level::Properties;

#[derive(Deserialize)]
pub struct Map {
    #[serde(default)]
    pub infinite: bool,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// A tileset, or with `source` the name of its file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub image: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub objectalignment: String,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Where tiles' properties were before Tiled 1.2.
    #[serde(deserialize_with = "tile_properties")]
    pub tileproperties: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
}

/// A layer of tiles, of objects or of other layers: the rest is left empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

impl Chunk {
    pub fn size(&self) -> Size {
        Size::new(self.width as usize, self.height as usize)
    }
}

/// What is left out comes from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A list, or before Tiled 1.2 an object with ids as its keys.
fn tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    match Json::deserialize(input)? {
        keyed @ Json::Object(_) => BTreeMap::<u32, Tile>::deserialize(keyed)
            .map(|tiles| tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect()),
        listed => Vec::deserialize(listed),
    }
    .map_err(de::Error::custom)
}

fn tile_properties<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    let tile = |(id, json)| Tile { id, properties: json::to_properties(&json), ..Tile::default() };
    Ok(BTreeMap::<u32, Json>::deserialize(input)?.into_iter().map(tile).collect())
}
