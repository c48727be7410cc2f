//! One self-contained page that shows where the bytes go.
//!
//! A command describes an [`Asset`], which is drawn as a [`Section`], and [`page`] puts sections together. The page has
//! no script: pictures are inline PNG or SVG. What shows on hover is done in CSS, and stands in a list or table too, for
//! those who have no mouse. The templates escape all text.

mod banks;
mod difference;
mod edit;
mod failure;
mod growth;
mod heat_map;
mod html;
mod layout;
mod model;
mod picture;
mod plot;
mod section;
mod suggestion;
mod tiles;
mod timeline;
mod world;

use minijinja::context;

pub use self::edit::{Change, Edit, EditorTile, Location, Repaint, file_name};
pub use self::failure::{failure_page, is_report};
pub use self::growth::Growth;
pub use self::model::*;
pub use self::suggestion::{Suggestion, surroundings};
use tilecram_target::Target;

/// A single command knows nothing of the game's banks, so its asset is shown in the commonest size.
const USUAL_BANK: usize = 0x4000;

/// The report of a single command.
pub fn page_of_one(asset: &Asset, target: Target) -> String {
    let section = asset.section(target);
    if !asset.banks.is_empty() {
        return page(&asset.name, target, &[section], &asset.banks);
    }
    let capacity = section.bytes.total().max(1).next_multiple_of(USUAL_BANK);
    let contents = vec![(section.name.clone(), section.bytes)];
    let bank = Bank { name: format!("{} KB", capacity / 1024), capacity: Some(capacity), contents };
    page(&asset.name, target, &[section], &[bank])
}

/// The whole report. A bank's contents are matched with sections by name.
pub fn page(title: &str, target: Target, sections: &[Section], banks: &[Bank]) -> String {
    let contents = banks.iter().flat_map(|bank| &bank.contents);
    html::render(
        "page.html",
        context! {
            title,
            machine => target.title,
            total => contents.map(|(_, bytes)| bytes.total()).sum::<usize>(),
            banks => banks.iter().map(|bank| banks::view(bank, sections)).collect::<Vec<_>>(),
            largest => sections.iter().map(|section| section.bytes.total()).fold(1, usize::max),
            sections,
        },
    )
}
