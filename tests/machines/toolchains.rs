//! Each codec's source, through the real compilers and assemblers.

use tilecram_asm::{Cpu, Dialect, Placement};
use tilecram_codec::map::Pipeline;
use tilecram_testkit::toolchains::{assemble, run_c};
use tilecram_testkit::{Scratch, scratch};

const SCREENS: usize = 3;
const SIDE: usize = 12;

/// A folder with `rooms.cells`, which is screens cut from the sample, and the cells.
fn rooms() -> (Scratch, Vec<u8>) {
    let ids = crate::level().layers[0].cells.map(|tile| tile.map_or(0, |tile| tile.id as u8));
    let size = tilecram_assets::Size::new(SIDE, SCREENS * SIDE);
    let (scratch, cells) = (scratch!(), ids.crop(16, 0, size).into_cells());
    scratch.write("rooms.cells", &cells);
    (scratch, cells)
}

/// Every coder, and each transform.
fn pipelines() -> Vec<String> {
    Pipeline::coders().chain(["meta:2x2+zx0".into(), "bits+nrv2b".into()]).collect()
}

fn map(scratch: &Scratch, cpu: Cpu, flags: &str) {
    let line = format!("tilecram map rooms.cells --size {SIDE}x{SIDE} --effort 1 {flags} --target");
    scratch.run(&format!("{line} {}", cpu.to_string().to_lowercase())).succeeds();
}

/// All the outputs link into one program, which calls each for each screen.
fn c_calls_every_codec(cpu: Cpu, convention: &str) {
    let ((scratch, cells), pipelines) = (rooms(), pipelines());
    let (mut names, mut calls) = (Vec::new(), String::new());
    for (number, pipeline) in pipelines.iter().enumerate() {
        map(&scratch, cpu, &format!("--codec {pipeline} --c {convention} -o m{number}"));
        names.push(format!("m{number}"));
        calls +=
            &format!("for (n = 0; n < {SCREENS}; n++) {{ m{number}_decode(n, cells); send(); }}\n");
    }
    map(&scratch, cpu, &format!("--codec tokens --stream rows --c {convention} -o strips"));
    scratch
        .run(&format!("tilecram compress rooms.cells --target {cpu} --c {convention} -o file"))
        .succeeds();
    names.extend(["strips".into(), "file".into()]);
    let program = format!(
        "static uint8_t cells[FILE_LENGTH];
         static void send_first(uint16_t count) {{
             uint16_t at;
             for (at = 0; at < count; at++) {{ put(cells[at]); cells[at] = 0xEE; }}
         }}
         static void send(void) {{ send_first(M0_WIDTH * M0_HEIGHT); }}
         void test(void) {{
             uint8_t n, y;
             {calls}
             for (n = 0; n < STRIPS_SCREEN_COUNT; n++) {{
                 strips_open(n);
                 for (y = 0; y < STRIPS_HEIGHT; y++) strips_next(cells + y * STRIPS_WIDTH);
                 send();
             }}
             file_decode(cells);
             send_first(FILE_LENGTH);
         }}"
    );
    let output = run_c(&scratch, cpu, &Vec::from_iter(names.iter().map(String::as_str)), &program);
    assert_eq!(output.len(), names.len() * cells.len());
    for (number, got) in output.chunks(cells.len()).enumerate() {
        assert_eq!(got, cells, "{}", pipelines.get(number).unwrap_or(&names[number]));
    }
}

#[test]
#[ignore = "needs sdcc"]
fn sdcc_calls_every_codec_on_the_z80() {
    c_calls_every_codec(Cpu::Z80, "");
    c_calls_every_codec(Cpu::Z80, "--sdcccall 0");
}

#[test]
#[ignore = "needs sdcc"]
fn sdcc_calls_every_codec_on_the_sm83() {
    c_calls_every_codec(Cpu::Sm83, "");
    c_calls_every_codec(Cpu::Sm83, "--sdcccall 0");
}

#[test]
#[ignore = "needs cc65"]
fn cc65_calls_every_codec() {
    c_calls_every_codec(Cpu::Mos6502, "");
}

#[test]
#[ignore = "needs pasmo, sdcc and cc65"]
fn real_assemblers_make_the_image_that_was_proved() {
    let (scratch, _) = rooms();
    scratch.copy(tilecram_testkit::repository("examples/sample"), ".");
    for (cpu, target, dialect, zp) in [
        (Cpu::Z80, "msx", Dialect::Pasmo, 0),
        (Cpu::Z80, "sms", Dialect::Sdas, 0),
        (Cpu::Mos6502, "nes", Dialect::Ca65, 0x20),
        (Cpu::Sm83, "gb", Dialect::Sdas, 0xFF90),
    ] {
        let maps = pipelines()
            .into_iter()
            .map(|pipeline| format!("map rooms.cells --size {SIDE}x{SIDE} --codec {pipeline}"));
        let to = if cpu == Cpu::Sm83 { "memory" } else { "vram" };
        let others = [
            format!("map rooms.cells --size {SIDE}x{SIDE} --codec meta+tokens --to {to}"),
            "map world.tmx --screen 16x12 --codec zx0 --entities --neighbours --tile-table collision".into(),
            format!("gfx tiles.png --compress --to {to}"),
            "gfx sprites.png --sprites 16x16".into(),
            format!("compress rooms.cells --codec zx0 --to {to}"),
        ];
        for command in maps.chain(others) {
            let at = Placement { org: 0x4000, ram: 0xC100, zp };
            let (name, addresses) = (dialect.name(), format!("--ram {} --zp {zp}", at.ram));
            let line = format!("tilecram {command} --target {target} --asm {name} --effort 1 -o a");
            scratch.run(&format!("{line} --org {} {addresses}", at.org)).succeeds();
            let image = scratch.read("a.bin");
            assert!(assemble(cpu, dialect, &scratch.text("a.asm"), at) == image, "{line}");
            scratch.run(&format!("{line} {addresses}")).succeeds();
            assert!(
                assemble(cpu, dialect, &scratch.text("a.asm"), at) == image,
                "relocated {line}"
            );
        }
    }
}
