//! `tokens`: literals, and runs that are predicted from earlier cells, under prefix codes that all screens share.
//!
//! A screen is a list of tokens, in rows, and ends with its last cell. Each token starts with a [`Code`](code::Code) word, highest
//! bit first, which names either a tile or an [`Op`] and a class. Class `k` is followed by `k` bits, and the run's
//! length is those bits with a 1 in front. Whole bytes, which only `Far` and `Verbatim` have, lie among the bytes of
//! bits in the order that the decoder needs them. No token reads a cell from before the screen.
//!
//! There are up to three codes, and the last token says which comes next: see [`Contexts`]. If there is a base screen,
//! its stream is decoded first, and `Keep` passes over the cells that it has right. By rows, tokens stop at the end of
//! each row, the next row starts with the first code, and the bits run on. An [`unrolled`] decoder has a
//! slightly different stream.
//!
//! ```text
//! code     1 tile 7     01 tile 2     001 copy from 1 back, class 1     000 copy from 5 back, class 2
//! screen   2 2 2 2 7      tokens   2, copy 3, 7, copy 5
//!          2 2 2 2 7      stream   01 001 1 1 000 01
//! ```

mod canvas;
mod code;
mod codebook;
mod histogram;
mod op;
mod parse;
mod propose;
mod routine;
mod stream;
#[cfg(test)]
mod tests;
mod timing;
mod train;
mod unrolled;

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use self::canvas::Canvas;
use self::codebook::Codebook;
use self::histogram::Rates;
use self::op::Op;
use self::parse::{Parse, ParseMode, Parser};
use self::timing::Timing;
pub use self::train::train;
use super::portable::Stage;
use super::stage::{Coder, Spec, Stream, Window};
use crate::{Effort, Routine};

pub const NAME: &str = "tokens";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens {
    design: Design,
    #[serde(flatten)]
    codebook: Codebook,
    /// A call that would take longer than this is parsed for speed as well as size.
    cycles: Option<u64>,
}

/// What the decoder can do, which is everything but the codes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Design {
    /// Sorted, which is the order that the decoder tests for them.
    ops: Vec<Op>,
    contexts: Contexts,
    /// The cells that every screen starts from.
    base: Option<Vec<u8>>,
    /// By rows, the tile that lies around the screen.
    surround: u8,
}

/// When a token leaves the first code for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Contexts {
    /// There is a code for what follows a literal or `Verbatim`.
    literal: bool,
    /// There is a code for what follows any other token that ends in this tile.
    #[serde(rename = "ground")]
    background: Option<u8>,
}

impl Contexts {
    fn codes(self) -> usize {
        1 + usize::from(self.literal) + usize::from(self.background.is_some())
    }

    /// The code for the token after one that ended in `tile`.
    fn after(self, literal: bool, tile: u8) -> usize {
        if literal && self.literal {
            1
        } else if self.background == Some(tile) {
            self.codes() - 1
        } else {
            0
        }
    }
}

impl Design {
    /// How many earlier rows the decoder must be able to see.
    fn rows_back(&self, spec: Spec) -> usize {
        self.ops.iter().map(Op::reach).max().unwrap_or(0).div_ceil(spec.size.width)
    }

    fn canvas(&self, screen: &Grid, spec: Spec) -> Canvas {
        Canvas::new(screen, spec, self.rows_back(spec), self.surround)
    }
}

impl Tokens {
    /// The base screen and its tokens. The outer `None` means that it cannot be expressed.
    fn base(&self, parser: &Parser<'_>) -> Option<Option<(Canvas, Parse)>> {
        let Some(cells) = &self.design.base else { return Some(None) };
        let canvas = Canvas::base(cells);
        let parse = parser.parse(&canvas, self.cycles.map(parse::base_share))?;
        Some(Some((canvas, parse)))
    }

    /// Empty if there is no base screen.
    fn base_stream(&self, spec: Spec) -> Vec<u8> {
        let base = self.base(&self.parser(spec, ParseMode::Full)).flatten();
        let base = base.and_then(|(canvas, parse)| stream::write(self, &canvas, &parse.tokens));
        base.unwrap_or_default().bytes
    }

    fn parser(&self, spec: Spec, mode: ParseMode) -> Parser<'_> {
        let timing = Timing::new(&self.design, spec.cpu, self.codebook.groups.is_some());
        Parser::new(&self.design, Rates::exact(&self.codebook), timing, mode)
    }
}

impl Coder for Tokens {
    fn name(&self) -> String {
        NAME.into()
    }

    fn encode(&self, screen: &Grid, spec: Spec, _: Effort) -> Option<Stream> {
        if self.design.base.as_ref().is_some_and(|base| base.len() != screen.cells().len())
            || self.codebook.groups.is_some() && !unrolled::suits(spec)
        {
            return None;
        }
        let parser = self.parser(spec, ParseMode::Full);
        let spent = self.base(&parser)?.map_or(0, |(_, parse)| parse.cycles);
        let canvas = self.design.canvas(screen, spec);
        let parse = parser.parse(&canvas, self.cycles.map(|most| most.saturating_sub(spent)))?;
        stream::write(self, &canvas, &parse.tokens)
    }

    fn decode(&self, stream: &[u8], size: Size, spec: Spec) -> Option<Grid> {
        let start = match &self.design.base {
            Some(base) => (base.len() == size.area()).then(|| Grid::new(size, base.clone()))?,
            None => Grid::filled(size, self.design.surround),
        };
        let mut canvas = self.design.canvas(&start, spec);
        stream::read(self, stream, &mut canvas)?;
        Some(Grid::new(size, canvas.visible(&canvas.cells)))
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        routine::routine(self, spec, &self.base_stream(spec))
    }

    fn in_c(&self, spec: Spec) -> Option<Result<Stage, tilecram_asm::Error>> {
        Some(routine::in_c(self, spec, &self.base_stream(spec)))
    }

    fn window(&self, spec: Spec) -> Option<Window> {
        Some(Window { rows: self.design.rows_back(spec), fill: self.design.surround })
    }
}
