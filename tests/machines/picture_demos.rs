//! `gfx --demo`.

use tilecram_assets::Size;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_testkit::Scratch;
use tilecram_testkit::libretro::Screen;
use tilecram_testkit::machines::{Key, play};

use crate::{CELL, as_drawn, for_targets, picture, sample, world};

fn demo(scratch: &Scratch, target: &str, flags: &str, keys: &[Key]) -> Vec<Screen> {
    scratch.run(&format!("tilecram gfx {flags} --target {target} --demo demo -o a")).succeeds();
    play(target, &scratch.read("demo"), keys, 70)
}

for_targets!(pictures_that_fill_the_display_are_shown_in_turn: zx, cpc, msx, sms, gg, sg1000, nes, gb, gbc);
fn pictures_that_fill_the_display_are_shown_in_turn(target: &str) {
    let size = match target {
        "gb" | "gbc" | "gg" => Size::new(160, 144),
        "cpc" => Size::new(320, 200),
        "nes" => Size::new(256, 240),
        _ => Size::new(256, 192),
    };
    let (scratch, world) = (sample(), world());
    let pictures = [world.crop(0, 0, size), world.crop(512, 384, size)];
    for (name, art) in ["a.png", "b.png"].into_iter().zip(&pictures) {
        scratch.write(name, Picture::Direct(art.clone()).to_png());
    }
    for (screen, art) in demo(&scratch, target, "a.png b.png", &[Key::Right]).iter().zip(&pictures)
    {
        screen.must_show(&as_drawn(target, art), "the picture");
    }
}

fn tileset_is_shown(target: &str, flags: &str) {
    let screens = demo(&sample(), target, &format!("tiles.png --compress --effort 1 {flags}"), &[]);
    screens[0].must_show(&as_drawn(target, &picture("tiles.png")), flags);
}

for_targets!(packed_tiles_go_through_their_decoder: zx, cpc, msx, sms, nes, gb, gbc);
fn packed_tiles_go_through_their_decoder(target: &str) {
    tileset_is_shown(target, "--tiled");
}

for_targets!(tiles_go_straight_to_video_ram: msx, sms, coleco, nes);
fn tiles_go_straight_to_video_ram(target: &str) {
    for codec in ["", "--codec zx0 --base-tile 3", "--codec rle-flag"] {
        tileset_is_shown(target, &format!("--to vram {codec}"));
    }
}

for_targets!(frames_are_shown_as_hardware_sprites: msx, sms, gg, nes, gb, gbc);
fn frames_are_shown_as_hardware_sprites(target: &str) {
    let sizes = ["8x8", if target == "msx" { "16x16" } else { "8x16" }];
    for size in sizes {
        let flags = format!("sprites.png --sprites 16x16 --sprite-size {size}");
        for (frame, screen) in demo(&sample(), target, &flags, &[Key::Fire; 2]).iter().enumerate() {
            let art = picture("sprites.png").crop(frame * CELL, 0, Size::new(CELL, CELL));
            // The sheet's black is transparent, and shows the backdrop.
            let [r, g, b] = screen.pixels[screen.height / 4 * screen.width + screen.width / 2];
            let keyed = |&own: &Rgba| if own.rgb() == [0; 3] { Rgba::opaque(r, g, b) } else { own };
            screen
                .must_show(&as_drawn(target, &art).map(keyed), &format!("frame {frame} in {size}"));
        }
    }
}
