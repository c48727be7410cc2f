//! Everything that training decided. Data and decoder both derive from it, so they cannot mismatch.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};

use super::index::Index;
use super::meta;
use super::pipeline::join_names;
use super::registry::{AnyCoder, AnyTransform};
use super::screens::{Screens, largest};
use super::scroll::Layout;
use super::stage::{Spec, Stream};
use crate::Access;
use crate::stream::Format;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Outermost first.
    pub(super) transforms: Vec<AnyTransform>,
    pub(super) coder: AnyCoder,
    /// Of the coder. It is called for each row for streaming, or to let screens differ in size.
    #[serde(rename = "by_rows", with = "by_rows")]
    pub(super) access: Access,
    pub(super) index: Index,
    /// Of levels that scroll. The stages are then those of their chunks, if they have any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) scroll: Option<Layout>,
}

impl Plan {
    pub(super) fn is_plain_zx0(&self) -> bool {
        self.transforms.is_empty()
            && matches!(&self.coder, AnyCoder::Format(coder) if coder.format == Format::Zx0)
    }

    /// Whether its decoder can deliver screens of these sizes in the way that the job asks.
    pub(super) fn suits(&self, screens: &Screens<'_>) -> bool {
        let linear = self.transforms.is_empty()
            && matches!(self.coder, AnyCoder::Raw(_) | AnyCoder::Format(_));
        let sides_fit = !matches!(self.transforms[..], [AnyTransform::Meta(_), ..])
            || meta::can_cut(largest(&screens.distinct), self.access);
        sides_fit
            && self.scroll.is_none()
            && if self.access == Access::Rows {
                screens.allows_rows()
            } else {
                screens.allows_whole(linear)
            }
    }

    /// The size of a screen going into each transform, and last into the coder.
    pub(super) fn sizes(&self, size: Size) -> Vec<Size> {
        let mut sizes = vec![size];
        for transform in &self.transforms {
            sizes.push(transform.reduced(sizes[sizes.len() - 1]));
        }
        sizes
    }

    pub(super) fn coded_size(&self, size: Size) -> Size {
        self.transforms.iter().fold(size, |size, transform| transform.reduced(size))
    }

    pub(super) fn coder_spec(&self, screens: &Screens<'_>) -> Spec {
        self.spec(screens.job.cpu, self.coded_size(largest(&screens.distinct)))
    }

    pub(super) fn spec(&self, cpu: Cpu, size: Size) -> Spec {
        Spec { cpu, size, access: self.access }
    }

    /// A stream for each distinct screen, if the plan can express them all.
    pub(super) fn encode(&self, screens: &Screens<'_>) -> Option<Vec<Stream>> {
        self.encode_some(&screens.distinct, screens)
    }

    /// The same for others that have the sizes of `screens`.
    pub(super) fn encode_some(&self, some: &[Grid], screens: &Screens<'_>) -> Option<Vec<Stream>> {
        let mut reduced = Cow::from(some);
        for transform in &self.transforms {
            reduced = transform.apply(&reduced)?.into();
        }
        self.coder.encode_all(&reduced, self.coder_spec(screens), screens.job.effort)
    }

    /// The reference decoders of all the stages, one after another.
    pub(super) fn decode(&self, stream: &[u8], size: Size, spec: Spec) -> Option<Grid> {
        let coded = self.coder.decode(stream, self.coded_size(size), spec)?;
        let mut stages = self.transforms.iter().zip(self.sizes(size)).rev();
        stages.try_fold(coded, |reduced, (transform, size)| transform.restore(&reduced, size))
    }

    /// What each cell of a screen of `size` cost, given what each coded cell did.
    pub(super) fn distribute_costs(&self, costs: Vec<u32>, size: Size) -> Grid<u32> {
        let stages = self.transforms.iter().zip(self.sizes(size)).rev();
        stages.fold(Grid::new(self.coded_size(size), costs), |costs, (transform, size)| {
            transform.distribute_costs(&costs, size)
        })
    }
}

/// The pipeline, as `--codec` spells it.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiers = self.scroll.iter().flat_map(Layout::names);
        let transforms = tiers.chain(self.transforms.iter().map(|transform| transform.name()));
        f.write_str(&join_names(transforms.collect(), self.coder.name()))
    }
}

/// Lock files hold the access as a switch.
mod by_rows {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Access;

    pub fn serialize<S: Serializer>(access: &Access, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*access == Access::Rows)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(value: D) -> Result<Access, D::Error> {
        Ok(if bool::deserialize(value)? { Access::Rows } else { Access::Whole })
    }
}
