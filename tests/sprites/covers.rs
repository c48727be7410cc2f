//! Where hardware sprites go, and what they share.

use std::collections::BTreeSet;

use tilecram_testkit::corpus;

use crate::art::{COLOURS, figure, figures, mirrored, sheet};
use crate::*;

fn counts(summary: &Value) -> (usize, usize) {
    (number(&summary["sprites"]), number(&summary["tiles"]))
}

type Pixels = Vec<(i32, i32)>;

/// The fewest 8x8 squares that cover these pixels, by trying every place for the one over the first that is left.
fn fewest(pixels: Pixels) -> usize {
    let next = |pixels: &Pixels| {
        let (x, y) = pixels[0];
        Vec::from_iter((x - 7..=x).map(|corner| {
            let is_outside =
                |at: &(i32, i32)| !(corner..corner + 8).contains(&at.0) || at.1 >= y + 8;
            Pixels::from_iter(pixels.iter().copied().filter(is_outside))
        }))
    };
    let (mut states, mut count) = (BTreeSet::from([pixels]), 0);
    while !states.contains(&Pixels::new()) {
        (states, count) = (states.iter().flat_map(next).collect(), count + 1);
    }
    count
}

#[test]
fn small_frames_take_as_few_sprites_as_any_cover_could() {
    let frames = figures(12, Size::new(20, 20), &COLOURS[..3]);
    let least = frames.iter().map(|frame| {
        let pixels = frame.size().positions().filter(|&at| !frame[at].is_clear());
        fewest(Vec::from_iter(pixels.map(|(x, y)| (x as i32, y as i32))))
    });
    let summary = exactly(&with(&sheet(&frames)), "--target sms --sprites 20x20");
    assert_eq!(summary["sprites"], least.sum::<usize>());
}

#[test]
fn a_part_that_moves_or_turns_keeps_its_tiles() {
    let (head, frame) = (figure(3, Size::new(8, 8), &COLOURS[..3]), Size::new(24, 24));
    let at = |head: &Art, left: usize, top: usize| {
        Grid::from_fn(frame, |x, y| {
            let own = head.get(x.wrapping_sub(left), y.wrapping_sub(top)).copied();
            own.unwrap_or(if y == 23 && x < 5 { Rgba::WHITE } else { Rgba::CLEAR })
        })
    };
    let scratch = with(&sheet(&[at(&head, 3, 1), at(&head, 13, 5), at(&mirrored(&head), 6, 2)]));
    assert_eq!(counts(&exactly(&scratch, "--target gbc --sprites 24x24")), (6, 2));
    assert_eq!(counts(&exactly(&scratch, "--target sms --sprites 24x24")), (6, 3));
}

#[test]
fn the_user_can_spend_sprites_to_save_tiles_and_a_limit_does_too() {
    // Two dots, which are a pixel further apart in each frame.
    let scratch =
        shape(48, 8, |x, y| y == 0 && (x % 8 == 0 || x % 8 == x / 8 + 1) && (x % 8 == 0 || x >= 8));
    assert_eq!(counts(&exactly(&scratch, "--target nes --sprites 8x8")), (6, 6));
    for flag in ["--minimize tiles", "--max-tiles 2"] {
        assert_eq!(
            counts(&exactly(&scratch, &format!("--target nes --sprites 8x8 {flag}"))),
            (11, 1)
        );
    }
}

#[test]
fn mirrored_frames_cost_tiles_only_where_sprites_cannot_flip() {
    let scratch = with(&sheet(&figures(3, Size::new(19, 21), &COLOURS[..3])));
    for (target, factor) in [("gbc", 1), ("sms", 2)] {
        let (sprites, tiles) =
            counts(&exactly(&scratch, &format!("--target {target} --sprites 19x21")));
        let both = exactly(&scratch, &format!("--target {target} --sprites 19x21 --mirror"));
        assert_eq!(
            (counts(&both), &both["symbols"]["MIRRORED"]),
            ((2 * sprites, factor * tiles), &json!(3))
        );
    }
}

