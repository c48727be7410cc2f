//! Our SM83 core, against recorded single steps and on what those leave out.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};

use serde_json::Value;
use tilecram_asm::sm83::{Bus, Sm83};

#[derive(Debug, PartialEq)]
enum Cycle {
    Read(u16, u8),
    Write(u16, u8),
    Idle,
}

#[derive(Default)]
struct Recorder {
    memory: HashMap<u16, u8>,
    cycles: Vec<Cycle>,
    pending: u8,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        let value = self.memory.get(&address).copied().unwrap_or(0);
        self.cycles.push(Cycle::Read(address, value));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
        self.cycles.push(Cycle::Write(address, value));
    }

    fn idle(&mut self) {
        self.cycles.push(Cycle::Idle);
    }

    fn pending_interrupts(&mut self) -> u8 {
        self.pending
    }

    fn acknowledge_interrupt(&mut self, mask: u8) {
        self.pending &= !mask;
    }
}

fn number(value: &Value) -> u16 {
    value.as_u64().unwrap() as u16
}

fn state(json: &Value) -> (Sm83, HashMap<u16, u8>) {
    let [a, f, b, c, d, e, h, l] =
        ["a", "f", "b", "c", "d", "e", "h", "l"].map(|name| number(&json[name]) as u8);
    let (sp, pc, ime, enabling) =
        (number(&json["sp"]), number(&json["pc"]), json["ime"] == 1, json["ei"] == 1);
    let ram = json["ram"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| (number(&pair[0]), number(&pair[1]) as u8));
    (Sm83 { a, f, b, c, d, e, h, l, sp, pc, ime, enabling, ..Sm83::default() }, ram.collect())
}

fn cycle(json: &Value) -> Cycle {
    match json[2].as_str().unwrap() {
        "r-m" => Cycle::Read(number(&json[0]), number(&json[1]) as u8),
        "-wm" => Cycle::Write(number(&json[0]), number(&json[1]) as u8),
        _ => Cycle::Idle,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_corpus_step_matches_cycle_by_cycle() {
    let file = std::fs::File::open(tilecram_testkit::corpus("sm83-steps.jsonl.gz")).unwrap();
    let mut steps = 0;
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (mut cpu, memory) = state(&case["initial"]);
        let mut bus = Recorder { memory, ..Recorder::default() };
        let opcode = bus.memory[&cpu.pc];
        cpu.step(&mut bus).unwrap();
        let mut cycles: Vec<_> = case["cycles"].as_array().unwrap().iter().map(cycle).collect();
        // The records of `stop` and `halt` go on into the wait.
        if matches!(opcode, 0x10 | 0x76) {
            cycles.truncate(1);
            cpu.halted = false;
        }
        assert_eq!(
            ((cpu, bus.memory), bus.cycles),
            (state(&case["final"]), cycles),
            "{}",
            case["name"]
        );
        steps += 1;
    }
    assert!(steps >= 500, "only {steps} steps");
}

fn boot(code: &[u8]) -> (Sm83, Recorder) {
    let memory = (0..).zip(code.iter().copied()).collect();
    (Sm83 { sp: 0xD000, ..Sm83::default() }, Recorder { memory, ..Recorder::default() })
}

#[test]
fn an_interrupt_ends_halt_and_takes_five_cycles() {
    let (mut cpu, mut bus) = boot(&[0xFB, 0x76]);
    (0..4).for_each(|_| cpu.step(&mut bus).unwrap());
    assert!(cpu.halted);
    (bus.pending, bus.cycles) = (0b110, Vec::new());
    cpu.step(&mut bus).unwrap();
    assert_eq!((cpu.pc, cpu.ime, bus.pending, bus.cycles.len()), (0x48, false, 0b100, 5));
    assert_eq!(bus.memory[&cpu.sp], 2);
}

#[test]
fn ei_waits_one_instruction() {
    let (mut cpu, mut bus) = boot(&[0xFB, 0x3C, 0x3C]);
    bus.pending = 1;
    (0..3).for_each(|_| cpu.step(&mut bus).unwrap());
    assert_eq!((cpu.a, cpu.pc), (1, 0x40));
}

#[test]
fn halt_with_interrupts_off_and_one_pending_repeats_a_byte() {
    let (mut cpu, mut bus) = boot(&[0x76, 0x3C]);
    bus.pending = 1;
    (0..3).for_each(|_| cpu.step(&mut bus).unwrap());
    assert_eq!((cpu.a, cpu.pc), (2, 2));
}
