//! Level files as editors, spreadsheets and people save them.

mod csv;
mod damaged;
mod gbm;
mod headerless;
mod ldtk;
mod limits;
mod misnamed;
mod nexxt;
mod painted;
mod pictures;
mod tiled;
mod tiled_classes;
mod tiled_fields;
mod tiled_objects;

use tilecram_assets::files::MemoryFiles;
use tilecram_assets::level::{self, Entity, Hints, Layer, Properties, World};
use tilecram_assets::picture::{Picture, Rgba};

/// Reads the first of the files.
fn try_read(files: &[(&str, impl AsRef<[u8]>)]) -> Result<World, String> {
    try_with(files, &Hints::default())
}

fn try_with(files: &[(&str, impl AsRef<[u8]>)], hints: &Hints) -> Result<World, String> {
    level::read(&in_memory(files), &[files[0].0], hints).map_err(|error| error.to_string())
}

fn in_memory(files: &[(&str, impl AsRef<[u8]>)]) -> MemoryFiles {
    files.iter().map(|(name, bytes)| (name, bytes.as_ref())).collect()
}

fn with_tileset(path: &str) -> Hints {
    Hints { tileset: Some(path.into()), ..Hints::default() }
}

/// The first tileset's picture, and the warnings about it. An NES colour's number is its red.
fn art(world: &World, files: &[(&str, impl AsRef<[u8]>)]) -> (Picture, Vec<String>) {
    let (sheet, mut warnings) = (world.tilesets[0].sheet.as_ref().unwrap(), Vec::new());
    let picture = sheet.read(&in_memory(files), |number| Rgba::opaque(number, 0, 0), &mut warnings);
    (picture.unwrap(), warnings)
}

/// As in ` speed=2 way=up`.
fn spelt(properties: &Properties) -> String {
    properties.iter().map(|(name, value)| format!(" {name}={value}")).collect()
}

#[track_caller]
fn read(name: &str, contents: impl AsRef<[u8]>) -> World {
    try_read(&[(name, contents)]).unwrap()
}

#[track_caller]
fn error(name: &str, contents: impl AsRef<[u8]>) -> String {
    try_read(&[(name, contents)]).unwrap_err()
}

/// As in `0 1p3 / . 2f1`, where a dot is an empty cell, `f` gives the flips and `p` a palette.
fn drawn(layer: &Layer) -> String {
    let cell = |cell: &Option<level::Tile>| {
        let Some(tile) = cell else { return ".".into() };
        let flips =
            Some(tile.flips.bits()).filter(|&bits| bits != 0).map(|bits| format!("f{bits}"));
        let palette = tile.palette.map(|palette| format!("p{palette}"));
        format!("{}{}{}", tile.id, flips.unwrap_or_default(), palette.unwrap_or_default())
    };
    let rows = layer.cells.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" "));
    rows.collect::<Vec<_>>().join(" / ")
}

/// The first layer of the first level.
fn cells(world: &World) -> String {
    drawn(&world.levels[0].layers[0])
}

/// The first level's, as in `Bat 8,16 16x16 speed=2`.
fn entities(world: &World) -> Vec<String> {
    let describe = |Entity { kind, x, y, width, height, properties, .. }: &Entity| {
        format!("{kind} {x},{y} {width}x{height}{}", spelt(properties))
    };
    world.levels[0].entities.iter().map(describe).collect()
}

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
    <image source="absent.png"/></tileset>"#;

fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<?xml version="1.0"?><map tilewidth="16" tileheight="16" {attributes}>{body}</map>"#)
}

/// A layer of 2x2 cells.
fn layer(name: &str, data_attributes: &str, data: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data {data_attributes}>{data}</data></layer>"#
    )
}

fn csv_layer(name: &str, gids: &str) -> String {
    layer(name, r#"encoding="csv""#, gids)
}

/// A map of one layer.
fn simple_tmx(data_attributes: &str, data: &str) -> String {
    tmx("", &format!("{TILESET}{}", layer("a", data_attributes, data)))
}

/// Tiled's base64 encoding of `bytes`.
fn packed(compression: &str, bytes: &[u8]) -> String {
    use std::io::Read;

    use base64::Engine;
    use flate2::Compression;
    use flate2::read::{GzEncoder, ZlibEncoder};
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    let mut packed = Vec::new();
    match compression {
        "zlib" => drop(ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}
