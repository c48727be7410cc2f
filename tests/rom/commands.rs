//! Outside commands, for a private format.
#![cfg(unix)]

use super::*;

const EXTRACT: &str = "tilecram rom extract a.bin --slots work/a.toml";
const INSERT: &str = "tilecram rom insert a.bin --slots work/a.toml -o b.bin --allow-commands";

/// The format has capitals for small letters.
fn private(unpack: &str, pack: &str) -> Scratch {
    let scratch = scratch!();
    scratch.write("a.bin", "..ABCD..");
    let slot = "picture = 'a.png'\nat = 2\nroom = 4\nsize = '4x1'\npixels = 'linear-8'";
    scratch.write(
        "work/a.toml",
        format!("version = 1\n[[slot]]\n{slot}\nunpack = {unpack}\npack = {pack}\n"),
    );
    scratch
}

fn edit(scratch: &Scratch) {
    scratch.run(&format!("{EXTRACT} --allow-commands")).succeeds();
    assert_eq!(picture(scratch, "work/a.png").colour(0, 0).r, b'a');
    paint(scratch, "work/a.png", |pixels| pixels[(1, 0)] = Rgba::opaque(b'z', b'z', b'z'));
}

#[test]
fn commands_use_pipes_or_files_and_run_beside_the_list() {
    for (unpack, pack) in [
        ("'tr A-Z a-z'", "['tr', 'a-z', 'A-Z']"),
        ("'sed -f lower.sed {in}'", "'dd conv=ucase if={in} of={out}'"),
    ] {
        let scratch = private(unpack, pack);
        scratch.write("work/lower.sed", "y/ABCDZ/abcdz/");
        edit(&scratch);
        scratch.run(INSERT).succeeds();
        assert_eq!(scratch.text("b.bin"), "..AZCD..");
    }
}

#[test]
fn nothing_runs_without_the_flag_and_no_shell_reads_it() {
    let scratch = private("'tee ran ; $HOME'", "'cat'");
    let error = scratch.run(EXTRACT).fails(1);
    assert_says(&error, r#"a.png: the command ["tee", "ran", ";", "$HOME"] was not run"#);
    assert!(error.contains("--allow-commands") && !scratch.path("work/ran").exists());
    scratch.run(&format!("{EXTRACT} --allow-commands")).succeeds();
    assert!(["ran", ";", "$HOME"].iter().all(|name| scratch.path("work").join(name).exists()));

    scratch.write("work/a.toml", format!("allow-commands = true\n{}", scratch.text("work/a.toml")));
    assert_says(&scratch.run(EXTRACT).fails(1), "there is no key `allow-commands`");
}

#[test]
fn a_command_that_goes_wrong_is_named() {
    for (pack, message) in [
        ("'./none'", "could not be run"),
        ("'cat no-such-file'", "no-such-file: No such file"),
        ("'true'", "gave no bytes"),
        ("'true {out}'", "gave no bytes"),
        ("'yes'", "more than the limit"),
        ("'tr a-z 0'", "does not give back"),
        ("[]", "no `pack` command"),
    ] {
        let scratch = private("'tr A-Z a-z'", pack);
        edit(&scratch);
        assert_says(&scratch.run(INSERT).fails(1), message);
        assert!(!scratch.path("b.bin").exists());
    }
}
