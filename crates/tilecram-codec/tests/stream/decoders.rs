//! Every decoder, run on its CPU.

use std::collections::HashSet;

use fastrand::Rng;
use tilecram_asm::{Arguments, Cpu, Emulator, Image, Module, Placement, Program};
use tilecram_codec::stream::{Extent, Format};
use tilecram_codec::{Access, Effort, Needs, Routine, Variant};
use tilecram_target::Target;

use crate::samples::{formats, inputs, mixture, noise};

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
}

const LZ: [Format; 3] = [Format::Zx0, Format::Aplib, Format::Nrv2b];

/// Inputs whose largest offset or length lies on each side of every limit of a trimmed decoder.
fn edges() -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(8);
    let mut inputs = vec![vec![9], b"abcdabcd".into(), b"abcdefgh-abcd.fgh".into()];
    for length in 254..=258 {
        inputs.extend([vec![5; length], Vec::from_iter((1..=length).map(|byte| byte as u8))]);
    }
    for limit in [127, 255, 1279, 3328, 31_999, 32_767] {
        for offset in limit..=limit + 2 {
            // Fresh noise, each piece twice, keeps the other offsets and all the lengths short.
            let mut data = noise(&mut rng, 20);
            while data.len() < offset {
                data.extend(noise(&mut rng, 40).repeat(2));
            }
            data.truncate(offset);
            data.extend_from_within(..20);
            inputs.push(data);
        }
    }
    inputs.extend([30, 100, 250].repeat(4).into_iter().map(|length| mixture(&mut rng, length)));
    inputs
}

/// Each decoder that the templates can give, as widely as it is claimed to serve.
fn every_variant(format: Format, cpu: Cpu) -> Vec<(Variant, Routine)> {
    let mut variants = Vec::new();
    for offset in [1, 129, 256, 257, 1280, 3329, 32_000] {
        for bits in 0..16 {
            let [long, repeats, first, singles] = [0, 1, 2, 3].map(|bit| bits >> bit & 1 != 0);
            let (length, first_offset) = (if long { 256 } else { 1 }, repeats && first);
            let needs = Needs { offset, length, repeats, first_offset, singles };
            variants.extend(format.variants(cpu, Access::Whole, needs));
        }
    }
    let mut seen = HashSet::new();
    variants.retain(|variant| seen.insert(variant.to_string()));
    let routine = |variant| (variant, format.routine(cpu, Access::Whole, variant).unwrap());
    variants.into_iter().map(routine).collect()
}

#[test]
fn every_trimmed_decoder_unpacks_all_that_it_claims_to() {
    let (inputs, mut rng) = (edges(), Rng::with_seed(9));
    for format in LZ {
        let pack = |data: &Vec<u8>| format.compress(data, Effort::LEAST).unwrap();
        let streams = Vec::from_iter(inputs.iter().map(pack));
        let needs = Vec::from_iter(streams.iter().map(|stream| format.needs([&stream[..]])));
        for offset in [128, 129, 255, 256, 257, 1279, 1280, 3328, 3329, 31_999, 32_000] {
            assert!(needs.iter().any(|needs| needs.offset == offset), "{format}, offset {offset}");
        }
        for length in [255, 256] {
            assert!(needs.iter().any(|needs| needs.length == length), "{format}, length {length}");
        }
        for cpu in Cpu::ALL {
            for (variant, routine) in every_variant(format, cpu) {
                let image = link(cpu, &routine);
                // The long inputs are slow, and tell nothing new about token kinds.
                let is_full = variant.needs.first_offset && variant.needs.singles;
                let is_wanted = |&at: &usize| {
                    variant.needs.covers(needs[at]) && (is_full || inputs[at].len() < 4000)
                };
                for at in (0..inputs.len()).filter(is_wanted) {
                    prove(
                        format,
                        &routine,
                        &image,
                        &streams[at],
                        &inputs[at],
                        rng.u16(0x800..0xA00),
                    );
                }
            }
        }
    }
}

#[test]
fn the_smallest_routine_serves_a_whole_set_of_streams() {
    let inputs = [b"abcdabcd".to_vec(), vec![0; 1000]];
    for (format, cpu) in LZ.into_iter().flat_map(|format| Cpu::ALL.map(|cpu| (format, cpu))) {
        let streams = inputs.each_ref().map(|data| format.compress(data, Effort::LEAST).unwrap());
        let smallest = |streams: &[Vec<u8>]| {
            format.smallest_routine(cpu, Access::Whole, streams.iter().map(Vec::as_slice)).unwrap()
        };
        let (both, general) = (smallest(&streams), format.routines(cpu).remove(0));
        for (stream, data) in streams.iter().zip(&inputs) {
            prove(format, &both, &link(cpu, &both), stream, data, 0x8F0);
        }
        let bytes = |routine: &Routine| link(cpu, routine).bytes.len();
        assert!(bytes(&smallest(&streams[..1])) < bytes(&general), "{format} on {cpu}");
        assert_eq!(smallest(&[vec![0xFF]]), general, "a damaged stream");
    }
    let to_vram = Access::Vram(Target::Sms.video.port.unwrap());
    assert!(Format::Zx0.smallest_routine(Cpu::Z80, to_vram, []).unwrap().name.ends_with("_vram"));
    assert_eq!(Format::Aplib.smallest_routine(Cpu::Z80, to_vram, []), None);
}

#[test]
fn lz_decoders_do_not_grow() {
    let typical = Needs { offset: 8192, length: 255, ..Needs::ALL };
    for (format, cpu, most) in [
        (Format::Zx0, Cpu::Z80, [69, 71]),
        (Format::Zx0, Cpu::Mos6502, [120, 140]),
        (Format::Zx0, Cpu::Sm83, [78, 87]),
        (Format::Aplib, Cpu::Z80, [138, 152]),
        (Format::Aplib, Cpu::Mos6502, [190, 225]),
        (Format::Aplib, Cpu::Sm83, [135, 157]),
    ] {
        let bytes = [typical, Needs::ALL].map(|needs| {
            let routine = format.routine(cpu, Access::Whole, Variant { rank: 0, needs }).unwrap();
            link(cpu, &routine).bytes.len()
        });
        println!("{format} {cpu} {bytes:?}");
        assert!(bytes[0] <= most[0] && bytes[1] <= most[1], "{format} on {cpu}: {bytes:?}");
    }
}
