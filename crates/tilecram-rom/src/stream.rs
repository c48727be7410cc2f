//! A slot's bytes as the binary stores them: raw, packed, or packed behind a tag.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format, MAX_INPUT, NameError, Rle, Unit};

use super::binary;

const MAX_TAG: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotFormat {
    /// Nothing for `raw`.
    pub format: Option<Format>,
    /// The user named the unit of a run, so it does not follow the pixel size.
    pub fixed_unit: bool,
}

impl SlotFormat {
    pub fn of(format: Format) -> Self {
        Self { format: Some(format), fixed_unit: false }
    }

    pub fn for_pixels_of(self, unit: Unit) -> Self {
        let following = self.format.and_then(|format| format.with_unit(unit));
        Self { format: following.filter(|_| !self.fixed_unit).or(self.format), ..self }
    }
}

impl FromStr for SlotFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        match text.parse() {
            _ if text == "raw" => Ok(Self::default()),
            Ok(Format::Rle(Rle::Escape(None), _)) => {
                Err("say which value is the escape, as in rle-escape:99".into())
            }
            Ok(format) => Ok(Self { format: Some(format), fixed_unit: text.contains("unit=") }),
            Err(error @ NameError::Unknown(_)) => Err(format!("{error} and raw")),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl fmt::Display for SlotFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.format {
            None => "raw".into(),
            Some(format @ Format::Rle(_, Unit::Byte)) if self.fixed_unit => {
                format!("{format}:unit=1")
            }
            Some(format) => format.to_string(),
        })
    }
}

/// The bytes by which a hooked decompressor knows a stream of ours, in the file's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag(Vec<u8>);

impl FromStr for Tag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase().replace(' ', "");
        let digits = text.strip_prefix("0x").or(text.strip_prefix('$')).unwrap_or(&text);
        match digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>() {
            Some(digits) if digits.len() % 2 == 0 && (2..=2 * MAX_TAG).contains(&digits.len()) => {
                Ok(Self(digits.chunks(2).map(|pair| (16 * pair[0] + pair[1]) as u8).collect()))
            }
            _ => Err(format!("expected 1 to {MAX_TAG} bytes in hexadecimal, such as 4C5A4F21")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Stream {
    pub at: usize,
    /// The game's own.
    pub codec: SlotFormat,
    /// What new streams are stored as, if not in the game's codec.
    pub hook: Option<(Tag, SlotFormat)>,
    /// What it unpacks to, unless it has an end marker to say otherwise.
    pub length: usize,
    /// The bytes in a row of pixels, if the game's runs end with each.
    pub row: Option<usize>,
    /// The size of a pixel.
    pub unit: Unit,
}

/// What a stream holds.
#[derive(Clone, Debug)]
pub struct Stored {
    pub data: Vec<u8>,
    /// Its length in the file, with any tag.
    pub bytes: usize,
    pub codec: SlotFormat,
    pub tagged: bool,
}

impl Stream {
    pub fn read(&self, file: &[u8]) -> anyhow::Result<Stored> {
        let (at, end) = (self.at, file.len());
        let rest = file.get(at..).filter(|rest| !rest.is_empty());
        self.unpack(
            rest.with_context(|| format!("0x{at:X} is past the end of the file, at 0x{end:X}"))?,
            file,
        )
    }

    fn unpack(&self, stream: &[u8], file: &[u8]) -> anyhow::Result<Stored> {
        let hook = self.hook.as_ref().filter(|(Tag(tag), _)| stream.starts_with(tag));
        let (mut bytes, codec) =
            hook.map_or((0, self.codec), |(Tag(tag), codec)| (tag.len(), *codec));
        let tagged = hook.is_some();
        let Some(format) = codec.format else {
            binary::range(file, self.at + bytes, self.length, "a picture")?;
            let data = stream[bytes..][..self.length].to_vec();
            return Ok(Stored { data, bytes: bytes + self.length, codec, tagged });
        };
        let part = self.row.filter(|_| !tagged).unwrap_or(self.length);
        let extent =
            if format.has_end_marker() { Extent::AtMost(MAX_INPUT) } else { Extent::Exactly(part) };
        let mut data = Vec::new();
        for _ in 0..self.length / part {
            let unpacked = format.decompress(&stream[bytes..], extent).map_err(|error| {
                let (at, offset, damage) = (self.at, self.at + bytes + error.offset, error.damage);
                anyhow::anyhow!(
                    "there is no {codec} stream of this size at 0x{at:X}: by 0x{offset:X}, {damage}; \
                     check the offset, size, layout and codec"
                )
            })?;
            data.extend(unpacked.bytes);
            bytes += unpacked.consumed;
        }
        Ok(Stored { data, bytes, codec, tagged })
    }

    /// The codec of a new stream.
    pub fn new_codec(&self) -> SlotFormat {
        self.hook.as_ref().map_or(self.codec, |&(_, codec)| codec)
    }

    /// The shortest stream for `data` that we can find, if it takes at most `room` bytes of `file`.
    pub fn pack(&self, data: &[u8], room: usize, file: &[u8]) -> anyhow::Result<Vec<u8>> {
        let (codec, mut stream) = (self.new_codec(), self.tag().to_vec());
        for part in data.chunks(self.row.filter(|_| self.hook.is_none()).unwrap_or(data.len())) {
            match codec.format {
                Some(format) => stream.extend(format.compress(part, effort(part))?),
                None => stream.extend(part),
            }
        }
        if let Some(over @ 1..) = stream.len().checked_sub(room) {
            bail!(
                "it takes {} bytes as {codec}, which is {over} over the room of {room}; {}",
                stream.len(),
                self.alternatives(data, room)
            );
        }
        ensure!(
            self.unpack(&stream, file).is_ok_and(|stored| stored.data == data),
            "as {codec} it could not be read back; give the slot a length of {}",
            data.len()
        );
        Ok(stream)
    }

    fn tag(&self) -> &[u8] {
        self.hook.as_ref().map_or(&[], |(Tag(tag), _)| tag)
    }

    fn alternatives(&self, data: &[u8], room: usize) -> String {
        let mut sizes: Vec<_> = (Format::ALL.par_iter())
            .filter_map(|&format| {
                let format = format.with_unit(self.unit).unwrap_or(format).settled([data]);
                Some((self.tag().len() + format.compress(data, effort(data)).ok()?.len(), format))
            })
            .collect();
        sizes.sort_unstable();
        let fitting = sizes.iter().take_while(|&&(bytes, _)| bytes <= room);
        let lines =
            String::from_iter(fitting.map(|(bytes, format)| format!("\n{bytes:9}  {format}")));
        let tag = if self.hook.is_some() { "with the tag" } else { "before a tag is added" };
        match lines.as_str() {
            "" => "no codec would fit, so simplify the picture, or state more --room if the bytes after it are free"
                .into(),
            _ => format!("with a hooked decompressor (--as CODEC --tag HEX) these would fit, {tag}:{lines}"),
        }
    }
}

/// The most there is, unless the picture is far larger than any screen.
fn effort(data: &[u8]) -> Effort {
    Effort::new(5).filter(|_| data.len() <= 1 << 20).unwrap_or_default()
}
