//! The flags of a slot, of free space and of a hook, which are also the keys of a slot list.

use tilecram_assets::text::{no_such, number, size};
use tilecram_gfx::{ColourFormat, PixelLayout};
use tilecram_rom::{HookSettings, Layout, MapSettings, Returns, Settings, Space};

use super::common::{TARGETS, range};
use super::table::{Flag, Flags, Table};

impl Flags for Settings {
    fn table() -> Table<Self> {
        type F = Flag<Settings>;
        Table::headed("Slot", [
            F::value("at OFFSET", number, |it, at| it.at = Some(at)).help("Where the stream starts in the file"),
            F::value("size WxH", size, |it, size| it.size = Some(size)).help("The picture's size in pixels"),
            F::value("pixels LAYOUT", slot_layout, |it, layout| it.pixels = Some(layout))
                .help("How pixels lie in the unpacked bytes, such as gb, nes, snes-4, md, gba-4, linear-8 or ps1-15"),
            F::value("codec CODEC", str::parse, |it, format| it.codec = Some(format))
                .help("How the game packs them: raw, or a format of `compress` such as lzo1x or rle-flag:bias=0 [default: raw]"),
            F::switch("per-row", |it| &mut it.per_row).conflicts(&["skip", "length"]).help("Runs end with each row of pixels"),
            F::value("skip N", number, |it, bytes| it.skip = Some(bytes)).help("Unpacked bytes that come before the pixels"),
            F::value("length N", number, |it, bytes| it.length = Some(bytes))
                .help("Bytes that a stream with no end marker unpacks to [default: up to the picture's end]"),
            F::value("room N", number, |it, bytes| it.room = Some(bytes))
                .help("Bytes that a new stream may take [default: the old stream's]"),
            F::value("pointer OFFSET", str::parse, |it, pointer| it.pointer.push(pointer)).with_commas()
                .help("Where the stream's address is, so that it can move; options follow, as in 0x2F70:le16:bank=0x2F75"),
            F::name("unpack COMMAND", |it, word| it.unpack.push(word)).repeats().conflicts(&["codec"]).requires("room")
                .help("For a private format: a command that unpacks its input, or the file {in}, to its output or {out}"),
            F::name("pack COMMAND", |it, word| it.pack.push(word)).repeats().requires("unpack")
                .help("The command that packs it again"),
            F::value("as CODEC", str::parse, |it, format| it.stored_as = Some(format)).requires("tag")
                .help("Store the picture in this format behind the tag, for a hooked decompressor [default: lzo1x]"),
            F::value("tag HEX", str::parse, |it, tag| it.tag = Some(tag)).quoted()
                .help("The bytes that the hook looks for, such as 4C5A4F21"),
            F::value("palette-at OFFSET", number, |it, at| it.palette_at = Some(at))
                .help("Where the palette is in the file [default: shades of grey]"),
            F::value("palette-skip N", number, |it, bytes| it.palette_skip = Some(bytes)).conflicts(&["palette-at"])
                .help("Or the unpacked bytes that come before it, if it is in the stream"),
            F::path("palette FILE", |it, path| it.palette = Some(path)).conflicts(&["palette-at", "palette-skip"])
                .help("Take the palette from a picture, or a .gpl, .pal or .hex file"),
            F::value("palette-size N", number, |it, count| it.palette_size = Some(count))
                .help("Colours in the file's palette [default: one for each index]"),
            F::switch("write-palette", |it| &mut it.write_palette)
                .help("Let `insert` change the file's palette to suit the picture"),
            F::switch("keep-indices", |it| &mut it.keep_indices)
                .help("Insert an indexed picture's indices as they are, whatever its colours"),
            F::value("colour-format FORMAT", colour_format, |it, format| it.colour_format = Some(format))
                .help("How colours are stored: rgb555, ps1, md, sms, gg, nes, msx, zx, cpc or gb [default: the layout's]"),
            F::switch("swap-red-blue", |it| &mut it.swap_red_blue).help("Red and blue have changed places"),
        ])
        .and(|it| &mut it.map)
    }
}

