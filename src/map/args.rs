//! The flags of `tilecram map`.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tilecram_assets::{Size, level};
use tilecram_codec::map::{Delivery, Pipeline};

use super::entities::EntityFlags;
use super::values::Numbered;
use crate::demo::DemoFlags;
use crate::flags::{self, Destination, SearchFlags, Usage, ValueError};
use crate::report::ReportFlags;
use crate::source::SourceFlags;
use crate::target::Target;

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram map world.tmx --screen 16x12 --target zx -o rooms
  tilecram map world.tmx --screen 16x12 --entities --tile-table collision --target nes --c -o rooms")]
pub struct Args {
    /// Tiled maps or worlds, LDtk projects, CSV, .nam, pictures, or bare cells with --size. Several make one set
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// The machine, or a bare CPU
    #[arg(long, ignore_case = true)]
    pub target: Target,

    /// Where to write: PREFIX.asm, and other files beside it
    #[arg(short, long, value_name = "PREFIX")]
    pub output: PathBuf,

    /// Force a pipeline, such as meta:2x2+zx0 or bits+nrv2b [default: search]
    #[arg(long, value_name = "A+B")]
    pub codec: Option<Pipeline>,

    /// Decode one row or column a call, for scrolling; --max-cycles then bounds the slowest strip
    #[arg(long, value_name = "STRIPS", ignore_case = true)]
    pub stream: Option<Strips>,

    /// Where the decoder writes; vram is a name table, through the video port of nes, msx or sms
    #[arg(
        long,
        value_name = "WHERE",
        ignore_case = true,
        default_value = "memory",
        conflicts_with = "stream"
    )]
    pub to: Destination,

    #[command(flatten)]
    pub cells: CellFlags,

    #[command(flatten)]
    pub tables: TableFlags,

    #[command(flatten)]
    pub entities: EntityFlags,

    #[command(flatten)]
    pub search: SearchFlags,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    pub demo: DemoFlags,

    #[command(flatten)]
    pub report: ReportFlags,
}

impl Args {
    /// The mistakes that clap cannot see.
    pub fn check(&self) -> Result<(), Usage> {
        if self.cells.size.is_some() && !self.inputs.iter().any(|path| level::is_headerless(path)) {
            let message = "--size is for headerless files, and these know their size; use --screen to cut them";
            return Err(Usage(message.into()));
        }
        once("--layer", &self.cells.layer)?;
        once("--tile-table", &self.tables.tile_table)?;
        once("--entity-field", self.entities.entity_field.iter().map(|field| &field.name))
    }

    /// A picture's tiles have no ids to keep.
    pub fn renumbers(&self) -> bool {
        self.cells.renumber || self.inputs.iter().any(|path| level::is_picture(path))
    }

    pub fn delivery(&self) -> Delivery {
        match self.stream {
            None => Delivery::Whole,
            Some(Strips::Rows) => Delivery::Rows,
            Some(Strips::Columns) => Delivery::Columns,
        }
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Strips {
    Rows,
    Columns,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Cells")]
pub struct CellFlags {
    /// Cells in one map of a headerless file, which may hold several back to back
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    pub size: Option<Size>,

    /// Pixels in a cell of a picture, or in a tile of --tileset [default: 8x8]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    pub cell: Option<Size>,

    /// The tiles' picture, for maps that name none (CSV, bare cells); reports and demos draw with it
    #[arg(long, value_name = "PICTURE")]
    pub tileset: Option<PathBuf>,

    /// Cut maps into screens, left to right, then down [default: each map is one screen]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    pub screen: Option<Size>,

    /// The tile that fills screens where a map ends short
    #[arg(long, value_name = "ID", requires = "screen", value_parser = flags::number::<u16>)]
    pub pad: Option<u16>,

    /// The tile layer to pack; repeat it to pack several behind one decoder
    #[arg(long, value_name = "NAME")]
    pub layer: Vec<String>,

    /// The byte for a cell with nothing drawn in it [default: 0]
    #[arg(long, value_name = "ID", value_parser = flags::number::<u8>)]
    pub empty: Option<u8>,

    /// Give each distinct tile and flip a byte, and write PREFIX.tiles.csv and PREFIX.tiles.png
    #[arg(long)]
    pub renumber: bool,

    /// Ids that --renumber leaves as they are, such as 0,16..31
    #[arg(long, value_name = "ID[..ID]", requires = "renumber", value_delimiter = ',', value_parser = ids)]
    pub keep: Vec<RangeInclusive<u8>>,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct TableFlags {
    /// Write a property of the tiles as a table that a cell indexes; may be repeated
    #[arg(long, value_name = "PROPERTY", value_delimiter = ',')]
    pub tile_table: Vec<String>,

    /// Write tables of the screen on each side of each screen
    #[arg(long, alias = "neighbors")]
    pub neighbours: bool,

    /// The number for an entity type, or for a word that a property takes; may be repeated
    #[arg(long, value_name = "WORD=N", value_delimiter = ',', value_parser = Numbered::parse)]
    pub number: Vec<Numbered>,
}

fn once<'a>(flag: &str, names: impl IntoIterator<Item = &'a String>) -> Result<(), Usage> {
    let mut seen = HashSet::new();
    let again = names.into_iter().find(|name| !seen.insert(*name));
    again.map_or(Ok(()), |name| Err(Usage(format!("{flag} names {name:?} twice"))))
}

/// One id, or a range with both its ends. An end that is left out is 0 or 255.
fn ids(text: &str) -> Result<RangeInclusive<u8>, ValueError> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { flags::number::<u8>(text) };
    let (first, last) = (end(first, 0)?, end(last, 255)?);
    Ok(first.min(last)..=first.max(last))
}
