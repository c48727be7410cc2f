//! A plan encoded and linked.

use std::sync::Arc;

use tilecram_asm::{Cpu, Image, Placement, Sizes};
use tilecram_assets::Grid;

use super::Error;
use super::frame::{self, Header};
use super::index::{Index, Layout};
use super::plan::Plan;
use super::screens::Screens;
use super::stage::{BIT, Stream};
use crate::Decoder;

/// A candidate that has been assembled but has not run.
#[derive(Clone, Debug)]
pub struct Draft {
    pub plan: Plan,
    pub bytes: Sizes,
    /// The error says why it does not fit in memory.
    pub image: Result<Image, tilecram_asm::Error>,
    pub layout: Layout,
    /// The bytes in front of each stream.
    pub header: usize,
    pub streams: Arc<[Stream]>,
    pub decoder: Decoder,
}

impl Draft {
    /// `None` if the plan's kind of index cannot hold these streams.
    pub fn new(
        plan: Plan,
        streams: Arc<[Stream]>,
        screens: &Screens<'_>,
    ) -> Result<Option<Self>, Error> {
        let cpu = screens.job.cpu;
        let coder = frame::coder_routine(&plan, screens)?;
        let header =
            Header::new(&plan, screens, coder.as_ref().is_some_and(|coder| coder.takes_length));
        let headers: Vec<_> = screens
            .distinct
            .iter()
            .map(|s| header.bytes(s.size(), plan.coded_size(s.size())))
            .collect();
        let with_header: Vec<_> =
            streams.iter().zip(&headers).map(|(stream, header)| stream.after(header)).collect();
        let Some(layout) = plan.index.lay_out(&with_header, &screens.numbers, cpu) else {
            return Ok(None);
        };

        let decoder = frame::decoder(&plan, screens, &layout, coder)?;
        let program = decoder.program()?;
        let mut bytes = program.sizes();
        bytes.data -= layout.inline_bytes();
        bytes.index += layout.inline_bytes();
        let image = program.link(&screens.job.placement.unwrap_or_else(|| trial_placement(cpu)));
        Ok(Some(Self { plan, bytes, image, layout, header: headers[0].len(), streams, decoder }))
    }

    /// The same streams under another kind of index.
    pub fn with_index(&self, index: Index, screens: &Screens<'_>) -> Result<Option<Self>, Error> {
        Self::new(Plan { index, ..self.plan.clone() }, self.streams.clone(), screens)
    }

    pub fn linked(&self) -> Result<&Image, Error> {
        self.image.as_ref().map_err(|cause| match cause {
            tilecram_asm::Error::Line { .. } => Error::Assembly(cause.clone()),
            _ => Error::DoesNotFit {
                pipeline: self.plan.to_string(),
                bytes: self.bytes.total(),
                cause: cause.clone(),
            },
        })
    }

    pub fn cell_costs(&self, stream: &Stream, screen: &Grid) -> Grid<u32> {
        let cells = self.plan.coded_size(screen.size()).area();
        let even = || vec![(stream.bytes.len() * 8 * BIT as usize / cells) as u32; cells];
        self.plan.distribute_costs(stream.cell_costs.clone().unwrap_or_else(even), screen.size())
    }
}

/// Where to run an image whose real place only the user's linker will know.
pub fn trial_placement(cpu: Cpu) -> Placement {
    Placement { org: 0x0A00, ram: 0x0200, zp: cpu.usual_zp() }
}
