//! A game reads cues, pauses and skips.

use tilecram_testkit::clips::*;
use tilecram_testkit::libretro::Console;

use crate::harness::{Game, VBLANK, has_ended};
use crate::{COLOURS, as_drawn, clip, compile, next_frame, with_clip, wrong_frames};

/// Plays the scene, and runs `on_cue` with each cue in A.
fn main(on_cue: &str) -> String {
    format!(
        "
        ld a,#0xC0
        call a_start
1$:     call a_cue
        or a
        call nz,on_cue
        call a_frame
        or a
        jr nz,1$
        ret
on_cue: {on_cue}"
    )
}

/// For ten frames at the cue `wait`.
const PAUSE: &str = "
        cp #A_CUE_WAIT
        ret nz
        call a_pause
        call a_pause
        ld b,#10
1$:     push bc
        call a_frame
        pop bc
        dec b
        jr nz,1$
        call a_resume
        jp a_resume";

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn a_pause_at_a_cue_holds_that_frame_with_its_sprites_and_splits() {
    for (target, palettes, flags, interrupts) in
        [("gb", [GREYS; 4], "", 0), ("gbc", COLOURS, "--interrupt-cycles 2500", VBLANK)]
    {
        let frames = clip(60, |frame| side_scroller(frame, palettes));
        let scratch = with_clip(&frames);
        let cues = "--cue wait@0,other@9,wait@23,wait@59";
        compile(&scratch, target, &format!("--asm sdas --effort 1 {cues} {flags}"));
        let game = Game { interrupts, cycles: 2500, main: &main(PAUSE), ..Game::default() };
        let held = |(frame, art): (usize, &Art)| {
            vec![art.clone(); if [0, 23, 59].contains(&frame) { 11 } else { 1 }]
        };
        let shown = Vec::from_iter(frames.iter().enumerate().flat_map(held));
        assert_eq!(wrong_frames(&game.rom(&scratch, target), target, &shown), [0; 0], "{target}");
    }
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn skipping_goes_to_the_next_cue_and_then_to_the_end() {
    let frames = clip(200, |frame| side_scroller(frame, COLOURS));
    let scratch = with_clip(&frames);
    compile(&scratch, "gbc", "--asm sdas --effort 1 --bank 2 --cue dull@5,good@120,dull@130");
    let main = main("cp #A_CUE_DULL\n ret nz\n call a_pause\n jp a_skip");
    let rom = Game { main: &main, ..Game::default() }.rom(&scratch, "gbc");
    let mut console = Console::boot("gambatte", "a.gbc", &rom);
    let wanted = Vec::from_iter(frames.iter().map(|frame| as_drawn("gbc", frame)));
    let mut seen = Vec::new();
    for _ in 0..100 {
        let shown = next_frame(&mut console, "gbc");
        seen.extend(wanted.iter().position(|frame| *frame == shown));
    }
    seen.dedup();
    assert_eq!(seen, Vec::from_iter((0..=5).chain(120..=130).chain([199])));
    assert!(has_ended(console.ram()));
}
