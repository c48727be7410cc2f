//! Which of a format's decoders: small or fast, and general or trimmed to what some streams need.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Every offset past which some decoder needs more code, and then the most that any can reach.
const OFFSETS: [usize; 7] = [128, 255, 256, 1279, 0xD00, 31_999, 0xFFFF];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// 0 for the smallest, and 1 for the fast one.
    #[serde(rename = "decoder")]
    pub rank: usize,
    #[serde(default, skip_serializing_if = "Needs::is_all")]
    pub needs: Needs,
}

/// As lock files hold it for a block.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "decoder {}", self.rank)?;
        if self.needs.is_all() { Ok(()) } else { write!(f, " for {}", self.needs) }
    }
}

/// The part of an LZ format that some streams use. A decoder that is trimmed to it leaves out the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    /// The largest.
    pub offset: usize,
    /// Of the longest copy or run of literals.
    pub length: usize,
    /// There is a copy from the last offset again.
    pub repeats: bool,
    /// One comes before any offset has been stated.
    pub first_offset: bool,
    /// There is one of aPLib's tokens for a single byte.
    pub singles: bool,
}

impl Needs {
    pub const NONE: Self =
        Self { offset: 0, length: 0, repeats: false, first_offset: false, singles: false };
    /// What a general decoder provides.
    pub const ALL: Self =
        Self { offset: 0xFFFF, length: 0xFFFF, repeats: true, first_offset: true, singles: true };

    pub fn is_all(&self) -> bool {
        *self == Self::ALL
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            offset: self.offset.max(other.offset),
            length: self.length.max(other.length),
            repeats: self.repeats || other.repeats,
            first_offset: self.first_offset || other.first_offset,
            singles: self.singles || other.singles,
        }
    }

    pub fn covers(self, other: Self) -> bool {
        self.with(other) == self
    }

    #[inline]
    pub(crate) fn add_copy(&mut self, offset: usize, length: usize) {
        (self.offset, self.length) = (self.offset.max(offset), self.length.max(length));
    }

    /// The most that the same `decoder` provides, so that data can change without outgrowing a plan.
    pub(crate) fn widened<T: PartialEq>(self, decoder: impl Fn(Self) -> T) -> Self {
        let offsets = OFFSETS.map(|offset| Self { offset, ..Self::NONE });
        let lengths = [255, Self::ALL.length].map(|length| Self { length, ..Self::NONE });
        let tokens = [
            Self { repeats: true, ..Self::NONE },
            Self { repeats: true, first_offset: true, ..Self::NONE },
            Self { singles: true, ..Self::NONE },
        ];
        let own = decoder(self);
        offsets.into_iter().chain(lengths).chain(tokens).fold(self, |widest, more| {
            let wider = widest.with(more);
            if wider != widest && decoder(wider) == own { wider } else { widest }
        })
    }
}

impl Default for Needs {
    fn default() -> Self {
        Self::ALL
    }
}

/// How they fall short of [`ALL`](Self::ALL).
impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            (self.offset < Self::ALL.offset, format!("offsets up to {}", self.offset)),
            (self.length < Self::ALL.length, format!("lengths up to {}", self.length)),
            (!self.repeats, "no repeats".into()),
            (self.repeats && !self.first_offset, "no repeat before an offset".into()),
            (!self.singles, "no singles".into()),
        ];
        let limits = limits.into_iter().filter_map(|(applies, text)| applies.then_some(text));
        f.write_str(&Vec::from_iter(limits).join(", "))
    }
}
