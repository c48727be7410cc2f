//! The manual's commands work as written, and its links lead somewhere.

use std::fs;
use std::path::PathBuf;

use tilecram_testkit::{Ran, repository, scratch};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let top = ["README.md", "ARCHITECTURE.md"].map(repository);
    docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain(top).collect()
}

/// A page's `sh` blocks, as one script. Installing and testing have tests of their own.
fn script(page: &str) -> String {
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let is_own =
        |line: &&str| !line.starts_with("cargo install") && !line.starts_with("scripts/test");
    blocks.flat_map(str::lines).filter(is_own).map(|line| format!("{line}\n")).collect()
}

#[test]
#[ignore = "needs bash, make and the real assemblers"]
fn each_pages_commands_run_in_order() {
    let binary = PathBuf::from(env!("CARGO_BIN_EXE_tilecram"));
    let path = std::env::var_os("PATH").unwrap();
    let path = [binary.parent().unwrap().into()].into_iter().chain(std::env::split_paths(&path));
    let path = std::env::join_paths(path).unwrap();
    let mut commands = 0;
    for page in pages() {
        let (scratch, script) = (scratch!(), script(&fs::read_to_string(&page).unwrap()));
        scratch.copy(repository("examples"), "examples");
        let mut bash = scratch.command("bash");
        let ran = Ran::from(bash.env("PATH", &path).args(["-euxo", "pipefail", "-c", &script]));
        assert_eq!(ran.status, Some(0), "{}\n{}", page.display(), ran.stderr);
        commands += script.matches("tilecram ").count();
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(page.with_file_name(link).exists(), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(readme.contains(&format!("{name})")), "{name}");
    }
}
