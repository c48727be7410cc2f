//! `raw`: the cells as they are. After a transform it needs no code, since the transform reads straight from ROM.

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use super::registry::AnyCoder;
use super::stage::{Coder, Family, Site, Stream};
use crate::{Effort, Routine, templates};

pub static FAMILY: Family =
    Family { name: "raw", learns: false, has_rows: true, train: |_| vec![AnyCoder::Raw(Raw {})] };

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raw {}

impl Coder for Raw {
    fn name(&self) -> String {
        FAMILY.name.into()
    }

    fn encode(&self, screen: &Grid, _: Site, _: Effort) -> Option<Stream> {
        Some(screen.cells().to_vec().into())
    }

    fn decode(&self, stream: &[u8], size: Size, _: Site) -> Option<Grid> {
        Some(Grid::new(size, stream.get(..size.area())?.to_vec()))
    }

    fn routine(&self, site: Site) -> Result<Routine, tilecram_asm::Error> {
        Ok(Routine {
            name: "copy".into(),
            text: templates!().for_cpu(site.cpu).into(),
            takes_length: true,
        })
    }
}
