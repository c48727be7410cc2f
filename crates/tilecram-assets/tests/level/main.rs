//! Level files as editors, spreadsheets and people save them.

mod csv;
mod damaged;
mod headerless;
mod ldtk;
mod limits;
mod tiled;
mod tiled_objects;

use tilecram_assets::level::{self, Entity, Hints, Layer, World};
use tilecram_testkit::{Disk, Scratch};

/// Writes the files, and reads the first.
fn try_read(files: &[(&str, impl AsRef<[u8]>)]) -> Result<World, String> {
    let scratch = Scratch::default();
    let paths: Vec<_> = files.iter().map(|(name, bytes)| scratch.write(name, bytes)).collect();
    let folder = scratch.path("").display().to_string();
    level::read(&Disk, &paths[..1], &Hints::default())
        .map_err(|error| error.to_string().replace(&folder, ""))
}

#[track_caller]
fn read(name: &str, contents: impl AsRef<[u8]>) -> World {
    try_read(&[(name, contents)]).unwrap()
}

#[track_caller]
fn error(name: &str, contents: impl AsRef<[u8]>) -> String {
    try_read(&[(name, contents)]).unwrap_err()
}

/// As in `0 1 / . 2f1`, where a dot is an empty cell and `f` gives the flips.
fn drawn(layer: &Layer) -> String {
    let cell = |cell: &Option<level::Tile>| match cell {
        None => ".".into(),
        Some(tile) if tile.flips.bits() == 0 => tile.id.to_string(),
        Some(tile) => format!("{}f{}", tile.id, tile.flips.bits()),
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
        let values = properties.iter().map(|(name, value)| format!(" {name}={value}"));
        format!("{kind} {x},{y} {width}x{height}{}", values.collect::<String>())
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
