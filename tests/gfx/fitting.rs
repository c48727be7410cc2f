//! `--minimize tiles` and `--lossy`.

use crate::*;

/// Smooth colours, with hundreds to a tile's worth of palette.
fn photograph() -> Scratch {
    drawing(48, 32, |x, y| ((x * 5) << 16 | (y * 8) << 8 | (255 - x * y / 6)) as u32)
}

/// The mean square error of the last conversion, after averaging over squares of this side.
fn error(scratch: &Scratch, side: usize) -> f64 {
    let (source, back) = (read(&scratch.path("in.png")), reversed(scratch));
    let mut sums = Grid::filled(Size::new(source.width() / side, source.height() / side), [0.0; 3]);
    for (x, y) in source.size().positions() {
        let channels = source[(x, y)].rgb().into_iter().zip(back[(x, y)].rgb());
        for (sum, (wanted, got)) in sums[(x / side, y / side)].iter_mut().zip(channels) {
            *sum += (f64::from(wanted) - f64::from(got)) / (side * side) as f64;
        }
    }
    let sums = sums.cells().as_flattened();
    sums.iter().map(|sum| sum * sum).sum::<f64>() / sums.len() as f64
}

#[test]
fn spare_palettes_are_spent_on_merging_tiles_when_asked_or_needed() {
    let inks = [0xFF0000, 0x00FF00, 0x0000FF];
    let scratch = drawing(24, 8, |x, y| if x % 8 < y / 2 { inks[x / 8] } else { 0 });
    let counts = |flags: &str| {
        let summary = exactly(&scratch, "in.png", &format!("--target gbc {flags}"));
        (number(&summary["palettes"]), number(&summary["tiles"]))
    };
    assert_eq!(counts(""), (1, 3));
    assert_eq!(counts("--minimize tiles"), (3, 1));
    assert_eq!(counts("--max-tiles 1"), (3, 1));
    assert_eq!(counts("--minimize tiles --max-palettes 2"), (2, 2));
}

#[test]
fn any_picture_fits_any_machine_with_lossy() {
    let scratch = photograph();
    for (target, least) in [
        ("gbc", 24.0),
        ("snes", 28.0),
        ("md", 22.0),
        ("sms", 18.0),
        ("cpc", 14.0),
        ("nes", 13.0),
        ("msx", 13.0),
        ("zx", 8.0),
        ("gb", 8.0),
    ] {
        let reported = gfx(&scratch, &format!("in.png --target {target} --lossy"))["psnr"].as_f64();
        let measured = 10.0 * (255.0 * 255.0 / error(&scratch, 1)).log10();
        assert!(measured > least, "{target}: {measured}");
        assert!(
            reported.is_none_or(|psnr| (psnr - measured).abs() < 0.01),
            "{target}: {reported:?}, {measured}"
        );
    }
}

#[test]
fn dithering_is_nearer_from_a_distance() {
    let scratch = photograph();
    let [plain, ordered, diffused] = ["", "--dither ordered", "--dither diffusion"].map(|dither| {
        gfx(&scratch, &format!("in.png --target sms --lossy {dither}"));
        error(&scratch, 4)
    });
    assert!(2.0 * ordered.max(diffused) < plain, "{plain} {ordered} {diffused}");
}

#[test]
fn a_tile_budget_is_kept_and_a_larger_one_is_nearer() {
    let scratch = photograph();
    let [few, more] = [2, 12].map(|most| {
        let summary = gfx(&scratch, &format!("in.png --target gbc --lossy --max-tiles {most}"));
        assert!(number(&summary["tiles"]) <= most);
        error(&scratch, 1)
    });
    assert!(more < few);
}

#[test]
fn lossy_leaves_alone_what_fits() {
    assert!(exactly(&sample(), "tiles.png", "--target nes --lossy")["psnr"].is_null());
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let scratch = photograph();
    let [one, many] = ["1", "5"].map(|threads| {
        let line =
            "gfx in.png --target gbc --lossy --minimize tiles --max-tiles 9 --compress -o out";
        let mut command = scratch.command("tilecram");
        let ran = command.args(line.split(' ')).env("RAYON_NUM_THREADS", threads);
        tilecram_testkit::Ran::from(ran).succeeds();
        scratch.text("out.asm")
    });
    assert_eq!(one, many);
}
