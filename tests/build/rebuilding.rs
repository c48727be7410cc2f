//! The lock, the cache, Make and `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use tilecram_testkit::{Ran, repository};

use super::*;

/// Built once, with `a` under a trained plan in bank 0, and `b` in bank 1.
fn built() -> (Scratch, Value) {
    let maps = map("a", "codec = 'tokens'\nbank = 0") + &map("b", "bank = 1");
    let scratch = project("zx", &(linked(Cpu::Z80) + &maps));
    let summary = build(&scratch);
    (scratch, summary)
}

fn work(summary: &Value) -> [&str; 2] {
    ["a", "b"].map(|name| row(summary, name)["work"].as_str().unwrap())
}

fn date(scratch: &Scratch, name: &str) -> SystemTime {
    fs::metadata(scratch.path(name)).unwrap().modified().unwrap()
}

/// A cell takes the tile beside it.
fn edited() -> Vec<u8> {
    let mut cells = rooms(1, 4);
    let at = (100..).find(|&at| cells[at] != cells[at - 1]).unwrap();
    cells[at] = cells[at - 1];
    cells
}

#[test]
fn a_small_edit_follows_the_saved_plan_and_leaves_the_rest_alone() {
    let (scratch, first) = built();
    assert_eq!(work(&first), ["searched"; 2]);
    let dates = || ["build/bank1.asm", "build/bank1.bin"].map(|name| date(&scratch, name));
    let (before, lock) = (dates(), scratch.read("tilecram.lock"));
    let idle = build(&scratch);
    assert_eq!((work(&idle), idle["changed"].to_string()), (["cached"; 2], "[]".into()));

    scratch.write("a.cells", edited());
    let summary = build(&scratch);
    assert_eq!(work(&summary), ["encoded", "cached"]);
    assert_eq!(screens(&scratch, Cpu::Z80, &summary, "a"), edited());
    assert_eq!((dates(), scratch.read("tilecram.lock")), (before, lock));
}

#[test]
fn only_an_asset_that_outgrows_its_plan_or_is_named_is_searched_again() {
    let (scratch, _) = built();
    scratch.write("a.cells", noise(1, 4 * CELLS));
    let summary = build(&scratch);
    assert_eq!(work(&summary), ["searched", "cached"]);
    assert_eq!(screens(&scratch, Cpu::Z80, &summary, "a"), noise(1, 4 * CELLS));

    let retrain = |flag| scratch.run(&format!("tilecram build --json {flag}"));
    assert_eq!(work(&retrain("--retrain=b").json()), ["cached", "searched"]);
    assert_eq!(work(&retrain("--retrain").json()), ["searched"; 2]);
    assert!(retrain("--retrain=c").fails(2).contains("asset"));
}

#[test]
fn clean_builds_are_identical_in_any_folder_and_on_any_number_of_threads() {
    let scratch = scratch!();
    let build = |folder: &str, threads: &str| {
        scratch.run(&format!("tilecram init {folder} --target gb")).succeeds();
        let path = format!("{folder}/tilecram.toml");
        scratch.write(&path, format!("effort = 1\n{}", scratch.text(&path)));
        let mut command = scratch.command("tilecram");
        command.args(["build", "--json"]).current_dir(scratch.path(folder));
        let summary = Ran::from(command.env("RAYON_NUM_THREADS", threads)).json();
        let names = summary["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        Vec::from_iter(names.map(|name| scratch.read(&format!("{folder}/{name}"))))
    };
    assert!(build("one", "1") == build("far/away", "3"));
}

#[test]
fn a_damaged_cache_or_output_is_made_again_from_the_lock() {
    let (scratch, first) = built();
    let before = outputs(&scratch, &first);
    for entry in fs::read_dir(scratch.path("build/.cache")).unwrap().map(Result::unwrap) {
        let bytes = fs::read(entry.path()).unwrap();
        fs::write(entry.path(), &bytes[..bytes.len() / 2]).unwrap();
    }
    let summary = build(&scratch);
    assert_eq!(work(&summary), ["encoded"; 2]);
    assert!(outputs(&scratch, &summary) == before);

    scratch.write("build/bank0.bin", "damaged");
    assert!(outputs(&scratch, &build(&scratch)) == before);
}

#[test]
fn a_damaged_or_newer_lock_is_refused_until_retraining() {
    let (scratch, _) = built();
    scratch.write("tilecram.lock", "version = 1\n<<<<<<< HEAD\n");
    must_refuse(&scratch, &["tilecram.lock:2:", "--retrain"]);
    scratch.write("tilecram.lock", "version = 999\n");
    must_refuse(&scratch, &["tilecram.lock:1:", "999"]);
    scratch.run("tilecram build --retrain").succeeds();
}

/// The folder holds files as format version 1 saved them. They must never be changed.
#[test]
fn every_plan_of_a_version_1_lock_is_followed() {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), ".");
    scratch.copy(repository("tests/build/version-1"), ".");
    let summary = build(&scratch);
    let rows = summary["assets"].as_array().unwrap();
    assert!(rows.len() > 10 && rows.iter().all(|row| row["work"] == "encoded"), "{summary}");
}

