//! Blend modes. The formulas are those of the W3C's Compositing and Blending, rounded as Aseprite rounds them.

use std::array;

use crate::picture::Rgba;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl Mode {
    /// As a file numbers them.
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::*;
        #[rustfmt::skip]
        const ALL: [Mode; 19] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColourDodge, ColourBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Colour, Luminosity, Addition, Subtract, Divide,
        ];
        ALL.get(usize::from(number)).copied()
    }

    /// `top` painted on `below`.
    pub fn blend(self, below: Rgba, top: Rgba, opacity: u8) -> Rgba {
        if top.a == 0 {
            return below;
        }
        let alpha = scale(top.a.into(), opacity.into());
        let plain = cover(below, top.rgb(), alpha);
        if self == Self::Normal || below.a == 0 {
            return plain;
        }
        // The mode counts only as far as there is something under it to mix with.
        let mixed = cover(below, self.mix(below.rgb(), top.rgb()), alpha);
        let towards_mixed = |from: Rgba, share: i32| {
            let step = |from: u8, to: u8| {
                (i32::from(from) + scale(i32::from(to) - i32::from(from), share)) as u8
            };
            Rgba::new(step(from.r, mixed.r), step(from.g, mixed.g), step(from.b, mixed.b), mixed.a)
        };
        towards_mixed(towards_mixed(plain, below.a.into()), scale(below.a.into(), alpha))
    }

    /// The result for two opaque colours.
    fn mix(self, below: [u8; 3], top: [u8; 3]) -> [u8; 3] {
        let each = |mix: fn(i32, i32) -> i32| {
            array::from_fn(|at| mix(below[at].into(), top[at].into()) as u8)
        };
        let (under, over) = (Shares::of(below), Shares::of(top));
        match self {
            Self::Normal => top,
            Self::Multiply => each(scale),
            Self::Screen => each(screen),
            Self::Overlay => each(|below, top| hard_light(top, below)),
            Self::Darken => each(i32::min),
            Self::Lighten => each(i32::max),
            Self::ColourDodge => each(|below, top| divide(below, 255 - top)),
            Self::ColourBurn => each(|below, top| 255 - divide(255 - below, top)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|below, top| (below - top).abs()),
            Self::Exclusion => each(|below, top| below + top - 2 * scale(below, top)),
            Self::Hue => {
                over.with_saturation(under.saturation()).with_luminosity(under.luminosity())
            }
            Self::Saturation => {
                under.with_saturation(over.saturation()).with_luminosity(under.luminosity())
            }
            Self::Colour => over.with_luminosity(under.luminosity()),
            Self::Luminosity => under.with_luminosity(over.luminosity()),
            Self::Addition => each(|below, top| (below + top).min(255)),
            Self::Subtract => each(|below, top| (below - top).max(0)),
            Self::Divide => each(divide),
        }
    }
}

/// `value` times `share` over 255, to the nearest.
pub fn scale(value: i32, share: i32) -> i32 {
    ((value * share + 128) * 257) >> 16
}

/// The normal mode.
fn cover(below: Rgba, top: [u8; 3], alpha: i32) -> Rgba {
    let total = alpha + i32::from(below.a) - scale(below.a.into(), alpha);
    let [r, g, b] = array::from_fn(|at| {
        let (below, top) = (i32::from(below.rgb()[at]), i32::from(top[at]));
        (below + (top - below) * alpha / total.max(1)) as u8
    });
    Rgba::new(r, g, b, total as u8)
}

fn screen(below: i32, top: i32) -> i32 {
    255 - scale(255 - below, 255 - top)
}

fn hard_light(below: i32, top: i32) -> i32 {
    if top < 128 { scale(below, 2 * top) } else { screen(below, 2 * top - 255) }
}

fn divide(below: i32, top: i32) -> i32 {
    if below == 0 || below < top { (below * 255 + top / 2) / top.max(1) } else { 255 }
}

fn soft_light(below: i32, top: i32) -> i32 {
    let [below, top] = [below, top].map(|level| f64::from(level) / 255.0);
    let room = match () {
        () if top <= 0.5 => below * (1.0 - below),
        () if below <= 0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        () => below.sqrt() - below,
    };
    ((below + (2.0 * top - 1.0) * room) * 255.0).round() as i32
}

/// Red, green and blue, from 0 to 1.
#[derive(Clone, Copy)]
struct Shares([f64; 3]);

impl Shares {
    fn of(colour: [u8; 3]) -> Self {
        Self(colour.map(|level| f64::from(level) / 255.0))
    }

    /// The least channel and the greatest.
    fn span(self) -> (f64, f64) {
        let [r, g, b] = self.0;
        (r.min(g).min(b), r.max(g).max(b))
    }

    fn luminosity(self) -> f64 {
        let [r, g, b] = self.0;
        0.3 * r + 0.59 * g + 0.11 * b
    }

    fn saturation(self) -> f64 {
        let (least, most) = self.span();
        most - least
    }

    fn with_saturation(self, wanted: f64) -> Self {
        let (least, own) = (self.span().0, self.saturation());
        Self(self.0.map(|share| if own > 0.0 { (share - least) * wanted / own } else { 0.0 }))
    }

    /// A colour that would leave the range moves towards the grey of that luminosity.
    fn with_luminosity(self, wanted: f64) -> [u8; 3] {
        let shift = wanted - self.luminosity();
        let moved = Self(self.0.map(|share| share + shift));
        let (grey, (least, most)) = (moved.luminosity(), moved.span());
        let clipped = |share: f64| match () {
            () if least < 0.0 => grey + (share - grey) * grey / (grey - least),
            () if most > 1.0 => grey + (share - grey) * (1.0 - grey) / (most - grey),
            () => share,
        };
        moved.0.map(|share| (255.0 * clipped(share)) as u8)
    }
}
