//! Pictures and clips as editors save them, and as they arrive damaged.

mod aseprite;
mod screenshot;

use std::time::Duration;

use tilecram_assets::picture::{Clip, Direction, Picture, Problem, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::{Disk, Scratch};

const RED: Rgba = Rgba::hex(0xFF0000);
const BLUE: Rgba = Rgba::hex(0x0000FF);
const CLEAR: Rgba = Rgba::CLEAR;

fn colours(file: &[u8]) -> Vec<Rgba> {
    Picture::decode(file).unwrap().into_rgba().into_cells()
}

fn indices(file: &[u8]) -> Vec<u8> {
    match Picture::decode(file).unwrap() {
        Picture::Indexed { pixels, .. } => pixels.into_cells(),
        Picture::Direct(_) => panic!("the indices were lost"),
    }
}

fn played(file: &[u8]) -> Vec<(Vec<Rgba>, Option<Duration>)> {
    let clip = Clip::open(&Disk, &Scratch::default().write("clip", file)).unwrap();
    let frames = clip.frames().unwrap().map(Result::unwrap);
    frames.map(|frame| (frame.picture.into_rgba().into_cells(), frame.delay)).collect()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A PNG file around rows that already have their filter bytes.
fn png(
    size: (u32, u32),
    depth: u8,
    kind: u8,
    interlaced: bool,
    trns: &[u8],
    rows: &[u8],
) -> Vec<u8> {
    use std::io::Write;
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(rows).unwrap();
    let header =
        [&size.0.to_be_bytes()[..], &size.1.to_be_bytes(), &[depth, kind, 0, 0, interlaced.into()]];
    let chunks = [
        (b"IHDR", header.concat()),
        (b"tRNS", trns.into()),
        (b"IDAT", packed.finish().unwrap()),
        (b"IEND", vec![]),
    ];
    let mut file = b"\x89PNG\r\n\x1A\n".to_vec();
    for (name, data) in chunks.iter().filter(|(name, data)| *name != b"tRNS" || !data.is_empty()) {
        let mut crc = flate2::Crc::new();
        crc.update(&[&name[..], data].concat());
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], &name[..], data, &crc.sum().to_be_bytes()]
                .concat(),
        );
    }
    file
}

