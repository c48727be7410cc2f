//! `compress --target`: a file as source, with the decoder that makes the least total.

use anyhow::Context;
use tilecram_asm::{Cpu, Program};
use tilecram_codec::block::{self, Candidate, Found, Job};

use super::summary::Summary;
use super::{Args, files};
use crate::flags::{Destination, Usage};
use crate::outcome::Outcome;
use crate::source::{Function, Place};
use crate::target::Target;

/// A file, and the ways to pack it.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub found: Found,
    data: Vec<u8>,
    dictionary: Vec<u8>,
}

pub fn compress(args: &Args, target: Target) -> anyhow::Result<Outcome> {
    if files::is_pipe(&args.output) {
        return Err(Usage("with --target, -o is the prefix of files, and not a pipe".into()).into());
    }
    let toolchain = args.source.toolchain(target, &args.output)?;
    let processor = target.processor()?;
    let compiled = compile(args, target)?;
    let text = compiled.found.best().decoder.source() + &compiled.constants();
    let emitted = toolchain.emit(&text, &[function("decode", processor.cpu, args.to)])?;
    emitted.files.spare(args.inputs())?;
    let summary = Summary::new(&compiled, &emitted, processor.cycles_per_frame);
    Outcome::new(emitted.files, &summary)
}

/// Reads the input, and lists its candidates.
pub fn compile(args: &Args, target: Target) -> anyhow::Result<Compiled> {
    let (format, cpu) = (args.format.format()?, target.processor()?.cpu);
    let toolchain = args.source.toolchain(target, &args.output)?;
    let (port, effort) = (args.to.port(target)?, args.search.effort);
    let (data, dictionary) = (files::read(&args.input)?, args.format.read_dictionary()?);
    let job = Job { dictionary: &dictionary, port, effort, ..Job::new(&data, cpu) };
    let search = |placement| {
        block::search(Job { placement, ..job }, format, args.search.budget())
            .with_context(|| files::name(&args.input))
    };
    let mut found = search(None)?;
    if args.source.org.is_some() {
        // Work RAM may follow the image, so its place is known only now.
        let Candidate { decoder, .. } = found.best();
        found = search(Some(toolchain.placement(&Program::parse(cpu, &decoder.source())?)))?;
    }
    Ok(Compiled { found, data, dictionary })
}

impl Compiled {
    /// Before packing.
    pub fn length(&self) -> usize {
        self.data.len()
    }

    pub fn job(&self, cpu: Cpu) -> Job<'_> {
        Job { dictionary: &self.dictionary, ..Job::new(&self.data, cpu) }
    }

    /// Source to add to any candidate's.
    pub fn constants(&self) -> String {
        format!("\nLENGTH = {} ; bytes that are written\n.export LENGTH\n", self.length())
    }
}

/// A block's entry point, as C calls it.
pub fn function(label: &str, cpu: Cpu, to: Destination) -> Function {
    let place = match cpu {
        Cpu::Mos6502 => Place::Variable("dest".into()),
        Cpu::Z80 | Cpu::Sm83 => Place::Registers("de"),
    };
    Function::new(label, "Unpacks all the bytes.").parameter("destination", to.kind(), place)
}
