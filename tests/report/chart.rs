//! Size against speed: each candidate's flag gives it.

use crate::*;

/// Pipeline, flag, bytes and cycles.
fn candidates(page: &str) -> Vec<(String, String, i64, i64)> {
    let rows = rows(between(page, "Size against speed", "</section>")).into_iter();
    let all = Vec::from_iter(
        rows.map(|row| (row[0].clone(), row[1].clone(), figure(&row[2]), figure(&row[5]))),
    );
    assert!(all.len() > 1);
    all
}

fn small_map() -> Scratch {
    let scratch = sample();
    scratch.write("a.csv", "0,0,0,0,1,1,0,0\n0,0,0,0,0,0,0,0\n1,1,1,1,1,1,1,2\n".repeat(4));
    scratch
}

#[test]
fn each_flag_gives_its_bytes_and_cycles() {
    let scratch = small_map();
    let line = "map a.csv --screen 8x4 --target zx --effort 1";
    let all = candidates(&report(&scratch, line).1);
    for (pipeline, flag, bytes, cycles) in all.iter().step_by(all.len().div_ceil(4)) {
        let json = scratch.run(&format!("tilecram {line} {flag} -o out --json")).json();
        let got = (
            json["pipeline"].as_str(),
            number(&json["bytes"]["total"]),
            number(&json["cycles"]["worst"]),
        );
        assert_eq!(got, (Some(&**pipeline), *bytes, *cycles), "{flag}");
    }
}

#[test]
fn in_a_build_each_key_gives_its_candidate_even_after_the_lock_was_followed() {
    let scratch = small_map();
    let manifest = "version = 1\ntarget = 'zx'\n[map.a]\ninput = 'a.csv'\nscreen = '8x4'\neffort = 1\nmax-cycles = 2500\n";
    scratch.write("tilecram.toml", manifest);
    let all = candidates(&build(&scratch).1);
    std::fs::remove_dir_all(scratch.path("build")).unwrap();
    assert_eq!(candidates(&build(&scratch).1), all);
    assert!(all.iter().all(|(_, key, _, cycles)| (key == "over the budget") == (*cycles > 2500)));
    let within = Vec::from_iter(all.iter().filter(|(_, key, ..)| key.starts_with("candidate")));
    assert!((2..all.len()).contains(&within.len()), "{all:?}");
    for (pipeline, key, _, cycles) in within.into_iter().take(3) {
        scratch.write("tilecram.toml", format!("{manifest}{key}"));
        let row = &build(&scratch).0["assets"][0];
        assert_eq!(
            (row["pipeline"].as_str(), number(&row["cycles"])),
            (Some(&**pipeline), *cycles),
            "{key}"
        );
    }
}

#[test]
fn the_chosen_cycles_are_the_summarys_for_a_map_that_is_drawn() {
    let scratch = small_map();
    let table = "[map.a]\ninput = 'a.csv'\ntileset = 'tiles.png'\ndraw = true\nused-only = true\ncodec = 'raw'";
    scratch.write("tilecram.toml", format!("version = 1\ntarget = 'nes'\neffort = 1\n{table}"));
    let (json, page) = build(&scratch);
    let chosen =
        page.split("<tr class=\"chosen\"").skip(1).map(|row| rows(&format!("<tr{row}")).remove(0));
    let summarys = json["assets"].as_array().unwrap().iter().map(|row| number(&row["cycles"]));
    assert_eq!(Vec::from_iter(chosen.map(|row| figure(&row[5]))), Vec::from_iter(summarys));
}