/// A BMP file with a grey palette, if it is indexed, and `extra` after the header.
fn bmp(size: (i32, i32), bits: u32, compression: u32, extra: &[u8], data: &[u8]) -> Vec<u8> {
    let palette: Vec<u8> =
        (0..if bits <= 8 { 1 << bits } else { 0 }).flat_map(|n: u32| [n as u8; 4]).collect();
    let pixels_at = (54 + extra.len() + palette.len()) as u32;
    let fields = [
        0,
        0,
        pixels_at,
        40,
        size.0 as u32,
        size.1 as u32,
        1 | bits << 16,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    [b"BM", fields.map(u32::to_le_bytes).as_flattened(), extra, &palette, data].concat()
}

/// Three pixels in a row: all red, then blue in the middle with `dispose`, then blue on the right.
fn gif(dispose: gif::DisposalMethod) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    let keep = gif::DisposalMethod::Keep;
    for (left, pixels, dispose) in [(0, &[0, 0, 0][..], keep), (1, &[1], dispose), (2, &[1], keep)]
    {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, None);
        encoder.write_frame(&gif::Frame { left, dispose, delay: 5, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// An indexed 2x1 file of two frames: red on the left, and blue on the right inside a hidden group.
fn aseprite() -> Vec<u8> {
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let chunk = |fields: &[u16], rest: &[u8]| sized([&words(fields), rest].concat());
    let layer = |flags, kind, level, name: &str| {
        chunk(&[0x2004, flags, kind, level, 0, 0, 0, 255, 0, name.len() as u16], name.as_bytes())
    };
    let cel = |layer, x, kind, rest: &[u8]| {
        chunk(&[0x2005, layer, x, 0], &[&[255, kind, 0, 0, 0, 0, 0, 0, 0, 0][..], rest].concat())
    };
    let frame =
        |chunks: &[Vec<u8>]| chunk(&[0xF1FA, chunks.len() as u16, 40, 0, 0, 0], &chunks.concat());
    let mut header = words(&[0, 0, 0xA5E0, 2, 2, 1, 8, 1]);
    header.resize(128, 0);
    let first = frame(&[
        chunk(&[0x0004, 1], &[0, 3, 0, 0, 0, 255, 0, 0, 0, 0, 255]),
        layer(1, 0, 0, "body"),
        layer(0, 1, 0, "notes"),
        layer(1, 0, 1, "arrow"),
        chunk(&[0x2018, 1, 0, 0, 0, 0, 0, 1], b"\x01\0\0\0\0\0\0\0\0\0\0\0\0\x04\0walk"),
        cel(0, 0, 0, &[1, 0, 1, 0, 1]),
        cel(2, 1, 0, &[1, 0, 1, 0, 2]),
    ]);
    [header, first, frame(&[cel(0, 0, 1, &[0, 0])])].concat()
}

#[test]
fn pictures_survive_being_written_and_read() {
    let size = Size::new(5, 3);
    let pixels = Grid::from_fn(size, |x, y| ((x + y) % 3) as u8);
    let repeated_and_unused =
        Picture::Indexed { pixels, palette: vec![RED, BLUE, RED, Rgba::WHITE] };
    let direct = |a| Picture::Direct(Grid::from_fn(size, |x, y| Rgba::new(x as u8, y as u8, 9, a)));
    for picture in [repeated_and_unused, direct(255), direct(77)] {
        assert_eq!(Picture::decode(&picture.to_png()).unwrap(), picture);
        assert_eq!(Picture::decode(&picture.to_bmp()).unwrap(), picture);
    }
    let keyed = Picture::Indexed { pixels: Grid::filled(size, 1), palette: vec![RED, CLEAR, BLUE] };
    assert_eq!(Picture::decode(&keyed.to_png()).unwrap(), keyed);
}

#[test]
fn png_may_be_deep_grey_keyed_or_interlaced() {
    let grey = |level: u32| Rgba::hex(level * 0x010101);
    assert_eq!(colours(&png((1, 1), 16, 2, false, &[], &[0, 255, 255, 0, 0, 0, 0])), [RED]);
    assert_eq!(
        colours(&png((3, 1), 2, 0, false, &[0, 0], &[0, 0b0001_1100])),
        [CLEAR, grey(85), grey(255)]
    );
    assert_eq!(
        colours(&png((2, 2), 8, 0, true, &[], &[0, 1, 0, 2, 0, 3, 4])),
        [1, 2, 3, 4].map(grey)
    );
}

#[test]
fn bmp_may_be_either_way_up_and_of_any_depth() {
    let rows = [0b0100_0000, 0, 0, 0, 0b1000_0000, 0, 0, 0];
    assert_eq!(indices(&bmp((2, 2), 1, 0, &[], &rows)), [1, 0, 0, 1]);
    assert_eq!(indices(&bmp((2, -2), 1, 0, &[], &rows)), [0, 1, 1, 0]);
    assert_eq!(indices(&bmp((2, -2), 2, 0, &[], &rows)), [1, 0, 2, 0]);
    assert_eq!(colours(&bmp((2, 1), 16, 0, &[], &words(&[0x7C00, 0x001F]))), [RED, BLUE]);
    let masks = words(&[0xF800, 0, 0x07E0, 0, 0x001F, 0]);
    assert_eq!(colours(&bmp((2, 1), 16, 3, &masks, &words(&[0xF800, 0x001F]))), [RED, BLUE]);
    assert_eq!(colours(&bmp((1, 1), 32, 0, &[], &[255, 0, 0, 0])), [BLUE]);
}

#[test]
fn bmp_runs_may_jump_and_hold_literals() {
    let rle8 = [0, 3, 1, 2, 3, 0, 1, 9, 0, 0, 0, 2, 2, 0, 2, 7, 0, 1];
    assert_eq!(indices(&bmp((4, 2), 8, 1, &[], &rle8)), [0, 0, 7, 7, 1, 2, 3, 9]);
    let rle4 = [3, 0x12, 0, 3, 0x45, 0x60, 0, 1];
    assert_eq!(indices(&bmp((6, 1), 4, 2, &[], &rle4)), [1, 2, 1, 4, 5, 6]);
}

#[test]
fn gif_frames_are_disposed_of() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    for (dispose, middle) in [(Keep, BLUE), (Background, CLEAR), (Previous, RED)] {
        let delay = Some(Duration::from_millis(50));
        let expected = [[RED, RED, RED], [RED, BLUE, RED], [RED, middle, BLUE]];
        assert_eq!(played(&gif(dispose)), expected.map(|frame| (frame.to_vec(), delay)));
    }
    assert_eq!(indices(&gif(Keep)), [0, 0, 0]);
}

#[test]
fn apng_frames_are_painted_in_place() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(2, 0).unwrap();
    encoder.set_frame_delay(1, 50).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[255, 0, 0, 255, 0, 0]).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_frame_position(1, 0).unwrap();
    writer.write_image_data(&[0, 0, 255]).unwrap();
    writer.finish().unwrap();
    let delay = Some(Duration::from_millis(20));
    assert_eq!(played(&file), [(vec![RED, RED], delay), (vec![RED, BLUE], delay)]);
}

