//! A plain file: packed as by `compress`, or as it is.

use anyhow::ensure;
use tilecram_asm::{Image, byte_lines};
use tilecram_codec::block::{self, Job, MAX_BYTES};

use super::block::{encoding, unpacked};
use super::{Compiled, Parts, Request};
use crate::build::cache::hash;
use crate::build::encoding::Encoding;
use crate::target::Target;
use crate::{compress, inputs, report};

#[derive(Debug, clap::Args)]
#[group(id = "file")]
pub struct Args {
    #[command(flatten)]
    compress: compress::Args,

    /// Store it unpacked, for a game that reads it where it lies.
    #[arg(long, conflicts_with_all = ["codec", "dictionary", "to", "max_cycles", "max_ram"])]
    raw: bool,
}

struct Part<'a> {
    args: &'a compress::Args,
    target: Target,
    length: usize,
    packed: Option<compress::Compiled>,
    encodings: Vec<Encoding>,
}

pub fn compile<'a>(args: &'a Args, request: &Request) -> anyhow::Result<Parts<'a>> {
    let (raw, args, target, cpu) =
        (args.raw, &args.compress, request.manifest.game.target, request.manifest.cpu);
    ensure!(args.input.as_os_str() != "-", "a build cannot read from a pipe");
    (request.read)(args.format.dictionary.as_slice());
    let (part, identity) = if raw {
        let data = inputs::read(&args.input, 1 << 20)?;
        let length = data.len();
        ensure!(length <= MAX_BYTES, "it has {length} bytes, and no bank holds that; split it");
        let rest = format!(
            "LENGTH = {length} ; bytes\n.export LENGTH\n.data\n.export data\ndata:\n{}",
            byte_lines(&data)
        );
        (
            Part { args, target, length, packed: None, encodings: vec![unpacked(rest, length)] },
            hash(data),
        )
    } else {
        let packed = compress::compile(args, target)?;
        let encodings = (0..packed.found.candidates.len()).map(|choice| Encoding {
            rest: packed.constants(),
            ..encoding(&packed.found, choice, cpu, args.to, args.search.budget())
        });
        let (encodings, job) = (encodings.collect(), packed.job(cpu));
        let identity = hash((job.data, job.dictionary));
        (Part { args, target, length: packed.length(), packed: Some(packed), encodings }, identity)
    };
    Ok(Parts { parts: vec![Box::new(part)], identity, warnings: Vec::new() })
}

impl Compiled for Part<'_> {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> anyhow::Result<u64> {
        let Some(packed) = &self.packed else { return Ok(0) };
        let job = Job { port: self.args.to.port(self.target)?, ..packed.job(image.cpu) };
        Ok(block::rerun(&job, &packed.found.candidates[choice], image)?)
    }

    fn report(&self, _: usize, name: &str) -> anyhow::Result<report::Asset> {
        Ok(report::Asset {
            name: name.into(),
            about: "a plain file".into(),
            plain_bytes: self.packed.is_some().then_some(self.length),
            ..report::Asset::default()
        })
    }
}
