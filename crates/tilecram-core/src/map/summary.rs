//! What `map` reports: to people as a table to choose from, and to programs as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use tilecram_assets::Grid;
use tilecram_assets::text::counted;

use super::entities::Cost;
use super::{Compiled, legend_files};
use crate::figures::Choices;
use crate::source::Emitted;

#[derive(Debug, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    choices: Choices,
    /// In the order of the decoder's screen numbers.
    screens: Vec<ScreenRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entities: Option<Cost>,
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

impl Summary {
    pub fn new(compiled: &Compiled, emitted: &Emitted) -> Self {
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
        let unit = if encoder.access.is_strips() { "strip" } else { "screen" };
        let choices = Choices::new(found, encoder.target.cycles_per_frame(), unit);
        Self {
            choices: choices.written_as(sizes, ram, zp).with_stack(extras.stack),
            screens: screens.collect(),
            entities: extras.entities,
            tiles: legend_files::rows(&set.legend),
            symbols: emitted.symbols.clone(),
            files: emitted.files.names(),
            heading: heading(&set.grids, set.layer_count()),
        }
    }
}

pub fn heading(grids: &[Grid], layers: usize) -> String {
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
        if let Some(Cost { count, records, total }) = self.entities {
            let entities = counted(count, "entity");
            writeln!(f, "{entities} in {records} bytes, or {total} with their index and routines")?;
        }
        writeln!(f, "{}", self.choices.bytes())?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
