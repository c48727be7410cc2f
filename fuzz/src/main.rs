//! Each target feeds any bytes to one parser, which must not panic, hang or use much memory.
//!
//! They share one program, so that there is one build. `TILECRAM_FUZZ` names the target.

#![no_main]

use std::env;
use std::sync::LazyLock;

use tilecram_asm::{Cpu, Dialect, Placement, PrintOptions, Program};
use tilecram_assets::Size;
use tilecram_assets::files::MemoryFiles;
use tilecram_assets::level;
use tilecram_assets::picture::{Clip, Picture};
use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format, Unit};
use tilecram_gfx::native::{Graphics, Kind};
use tilecram_gfx::tim::Tim;
use tilecram_rom::bnk::bank::{Bank, Bitmap};
use tilecram_target::Target;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("TILECRAM_FUZZ").as_deref() {
    Ok("streams") => streams,
    Ok("bnk") => bnk,
    Ok("tim") => tim,
    Ok("tiled-json") => |bytes| levels("map.json", bytes),
    Ok("tiled-xml") => |bytes| levels("map.tmx", bytes),
    Ok("csv") => |bytes| levels("map.csv", bytes),
    Ok("letters") => letters,
    Ok("native") => native,
    Ok("tiled-project") => tiled_project,
    Ok("gbm") => |bytes| levels("map.gbm", bytes),
    Ok("nss") => |bytes| levels("map.nss", bytes),
    Ok("nexxt-map") => |bytes| levels("map.map", bytes),
    Ok("pictures" | "aseprite" | "gbr") => pictures,
    Ok("assembler") => assembler,
    other => panic!("TILECRAM_FUZZ names no target: {other:?}"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

/// The bytes as a stream of every format, and as data for one.
fn streams(bytes: &[u8]) {
    let wide = Format::ALL.into_iter().filter_map(|format| format.with_unit(Unit::Word));
    let formats =
        Vec::from_iter(Format::ALL.into_iter().chain(wide).map(|one| one.settled([bytes])));
    for format in &formats {
        let extent = Extent::AtMost(1 << 14);
        let length = format.decompress(bytes, extent).map(|unpacked| unpacked.bytes.len());
        assert_eq!(length, format.measure(bytes, extent).map(|measured| measured.length));
    }
    let format = formats[usize::from(bytes.last().copied().unwrap_or(0)) % formats.len()];
    if let Ok(stream) = format.compress(bytes, Effort::LEAST) {
        let unpacked = format.decompress(&stream, Extent::Exactly(bytes.len()));
        assert_eq!(unpacked.map(|unpacked| unpacked.bytes).as_deref(), Ok(bytes), "{format}");
    }
}

fn bnk(bytes: &[u8]) {
    let Ok(bank) = Bank::parse(bytes) else { return };
    for bitmap in bank.entries.iter().flat_map(|entry| Bitmap::parse(&entry.bytes)) {
        _ = bitmap.stream();
        if bitmap.body.len() == bitmap.plain_length() {
            assert_eq!(bitmap.picture(bitmap.body).size(), bitmap.size);
        }
    }
    if let Ok(written) = bank.to_bytes() {
        assert_eq!(
            Bank::parse(&written).map(|read| read.entries.len()).ok(),
            Some(bank.entries.len())
        );
    }
}

fn tim(bytes: &[u8]) {
    let Ok(tim) = Tim::parse(bytes) else { return };
    assert!(
        tim.palette_range()
            .into_iter()
            .chain([tim.pixel_range()])
            .all(|part| part.end <= bytes.len())
    );
    assert_eq!(Tim::parse(&tim.to_bytes()).map(|read| read.size()).ok(), Some(tim.size()));
}

fn levels(name: &str, bytes: &[u8]) {
    _ = level::read(&MemoryFiles::from_iter([(name, bytes)]), &[name], &level::Hints::default());
}

fn letters(bytes: &[u8]) {
    let hints = level::Hints { letters: true, ..level::Hints::default() };
    _ = level::read(&MemoryFiles::from_iter([("map.txt", bytes)]), &["map.txt"], &hints);
}

/// Three bytes choose the kind of file, the target, and how many of the rest are a raw palette.
fn native(bytes: &[u8]) {
    let Some((choices, rest)) = bytes.split_first_chunk() else { return };
    let [kind, target, length] = choices.map(usize::from);
    let (palette, file) = rest.split_at(length.min(rest.len()));
    let options = tilecram_gfx::Options::new(Target::ALL[target % Target::ALL.len()]);
    let palette = Some(palette).filter(|palette| !palette.is_empty());
    _ = Graphics::read(Kind::ALL[kind % Kind::ALL.len()].1, file, palette, &options);
}

/// The project of a map that uses its class `A` for everything.
fn tiled_project(bytes: &[u8]) {
    let map = br#"<map class="A" tilewidth="8" tileheight="8"><objectgroup><object type="A"/></objectgroup></map>"#;
    let files = MemoryFiles::from_iter([("map.tmx", &map[..]), ("game.tiled-project", bytes)]);
    _ = level::read(&files, &["map.tmx"], &level::Hints::default());
}

fn pictures(bytes: &[u8]) {
    let Ok(picture) = Picture::decode(bytes) else { return };
    // Large pictures are slow, and try nothing new.
    if picture.size().area() <= 1 << 16 {
        picture.find_screen(Size::new(16, 8));
        let files = MemoryFiles::from_iter([("clip", bytes)]);
        if let Ok(clip) = Clip::open(&files, "clip".as_ref()) {
            clip.frames().into_iter().flatten().take(4).for_each(drop);
        }
    }
}

fn assembler(bytes: &[u8]) {
    let Ok(source) = str::from_utf8(bytes) else { return };
    for program in Cpu::ALL.into_iter().flat_map(|cpu| Program::parse(cpu, source)) {
        let zp = program.cpu().usual_zp();
        if let Ok(image) = program.link(&Placement { org: 0x4000, ram: 0xC000, zp }) {
            assert_eq!(image.bytes.len(), program.sizes().total());
        }
        for dialect in Dialect::ALL.into_iter().filter(|dialect| dialect.assembles(program.cpu())) {
            program.print(dialect, &PrintOptions::default());
            let bases = ["work+1", "fast"].map(|text| text.parse().ok());
            program.print(dialect, &PrintOptions { bases, ..PrintOptions::default() });
        }
    }
}
