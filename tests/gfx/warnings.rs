//! What converts, but not as the user may expect.

use crate::*;

#[test]
fn a_flag_that_can_have_no_effect_is_named() {
    let scratch = sample();
    for (flags, idle) in [
        ("nes --effort 1", "effort"),
        ("nes --no-flips", "no-flips"),
        ("sms --sprites 16x16 --no-flips", "no-flips"),
        ("gba --bitmap --minimize tiles", "minimize"),
        ("gb --minimize tiles", "minimize"),
        ("zx --max-palettes 1", "max-palettes"),
        ("gbc --max-palettes 9", "max-palettes"),
        ("nes --max-tiles 300", "max-tiles"),
        ("gba --bitmap --pad", "pad"),
        ("cpc --compress --codec rle-flag --keep-order", "keep-order"),
        ("ps1 --depth 15 --palette-at 0,0", "palette-at"),
        ("gba --bitmap --depth 15 --backdrop 000000", "backdrop"),
        ("gbc --transparent 123456", "transparent"),
        ("snes --c", "c"),
        ("md --ram 0xC000", "ram"),
        ("gba --zp-section fast", "zp-section"),
        ("nes --zp 16", "zp"),
        ("sms --zp 16", "zp"),
        ("gbc --keep-tiles --no-flips", "no-flips"),
        ("gbc --tile-size 16x16 --minimize tiles", "minimize"),
        ("nes --tile-order columns", "tile-order"),
        ("nes --sprites 16x16 --tile-size 16x16", "tile-size"),
        ("gb --ram 0xC100", "ram"),
        ("gb --c --sdcccall 0", "sdcccall"),
    ] {
        let said = warnings(&scratch, &format!("tiles.png --target {flags}"));
        assert!(said.contains(&format!("--{idle} has no effect")), "{flags}: {said}");
        assert_eq!(said.lines().count(), 1, "{flags}: {said}");
    }
    let said = scratch.run("tilecram gfx --reverse out --effort 1 -o back.png").stderr;
    assert!(said.contains("--effort has no effect"), "{said}");
}

#[test]
fn flags_that_have_an_effect_get_no_warning() {
    let scratch = sample();
    for flags in [
        "gbc --no-flips --minimize tiles --max-palettes 2 --max-tiles 200 --pad --c",
        "gb --max-tiles 300 --compress --codec rle-flag --effort 1 --keep-order --ram 0xC100",
        "snes --symbol-prefix art --lossy --dither ordered",
    ] {
        assert_eq!(warnings(&scratch, &format!("tiles.png --target {flags}")), "", "{flags}");
    }
}

#[test]
fn kept_indices_say_where_the_hardware_disagrees_about_transparency() {
    let scratch = scratch!();
    let said = |clear: Option<usize>, flags: &str| {
        let mut palette = [0xFF0000, 0x00FF00, 0x000000, 0x0000FF].map(Rgba::hex);
        clear.into_iter().for_each(|index| palette[index].a = 0);
        indexed(&scratch, "in.png", Size::new(8, 8), &palette, |x, _| x as u8 % 4);
        warnings(&scratch, &format!("in.png --keep-indices --target {flags}"))
    };
    let sprites = said(Some(2), "gbc --sprites");
    assert!(
        sprites.contains("index 2 is transparent") && sprites.contains("index 0 is #FF0000"),
        "{sprites}"
    );
    let tiles = said(Some(2), "nes");
    assert!(tiles.contains("index 2 is transparent") && !tiles.contains("index 0"), "{tiles}");
    for (clear, flags) in
        [(Some(0), "gbc --sprites"), (None, "gbc --sprites"), (Some(0), "nes"), (Some(2), "ps1")]
    {
        assert_eq!(said(clear, flags), "", "{flags}");
    }
}

#[test]
fn black_on_transparency_is_not_lost_in_silence_on_the_spectrum() {
    let scratch = scratch!();
    indexed(&scratch, "in.png", Size::new(8, 8), &[Rgba::CLEAR, Rgba::BLACK], |x, _| x as u8 % 2);
    assert!(warnings(&scratch, "in.png --target zx").contains("--backdrop"));
    assert_eq!(warnings(&scratch, "in.png --target zx --backdrop FFFFFF"), "");
    assert_eq!(scratch.read("out.tiles"), [0x55; 8]);
}

#[test]
fn a_section_larger_than_a_bank_is_warned_of() {
    let said = warnings(&drawing(1024, 1024, |_, _| 0), "in.png --target gb");
    assert!(said.contains("a bank of the Game Boy holds 16384"), "{said}");
}
