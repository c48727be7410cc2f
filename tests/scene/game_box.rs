//! The game draws in its box, and the scene goes on around it.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_testkit::clips::*;

use crate::harness::{Game, PLAY};
use crate::{clip, compile, with_clip, wrong_frames};

/// Before the scene starts, fills the box with tile 255, which is stripes of the lightest and darkest shades.
fn main(size: Size) -> String {
    let (columns, rows) = (size.width.div_ceil(8), size.height.div_ceil(8));
    format!(
        "
5$:     ldh a,(0x44)
        cp #144
        jr nz,5$
        xor a
        ldh (0x40),a
        ld hl,#0x8FF0
        ld a,#0x0F
6$:     ld (hl+),a
        bit 4,l
        jr nz,6$
        ld hl,#A_BOX
        ld de,#32-{columns}
        ld a,#255
        ld b,#{rows}
7$:     ld c,#{columns}
8$:     ld (hl+),a
        dec c
        jr nz,8$
        add hl,de
        dec b
        jr nz,7$
        {PLAY}"
    )
}

fn must_surround(frames: &[Art], (left, top): (usize, usize), size: Size, when: &str) {
    let scratch = with_clip(frames);
    let flags = format!("--asm sdas --effort 1 --reserve 1 --box {left},{top},{size}{when}");
    assert_eq!(compile(&scratch, "gb", &flags)["exact_frames"], frames.len());
    let shown = clip(frames.len(), |frame| {
        let mut art = frames[frame].clone();
        for (x, y) in size.positions().filter(|_| when.is_empty() || (10..30).contains(&frame)) {
            art[(left + x, top + y)] = Rgba::hex(GREYS[x % 8 / 4 * 3]);
        }
        art
    });
    let rom = Game { main: &main(size), ..Game::default() }.rom(&scratch, "gb");
    assert_eq!(wrong_frames(&rom, "gb", &shown), [0; 0], "{flags}");
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn over_bands_that_scroll_and_sprites_that_pass_under_it() {
    let frames = clip(50, |frame| side_scroller(frame, [GREYS; 4]));
    must_surround(&frames, (0, 96), Size::new(160, 48), "");
    must_surround(&frames, (0, 0), Size::new(160, 47), "@10..29");
    must_surround(&frames, (61, 50), Size::new(99, 45), "@10..29");
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn in_the_middle_of_slides_that_cut() {
    let frames = clip(60, |frame| {
        let mut art = Grid::from_fn(SCREEN, |x, y| texture(frame / 20, 60, GREYS, (x, y)));
        stamp(&mut art, 0, GREYS, (2 * frame, 44));
        art
    });
    must_surround(&frames, (40, 40), Size::new(80, 48), "");
    must_surround(&frames, (40, 40), Size::new(8, 16), "@10..29");
}
