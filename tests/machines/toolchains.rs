//! Each codec's source, through the real compilers.

use tilecram_asm::Cpu;
use tilecram_codec::map::Pipeline;
use tilecram_testkit::toolchains::run_c;
use tilecram_testkit::{Scratch, scratch};

const SCREENS: usize = 3;
pub const SIDE: usize = 12;

/// A folder with `rooms.cells`, which is screens cut from the sample, and the cells.
pub fn rooms() -> (Scratch, Vec<u8>) {
    let ids = crate::level().layers[0].cells.map(|tile| tile.map_or(0, |tile| tile.id as u8));
    let size = tilecram_assets::Size::new(SIDE, SCREENS * SIDE);
    let (scratch, cells) = (scratch!(), ids.crop(16, 0, size).into_cells());
    scratch.write("rooms.cells", &cells);
    (scratch, cells)
}

/// Every coder, and each transform.
pub fn pipelines() -> Vec<String> {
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
#[ignore = "needs sdcc and cc65"]
fn a_c_array_can_hold_the_variables() {
    for cpu in Cpu::ALL {
        let (scratch, cells) = rooms();
        map(&scratch, cpu, "--codec model --c --ram work+2 -o m");
        let program = "uint8_t work[M_RAM_BYTES + 3], cells[M_WIDTH * M_HEIGHT];
             void test(void) {
                 uint16_t at;
                 uint8_t used = 0;
                 for (at = 0; at < sizeof work; at++) work[at] = 0xEE;
                 m_decode(0, cells);
                 for (at = 0; at < sizeof work; at++) used |= work[at] != 0xEE;
                 put(used ? 1 : M_RAM_BYTES + 1); put(work[1]); put(work[sizeof work - 1]);
                 for (at = 0; at < sizeof cells; at++) put(cells[at]);
             }";
        let expected = [&[1, 0xEE, 0xEE], &cells[..SIDE * SIDE]].concat();
        assert_eq!(run_c(&scratch, cpu, &["m"], program), expected, "{cpu}");
    }
}

/// GBDK reads a bank as the address of a symbol, and has HRAM of its own up to $FF92.
#[test]
#[ignore = "needs sdcc"]
fn output_for_gbdk_gives_its_bank_and_keeps_clear_of_its_hram() {
    let (scratch, cells) = rooms();
    map(&scratch, Cpu::Sm83, "--codec model --c --gbdk --section _CODE_3 -o m");
    scratch.write("m.asm", scratch.text("m.asm").replace(".area _CODE_3", ".area _CODE"));
    let program = "uint8_t cells[M_WIDTH * M_HEIGHT];
         void test(void) {
             volatile uint8_t *hram = (uint8_t *)0xFF80;
             uint8_t at;
             for (at = 0; at <= 0x12; at++) hram[at] = at;
             m_decode(0, cells);
             put((uint8_t)&__bank_m); put((uint8_t)&__bank_m_decode); put(M_ZP_BYTES > 0);
             for (at = 0; at <= 0x12; at++) put(hram[at]);
             for (at = 0; at < sizeof cells; at++) put(cells[at]);
         }";
    let expected = [&[3, 3, 1], &Vec::from_iter(0..=0x12)[..], &cells[..SIDE * SIDE]].concat();
    assert_eq!(run_c(&scratch, Cpu::Sm83, &["m"], program), expected);
}

#[test]
fn what_a_toolchain_cannot_do_is_said() {
    let (scratch, _) = rooms();
    let run = |flags: &str| {
        scratch.run(&format!(
            "tilecram map rooms.cells --size {SIDE}x{SIDE} --effort 1 --codec tokens {flags} -o a"
        ))
    };
    for (flags, said) in [
        ("--target zx --ram work --org 0x8000", "cannot go with --org"),
        ("--target zx --ram work;nop", "or a symbol such as"),
        ("--target zx --ram 0x1C000", "65535"),
        ("--target nes --ram work --zp work+9", "give each its own symbol"),
        ("--target nes --c --gbdk", "--gbdk is for SDCC"),
        ("--target zx --c --asm z88dk --sdcccall 0", "--sdcccall is for SDCC"),
        ("--target zx --c --asm wla", "use --asm sdas or z88dk"),
        ("--target gb --asm asm6", "use --asm sdas, rgbds or wla"),
        ("--target nes --asm asm6 --section CODE", "asm6 has no sections"),
        ("--target sms --asm wla --section Levels", "such as 'bank 2 slot 2'"),
        ("--target sms --asm wla --symbol-prefix 1up", "give --symbol-prefix"),
    ] {
        let error = run(flags).fails(2);
        assert!(error.contains(said), "{flags}: {error}");
    }
    for (flags, said) in [
        ("--target nes --asm asm6 --ram work", "of zero page from $00"),
        ("--target gb --c --gbdk --zp 0xFF90", "GBDK uses HRAM from $FF80 to $FF92"),
        ("--target gb --c --gbdk --stream rows", "part them with --zp"),
    ] {
        let ran = run(flags);
        assert!(ran.status == Some(0) && ran.stderr.contains(said), "{flags}: {ran:?}");
    }
    for flags in [
        "--target msx --ram work",
        "--target gb --c --gbdk",
        "--target nes --asm asm6 --ram work --zp fast",
    ] {
        assert_eq!(run(flags).stderr, "", "{flags}");
    }
}
