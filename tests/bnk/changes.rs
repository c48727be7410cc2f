//! Adding and removing.

use super::*;

#[test]
fn adding_gives_the_documented_bytes() {
    let scratch = scratch!();
    scratch.write("Café.v2.png", plain().1.to_png());
    scratch.write("art/sea.BMP", packed().1.to_bmp());
    scratch.run("tilecram bnk add a.bnk Café.v2.png --plain").succeeds();
    scratch.run("tilecram bnk add a.bnk art/sea.BMP").succeeds();
    assert_eq!(scratch.read("a.bnk"), sample());
}

#[test]
fn an_entry_is_replaced_in_its_place_and_removed_in_any_case() {
    let scratch = scratch!();
    scratch.write("a.bnk", sample());
    scratch.write("CAFÉ.png", packed().1.to_png());
    assert!(scratch.run("tilecram bnk add a.bnk CAFÉ.png").succeeds().contains("replaced"));
    assert_eq!(scratch.read("a.bnk"), bank(&[(b"CAF\xC9", packed().0), (b"sea", packed().0)]));
    scratch.run("tilecram bnk remove a.bnk Sea café sea").succeeds();
    assert_eq!(scratch.read("a.bnk"), [5, 0, 0, 0]);
    assert_eq!(scratch.run("tilecram bnk list a.bnk").succeeds(), "The bank is empty.\n");
}

#[test]
fn pictures_of_up_to_256_colours_come_back() {
    let (scratch, mut random) = (scratch!(), fastrand::Rng::with_seed(1));
    for (width, colours, flag) in [(1, 2, ""), (37, 256, ""), (700, 1, ""), (18, 256, "--plain")] {
        let pixels =
            Grid::from_fn(Size::new(width, 50), |_, _| Rgba::hex(random.u32(..colours) * 999));
        scratch.write("a.png", Picture::Direct(pixels.clone()).to_png());
        scratch.run(&format!("tilecram bnk add a.bnk a.png {flag}")).succeeds();
        scratch.run("tilecram bnk extract a.bnk -o out").succeeds();
        assert_eq!(Picture::read(&Disk, &scratch.path("out/a.bmp")).unwrap().into_rgba(), pixels);
    }
}

#[test]
fn a_refused_change_leaves_the_bank_alone() {
    let scratch = scratch!();
    scratch.write("a.bnk", sample());
    let many = Grid::from_fn(Size::new(20, 20), |x, y| Rgba::opaque(x as u8, y as u8, 0));
    scratch.write("many.png", Picture::Direct(many).to_png());
    for name in ["good.png", "GOOD.2.png", "海.png"] {
        scratch.write(name, plain().1.to_png());
    }
    for (words, message) in [
        ("add a.bnk good.png many.png", "many.png: pixel (16, 12) is a 257th colour"),
        ("add a.bnk good.png GOOD.2.png", "would both be the entry"),
        ("add a.bnk 海.png", "cannot be written in Windows-1252"),
        ("add good.png many.png", "good.png: this is not a bank"),
        ("remove a.bnk sea sky", "there is no entry called \"sky\""),
    ] {
        let error = scratch.run(&format!("tilecram bnk {words}")).fails(1);
        assert!(error.contains(message), "{error}");
        assert_eq!(scratch.read("a.bnk"), sample());
    }
}

#[test]
fn changes_that_run_at_once_all_land() {
    let scratch = scratch!();
    let mut random = fastrand::Rng::with_seed(1);
    let pixels = Grid::from_fn(Size::new(600, 600), |_, _| random.u8(..));
    let picture = Picture::Indexed { pixels, palette: vec![Rgba::BLACK; 256] }.to_bmp();
    let names = ["a.bmp", "b.bmp", "c.bmp", "d.bmp", "e.bmp"];
    names.iter().for_each(|name| drop(scratch.write(name, &picture)));
    std::thread::scope(|threads| {
        for name in names {
            let scratch = &scratch;
            threads
                .spawn(move || scratch.run(&format!("tilecram bnk add all.bnk {name}")).succeeds());
        }
    });
    let listed = scratch.run("tilecram bnk list all.bnk --json").json();
    assert_eq!(listed["entries"].as_array().unwrap().len(), names.len());
}
