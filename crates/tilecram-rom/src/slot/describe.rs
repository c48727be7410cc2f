//! Checks a slot's settings, and fills in what they leave out.

use std::path::Path;

use tilecram_assets::picture::read_palette;
use tilecram_assets::{FileSource, Size};
use tilecram_codec::stream::{Format, MAX_INPUT, Unit};
use tilecram_gfx::{ColourFormat, Mode};
use tilecram_target::{Chip, Target};

use super::Slot;
use super::layout::Layout;
use super::palette::{Colours, Source};
use super::settings::{Settings, SettingsError as Error};
use super::tile_map::TileMap;
use crate::binary;
use crate::stream::{Codec, Command, SlotFormat, Stream};

impl Slot {
    /// Outside commands run in `folder`.
    pub fn new(files: &dyn FileSource, settings: &Settings, folder: &Path) -> Result<Self, Error> {
        let at = settings.at.ok_or(Error::NoOffset)?;
        let layout = settings.pixels.ok_or(Error::NoLayout)?;
        let screen = layout.coded().and_then(|layout| layout.screen());
        let size = settings.size.or(screen).ok_or(Error::NoSize)?;
        let (skip, bytes) = (settings.skip.unwrap_or(0), layout.byte_length(size)?);
        let usual = layout.coded().map_or(ColourFormat::PlayStation, |layout| layout.colours);
        let format = settings.colour_format.unwrap_or(usual);
        if layout.indexed().is_none()
            && !matches!(format, ColourFormat::Rgb555 | ColourFormat::PlayStation)
        {
            return Err(Error::NotWords(layout.name()));
        }
        let outside = outside(settings, folder)?;
        let map = settings
            .map
            .at
            .map(|at| tile_map(settings, at, layout, size, outside.clone()))
            .transpose()?;
        let palettes = map.as_ref().map_or(1, |map| map.palettes);
        let slot = Self {
            stream: stream(settings, at, layout, skip.saturating_add(bytes), outside)?,
            size,
            layout,
            pixels: skip..skip.saturating_add(bytes),
            colours: Colours { format, swapped: settings.swap_red_blue },
            palette: palette(files, settings, layout, palettes)?,
            keep_indices: settings.keep_indices,
            map,
        };
        slot.with_rows(settings)
    }

    fn with_rows(mut self, settings: &Settings) -> Result<Self, Error> {
        if settings.per_row {
            let has_runs =
                matches!(self.stream.codec.format(), Some(Format::Rle(..) | Format::PackBits));
            if !has_runs {
                return Err(Error::NoRuns);
            } else if self.layout.coded().is_some_and(|it| it.is_tiled() || it.screen().is_some()) {
                return Err(Error::NoRows(self.layout.name()));
            } else if self.stream.length != self.pixels.len() || self.pixels.start > 0 {
                return Err(Error::Conflict(
                    "per-row",
                    if self.pixels.start > 0 { "skip" } else { "length" },
                ));
            }
            self.stream.row = Some(self.stream.length / self.size.height);
        }
        Ok(self)
    }
}

fn outside(settings: &Settings, folder: &Path) -> Result<Option<Codec>, Error> {
    let pack = Command::new(&settings.pack, folder);
    match Command::new(&settings.unpack, folder) {
        None if pack.is_some() => Err(Error::Needs("pack", "unpack")),
        None => Ok(None),
        Some(_) if settings.codec.is_some() => Err(Error::Conflict("codec", "unpack")),
        // Only the command knows where the stream ends.
        Some(_) if settings.room.is_none() => Err(Error::Needs("unpack", "room")),
        Some(unpack) => Ok(Some(Codec::Outside { unpack, pack })),
    }
}

fn within_limit(stream: Stream, needed: usize) -> Result<Stream, Error> {
    let limit =
        if stream.codec.is_raw() && stream.hook.is_none() { binary::MAX_BYTES } else { MAX_INPUT };
    let length = stream.length.max(needed);
    if length > limit { Err(Error::TooLong { length, limit }) } else { Ok(stream) }
}

/// `end` is where the pixels end in the unpacked bytes.
fn stream(
    settings: &Settings,
    at: usize,
    layout: Layout,
    end: usize,
    outside: Option<Codec>,
) -> Result<Stream, Error> {
    let unit =
        if layout.coded().is_some_and(|it| it.is_direct()) { Unit::Word } else { Unit::Byte };
    if settings.tag.is_none() && settings.stored_as.is_some() {
        return Err(Error::Needs("as", "tag"));
    }
    let stored_as = settings.stored_as.unwrap_or(SlotFormat::of(Format::Lzo1x)).for_pixels_of(unit);
    let stream = Stream {
        at,
        codec: outside
            .unwrap_or(Codec::Known(settings.codec.unwrap_or_default().for_pixels_of(unit))),
        hook: settings.tag.clone().map(|tag| (tag, stored_as)),
        length: settings.length.unwrap_or(end),
        row: None,
        unit,
        room: settings.room,
        pointers: settings.pointer.clone(),
    };
    let stream = within_limit(stream, end)?;
    if stream.length <= settings.skip.unwrap_or(0) {
        Err(Error::NoPixels(stream.length))
    } else {
        Ok(stream)
    }
}

