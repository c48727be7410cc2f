//! Any stream format that has decoders, as a map coder: each screen is packed as one line of bytes.

use serde::{Deserialize, Serialize};
use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};

use super::stage::{Coder, Spec, Stream, Training};
use crate::stream::{Extent, Format};
use crate::{Access, Effort, Routine};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormatCoder {
    pub format: Format,
    /// Which of the format's decoders, counting from the smallest.
    decoder: usize,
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
    (0..format.routines(training.spec.cpu).len())
        .map(|decoder| FormatCoder { format, decoder })
        .collect()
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
        Some(packed.collect::<Option<Vec<_>>>()?.concat().into())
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
        let routine = self
            .format
            .routines(spec.cpu)
            .into_iter()
            .take(self.decoder.saturating_add(1))
            .next_back();
        routine
            .ok_or_else(|| tilecram_asm::Error::Template(format!("{} has no decoder", self.format)))
    }
}
