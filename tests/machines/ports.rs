//! `--to vram`, with no viewer in between: one decoder writes the tiles and another the name table.

use tilecram_testkit::machines::play;
use tilecram_testkit::repository;

use crate::{for_targets, picture, sample};

for_targets!(tiles_and_names_reach_video_ram: nes, msx, sms);
fn tiles_and_names_reach_video_ram(target: &str) {
    let (scratch, is_nes) = (sample(), target == "nes");
    scratch.copy(repository("tests/machines/ports"), ".");
    let flags = format!("--target {target} --to vram --effort 1");
    let flags = if is_nes { flags } else { flags + " --asm pasmo --ram 0xC000" };
    let art = "tiles.png --no-flips --compress --codec zx0 -o art";
    scratch.run(&format!("tilecram gfx {art} {flags}")).succeeds();
    let names = scratch.read("art.map").into_iter().step_by(if target == "sms" { 2 } else { 1 });
    scratch.write("names.cells", Vec::from_iter(names));
    scratch.run(&format!("tilecram map names.cells --size 16x10 -o names {flags}")).succeeds();
    if is_nes {
        scratch.copy(repository("examples/games/nes/nes.cfg"), "nes.cfg");
        scratch.run("cl65 -t none -C nes.cfg -o rom nes.s art.asm names.asm").succeeds();
    } else {
        scratch.run(&format!("pasmo {target}.asm rom")).succeeds();
    }
    play(target, &scratch.read("rom"), &[], 30)[0].must_show(&picture("tiles.png"), "the tileset");
}
