//! Runs a draft's decoder in the emulator, and compares what it writes with the input.

use tilecram_asm::{Arguments, Cpu, Image, Machine, Placement, Program};

use super::{Candidate, Draft, Error, Job};

/// Far beyond any real decoder, so that only a runaway reaches it.
const CYCLES_PER_BYTE: u64 = 20_000;

pub fn prove(job: &Job<'_>, draft: Draft) -> Result<Candidate, Error> {
    let decoder = draft.decoder(job)?;
    let image = link(job, &draft, &Program::parse(job.cpu, &decoder.source())?)?;
    let wanted = draft.output(job.data);
    let failed = |fault: String| Error::Proof { pipeline: draft.pipeline.clone(), fault };

    let mut machine = Machine::new(&image);
    let length = job.dictionary.len() + wanted.len();
    let no_room =
        || Error::NoRoom { pipeline: draft.pipeline.clone(), bytes: image.bytes.len(), length };
    let start = machine.free_gap(length).ok_or_else(no_room)?;
    let destination = start + job.dictionary.len() as u16;
    machine.write(start, job.dictionary);
    machine.allow(destination, wanted.len());

    let mut arguments = Arguments::default();
    match job.cpu {
        Cpu::Mos6502 => machine.write(image.placement.zp, &destination.to_le_bytes()),
        Cpu::Z80 | Cpu::Sm83 => arguments.de = Some(destination),
    }
    let limit = CYCLES_PER_BYTE * (wanted.len() as u64 + 256);
    let call = machine.call(image.placement.org, arguments, limit);
    let call = call.map_err(|fault| failed(fault.to_string()))?;
    let written = machine.read(destination, wanted.len());
    if let Some(at) = written.iter().zip(&wanted).position(|(written, wanted)| written != wanted) {
        return Err(failed(format!("it wrote {} for byte {at}, not {}", written[at], wanted[at])));
    }

    let Draft { pipeline, stream, order, .. } = draft;
    let Image { sizes: bytes, ram, zp, .. } = image;
    let (stack, cycles) = (call.stack, call.cycles);
    Ok(Candidate { pipeline, decoder, stream, bytes, ram, zp, stack, cycles, order })
}

fn link(job: &Job<'_>, draft: &Draft, program: &Program) -> Result<Image, Error> {
    // Where only the user's linker will know the real place, this one leaves the most room.
    let zp = if job.cpu == Cpu::Sm83 { 0xFF80 } else { 0 };
    let trial = Placement { org: 0x200 + program.ram() as u16, ram: 0x200, zp };
    program.link(&job.placement.unwrap_or(trial)).map_err(|cause| match cause {
        tilecram_asm::Error::Line { .. } => Error::Assembly(cause),
        _ => Error::DoesNotFit {
            pipeline: draft.pipeline.clone(),
            bytes: program.sizes().total(),
            cause,
        },
    })
}
