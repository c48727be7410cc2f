//! What a rule reads from a sample, and how it tests it.

use super::samples::{Feature, NO_FEATURE, Sample};

/// A feature, or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub feature: Feature,
    pub constant: u8,
}

impl Source {
    pub fn feature(feature: Feature) -> Self {
        Self { feature, constant: 0 }
    }

    pub fn constant(constant: u8) -> Self {
        Self { feature: NO_FEATURE, constant }
    }

    pub fn is_constant(self) -> bool {
        self.feature == NO_FEATURE
    }

    pub fn value(self, sample: &Sample) -> u8 {
        sample.value(self.feature) | self.constant
    }
}

/// Passes if the subject is the object, or up to `span` more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub subject: Feature,
    pub object: Source,
    pub span: u8,
}

impl Test {
    pub fn equal(subject: Feature, object: Source) -> Self {
        Self { subject, object, span: 0 }
    }

    pub fn at_least(subject: Feature, least: u8) -> Self {
        Self { subject, object: Source::constant(least), span: !least }
    }

    pub fn passes(self, sample: &Sample) -> bool {
        sample.value(self.subject).wrapping_sub(self.object.value(sample)) <= self.span
    }
}
