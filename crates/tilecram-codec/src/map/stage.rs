//! What a transform or a coder provides to take part in a pipeline.
//!
//! The routine of every stage, transform or coder, follows the convention of [`Routine`]: it reads at HL or `src` and
//! writes forwards from DE or `dest`. A transform's input lies in ROM, or at the end of the buffer that it is filling.

use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};

use super::portable::Stage;
use crate::{Access, Effort, Routine};

/// Costs are whole numbers, so that every host agrees on them. This is one bit.
pub const BIT: u32 = 256;

/// What a stage's routine is specialised for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Spec {
    pub cpu: Cpu,
    /// Of the stage's output. By rows, screens may be narrower and shorter than this.
    pub size: Size,
    /// One call writes a whole screen, or one row whose width is passed as the length.
    pub access: Access,
}

/// The earlier rows that a coder can read when it works by rows.
///
/// The row being written lies just after them, and all are `spec.size.width` apart whatever the screen's own width.
/// Rows above the screen and cells right of it hold `fill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Window {
    pub rows: usize,
    pub fill: u8,
}

/// One screen, coded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stream {
    pub bytes: Vec<u8>,
    /// As long as `bytes`. Any bytes that sort from `bytes` up to this decode alike, which often lets the next stream's
    /// first byte serve as this one's last.
    pub upto: Option<Vec<u8>>,
    /// What each cell cost, in [`BIT`]s, if the coder can tell.
    pub cell_costs: Option<Vec<u32>>,
    /// Other streams that decode alike, in case one of them ends better.
    pub alternatives: Vec<Stream>,
}

impl Stream {
    /// The same bytes with `header` in front.
    pub(super) fn after(&self, header: &[u8]) -> Self {
        let with_header = |bytes: &Vec<u8>| [header, bytes].concat();
        Self {
            bytes: with_header(&self.bytes),
            upto: self.upto.as_ref().map(with_header),
            cell_costs: None,
            alternatives: self.alternatives.iter().map(|other| other.after(header)).collect(),
        }
    }

    /// The bytes of the same length that sort next.
    pub(super) fn successor(bytes: &[u8]) -> Option<Vec<u8>> {
        let last = bytes.iter().rposition(|&byte| byte < 255)?;
        let mut next = bytes[..=last].to_vec();
        next[last] += 1;
        next.resize(bytes.len(), 0);
        Some(next)
    }
}

impl From<Vec<u8>> for Stream {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

/// The last stage of a pipeline, trained and ready.
pub trait Coder: Sync {
    /// As `--codec` spells it.
    fn name(&self) -> String;

    /// `None` if this training cannot express the screen, as after an edit that brings in a new tile.
    fn encode(&self, screen: &Grid, spec: Spec, effort: Effort) -> Option<Stream>;

    /// The reference decoder. Other bytes may follow the stream.
    fn decode(&self, stream: &[u8], size: Size, spec: Spec) -> Option<Grid>;

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error>;

    /// The decoder in C, if it has one. It defines the `unpack` that `portable/frame.c` calls.
    fn in_c(&self, _spec: Spec) -> Option<Result<Stage, tilecram_asm::Error>> {
        None
    }

    /// A coder that has a window keeps state between rows. By rows, its routine also has the label `open`, which is
    /// called at the start of a screen with the stream in HL or `src`, and returns it there.
    fn window(&self, _site: Spec) -> Option<Window> {
        None
    }
}

/// A stage that makes screens smaller, for the next stage to work on.
pub trait Transform: Sync {
    fn name(&self) -> String;

    /// The size that a screen of `size` becomes.
    fn reduced(&self, size: Size) -> Size;

    /// `None` if this training cannot express every screen.
    fn apply(&self, screens: &[Grid]) -> Option<Vec<Grid>>;

    /// The reference decoder.
    fn restore(&self, reduced: &Grid, size: Size) -> Option<Grid>;

    /// Shares out the costs of the reduced cells among the cells that they stand for.
    fn distribute_costs(&self, costs: &Grid<u32>, size: Size) -> Grid<u32>;

    /// By rows, the routine calls `next_row` whenever it wants a new row of input at `row`, writes `width` cells, and
    /// has the label `open`, which keeps HL or `src`.
    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error>;
}

/// What a coder learns from.
#[derive(Clone, Copy, Debug)]
pub struct Training<'a> {
    /// No two are alike.
    pub screens: &'a [Grid],
    pub spec: Spec,
    pub effort: Effort,
    /// Roughly what the budget leaves for the coder's slowest call. The search measures each result anyway.
    pub cycles: Option<u64>,
}
