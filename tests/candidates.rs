//! Budgets in frames, and the flag that picks one candidate.

use serde_json::Value;
use tilecram::Target;
use tilecram_testkit::{Scratch, repository, scratch};

const MAP: &str = "tilecram map world.tmx --screen 16x12 --effort 1 -o out";

fn samples() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), ".");
    scratch
}

fn figures(one: &Value) -> [&Value; 3] {
    [&one["pipeline"], &one["bytes"]["total"], &one["cycles"]["worst"]]
}

#[test]
fn each_candidates_flag_gives_exactly_it() {
    let scratch = samples();
    for command in [
        "tilecram map world.tmx --screen 16x12 --effort 1 --codec meta:2x2+zx0 --target zx",
        "tilecram gfx sprites.png --compress --effort 1 --target gb",
        "tilecram gfx sprites.png --draw --effort 1 --target nes",
        "tilecram compress tiles.tsx --effort 1 --target zx --org 0x8000",
    ] {
        let run = |flag: &str| scratch.run(&format!("{command} -o out --json {flag}"));
        let all = run("").json()["candidates"].as_array().unwrap().clone();
        assert!(all.len() > 1, "{command}");
        for one in [&all[1], &all[all.len() - 1]] {
            assert_eq!(
                figures(&run(one["flag"].as_str().unwrap()).json()),
                figures(one),
                "{command}"
            );
        }
        let said = run("--candidate 999").fails(2);
        assert!(said.contains(&format!("the last is {}", all.len())), "{said}");
    }
}

#[test]
fn a_manifest_takes_both_keys() {
    let scratch = samples();
    let summary = scratch
        .run("tilecram compress tiles.tsx --max-frames 9.5 --target zx -o out --json")
        .json();
    let manifest = "version = 1\ntarget = 'zx'\n[file.a]\ninput = 'tiles.tsx'\nmax-frames = 9.5\ncandidate = 5\n";
    scratch.write("tilecram.toml", manifest);
    for _ in 0..2 {
        let built = scratch.run("tilecram build --json").json();
        assert_eq!(built["assets"][0]["cycles"], summary["candidates"][4]["cycles"]["worst"]);
    }
}

#[test]
fn frames_are_the_machines_own() {
    let scratch = samples();
    for target in [Target::Nes, Target::Msx] {
        let summary =
            scratch.run(&format!("{MAP} --max-frames 0.5 --target {target} --json")).json();
        let (worst, frame) =
            (summary["cycles"]["worst"].as_u64().unwrap(), target.cycles_per_frame().unwrap());
        assert!((frame / 8..=frame / 2).contains(&worst), "{target}: {worst}");
    }
    assert!(
        scratch
            .run(&format!("{MAP} --max-frames 1 --target z80"))
            .fails(2)
            .contains("has no frames")
    );
    assert!(
        scratch
            .run(&format!("{MAP} --max-frames nan --target zx"))
            .fails(2)
            .contains("such as 2 or 0.5")
    );
}

#[test]
fn a_slow_winner_comes_with_a_quicker_choice() {
    let text = samples().run(&format!("{MAP} --target zx")).succeeds();
    assert!(
        text.lines()
            .any(|line| line.starts_with("--candidate ") && line.contains(" times as quick")),
        "{text}"
    );
}
