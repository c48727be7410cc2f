//! A slot's bytes as the binary stores them: raw, packed, or packed behind a tag.

mod codec;
mod command;

use rayon::prelude::*;
use tilecram_codec::Effort;
use tilecram_codec::stream::{Damage, Extent, Format, MAX_INPUT, PackError, Unit};

pub use self::codec::{Codec, SlotFormat, Tag};
pub use self::command::{Command, CommandError, Commands, NoCommands};
use crate::binary::{self, PastEnd};
use crate::pointer::Pointer;

#[derive(Debug, thiserror::Error)]
pub enum StreamError {
    #[error("0x{at:X} is past the end of the file, at 0x{end:X}")]
    Outside { at: usize, end: usize },
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
    #[error(
        "there is no {codec} stream of this size at 0x{at:X}: by 0x{offset:X}, {damage}; \
         check the offset, size, layout and codec"
    )]
    Damaged { codec: SlotFormat, at: usize, offset: usize, damage: Damage },
    #[error("the command {command} {cause}")]
    Command { command: Command, cause: CommandError },
    #[error("it has changed, and the slot has no `pack` command")]
    NoPack,
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("as {codec} it could not be read back; give the slot a length of {length}")]
    WrongLength { codec: SlotFormat, length: usize },
    #[error("the `unpack` command does not give back what the `pack` command was given")]
    Unfaithful,
}

#[derive(Clone, Debug)]
pub struct Stream {
    pub at: usize,
    /// The game's own.
    pub codec: Codec,
    /// What new streams are stored as, if not in the game's codec.
    pub hook: Option<(Tag, SlotFormat)>,
    /// What it unpacks to, unless it has an end marker to say otherwise.
    pub length: usize,
    /// The bytes in a row of pixels, if the game's runs end with each.
    pub row: Option<usize>,
    /// The size of a pixel.
    pub unit: Unit,
    /// Unless it is the old stream's length.
    pub room: Option<usize>,
    pub pointers: Vec<Pointer>,
}

/// What a stream holds.
#[derive(Clone, Debug)]
pub struct Stored {
    pub data: Vec<u8>,
    /// Its length in the file, with any tag.
    pub bytes: usize,
    pub codec: Codec,
    pub tagged: bool,
}

impl Stream {
    /// Whether both describe the same bytes in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.at, &self.codec, &self.hook, self.row)
            == (other.at, &other.codec, &other.hook, other.row)
    }

    pub fn read(&self, file: &[u8], commands: &dyn Commands) -> Result<Stored, StreamError> {
        let (at, end) = (self.at, file.len());
        let rest = file
            .get(at..)
            .filter(|rest| !rest.is_empty())
            .ok_or(StreamError::Outside { at, end })?;
        if let Some((Tag(tag), known)) =
            self.hook.as_ref().filter(|(Tag(tag), _)| rest.starts_with(tag))
        {
            let stored = unpack(*known, file, at + tag.len(), self.length, self.length)?;
            return Ok(Stored { bytes: tag.len() + stored.bytes, tagged: true, ..stored });
        }
        match &self.codec {
            Codec::Known(known) => {
                unpack(*known, file, at, self.length, self.row.unwrap_or(self.length))
            }
            Codec::Outside { unpack, .. } => {
                let room = binary::range(file, at, self.room.unwrap_or(0), "the slot's room")?;
                let data = run(commands, unpack, &file[room.clone()])?;
                Ok(Stored { data, bytes: room.len(), codec: self.codec.clone(), tagged: false })
            }
        }
    }

    /// The codec of a new stream.
    pub fn new_codec(&self) -> Codec {
        self.hook.as_ref().map_or(self.codec.clone(), |&(_, known)| Codec::Known(known))
    }

    /// The shortest stream for `data` that we can find, checked by unpacking it.
    pub fn pack(&self, data: &[u8], commands: &dyn Commands) -> Result<Vec<u8>, StreamError> {
        let known = match self.new_codec() {
            Codec::Known(known) => known,
            Codec::Outside { unpack, pack } => {
                let stream = run(commands, &pack.ok_or(StreamError::NoPack)?, data)?;
                let is_faithful = run(commands, &unpack, &stream)? == data;
                return if is_faithful { Ok(stream) } else { Err(StreamError::Unfaithful) };
            }
        };
        let (mut stream, part) = (self.tag().to_vec(), self.row.filter(|_| self.hook.is_none()));
        for part in data.chunks(part.unwrap_or(data.len())) {
            match known.format {
                Some(format) => stream.extend(format.compress(part, effort(part))?),
                None => stream.extend(part),
            }
        }
        match (Self { at: 0, ..self.clone() }).read(&stream, commands) {
            Ok(stored) if stored.data == data => Ok(stream),
            _ => Err(StreamError::WrongLength { codec: known, length: data.len() }),
        }
    }

    fn tag(&self) -> &[u8] {
        self.hook.as_ref().map_or(&[], |(Tag(tag), _)| tag)
    }

    /// The formats in which `data` would take at most `room` bytes with any tag, from the smallest.
    pub fn fitting(&self, data: &[u8], room: usize) -> Vec<(usize, Format)> {
        let mut sizes: Vec<_> = (Format::ALL.par_iter())
            .filter_map(|&format| {
                let format = format.with_unit(self.unit).unwrap_or(format).settled([data]);
                Some((self.tag().len() + format.compress(data, effort(data)).ok()?.len(), format))
            })
            .filter(|&(bytes, _)| bytes <= room)
            .collect();
        sizes.sort_unstable();
        sizes
    }
}

/// Unless it has an end marker, the stream holds `length` bytes, packed in parts of `part`.
fn unpack(
    known: SlotFormat,
    file: &[u8],
    at: usize,
    length: usize,
    part: usize,
) -> Result<Stored, StreamError> {
    let mut stored =
        Stored { data: Vec::new(), bytes: 0, codec: Codec::Known(known), tagged: false };
    let Some(format) = known.format else {
        let data = file[binary::range(file, at, length, "a picture")?].to_vec();
        return Ok(Stored { data, bytes: length, ..stored });
    };
    let extent =
        if format.has_end_marker() { Extent::AtMost(MAX_INPUT) } else { Extent::Exactly(part) };
    for _ in 0..length / part {
        let start = at + stored.bytes;
        let unpacked =
            format.decompress(&file[start..], extent).map_err(|error| StreamError::Damaged {
                codec: known,
                at,
                offset: start + error.offset,
                damage: error.damage,
            })?;
        stored.data.extend(unpacked.bytes);
        stored.bytes += unpacked.consumed;
    }
    Ok(stored)
}

fn run(commands: &dyn Commands, command: &Command, input: &[u8]) -> Result<Vec<u8>, StreamError> {
    let output = commands.run(command, input, MAX_INPUT);
    let output = output
        .and_then(|bytes| if bytes.is_empty() { Err(CommandError::NoOutput) } else { Ok(bytes) });
    output.map_err(|cause| StreamError::Command { command: command.clone(), cause })
}

/// The most there is, unless the picture is far larger than any screen.
fn effort(data: &[u8]) -> Effort {
    Effort::new(5).filter(|_| data.len() <= 1 << 20).unwrap_or_default()
}
