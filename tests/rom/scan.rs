//! `rom scan`, on binaries with planted pictures.

use super::*;

#[test]
fn planted_pictures_are_found_and_their_list_round_trips() {
    let (scratch, (file, planted)) = (scratch!(), planted::binary(1, 200_000, 1));
    scratch.write("game.bin", &file);
    let summary = scratch.run("tilecram rom scan game.bin --json").json();
    let finds = summary["finds"].as_array().unwrap();
    // Nothing points to these streams, so the ends of those with no end marker are guesses.
    let missed = planted.iter().filter(|plant| !finds.iter().any(|find| plant.is_exactly(find)));
    let missed = Vec::from_iter(missed);
    assert!(missed.len() <= 3, "{missed:?} are not in {summary}");
    let is_false = |find: &&serde_json::Value| {
        let at = find["at"].as_u64().unwrap() as usize;
        find["codec"] != "raw" && !planted.iter().any(|it| (it.at..it.at + it.bytes).contains(&at))
    };
    assert!(finds.iter().filter(is_false).count() <= 3, "{summary}");
    assert!(planted.last().unwrap().is_pictured(&finds[0]), "the TIM picture ranks first");
    assert!(picture(&scratch, "game-scan.png").size().width > 1000);

    scratch.run("tilecram rom extract game.bin --slots game-scan.toml").succeeds();
    scratch.run("tilecram rom insert game.bin --slots game-scan.toml -o new.bin").succeeds();
    assert!(scratch.read("new.bin") == file);
}

#[test]
fn a_scan_can_be_narrowed_and_spares_an_edited_list() {
    let (scratch, (file, _)) = (scratch!(), planted::binary(2, 100_000, 1));
    scratch.write("game.bin", file);
    let scan = "tilecram rom scan game.bin --codec nrv2b --pixels linear-8 -o found --json";
    let summary = scratch.run(scan).json();
    let finds = summary["finds"].as_array().unwrap();
    assert_eq!(
        (finds.len(), &finds[1]["codec"], &finds[1]["pixels"]),
        (2, &"nrv2b".into(), &"linear-8".into())
    );
    scratch.write("found.toml", "edited");
    assert_says(&scratch.run(scan).fails(1), "may hold your edits");
    assert_says(
        &scratch.run("tilecram rom scan game.bin --codec rle-triple").fails(2),
        "cannot find it",
    );
}

#[test]
fn files_with_nothing_in_them_give_no_finds() {
    let scratch = scratch!();
    let lying_tim = [0x10, 2, 0x10_000C, 0, 0x0200_0400].map(u32::to_le_bytes).concat();
    for file in [vec![], vec![0x10], vec![0; 50_000], vec![0xFF; 50_000], lying_tim] {
        scratch.write("a.bin", file);
        assert_says(&scratch.run("tilecram rom scan a.bin").succeeds(), "Nothing was found");
    }
}

#[test]
fn noise_holds_no_picture() {
    let (scratch, mut random) = (scratch!(), fastrand::Rng::with_seed(7));
    scratch.write("a.bin", Vec::from_iter((0..20_000).map(|_| random.u8(..))));
    assert_eq!(
        scratch.run("tilecram rom scan a.bin --json").json()["finds"],
        serde_json::json!([])
    );
}

#[test]
fn a_sheet_with_busy_tiles_in_its_middle_is_one_find() {
    let (scratch, mut random) = (scratch!(), fastrand::Rng::with_seed(3));
    let Picture::Indexed { pixels, .. } = Picture::read(
        &tilecram_testkit::Disk,
        &tilecram_testkit::repository("examples/games/cutscene/valley.png"),
    )
    .unwrap() else {
        panic!("it is indexed")
    };
    let tiles =
        tilecram_gfx::PixelLayout::GB.encode(&pixels.crop(0, 56, Size::new(512, 16))).unwrap();
    let mut noise = |length| Vec::from_iter((0..length).map(|_| random.u8(..)));
    scratch.write(
        "a.bin",
        [&noise(1024), &tiles[..1024], &noise(320), &tiles[1024..], &noise(500)].concat(),
    );
    let finds = &scratch.run("tilecram rom scan a.bin --pixels gb --json").json()["finds"];
    assert!(finds[0]["bytes"].as_u64().unwrap() > 2048, "{finds}");
}
