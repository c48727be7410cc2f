//! A block packed one way, and the source that unpacks it.

use serde::Serialize;
use tilecram_asm::{Cpu, Module, Section};

use super::{Error, Job};
use crate::stream::Format;
use crate::{Decoder, Routine, Variant, decoder, vram};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub pipeline: String,
    pub stream: Vec<u8>,
    pub coder: Routine,
    pub variant: Variant,
    /// Code that runs over the coder's output, whose start it finds in HL or `dest`, and returns.
    pub restore: Option<String>,
    /// What the destination must be a multiple of.
    pub alignment: usize,
    /// As in [`Candidate`](super::Candidate).
    pub order: Vec<usize>,
}

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Frame<'a> {
    cpu: Cpu,
    label: &'a str,
    pipeline: &'a str,
    length: usize,
    dictionary: usize,
    takes_length: bool,
    restore: Option<&'a str>,
    alignment: usize,
    /// What the port asks of the caller.
    requirements: Option<String>,
}

impl Draft {
    /// One for each of the format's decoders.
    pub fn all(job: &Job<'_>, format: Format) -> Result<Vec<Self>, Error> {
        let format = format.settled([job.data]);
        let stream = format.compress_after(job.dictionary, job.data, job.effort)?;
        let draft = |variant| {
            let coder = format.routine(job.cpu, job.access, variant)?;
            Some(Self { variant, ..Self::new(format.to_string(), stream.clone(), coder) })
        };
        let variants = format.variants(job.cpu, job.access, format.needs([&stream[..]]));
        Ok(variants.into_iter().filter_map(draft).collect())
    }

    pub fn new(pipeline: String, stream: Vec<u8>, coder: Routine) -> Self {
        Self {
            pipeline,
            stream,
            coder,
            variant: Variant::default(),
            restore: None,
            alignment: 1,
            order: Vec::new(),
        }
    }

    /// Records that the stream holds tiles in this order.
    pub fn in_order(mut self, order: Vec<usize>) -> Self {
        if !order.is_sorted() {
            self.pipeline.insert_str(0, "order+");
        }
        Self { order, ..self }
    }

    pub fn decoder(&self, job: &Job<'_>) -> Result<Decoder, Error> {
        let frame = Frame {
            cpu: job.cpu,
            label: job.label,
            pipeline: &self.pipeline,
            length: job.data.len(),
            dictionary: job.dictionary.len(),
            takes_length: self.coder.takes_length,
            restore: self.restore.as_deref().map(str::trim_end),
            alignment: self.alignment,
            requirements: job.access.port().map(vram::requirements),
        };
        let mut data = Module::default();
        data.section(Section::Data).label(&format!("{}_data", job.label)).bytes(&self.stream);
        let entry = match job.cpu {
            Cpu::Z80 | Cpu::Sm83 => include_str!("z80-sm83.asm"),
            Cpu::Mos6502 => include_str!("6502.asm"),
        };
        Ok(Decoder {
            cpu: job.cpu,
            contract: Module::render(job.cpu, include_str!("contract.asm"), &frame)?,
            arguments: decoder::arguments(job.cpu, frame.takes_length),
            body: Module::render(job.cpu, entry, &frame)?,
            coder: Some(self.coder.clone()),
            data,
        })
    }

    /// What the decoder must write.
    pub fn output(&self, data: &[u8]) -> Vec<u8> {
        let Some(size) = data.len().checked_div(self.order.len()) else { return data.to_vec() };
        self.order.iter().flat_map(|tile| &data[tile * size..][..size]).copied().collect()
    }
}
