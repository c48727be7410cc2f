//! One self-contained page that shows where the bytes go.
//!
//! A command describes an [`Asset`], which is drawn as a [`Section`], and [`page`] puts sections together. The page has
//! no script: pictures are inline PNG or SVG, and what shows on hover is done in CSS. The templates escape all text.

mod banks;
mod heat;
mod html;
mod layout;
mod model;
mod picture;
mod plot;
mod section;
mod tiles;
mod timeline;
mod world;

use std::path::PathBuf;

use minijinja::context;

pub use self::model::*;
use crate::outputs::Outputs;
use crate::target::Target;

/// A single command knows nothing of the game's banks, so its asset is shown in the commonest size.
const USUAL_BANK: usize = 0x4000;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Report")]
pub struct ReportFlags {
    /// Also write an HTML page that shows where the bytes go
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

impl ReportFlags {
    /// Adds the page for one asset to `files`, if the user asked for it.
    pub fn add(&self, files: &mut Outputs, target: Target, asset: impl FnOnce() -> Asset) {
        let Some(path) = &self.report else { return };
        let section = asset().section(target);
        let capacity = section.bytes.total().max(1).next_multiple_of(USUAL_BANK);
        let contents = vec![(section.name.clone(), section.bytes)];
        let bank =
            Bank { name: format!("{} KB", capacity / 1024), capacity: Some(capacity), contents };
        files.add(path, page(&section.name.clone(), target, &[section], &[bank]));
    }
}

/// The whole report. A bank's contents are matched with sections by name.
pub fn page(title: &str, target: Target, sections: &[Section], banks: &[Bank]) -> String {
    let contents = banks.iter().flat_map(|bank| &bank.contents);
    html::render(
        "page.html",
        context! {
            title,
            machine => machine(target),
            total => contents.map(|(_, bytes)| bytes.total()).sum::<usize>(),
            banks => banks.iter().map(|bank| banks::view(bank, sections)).collect::<Vec<_>>(),
            largest => sections.iter().map(|section| section.bytes.total()).fold(1, usize::max),
            sections,
        },
    )
}

fn machine(target: Target) -> &'static str {
    match target {
        Target::Zx => "ZX Spectrum",
        Target::Cpc => "Amstrad CPC",
        Target::Msx => "MSX",
        Target::Sms => "Master System",
        Target::Nes => "NES",
        Target::Gb => "Game Boy",
        Target::Gbc => "Game Boy Color",
        Target::Z80 => "Z80",
        Target::Mos6502 => "6502",
        Target::Sm83 => "SM83",
        Target::Snes => "Super NES",
        Target::Md => "Mega Drive",
        Target::Gba => "Game Boy Advance",
        Target::Ps1 => "PlayStation",
    }
}
