//! After a failure, the page says so.

use tilecram_assets::Size;

use crate::*;

const FAILED: &str = "<h1>The last run failed</h1>";

#[test]
fn a_broken_asset_or_manifest_shows_until_it_is_mended() {
    let scratch = scratch!();
    let manifest =
        "version = 1\ntarget = 'zx'\noutput = 'made'\n[map.a]\ninput = 'a.csv'\ncodec = 'raw'\n";
    let mend = || {
        scratch.write("tilecram.toml", manifest);
        scratch.write("a.csv", "1,2");
        scratch.run("tilecram build").succeeds();
        scratch.text("made/report.html")
    };
    let good = mend();
    for (file, text, said) in [
        ("a.csv", "1,<b>".to_owned(), "a.csv"),
        ("tilecram.toml", format!("{manifest}<b>"), "tilecram.toml:7"),
        ("tilecram.toml", format!("{manifest}max-bytes = 1"), "max-bytes"),
    ] {
        scratch.write(file, text);
        assert!(scratch.run("tilecram build").fails(1).contains(said));
        let page = scratch.text("made/report.html");
        let message = between(&page, "<pre", "</pre>");
        assert!(page.contains(FAILED) && !page.contains("bytes in all"));
        assert!(message.contains(said) && !message.contains("<b>"), "{message}");
        assert!(mend() == good);
    }
}

#[test]
fn a_picture_that_does_not_fit_is_shown_with_its_marks() {
    let (scratch, size) = (scratch!(), Size::new(16, 16));
    scratch.write("tilecram.toml", "version = 1\ntarget = 'nes'\n[picture.a]\ninput = 'a.png'");
    write_png(&scratch, "a.png", &Grid::filled(size, Rgba::BLACK));
    build(&scratch);
    report(&scratch, "gfx a.png --target nes");
    write_png(
        &scratch,
        "a.png",
        &Grid::from_fn(size, |x, y| Rgba::opaque(16 * x as u8, 16 * y as u8, 0)),
    );
    for (line, page, marks) in [
        ("build", "build/report.html", "build/a.errors.png"),
        ("gfx a.png --target nes -o out --report a.html", "a.html", "out.errors.png"),
    ] {
        scratch.run(&format!("tilecram {line}")).fails(1);
        let marks = Picture::decode(&scratch.read(marks)).unwrap().into_rgba();
        assert!(picture(&scratch.text(page), "errors.png") == marks);
    }
}

#[test]
fn a_failure_replaces_only_a_report() {
    let scratch = scratch!();
    scratch.write("tilecram.toml", "version = 1\ntarget = 'zx'\n[map.a]\ninput = 'a.csv'");
    scratch.write("a.csv", "1,x");
    scratch.write("build/report.html", "mine");
    scratch.run("tilecram build").fails(1);
    scratch.run("tilecram map a.csv --target zx -o a --report a.html").fails(1);
    assert_eq!(scratch.text("build/report.html"), "mine");
    assert!(!scratch.path("a.html").exists());
}
