//! What Tiled's files hold, in the names of its JSON format. `xml` builds the same values.

use std::collections::BTreeMap;

use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::data::Data;
use super::members::{self, Members};
use crate::Size;

#[derive(Deserialize)]
pub struct Map {
    #[serde(default)]
    pub infinite: bool,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    pub orientation: Option<String>,
    pub class: Option<String>,
    #[serde(default, deserialize_with = "members::deserialize")]
    pub properties: Members,
}

/// A tileset, or with `source` the name of its file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    /// A file's name, or a `data:` URL.
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub columns: Option<i64>,
    pub tileoffset: Option<Point>,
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
    #[serde(deserialize_with = "members::deserialize")]
    pub properties: Members,
    /// These four are for a tile with a picture of its own.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub imagewidth: Option<u32>,
    pub imageheight: Option<u32>,
    pub animation: Vec<IgnoredAny>,
    pub objectgroup: Option<Shapes>,
}

impl Tile {
    pub fn class(&self) -> Option<&str> {
        [&self.class, &self.kind]
            .into_iter()
            .flatten()
            .map(String::as_str)
            .find(|class| !class.is_empty())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub objects: Vec<IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A layer of tiles, of objects, of an image or of other layers: the rest is left empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    /// In cells.
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<String>,
    pub mode: Option<String>,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub class: Option<String>,
    #[serde(deserialize_with = "members::deserialize")]
    pub properties: Members,
    pub image: Option<String>,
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
    pub id: Option<u32>,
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
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    pub visible: Option<bool>,
    #[serde(deserialize_with = "members::deserialize")]
    pub properties: Members,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    /// Enums are among these, with no members.
    pub property_types: Vec<Class>,
    pub object_types_file: String,
}

/// What classes were before Tiled 1.9.
#[derive(Deserialize)]
pub struct ObjectTypes(pub Vec<Class>);

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Class {
    pub name: String,
    #[serde(alias = "properties", deserialize_with = "members::deserialize")]
    pub members: Members,
    /// None in files from before a class could be limited.
    pub use_as: Option<Vec<Owner>>,
}

/// What may have a class.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    #[serde(other)]
    Other,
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
    let tile = |(id, json)| Tile { id, properties: members::from_json(&json), ..Tile::default() };
    Ok(BTreeMap::<u32, Json>::deserialize(input)?.into_iter().map(tile).collect())
}
