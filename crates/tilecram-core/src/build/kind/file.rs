//! A plain file: packed as by `compress`, or as it is.

use std::path::Path;

use tilecram_asm::{Image, Module, Section};
use tilecram_assets::{FileSource, files};
use tilecram_codec::block::{self, MAX_BYTES};
use tilecram_target::Target;

use super::block::{encoding, unpacked};
use crate::build::cache::hash;
use crate::build::encoding::Encoding;
use crate::build::error::Problem;
use crate::build::piece::{Compiled, Piece, Subject};
use crate::{compress, report};

struct PlainFile {
    packed: Option<compress::Compiled>,
    encodings: Vec<Encoding>,
}

pub fn raw(source: &dyn FileSource, path: &Path) -> Result<Compiled<'static>, Problem> {
    let (data, mut rest) = (files::read(source, path, 1 << 20)?, Module::default());
    if data.len() > MAX_BYTES {
        return Err(Problem::TooLong(data.len()));
    }
    rest.constant("LENGTH", data.len() as i32).remark("bytes");
    rest.section(Section::Data).public_label("data").bytes(&data);
    let file = PlainFile { packed: None, encodings: vec![unpacked(rest, data.len())] };
    Ok(Compiled {
        pieces: vec![Box::new(file)],
        identity: hash(data),
        warnings: Vec::new(),
        sheets: Vec::new(),
    })
}

pub fn compile(
    files: &dyn FileSource,
    target: Target,
    options: &compress::Options,
) -> Result<Compiled<'static>, Problem> {
    let packed = compress::Compiled::new(files, options, target)?;
    let encodings = (0..packed.found.candidates.len()).map(|choice| Encoding {
        rest: packed.constants(),
        ..encoding(&packed.found, choice, packed.access, packed.budget)
    });
    let (encodings, job) = (encodings.collect(), packed.job());
    let identity = hash((job.data, job.dictionary));
    let warnings = packed.warnings(target);
    let file = PlainFile { packed: Some(packed), encodings };
    Ok(Compiled { pieces: vec![Box::new(file)], identity, warnings, sheets: Vec::new() })
}

impl Piece for PlainFile {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem> {
        let Some(packed) = &self.packed else { return Ok(0) };
        Ok(block::rerun(&packed.job(), &packed.found.candidates[choice], image)?)
    }

    fn report(&self, _: usize, subject: Subject) -> Result<report::Asset, Problem> {
        Ok(report::Asset {
            name: subject.name.into(),
            about: "a plain file".into(),
            plain_bytes: self.packed.as_ref().map(compress::Compiled::length),
            ..report::Asset::default()
        })
    }
}
