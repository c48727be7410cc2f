//! The sessions of NEXXT and NES Screen Tool: a screen of any size, with the tiles and palettes that it is shown in.

mod settings;

use std::path::{Path, PathBuf};

use self::settings::Settings;
use super::headerless::{self, ATTRIBUTES, NAME_TABLE, attributes_for};
use super::{Level, Pixels, Problem, Reader, Sheet, Tile, Tileset, Value};
use crate::{Grid, Size};

const TILE: Size = Size::new(8, 8);
const TILE_BYTES: usize = 16;
const TILES: usize = 256;

/// The name of each bit of a tile's properties, from the lowest.
#[rustfmt::skip]
const LABELS: [&str; 8] = [
    "propertyCHRlabel0", "propertyCHRlabel1", "propertyCHRlabel2", "propertyCHRlabel3",
    "propertyCHRlabel4", "propertyCHRlabel5", "propertyCHRlabel6", "propertyCHRlabel7",
];

pub(super) fn read(reader: &mut Reader, path: &Path) -> Result<(), Problem> {
    let text = reader.text(path)?;
    let settings = Settings(&text);
    let width = settings.number("VarNameW")?.unwrap_or(NAME_TABLE.width);
    let size = Size::new(width, settings.number("VarNameH")?.unwrap_or(NAME_TABLE.height));
    let mut screen = settings.required("NameTable")?.exactly(size.area())?;
    screen.extend(settings.required("AttrTable")?.exactly(attributes_for(size).area())?);
    let (session, first) = (Session::of(reader, path, &settings)?, reader.levels().len());
    headerless::add_screen(reader, path, &screen, size)?;
    reader.levels()[first].layers[0].cell_size = TILE;
    session.illustrate(reader, first)
}

/// The tiles and the four palettes that a session shows its screen in.
pub(super) struct Session {
    path: PathBuf,
    /// The one that it was saved showing.
    bank: Bank,
    first_bank: Bank,
    colours: [u8; 16],
}

/// The 256 tiles that a screen can name.
struct Bank {
    patterns: Vec<[u8; TILE_BYTES]>,
    /// Holds their properties.
    tileset: Tileset,
}

impl Bank {
    fn read(settings: &Settings, start: usize) -> Result<Self, Problem> {
        let first = start / TILE_BYTES;
        Ok(Self { patterns: patterns(settings, first)?, tileset: properties(settings, first)? })
    }

    /// Whether most of the tiles that are in use have some pixels.
    fn draws_most(&self, uses: &[[usize; 4]]) -> bool {
        let used = || self.patterns.iter().zip(uses).filter(|(_, uses)| **uses != [0; 4]);
        2 * used().filter(|(pattern, _)| **pattern != [0; TILE_BYTES]).count() > used().count()
    }
}

impl Session {
    pub fn read(reader: &mut Reader, path: &Path) -> Result<Self, Problem> {
        let text = reader.text(path)?;
        Self::of(reader, path, &Settings(&text))
    }

    fn of(reader: &mut Reader, path: &Path, settings: &Settings) -> Result<Self, Problem> {
        if settings.number("VarPPUMask")?.is_some_and(|mask| mask & 0xE1 != 0) {
            reader.warn(path, "its colour emphasis or greyscale is not applied");
        }
        let start = 16 * settings.number("VarPalBank")?.unwrap_or(0);
        let palettes = settings.required("Palette")?.bytes(start + 16)?;
        // The first colour of every palette shows the backdrop.
        let colours = std::array::from_fn(|at| palettes[start + if at % 4 == 0 { 0 } else { at }]);
        let (bank, first_bank) = (Bank::read(settings, bank(settings)?)?, Bank::read(settings, 0)?);
        Ok(Self { path: path.into(), bank, first_bank, colours })
    }

