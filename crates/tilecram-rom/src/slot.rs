//! One slot: reads its picture from a binary, and works out the bytes that put another in its place.

use std::ops::Range;

use anyhow::{Context, bail, ensure};
use tilecram_assets::FileSource;
use tilecram_assets::picture::{Picture, read_palette};
use tilecram_assets::{Grid, Size};
use tilecram_codec::stream::{Format, MAX_INPUT, Unit};
use tilecram_gfx::{ColourFormat, PixelLayout};

use super::palette::{Colours, Source};
use super::settings::Settings;
use super::stream::{SlotFormat, Stored, Stream};
use super::{binary, recolour};

#[derive(Clone, Debug)]
pub struct Slot {
    pub stream: Stream,
    pub size: Size,
    pub layout: PixelLayout,
    /// Where the pixels are in the unpacked bytes.
    pixels: Range<usize>,
    room: Option<usize>,
    colours: Colours,
    palette: Source,
    keep_indices: bool,
}

/// The parts of the binary that a slot stands on.
#[derive(Clone, Debug)]
pub struct Footprint {
    pub room: Range<usize>,
    pub palette: Option<Range<usize>>,
    pub writes_palette: bool,
}

#[derive(Debug)]
pub struct Insertion {
    /// Bytes for the binary, each with their offset. An unedited picture has none.
    pub writes: Vec<(usize, Vec<u8>)>,
    /// The length of the stream.
    pub bytes: usize,
    pub warnings: Vec<String>,
}

impl Slot {
    pub fn new(files: &dyn FileSource, settings: &Settings) -> anyhow::Result<Self> {
        let at = settings.at.context("the slot needs `at`, the offset of its stream")?;
        let layout =
            settings.pixels.context("the slot needs `pixels`, a layout such as gb or ps1-15")?;
        let size =
            settings.size.or(layout.screen()).context("the slot needs a `size`, such as 64x48")?;
        let (skip, bytes) = (settings.skip.unwrap_or(0), layout.byte_length(size)?);
        let pixels = skip..skip.saturating_add(bytes);
        let format = settings.colour_format.unwrap_or(layout.colours);
        let is_word = matches!(format, ColourFormat::Rgb555 | ColourFormat::PlayStation);
        ensure!(is_word || !layout.is_direct(), "the colours of {} are rgb555 or ps1", layout.name);
        Ok(Self {
            stream: stream(settings, at, layout, &pixels, size)?,
            size,
            layout,
            pixels,
            room: settings.room,
            colours: Colours { format, swapped: settings.swap_red_blue },
            palette: palette(files, settings, layout)?,
            keep_indices: settings.keep_indices,
        })
    }

    /// `stored` is the slot's stream, if it can be read.
    pub fn footprint(&self, stored: Option<&Stored>, file: &[u8]) -> anyhow::Result<Footprint> {
        let room = self.room.or(stored.map(|stored| stored.bytes)).unwrap_or(0);
        Ok(Footprint {
            room: binary::range(file, self.stream.at, room, "the slot's room")?,
            palette: self.palette.range(self.colours, file)?,
            writes_palette: self.palette.is_writable(),
        })
    }

    pub fn read(&self, file: &[u8]) -> anyhow::Result<Stored> {
        let stored = self.stream.read(file)?;
        let missing = self.pixels.end.saturating_sub(stored.data.len());
        // A sheet of tiles may stop in its last row.
        let in_last_row = self.layout.is_tiled() && missing < self.size.width * self.layout.bits;
        if missing > 0 && !in_last_row {
            let (size, name, found) = (self.size, self.layout.name, stored.data.len());
            bail!(
                "{size} pixels of {name} need {} bytes, but the stream unpacks to {found}",
                self.pixels.end
            );
        }
        Ok(stored)
    }

    pub fn picture(&self, stored: &Stored, file: &[u8]) -> anyhow::Result<Picture> {
        let values = self.values(&self.padded(&stored.data))?;
        Ok(if self.layout.is_direct() {
            Picture::Direct(values.map(|&code| self.colours.decode(code)))
        } else {
            let palette = self.palette.read(self.layout.bits, self.colours, file)?.entries;
            Picture::Indexed { pixels: values.map(|&index| index as u8), palette }
        })
    }

    /// Whether it can be filled without reading what it holds, as when a picture moves to free space.
    pub fn may_be_blank(&self) -> bool {
        self.room.is_some() && self.stream.length <= self.pixels.end && self.pixels.start == 0
    }

