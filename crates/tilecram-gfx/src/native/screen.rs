//! A whole screen of video memory.

use tilecram_assets::Size;

use super::Warning;
use crate::components::{Component, Components, Description, IndexZero, PictureInfo};
use crate::{Code, Format};

#[derive(Clone, Debug)]
pub struct Screen {
    pub description: Description,
    pub components: Components,
    /// Its inks, if it has any.
    pub palette: Option<Vec<Code>>,
    pub warnings: Vec<Warning>,
    /// What its picture does not show, and so is lost unless the bytes are kept.
    pub unseen: Option<Warning>,
}

impl Screen {
    pub fn new(format: &Format, size: Size, parts: &[(Component, &[u8])]) -> Self {
        let mut components = Components::default();
        parts.iter().for_each(|&(component, bytes)| components.set(component, bytes.to_vec()));
        let description = Description {
            pictures: vec![PictureInfo::new(size)],
            ..Description::new(format, IndexZero::Own)
        };
        Self { description, components, palette: None, warnings: Vec::new(), unseen: None }
    }
}
