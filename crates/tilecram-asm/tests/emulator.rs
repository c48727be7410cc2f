//! Routines run, and each breach of the decoder contract is caught.

use tilecram_asm::{
    Arguments, BusAccess, Call, Cpu, Device, Emulator, Fault, Placement, Program, byte_lines,
    render,
};

fn emulator(cpu: Cpu, text: &str) -> Emulator {
    let zp = if cpu == Cpu::Sm83 { 0xFF80 } else { 0x10 };
    let program = Program::parse(cpu, text).unwrap();
    Emulator::new(&program.link(&Placement { org: 0x4000, ram: 0xC000, zp }).unwrap())
}

fn call(cpu: Cpu, lines: &str) -> Result<Call, Fault> {
    emulator(cpu, &lines.replace(" / ", "\n")).call(0x4000, Arguments::default(), 10_000)
}

#[test]
fn each_cpu_copies_a_table_to_a_free_gap() {
    const TEMPLATE: &str = "
#if cpu == '6502'
    .zp dest, 2
    ldy #{{ count - 1 }}
loop: lda table,y
    sta (dest),y
    dey
    bpl loop
    rts
#elif cpu == 'z80'
    ld hl,table
    ld bc,{{ count }}
    ldir
    ret
#else
    ld hl,table
  #for _ in range(count)
    ld a,[hl+]
    ld [de],a
    inc de
  #endfor
    ret
#endif
    .data
table:
{{ bytes }}";
    for (cpu, cycles) in [(Cpu::Z80, 88), (Cpu::Mos6502, 52), (Cpu::Sm83, 25)] {
        let bytes = byte_lines(&[7, 8, 9]);
        let text = render(TEMPLATE, minijinja::context! { cpu, count => 3, bytes }).unwrap();
        let mut emulator = emulator(cpu, &text);
        let dest = emulator.free_gap(3).unwrap();
        emulator.allow(dest, 3);
        emulator.write(0x10, &dest.to_le_bytes());
        let call =
            emulator.call(0x4000, Arguments { de: Some(dest), ..Arguments::default() }, 1000);
        assert_eq!(call.map(|call| (call.elapsed, call.stack)), Ok((cycles, 0)), "{cpu}");
        assert_eq!(emulator.read(dest, 3), [7, 8, 9]);
    }
}

#[test]
fn stack_depth_is_measured() {
    for (cpu, text, depth) in [
        (Cpu::Z80, "push ix / call inner / pop ix / inner: ret", 4),
        (Cpu::Sm83, "push af / call inner / pop af / inner: ret", 4),
        (Cpu::Mos6502, "pha / jsr inner / pla / inner: rts", 3),
    ] {
        assert_eq!(call(cpu, text).unwrap().stack, depth);
    }
}

#[test]
fn breaches_of_the_contract_are_faults() {
    let reserved = |register| Fault::ReservedRegister { register, pc: 0x4000 };
    for (cpu, text, fault) in [
        (Cpu::Z80, ".ram v, 1 / ld (v),hl", Fault::StrayWrite { address: 0xC001, pc: 0x4000 }),
        (Cpu::Mos6502, "me: sta me", Fault::RomWrite { address: 0x4000, pc: 0x4000 }),
        (Cpu::Z80, "exx / exx / ret", reserved("the shadow registers")),
        (Cpu::Z80, "inc iy / dec iy / ret", reserved("IY")),
        (Cpu::Z80, "ld i,a / ret", reserved("I")),
        (Cpu::Z80, "inc ix / ret", Fault::IxNotRestored),
        (Cpu::Z80, "ld sp,$4000", Fault::StackPointer { pc: 0x4000 }),
        (Cpu::Sm83, "ld hl,sp-1 / ld [hl],a", Fault::BelowStackPointer { pc: 0x4002 }),
        (Cpu::Mos6502, "tsx / sta $100,x", Fault::BelowStackPointer { pc: 0x4001 }),
        (Cpu::Z80, "ld bc,7 / out (c),a", Fault::StrayPort { port: 7, pc: 0x4003 }),
        (Cpu::Sm83, "nop", Fault::StrayJump { target: 0x4001, pc: 0x4000 }),
        (Cpu::Sm83, ".byte $D3", Fault::IllegalOpcode { pc: 0x4000 }),
        (Cpu::Mos6502, "me: jmp me", Fault::CycleLimit(10_000)),
    ] {
        assert_eq!(call(cpu, text), Err(fault), "{text}");
    }
}

#[test]
fn what_was_popped_is_gone() {
    let text = "ld hl,1234 / push hl / pop hl / dec sp / dec sp / pop de / ret";
    assert_ne!(call(Cpu::Z80, text).unwrap().registers.de, 1234);
}

#[test]
fn only_6502_reads_pay_for_crossing_a_page() {
    let cycles = |line| call(Cpu::Mos6502, &format!(".ram v, 1 / ldx #1 / {line} v-1,x / rts"));
    for (mnemonic, expected) in [("lda", 5), ("sta", 5), ("inc", 7), ("ror", 7)] {
        assert_eq!(cycles(mnemonic).unwrap().elapsed, 2 + expected + 6, "{mnemonic}");
    }
}

#[test]
fn a_device_sees_each_access_and_its_cycle() {
    struct Log(Vec<(u16, u64)>);
    impl Device for Log {
        fn read(&mut self, access: BusAccess) -> u8 {
            self.0.push((access.address & 0xFF, access.cycle));
            42
        }
        fn write(&mut self, access: BusAccess, value: u8) {
            assert_eq!(value, 42);
            self.read(access);
        }
    }
    for (cpu, text, log) in [
        (Cpu::Z80, "in a,(2)\nout (7),a\nret", [(2, 11), (7, 22)]),
        (Cpu::Mos6502, "lda $2002\nsta $2007\nrts", [(2, 4), (7, 8)]),
        (Cpu::Sm83, "ld a,[$2002]\nld [$2007],a\nret", [(2, 4), (7, 8)]),
    ] {
        let (mut emulator, mut device) = (emulator(cpu, text), Log(Vec::new()));
        emulator.map(0x2000, 8);
        emulator.call_with(0x4000, Arguments::default(), 100, &mut device).unwrap();
        assert_eq!(device.0, log);
    }
}
