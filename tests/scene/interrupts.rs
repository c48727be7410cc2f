//! A scene beside a game's interrupt handlers.

use tilecram_assets::Grid;
use tilecram_testkit::clips::*;
use tilecram_testkit::libretro::Console;

use crate::harness::{CURRENT_BANK, Game, PLAY, TIMER, VBLANK, has_ended, ticks};
use crate::{COLOURS, clip, compile, figure, with_clip, wrong_frames};

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn a_scene_reaches_its_end_and_loses_no_interrupt() {
    let frames = clip(90, |frame| side_scroller(frame, [GREYS; 4]));
    let scratch = with_clip(&frames);
    compile(&scratch, "gb", "--asm sdas --effort 1");
    for (interrupts, cycles) in [(VBLANK, 400), (VBLANK, 3000), (TIMER, 400), (TIMER, 3000)] {
        let run = |main| {
            let rom = Game { interrupts, cycles, main, ..Game::default() }.rom(&scratch, "gb");
            let mut console = Console::boot("gambatte", "a.gb", &rom);
            console.run(150);
            (ticks(console.ram()), has_ended(console.ram()))
        };
        let ((served, ended), (without_scene, _)) = (run(PLAY), run("reti"));
        assert!(ended, "{interrupts} {cycles}");
        // There is no VBlank while the first picture loads, with the LCD off.
        let missing = if interrupts == VBLANK { 12 } else { 1 };
        assert!(served + missing >= without_scene, "{interrupts}: {served} of {without_scene}");
    }
}

/// Splits near the top, in the middle and near the bottom; cells of the top row that change in every frame; a sprite.
fn busy_edges(frame: usize, palette: Palette) -> Art {
    let mut art = Grid::from_fn(SCREEN, |x, y| match y {
        ..8 => texture(if x < 96 { 1 + frame % 2 } else { 3 }, 12, palette, (x, y)),
        8..72 => texture(4, 30, palette, (x + frame, y)),
        72..138 => texture(5, 30, palette, (x + 3 * frame, y)),
        _ => texture(6, 8, palette, (x, y)),
    });
    stamp(&mut art, 0, palette, (20 + frame, 100));
    art
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn declared_handlers_leave_every_frame_exact() {
    for (target, palette, cycles) in [("gb", GREYS, 1000), ("gb", GREYS, 300), ("gbc", SKY, 5000)] {
        let frames = clip(100, |frame| busy_edges(frame, palette));
        let scratch = with_clip(&frames);
        let wrong = |interrupts| {
            let game = Game { interrupts, cycles, main: PLAY, ..Game::default() };
            wrong_frames(&game.rom(&scratch, target), target, &frames)
        };
        compile(&scratch, target, "--asm sdas --effort 1");
        assert_ne!(wrong(TIMER), [0; 0], "{target} {cycles}: these handlers do no harm");

        let flags = format!("--asm sdas --effort 1 --interrupt-cycles {cycles}");
        let summary = compile(&scratch, target, &flags);
        assert!(figure(&summary, "/cycles/interrupt_delay") < 16384, "{summary}");
        for interrupts in [VBLANK, TIMER] {
            assert_eq!(wrong(interrupts), [0; 0], "{target} {cycles} {interrupts}");
        }
    }
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn the_games_bank_is_put_back_and_handlers_may_switch_banks() {
    let frames = clip(90, |frame| side_scroller(frame, COLOURS));
    let scratch = with_clip(&frames);
    compile(&scratch, "gbc", "--asm sdas --effort 1 --bank 2 --interrupt-cycles 600");
    let main = format!(
        "
        ld a,#5
        ld ({CURRENT_BANK}),a
        ld (0x2000),a
        jp in_bank_5
        .area _FAR (ABS)
        .org 0x54000
in_bank_5:
        ld a,#0xC0
        ld de,#{CURRENT_BANK}
        call a_start_banked
1$:     call a_frame
        or a
        jr nz,1$
        ld a,({CURRENT_BANK})
        cp #5
2$:     jr nz,2$
        ret"
    );
    let game = Game { interrupts: TIMER, cycles: 500, handler_switches_banks: true, main: &main };
    let rom = game.rom(&scratch, "gbc");
    assert_eq!(wrong_frames(&rom, "gbc", &frames), [0; 0]);
    let mut console = Console::boot("gambatte", "a.gbc", &rom);
    console.run(150);
    assert!(has_ended(console.ram()));
}