    /// Makes these the tiles of the bare cells in every level from `first`, in the palettes that their attributes give.
    ///
    /// In the tileset, each tile has the palette that it is most often in.
    pub fn illustrate(self, reader: &mut Reader, first: usize) -> Result<(), Problem> {
        let mut uses = [[0_usize; 4]; TILES];
        for level in &mut reader.levels()[first..] {
            each_coloured(level, |tile, palette| uses[tile.id as usize][usize::from(palette)] += 1);
        }
        let usual = uses.map(|uses| {
            (0..4).rev().max_by_key(|&palette| uses[usize::from(palette)]).unwrap_or(0)
        });
        for level in &mut reader.levels()[first..] {
            each_coloured(level, |tile, palette| {
                tile.palette = (palette != usual[tile.id as usize]).then_some(palette)
            });
        }
        let mut bank = self.bank;
        if !bank.draws_most(&uses) && self.first_bank.draws_most(&uses) {
            reader.warn(&self.path, "it was saved showing a CHR bank that lacks most of the screen's tiles, so the first bank is used");
            bank = self.first_bank;
        }
        let indices = Grid::from_fn(Size::new(128, 128), |x, y| {
            let id = y / 8 * 16 + x / 8;
            let plane = |start: usize| bank.patterns[id][start + y % 8] >> (7 - x % 8) & 1;
            usual[id] * 4 + plane(8) * 2 + plane(0)
        });
        let sheet = Sheet {
            pixels: Pixels::Nes { indices, colours: self.colours },
            ..Sheet::new(&self.path, TILE)
        };
        let tileset = Tileset { properties: bank.tileset.properties, ..Tileset::of_sheet(sheet) };
        reader.illustrate(tileset.with_palettes(&usual), first)
    }
}

/// Visits each bare tile of a level that has attributes, with the palette that they give it.
fn each_coloured(level: &mut Level, mut visit: impl FnMut(&mut Tile, u8)) {
    let [names, attributes] = &mut level.layers[..] else { return };
    if attributes.name != ATTRIBUTES || !attributes.holds_values {
        return;
    }
    for (x, y) in names.cells.size().positions() {
        if let (Some(tile @ Tile { tileset: None, id: ..256, .. }), Some(Some(byte))) =
            (&mut names.cells[(x, y)], attributes.cells.get(x / 4, y / 4))
        {
            visit(tile, (byte.id >> ((x & 2) + (y & 2) * 2) & 3) as u8);
        }
    }
}

/// Where the screen's tiles start, in bytes. NEXXT may show the metasprites in another bank, and be left on those.
fn bank(settings: &Settings) -> Result<usize, Problem> {
    let active = settings.number("VarBankActive")?.unwrap_or(0);
    let is_on_sprites = settings.number("VarBankActive_msprBuffer")? == Some(active);
    Ok(settings.number("VarBankActive_mapBuffer")?.filter(|_| is_on_sprites).unwrap_or(active))
}

/// NEXXT can switch in any part of the CHR, and then says how far each tile is from its place in the first bank.
fn patterns(settings: &Settings, first: usize) -> Result<Vec<[u8; TILE_BYTES]>, Problem> {
    let offsets = match settings.get("32_BankViewTable") {
        Some(table) => table.numbers(8, first + TILES)?.split_off(first),
        None => vec![(first * TILE_BYTES) as u32; TILES],
    };
    let setting = settings.required("CHRMain")?;
    let chr = setting.bytes(0)?;
    let pattern = |id: usize| {
        let start = offsets[id].wrapping_add((id * TILE_BYTES) as u32) as usize;
        let pattern = chr.get(start..).and_then(|rest| rest.first_chunk().copied());
        pattern.ok_or_else(|| setting.wrong_length(chr.len(), start.saturating_add(TILE_BYTES)))
    };
    (0..TILES).map(pattern).collect()
}

/// Each bit that is set for a tile becomes a property that is 1, named by its label.
fn properties(settings: &Settings, first: usize) -> Result<Tileset, Problem> {
    let mut tileset = Tileset::default();
    let Some(setting) = settings.get("8_TileCollisionProperties") else { return Ok(tileset) };
    let bytes = setting.bytes(0)?;
    for (bit, key) in LABELS.into_iter().enumerate() {
        let label = settings
            .get(key)
            .map_or_else(|| format!("bit{bit}"), |label| label.value.chars().take(64).collect());
        for (id, _) in (0..)
            .zip(bytes.iter().skip(first).take(TILES))
            .filter(|&(_, byte)| byte >> bit & 1 != 0)
        {
            tileset.set(id, &label, Value::Number(1.0));
        }
    }
    Ok(tileset)
}
