//! The loader of a map's tileset. Its routine has the asset's name, as in `rooms_load`.

use std::sync::Arc;

use tilecram_asm::{Image, PrintOptions};
use tilecram_assets::FileSource;

use super::loader;
use crate::build::cache::hash;
use crate::build::encoding::Encoding;
use crate::build::error::Problem;
use crate::build::piece::{Compiled, Piece, Subject};
use crate::map::{self, Drawn, Request, Set};
use crate::report;

const ROUTINE: &str = PrintOptions::PREFIX_ALONE;

struct Tileset {
    drawn: Arc<Drawn>,
    encodings: Vec<Encoding>,
}

pub fn compile(files: &dyn FileSource, request: Request) -> Result<Compiled<'static>, Problem> {
    let drawn = Set::read(files, request)?.drawn.expect("only a map with --draw has a loader");
    let (tileset, function) = (&drawn.tileset, map::load_function(ROUTINE));
    let contract = tileset.position.contract("puts a tileset's tiles and palettes")?;
    let encodings = loader::encodings(&tileset.loaders, &function, &contract, tileset.budget);
    let decoders =
        encodings.iter().flat_map(|one| &one.decoder).map(|it| (&it.body, &it.coder, &it.data));
    let identity = hash(Vec::from_iter(decoders));
    // The map gives the warnings.
    Ok(Compiled {
        pieces: vec![Box::new(Tileset { drawn, encodings })],
        identity,
        warnings: Vec::new(),
        sheets: Vec::new(),
    })
}

impl Piece for Tileset {
    fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem> {
        let tileset = &self.drawn.tileset;
        Ok(tileset.loaders.candidates[choice].prove(&tileset.position, image, ROUTINE)?.0.cycles)
    }

    fn report(&self, _: usize, subject: Subject) -> Result<report::Asset, Problem> {
        let (name, suggestions) = (subject.name.into(), self.drawn.suggestions(subject.folder));
        Ok(report::Asset { name, suggestions, ..self.drawn.tileset.report() })
    }
}
