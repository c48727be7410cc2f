//! How unlike two colours are to an artist, who minds a change of hue more than one of saturation.

use tilecram_assets::picture::Rgba;

use super::luma;

/// Channels nearer each other than this make a grey.
const GREY: u8 = 16;
/// Channels this far apart make a colour with a plain hue.
const COLOURED: u8 = 48;
/// Chroma counts for less and less past this, so a dull green is nearer a vivid one than it is to grey.
const CHROMA_KNEE: i32 = 256;
const LUMA_WEIGHT: i32 = 2;
const HUE_WEIGHT: i32 = 2;
/// More than any other difference.
const GAINS_OR_LOSES_HUE: u32 = 1 << 20;

/// A colour as brightness, and a point on the colour wheel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polar {
    luma: i32,
    wheel: [i32; 2],
    /// How far that point is from the centre.
    chroma: i32,
    /// From the least channel to the greatest.
    spread: u8,
}

impl From<Rgba> for Polar {
    fn from(colour: Rgba) -> Self {
        let [r, g, b] = colour.rgb().map(i32::from);
        // In 256ths. Red, green and blue are a third of a turn apart, and 222 is the sine of that.
        let wheel = [128 * (2 * r - g - b), 222 * (g - b)];
        let length = (i64::from(wheel[0]).pow(2) + i64::from(wheel[1]).pow(2)).isqrt() as i32;
        let compressed = |value: i32| value * (255 + CHROMA_KNEE) / (length + 256 * CHROMA_KNEE);
        Self {
            luma: luma(colour).into(),
            wheel: wheel.map(compressed),
            chroma: compressed(length),
            spread: (r.max(g).max(b) - r.min(g).min(b)) as u8,
        }
    }
}

impl Polar {
    /// The square of the error in showing this colour as `shown`.
    pub fn difference(self, shown: Self) -> u32 {
        let chroma = (self.chroma - shown.chroma).pow(2);
        let across =
            (self.wheel[0] - shown.wheel[0]).pow(2) + (self.wheel[1] - shown.wheel[1]).pow(2);
        // What chroma does not explain of the way across the wheel is hue.
        let hue = (across - chroma).max(0);
        let sum = LUMA_WEIGHT * (self.luma - shown.luma).pow(2) + chroma + HUE_WEIGHT * hue;
        let changes_kind =
            if shown.spread < GREY { self.spread >= COLOURED } else { self.spread < GREY };
        sum as u32 + if changes_kind { GAINS_OR_LOSES_HUE } else { 0 }
    }
}
