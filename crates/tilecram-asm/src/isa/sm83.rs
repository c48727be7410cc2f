//! The SM83's instructions.

use super::{Table, coded};
use crate::Cpu;

const REGISTERS: &str = "b c d e h l [hl] a";
const ARITHMETIC: &str = "add adc sub sbc and xor or cp";

#[rustfmt::skip]
const PLAIN: &[(&str, u8)] = &[
    ("nop", 0x00), ("ld [far],sp", 0x08), ("jr near", 0x18), ("halt", 0x76), ("jp far", 0xC3),
    ("rst vector", 0xC7), ("ret", 0xC9), ("call far", 0xCD), ("reti", 0xD9),
    ("ldh [high],a", 0xE0), ("ldh [c],a", 0xE2), ("add sp,disp", 0xE8), ("jp hl", 0xE9), ("ld [far],a", 0xEA),
    ("ldh a,[high]", 0xF0), ("ldh a,[c]", 0xF2), ("ld hl,sp+disp", 0xF8), ("ld sp,hl", 0xF9), ("ld a,[far]", 0xFA),
    ("di", 0xF3), ("ei", 0xFB),
];

pub(super) fn table() -> Table {
    let mut table = Table::new(Cpu::Sm83);
    for &(pattern, opcode) in PLAIN {
        table.add(pattern, &[opcode]);
    }
    table.add("stop", &[0x10, 0x00]);
    for (code, name) in coded("rlca rrca rla rra daa cpl scf ccf", 8) {
        table.add(name, &[0x07 | code]);
    }
    for (code, condition) in coded("nz z nc c", 8) {
        table.add(&format!("jr {condition},near"), &[0x20 | code]);
        table.add(&format!("ret {condition}"), &[0xC0 | code]);
        table.add(&format!("jp {condition},far"), &[0xC2 | code]);
        table.add(&format!("call {condition},far"), &[0xC4 | code]);
    }
    bytes(&mut table);
    words(&mut table);
    aliases(&mut table);
    table
}

fn bytes(table: &mut Table) {
    for (code, register) in coded(REGISTERS, 1) {
        table.add(&format!("inc {register}"), &[0x04 | code << 3]);
        table.add(&format!("dec {register}"), &[0x05 | code << 3]);
        table.add(&format!("ld {register},n"), &[0x06 | code << 3]);
        for (to, target) in coded(REGISTERS, 8).filter(|&(to, _)| to | code != 0x36) {
            table.add(&format!("ld {target},{register}"), &[0x40 | to | code]);
        }
        for (operation, name) in coded(ARITHMETIC, 8) {
            table.add(&format!("{name} a,{register}"), &[0x80 | operation | code]);
        }
        for (operation, name) in coded("rlc rrc rl rr sla sra swap srl", 8) {
            table.add(&format!("{name} {register}"), &[0xCB, operation | code]);
        }
        for (operation, name) in coded("bit res set", 0x40) {
            table.add(&format!("{name} bit,{register}"), &[0xCB, (0x40 + operation) | code]);
        }
    }
    for (operation, name) in coded(ARITHMETIC, 8) {
        table.add(&format!("{name} a,n"), &[0xC6 | operation]);
    }
}

fn words(table: &mut Table) {
    for (code, pair) in coded("bc de hl sp", 16) {
        table.add(&format!("ld {pair},nn"), &[0x01 | code]);
        table.add(&format!("inc {pair}"), &[0x03 | code]);
        table.add(&format!("add hl,{pair}"), &[0x09 | code]);
        table.add(&format!("dec {pair}"), &[0x0B | code]);
    }
    for (code, pointer) in coded("bc de hl+ hl-", 16) {
        table.add(&format!("ld [{pointer}],a"), &[0x02 | code]);
        table.add(&format!("ld a,[{pointer}]"), &[0x0A | code]);
    }
    for (code, pair) in coded("bc de hl af", 16) {
        table.add(&format!("pop {pair}"), &[0xC1 | code]);
        table.add(&format!("push {pair}"), &[0xC5 | code]);
    }
}

fn aliases(table: &mut Table) {
    for name in ARITHMETIC.split(' ') {
        for source in REGISTERS.split(' ').chain(["n"]) {
            table.alias(&format!("{name} {source}"), &format!("{name} a,{source}"));
        }
    }
    for (other, known) in [("hli", "hl+"), ("hld", "hl-")] {
        table.alias(&format!("ld [{other}],a"), &format!("ld [{known}],a"));
        table.alias(&format!("ld a,[{other}]"), &format!("ld a,[{known}]"));
    }
}
