//! What a file is, by its first bytes.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    Png,
    Bmp,
    Gif,
    Aseprite,
    TileDesigner,
    MapBuilder,
    Nexxt,
    Xml,
    /// Text that starts as JSON does. It may not parse.
    Json,
    /// A picture in a format that we do not read.
    OtherPicture(&'static str),
    /// Something that is met in place of a game's file, and what to do about it.
    Other(&'static str, &'static str),
    Text,
    Binary,
}

const UNPACK: &str = "unpack it first";

impl Signature {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [_, _, _, _, 0xE0, 0xA5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..] => Self::Aseprite,
            // Two letters are weak evidence, so the header's length must be a small number too.
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12..=124, 0, 0, 0, ..] => Self::Bmp,
            [b'G', b'B', b'O', b'1', b'H', b'P', ..] => Self::MapBuilder,
            // Early maps share the tilesets' container, and differ in the name of the program that wrote them.
            [b'G', b'B', b'O', b'0', _, 0, _, _, _, _, _, 0, producer @ ..] => {
                if producer.starts_with(b"Gameboy Map") {
                    Self::MapBuilder
                } else {
                    Self::TileDesigner
                }
            }
            [0xFF, 0xD8, 0xFF, ..] => Self::OtherPicture("a JPEG picture"),
            [b'8', b'B', b'P', b'S', ..] => Self::OtherPicture("a Photoshop document"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                Self::OtherPicture("a WebP picture")
            }
            [b'g', b'i', b'm', b'p', b' ', b'x', ..] => Self::OtherPicture("a GIMP document"),
            [b'F', b'O', b'R', b'M', _, _, _, _, b'F', b'M', b'A', b'P', ..] => Self::Other(
                "a Mappy project",
                "in Mappy, save it as .map, and give that with --size",
            ),
            [b'P', b'K', 3, 4, ..] => Self::Other("a ZIP archive", UNPACK),
            [0x1F, 0x8B, 8, 0..32, ..] => Self::Other("a gzip archive", UNPACK),
            _ => Self::of_text(&encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]).0),
        }
    }

    fn of_text(start: &str) -> Self {
        let start = start.trim_start().to_ascii_lowercase();
        let begins = |words: &[&str]| words.iter().any(|word| start.starts_with(word));
        match () {
            () if begins(&["nstsstxt"]) => Self::Nexxt,
            () if begins(&["nstses00", "nesstses"]) => Self::Other(
                "a session in NES Screen Tool's old binary format",
                "open it in NEXXT, and save it again",
            ),
            () if start.contains(|c: char| c < '\t') => Self::Binary,
            () if begins(&["version https://git-lfs"]) => {
                Self::Other("a Git LFS pointer", "run `git lfs pull` to get the file itself")
            }
            () if begins(&["<!doctype html", "<html"]) => {
                Self::Other("a web page", "download the raw file")
            }
            () if begins(&["<?xml", "<!", "<map", "<tile", "<template", "<level"]) => Self::Xml,
            () if begins(&["{", "["]) => Self::Json,
            () => Self::Text,
        }
    }
}

/// As in `this is a PNG picture`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "a PNG picture",
            Self::Bmp => "a BMP picture",
            Self::Gif => "a GIF picture",
            Self::Aseprite => "an Aseprite picture",
            Self::TileDesigner => "a Game Boy Tile Designer tileset",
            Self::MapBuilder => "a Game Boy Map Builder map",
            Self::Nexxt => "a NEXXT session",
            Self::Xml => "XML",
            Self::Json => "JSON",
            Self::OtherPicture(name) | Self::Other(name, _) => name,
            Self::Text => "plain text",
            Self::Binary => "binary data",
        })
    }
}