fn tile_map(
    settings: &Settings,
    at: usize,
    layout: Layout,
    size: Size,
    outside: Option<Codec>,
) -> Result<TileMap, Error> {
    let (map, layout) = (&settings.map, layout.tiled().ok_or(Error::NoTiles(layout.name()))?);
    let maps = |target: Target| tilecram_gfx::Format::new(target, Mode::Tiles, None).ok();
    let format = match map.format {
        Some(target) => maps(target).ok_or(Error::NoMaps(target.name()))?,
        None => {
            // The Game Boy Color and the Spectrum keep their attributes apart, which leaves a byte for each cell.
            let all = || Target::ALL.iter().filter_map(|&target| maps(target));
            let own = all().find(|it| it.chip.layouts(Mode::Tiles).contains(&layout));
            let own = own.filter(|it| !matches!(it.chip, Chip::Gbc | Chip::Spectrum));
            own.or(all().find(|it| it.chip == Chip::Gb)).ok_or(Error::NoMaps(layout.name))?
        }
    };
    let cells = Size::new(size.width / 8, size.height / 8);
    let width = Some(map.width.unwrap_or(cells.width)).filter(|&width| width >= cells.width);
    let (width, skip) = (width.ok_or(Error::NarrowMap(cells.width))?, map.skip.unwrap_or(0));
    let entries = width.saturating_mul(cells.height - 1).saturating_add(cells.width);
    let needed = entries.saturating_mul(format.record.bytes).saturating_add(skip);
    let codec = match outside.filter(|_| map.outside) {
        None if map.outside => return Err(Error::Needs("map-outside", "unpack")),
        None => Codec::Known(map.codec.unwrap_or_default()),
        Some(_) if map.room.is_none() => return Err(Error::Needs("map-outside", "map-room")),
        Some(codec) => codec,
    };
    // A stream of runs holds its last row whole.
    let rest =
        if codec.is_raw() { 0 } else { (width - cells.width).saturating_mul(format.record.bytes) };
    let length = map.length.unwrap_or(needed.saturating_add(rest));
    if length < needed {
        return Err(Error::ShortMap { needed, length });
    }
    let (room, pointers) = (map.room, map.pointer.clone());
    let stream =
        Stream { at, codec, hook: None, length, row: None, unit: Unit::Byte, room, pointers };
    Ok(TileMap {
        stream: within_limit(stream, needed)?,
        entries: skip..needed,
        cells,
        width,
        record: format.record,
        has_flips: format.flips,
        palettes: if format.record.bytes > 1 { format.palettes.min(256 >> layout.bits) } else { 1 },
        numbers: format.tiles.next_power_of_two(),
        base_tile: map.base_tile.unwrap_or(0),
        max_tiles: map.max_tiles,
        counts_tiles: settings.length.is_none(),
    })
}

/// A map's cells may choose among several `palettes`.
fn palette(
    files: &dyn FileSource,
    settings: &Settings,
    layout: Layout,
    palettes: usize,
) -> Result<Source, Error> {
    let place = match (settings.palette_at, settings.palette_skip) {
        (Some(_), Some(_)) => return Err(Error::Conflict("palette-at", "palette-skip")),
        (at, skip) => at.or(skip),
    };
    match (place, &settings.palette, layout.indexed()) {
        (None, ..) if settings.write_palette || settings.palette_size.is_some() => {
            Err(Error::NoStoredPalette)
        }
        (None, None, _) => Ok(Source::Grey),
        (.., None) => Err(Error::NoPalette(layout.name())),
        (Some(_), Some(_), _) => Err(Error::Conflict("palette-at", "palette")),
        (None, Some(path), _) => Ok(Source::File(read_palette(files, path)?)),
        (Some(at), None, Some(layout)) => {
            let (count, most) =
                (settings.palette_size.unwrap_or(1 << layout.bits), palettes << layout.bits);
            if !(1..=most).contains(&count) {
                return Err(Error::PaletteSize { layout: layout.name, most });
            }
            let is_in_stream = settings.palette_skip.is_some();
            Ok(Source::Binary { at, count, writable: settings.write_palette, is_in_stream })
        }
    }
}
