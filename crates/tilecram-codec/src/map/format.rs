//! Any stream format that has decoders, as a map coder: each screen is packed as one line of bytes.

use serde::{Deserialize, Serialize};
use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};

use super::stage::{Coder, Spec, Stream, Training};
use crate::stream::{Extent, Format};
use crate::{Access, Effort, Needs, Routine, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormatCoder {
    pub format: Format,
    #[serde(flatten)]
    pub variant: Variant,
}

pub fn has_decoder(format: &Format) -> bool {
    !format.settled([]).routines(Cpu::Z80).is_empty()
}

/// A format without an end marker is told how much to write, and keeps no history, so each row can be a stream.
pub fn has_rows(format: Format) -> bool {
    !format.has_end_marker()
}

pub fn train(format: Format, training: &Training<'_>) -> Vec<FormatCoder> {
    let format =
        format.settled(training.screens.iter().flat_map(|screen| pieces(screen, training.spec)));
    let variants = format.variants(training.spec.cpu, Access::Whole, Needs::ALL);
    variants.into_iter().map(|variant| FormatCoder { format, variant }).collect()
}

impl FormatCoder {
    /// The same with only what `streams` need of its decoder, if that is less.
    pub fn trimmed(&self, streams: &[Stream], cpu: Cpu) -> Option<Self> {
        let needs = self.format.needs(streams.iter().map(|stream| &stream.bytes[..]));
        let mut variants = self.format.variants(cpu, Access::Whole, needs).into_iter();
        let variant = variants.find(|variant| variant.rank == self.variant.rank)?;
        (variant != self.variant).then_some(Self { variant, ..*self })
    }
}

fn piece_length(size: Size, spec: Spec) -> usize {
    if spec.access == Access::Rows { size.width } else { size.area() }
}

fn pieces(screen: &Grid, spec: Spec) -> std::slice::Chunks<'_, u8> {
    screen.cells().chunks(piece_length(screen.size(), spec))
}

impl Coder for FormatCoder {
    fn name(&self) -> String {
        self.format.to_string()
    }

    fn encode(&self, screen: &Grid, spec: Spec, effort: Effort) -> Option<Stream> {
        let packed = pieces(screen, spec).map(|piece| self.format.compress(piece, effort).ok());
        let (bytes, needs) = (packed.collect::<Option<Vec<_>>>()?.concat(), self.variant.needs);
        if !needs.is_all() && !needs.covers(self.format.needs([&bytes[..]])) {
            return None;
        }
        // ZX0 ends with a 1, and the bits after that in its byte are never read.
        let upto = (self.format == Format::Zx0).then(|| {
            let mut upto = bytes.clone();
            upto.last_mut().into_iter().for_each(|last| *last |= *last - 1);
            upto
        });
        Some(Stream { upto, ..bytes.into() })
    }

    fn decode(&self, mut stream: &[u8], size: Size, spec: Spec) -> Option<Grid> {
        let mut cells = Vec::new();
        while cells.len() < size.area() {
            let piece =
                self.format.decompress(stream, Extent::Exactly(piece_length(size, spec))).ok()?;
            stream = &stream[piece.consumed..];
            cells.extend(piece.bytes);
        }
        Some(Grid::new(size, cells))
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        self.format
            .routine(spec.cpu, Access::Whole, self.variant)
            .ok_or_else(|| tilecram_asm::Error::Template(format!("{} has no decoder", self.format)))
    }
}
