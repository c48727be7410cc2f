//! Manifests as people write and save them.

use super::*;

#[test]
fn a_mistake_is_shown_in_place() {
    for (rest, parts) in [
        (
            map("a", "max-cylces = 9"),
            &[":7:1:", "max-cylces = 9\n", "^^^^^^^^^^", "max-cycles"][..],
        ),
        (map("a", "").replace("[map", "[maps"), &[":4:2:", "`map`"]),
        (map("a", "codec = 'zx9'"), &[":7:9:", "zx9"]),
        (map("a", "asm = 'sdas'"), &[":7:1:", "at the top of the manifest"]),
        (map("a", "max-cycles = 9"), &[":4:6:", "a: "]),
        (map("lost", ""), &[":4:6:", "lost.cells: cannot read"]),
        (map("a", "") + &map("A", "").replace("A.cells", "b.cells"), &["rename one"]),
        (String::new(), &["lists no assets"]),
    ] {
        must_refuse(&project("zx", &rest), parts);
    }
    must_refuse(&scratch!(), &["tilecram init"]);
}

#[test]
fn a_manifest_saved_on_windows_builds_the_same() {
    let sources = |save: fn(String) -> Vec<u8>| {
        let scratch =
            project("zx", &map("a", "codec = 'zx0'").replace("a.cells", "Rooms/é 1.cells"));
        scratch.write("Rooms/é 1.cells", rooms(1, 4));
        scratch.write("tilecram.toml", save(scratch.text("tilecram.toml")));
        build(&scratch);
        scratch.text("build/bank0.asm")
    };
    let clean = sources(String::into_bytes);
    assert_eq!(sources(|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into()), clean);
    assert_eq!(sources(|text| text.replace('/', "\\").replace("'zx'", "'ZX'").into()), clean);
    let powershell =
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sources(powershell), clean);
}

#[test]
fn patterns_count_as_people_do_and_notice_new_files() {
    let table = map("a", "codec = 'raw'").replace("a.cells", "rooms/*.cells");
    let scratch = project("zx", &(linked(Cpu::Z80) + &table));
    let mut cells = Vec::new();
    for (name, seed) in ["1.cells", "2.CELLS", "10.cells"].into_iter().zip(1..) {
        scratch.write(&format!("rooms/{name}"), rooms(seed, 1));
        cells.extend(rooms(seed, 1));
        assert_eq!(screens(&scratch, Cpu::Z80, &build(&scratch), "a"), cells);
    }
    manifest(&scratch, "zx", "[file.song]\neach = 'rooms/1*'\nraw = true");
    let summary = build(&scratch);
    assert_eq!(row(&summary, "song_10")["bytes"]["total"], CELLS);
}

#[test]
fn names_stay_text() {
    let name = "../<script>alert(1)</script>\\n  ret";
    let table = map("a", "codec = 'raw'").replace("map.a", &format!("map.\"{name}\""));
    let scratch = project("zx", &format!("title = '<b>&'\nc = true\n{table}"));
    let summary = build(&scratch);
    let page = scratch.text("build/report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<b>&"));
    assert!(!scratch.text("build/bank0.asm").lines().any(|line| line.starts_with("  ret")));
    for name in outputs(&scratch, &summary).keys().filter(|name| *name != "tilecram.lock") {
        assert_eq!(scratch.path(name).parent(), Some(&*scratch.path("build")));
    }
}

#[test]
fn too_many_assets_are_refused() {
    let tables = (0..=4096).map(|number| format!("[file.f{number}]\ninput = 'a.cells'\n"));
    must_refuse(&project("zx", &String::from_iter(tables)), &["more than 4096 assets"]);
}

#[test]
fn init_changes_no_file_that_is_there() {
    let scratch = scratch!();
    scratch.write("game/tiles.png", "mine");
    assert!(scratch.run("tilecram init game --target gb").fails(1).contains("tiles.png is there"));
    assert_eq!(std::fs::read_dir(scratch.path("game")).unwrap().count(), 1);
    assert!(scratch.run("tilecram init other --target snes").fails(2).contains("none for snes"));
}

#[test]
fn assets_that_would_define_one_symbol_are_refused() {
    let table = |name, keys| {
        format!(
            "[map.{name}]\ninput = 'sample/world.tmx'\ncodec = 'raw'\nscreen = '16x12'\n{keys}\n"
        )
    };
    for target in ["zx", "nes"] {
        let scratch = project(
            target,
            &(table("m", "entities = true") + &table("m_entities", "stream = 'rows'")),
        );
        scratch.copy(tilecram_testkit::repository("examples/sample"), "sample");
        must_refuse(&scratch, &["m_entities: m has the symbol m_entities_"]);
    }
}

#[test]
fn variables_that_would_be_in_a_cartridges_rom_get_a_warning() {
    let warnings = |top: &str| {
        let scratch =
            project("msx", &format!("{top}\n{}", map("a", "stream = 'rows'\ncodec = 'raw'")));
        scratch.run("tilecram build").stderr
    };
    assert!(warnings("").contains("give them an address with `ram`"));
    assert_eq!(warnings("ram = 0xC000"), "");
}
