//! Each thing that the hardware can do is found in the pixels, and played.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_testkit::clips::*;

use crate::{COLOURS, clip, compile, figure, must_play, with_clip, with_still, wrong_frames};

#[test]
#[ignore = "needs Gambatte"]
fn a_still_of_360_different_tiles_on_gb() {
    let still = noise(1, SCREEN, GREYS);
    let summary = must_play(&with_still(&still), "gb", "--fps 12", &vec![still.clone(); 5]);
    assert_eq!(summary["tile_loads"], 360);
}

#[test]
#[ignore = "needs Gambatte"]
fn a_panorama_of_1440_different_tiles_on_gb() {
    let wide = noise(2, Size::new(640, 144), GREYS);
    let frames = clip(481, |frame| wide.crop(frame, 0, SCREEN));
    let summary = must_play(&with_still(&wide), "gb", "--camera 0,0;480,0", &frames);
    assert_eq!(summary["tile_loads"], 1440);
}

#[test]
#[ignore = "needs Gambatte"]
fn a_camera_that_turns_loads_only_what_it_sees() {
    let world = noise(3, Size::new(400, 400), FIELD);
    let frames = clip(121, |frame| world.crop(2 * frame.min(60), 2 * frame, SCREEN));
    let summary =
        must_play(&with_still(&world), "gbc", "--camera 0,0;120,120@60;120,240@120", &frames);
    assert!(figure(&summary, "/tile_loads") < 1300, "{summary}");
}

#[test]
#[ignore = "needs Gambatte"]
fn parallax_a_status_bar_and_sprites() {
    for (target, palettes) in [("gbc", COLOURS), ("gb", [GREYS; 4])] {
        let frames = clip(150, |frame| side_scroller(frame, palettes));
        let summary = must_play(&with_clip(&frames), target, "", &frames);
        assert_eq!(summary["needs_stat_interrupt"], true);
        assert!(figure(&summary, "/tile_loads") < 250, "{summary}");
    }
}

#[test]
#[ignore = "needs Gambatte"]
fn a_panel_at_the_right_is_the_window() {
    let frames = clip(40, |frame| {
        Grid::from_fn(SCREEN, |x, y| match x >= 128 && y >= 24 {
            true => texture(1, 10, BRICK, (x, y)),
            false => texture(2, 30, FIELD, (x + frame, y + frame)),
        })
    });
    let scratch = with_clip(&frames);
    let summary = must_play(&scratch, "gbc", "--report a.html", &frames);
    assert!(figure(&summary, "/tile_loads") <= 40, "{summary}");
    for part in [": background", ": window", "Tile slots over time", "Cycles in each frame"] {
        assert!(scratch.text("a.html").contains(part), "{part}");
    }
}

#[test]
#[ignore = "needs Gambatte"]
fn a_fade_loads_no_tiles() {
    let still = Grid::from_fn(SCREEN, |x, y| texture(1, 50, COLOURS[y / 48], (x, y)));
    let frames = clip(33, |frame| {
        let dim = |channel: u8| (usize::from(channel) * (16 - frame.abs_diff(16)) / 16) as u8;
        still.map(|pixel| Rgba::opaque(dim(pixel.r), dim(pixel.g), dim(pixel.b)))
    });
    let summary = must_play(&with_clip(&frames), "gbc", "", &frames);
    assert_eq!(summary["tile_loads"], 50, "one tile serves in three palettes");
}

#[test]
#[ignore = "needs Gambatte"]
fn a_palette_cycle_loads_no_tiles() {
    let frames =
        clip(6, |frame| noise(1, SCREEN, std::array::from_fn(|at| GREYS[(at + frame) % 4])));
    assert_eq!(must_play(&with_clip(&frames), "gb", "", &frames)["tile_loads"], 360);
}

#[test]
#[ignore = "needs Gambatte"]
fn mirror_images_share_a_tile() {
    let mirrored = |at: usize| if at % 16 < 8 { at % 8 } else { 7 - at % 8 };
    let still = Grid::from_fn(SCREEN, |x, y| texture(1, 1, SKY, (mirrored(x), mirrored(y))));
    let summary = must_play(&with_still(&still), "gbc", "", std::slice::from_ref(&still));
    assert_eq!(summary["tile_loads"], 1);
}

#[test]
#[ignore = "needs Gambatte"]
fn sprites_give_a_still_more_colours_than_its_cells_have() {
    let mut still = noise(1, SCREEN, SKY);
    (0..5).for_each(|pose| stamp(&mut still, pose, BIRD, (21 + 27 * pose, 13 + 25 * pose)));
    must_play(&with_still(&still), "gbc", "", std::slice::from_ref(&still));
}

