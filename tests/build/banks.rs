//! Where assets go.

use tilecram_assets::picture::Picture;
use tilecram_testkit::clips::{self, GREYS, SCREEN};

use super::*;

/// Files of these sizes, named `p`, `q` and so on, each with its keys, in banks of 1,000 bytes.
fn files(banks: &str, files: &[(usize, &str)]) -> Scratch {
    let (scratch, mut text) = (scratch!(), format!("{}size = 1000\n{banks}\n", linked(Cpu::Z80)));
    for (&(size, keys), name) in files.iter().zip('p'..) {
        scratch.write(&format!("{name}.dat"), noise(name.into(), size));
        text += &raw(&name.to_string(), keys);
    }
    manifest(&scratch, "msx", &text);
    scratch
}

#[test]
fn groups_stay_together_and_constants_say_where() {
    let list = [(600, "group = 'g'"), (400, ""), (300, "group = 'g'"), (500, "bank = 7")];
    let scratch = files("numbers = '6..9'", &list);
    build(&scratch);
    let banks = ["P", "Q", "R", "S"].map(|name| symbol(&scratch, &format!("{name}_BANK")));
    assert_eq!(banks, [6, 7, 6, 7]);
    assert_eq!(symbol(&scratch, "BANK7_BYTES"), 900);
    let at = symbol(&scratch, "r_data") - BANK_AT;
    assert_eq!(scratch.read("build/bank6.bin")[at..][..300], scratch.read("r.dat"));
}

#[test]
fn an_overflow_names_the_bank_the_excess_and_the_largest() {
    let scratch = files("numbers = 3", &[(400, ""), (700, "")]);
    must_refuse(&scratch, &["bank 3 is over its 1000 bytes by 100", "700  q\n      400  p"]);
    must_refuse(&files("", &[(400, "max-bytes = 390")]), &["10 over its `max-bytes`"]);
    must_refuse(&files("numbers = 3", &[(400, "bank = 4")]), &["there is no bank 4"]);
}

#[test]
fn a_map_too_large_for_a_bank_is_split_by_screens() {
    let scratch = project("nes", &(linked(Cpu::Mos6502) + "size = 600\n" + &map("a", "")));
    let mut cells = noise(1, 24 * CELLS);
    for _ in ["searched", "under the saved plans"] {
        scratch.write("a.cells", &cells);
        let (summary, mut decoded) = (build(&scratch), Vec::new());
        let parts = summary["assets"].as_array().unwrap().len();
        assert!((3..=4).contains(&parts), "{summary}");
        for part in 0..parts {
            assert_eq!(symbol(&scratch, &format!("A_{part}_FIRST_SCREEN")), decoded.len() / CELLS);
            decoded.extend(screens(&scratch, Cpu::Mos6502, &summary, &format!("a_{part}")));
        }
        assert_eq!(decoded, cells);
        cells[1000] ^= 1;
    }
}

#[test]
fn a_scenes_banks_hold_nothing_else() {
    let scene = "[scene.intro]\ninput = 'still.png'\nbank = 1\ndemo = true\n";
    let scratch = project("gb", &(map("a", "") + scene));
    scratch.write("still.png", Picture::Direct(clips::noise(1, SCREEN, GREYS)).to_png());
    let summary = build(&scratch);
    assert_eq!([&row(&summary, "intro")["bank"], &row(&summary, "a")["bank"]], [1, 2]);
    assert!(scratch.text("build/shared.asm").contains("intro_frame"));
    let (demo, bank) = (scratch.read("build/intro-demo.gb"), scratch.text("build/bank1.asm"));
    assert!(bank.contains("intro") && !bank.contains("a_decode"), "{bank}");
    assert!(demo[0x4000..].iter().filter(|&&byte| byte != demo[0x7FFF]).count() > 5000);
}
