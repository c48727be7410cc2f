//! The flags of `compress` and `decompress`.

use tilecram_codec::stream::Unit;
use tilecram_core::compress::{FormatOptions, Options};

use super::common::DESTINATIONS;
use super::table::{Flag, Flags, Table};

impl Flags for Options {
    fn table() -> Table<Self> {
        Table::new([Flag::<Self>::choice("to WHERE", &DESTINATIONS, |it, to| it.to = to).requires("target")
            .help("Where the decoder writes; vram is the video chip's port, where it has one [default: memory]")])
        .and(|it| &mut it.format)
        .and(|it| &mut it.search)
    }
}

impl Flags for FormatOptions {
    fn table() -> Table<Self> {
        type F = Flag<FormatOptions>;
        let unit =
            |text: &str| text.parse().ok().and_then(Unit::of_size).ok_or("a unit is 1 or 2 bytes");
        Table::new([
            F::value("codec FORMAT", str::parse, |it, format| it.codec = Some(format))
                .help("zx0, zx0-classic, aplib, nrv2b, nrv2d, nrv2e, lzo1x, rle-pairs, rle-escape[:N], rle-signed, rle-flag, rle-triple, \
                       lz77, lzss, lz2, kosinski, nemesis, psgaiden, pb16, packbits, rle-konami, zx7 or pletter"),
            F::value("unit 1|2", unit, |it, unit| it.unit = Some(unit)).requires("codec")
                .help("Bytes in the unit that a run-length format repeats [default: 1]"),
            F::path("dictionary FILE", |it, path| it.dictionary = Some(path))
                .help("What the decoder will find just before its destination, for zx0 and aplib to copy from"),
        ])
    }
}