#[test]
#[ignore = "needs Gambatte"]
fn a_slide_loads_behind_the_one_before() {
    for (target, palettes, kinds) in [("gbc", COLOURS, usize::MAX), ("gb", [GREYS; 4], 160)] {
        let slide =
            |number| Grid::from_fn(SCREEN, |x, y| texture(number, kinds, palettes[number], (x, y)));
        let frames = clip(120, |frame| slide(frame / 30));
        must_play(&with_clip(&frames), target, "", &frames);
    }
}

#[test]
#[ignore = "needs Gambatte"]
fn a_video_of_64_new_tiles_a_frame_goes_across_banks() {
    let frames = clip(50, |frame| {
        Grid::from_fn(SCREEN, |x, y| match (48..112).contains(&x) && (40..104).contains(&y) {
            true => texture(frame, usize::MAX, BRICK, (x, y)),
            false => Rgba::hex(BRICK[3]),
        })
    });
    let scratch = with_clip(&frames);
    let summary = must_play(&scratch, "gbc", "--bank 3 --org 0x200 --effort 1", &frames);
    assert!(summary["banks"][0] == 3 && figure(&summary, "/banks/3") == 6, "{summary}");
    let bank = scratch.read("a.bank4.bin");
    assert_eq!(scratch.read("a.gbc")[4 * 0x4000..][..bank.len()], bank);
}

#[test]
#[ignore = "needs Gambatte"]
fn budgets_and_reserves_are_kept() {
    let frames = clip(150, |frame| side_scroller(frame, COLOURS));
    let flags = "--max-ram 1400 --max-cycles 12000 --reserve tiles=128,palettes=4,sprites=8";
    let summary = must_play(&with_clip(&frames), "gbc", flags, &frames);
    assert!(figure(&summary, "/ram") + figure(&summary, "/zp") <= 1400, "{summary}");
    assert!(figure(&summary, "/cycles/worst") <= 12_000, "{summary}");
}

/// Shots of every kind, some far beyond the hardware, cut together.
fn random_shots(random: &mut fastrand::Rng, palettes: &[Palette]) -> Vec<Art> {
    let mut frames = Vec::new();
    for _ in 0..3 {
        let (seed, kinds) = (random.usize(..999), [1, 30, 200, 9999][random.usize(..4)]);
        let (across, down, split) = (random.usize(..5), random.usize(..3), random.usize(..144));
        let (patch, birds) = ([5, 8, 64][random.usize(..3)], [0, 2, 14][random.usize(..3)]);
        frames.extend((0..random.usize(1..9)).map(|frame| {
            let mut art = Grid::from_fn(SCREEN, |x, y| {
                let (x, y) =
                    if y < split { (x, y) } else { (x + across * frame, y + down * frame) };
                texture(seed, kinds, palettes[(x / patch + y / 64) % palettes.len()], (x, y))
            });
            for bird in 0..birds {
                let at = (hash([seed, bird, 0]) % 160 + frame, hash([seed, bird, 1]) % 150);
                stamp(&mut art, bird, palettes[palettes.len() - 1], at);
            }
            art
        }));
    }
    frames
}

#[test]
#[ignore = "needs Gambatte"]
fn with_lossy_anything_compiles_and_every_wrong_frame_is_listed() {
    let seeds = std::env::var("TILECRAM_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (target, palettes) = [("gb", &[GREYS][..]), ("gbc", &COLOURS)][seed as usize % 2];
        let frames = random_shots(&mut random, palettes);
        let reserve = ["0", "tiles=99,palettes=2", "sprites=30"][random.usize(..3)];
        let scratch = with_clip(&frames);
        println!("seed {seed}");
        let summary = compile(&scratch, target, &format!("--lossy --effort 1 --reserve {reserve}"));
        let listed = Vec::from_iter(summary["flaws"].as_array().unwrap().iter().flat_map(|flaw| {
            (figure(flaw, "/frame") as usize..).take(figure(flaw, "/frames") as usize)
        }));
        let wrong = wrong_frames(&scratch.read(&format!("a.{target}")), target, &frames);
        assert!(wrong.iter().all(|frame| listed.contains(frame)), "{wrong:?} {summary}");
        assert_eq!(summary["exact_frames"], frames.len() - listed.len());
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let scratch = with_clip(&clip(20, |frame| side_scroller(frame, COLOURS)));
    let source = |threads| {
        let mut command = scratch.command("tilecram");
        command
            .args(["scene", "clip", "--target", "gbc", "-o", "a"])
            .env("RAYON_NUM_THREADS", threads);
        tilecram_testkit::Ran::from(&mut command).succeeds();
        scratch.text("a.asm")
    };
    assert!(source("1") == source("5"));
}
