//! What `map` reports: to people as a table to choose from, and to programs as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use tilecram_assets::Grid;
use tilecram_assets::text::counted;
use tilecram_codec::map::scroll::Calls;
use tilecram_codec::{Access, Proved};

use super::drawing::Drawn;
use super::entities::Cost;
use super::scroll::CameraCost;
use super::{Compiled, legend_files};
use crate::figures::{Bytes, Choices, Figures};
use crate::source::Emitted;

#[derive(Debug, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    choices: Choices,
    /// In the order of the decoder's screen numbers.
    screens: Vec<ScreenRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entities: Option<Cost>,
    /// With `--scroll`, the most cycles that each routine takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    scroll: Option<Calls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<CameraCost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw: Option<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<legend_files::Row>>,
    /// The exported constants and, if an image was linked, addresses. The names lack the symbol prefix.
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
    #[serde(skip)]
    heading: String,
}

#[derive(Debug, Serialize)]
struct ScreenRow {
    map: String,
    /// The editor's coordinates for its top-left cell.
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    bytes: usize,
    cycles: u64,
}

/// What `--draw` adds.
#[derive(Debug, Serialize)]
struct Drawing {
    kinds: usize,
    /// Of those, the ones that no screen has.
    unused: usize,
    /// 1, or 2 for words.
    cell_bytes: usize,
    tiles: usize,
    palettes: usize,
    load: Figures,
    /// Of `show`, `put` and the tables.
    bytes: Bytes,
    /// The most that `draw` takes besides decoding, and that `put` takes.
    show_cycles: u64,
    put_cycles: u64,
}

impl Drawing {
    fn new(Drawn { tileset, numbering, .. }: &Drawn, show_cycles: u64) -> Self {
        Self {
            kinds: numbering.kinds.len(),
            unused: numbering.unused,
            cell_bytes: 1 + usize::from(tileset.is_wide()),
            tiles: tileset.tiles,
            palettes: tileset.conversion.palettes.colours.len(),
            load: tileset.loaders.best().cost().into(),
            bytes: tileset.cost.bytes.into(),
            show_cycles,
            put_cycles: tileset.cost.put,
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { load: Figures { pipeline, bytes, cycles, .. }, put_cycles, .. } = self;
        let (tiles, kinds) = (counted(self.tiles, "tile"), counted(self.kinds, "kind"));
        writeln!(
            f,
            "load: {tiles} in {} bytes and {} cycles ({pipeline})",
            bytes.total, cycles.worst
        )?;
        write!(
            f,
            "show and put: {kinds} of cell in {} bytes; put takes {put_cycles} cycles",
            self.bytes.total
        )?;
        if self.unused > 0 {
            write!(
                f,
                "\n{} of those are in no screen, and --used-only leaves them out",
                self.unused
            )?;
        }
        Ok(())
    }
}

impl Summary {
    /// `stack` is what `draw` uses.
    pub fn new(compiled: &Compiled, emitted: &Emitted, stack: usize) -> Self {
        let Compiled { set, found, extras, encoder } = compiled;
        let &Emitted { sizes, ram, zp, .. } = emitted;
        let screens =
            set.screens.iter().cycle().zip(&found.best().screens).map(|(screen, cost)| ScreenRow {
                map: set.levels[screen.level].clone(),
                x: screen.corner.0,
                y: screen.corner.1,
                width: screen.size.width,
                height: screen.size.height,
                bytes: cost.bytes,
                cycles: cost.cycles,
            });
        let unit = match encoder.access {
            Access::View(_) => "step",
            Access::Rows | Access::Columns => "strip",
            Access::Whole | Access::Vram(_) => "screen",
        };
        let choices = Choices::new(found, encoder.target.cycles_per_frame(), unit);
        Self {
            choices: choices.written_as(sizes, ram, zp).with_stack(extras.stack.max(stack)),
            screens: screens.collect(),
            entities: extras.entities,
            scroll: found.best().calls,
            camera: extras.camera.as_ref().map(|camera| camera.cost),
            draw: set.drawn.as_deref().map(|drawn| Drawing::new(drawn, extras.cycles())),
            tiles: legend_files::rows(&set.legend),
            symbols: emitted.symbols.clone(),
            files: emitted.files.names(),
            heading: heading(&set.cells, set.layer_count()),
        }
    }
}

pub fn heading(grids: &[Grid<u16>], layers: usize) -> String {
    let sizes: BTreeSet<_> = grids.iter().map(Grid::size).collect();
    let size = if sizes.len() == 1 {
        grids[0].size().to_string()
    } else {
        format!("{} sizes", sizes.len())
    };
    let cells = grids.iter().flat_map(Grid::cells);
    format!(
        "{} of {size}{}: {}, {}",
        counted(grids.len() / layers, "screen"),
        if layers > 1 { format!(" in {layers} layers") } else { String::new() },
        counted(cells.clone().count(), "cell"),
        counted(cells.collect::<BTreeSet<_>>().len(), "tile"),
    )
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading)?;
        writeln!(f, "{}", self.choices)?;
        if let Some(Calls { step, row, column, cell }) = self.scroll {
            writeln!(
                f,
                "at most {step} cycles for move, {row} for row, {column} for column and {cell} for cell"
            )?;
        }
        if let Some(Cost { count, records, total }) = self.entities {
            let entities = counted(count, "entity");
            writeln!(f, "{entities} in {records} bytes, or {total} with their index and routines")?;
        }
        self.draw.iter().try_for_each(|drawing| writeln!(f, "{drawing}"))?;
        if let Some(CameraCost { bytes, cycles, vblank_cycles, vblank_length, .. }) = self.camera {
            writeln!(
                f,
                "camera: {bytes} bytes; {cycles} cycles besides a step, and {vblank_cycles} of VBlank's {vblank_length}"
            )?;
        }
        writeln!(f, "{}", self.choices.bytes())?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
