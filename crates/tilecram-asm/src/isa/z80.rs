//! The Z80's documented instructions.

use super::{Table, coded};
use crate::Cpu;

const REGISTERS: &str = "b c d e h l (hl) a";

#[rustfmt::skip]
const PLAIN: &[(&str, u8)] = &[
    ("nop", 0x00), ("ex af,af'", 0x08), ("djnz near", 0x10), ("jr near", 0x18),
    ("ld (bc),a", 0x02), ("ld a,(bc)", 0x0A), ("ld (de),a", 0x12), ("ld a,(de)", 0x1A),
    ("ld (far),a", 0x32), ("ld a,(far)", 0x3A), ("halt", 0x76), ("jp far", 0xC3), ("rst vector", 0xC7),
    ("ret", 0xC9), ("call far", 0xCD), ("out (n),a", 0xD3), ("exx", 0xD9), ("in a,(n)", 0xDB),
    ("ex de,hl", 0xEB), ("di", 0xF3), ("ei", 0xFB),
];

/// These follow $ED.
#[rustfmt::skip]
const EXTENDED: &[(&str, u8)] = &[
    ("neg", 0x44), ("retn", 0x45), ("im mode", 0x46), ("reti", 0x4D), ("rrd", 0x67), ("rld", 0x6F),
    ("ld i,a", 0x47), ("ld r,a", 0x4F), ("ld a,i", 0x57), ("ld a,r", 0x5F),
    ("ldi", 0xA0), ("cpi", 0xA1), ("ini", 0xA2), ("outi", 0xA3),
    ("ldd", 0xA8), ("cpd", 0xA9), ("ind", 0xAA), ("outd", 0xAB),
    ("ldir", 0xB0), ("cpir", 0xB1), ("inir", 0xB2), ("otir", 0xB3),
    ("lddr", 0xB8), ("cpdr", 0xB9), ("indr", 0xBA), ("otdr", 0xBB),
];

pub(super) fn table() -> Table {
    let mut table = Table::new(Cpu::Z80);
    for &(pattern, opcode) in PLAIN {
        table.add(pattern, &[opcode]);
    }
    for (code, name) in coded("rlca rrca rla rra daa cpl scf ccf", 8) {
        table.add(name, &[0x07 | code]);
    }
    for (code, condition) in coded("nz z nc c po pe p m", 8) {
        table.add(&format!("ret {condition}"), &[0xC0 | code]);
        table.add(&format!("jp {condition},far"), &[0xC2 | code]);
        table.add(&format!("call {condition},far"), &[0xC4 | code]);
    }
    for (code, condition) in coded("nz z nc c", 8) {
        table.add(&format!("jr {condition},near"), &[0x20 | code]);
    }
    bytes(&mut table);
    words(&mut table);
    extended(&mut table);
    table
}

/// Adds a form and, if it uses HL or (HL), the same with IX and IY.
fn add_indexed(table: &mut Table, pattern: &str, opcode: &[u8]) {
    table.add(pattern, opcode);
    for (prefix, index) in [(0xDD, "ix"), (0xFD, "iy")] {
        let indexed = if pattern.starts_with("jp") {
            pattern.replace("hl", index)
        } else {
            pattern.replace("(hl)", "(hl+disp)").replace("hl", index)
        };
        if indexed != pattern {
            table.add(&indexed, &[&[prefix], opcode].concat());
        }
    }
}

fn bytes(table: &mut Table) {
    const ARITHMETIC: [&str; 8] =
        ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];
    let mut add = |pattern: String, opcode: &[u8]| add_indexed(table, &pattern, opcode);
    for (code, register) in coded(REGISTERS, 1) {
        add(format!("inc {register}"), &[0x04 | code << 3]);
        add(format!("dec {register}"), &[0x05 | code << 3]);
        add(format!("ld {register},n"), &[0x06 | code << 3]);
        for (to, target) in coded(REGISTERS, 8).filter(|&(to, _)| to | code != 0x36) {
            add(format!("ld {target},{register}"), &[0x40 | to | code]);
        }
        for (operation, start) in (0..).zip(ARITHMETIC) {
            add(format!("{start}{register}"), &[0x80 | operation << 3 | code]);
        }
        for (operation, name) in coded("rlc rrc rl rr sla sra", 8).chain([(0x38, "srl")]) {
            add(format!("{name} {register}"), &[0xCB, operation | code]);
        }
        for (operation, name) in coded("bit res set", 0x40) {
            add(format!("{name} bit,{register}"), &[0xCB, (0x40 + operation) | code]);
        }
    }
    for (operation, start) in (0..).zip(ARITHMETIC) {
        add(format!("{start}n"), &[0xC6 | operation << 3]);
    }
}

fn words(table: &mut Table) {
    let mut add = |pattern: &str, opcode: u8| add_indexed(table, pattern, &[opcode]);
    for (code, pair) in coded("bc de hl sp", 16) {
        add(&format!("ld {pair},nn"), 0x01 | code);
        add(&format!("inc {pair}"), 0x03 | code);
        add(&format!("add hl,{pair}"), 0x09 | code);
        add(&format!("dec {pair}"), 0x0B | code);
    }
    for (code, pair) in coded("bc de hl af", 16) {
        add(&format!("pop {pair}"), 0xC1 | code);
        add(&format!("push {pair}"), 0xC5 | code);
    }
    add("ld (far),hl", 0x22);
    add("ld hl,(far)", 0x2A);
    add("ex (sp),hl", 0xE3);
    add("jp (hl)", 0xE9);
    add("ld sp,hl", 0xF9);
}

fn extended(table: &mut Table) {
    let mut add = |pattern: &str, opcode: u8| table.add(pattern, &[0xED, opcode]);
    for &(pattern, opcode) in EXTENDED {
        add(pattern, opcode);
    }
    for (code, register) in coded(REGISTERS, 8).filter(|&(_, name)| name != "(hl)") {
        add(&format!("in {register},(c)"), 0x40 | code);
        add(&format!("out (c),{register}"), 0x41 | code);
    }
    for (code, pair) in coded("bc de hl sp", 16) {
        add(&format!("sbc hl,{pair}"), 0x42 | code);
        add(&format!("adc hl,{pair}"), 0x4A | code);
        if pair != "hl" {
            add(&format!("ld (far),{pair}"), 0x43 | code);
            add(&format!("ld {pair},(far)"), 0x4B | code);
        }
    }
}
