//! Pictures as the machine shows them.

use tilecram_assets::Size;

use crate::*;

/// Colours that neither machine has.
const ODD: [u32; 5] = [0x0B0B0B, 0xC3352B, 0x3A9E47, 0xF1E9D2, 0x2B4BC3];

fn stripes(size: Size) -> Grid<Rgba> {
    Grid::from_fn(size, |x, _| Rgba::hex(ODD[x % 4]))
}

#[test]
fn a_picture_is_in_the_machines_colours() {
    let (scratch, art) = (scratch!(), stripes(Size::new(16, 16)));
    write_png(&scratch, "a.png", &art);
    for target in ["nes", "gbc"] {
        let (_, page) = report(&scratch, &format!("gfx a.png --target {target}"));
        scratch.run("tilecram gfx --reverse out --machine-colours -o shown.png").succeeds();
        let shown = Picture::decode(&scratch.read("shown.png")).unwrap().into_rgba();
        assert!(shown != art && picture(&page, "a, in the machine") == shown, "{target}");
        assert!(shown.cells().contains(&picture(&page, "Tiles")[(1, 0)]), "{target}");
        assert!(
            between(&page, "<h3>Palettes", "</section>")
                .contains(&format!("<br>{}", shown[(1, 0)]))
        );
        assert!(!page.contains("--lossy"));
    }
}

#[test]
fn what_lossy_changed_is_marked_in_a_picture_and_in_a_tileset() {
    let (scratch, mut art) = (scratch!(), stripes(Size::new(16, 16)));
    art[(5, 9)] = Rgba::hex(ODD[4]);
    write_png(&scratch, "a.png", &art);
    scratch.write("a.csv", "0,0");
    let map = "map a.csv --tileset a.png --cell 16x16 --draw --codec raw --effort 1";
    for line in ["gfx a.png --target nes", "gfx a.png --target gbc", &format!("{map} --target nes")]
    {
        let (_, page) = report(&scratch, &format!("{line} --lossy"));
        let changes = picture(&page, "--lossy changed");
        let marked = changes.size().positions().filter(|&at| changes[at].r != changes[at].g);
        assert_eq!(Vec::from_iter(marked), [(5, 9)], "{line}");
        assert!(page.contains("changed 1 of 256 pixels"), "{line}");
    }
}

#[test]
fn a_map_that_is_drawn_is_in_the_machines_colours() {
    let (scratch, art) = (scratch!(), stripes(Size::new(16, 16)));
    write_png(&scratch, "a.png", &art);
    scratch.write("a.csv", "0");
    let line = "map a.csv --tileset a.png --cell 16x16 --draw --codec raw --effort 1 --target nes";
    let (_, page) = report(&scratch, line);
    let screen = decode_png(between(between(&page, "class=\"art\"", "alt="), "base64,", "\""));
    assert!(screen != art && screen == picture(&page, "as the machine shows it"));
}
