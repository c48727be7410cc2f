//! A build may share a folder with the user's own files.

use std::fs;

use super::*;

fn in_place(rest: &str) -> Scratch {
    project("zx", &format!("output = '.'\n{}{rest}", linked(Cpu::Z80)))
}

#[test]
fn a_file_with_an_outputs_name_is_not_replaced() {
    for name in ["shared.asm", "bank0.bin", "report.html", "tilecram.d"] {
        let scratch = in_place(&map("a", "codec = 'raw'"));
        scratch.write(name, "mine");
        must_refuse(&scratch, &[name, "no build wrote it"]);
        assert_eq!(scratch.text(name), "mine");
        assert!(!scratch.path("bank0.asm").exists());
    }
}

#[test]
fn only_unchanged_outputs_are_removed_with_or_without_the_cache() {
    for keeps_cache in [true, false] {
        let scratch = project("zx", &(linked(Cpu::Z80) + &map("a", "codec = 'raw'\nbank = 1")));
        build(&scratch);
        scratch.write("build/bank1.bin", "mine");
        if !keeps_cache {
            fs::remove_dir_all(scratch.path("build/.cache")).unwrap();
        }
        manifest(&scratch, "zx", &(linked(Cpu::Z80) + &map("a", "codec = 'raw'\nbank = 3")));
        build(&scratch);
        assert!(!scratch.path("build/bank1.asm").exists());
        assert_eq!(scratch.text("build/bank1.bin"), "mine");
    }
}

#[test]
fn an_input_named_like_a_banks_image_stays() {
    let scratch = scratch!();
    scratch.write("bank2.bin", "level");
    for bank in [2, 3] {
        let table =
            format!("output = '.'\n[file.a]\ninput = 'bank2.bin'\nraw = true\nbank = {bank}");
        manifest(&scratch, "gb", &table);
        build(&scratch);
    }
    assert_eq!(scratch.text("bank2.bin"), "level");
}

#[test]
fn patterns_do_not_match_the_builds_own_outputs() {
    let scratch = in_place("[file.f]\neach = '*.bin'\nraw = true");
    for name in ["one.bin", "two.bin"] {
        scratch.write(name, name);
        build(&scratch);
    }
    let assets = build(&scratch)["assets"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(assets.iter().map(|row| &row["name"])), ["f_one", "f_two"]);
}

#[test]
fn outputs_whose_list_is_lost_are_still_replaced() {
    let scratch = project("zx", &map("a", "codec = 'raw'"));
    build(&scratch);
    fs::remove_file(scratch.path("build/tilecram.d")).unwrap();
    scratch.write("a.cells", rooms(3, 4));
    assert_ne!(build(&scratch)["changed"], serde_json::json!([]));
}
