//! `map --scroll`: its options, its limits, and what goes beside its decoder.

mod camera;
mod pages;
mod parts;
mod regions;

use tilecram_asm::Cpu;
use tilecram_assets::Size;
use tilecram_codec::map::scroll::{MAX_CHANGES, MAX_LEVEL_SIDE, MAX_LEVELS, MAX_VIEW_SIDE};
use tilecram_codec::{Access, View};
use tilecram_target::{Convention, Place};

pub(super) use self::camera::{Camera, Cost as CameraCost};
pub(super) use self::pages::Pages;
pub(super) use self::regions::Regions;
use super::Options;
use super::screen::Screen;
use crate::options::{Destination, Usage};
use crate::source::{CType, Function};

/// A view that moves in any direction. Each field is the flag of the same name.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ScrollOptions {
    /// The view, in cells.
    pub scroll: Option<Size>,
    pub changes: usize,
    /// Without it, a region is 16x16 cells.
    pub region: Option<Size>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{level} is {size} cells, which is smaller than the view of {view}; \
         enlarge it, or use at most --scroll {most}"
    )]
    SmallLevel { level: String, size: Size, view: Size, most: Size },
    #[error(
        "{level} is {size} cells, and a level that scrolls has at most {MAX_LEVEL_SIDE} on a side"
    )]
    LongLevel { level: String, size: Size },
    #[error(
        "there are {0} kinds of cell, and a level that scrolls has at most 256; \
         use --used-only, or larger cells"
    )]
    TooManyKinds(usize),
    #[error("regions of {0} cells would be more than {most}; raise --region", most = regions::MOST)]
    TooManyRegions(Size),
    #[error(
        "parts of {0} cells would be more than {MAX_LEVELS}, or have too many cells in all; raise --screen"
    )]
    TooManyParts(Size),
}

impl Options {
    /// With `--scroll`.
    pub(super) fn view(&self) -> Result<Option<View>, Usage> {
        let ScrollOptions { scroll, changes, region } = self.scrolling;
        let is_sound = |size: Size| size.area() > 0 && size.width.max(size.height) <= MAX_VIEW_SIDE;
        let problem = match scroll {
            None if changes > 0 || region.is_some() => "--changes and --region need --scroll".into(),
            None => return Ok(None),
            Some(size) if !is_sound(size) => {
                format!("--scroll {size} is no view: each side is from 1 to {MAX_VIEW_SIDE} cells")
            }
            _ if region.is_some_and(|size| !is_sound(size)) => {
                format!("each side of --region is from 1 to {MAX_VIEW_SIDE} cells")
            }
            _ if region.is_some() && !self.entities.wanted() => "--region needs --entities".into(),
            _ if changes > MAX_CHANGES => format!("--changes is {changes}, and the most is {MAX_CHANGES}"),
            _ if self.stream.is_some() || self.to != Destination::Memory || self.cells.pad.is_some() => {
                "--scroll cannot be used with --stream, --to or --pad".into()
            }
            _ if self.cells.screen.is_some() && self.tables.neighbours => {
                "with --scroll, the parts of --screen overlap, so they have no --neighbours".into()
            }
            _ if self.entities.wanted() && !Regions::divide(self.cells.screen, region) => {
                "with --scroll and --entities, --screen must be a whole number of regions; see --region".into()
            }
            Some(size) => return Ok(Some(View { size, changes })),
        };
        Err(Usage(problem))
    }
}

/// From one screen for each level, those that are packed: the same, or with `--screen` their parts.
pub(super) fn levels(
    levels: Vec<Screen>,
    step: Option<Size>,
    view: Size,
) -> Result<Vec<Screen>, Error> {
    check_levels(&levels, view)?;
    step.map_or_else(|| Ok(levels.clone()), |step| parts::cut(&levels, step, view))
}

fn check_levels(levels: &[Screen], view: Size) -> Result<(), Error> {
    let least = |side: fn(Size) -> usize| {
        levels.iter().map(|it| side(it.size)).fold(side(view), usize::min)
    };
    for Screen { source, size, .. } in levels {
        let (level, size) = (source.clone(), *size);
        if size.width < view.width || size.height < view.height {
            let most = Size::new(least(|it| it.width), least(|it| it.height));
            return Err(Error::SmallLevel { level, size, view, most });
        } else if size.width.max(size.height) > MAX_LEVEL_SIDE {
            return Err(Error::LongLevel { level, size });
        }
    }
    Ok(())
}

/// The decoder's routines and variables, as C sees them.
pub(super) fn functions(cpu: Cpu, view: View) -> Vec<Function> {
    let (plain, a) = (Convention::unnumbered(cpu), || Place::Registers("a"));
    let [column, row] = if cpu == Cpu::Mos6502 { ["x", "y"] } else { ["e", "d"] };
    let in_view = |function: Function| {
        function
            .parameter("column", CType::U8, Place::Registers(column))
            .parameter("row", CType::U8, Place::Registers(row))
            .returns(CType::U8, a())
    };
    let strip = |name: &str| {
        Function::new(name, format!("Writes one {name} of the view."))
            .number(name, &plain)
            .destination(Access::Whole, &plain)
    };
    let mut functions = vec![
        Function::word("x", "The view's first column."),
        Function::word("y", "The view's first row."),
        Function::word("level_width", "Of the open level, in cells. Only read it."),
        Function::word("level_height", "Of the open level, in cells. Only read it."),
        Function::new("open", "Chooses a level.").number("level", &plain),
        Function::new("move", "Moves the view to x and y. A step of one cell each way is quick."),
        strip("row"),
        strip("column"),
        in_view(Function::new("cell", "Gives one cell of the view.")),
    ];
    if view.changes > 0 {
        let about =
            "Replaces one cell of the view and returns 1, or returns 0 if too many are changed.";
        functions.push(in_view(Function::new("change", about).parameter("cell", CType::U8, a())));
    }
    functions
}
