//! A slot as the user describes it. Each setting is both a flag and a key of a slot list.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, de};
use tilecram_assets::Size;
use tilecram_gfx::{ColourFormat, PixelLayout};

use super::stream::{Codec, Tag};
use crate::flags;
use crate::toml_file::{WrittenPath, no_such, parsed};

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(next_help_heading = "Slot")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Only a list names the picture here.
    #[arg(skip)]
    #[serde(deserialize_with = "path_key")]
    pub picture: Option<PathBuf>,

    /// Where the stream starts in the file
    #[arg(long, value_name = "OFFSET", value_parser = flags::number::<usize>)]
    #[serde(deserialize_with = "number_key")]
    pub at: Option<usize>,

    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    #[serde(deserialize_with = "size_key")]
    pub size: Option<Size>,

    /// How pixels lie in the unpacked bytes, such as gb, nes, snes-4, md, gba-4, linear-8 or ps1-15
    #[arg(long, value_name = "LAYOUT", value_parser = layout)]
    #[serde(deserialize_with = "layout_key")]
    pub pixels: Option<PixelLayout>,

    /// How the game packs them: raw, or a format of `compress` such as lzo1x or rle-flag:bias=0 [default: raw]
    #[arg(long)]
    #[serde(deserialize_with = "codec_key")]
    pub codec: Option<Codec>,

    /// Runs end with each row of pixels
    #[arg(long, conflicts_with_all = ["skip", "length"])]
    pub per_row: bool,

    /// Unpacked bytes that come before the pixels
    #[arg(long, value_name = "N", value_parser = flags::number::<usize>)]
    #[serde(deserialize_with = "number_key")]
    pub skip: Option<usize>,

    /// Bytes that a stream with no end marker unpacks to [default: up to the picture's end]
    #[arg(long, value_name = "N", value_parser = flags::number::<usize>)]
    #[serde(deserialize_with = "number_key")]
    pub length: Option<usize>,

    /// Bytes that a new stream may take [default: the old stream's]
    #[arg(long, value_name = "N", value_parser = flags::number::<usize>)]
    #[serde(deserialize_with = "number_key")]
    pub room: Option<usize>,

    /// Store the picture in this format behind the tag, for a hooked decompressor [default: lzo1x]
    #[arg(long = "as", value_name = "CODEC", requires = "tag")]
    #[serde(rename = "as", deserialize_with = "codec_key")]
    pub stored_as: Option<Codec>,

    /// The bytes that the hook looks for, such as 4C5A4F21
    #[arg(long, value_name = "HEX")]
    #[serde(deserialize_with = "tag_key")]
    pub tag: Option<Tag>,

    /// Where the palette is in the file [default: shades of grey]
    #[arg(long, value_name = "OFFSET", value_parser = flags::number::<usize>)]
    #[serde(deserialize_with = "number_key")]
    pub palette_at: Option<usize>,

    /// Take the palette from a picture, or a .gpl, .pal or .hex file
    #[arg(long, value_name = "FILE", conflicts_with = "palette_at")]
    #[serde(deserialize_with = "path_key")]
    pub palette: Option<PathBuf>,

    /// Colours in the file's palette [default: one for each index]
    #[arg(long, value_name = "N", value_parser = flags::number::<usize>, requires = "palette_at")]
    #[serde(deserialize_with = "number_key")]
    pub palette_size: Option<usize>,

    /// Let `insert` change the file's palette to suit the picture
    #[arg(long, requires = "palette_at")]
    pub write_palette: bool,

    /// How colours are stored: rgb555, ps1, md, sms, nes, msx, zx, cpc or gb [default: the layout's]
    #[arg(long, value_name = "FORMAT", value_parser = colour_format)]
    #[serde(deserialize_with = "colour_format_key")]
    pub colour_format: Option<ColourFormat>,

    /// Red and blue have changed places
    #[arg(long)]
    pub swap_red_blue: bool,
}

const COLOUR_FORMATS: [(&str, ColourFormat); 9] = [
    ("rgb555", ColourFormat::Rgb555),
    ("ps1", ColourFormat::PlayStation),
    ("md", ColourFormat::MegaDrive),
    ("sms", ColourFormat::Sms),
    ("nes", ColourFormat::Nes),
    ("msx", ColourFormat::Msx),
    ("zx", ColourFormat::Spectrum),
    ("cpc", ColourFormat::Cpc),
    ("gb", ColourFormat::Shades),
];

fn colour_format(text: &str) -> Result<ColourFormat, String> {
    let found = COLOUR_FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let unknown = || no_such("colour format", text, COLOUR_FORMATS.map(|(name, _)| name));
    found.map(|&(_, format)| format).ok_or_else(unknown)
}

pub fn layout(text: &str) -> Result<PixelLayout, String> {
    let names = Vec::from_iter(PixelLayout::ALL.iter().map(|layout| layout.name));
    let unknown = || format!("there is no layout `{text}`; the layouts are {}", names.join(", "));
    PixelLayout::named(text.trim()).ok_or_else(unknown)
}

macro_rules! keys {
    ($($name:ident: $kind:ty = $parse:expr;)*) => {$(
        fn $name<'de, D: Deserializer<'de>>(value: D) -> Result<Option<$kind>, D::Error> {
            parsed(value, $parse).map(Some)
        }
    )*};
}

keys! {
    number_key: usize = flags::number;
    size_key: Size = flags::size;
    layout_key: PixelLayout = layout;
    codec_key: Codec = str::parse;
    colour_format_key: ColourFormat = colour_format;
}

/// Only text will do: a number would lose its leading zeros.
fn tag_key<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Tag>, D::Error> {
    String::deserialize(value)?.parse().map(Some).map_err(de::Error::custom)
}

fn path_key<'de, D: Deserializer<'de>>(value: D) -> Result<Option<PathBuf>, D::Error> {
    Ok(Some(WrittenPath::deserialize(value)?.0))
}
