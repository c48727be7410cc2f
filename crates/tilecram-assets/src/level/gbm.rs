//! Game Boy Map Builder's maps, from Harry Mulder's GBM file format specifications.

use std::path::{Path, PathBuf};

use super::reader::beside;
use super::{Flips, Layer, Level, Pixels, Problem, Reader, Sheet, Tile, Tileset, Value};
use crate::cursor::Cursor;
use crate::gbo::{self, Kind, Objects};
use crate::picture::gbr::{self, ColourSet};
use crate::{Grid, Size};

const MAP: Kind = Kind(0x02, "map");
const CELLS: Kind = Kind(0x03, "list of cells");
const PROPERTIES: Kind = Kind(0x04, "list of properties");
const VALUES: Kind = Kind(0x05, "list of the cells' properties");
const DEFAULTS: Kind = Kind(0x06, "list of the tiles' properties");
const SETTINGS: Kind = Kind(0x07, "settings");
const EXPORT: Kind = Kind(0x09, "export settings");
/// Before version 1.0, which the specification does not cover.
const EARLY_MAP: Kind = Kind(0x08, "map");
const EARLY_PROPERTIES: Kind = Kind(0x09, "list of properties");
const INTERIM_MAP: Kind = Kind(0x12, "map");

#[derive(Default)]
struct Map {
    width: usize,
    tile_file: String,
    /// From the lowest bit: 10 of tile, 5 of Game Boy Color palette, 1 unused, 3 of Super Game Boy palette, 3 unused
    /// and 2 of flips. A palette is counted from 1, and 0 leaves the tile's own.
    cells: Vec<u32>,
    properties: Vec<Property>,
    colours: Option<ColourSet>,
    /// What the editor adds to each id when it exports.
    export_offset: u16,
}

struct Property {
    name: String,
    by_cell: Vec<u16>,
    by_tile: Vec<u16>,
}

/// Its cells are bare if its tileset is missing, which gets a warning if `needs_tileset`.
pub(super) fn read(reader: &mut Reader, path: &Path, needs_tileset: bool) -> Result<(), Problem> {
    let bytes = reader.bytes(path)?;
    let objects = Objects::parse(&bytes).map_err(Problem::MapBuilder)?;
    let map = match bytes.starts_with(b"GBO1") {
        true => Map::read(&objects),
        false if objects.get(INTERIM_MAP).is_some() => return Err(Problem::EarlyMapBuilder),
        false => Map::read_early(&objects),
    };
    let map = map.map_err(Problem::MapBuilder)?;
    let size = Size::new(map.width, map.cells.len() / map.width.max(1));
    reader.reserve(size)?;
    if map.export_offset != 0 {
        let offset = map.export_offset;
        reader.warn(
            path,
            format_args!("its export settings add {offset} to each id, which is not done here"),
        );
    }

    let (mut index, mut cell_size, mut own_palettes) = (None, reader.cell, Vec::new());
    if let Some((file, bytes)) = find_tileset(reader, path, &map.tile_file) {
        let mut tiles;
        (tiles, cell_size, own_palettes) =
            tileset(&file, &bytes, map.colours).map_err(|problem| problem.in_other_file(&file))?;
        for Property { name, by_tile, .. } in &map.properties {
            for (id, &value) in (0..).zip(by_tile).filter(|&(_, &value)| value != 0) {
                reader.tally.add(name.len())?;
                tiles.set(id, name, Value::Number(value.into()));
            }
        }
        index = Some(reader.add_tileset(tiles)?);
    } else if needs_tileset {
        let file = &map.tile_file;
        reader.warn(
            path,
            format_args!(
                "its tileset {file} is missing; put it beside the map, or give it with --tileset"
            ),
        );
    }

    let own_palette = |cell: u32| own_palettes.get(cell as usize & 0x3FF).copied().unwrap_or(0);
    let tile = |&cell: &u32| {
        let palette =
            map.palette(cell).filter(|&palette| map.is_coloured() && palette != own_palette(cell));
        Some(Tile {
            tileset: index,
            id: cell & 0x3FF,
            flips: Flips::from_bits((cell >> 22) as u8),
            palette,
        })
    };
    let mut level =
        Level::bare(path, Grid::new(size, map.cells.iter().map(tile).collect()), cell_size);
    let mut add_values = |name: &str, values: &[u16]| {
        let cells = || values.iter().map(|&value| Some(Tile::bare(value))).collect();
        reader.reserve(size).map(|()| {
            level.layers.push(Layer::of_values(name, Grid::new(size, cells()), cell_size))
        })
    };
    if !own_palettes.is_empty() || map.cells.iter().any(|&cell| map.palette(cell).is_some()) {
        let palette = |&cell: &u32| map.palette(cell).unwrap_or(own_palette(cell)).into();
        add_values("palettes", &Vec::from_iter(map.cells.iter().map(palette)))?;
    }
    map.properties.iter().try_for_each(|property| add_values(&property.name, &property.by_cell))?;
    reader.add_level(level)
}

/// A Tile Designer file as a tileset, with its tiles' size and palettes.
pub(super) fn tileset(
    path: &Path,
    bytes: &[u8],
    colours: Option<ColourSet>,
) -> Result<(Tileset, Size, Vec<u8>), Problem> {
    let gbr::Tiles { picture, tile_size, palettes } =
        gbr::decode(bytes, colours).map_err(Problem::Picture)?;
    let sheet = Sheet { pixels: Pixels::Palettes(picture), ..Sheet::new(path, tile_size) };
    Ok((Tileset::of_sheet(sheet).with_palettes(&palettes), tile_size, palettes))
}