#[test]
fn colours_that_one_sprite_cannot_hold_are_stacked() {
    let stripes = |count: usize| {
        with(&Grid::from_fn(Size::new(8, 8), |x, _| {
            COLOURS[..count].get(x).copied().unwrap_or(Rgba::CLEAR)
        }))
    };
    for (target, colours, sprites) in
        [("gbc", 3, 1), ("gbc", 5, 2), ("nes", 6, 2), ("gb", 4, 2), ("msx", 3, 3)]
    {
        let summary = exactly(&stripes(colours), &format!("--target {target} --sprites"));
        assert_eq!(
            (&summary["sprites"], &summary["most_on_a_line"]),
            (&json!(sprites), &json!(sprites)),
            "{target}"
        );
    }
    let scratch = stripes(3);
    scratch.write("p.hex", "000000\nFFFFFF\n000000\n000000\n000000\nFF0000\n0000FF\n000000\n");
    assert_eq!(exactly(&scratch, "--target gbc --sprites --palette p.hex")["sprites"], 2);
    let palette = [&[Rgba::CLEAR], &COLOURS[..]].concat();
    let pixels = Grid::from_fn(Size::new(8, 8), |x, _| [0, 1, 5, 6][x % 4]);
    scratch.write("in.png", Picture::Indexed { pixels, palette }.to_png());
    assert_eq!(exactly(&scratch, "--target nes --sprites --keep-indices")["sprites"], 2);
}

#[test]
fn random_sheets_come_back_from_every_machine() {
    let mut rng = fastrand::Rng::with_seed(17);
    for target in ["msx", "sms", "nes", "gb", "gbc", "snes", "md", "gba"].repeat(2) {
        let frame = Size::new(rng.usize(5..30), rng.usize(5..30));
        let frames =
            Vec::from_iter((0..3).map(|_| figure(rng.u64(..), frame, &COLOURS[..rng.usize(1..5)])));
        let flags = ["--mirror", "--minimize tiles", "--origin bottom", "--origin=-3,40 --mirror"]
            [rng.usize(..4)];
        exactly(&with(&sheet(&frames)), &format!("--target {target} --sprites {frame} {flags}"));
    }
}

#[test]
fn lossy_changes_colours_only_where_stacking_would_pass_a_limit() {
    for (width, sprites, is_changed) in [(32, 8, false), (40, 5, true)] {
        let art = Grid::from_fn(Size::new(width, 8), |x, y| {
            if x + y == 0 { Rgba::CLEAR } else { COLOURS[(x + y) % 5] }
        });
        let summary = gfx(&with(&art), "in.png --target nes --sprites --lossy");
        assert_eq!(
            (number(&summary["sprites"]), summary["psnr"].is_number()),
            (sprites, is_changed)
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_sheets_take_few_sprites() {
    let scratch = scratch!();
    scratch.copy(corpus("editors/ubox-demo/game/data"), ".");
    scratch.copy(corpus("editors/castaway-zx"), "zx");
    scratch.copy(corpus("images"), "images");
    assert_eq!(
        gfx(&scratch, "player.png --target msx --sprites 16x16 --sprite-size 16x16")["sprites"],
        6
    );
    assert_eq!(counts(&gfx(&scratch, "player.png --target gbc --sprites 16x16")), (8, 6));
    assert_eq!(
        counts(&gfx(&scratch, "images/gba_wizard_sprites.aseprite --target gba --sprites")),
        (196, 119)
    );
    gfx(&scratch, "zx/sentinel.png --target zx --sprites 16x16 --mask");
    assert_eq!(
        scratch.read("out.tiles")[..12],
        [0xFF, 0, 0xFF, 0, 0xF8, 0, 0x1F, 0, 0xE0, 0x07, 0x07, 0xE0]
    );
}
