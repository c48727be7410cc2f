//! The manual's translation, from the cartridge's source to the new title on an outside emulator.

use tilecram_asm::{Cpu, Program};
use tilecram_gfx::PixelLayout;
use tilecram_target::Target;
use tilecram_testkit::libretro::Console;
use tilecram_testkit::repository;

use super::*;

const INSERT: &str = "tilecram rom insert game.gb --slots slots.toml -o new.gb";

fn example() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/translation"), ".");
    scratch
}

#[test]
fn the_example_cartridge_is_its_source_with_the_french_title() {
    let scratch = example();
    let Picture::Indexed { pixels, .. } = picture(&scratch, "french.png") else {
        panic!("it is indexed")
    };
    let (cells, mut tiles) = (PixelLayout::GB.encode(&pixels).unwrap(), Vec::<&[u8]>::new());
    let number = |cell| {
        tiles.extend((!tiles.contains(&cell)).then_some(cell));
        tiles.iter().position(|&tile| tile == cell).unwrap() as u8
    };
    let map = Vec::from_iter(cells.chunks(16).map(number));
    let lines =
        |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!(".byte {byte}\n")));
    let (tiles, map) = (lines(&pack("rle-konami", &tiles.concat())), lines(&map));
    let source = format!("{}tiles:\n{tiles}map:\n{map}", scratch.text("game.asm"));
    let rom = Target::Gb
        .container
        .as_ref()
        .unwrap()
        .file(&Program::parse(Cpu::Sm83, &source).unwrap())
        .unwrap();
    let built = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("game.gb");
    std::fs::write(&built, &rom).unwrap();
    assert!(rom == scratch.read("game.gb"), "the source now gives {}", built.display());
}

#[test]
fn a_scan_finds_what_the_examples_list_says() {
    let scratch = example();
    let summary = scratch.run("tilecram rom scan game.gb --json").json();
    let (find, list) = (&summary["finds"][0], scratch.text("slots.toml"));
    assert_eq!([&summary["target"], &find["codec"], &find["pixels"]], ["gb", "rle-konami", "gb"]);
    assert_says(&list, &format!("\nat = 0x{:X}\n", find["at"].as_u64().unwrap()));
    assert_says(&list, &format!("\npointer = {}\n", find["pointers"]));
    scratch.run("tilecram rom extract game.gb --slots slots.toml").succeeds();
    assert_eq!(
        picture(&scratch, "title.png").into_rgba(),
        picture(&scratch, "french.png").into_rgba()
    );
}

#[test]
#[ignore = "needs libretro-gambatte"]
fn a_title_that_outgrows_its_slot_moves_and_is_shown() {
    let scratch = example();
    scratch.copy(scratch.path("english.png"), "title.png");
    assert_says(&scratch.run(INSERT).fails(1), "over the room of");
    let summary = scratch.run(&format!("{INSERT} --free 0x7000-0x7FFF --json")).json();
    assert_eq!(summary["slots"][0]["at"], 0x7000);
    for (rom, title) in [("game.gb", "french.png"), ("new.gb", "english.png")] {
        let screen = Console::boot("gambatte", rom, &scratch.read(rom)).run(30);
        let shade = |red: u8| (u16::from(red) + 42) / 85;
        let expected = picture(&scratch, title).into_rgba();
        assert!(
            screen
                .pixels
                .iter()
                .map(|it| shade(it[0]))
                .eq(expected.cells().iter().map(|it| shade(it.r))),
            "{rom}"
        );
    }
}
