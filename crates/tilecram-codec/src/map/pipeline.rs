//! A pipeline as `--codec` spells it, such as `meta:2x2+bits+zx0`.

use std::fmt;
use std::str::FromStr;

use tilecram_assets::Size;

use super::meta::{MAX_NESTING, MAX_SIDE, Shape};
use super::registry::CoderKind;
use super::{bits, raw};

/// The stages that a user asks for. Whatever is left unsaid, such as a block's shape, is searched.
#[derive(Clone, Debug)]
pub struct Pipeline {
    /// Outermost first.
    pub(super) metas: Vec<Shape>,
    /// Cells are packed into bits before the coder sees them.
    pub(super) bits: bool,
    pub(super) coder: CoderKind,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PipelineError {
    #[error("`{0}` is not a map codec; they are meta, meta:WxH, {names}", names = names())]
    Unknown(String),
    #[error("`{0}` is not a block; write meta:WxH with sides from 1 to {MAX_SIDE}")]
    Shape(String),
    #[error(
        "`{0}` cannot come there; a pipeline is up to {MAX_NESTING} meta stages, then bits, then one coder"
    )]
    Misplaced(String),
    #[error("{0} works on cells, so it cannot follow bits; leave bits out")]
    AfterBits(String),
}

impl Pipeline {
    /// The name of each coder.
    pub fn coders() -> impl Iterator<Item = String> {
        CoderKind::all().map(|coder| coder.to_string())
    }
}

fn names() -> String {
    Vec::from_iter(Pipeline::coders()).join(", ")
}

impl FromStr for Pipeline {
    type Err = PipelineError;

    fn from_str(text: &str) -> Result<Self, PipelineError> {
        let text = text.to_ascii_lowercase();
        let mut metas = Vec::new();
        let mut coders = Vec::new();
        for stage in text.split('+').map(str::trim) {
            match stage.strip_prefix("meta") {
                Some(_) if !coders.is_empty() || metas.len() == MAX_NESTING => {
                    return Err(PipelineError::Misplaced(stage.into()));
                }
                Some(rest) => {
                    metas.push(shape(rest).ok_or_else(|| PipelineError::Shape(stage.into()))?)
                }
                None => coders.push(
                    CoderKind::named(stage).ok_or_else(|| PipelineError::Unknown(stage.into()))?,
                ),
            }
        }
        let (bits, coder) = match coders[..] {
            [] => (false, CoderKind::Raw),
            [coder] => (false, coder),
            [first, second, ..] if first != CoderKind::Bits => {
                return Err(PipelineError::Misplaced(second.to_string()));
            }
            [_, coder] if coder.is_linear() => (true, coder),
            [_, coder] => return Err(PipelineError::AfterBits(coder.to_string())),
            [_, _, extra, ..] => return Err(PipelineError::Misplaced(extra.to_string())),
        };
        Ok(Self { metas, bits, coder })
    }
}

/// What follows `meta`: nothing, or `:WxH`.
fn shape(text: &str) -> Option<Shape> {
    if text.is_empty() {
        return Some(Shape(None));
    }
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = text.strip_prefix(':')?.split_once('x')?;
    Some(Shape(Some(Size::new(side(width)?, side(height)?))))
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metas = self.metas.iter().map(Shape::to_string);
        let stages = metas.chain(self.bits.then(|| bits::NAME.to_owned())).collect();
        f.write_str(&join_names(stages, self.coder.to_string()))
    }
}

/// Joins the stages' names. After a transform, `raw` goes without saying.
pub(super) fn join_names(mut transforms: Vec<String>, coder: String) -> String {
    if transforms.is_empty() || coder != raw::NAME {
        transforms.push(coder);
    }
    transforms.join("+")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pipeline_prints_as_it_was_spelt() {
        for text in ["raw", "bits", "meta", "meta:2x2+zx0", "meta:2x1+meta+bits+rle-escape:99"] {
            assert_eq!(text.parse::<Pipeline>().unwrap().to_string(), text);
        }
        assert_eq!("META:2X2 + Raw".parse::<Pipeline>().unwrap().to_string(), "meta:2x2");
    }

    #[test]
    fn a_wrong_stage_is_named() {
        let error = |text: &str| text.parse::<Pipeline>().unwrap_err();
        assert_eq!(error("zx7"), PipelineError::Unknown("zx7".into()));
        assert_eq!(error("meta:0x2"), PipelineError::Shape("meta:0x2".into()));
        assert_eq!(error("zx0+meta"), PipelineError::Misplaced("meta".into()));
        assert_eq!(error("zx0+bits"), PipelineError::Misplaced("bits".into()));
        assert_eq!(error("bits+bits"), PipelineError::AfterBits("bits".into()));
    }
}