    pub fn insert(
        &self,
        picture: &Picture,
        stored: Option<&Stored>,
        file: &[u8],
    ) -> anyhow::Result<Insertion> {
        ensure!(
            picture.size() == self.size,
            "it is {}, but the slot is {}",
            picture.size(),
            self.size
        );
        let Footprint { room, palette: place, .. } = self.footprint(stored, file)?;
        let mut data = self.padded(stored.map_or(&[], |stored| &stored.data));
        let (old, mut writes) = (self.values(&data)?, Vec::new());
        let new = if self.layout.is_direct() {
            recolour::direct(picture, &old, self.colours)
        } else {
            let mut palette = self.palette.read(self.layout.bits, self.colours, file)?;
            let new = match (self.keep_indices, stored) {
                (true, _) => recolour::by_index(picture, &mut palette)?,
                (_, stored) => recolour::indexed(picture, &old, stored.is_none(), &mut palette)?,
            };
            if let Some(place) = place {
                let bytes = palette.to_bytes(self.colours, &file[place.clone()]);
                writes.extend((bytes != file[place.clone()]).then_some((place.start, bytes)));
            }
            new
        };
        self.layout.encode_over(&new.values, &mut data[self.pixels.clone()])?;
        let length = stored.map_or(self.stream.length, |stored| stored.data.len());
        ensure!(
            data.drain(length..).all(|byte| byte == 0),
            "the stream ends in the last row of tiles, and the picture has been drawn on past that"
        );

        let warnings = new.warning.into_iter().map(String::from).collect();
        let is_as_wanted = |old: &&Stored| {
            old.data == data && old.tagged == self.stream.hook.is_some() && old.bytes <= room.len()
        };
        if let Some(old) = stored.filter(is_as_wanted) {
            return Ok(Insertion { writes, bytes: old.bytes, warnings });
        }
        let stream = self.stream.pack(&data, room.len(), file)?;
        let bytes = stream.len();
        writes.push((room.start, stream));
        Ok(Insertion { writes, bytes, warnings })
    }

    fn padded(&self, data: &[u8]) -> Vec<u8> {
        let mut padded = data.to_vec();
        padded.resize(data.len().max(self.pixels.end), 0);
        padded
    }

    fn values(&self, padded: &[u8]) -> anyhow::Result<Grid<u16>> {
        Ok(self.layout.decode(&padded[self.pixels.clone()], self.size)?)
    }
}

fn stream(
    settings: &Settings,
    at: usize,
    layout: PixelLayout,
    pixels: &Range<usize>,
    size: Size,
) -> anyhow::Result<Stream> {
    let unit = if layout.is_direct() { Unit::Word } else { Unit::Byte };
    let codec = settings.codec.unwrap_or_default().for_pixels_of(unit);
    ensure!(settings.tag.is_some() || settings.stored_as.is_none(), "`as` needs a `tag`");
    let stored_as = settings.stored_as.unwrap_or(SlotFormat::of(Format::Lzo1x)).for_pixels_of(unit);
    let hook = settings.tag.clone().map(|tag| (tag, stored_as));

    let length = settings.length.unwrap_or(pixels.end);
    let limit =
        if codec.format.is_some() || hook.is_some() { MAX_INPUT } else { binary::MAX_BYTES };
    let longest = length.max(pixels.end);
    ensure!(
        longest <= limit,
        "the slot would unpack to {longest} bytes, over the limit of {limit}"
    );
    ensure!(length > pixels.start, "a `length` of {length} leaves no bytes for pixels");
    if settings.per_row {
        ensure!(matches!(codec.format, Some(Format::Rle(..))), "`per-row` is for the rle codecs");
        let has_rows = !layout.is_tiled() && layout.screen().is_none();
        ensure!(has_rows, "`per-row` needs a layout in rows, which {} is not", layout.name);
        ensure!(
            length == pixels.len() && pixels.start == 0,
            "`per-row` takes no `skip` or `length`"
        );
    }
    let row = settings.per_row.then_some(length / size.height);
    Ok(Stream { at, codec, hook, length, row, unit })
}

fn palette(
    files: &dyn FileSource,
    settings: &Settings,
    layout: PixelLayout,
) -> anyhow::Result<Source> {
    let needs_offset = settings.write_palette || settings.palette_size.is_some();
    Ok(match (settings.palette_at, &settings.palette) {
        (None, _) if needs_offset => bail!("`write-palette` and `palette-size` need `palette-at`"),
        (None, None) => Source::Grey,
        _ if layout.is_direct() => {
            bail!("the pixels of {} are colours, so it has no palette", layout.name)
        }
        (Some(_), Some(_)) => bail!("give `palette-at` or `palette`, not both"),
        (None, Some(path)) => Source::File(read_palette(files, path)?),
        (Some(at), None) => {
            let most = 1 << layout.bits;
            let count = settings.palette_size.unwrap_or(most);
            ensure!(
                (1..=most).contains(&count),
                "a palette for {} has 1 to {most} colours",
                layout.name
            );
            Source::Binary { at, count, writable: settings.write_palette }
        }
    })
}
