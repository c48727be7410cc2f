//! How a slot's bytes are packed: not at all, in one of our formats, or by outside commands.

use std::fmt;
use std::str::FromStr;

use tilecram_codec::stream::{Format, NameError, Rle, Unit};

use super::command::Command;

const MAX_TAG: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum CodecError {
    #[error("say which value is the escape, as in rle-escape:99")]
    NoEscape,
    #[error("{0} and raw")]
    Unknown(NameError),
    #[error(transparent)]
    Option(NameError),
}

#[derive(Debug, thiserror::Error)]
#[error("expected 1 to {MAX_TAG} bytes in hexadecimal, such as 4C5A4F21")]
pub struct NotATag;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Codec {
    Known(SlotFormat),
    Outside { unpack: Command, pack: Option<Command> },
}

impl Codec {
    pub fn format(&self) -> Option<Format> {
        if let Self::Known(known) = self { known.format } else { None }
    }

    pub fn is_raw(&self) -> bool {
        matches!(self, Self::Known(SlotFormat { format: None, .. }))
    }

    /// Whether a stream says how much it holds.
    pub fn has_end(&self) -> bool {
        matches!(self, Self::Outside { .. }) || self.format().is_some_and(Format::has_end_marker)
    }
}

impl fmt::Display for Codec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Known(known) = self { known.fmt(f) } else { f.pad("outside") }
    }
}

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
    type Err = CodecError;

    fn from_str(text: &str) -> Result<Self, CodecError> {
        let text = text.trim().to_ascii_lowercase();
        match text.parse() {
            _ if text == "raw" => Ok(Self::default()),
            Ok(Format::Rle(Rle::Escape(None), _)) => Err(CodecError::NoEscape),
            Ok(format) => Ok(Self { format: Some(format), fixed_unit: text.contains("unit=") }),
            Err(error @ NameError::Unknown(_)) => Err(CodecError::Unknown(error)),
            Err(error) => Err(CodecError::Option(error)),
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
pub struct Tag(pub(crate) Vec<u8>);

impl FromStr for Tag {
    type Err = NotATag;

    fn from_str(text: &str) -> Result<Self, NotATag> {
        let text = text.to_ascii_lowercase().replace(' ', "");
        let digits = text.strip_prefix("0x").or(text.strip_prefix('$')).unwrap_or(&text);
        match digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>() {
            Some(digits) if digits.len() % 2 == 0 && (2..=2 * MAX_TAG).contains(&digits.len()) => {
                Ok(Self(digits.chunks(2).map(|pair| (16 * pair[0] + pair[1]) as u8).collect()))
            }
            _ => Err(NotATag),
        }
    }
}
