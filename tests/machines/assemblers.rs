//! Each codec's source, through the real assemblers.

use tilecram_asm::{Cpu, Dialect, Placement};
use tilecram_testkit::assemblers::{Assembler, GAME_SYMBOLS, PACKAGED, UNPACKAGED, each};
use tilecram_testkit::{Scratch, repository};

use crate::toolchains::{SIDE, pipelines, rooms};

fn target(cpu: Cpu) -> &'static str {
    match cpu {
        Cpu::Z80 => "msx",
        Cpu::Mos6502 => "nes",
        Cpu::Sm83 => "gb",
    }
}

fn sample() -> Scratch {
    let (scratch, _) = rooms();
    scratch.copy(repository("examples/sample"), ".");
    scratch
}

/// One for each kind of routine.
fn commands(cpu: Cpu) -> Vec<String> {
    let cells = format!("map rooms.cells --size {SIDE}x{SIDE}");
    let to = if cpu == Cpu::Sm83 { "memory" } else { "vram" };
    let others = [
        format!("{cells} --codec meta+tokens --to {to}"),
        format!("{cells} --codec tokens --stream rows"),
        "map world.tmx --screen 16x12 --codec zx0 --entities --neighbours --tile-table collision"
            .into(),
        format!("{cells} --scroll 6x5 --codec meta:2x1+zx0"),
        "map world.tmx --scroll 17x15 --codec meta:2x2+meta --changes 2 --draw".into(),
        format!("gfx tiles.png --compress --to {to}"),
        "gfx sprites.png --sprites 16x16".into(),
        format!("compress rooms.cells --codec zx0 --to {to}"),
    ];
    pipelines().iter().map(|pipeline| format!("{cells} --codec {pipeline}")).chain(others).collect()
}

/// With `--org`, and then with each of `placings`.
fn makes_the_image(assembler: Assembler, scratch: &Scratch, command: &str, placings: &[String]) {
    let (at, Assembler { program, dialect, cpu }) = (assembler.placement(), assembler);
    let line = format!(
        "tilecram {command} --target {} --asm {} --effort 1 -o a",
        target(cpu),
        dialect.name()
    );
    let fixed = format!("--org {} {}", at.org, addresses(at));
    for placing in [&fixed].into_iter().chain(placings) {
        scratch.run(&format!("{line} {placing}")).succeeds();
        let made = assembler.assemble(&[&scratch.text("a.asm")], at);
        assert!(made == scratch.read("a.bin"), "{program}: {line} {placing}");
    }
}

fn addresses(at: Placement) -> String {
    format!("--ram {} --zp {}", at.ram, at.zp)
}

fn symbols() -> String {
    format!("--ram {} --zp {}", GAME_SYMBOLS[0], GAME_SYMBOLS[1])
}

/// Left to the linker, if there is one.
fn unplaced(assembler: Assembler) -> String {
    if assembler.dialect.has_sections() { String::new() } else { addresses(assembler.placement()) }
}

#[test]
#[ignore = "needs pasmo, sdcc and cc65"]
fn real_assemblers_make_the_image_that_was_proved() {
    let scratch = sample();
    for assembler in PACKAGED {
        for command in commands(assembler.cpu) {
            let is_named = command.contains("tokens");
            let placings =
                Vec::from_iter([unplaced(assembler)].into_iter().chain(is_named.then(symbols)));
            makes_the_image(assembler, &scratch, &command, &placings);
        }
    }
}

#[test]
#[ignore = "needs the assemblers that Debian lacks"]
fn unpackaged_assemblers_make_the_image_that_was_proved() {
    each(UNPACKAGED, |assembler| {
        let scratch = sample();
        let drawn = ["map world.tmx --screen 8x6 --codec zx0 --draw", "gfx tiles.png --draw"];
        for command in commands(assembler.cpu).into_iter().chain(drawn.map(String::from)) {
            makes_the_image(assembler, &scratch, &command, &[unplaced(assembler), symbols()]);
        }
    });
}

/// Two maps share a decoder and its variables, and a third has variables of its own after those.
fn builds_a_game_at_its_own_symbols(assembler: Assembler) {
    let (scratch, at, Assembler { program, dialect, cpu }) =
        (sample(), assembler.placement(), assembler);
    scratch.write("other.cells", Vec::from_iter(scratch.read("rooms.cells").into_iter().rev()));
    let build = |top: &str, banks: &str| {
        let map = |name: &str, input: &str, keys: &str| {
            format!("[map.{name}]\ninput = '{input}.cells'\nsize = '{SIDE}x{SIDE}'\n{keys}\n")
        };
        let manifest = [
            format!(
                "version = 1\neffort = 1\ntarget = '{}'\nasm = '{}'\n{top}\n",
                target(cpu),
                dialect.name()
            ),
            format!("[banks]\nnumbers = 1\n{banks}\n"),
            map("a", "rooms", "codec = 'aplib'"),
            map("b", "other", "codec = 'aplib'"),
            map("c", "rooms", "codec = 'tokens'\nstream = 'rows'"),
        ];
        scratch.write("tilecram.toml", manifest.concat());
        scratch.run("tilecram build").succeeds();
    };
    let fixed = format!("org = {}\nram = {}\nzp = {}", at.org, at.ram, at.zp);
    build(&fixed, "org = 0x4000");
    build(
        &fixed,
        &format!("org = {}", usize::from(at.org) + scratch.read("build/shared.bin").len()),
    );
    let image = [scratch.read("build/shared.bin"), scratch.read("build/bank1.bin")].concat();

    // The bank follows the shared file.
    let (shared, bank) = match dialect {
        Dialect::Ca65 => ("", "section = 'CODE'"),
        Dialect::Z88dk => ("", "section = 'code_user'"),
        Dialect::Rgbds => ("section = 'All'", "section = 'All'"),
        Dialect::Wla => ("section = 'priority 70000'", "section = 'autopriority'"),
        _ => ("", ""),
    };
    build(&format!("ram = '{}'\nzp = '{}'\n{shared}", GAME_SYMBOLS[0], GAME_SYMBOLS[1]), bank);
    let sources = ["build/shared.asm", "build/bank1.asm"].map(|name| scratch.text(name));
    assert!(assembler.assemble(&[&sources[0], &sources[1]], at) == image, "{program}");
}

#[test]
#[ignore = "needs pasmo and cc65"]
fn a_build_puts_its_variables_at_the_games_symbols() {
    let able = PACKAGED.into_iter().filter(|one| one.dialect != Dialect::Sdas);
    each(able, builds_a_game_at_its_own_symbols);
}

#[test]
#[ignore = "needs the assemblers that Debian lacks"]
fn unpackaged_assemblers_take_a_build() {
    each(UNPACKAGED, builds_a_game_at_its_own_symbols);
}