#[test]
fn aseprite_keeps_indices_and_tags_and_hides_hidden_groups() {
    assert_eq!(indices(&aseprite()), [1, 0]);
    let frame = (vec![RED, CLEAR], Some(Duration::from_millis(40)));
    assert_eq!(played(&aseprite()), [frame.clone(), frame]);
    let clip = Clip::open(&Disk, &Scratch::default().write("a.ase", aseprite())).unwrap();
    assert_eq!((clip.tags[0].name.as_str(), clip.tags[0].direction), ("walk", Direction::Reverse));
    assert_eq!(clip.tags[0].sequence(), [1, 0]);
    let notes = clip.layer_frames(&["notes"]).unwrap().next().unwrap().unwrap();
    assert_eq!(notes.picture.to_rgba().cells(), [CLEAR, BLUE]);
    assert!(clip.layer_frames(&["legs"]).is_err());
}

#[test]
fn a_folder_plays_in_numeric_order() {
    let scratch = Scratch::default();
    for (name, colour) in [("a10.PNG", BLUE), ("a9.png", RED), ("._a9.png", CLEAR)] {
        scratch.write(name, Picture::Direct(Grid::filled(Size::new(1, 1), colour)).to_png());
    }
    let clip = Clip::open(&Disk, &scratch.path("")).unwrap();
    let frames = clip.frames().unwrap().map(|frame| frame.unwrap().picture.colour(0, 0));
    assert_eq!(frames.collect::<Vec<_>>(), [RED, BLUE]);
}

#[test]
fn a_tiny_file_that_declares_a_huge_picture_is_refused() {
    let (mut gif, mut aseprite) = (gif(gif::DisposalMethod::Keep), aseprite());
    gif[6..10].fill(255);
    aseprite[8..12].fill(255);
    let png = png((60_000, 60_000), 8, 6, false, &[], &[]);
    for file in [png, bmp((60_000, 60_000), 8, 1, &[], &[0, 1]), gif, aseprite] {
        assert!(matches!(Picture::decode(&file), Err(Problem::TooLarge(_))));
    }
}

#[test]
fn damaged_files_are_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let runs = bmp((4, 2), 4, 2, &[], &[3, 0x12, 0, 0, 0, 3, 0x45, 0x60, 0, 1]);
    let fields = Picture::Direct(Grid::filled(Size::new(2, 2), CLEAR)).to_bmp();
    for file in [runs, fields, gif(gif::DisposalMethod::Keep), aseprite()] {
        assert!(Picture::decode(&file[..file.len() / 3]).is_err());
        for _ in 0..2000 {
            let mut damaged = file.clone();
            damaged[random.usize(..file.len())] = random.u8(..) >> random.u8(..8);
            if let Ok(picture) = Picture::decode(&damaged) {
                assert!(picture.size().area() > 0);
            }
        }
    }
}

#[test]
fn another_kind_of_file_is_named() {
    for (file, name) in [
        (
            &b"version https://git-lfs.github.com/spec/v1\n"[..],
            "this is a Git LFS pointer, not a picture; run",
        ),
        (b"\n<!DOCTYPE html>", "this is a web page"),
        (b"NSTssTXT\r\n", "this is a NEXXT session, not a picture"),
        (b"\xFF\xD8\xFF\xE0", "this is a JPEG picture; save it as"),
    ] {
        assert!(Picture::decode(file).unwrap_err().to_string().starts_with(name), "{name}");
    }
}
