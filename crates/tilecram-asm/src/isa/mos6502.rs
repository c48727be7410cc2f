//! The 6502's documented instructions.

use super::{Table, coded};
use crate::Cpu;

#[rustfmt::skip]
const IRREGULAR: &[(&str, u8)] = &[
    ("brk", 0x00), ("jsr far", 0x20), ("rti", 0x40), ("rts", 0x60), ("jmp far", 0x4C), ("jmp (far)", 0x6C),
    ("txa", 0x8A), ("txs", 0x9A), ("tax", 0xAA), ("tsx", 0xBA), ("dex", 0xCA), ("nop", 0xEA),
    ("bit zp", 0x24), ("bit far", 0x2C),
    ("sty zp", 0x84), ("sty far", 0x8C), ("sty zp,x", 0x94),
    ("stx zp", 0x86), ("stx far", 0x8E), ("stx zp,y", 0x96),
    ("ldy #n", 0xA0), ("ldy zp", 0xA4), ("ldy far", 0xAC), ("ldy zp,x", 0xB4), ("ldy far,x", 0xBC),
    ("ldx #n", 0xA2), ("ldx zp", 0xA6), ("ldx far", 0xAE), ("ldx zp,y", 0xB6), ("ldx far,y", 0xBE),
    ("cpy #n", 0xC0), ("cpy zp", 0xC4), ("cpy far", 0xCC),
    ("cpx #n", 0xE0), ("cpx zp", 0xE4), ("cpx far", 0xEC),
];

pub(super) fn table() -> Table {
    let mut table = Table::new(Cpu::Mos6502);
    for &(pattern, opcode) in IRREGULAR {
        table.add(pattern, &[opcode]);
    }
    for (code, name) in coded("php clc plp sec pha cli pla sei dey tya tay clv iny cld inx sed", 16)
    {
        table.add(name, &[0x08 | code]);
    }
    for (code, name) in coded("bpl bmi bvc bvs bcc bcs bne beq", 32) {
        table.add(&format!("{name} near"), &[0x10 | code]);
    }
    for (code, name) in coded("ora and eor adc sta lda cmp sbc", 32) {
        for (mode, operand) in coded("(zp,x) zp #n far (zp),y zp,x far,y far,x", 4) {
            if (name, operand) != ("sta", "#n") {
                table.add(&format!("{name} {operand}"), &[0x01 | code | mode]);
            }
        }
    }
    for (code, name) in coded("asl rol lsr ror", 32) {
        table.add(&format!("{name} a"), &[0x0A | code]);
        table.alias(name, &format!("{name} a"));
    }
    for (code, name) in coded("asl rol lsr ror", 32).chain([(0xC0, "dec"), (0xE0, "inc")]) {
        for (mode, operand) in coded("zp far zp,x far,x", 8) {
            table.add(&format!("{name} {operand}"), &[0x06 | code | mode]);
        }
    }
    table
}
