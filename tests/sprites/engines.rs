//! The lists that other people's libraries take.

use crate::*;

#[test]
fn each_library_gets_its_own_order_and_end_marker() {
    // Two sprites: one at the corner, and one 8 pixels right and 16 down, which is that one turned over.
    let scratch = shape(16, 24, |x, y| {
        (x, y) == (0, 0) || y == 7 && x < 8 || (x, y) == (15, 16) || y == 23 && x >= 8
    });
    for (flags, meta) in [
        ("nes --engine neslib", &[-8, -24, 4, 0, 0, -8, 4, 0x40, -128][..]),
        ("nes --engine gbdk", &[-24, -8, 4, 0, 16, 8, 4, 0x40, -128]),
        ("gb --engine gbdk", &[-24, -8, 4, 0, 16, 8, 4, 0x20, -128]),
        ("sms --engine gbdk", &[-24, -8, 4, 16, 8, 5, -128]),
        ("sms --engine smslib", &[-8, -24, 4, 0, -8, 5, -128]),
        ("gb", &[2, -24, -8, 4, 0, -8, 0, 4, 0x20]),
    ] {
        exactly(&scratch, &format!("--sprites --origin bottom --base-tile 4 --target {flags}"));
        assert_eq!(
            Vec::from_iter(scratch.read("out.meta").into_iter().map(u8::cast_signed)),
            meta,
            "{flags}"
        );
    }
}
