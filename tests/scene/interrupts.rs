//! A scene beside a game's interrupt handlers.

use tilecram_testkit::clips::*;
use tilecram_testkit::libretro::Console;

use crate::harness::{Game, PLAY, TIMER, VBLANK, has_ended, ticks};
use crate::{compile, with_clip};

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn a_scene_reaches_its_end_and_loses_no_interrupt() {
    let frames = Vec::from_iter((0..90).map(|frame| side_scroller(frame, [GREYS; 4])));
    let scratch = with_clip(&frames);
    compile(&scratch, "gb", "--asm sdas --effort 1");
    for (interrupts, cycles) in [(VBLANK, 400), (VBLANK, 3000), (TIMER, 400), (TIMER, 3000)] {
        let run = |main| {
            let rom = Game { interrupts, cycles, main }.rom(&scratch, "gb");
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
