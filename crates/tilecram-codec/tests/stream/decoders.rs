//! Every decoder, run on its CPU.

use fastrand::Rng;
use tilecram_asm::{Arguments, Cpu, Emulator, Image, Module, Placement, Program};
use tilecram_codec::stream::{Extent, Format};
use tilecram_codec::{Effort, Routine};

use crate::samples::{formats, inputs};

fn link(cpu: Cpu, routine: &Routine) -> Image {
    let pointers =
        if cpu == Cpu::Mos6502 { ".zp src, 2\n.zp dest, 2\n.zp length, 2\n" } else { "" };
    let mut module = Module::parse(cpu, pointers).unwrap();
    let program = Program::new(cpu, module.append(&routine.module(cpu).unwrap()));
    let zp = if cpu == Cpu::Sm83 { 0xFF80 } else { 0x10 };
    program.and_then(|program| program.link(&Placement { org: 0x400, ram: 0x300, zp })).unwrap()
}

/// Unpacks in place, with the least gap that the reference decoder allows. Returns the cycles taken.
fn prove(
    format: Format,
    routine: &Routine,
    image: &Image,
    stream: &[u8],
    data: &[u8],
    dest: u16,
) -> u64 {
    let length = data.len() as u16;
    let room = data.len() + format.measure(stream, Extent::Exactly(data.len())).unwrap().gap;
    let src = dest + (room - stream.len()) as u16;
    let mut emulator = Emulator::new(image);
    emulator.allow(dest, data.len());
    emulator.write(src, stream);
    let mut arguments = Arguments::default();
    if image.cpu == Cpu::Mos6502 {
        emulator.write(0x10, [src, dest, length].map(u16::to_le_bytes).as_flattened());
    } else {
        (arguments.hl, arguments.de) = (Some(src), Some(dest));
        arguments.bc = routine.takes_length.then_some(length);
    }
    let what = format!("{} on {:?}, {length} bytes", routine.name, image.cpu);
    let call = emulator
        .call(0x400, arguments, 50_000_000)
        .unwrap_or_else(|fault| panic!("{what}: {fault}"));
    assert!(emulator.read(dest, data.len()) == data, "{what}");
    if routine.takes_length {
        let after = match image.cpu {
            Cpu::Mos6502 => u16::from_le_bytes(emulator.read(0x10, 2).try_into().unwrap()),
            _ => call.registers.hl,
        };
        assert_eq!(after, src + stream.len() as u16, "{what}");
    }
    call.cycles
}

#[test]
fn every_decoder_unpacks_in_place_and_the_larger_ones_are_faster() {
    let (inputs, mut rng) = (inputs(), Rng::with_seed(6));
    for format in formats() {
        let format = format.settled(inputs.iter().map(Vec::as_slice));
        if format.routines(Cpu::Z80).is_empty() {
            continue;
        }
        let streams = Vec::from_iter(
            inputs.iter().map(|data| format.compress(data, Effort::default()).unwrap()),
        );
        for cpu in Cpu::ALL {
            let mut previous = (0, u64::MAX);
            for routine in format.routines(cpu) {
                let image = link(cpu, &routine);
                let cycles = (streams.iter().zip(&inputs))
                    .map(|(stream, data)| {
                        prove(format, &routine, &image, stream, data, rng.u16(0x800..0xA00))
                    })
                    .sum();
                println!("{} {cpu:?} {} {cycles}", routine.name, image.bytes.len());
                assert!(image.bytes.len() > previous.0 && cycles < previous.1, "{}", routine.name);
                previous = (image.bytes.len(), cycles);
            }
        }
    }
}

#[test]
fn the_formats_that_are_searched_have_decoders_for_every_cpu() {
    for (format, cpu) in
        Format::with_decoders().flat_map(|format| Cpu::ALL.map(|cpu| (format, cpu)))
    {
        assert!(!format.settled([]).routines(cpu).is_empty(), "{format} on {cpu:?}");
    }
    assert_eq!(link(Cpu::Z80, &Format::Zx0.routines(Cpu::Z80)[0]).bytes.len(), 68);
}
