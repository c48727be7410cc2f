//! Runs a draft's decoder in the emulator, and compares what it writes with the input.

use tilecram_asm::{Arguments, Call, Emulator, Image, Placement, Program};
use tilecram_target::{Convention, Port};

use super::{Candidate, Draft, Error, Job};
use crate::vram;

/// Far beyond any real decoder, so that only a runaway reaches it.
const CYCLES_PER_BYTE: u64 = 20_000;
/// A destination in video RAM that soon crosses a page.
const AWKWARD_ADDRESS: usize = 0x1E7;

pub fn prove(job: &Job<'_>, draft: Draft) -> Result<Candidate, Error> {
    let decoder = draft.decoder(job)?;
    let image = link(job, &draft, &decoder.program()?)?;
    let Call { stack, cycles, .. } = run(job, &draft, &image)?;
    let Draft { pipeline, variant, stream, order, alignment, .. } = draft;
    let Image { sizes: bytes, ram, zp, .. } = image;
    Ok(Candidate {
        pipeline,
        variant,
        decoder,
        stream,
        bytes,
        ram,
        zp,
        stack,
        cycles,
        alignment,
        order,
    })
}

/// Runs an image that holds a candidate's decoder, however it was linked, and gives its cycles.
/// The job's data is what it must write, so any tiles are in the candidate's order.
pub fn rerun(job: &Job<'_>, candidate: &Candidate, image: &Image) -> Result<u64, Error> {
    let Candidate { pipeline, decoder, alignment, .. } = candidate;
    let coder = decoder.coder.clone().expect("every block has a coder");
    let draft = Draft { alignment: *alignment, ..Draft::new(pipeline.clone(), Vec::new(), coder) };
    Ok(run(job, &draft, image)?.cycles)
}

fn run(job: &Job<'_>, draft: &Draft, image: &Image) -> Result<Call, Error> {
    match job.access.port() {
        Some(port) => through_port(job, draft, image, port),
        None => in_memory(job, draft, image),
    }
}

fn in_memory(job: &Job<'_>, draft: &Draft, image: &Image) -> Result<Call, Error> {
    let (mut emulator, wanted) = (Emulator::new(image), draft.output(job.data));
    let length = job.dictionary.len() + wanted.len();
    let no_room =
        || Error::NoRoom { pipeline: draft.pipeline.clone(), bytes: image.bytes.len(), length };
    let start = emulator.free_gap(length).ok_or_else(no_room)?;
    let destination = start + job.dictionary.len() as u16;
    emulator.write(start, job.dictionary);
    emulator.allow(destination, wanted.len());

    let (entry, arguments, limit) = prepare(&mut emulator, image, destination, wanted.len());
    let call = emulator.call(entry, arguments, limit).map_err(|fault| failed(draft, fault))?;
    let written = emulator.read(destination, wanted.len());
    let Some(at) = (0..wanted.len()).find(|&at| written[at] != wanted[at]) else { return Ok(call) };
    Err(failed(draft, format!("it wrote {} for byte {at}, not {}", written[at], wanted[at])))
}

fn through_port(job: &Job<'_>, draft: &Draft, image: &Image, port: Port) -> Result<Call, Error> {
    let slack = port.capacity() - job.dictionary.len() - job.data.len();
    let start = slack.min(AWKWARD_ADDRESS) / draft.alignment * draft.alignment;
    let destination = start + job.dictionary.len();
    let [mut chip, mut wanted] = [port; 2].map(vram::memory);
    chip.load(start, job.dictionary);
    wanted.load(start, &[job.dictionary, &draft.output(job.data)].concat());

    let mut emulator = Emulator::new(image);
    let call = prepare(&mut emulator, image, destination as u16, job.data.len());
    vram::run(chip, &mut emulator, call, &wanted).map_err(|fault| failed(draft, fault))
}

/// Passes the destination, and gives the entry point, the registers and the cycle limit.
fn prepare(
    emulator: &mut Emulator,
    image: &Image,
    to: u16,
    length: usize,
) -> (u16, Arguments, u64) {
    let arguments = Convention::unnumbered(image.cpu).pass(emulator, image, None, Some(to));
    (image.placement.org, arguments, CYCLES_PER_BYTE * (length as u64 + 256))
}

fn failed(draft: &Draft, fault: impl ToString) -> Error {
    Error::Proof { pipeline: draft.pipeline.clone(), fault: fault.to_string() }
}

fn link(job: &Job<'_>, draft: &Draft, program: &Program) -> Result<Image, Error> {
    // Where only the user's linker will know the real place, this one leaves the most room.
    let zp = job.cpu.usual_zp();
    // The NES has its port just below $4000.
    let org = if job.access.port().is_some() { 0x4000 } else { 0x200 + program.ram() as u16 };
    let trial = Placement { org, ram: 0x200, zp };
    program.link(&job.placement.unwrap_or(trial)).map_err(|cause| match cause {
        tilecram_asm::Error::Line { .. } => Error::Assembly(cause),
        _ => Error::DoesNotFit {
            pipeline: draft.pipeline.clone(),
            bytes: program.sizes().total(),
            cause,
        },
    })
}
