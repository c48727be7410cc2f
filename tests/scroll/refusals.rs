//! What cannot scroll.

use crate::*;

#[test]
fn each_refusal_says_what_would_work() {
    let scratch = scratch!();
    save(&scratch, "a.csv", &level(1, Size::new(40, 12)));
    save(&scratch, "b.csv", &level(2, Size::new(18, 30)));
    let mut noise = fastrand::Rng::with_seed(1);
    save(&scratch, "noise.csv", &Grid::from_fn(Size::new(300, 240), |_, _| noise.u8(..)));
    for (flags, status, said) in [
        (
            "a.csv b.csv --scroll 20x15",
            1,
            "a.csv is 40x12 cells, which is smaller than the view of 20x15; enlarge it, or use at most --scroll 18x12",
        ),
        ("a.csv --scroll 129x2", 2, "from 1 to 128"),
        ("a.csv --scroll 8x8 --changes 51", 2, "the most is 50"),
        ("a.csv --scroll 8x8 --region 4x4", 2, "--region needs --entities"),
        ("a.csv --scroll 8x8 --stream rows", 2, "--stream"),
        ("a.csv --scroll 8x8 --screen 8x12 --pad 0", 2, "--pad"),
        ("a.csv --scroll 8x8 --screen 8x12 --entities", 2, "a whole number of regions"),
        ("b.csv --scroll 2x2 --screen 1x1", 1, "raise --screen"),
        ("a.csv --changes 4", 2, "--scroll"),
        ("a.csv --scroll 8x8 --codec meta:3x2", 1, "a block's sides are 1, 2, 4 or 8"),
        ("a.csv --scroll 8x8 --codec tokens --max-ram 40", 1, "raise --max-cycles or --max-ram"),
        ("noise.csv --scroll 8x8", 1, "more than the CPU can address"),
    ] {
        let error = scratch
            .run(&format!("tilecram map {flags} --effort 1 --target nes -o out"))
            .fails(status);
        assert!(error.contains(said), "{flags}: {error}");
        assert!(!scratch.path("out.asm").exists());
    }
}

#[test]
fn a_camera_that_cannot_be_had_gets_a_warning() {
    let (scratch, (world, _)) = (scratch!(), camera::world(Target::Gb, Size::new(16, 16)));
    world.save(&scratch, "a");
    for (flags, said) in
        [("--scroll 10x9", "use --scroll 11x10"), ("--scroll 11x10 --map-at 0x9C00", "--map-at")]
    {
        let command =
            format!("tilecram map a.tmx --draw --codec raw --effort 1 {flags} --target gb -o out");
        let ran = scratch.run(&command);
        assert!(ran.status == Some(0) && ran.stderr.contains(said), "{ran:?}");
        assert!(!scratch.text("out.asm").contains("camera"));
    }
}