/// The map has the path from its author's Windows, where letter case does not count, and often the whole of it.
fn find_tileset(reader: &mut Reader, map: &Path, saved: &str) -> Option<(PathBuf, Vec<u8>)> {
    let mut parts = saved.rsplit(['\\', '/']);
    let (name, folder) = (parts.next()?, parts.next().unwrap_or("."));
    let is_relative = !saved.contains(':') && !saved.starts_with(['\\', '/']);
    let nearby = [name.into(), format!("{folder}/{name}"), format!("../{folder}/{name}")];
    let paths = is_relative.then(|| saved.into()).into_iter().chain(nearby);
    let paths = Vec::from_iter(paths.map(|relative: String| beside(map, &relative)));
    let files = reader.files;
    let in_any_case = paths.iter().filter_map(|path| {
        let entries = files.list(path.parent()?).ok()?.into_iter().map(|entry| entry.name);
        Some(path.with_file_name(
            entries.filter(|entry| entry.as_os_str().eq_ignore_ascii_case(name)).min()?,
        ))
    });
    paths
        .iter()
        .cloned()
        .chain(in_any_case)
        .find_map(|path| Some((path.clone(), reader.bytes(&path).ok()?)))
}

fn words(data: &mut Cursor, count: usize) -> Option<Vec<u16>> {
    Some(
        data.take(count.checked_mul(2)?)?
            .as_chunks()
            .0
            .iter()
            .map(|&word| u16::from_le_bytes(word))
            .collect(),
    )
}

/// Text after a byte that gives its length, in a field of `room` bytes.
fn counted_text(data: &mut Cursor, room: usize) -> Option<String> {
    let length = usize::from(data.u8()?);
    Some(gbo::text(&data.take(room)?[..length.min(room)]))
}

impl Map {
    fn read(objects: &Objects) -> Result<Self, gbo::Error> {
        let (size, properties, tile_file, tiles) = objects.read(MAP, |mut data| {
            let size = Size::new(data.skip(128)?.u32()? as usize, data.u32()? as usize);
            Some((size, data.u32()?, gbo::text(data.take(256)?), data.u32()? as usize))
        })?;
        let cells = objects.read(CELLS, |mut data| {
            let cells = data.take(size.area().checked_mul(3)?)?.as_chunks().0;
            Some(
                cells
                    .iter()
                    .map(|&[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
                    .collect(),
            )
        })?;
        let mut map = Self { width: size.width, tile_file, cells, ..Self::default() };
        if properties > 0 {
            let names: Vec<_> = objects.read(PROPERTIES, |mut data| {
                (0..properties).map(|_| Some(gbo::text(data.skip(8)?.take(32)?))).collect()
            })?;
            let mut defaults = objects.get(DEFAULTS).unwrap_or(Cursor(&[]));
            map.properties = objects.read(VALUES, |mut data| {
                let property = |name| {
                    let by_tile = words(&mut defaults, tiles).unwrap_or_default();
                    Some(Property { name, by_cell: words(&mut data, size.area())?, by_tile })
                };
                names.into_iter().map(property).collect()
            })?;
        }
        map.colours =
            objects.get(SETTINGS).and_then(|mut data| data.skip(15)?.u8()).map(ColourSet::numbered);
        map.export_offset =
            objects.get(EXPORT).and_then(|mut data| data.skip(352)?.u16()).unwrap_or(0);
        Ok(map)
    }

    /// Each cell is eight words: its tile, and then its properties.
    fn read_early(objects: &Objects) -> Result<Self, gbo::Error> {
        let (width, tile_file, records) = objects.read(EARLY_MAP, |mut data| {
            let size = Size::new(data.skip(30)?.u16()?.into(), data.u16()?.into());
            Some((
                size.width,
                counted_text(&mut data, 127)?,
                words(&mut data, size.area().checked_mul(8)?)?,
            ))
        })?;
        let column = |at: usize| records.iter().copied().skip(at).step_by(8);
        let properties = objects.get(EARLY_PROPERTIES).and_then(|mut data| {
            let count = data.skip(2)?.u16()?.min(7);
            let property = |at: u16| {
                let name = counted_text(data.skip(1)?, 22)?;
                data.skip(4)?;
                Some(Property { name, by_cell: column(at.into()).collect(), by_tile: Vec::new() })
            };
            (1..=count).map(property).collect()
        });
        // All seven are listed, and those that are not in use have no name.
        let mut properties: Vec<Property> = properties.unwrap_or_default();
        properties.retain(|property| !property.name.is_empty());
        let cells = column(0).map(|tile| u32::from(tile) & 0x3FF).collect();
        Ok(Self { width, tile_file, cells, properties, ..Self::default() })
    }

    fn is_coloured(&self) -> bool {
        matches!(self.colours, Some(ColourSet::Colour | ColourSet::Super))
    }

    /// The palette that a cell asks for.
    fn palette(&self, cell: u32) -> Option<u8> {
        let field =
            if self.colours == Some(ColourSet::Super) { cell >> 16 & 7 } else { cell >> 10 & 31 };
        (field as u8).checked_sub(1)
    }
}