impl Flags for MapSettings {
    fn table() -> Table<Self> {
        type F = Flag<MapSettings>;
        let others = [
            F::value("map-codec CODEC", str::parse, |it, format| it.codec = Some(format))
                .help("How the game packs the map [default: raw]"),
            F::switch("map-outside", |it| &mut it.outside).conflicts(&["map-codec"])
                .help("The slot's commands unpack and pack the map too"),
            F::choice("map-format TARGET", &TARGETS, |it, target| it.format = Some(target))
                .help("The machine whose kind of entries it has; gb is a byte for each cell [default: the layout's]"),
            F::value("map-width N", number, |it, cells| it.width = Some(cells))
                .help("Entries from one row to the next [default: the picture's cells]"),
            F::value("map-skip N", number, |it, bytes| it.skip = Some(bytes)).help("As --skip, for the map"),
            F::value("map-length N", number, |it, bytes| it.length = Some(bytes)).help("As --length, for the map"),
            F::value("map-room N", number, |it, bytes| it.room = Some(bytes)).help("As --room, for the map"),
            F::value("map-pointer OFFSET", str::parse, |it, pointer| it.pointer.push(pointer)).with_commas()
                .help("As --pointer, for the map"),
            F::value("base-tile N", number, |it, tile| it.base_tile = Some(tile))
                .help("The number by which the map names the slot's first tile [default: 0]"),
            F::value("max-tiles N", number, |it, count| it.max_tiles = Some(count))
                .help("The most tiles that the game can load [default: as many as there were]"),
        ];
        let at = F::value("map-at OFFSET", number, |it, at| it.at = Some(at)).help(
            "Where a map of the slot's tiles starts; the picture is then the screen that it shows",
        );
        Table::headed(
            "Tile map",
            [at].into_iter().chain(others.map(|flag| flag.requires("map-at"))),
        )
    }
}

impl Flags for Space {
    fn table() -> Table<Self> {
        Table::new([Flag::<Self>::value(
            "free FIRST-LAST",
            |text| range(text, None),
            |it, range| it.free.push(range),
        )
        .with_commas()
        .help("Offsets that nothing uses, where a stream that has outgrown its room may go")])
    }
}

const RETURNS: [(&str, Returns); 6] = [
    ("length", Returns::Length),
    ("destination", Returns::Destination),
    ("destination-end", Returns::DestinationEnd),
    ("source-end", Returns::SourceEnd),
    ("zero", Returns::Zero),
    ("nothing", Returns::Nothing),
];

impl Flags for HookSettings {
    fn table() -> Table<Self> {
        type F = Flag<HookSettings>;
        Table::headed("Hook", [
            F::value("routine ADDRESS", number, |it, address| it.routine = Some(address))
                .help("The first instruction of the game's decompressor"),
            F::value("source REGISTER", str::parse, |it, register| it.source = Some(register))
                .help("Where it takes the stream's address [default: a0]"),
            F::value("destination REGISTER", str::parse, |it, register| it.destination = Some(register))
                .help("Where it takes the address to unpack to [default: a1]"),
            F::choice("returns WHAT", &RETURNS, |it, returns| it.returns = returns)
                .help("What it leaves in v0 [default: length]"),
            F::value("free FIRST-LAST", |text| range(text, None), |it, range| it.free = Some(range))
                .help("Addresses in the executable that nothing uses, for the hook"),
            F::value("tag HEX", str::parse, |it, tag| it.tag = Some(tag)).quoted()
                .help("The bytes before each LZO stream, such as 4C5A4F21"),
            F::value("executable-at OFFSET", number, |it, at| it.executable_at = Some(at))
                .help("Where the executable starts in the file [default: the one that is loaded over the routine]"),
            F::value("load-address ADDRESS", number, |it, address| it.load_address = Some(address))
                .help("Where it is loaded, if it has no header"),
        ])
    }
}

const COLOUR_FORMATS: [(&str, ColourFormat); 10] = [
    ("rgb555", ColourFormat::Rgb555),
    ("ps1", ColourFormat::PlayStation),
    ("md", ColourFormat::MegaDrive),
    ("sms", ColourFormat::Sms),
    ("gg", ColourFormat::GameGear),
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

fn named(text: &str, layouts: impl Iterator<Item = Layout>) -> Result<Layout, String> {
    let layouts = Vec::from_iter(layouts);
    let names = Vec::from_iter(layouts.iter().map(|layout| layout.name()));
    let unknown = || format!("there is no layout `{text}`; the layouts are {}", names.join(", "));
    layouts
        .iter()
        .copied()
        .find(|layout| layout.name().eq_ignore_ascii_case(text.trim()))
        .ok_or_else(unknown)
}

fn slot_layout(text: &str) -> Result<Layout, String> {
    named(text, Layout::all())
}

pub fn layout(text: &str) -> Result<PixelLayout, String> {
    named(text, PixelLayout::ALL.iter().copied().map(Layout::Coded))
        .map(|layout| layout.coded().expect("all of them are"))
}