#[test]
fn a_failed_build_leaves_the_outputs_and_a_good_one_removes_stale_ones() {
    let (scratch, first) = built();
    let before = outputs(&scratch, &first);
    scratch.write("a.cells", edited());
    scratch.write("b.cells", [1, 2, 3]);
    must_refuse(&scratch, &["tilecram.toml:", "b.cells"]);
    let after = outputs(&scratch, &first);
    assert!(before.keys().filter(|&name| after[name] != before[name]).eq(["build/report.html"]));

    scratch.write("build/bank9.asm", "; the user's own");
    manifest(&scratch, "zx", &(linked(Cpu::Z80) + &map("a", "bank = 0")));
    build(&scratch);
    let exists = |name| scratch.path("build").join(name).exists();
    assert_eq!(["bank1.asm", "bank1.bin", "bank9.asm"].map(exists), [false, false, true]);
}

#[test]
fn a_killed_build_leaves_each_output_old_or_new() {
    let (scratch, first) = built();
    let old = outputs(&scratch, &first);
    scratch.write("a.cells", edited());
    let new = outputs(&scratch, &build(&scratch));
    for milliseconds in (0..120).step_by(8) {
        scratch.write("a.cells", rooms(1, 4));
        assert!(outputs(&scratch, &build(&scratch)) == old);
        scratch.write("a.cells", edited());
        let child = scratch.command("tilecram").arg("build").stdout(Stdio::null()).spawn();
        let running = Running(child.unwrap());
        std::thread::sleep(Duration::from_millis(milliseconds));
        drop(running);
        for (name, bytes) in outputs(&scratch, &first) {
            assert!(bytes == old[&name] || bytes == new[&name], "{name}");
        }
    }
}

/// Killed when dropped, so that a failed test leaves nothing running.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn watching_survives_a_half_written_file() {
    let (scratch, first) = built();
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = scratch.command("tilecram");
    command.args(["build", "--watch"]).stdout(writer.try_clone().unwrap()).stderr(writer);
    let _running = Running(command.spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().try_for_each(|line| sender.send(line.ok()?).ok())
    });
    let wait_for = |text: &str| {
        while !lines.recv_timeout(Duration::from_secs(120)).expect(text).contains(text) {}
    };
    wait_for("nothing has changed");
    scratch.write("a.cells", &edited()[..100]);
    wait_for("until the next save");
    assert_eq!(screens(&scratch, Cpu::Z80, &first, "a"), rooms(1, 4));
    scratch.write("a.cells", edited());
    wait_for("wrote");
    assert_eq!(screens(&scratch, Cpu::Z80, &first, "a"), edited());
}

#[test]
#[ignore = "needs make"]
fn make_builds_only_when_an_input_is_newer() {
    let scratch = project("zx", &raw("a", "").replace("a.dat", "my #1 $ong.dat"));
    let input = scratch.write("my #1 $ong.dat", [1]);
    let binary = env!("CARGO_BIN_EXE_tilecram");
    let rule = format!("build/tilecram.d: ; '{binary}' build && touch $@");
    scratch.write("Makefile", format!("all: ; @:\ninclude build/tilecram.d\n{rule}\n"));
    let builds = || scratch.run("make").succeeds().contains("bytes in all");
    assert_eq!([builds(), builds()], [true, false]);
    let depfile = fs::File::options().write(true).open(scratch.path("build/tilecram.d")).unwrap();
    let (hour, now) = (Duration::from_secs(3600), SystemTime::now());
    for name in ["tilecram.toml", "tilecram.lock"] {
        let file = fs::File::options().write(true).open(scratch.path(name)).unwrap();
        file.set_modified(now - 2 * hour).unwrap();
    }
    depfile.set_modified(now - hour).unwrap();
    fs::write(input, [2]).unwrap();
    assert_eq!([builds(), builds()], [true, false]);
}

#[test]
fn the_library_lists_a_builds_files() {
    let (scratch, _) = built();
    let summary = tilecram::run(["build".into(), scratch.path("")]).unwrap();
    assert!(summary.files().any(|file| file == scratch.path("build/bank1.asm")));
}

#[test]
fn a_new_member_of_a_world_or_a_tileset_that_comes_back_causes_a_rebuild() {
    let scratch = project("zx", "[map.m]\ninput = 'x.world'\ncodec = 'raw'");
    let pattern = r#"{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 16, "multiplierY": 8}"#;
    scratch.write("x.world", format!(r#"{{"type": "world", "patterns": [{pattern}]}}"#));
    let tmx = r#"<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/>
        <layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    scratch.write("m_0_0.tmx", tmx);
    assert_eq!(row(&build(&scratch), "m")["screens"], 1);
    scratch.write("m_1_0.tmx", tmx);
    assert_eq!(row(&build(&scratch), "m")["screens"], 2);
    assert!(scratch.run("tilecram build").stderr.contains("t.tsx"));
    scratch.write("t.tsx", r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="2"/>"#);
    assert_eq!(row(&build(&scratch), "m")["work"], "encoded");
}
