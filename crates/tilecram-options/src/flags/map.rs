//! The flags of `map`.

use tilecram_assets::text::{number, size};
use tilecram_core::map::{
    CellOptions, DrawOptions, EntityOptions, Options, ScrollOptions, Strips, TableOptions,
};

use super::common::{DESTINATIONS, range};
use super::table::{Flag, Flags, Table};

impl Flags for Options {
    fn table() -> Table<Self> {
        type F = Flag<Options>;
        let strips = [("rows", Strips::Rows), ("columns", Strips::Columns)];
        Table::new([
            F::value("codec A+B", str::parse, |it, pipeline| it.codec = Some(pipeline))
                .help("Force a pipeline, such as meta:2x2+zx0 or bits+nrv2b [default: search]"),
            F::choice("stream STRIPS", &strips, |it, strips| it.stream = Some(strips))
                .help("Decode one row or column a call, for scrolling; --max-cycles then bounds the slowest strip"),
            F::choice("to WHERE", &DESTINATIONS, |it, to| it.to = to).conflicts(&["stream"])
                .help("Where the decoder writes; vram is a name table, through the video chip's port [default: memory]"),
        ])
        .and(|it| &mut it.scrolling)
        .and(|it| &mut it.cells)
        .and(|it| &mut it.tables)
        .and(|it| &mut it.entities)
        .and(|it| &mut it.drawing)
        .and(|it| &mut it.search)
    }
}

impl Flags for ScrollOptions {
    fn table() -> Table<Self> {
        type F = Flag<ScrollOptions>;
        Table::headed("Scrolling", [
            F::value("scroll WxH", size, |it, size| it.scroll = Some(size)).conflicts(&["stream", "to", "pad"])
                .help("Move a view of so many cells over each map, in any direction; --max-cycles then bounds a step"),
            F::value("changes N", number, |it, count| it.changes = count).requires("scroll")
                .help("Keep up to N cells that the game changes in a level [default: 0]"),
            F::value("region WxH", size, |it, size| it.region = Some(size)).requires("scroll")
                .help("The cells that share a list of entities [default: 16x16]"),
        ])
    }
}

impl Flags for CellOptions {
    fn table() -> Table<Self> {
        type F = Flag<CellOptions>;
        let ids = |text: &str| range(text, Some((0, 255)));
        Table::headed("Cells", [
            F::value("size WxH", size, |it, size| it.size = Some(size))
                .help("Cells in one map of a headerless file, which may hold several back to back"),
            F::switch("letters", |it| &mut it.letters).conflicts(&["size"])
                .help("Each character of a text file is a cell, and its byte is the character's ASCII code"),
            F::value("cell WxH", size, |it, size| it.cell = Some(size))
                .help("Pixels in a cell of a picture, or in a tile of --tileset [default: 8x8]"),
            F::path("tileset PICTURE", |it, path| it.tileset = Some(path))
                .help("The tiles' picture, for maps that name none (CSV, bare cells); reports and demos draw with it"),
            F::value("screen WxH", size, |it, size| it.screen = Some(size))
                .help("Cut maps into screens, left to right, then down [default: each map is one screen]"),
            F::value("pad ID", number, |it, id| it.pad = Some(id)).requires("screen")
                .help("The tile that fills screens where a map ends short"),
            F::name("layer NAME", |it, name| it.layer.push(name)).repeats()
                .help("The tile layer to pack; repeat it to pack several behind one decoder"),
            F::value("empty ID", number, |it, id| it.empty = Some(id))
                .help("The byte for a cell with nothing drawn in it [default: 0]"),
            F::switch("renumber", |it| &mut it.renumber)
                .help("Give each distinct tile and flip a byte, and write PREFIX.tiles.csv and PREFIX.tiles.png"),
            F::value("keep ID[..ID]", ids, |it, ids| it.keep.push(ids)).with_commas()
                .help("Ids that --renumber leaves as they are, or that --used-only keeps, such as 0,16..31"),
        ])
    }
}

impl Flags for TableOptions {
    fn table() -> Table<Self> {
        type F = Flag<TableOptions>;
        Table::headed("Tables", [
            F::name("tile-table PROPERTY", |it, name| it.tile_table.push(name)).with_commas()
                .help("Write a property of the tiles as a table that a cell indexes; may be repeated"),
            F::name("map-table PROPERTY", |it, name| it.map_table.push(name)).with_commas()
                .help("Write a property of the maps themselves as a table that a screen's number indexes; may be repeated"),
            F::switch("neighbours", |it| &mut it.neighbours).alias("neighbors")
                .help("Write tables of the screen on each side of each screen"),
            F::value("number WORD=N", str::parse, |it, word| it.number.push(word)).with_commas()
                .help("The number for an entity type, or for a word that a property takes; may be repeated"),
        ])
    }
}

impl Flags for EntityOptions {
    fn table() -> Table<Self> {
        type F = Flag<EntityOptions>;
        Table::headed("Entities", [
            F::switch("entities", |it| &mut it.entities)
                .help("Also write each screen's objects or entities (type, x and y), and a routine to walk them"),
            F::value("entity-field NAME[:BITS[/STEP]]", str::parse, |it, field| it.entity_field.push(field)).with_commas()
                .help("Store a property, or width or height. BITS fixes a field's size, and STEP its unit: x:4/16"),
            F::name("entity-layer NAME", |it, name| it.entity_layer.push(name)).repeats()
                .help("Take entities from this layer only, which may be a tile layer; may be repeated [default: all that are not hidden]"),
            F::value("max-entities [TYPE=]N", str::parse, |it, limit| it.max_entities.push(limit)).with_commas()
                .help("Refuse a screen with more entities than this, in all or of one type; may be repeated"),
        ])
    }
}

impl Flags for DrawOptions {
    fn table() -> Table<Self> {
        type F = Flag<DrawOptions>;
        Table::new([
            F::switch("draw", |it| &mut it.draw).conflicts(&["to"])
                .help("Also write the tileset, and routines that load it, draw a screen and put one cell"),
            F::switch("used-only", |it| &mut it.used_only)
                .help("Leave out the tileset's tiles that no screen has"),
            F::value("max-load-cycles N", number, |it, most| it.max_load_cycles = Some(most))
                .help("Most cycles that loading the tiles may take; --max-cycles is for drawing a screen"),
            F::value("depth BITS", number, |it, bits| it.depth = Some(bits))
                .help("On cpc, the bits in a pixel: 4, 2 or 1 for mode 0, 1 or 2 [default: 2, if that is enough]"),
            F::value("base-tile N", number, |it, tile| it.base_tile = tile)
                .help("The number of the first tile [default: 0]"),
            F::value("base-palette N", number, |it, palette| it.base_palette = palette)
                .help("The number of the first palette [default: 0]"),
        ])
        .and(|it| &mut it.position)
        .and(|it| &mut it.colours)
        .and(|it| &mut it.fit)
        .under("draw", "Drawing")
    }
}
