//! Pixel layouts, colour formats and TIM, against bytes worked out from each machine's specification.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_gfx::tim::{Tim, TimError};
use tilecram_gfx::{ColourFormat, PixelLayout};

/// The bytes that are not zero when only pixel `(x, y)` is set, with their offsets.
fn one_pixel(name: &str, at: (usize, usize), value: u16) -> Vec<(usize, u8)> {
    let layout = PixelLayout::named(name).unwrap();
    let mut pixels = Grid::filled(layout.screen().unwrap_or(Size::new(16, 16)), 0);
    pixels[at] = value;
    layout.encode(&pixels).unwrap().into_iter().enumerate().filter(|&(_, byte)| byte != 0).collect()
}

#[test]
fn planar_tiles_put_each_plane_in_its_place() {
    assert_eq!(one_pixel("gb", (1, 2), 3), [(4, 0x40), (5, 0x40)]);
    assert_eq!(one_pixel("gbc", (8, 8), 2), [(49, 0x80)]);
    assert_eq!(one_pixel("nes", (1, 2), 3), [(2, 0x40), (10, 0x40)]);
    assert_eq!(one_pixel("sms", (7, 1), 0b1010), [(5, 1), (7, 1)]);
    assert_eq!(one_pixel("snes-4", (0, 1), 0b1001), [(2, 0x80), (19, 0x80)]);
    assert_eq!(one_pixel("snes-8", (0, 1), 0b1001_0000), [(34, 0x80), (51, 0x80)]);
    assert_eq!(one_pixel("msx", (10, 3), 1), [(11, 0x20)]);
}

#[test]
fn packed_pixels_start_from_the_right_end_of_the_byte() {
    assert_eq!(one_pixel("md", (2, 1), 9), [(5, 0x90)]);
    assert_eq!(one_pixel("gba-4", (2, 1), 9), [(5, 0x09)]);
    assert_eq!(one_pixel("gba-8", (10, 1), 200), [(74, 200)]);
    assert_eq!(one_pixel("ps1-4", (3, 1), 9), [(9, 0x90)]);
    assert_eq!(one_pixel("ps1-15", (1, 1), 0x8123), [(34, 0x23), (35, 0x81)]);
    assert_eq!(one_pixel("linear-2", (1, 0), 2), [(0, 0x20)]);
    assert_eq!(one_pixel("linear-2-low", (1, 0), 2), [(0, 0x08)]);
}

#[test]
fn screens_interleave_their_rows() {
    assert_eq!(one_pixel("zx-screen", (9, 64 + 8 + 2), 1), [(2048 + 32 + 512 + 1, 0x40)]);
    assert_eq!(one_pixel("cpc-screen-4", (2, 9), 0b0011), [(80 + 2048 + 1, 0x88)]);
    assert_eq!(one_pixel("cpc-screen-4", (1, 0), 0b1100), [(0, 0x11)]);
    assert_eq!(one_pixel("cpc-screen-2", (2, 0), 2), [(0, 0x02)]);
    assert_eq!(one_pixel("cpc-screen-1", (639, 199), 1), [(16335, 0x01)]);
}

#[test]
fn every_layout_gives_back_its_pixels_and_refuses_short_data() {
    let mut random = fastrand::Rng::with_seed(1);
    for layout in PixelLayout::ALL {
        let free = if layout.is_tiled() { Size::new(24, 16) } else { Size::new(13, 5) };
        let size = layout.screen().unwrap_or(free);
        let pixels = Grid::from_fn(size, |_, _| random.u16(..) >> (16 - layout.bits));
        let bytes = layout.encode(&pixels).unwrap();
        assert_eq!(layout.decode(&bytes, size).as_ref(), Ok(&pixels), "{}", layout.name);
        assert!(layout.decode(&bytes[1..], size).is_err());
    }
}

