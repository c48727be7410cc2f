//! The flags of `gfx`.

use tilecram_assets::picture::Rgba;
use tilecram_assets::text::{number, size};
use tilecram_core::gfx::{
    ColourOptions, DrawOptions, FitOptions, Options, PackOptions, ShapeOptions, SpriteSize,
};
use tilecram_gfx::{Dither, Minimize, Pick, TileOrder};

use super::common::{DESTINATIONS, point};
use super::table::{Flag, Flags, Table};

impl Flags for Options {
    fn table() -> Table<Self> {
        Table::<Self>::new([])
            .and(|it| &mut it.shape)
            .and(|it| &mut it.sprites)
            .and(|it| &mut it.colours)
            .and(|it| &mut it.fit)
            .and(|it| &mut it.drawing)
            .and(|it| &mut it.packing)
    }
}

impl Flags for DrawOptions {
    fn table() -> Table<Self> {
        Table::<Self>::new([
            Flag::switch("draw", |it: &mut Self| &mut it.draw).conflicts(&["bitmap", "to"])
                .help("In the source, pack the whole picture, and add a routine that puts it on the screen; with --sprites, one that loads their tiles and palettes"),
        ])
        .and(|it| &mut it.position)
        .under("draw", "Drawing")
    }
}

impl Flags for ShapeOptions {
    fn table() -> Table<Self> {
        type F = Flag<ShapeOptions>;
        let orders =
            [("rows", TileOrder::Rows), ("columns", TileOrder::Columns), ("grid", TileOrder::Grid)];
        Table::headed("Shape", [
            F::switch("bitmap", |it| &mut it.bitmap).conflicts(&["tiled", "sprites"])
                .help("Write whole rows of pixels, with no tiles or map"),
            F::switch("tiled", |it| &mut it.tiled).conflicts(&["sprites"])
                .help("Write tiles and a map, even for a Spectrum screen or a CPC picture"),
            F::value("sprites WxH", size, |it, frame| it.sprites = Some(Some(frame))).or_bare(|it| it.sprites = Some(None))
                .help("Cut frames of this size into sprites [default: the size of the picture or animation]"),
            F::value("sprite-size WxH", size, |it, size| it.sprite_size = Some(SpriteSize::of(size))).requires("sprites")
                .help("The size of one hardware sprite, which may be any that the machine has [default: 8x8]"),
            F::value("depth BITS", number, |it, bits| it.depth = Some(bits))
                .help("Bits in a pixel: 1 (also for fonts), 2, 4, 8 or 15 [default: the machine's usual; for a bitmap, the least that will do]"),
            F::switch("pad", |it| &mut it.pad).conflicts(&["sprites"])
                .help("Extend a picture to a whole number of tiles, by repeating its last column and row"),
            F::switch("keep-tiles", |it| &mut it.keep_tiles).conflicts(&["bitmap"])
                .help("Make tile n of the sheet tile n: none is merged, dropped or moved"),
            F::path("tileset PICTURE", |it, path| it.tileset = Some(path)).conflicts(&["bitmap", "sprites", "lossy"])
                .help("Take the tiles and palettes from this sheet, and number the pictures' cells by it"),
            F::value("tile-size WxH", size, |it, size| it.tile_size = Some(size)).conflicts(&["bitmap"])
                .help("The sheet's tiles are this size: each is a run of hardware tiles, merged only as a whole [default: 8x8]"),
            F::choice("tile-order ORDER", &orders, |it, order| it.tile_order = order)
                .help("The order within such a run; columns suits 8x16 sprites and the MSX, and grid puts n + 16 below n [default: rows]"),
            F::value("base-tile N", number, |it, tile| it.base_tile = tile)
                .help("The number of the first tile [default: 0]"),
            F::value("base-palette N", number, |it, palette| it.base_palette = palette)
                .help("The number of the first palette [default: 0]"),
            F::value("pixels-at X,Y", point, |it, point| it.pixels_at = Some(point))
                .help("Where a TIM's pixels go in video RAM [default: 640,0]"),
            F::value("palette-at X,Y", point, |it, point| it.palette_at = Some(point))
                .help("Where a TIM's palette goes in video RAM [default: 0,480]"),
        ])
    }
}

impl Flags for ColourOptions {
    fn table() -> Table<Self> {
        type F = Flag<ColourOptions>;
        Table::headed("Colours", [
            F::path("palette FILE", |it, path| it.palette = Some(path))
                .help("Use these palettes, in this order: a picture, or a .gpl or .hex file, or a .pal, JASC or in the machine's own bytes"),
            F::switch("keep-indices", |it| &mut it.keep_indices).conflicts(&["backdrop", "transparent", "lossy"])
                .help("Keep an indexed picture's own indices, palette order and unused entries; with --palette, they name its entries"),
            F::value("backdrop COLOUR", pick, |it, pick| it.backdrop = Some(pick)).conflicts(&["palette"])
                .help("The colour of index 0 in every palette, or the paper on zx and msx: RRGGBB or top-left [default: whichever needs fewest palettes]"),
            F::value("transparent COLOUR", pick, |it, pick| it.transparent = Some(pick))
                .help("A colour that stands for transparency: RRGGBB or top-left [default: top-left, for sprites with none]"),
        ])
    }
}

impl Flags for FitOptions {
    fn table() -> Table<Self> {
        type F = Flag<FitOptions>;
        let aims = [("palettes", Minimize::Palettes), ("tiles", Minimize::Tiles)];
        let dithers = [("ordered", Dither::Ordered), ("diffusion", Dither::Diffusion)];
        Table::headed("Fitting", [
            F::choice("minimize WHAT", &aims, |it, aim| it.minimize = aim)
                .help("What to use fewest of; tiles spends spare palettes, and orders colours, so that tiles merge, and spends sprites too [default: palettes]"),
            F::switch("lossy", |it| &mut it.lossy)
                .help("Change the pixels that do not fit, instead of refusing them"),
            F::choice("dither METHOD", &dithers, |it, dither| it.dither = dither).requires("lossy")
                .help("Mix colours to stand for missing ones; ordered lets tiles repeat, and diffusion suits photographs"),
            F::value("max-tiles N", number, |it, most| it.max_tiles = Some(most)).help("Use at most this many tiles"),
            F::value("max-palettes N", number, |it, most| it.max_palettes = Some(most)).help("Use at most this many palettes"),
            F::switch("no-flips", |it| &mut it.no_flips).help("Do not merge a tile with its mirror images"),
        ])
    }
}

impl Flags for PackOptions {
    fn table() -> Table<Self> {
        type F = Flag<PackOptions>;
        Table::headed("Packing", [
            F::switch("compress", |it| &mut it.compress)
                .help("In the source, pack the tiles and add their decoder, for the least total"),
            F::value("codec FORMAT", str::parse, |it, format| it.codec = Some(format))
                .help("Force a format, such as zx0 or rle-flag [default: search]"),
            F::switch("keep-order", |it| &mut it.keep_order)
                .help("Leave tiles in the order that they are first seen, though another would pack smaller"),
            F::choice("to WHERE", &DESTINATIONS, |it, to| it.to = to).requires("compress")
                .help("Where the decoder writes; vram is the video chip's port, where it has one [default: memory]"),
        ])
        .and(|it| &mut it.search)
    }
}

fn pick(text: &str) -> Result<Pick, &'static str> {
    if text.eq_ignore_ascii_case("top-left") {
        return Ok(Pick::TopLeft);
    }
    Rgba::from_hex(text.trim())
        .map(Pick::Colour)
        .ok_or("expected a colour such as FF00FF, or top-left")
}
