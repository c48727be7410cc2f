//! Random signatures, called from the real compilers.

use tilecram_asm::{Cpu, Dialect, Module};
use tilecram_testkit::{Scratch, toolchains};

use super::{CType, Function, Place};
use crate::source::SourceOptions;
use tilecram_target::Target;

/// A routine that logs its arguments and returns a constant, with a call to it and what that must print.
#[derive(Default)]
struct Cases {
    functions: Vec<Function>,
    text: String,
    calls: String,
    expected: Vec<u8>,
}

/// A place that shares no register with `taken`.
fn place(cpu: Cpu, kind: CType, taken: &mut String, random: &mut fastrand::Rng) -> Option<Place> {
    let choices = match (cpu, kind) {
        (Cpu::Mos6502, CType::U8) => "a x y",
        (Cpu::Mos6502, _) => "xa ya ax ay xy yx",
        (_, CType::U8) => "a b c d e h l",
        _ => "bc de hl",
    };
    let free: Vec<_> =
        choices.split(' ').filter(|names| !names.contains(|name| taken.contains(name))).collect();
    if cpu == Cpu::Mos6502 && (free.is_empty() || random.bool()) {
        taken.push('.');
        return Some(Place::Variable(format!("cell{}", taken.matches('.').count())));
    }
    random.choice(free).inspect(|names| taken.push_str(names)).map(Place::Registers)
}

/// Each byte of a place, low first, as a register's name or an address.
fn bytes(place: &Place, kind: CType) -> Vec<String> {
    match place {
        Place::Registers(names) => names.chars().rev().map(String::from).collect(),
        Place::Variable(name) => {
            (0..kind.size()).map(|offset| format!("{name}+{offset}")).collect()
        }
        Place::Carry => Vec::new(),
    }
}

impl Cases {
    fn add(&mut self, cpu: Cpu, random: &mut fastrand::Rng) {
        let label = format!("f{}", self.functions.len());
        let mut function = Function::new(&label, "A test.");
        let (mut taken, mut arguments, mut logged) = (String::new(), Vec::new(), Vec::new());
        for number in 0..random.usize(..5) {
            let kind = if random.bool() { CType::U8 } else { CType::U16 };
            let Some(place) = place(cpu, kind, &mut taken, random) else { break };
            let value = random.u16(..) >> (16 - 8 * kind.size());
            logged.extend(bytes(&place, kind).into_iter().zip(value.to_le_bytes()));
            arguments.push(format!("{value}u"));
            function = function.parameter(&format!("p{number}"), kind, place);
        }
        self.text += &format!("{label}:\n{}", log(cpu, &logged));
        self.calls += &format!(
            "r = {label}({}); put(r); put(r >> 8); show({});\n",
            arguments.join(", "),
            logged.len()
        );

        let kind = if random.bool() { CType::U8 } else { CType::U16 };
        let place = place(cpu, kind, &mut String::new(), random)
            .filter(|_| kind != CType::U8 || random.u8(..4) > 0);
        let place = place.unwrap_or(Place::Carry);
        let value =
            if place == Place::Carry { 1 } else { random.u16(..) >> (16 - 8 * kind.size()) };
        self.text += &give(cpu, bytes(&place, kind).into_iter().zip(value.to_le_bytes()));
        self.expected
            .extend(value.to_le_bytes().into_iter().chain(logged.iter().map(|entry| entry.1)));
        self.functions.push(function.returns(kind, place));
    }
}

fn log(cpu: Cpu, logged: &[(String, u8)]) -> String {
    // A goes first, since the others pass through it.
    let mut order: Vec<_> = logged.iter().enumerate().collect();
    order.sort_by_key(|(_, entry)| entry.0 != "a");
    let line = |(at, (from, _)): (usize, &(String, u8))| match cpu {
        Cpu::Z80 => format!("ld a,{from}\nld (log+{at}),a\n"),
        Cpu::Sm83 => format!("ld a,{from}\nld [log+{at}],a\n"),
        Cpu::Mos6502 if from.len() == 1 => format!("st{from} log+{at}\n"),
        Cpu::Mos6502 => format!("lda {from}\nsta log+{at}\n"),
    };
    order.into_iter().map(line).collect()
}

fn give(cpu: Cpu, result: impl Iterator<Item = (String, u8)>) -> String {
    let line = |(to, value): (String, u8)| match cpu {
        Cpu::Mos6502 if to.len() == 1 => format!("ld{to} #{value}\n"),
        Cpu::Mos6502 => format!("lda #{value}\nsta {to}\nlda #$EE\n"),
        _ => format!("ld {to},{value}\n"),
    };
    let (before, after) =
        if cpu == Cpu::Mos6502 { ("ldx #$EE\n", "sec\nrts\n") } else { ("", "scf\nret\n") };
    format!("{before}{}{after}", result.map(line).collect::<String>())
}

#[test]
#[ignore = "needs sdcc and cc65"]
fn any_signature_reaches_its_routine_and_comes_back() {
    for (target, sdcccall, asm) in [
        (Target::Z80, None, None),
        (Target::Z80, Some(0), None),
        (Target::Z80, None, Some(Dialect::Z88dk)),
        (Target::Sm83, None, None),
        (Target::Sm83, Some(0), None),
        (Target::Mos6502, None, None),
    ] {
        let cpu = target.processor().unwrap().cpu;
        let mut cases = Cases { text: ".ram log, 8\n.export log\n".into(), ..Cases::default() };
        if cpu == Cpu::Mos6502 {
            cases.text.extend(
                (1..5).map(|number| format!(".zp cell{number}, 2\n.export cell{number}\n")),
            );
        }
        let mut random = fastrand::Rng::with_seed(3);
        (0..80).for_each(|_| cases.add(cpu, &mut random));

        let scratch = Scratch::default();
        let flags = SourceOptions { c: true, sdcccall, asm, ..SourceOptions::default() };
        let mut toolchain = flags.toolchain(target, "t".as_ref()).unwrap();
        if asm.is_some() {
            // Any SDCC has z88dk's convention, but needs its own assembler.
            toolchain.dialect = Dialect::Sdas;
        }
        let module = Module::parse(cpu, &cases.text).unwrap();
        for (path, contents) in toolchain.emit(&module, &cases.functions).unwrap().files.iter() {
            scratch.write(path.to_str().unwrap(), contents);
        }
        let c = format!(
            "uint16_t r;
             void show(uint8_t count) {{ uint8_t i; for (i = 0; i < count; i++) put(t_log[i]); }}
             void test(void) {{ {} }}",
            cases.calls.replace("r = f", "r = t_f")
        );
        assert_eq!(
            toolchains::run_c(&scratch, cpu, &["t"], &c),
            cases.expected,
            "{target} {sdcccall:?} {asm:?}"
        );
    }
}
