//! What the assembler says when it cannot go on.

use tilecram_asm::{Cpu, Dialect, Error, Placement, PrintOptions, Program, byte_lines, render};

fn link(cpu: Cpu, text: &str, org: u16, ram: u16, zp: u16) -> Result<Vec<u8>, Error> {
    Ok(Program::parse(cpu, &text.replace(" // ", "\n"))?.link(&Placement { org, ram, zp })?.bytes)
}

#[test]
fn a_bad_line_is_quoted() {
    let far = format!("back: // {}jr back", byte_lines(&[0; 130]));
    for (text, message) in [
        (far.as_str(), "11, `jr back`: the branch is out of range by 4 bytes"),
        ("jp nowhere", "1, `jp nowhere`: `nowhere` is not defined"),
        ("x: // nop // x = 1", "3, `x = 1`: `x` is already defined"),
        (".scope s // in: // .end // jp in", "4, `jp in`: `in` is not defined"),
        ("ld ixh,1", "1, `ld ixh,1`: the Z80 has no such documented instruction"),
        ("ld a,256", "1, `ld a,256`: 256 is not a byte"),
        ("p = 1", "1, `p = 1`: `p` is a register or a condition, so it cannot be a symbol"),
        (
            "x = x + 1",
            "1, `x = x + 1`: `x` is defined in terms of itself, or through too many other constants",
        ),
        ("x: // .ram v, x", "2, `.ram v, x`: this must be a constant that depends on no address"),
        (".byte 1/0", "1, `.byte 1/0`: the arithmetic overflows or divides by zero"),
        (".scope s", "1, `.scope s`: `.scope` and `.end` do not pair up"),
    ] {
        let error = link(Cpu::Z80, text, 0, 0x8000, 0).unwrap_err();
        assert_eq!(error.to_string(), format!("assembly line {message}"));
    }
}

#[test]
fn what_does_not_fit_says_by_how_much() {
    let text = ".ram v, 16 // .zp w, 4 // .word 1, 2";
    let message = |cpu, org, ram, zp| link(cpu, text, org, ram, zp).unwrap_err().to_string();
    assert!(link(Cpu::Mos6502, text, 0xFFFC, 0xFFEC, 0xFC).is_ok());
    assert_eq!(
        message(Cpu::Mos6502, 0xFFFF, 0x200, 0),
        "the image takes 4 bytes from $FFFF, which is 3 past the end of memory; lower --org or make it smaller"
    );
    assert_eq!(
        message(Cpu::Mos6502, 0x8000, 0x7FF1, 0),
        "work RAM ($7FF1 to $8000) overlaps the image ($8000 to $8003); move one with --ram or --org"
    );
    assert!(message(Cpu::Mos6502, 0x8000, 0x200, 0xFE).contains("2 past the end of zero page"));
    assert!(message(Cpu::Sm83, 0, 0xC000, 0xFFFC).contains("1 past the end of HRAM"));
}

#[test]
fn an_undefined_parameter_is_an_error() {
    let error = render("nop\n#if missing\n#endif\n", minijinja::context! {}).unwrap_err();
    assert!(error.to_string().ends_with("`#if missing`"), "{error}");
}

#[test]
fn no_text_causes_a_panic() {
    const PIECES: &str = "ld lda jr bne ldh bit rst im a hl ix sp x y v w v: w: = , , ( ) [ ] # + - * / << >> $ % 0 1 \
        65535 2147483647 lo( hi( .byte .word .ram .zp .scope .end .export .data ; é \r \n \n \n";
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(7);
    let mut linked = 0;
    for _ in 0..20_000 {
        let words: Vec<_> =
            (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let text = words.join(if random.bool() { " " } else { "" });
        linked +=
            Cpu::ALL.iter().filter(|&&cpu| link(cpu, &text, 0x100, 0, 0xFF80).is_ok()).count();
    }
    assert!(linked > 1000, "only {linked} of the texts were programs");
    assert!(link(Cpu::Z80, &format!(".byte {}", "(".repeat(100_000)), 0, 0, 0).is_err());
}

#[test]
fn no_damage_to_a_real_program_causes_a_panic() {
    const SPLICES: [&str; 12] =
        ["", "-", "(", ")", ",", "\n", "é", "*65536", "<<31", "/0", "-2147483647-1", "\n.end\n"];
    let mut random = fastrand::Rng::with_seed(11);
    for (cpu, whole) in [
        (Cpu::Z80, include_str!("printers/programs/z80.asm")),
        (Cpu::Mos6502, include_str!("printers/programs/6502.asm")),
        (Cpu::Sm83, include_str!("printers/programs/sm83.asm")),
    ] {
        let mut parsed = 0;
        for _ in 0..3000 {
            let mut text = whole.to_owned();
            for _ in 0..random.usize(1..4) {
                let start = text.floor_char_boundary(random.usize(..text.len()));
                let end = text.floor_char_boundary(start + random.usize(..3));
                text.replace_range(start..end, SPLICES[random.usize(..SPLICES.len())]);
            }
            let Ok(program) = Program::parse(cpu, &text) else { continue };
            parsed += 1;
            let _ = program.link(&Placement {
                org: random.u16(..),
                ram: random.u16(..),
                zp: random.u16(..),
            });
            for dialect in Dialect::ALL.into_iter().filter(|dialect| dialect.assembles(cpu)) {
                program.print(dialect, &PrintOptions::default());
            }
        }
        assert!(parsed > 100, "only {parsed} of the texts were programs");
    }
}

#[test]
fn the_sm83_adds_a_signed_byte_to_its_stack_pointer() {
    let text = "add sp,2 // add sp,-2 // ADD SP, 127 // ld hl,sp-128";
    assert_eq!(
        link(Cpu::Sm83, text, 0, 0, 0).unwrap(),
        [0xE8, 2, 0xE8, 0xFE, 0xE8, 127, 0xF8, 128]
    );
    assert!(link(Cpu::Sm83, "add sp,128", 0, 0, 0).is_err());
}
