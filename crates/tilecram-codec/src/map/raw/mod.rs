//! `raw`: the cells as they are. After a transform it needs no code, since the transform reads straight from ROM.

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use super::stage::{Coder, Spec, Stream, Training};
use crate::{Effort, Routine, templates};

pub const NAME: &str = "raw";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raw {}

pub fn train(_: &Training<'_>) -> Vec<Raw> {
    vec![Raw {}]
}

impl Coder for Raw {
    fn name(&self) -> String {
        NAME.into()
    }

    fn encode(&self, screen: &Grid, _: Spec, _: Effort) -> Option<Stream> {
        Some(screen.cells().to_vec().into())
    }

    fn decode(&self, stream: &[u8], size: Size, _: Spec) -> Option<Grid> {
        Some(Grid::new(size, stream.get(..size.area())?.to_vec()))
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        Ok(Routine {
            name: "copy".into(),
            text: templates!().for_cpu(spec.cpu).into(),
            takes_length: true,
        })
    }
}
