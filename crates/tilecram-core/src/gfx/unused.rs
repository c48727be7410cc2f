//! Warnings for flags that can have no effect beside the others, on this machine.

use tilecram_codec::Effort;
use tilecram_gfx::{Colouring, Conversion, Dither, Format, Minimize, Mode, TileOrder};
use tilecram_target::Chip;

use super::{FitOptions, Options};
use crate::options::SearchOptions;
use crate::output::Output;

#[derive(Default)]
struct Unused(Vec<String>);

impl Unused {
    /// Each of `flags` says whether it was given. A flag is named only for the first reason.
    fn when(&mut self, holds: bool, reason: &str, flags: &[(&str, bool)]) {
        for (flag, _) in flags.iter().filter(|&&(_, is_given)| holds && is_given) {
            let start = format!("--{flag} has no effect: ");
            if !self.0.iter().any(|warning| warning.starts_with(&start)) {
                self.0.push(start + reason);
            }
        }
    }
}

/// Of the flags that shape a conversion, in a command or in a manifest.
pub fn conversion_flags(options: &Options, conversion: &Conversion) -> Vec<String> {
    // The conversion's own format is narrowed by the very flags in question.
    let format = conversion.description.format().unwrap_or(conversion.format);
    let Options { shape, colours, fit, packing, .. } = options;
    let mut unused = Unused::default();
    let these = format!("{} {}", format.target, format.mode);
    let minimize = ("minimize", fit.minimize == Minimize::Tiles);
    let (no_flips, keep_order) = (("no-flips", fit.no_flips), ("keep-order", packing.keep_order));
    let (dither, palette_at) =
        (("dither", fit.dither != Dither::None), ("palette-at", shape.palette_at.is_some()));
    let has_palettes = format.colouring == Colouring::Palettes;

    unused.when(
        !format.mode.has_tiles(),
        &format!("{these} have no tiles"),
        &[minimize, no_flips, keep_order],
    );
    unused.when(
        format.mode == Mode::SoftwareSprites,
        &format!("{} has no hardware sprites", format.target),
        &[("sprite-size", shape.sprite_size.is_some())],
    );
    // Hardware sprites can be placed so as to share tiles, whatever their palettes.
    let recolour = ("minimize", minimize.1 && !format.mode.is_hardware_sprites());
    unused.when(!format.flips, &format!("{these} cannot be flipped"), &[no_flips]);
    unused.when(
        format.grain().area() == 1,
        &format!("{these} can be of any size"),
        &[("pad", shape.pad)],
    );
    unused.when(
        format.mode == Mode::Screen,
        "the picture is a whole screen",
        &[("pad", shape.pad)],
    );
    unused.when(
        format.chip != Chip::Ps1,
        "it is for ps1",
        &[("pixels-at", shape.pixels_at.is_some()), palette_at],
    );
    let max_palettes = ("max-palettes", fit.max_palettes.is_some());
    unused.when(
        !has_palettes,
        &format!("these {} have no palettes", format.mode),
        &[recolour, max_palettes, palette_at],
    );
    unused.when(
        conversion.format.palettes == 1,
        "there is only one palette to draw tiles in",
        &[recolour],
    );
    unused.when(
        colours.keep_indices,
        "the indices are kept",
        &[recolour, ("lossy", fit.lossy), dither],
    );
    unused.when(conversion.notes.given_palettes, "the palettes are given", &[recolour]);
    unused.when(!fit.lossy, "it needs --lossy", &[dither]);
    unused.when(
        format.colouring == Colouring::Layers,
        &format!("{these} have one colour each"),
        &[dither],
    );
    unused.when(!conversion.can_reorder(), "these tiles keep their order anyway", &[keep_order]);
    let has_blocks = shape.tile_size.is_some_and(|size| size != format.cell());
    let is_numbered =
        shape.keep_tiles || shape.tileset.is_some() || has_blocks && format.mode == Mode::Tiles;
    unused.when(
        is_numbered,
        "no tile is merged by itself",
        &[minimize, ("no-flips", fit.no_flips && shape.tileset.is_none())],
    );
    let order = ("tile-order", shape.tile_order != TileOrder::Rows);
    unused.when(!has_blocks, "it needs a --tile-size of several hardware tiles", &[order]);
    unused.when(
        format.mode.is_sprites() && !conversion.keeps_numbers(0) && !shape.keep_tiles,
        "sprites take it only with --keep-tiles",
        &[("tile-size", has_blocks), order],
    );
    limits(&mut unused, fit, &format, shape.keep_tiles || shape.tileset.is_some());
    unused.0
}

/// Limits that are no lower than the machine's. Kept tiles have no limit but the user's.
fn limits(unused: &mut Unused, fit: &FitOptions, format: &Format, keeps_tiles: bool) {
    for (flag, given, most) in [
        ("max-palettes", fit.max_palettes, format.palettes),
        ("max-tiles", fit.max_tiles.filter(|_| !keeps_tiles), tilecram_gfx::tiles_in_all(format)),
    ] {
        let reason = format!("{} {} have only {most}", format.target, format.mode);
        unused.when(given.is_some_and(|given| given >= most), &reason, &[(flag, true)]);
    }
}

/// Of the flags that a manifest sets for all its assets, which therefore are idle for some.
pub fn command_flags(options: &Options, output: &Output) -> Vec<String> {
    let (source, packing, mut unused) = (&output.source, &options.packing, Unused::default());
    let processor = output.target.processor.as_ref();
    // The toolchain itself warns of a zero page that the CPU lacks.
    let may_have_zp = processor.is_none_or(|processor| processor.cpu.zero_page().is_some());
    let of_decoder = [
        ("ram", source.ram.is_some() || source.ram_symbol.is_some()),
        ("ram-section", source.ram_section.is_some()),
        ("zp", may_have_zp && (source.zp.is_some() || source.zp_symbol.is_some())),
        ("zp-section", may_have_zp && source.zp_section.is_some()),
        ("sdcccall", source.sdcccall.is_some()),
    ];
    let reason = if packing.compress {
        format!("{} gets a decoder in C, which keeps its variables on the stack", output.target)
    } else {
        format!("{} gets constants, and no source", output.target)
    };
    unused.when(processor.is_none(), &reason, &[&[("c", source.c)], &of_decoder[..]].concat());
    let effort = ("effort", packing.search.effort != Effort::default());
    let is_packed = packing.compress || options.drawing.draw;
    unused.when(!is_packed, "nothing is packed without --compress", &[effort]);
    unused.when(
        !is_packed && options.sprites.oam.is_none(),
        "there is no decoder without --compress",
        &of_decoder,
    );
    unused.0
}

/// Of the only flags of a conversion that `--reverse` does not refuse.
pub fn reverse_flags(search: &SearchOptions) -> Vec<String> {
    let mut unused = Unused::default();
    let flags = [
        ("max-cycles", search.max_cycles.is_some()),
        ("max-frames", search.max_frames.is_some()),
        ("candidate", search.candidate.is_some()),
        ("max-ram", search.max_ram.is_some()),
        ("effort", search.effort != Effort::default()),
    ];
    unused.when(true, "--reverse packs nothing", &flags);
    unused.0
}
