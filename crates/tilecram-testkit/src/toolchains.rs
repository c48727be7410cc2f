//! The real C compilers.

use tilecram_asm::{Arguments, BusAccess, Cpu, Device, Emulator, Placement, Program, byte_lines};

use crate::Scratch;

/// How the names of SDCC's assemblers end.
fn port(cpu: Cpu) -> &'static str {
    if cpu == Cpu::Z80 { "z80" } else { "gb" }
}

/// Compiles `c` with SDCC or cc65, links it with `NAME.asm` for each of `names`, and runs its `void test(void)`.
/// The result is the bytes that it gave to `put`. Each `NAME.h` is included for it.
pub fn run_c(scratch: &Scratch, cpu: Cpu, names: &[&str], c: &str) -> Vec<u8> {
    let includes: String = names.iter().map(|name| format!("#include \"{name}.h\"\n")).collect();
    let program = format!("{includes}void put(uint8_t byte);\n{c}");
    if cpu == Cpu::Mos6502 {
        run_cc65(scratch, names, &program)
    } else {
        run_sdcc(scratch, cpu, names, &program)
    }
}

fn run_cc65(scratch: &Scratch, names: &[&str], program: &str) -> Vec<u8> {
    const MAIN: &str =
        "void put(uint8_t byte) { write(1, &byte, 1); }\nint main(void) { test(); return 0; }";
    scratch.write("test.c", format!("#include <unistd.h>\n{program}\n{MAIN}\n"));
    // The simulator's own layout has room in zero page for the compiler alone.
    let layout =
        std::fs::read_to_string("/usr/share/cc65/cfg/sim6502.cfg").expect("cc65's layouts");
    scratch.write("test.cfg", layout.replace("size = $001B", "size = $0100"));
    let sources: Vec<_> = names.iter().map(|name| format!("{name}.asm")).collect();
    scratch
        .quietly(&format!("cl65 -t sim6502 -C test.cfg -O -o test test.c {}", sources.join(" ")));
    let output =
        scratch.command("sim65").args(["-x", "1000000000", "test"]).output().expect("sim65");
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

fn run_sdcc(scratch: &Scratch, cpu: Cpu, names: &[&str], program: &str) -> Vec<u8> {
    const PUT: &str = "void put(uint8_t byte) { *(volatile uint8_t *)0x10 = byte; }";
    scratch.write("test.c", format!("{program}\n{PUT}\n"));
    scratch
        .write("start.asm", " .globl _test\n .area _CODE\n jp _test\n .area _DATA\n .area _HRAM\n");
    for name in ["start"].iter().chain(names) {
        scratch.quietly(&format!("sdas{} -o {name}.rel {name}.asm", port(cpu)));
    }
    let sdcc = if cpu == Cpu::Z80 { "sdcc -mz80 --reserve-regs-iy" } else { "sdcc -msm83" };
    let objects: String = names.iter().map(|name| format!(" {name}.rel")).collect();
    let layout = "--no-std-crt0 --code-loc 0x200 --data-loc 0xC000 -Wl-b_HRAM=0xFF80";
    scratch.quietly(&format!("{sdcc} -c test.c"));
    scratch.quietly(&format!("{sdcc} {layout} -o test.ihx start.rel test.rel{objects}"));
    scratch.quietly("makebin -p test.ihx test.bin");

    let program = Program::parse(cpu, &byte_lines(&scratch.read("test.bin"))).expect("bytes");
    let mut emulator =
        Emulator::new(&program.link(&Placement { org: 0, ram: 0, zp: 0 }).expect("room"));
    emulator.allow(0xC000, 0x4000);
    emulator.map(0x10, 1);
    let mut output = Output(Vec::new());
    emulator.call_with(0x200, Arguments::default(), 1 << 32, &mut output).expect("a clean run");
    output.0
}

struct Output(Vec<u8>);

impl Device for Output {
    fn read(&mut self, _: BusAccess) -> u8 {
        0
    }

    fn write(&mut self, _: BusAccess, value: u8) {
        self.0.push(value);
    }
}
