//! A slot's flags, which are also the keys of a slot list.

use tilecram_assets::text::{no_such, number, size};
use tilecram_gfx::{ColourFormat, PixelLayout};
use tilecram_rom::Settings;

use super::table::{Flag, Flags, Table};

impl Flags for Settings {
    fn table() -> Table<Self> {
        type F = Flag<Settings>;
        Table::headed("Slot", [
            F::value("at OFFSET", number, |it, at| it.at = Some(at)).help("Where the stream starts in the file"),
            F::value("size WxH", size, |it, size| it.size = Some(size)).help("The picture's size in pixels"),
            F::value("pixels LAYOUT", layout, |it, layout| it.pixels = Some(layout))
                .help("How pixels lie in the unpacked bytes, such as gb, nes, snes-4, md, gba-4, linear-8 or ps1-15"),
            F::value("codec CODEC", str::parse, |it, format| it.codec = Some(format))
                .help("How the game packs them: raw, or a format of `compress` such as lzo1x or rle-flag:bias=0 [default: raw]"),
            F::switch("per-row", |it| &mut it.per_row).conflicts(&["skip", "length"]).help("Runs end with each row of pixels"),
            F::value("skip N", number, |it, bytes| it.skip = Some(bytes)).help("Unpacked bytes that come before the pixels"),
            F::value("length N", number, |it, bytes| it.length = Some(bytes))
                .help("Bytes that a stream with no end marker unpacks to [default: up to the picture's end]"),
            F::value("room N", number, |it, bytes| it.room = Some(bytes))
                .help("Bytes that a new stream may take [default: the old stream's]"),
            F::value("as CODEC", str::parse, |it, format| it.stored_as = Some(format)).requires("tag")
                .help("Store the picture in this format behind the tag, for a hooked decompressor [default: lzo1x]"),
            F::value("tag HEX", str::parse, |it, tag| it.tag = Some(tag)).quoted()
                .help("The bytes that the hook looks for, such as 4C5A4F21"),
            F::value("palette-at OFFSET", number, |it, at| it.palette_at = Some(at))
                .help("Where the palette is in the file [default: shades of grey]"),
            F::path("palette FILE", |it, path| it.palette = Some(path)).conflicts(&["palette-at"])
                .help("Take the palette from a picture, or a .gpl, .pal or .hex file"),
            F::value("palette-size N", number, |it, count| it.palette_size = Some(count)).requires("palette-at")
                .help("Colours in the file's palette [default: one for each index]"),
            F::switch("write-palette", |it| &mut it.write_palette).requires("palette-at")
                .help("Let `insert` change the file's palette to suit the picture"),
            F::switch("keep-indices", |it| &mut it.keep_indices)
                .help("Insert an indexed picture's indices as they are, whatever its colours"),
            F::value("colour-format FORMAT", colour_format, |it, format| it.colour_format = Some(format))
                .help("How colours are stored: rgb555, ps1, md, sms, nes, msx, zx, cpc or gb [default: the layout's]"),
            F::switch("swap-red-blue", |it| &mut it.swap_red_blue).help("Red and blue have changed places"),
        ])
    }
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
