//! The colour of a cell's cost. The scale is fixed, so that two reports can be compared.

use tilecram_assets::picture::Rgba;
use tilecram_codec::map::BIT;

/// At 0, 2, 4, 6 and 8 bits. Each is lighter than the last, so the order shows without colour vision too.
const RAMP: [Rgba; 5] = [
    Rgba::new(90, 30, 200, 0),
    Rgba::new(150, 40, 200, 120),
    Rgba::new(240, 60, 110, 170),
    Rgba::new(255, 150, 30, 195),
    Rgba::new(255, 240, 90, 215),
];
/// Shades from one colour of the ramp to the next: a quarter of a bit each.
const SHADES: u32 = 8;

/// `cost` is in [`BIT`]s.
pub fn colour(cost: u32) -> Rgba {
    let shade = (cost / (2 * BIT / SHADES)).min(4 * SHADES);
    let step = (shade / SHADES) as usize;
    let (from, to, way) = (RAMP[step], RAMP[(step + 1).min(4)], shade % SHADES);
    let mix = |from: u8, to: u8| {
        ((u32::from(from) * (SHADES - way) + u32::from(to) * way) / SHADES) as u8
    };
    Rgba::new(mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a))
}

/// The ramp, as the stops of a CSS gradient.
pub fn stops() -> String {
    RAMP.map(|Rgba { r, g, b, a }| format!("#{r:02x}{g:02x}{b:02x}{a:02x}")).join(",")
}
