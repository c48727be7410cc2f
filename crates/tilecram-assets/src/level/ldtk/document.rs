//! The parts of LDtk's JSON that levels are made from.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub world_layout: Option<Layout>,
    /// Empty when the project has several `worlds`.
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub world_layout: Option<Layout>,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Layout {
    LinearHorizontal,
    LinearVertical,
    #[serde(other)]
    Placed,
}

#[derive(Deserialize)]
pub struct Definitions {
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    #[serde(rename = "__cWid")]
    pub columns: Option<usize>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub bg_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    pub world_x: i32,
    pub world_y: i32,
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    pub external_rel_path: Option<String>,
    /// From the top layer down. None when the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub width: u32,
    #[serde(rename = "__cHei")]
    pub height: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    pub layer_def_uid: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u16>,
    /// Before LDtk 0.8, in place of `int_grid_csv`.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldValue {
    pub coord_id: usize,
    /// Counted from 0, where values now are from 1.
    #[serde(rename = "v")]
    pub value: i32,
}

#[derive(Clone, Copy, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    #[serde(rename = "t")]
    pub id: u32,
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f64>,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub kind: String,
    /// The point that `px` gives, as a share of the width and height.
    #[serde(default, rename = "__pivot")]
    pub pivot: [f64; 2],
    pub px: [i32; 2],
    pub iid: Option<String>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    #[serde(default, rename = "fieldInstances")]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(default, rename = "__value")]
    pub value: serde_json::Value,
}
