//! Clips as editors save them.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_testkit::clips::*;
use tilecram_testkit::{Scratch, scratch};

use crate::{compile, must_play, with_clip};

fn pictures() -> Vec<Art> {
    (0..3).map(|frame| side_scroller(frame, [GREYS; 4])).collect()
}

fn held(pictures: &[Art], frames: &[usize]) -> Vec<Art> {
    pictures
        .iter()
        .zip(frames)
        .flat_map(|(picture, &frames)| vec![picture.clone(); frames])
        .collect()
}

fn bytes(art: &Art) -> Vec<u8> {
    art.cells().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]).collect()
}

fn with_file(contents: Vec<u8>) -> Scratch {
    let scratch = scratch!();
    scratch.write("clip", contents);
    scratch
}

fn gif(hundredths: [u16; 3]) -> Scratch {
    let mut encoder = gif::Encoder::new(Vec::new(), 160, 144, &[]).unwrap();
    for (picture, delay) in pictures().iter().zip(hundredths) {
        let frame = gif::Frame::from_rgba(160, 144, &mut bytes(picture));
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    with_file(encoder.into_inner().unwrap())
}

#[test]
#[ignore = "needs Gambatte"]
fn delays_become_frames() {
    let frames = held(&pictures(), &[6, 3, 12]);
    must_play(&gif([10, 5, 20]), "gb", "", &frames);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 160, 144);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (picture, sixtieths) in pictures().iter().zip([6, 3, 12]) {
        writer.set_frame_delay(sixtieths, 60).unwrap();
        writer.write_image_data(&bytes(picture)).unwrap();
    }
    writer.finish().unwrap();
    must_play(&with_file(file), "gb", "", &frames);
    must_play(&with_clip(&pictures()), "gb", "--fps 15", &held(&pictures(), &[4; 3]));
}

#[test]
fn a_picture_too_brief_to_show_is_reported() {
    let ran = gif([1; 3]).run("tilecram scene clip --target gb -o a");
    assert!(ran.stderr.contains("1 of its pictures fall between two"), "{}", ran.stderr);
    assert!(ran.succeeds().contains("2 of 2 frames exact"));
}

/// Frames of 50 ms, each with the layers `field`, `panel` and `bird`. The tag `sway` plays 1 to 3 back and forth.
fn aseprite(frames: &[[Art; 3]]) -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let chunk = |fields: &[u16], rest: &[u8]| {
        let length = (4 + 2 * fields.len() + rest.len()) as u32;
        [&length.to_le_bytes()[..], &words(fields), rest].concat()
    };
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 160, 144, 32, 1]);
    file.resize(128, 0);
    let layer =
        |name: &str| chunk(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, name.len() as u16], name.as_bytes());
    let mut chunks = ["field", "panel", "bird"].map(layer).to_vec();
    chunks.push(chunk(&[0x2018, 1, 0, 0, 0, 0, 1, 3], b"\x02\0\0\0\0\0\0\0\0\0\0\0\0\x04\0sway"));
    for layers in frames {
        for (number, art) in (0..).zip(layers) {
            let cel = [&[255, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &words(&[160, 144]), &bytes(art)];
            chunks.push(chunk(&[0x2005, number, 0, 0], &cel.concat()));
        }
        file.extend(chunk(&[0xF1FA, chunks.len() as u16, 50, 0, 0, 0], &chunks.concat()));
        chunks.clear();
    }
    file
}

/// The panel slides in, and the bird stands still, so neither could be told from the pixels.
fn layers(frame: usize) -> [Art; 3] {
    let left = 140 - 5 * frame;
    let panel = |x: usize, y: usize| match x >= left && y >= 100 {
        true => texture(2, 6, BRICK, (x - left, y - 100)),
        false => Rgba::CLEAR,
    };
    let mut bird = Grid::filled(SCREEN, Rgba::CLEAR);
    stamp(&mut bird, 0, FIELD, (43, 51));
    [
        Grid::from_fn(SCREEN, |x, y| texture(1, 20, FIELD, (x, y))),
        Grid::from_fn(SCREEN, panel),
        bird,
    ]
}

fn merged(frame: usize) -> Art {
    let [field, panel, bird] = layers(frame);
    Grid::from_fn(SCREEN, |x, y| bird[(x, y)].over(panel[(x, y)].over(field[(x, y)])))
}

#[test]
#[ignore = "needs Gambatte"]
fn aseprite_layers_can_be_declared() {
    let scratch = with_file(aseprite(&Vec::from_iter((0..8).map(layers))));
    let frames = held(&Vec::from_iter((0..8).map(merged)), &[3; 8]);
    for flags in ["--sprite-layer bird", "--background-layer field"] {
        let flags = format!("{flags} --window-layer panel --sprite-size 8x8");
        let summary = must_play(&scratch, "gbc", &flags, &frames);
        assert_eq!(summary["tile_loads"], 20 + 6 + 4, "{flags}");
    }
    must_play(&scratch, "gbc", "--tag sway", &held(&[1, 2, 3, 2].map(merged), &[3; 4]));
}

#[test]
fn an_animation_repeats_under_a_camera() {
    let wide = |pose| {
        let mut art = Grid::from_fn(Size::new(200, 144), |x, y| texture(1, 9, SKY, (x, y)));
        stamp(&mut art, pose, BIRD, (100, 70));
        art
    };
    let cropped = Vec::from_iter((0..=12).map(|frame| wide(frame / 2 % 2).crop(frame, 0, SCREEN)));
    let (panned, cropped) = (with_clip(&[wide(0), wide(1)]), with_clip(&cropped));
    compile(&panned, "gbc", "--fps 30 --camera 0,0;12,0");
    compile(&cropped, "gbc", "");
    assert!(panned.read("a.gbc") == cropped.read("a.gbc"));
}

#[test]
fn aseprite_tags_are_cues() {
    let scratch = with_file(aseprite(&Vec::from_iter((0..4).map(layers))));
    let summary = compile(&scratch, "gbc", "--loop sway --cue also@3,other@4,other@3");
    assert_eq!(summary["loop_from"], 3, "the second picture starts after 50 ms");
    let cues = ["ALSO", "OTHER", "SWAY"].map(|name| &summary["symbols"][format!("CUE_{name}")]);
    assert_eq!(cues, [1, 2, 1]);
    let ran = scratch.run("tilecram scene clip --target gbc -o a --cue a@3,a@5");
    assert!(ran.stderr.contains("not told of \"sway\" there"), "{}", ran.stderr);
}
