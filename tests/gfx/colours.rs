//! Which of a machine's colours stand for the artist's.

use crate::*;

fn nes(colour: u32) -> u8 {
    let scratch = drawing(16, 16, |_, _| colour);
    gfx(&scratch, "in.png --target nes");
    scratch.read("out.pal")[0]
}

/// The hardware's colour for each, drawn on black a line apiece.
fn msx(colours: &[u32]) -> Vec<u8> {
    let scratch = drawing(8, 8, |x, y| colours.get(y).filter(|_| x < 4).copied().unwrap_or(0));
    gfx(&scratch, "in.png --target msx --backdrop 000000");
    scratch.read("out.attr")[..colours.len()].iter().map(|pair| pair >> 4).collect()
}

#[test]
fn colours_from_well_known_palettes_get_their_own_numbers() {
    // Aseprite's twice, then FCEUX's, NEXXT's and the web's.
    assert_eq!(
        [0x49A269, 0x305182, 0xC84C0C, 0x4DADFF, 0x00A844].map(nes),
        [0x1B, 0x0C, 0x17, 0x21, 0x1B]
    );
    assert_eq!(msx(&[0x55AA55, 0x66CC66, 0x88EE88]), [12, 2, 3]);
    assert_eq!(msx(&[0x3EB849, 0xDB6559]), [2, 8]);
    assert_eq!(msx(&[0x0AAD1E, 0x34C84C, 0x514BFB, 0xFF5F4C]), [2, 3, 5, 9]);
    assert_eq!(msx(&[0x55AA55, 0xDB6559, 0x514BFB]), [12, 8, 5], "three palettes in one picture");
}

#[test]
fn a_palette_is_recognised_after_rounding() {
    let five_bits = [0x55AA55, 0x66CC66, 0x88EE88, 0xBB5555, 0xDD6666].map(|rgb| rgb & 0xF8F8F8);
    assert_eq!(msx(&five_bits), [12, 2, 3, 6, 8]);
}

#[test]
fn other_colours_keep_their_hue_and_greys_stay_grey() {
    assert!((0x9..=0xB).contains(&(nes(0x5A8F62) & 15)));
    assert!([0x1, 0x2, 0xC].contains(&(nes(0x4A6285) & 15)));
    assert_eq!(
        msx(&[0x205020, 0x666666]).iter().map(|&code| code == 12).collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!([0xFF0000, 0xFFFF00, 0x00FFFF].map(nes), [0x16, 0x28, 0x2C]);
    assert_eq!(msx(&[0xFFFF00, 0x00FFFF]), [10, 7]);
    assert!([1, 14].contains(&msx(&[0x666666])[0]));
}

#[test]
fn the_spectrums_levels_are_told_apart() {
    for dim in [0x80, 0xAA, 0xC0, 0xCD, 0xD7, 0xEE] {
        let scratch = drawing(16, 8, |x, _| if x < 8 { dim << 16 } else { 0xFF0000 });
        gfx(&scratch, "in.png --target zx");
        assert_eq!(scratch.read("out.attr"), [0x15, 0x55], "{dim:X}");
    }
}

#[test]
fn reverse_shows_the_machines_colours_when_asked() {
    let scratch = drawing(16, 16, |_, _| 0x49A269);
    exactly(&scratch, "in.png", "--target nes");
    scratch.run("tilecram gfx --reverse out --machine-colours -o back.png").succeeds();
    assert_eq!(read(&scratch.path("back.png"))[(0, 0)], Rgba::hex(0x008F32));
    scratch.run("tilecram gfx in.png --target nes --machine-colours -o out").fails(2);
}

#[test]
fn the_backdrop_is_the_paper() {
    // Mostly white, all white, all black, and then two other colours.
    let scratch = drawing(32, 8, |x, _| match x {
        0 | 16..24 => 0,
        1..16 => 0xFFFFFF,
        24 => 0xFF0000,
        _ => 0x00FF00,
    });
    exactly(&scratch, "in.png", "--target zx --backdrop 000000");
    assert_eq!(scratch.read("out.attr"), [0x47, 0x47, 0x07, 0x62]);
    assert_eq!(scratch.read("out.tiles"), [[0x7F; 8], [0xFF; 8], [0; 8], [0x80; 8]].concat());

    exactly(&scratch, "in.png", "--target msx --backdrop FFFFFF");
    assert!(scratch.read("out.attr")[..24].iter().all(|pair| pair & 15 == 15));
    assert_eq!(scratch.read("out.tiles")[..24], [[0x80; 8], [0; 8], [0xFF; 8]].concat());
}
