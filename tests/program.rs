//! What every command shares: help, completions, colour, and output that cannot be written.

use std::process::Stdio;

use tilecram_testkit::{Ran, Scratch, repository, scratch};

/// The subcommands that a help text lists.
fn subcommands(help: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn every_help_has_an_example() {
    let (scratch, mut commands, mut seen) = (scratch!(), vec!["tilecram".to_owned()], 0);
    while let Some(command) = commands.pop() {
        let help = scratch.run(&format!("{command} --help")).succeeds();
        let (_, example) = help.split_once("Example").unwrap_or_else(|| panic!("{command}"));
        assert!(example.contains(&command), "{command}: {example}");
        commands.extend(subcommands(&help).iter().map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 15, "{seen}");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = scratch!().run(&format!("tilecram completions {shell}")).succeeds();
        assert!(script.contains("max-cycles"), "{shell}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let scratch = scratch!();
    let help = |no_color| {
        let mut command = scratch.command("tilecram");
        Ran::from(command.arg("--help").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color))
            .succeeds()
    };
    assert!(help("").contains('\x1B'));
    assert!(!help("1").contains('\x1B'));
}

fn with_map() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.csv", "1,2\n3,4\n");
    scratch
}

const MAP: &str = "map a.csv --target zx --codec raw -o out/a";

#[test]
fn a_closed_pipe_is_a_plain_message() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = with_map();
    let said =
        Ran::from(scratch.command("tilecram").args(MAP.split(' ')).stdout(Stdio::from(writer)))
            .fails(1);
    assert!(said.starts_with("error: cannot write to standard output"), "{said}");
}

/// A limit on the size of files fails a write part-way, as a full disk does.
#[test]
#[cfg(unix)]
fn a_write_that_fails_part_way_leaves_the_old_files_whole() {
    let scratch = with_map();
    scratch.write("out/a.asm", "old");
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {MAP} --report out/a.html");
    let mut shell = scratch.command("sh");
    let said = Ran::from(shell.args(["-c", &script, env!("CARGO_BIN_EXE_tilecram")])).fails(1);
    assert!(said.starts_with("error: cannot write out/a.html: "), "{said}");
    assert_eq!(scratch.text("out/a.asm"), "old");
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_a_plain_message() {
    let scratch = with_map();
    scratch.write("out", "a file");
    let said = scratch.run(&format!("tilecram {MAP}")).fails(1);
    assert!(
        said.starts_with("error: cannot write out/a.asm: ") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn the_library_tells_wrong_usage_from_bad_input() {
    assert!(tilecram::run(["map", "--sceen"]).unwrap_err().is_usage());
    let missing = tilecram::run(["map", "lost.csv", "--target", "zx", "-o", "a"]).unwrap_err();
    assert!(!missing.is_usage() && missing.to_string().contains("lost.csv"), "{missing}");
    assert!(tilecram::compress("rle-escape", b"abc").unwrap_err().is_usage());
    assert!(!tilecram::decompress("zx0", &[], 10).unwrap_err().is_usage());
}

#[test]
#[ignore = "runs cargo"]
fn the_example_build_script_writes_its_decoder() {
    let scratch = scratch!();
    let mut cargo = scratch.command(env!("CARGO"));
    cargo.args(["run", "--locked", "--example", "build-script"]).current_dir(repository(""));
    let said = Ran::from(cargo.env("OUT_DIR", scratch.path(""))).succeeds();
    assert!(said.starts_with("cargo::rerun-if-changed="), "{said}");
    assert!(scratch.text("rooms.asm").contains("rooms_decode"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let scratch = with_map();
    let path = scratch.write("out/a.asm", "old");
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    assert!(scratch.run(&format!("tilecram {MAP}")).fails(1).contains("a.asm: it is read-only"));
    assert_eq!(scratch.text("out/a.asm"), "old");
}

/// Passing the limit on the size of files kills it in the middle of a write.
#[test]
#[cfg(unix)]
fn what_a_killed_command_left_is_removed_by_the_next() {
    let scratch = with_map();
    let script = format!("ulimit -f 8; exec \"$0\" {MAP} --report out/a.html");
    let killed =
        scratch.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tilecram")]).status();
    assert_eq!(killed.unwrap().code(), None);
    scratch.run(&format!("tilecram {MAP} --json")).json();
    let left = std::fs::read_dir(scratch.path("out")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(left), ["a.asm"]);
}