#[test]
fn colours_are_written_as_each_machine_reads_them() {
    let bytes = |format: ColourFormat, rgb| format.write(&[format.encode(Rgba::hex(rgb))]);
    assert_eq!(bytes(ColourFormat::Rgb555, 0xFF8008), [0x1F, 0x06]);
    assert_eq!(bytes(ColourFormat::PlayStation, 0x000000), [0x00, 0x80]);
    assert_eq!(bytes(ColourFormat::MegaDrive, 0xFF8020), [0x02, 0x8E]);
    assert_eq!(bytes(ColourFormat::Sms, 0xFFAA55), [0b01_10_11]);
    assert_eq!(bytes(ColourFormat::GameGear, 0x112233), [0x21, 0x03]);
    assert_eq!(
        ColourFormat::GameGear.decode(ColourFormat::GameGear.read(&[0x21, 0x03])[0]),
        Rgba::hex(0x112233)
    );
    assert_eq!(bytes(ColourFormat::Nes, 0x000000), [0x0F]);
    assert_eq!(bytes(ColourFormat::Msx, 0x000000), [1]);
    assert_eq!(bytes(ColourFormat::Spectrum, 0xFF0000), [0b1010]);
    assert_eq!(bytes(ColourFormat::Cpc, 0xFF8000), [0x4E]);
    assert_eq!(ColourFormat::Shades.write(&[0, 1, 2, 3]), [0xE4]);
}

#[test]
fn every_colour_survives_a_picture() {
    use ColourFormat::{Cpc, Msx, Nes, PlayStation, Shades, Spectrum};
    assert!((0..=u16::MAX).all(|code| PlayStation.encode(PlayStation.decode(code)) == code));
    for (format, count) in [(Shades, 4), (Nes, 54), (Msx, 15), (Spectrum, 15), (Cpc, 27)] {
        assert_eq!(
            format.listed().filter(|&code| format.encode(format.decode(code)) == code).count(),
            count
        );
    }
}

#[test]
fn a_tim_file_is_read_and_written() {
    let halfwords: [u16; 20] =
        [0x10, 0, 8, 0, 16, 0, 0, 480, 2, 1, 0x001F, 0x7C00, 16, 0, 640, 0, 1, 2, 0x0010, 0x1111];
    let file = halfwords.map(u16::to_le_bytes).concat();
    let tim = Tim::parse(&file).unwrap();
    assert_eq!((tim.layout, tim.size(), tim.pixels.x), (PixelLayout::PS1_4, Size::new(4, 2), 640));
    assert_eq!((tim.palette_range(), tim.pixel_range()), (Some(20..24), 36..40));
    assert_eq!(tim.to_bytes(), file);
    assert_eq!(Tim::parse(&file[..39]), Err(TimError::CutShort(24)));
    assert!((0..file.len()).all(|length| Tim::parse(&file[..length]).is_err()));
}

#[test]
fn no_colour_loses_its_hue_to_a_fixed_list() {
    let spread =
        |colour: Rgba| colour.rgb().iter().max().unwrap() - colour.rgb().iter().min().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    use ColourFormat::{Cpc, Msx, Nes, Spectrum};
    for (format, most) in [(Nes, 45.0), (Cpc, 45.0), (Msx, 90.0), (Spectrum, 90.0)] {
        for colour in (0..2000)
            .map(|_| Rgba::hex(random.u32(..1 << 24)))
            .filter(|&colour| spread(colour) >= 64)
        {
            let shown = format.decode(format.encode(colour));
            let turn = (hue(colour) - hue(shown) + 180.0).rem_euclid(360.0) - 180.0;
            // The Spectrum's hues are 60 degrees apart, and a pale blue is better as cyan than as its dark blue.
            assert!(
                spread(shown) >= 16 && turn.abs() < most,
                "{format:?}: {colour} became {shown}"
            );
        }
    }
}

/// In degrees.
fn hue(colour: Rgba) -> f64 {
    let [r, g, b] = colour.rgb().map(f64::from);
    (3f64.sqrt() * (g - b)).atan2(2.0 * r - g - b).to_degrees()
}
