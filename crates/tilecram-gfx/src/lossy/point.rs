//! Colours as points, between which error is the square of the distance.

use tilecram_assets::picture::Rgba;

use crate::colour::SEMI_TRANSPARENT;

/// Makes transparency farther from every colour than any two colours are from each other.
const ALPHA_WEIGHT: i16 = 2;
/// The steps in which two colours are mixed.
pub const MIX_STEPS: i32 = 16;
/// The noise of a mixture counts this many times less than an error in its mean colour.
const NOISE_DISCOUNT: i32 = 6;

/// Red, green, blue and weighted alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub [i16; 4]);

/// Two entries of a palette that stand together for a colour.
#[derive(Clone, Copy)]
pub struct Mix {
    pub error: u32,
    pub near: usize,
    pub far: usize,
    /// Of `far`, in [`MIX_STEPS`].
    pub share: i32,
}

impl From<Rgba> for Point {
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        Self([r.into(), g.into(), b.into(), ALPHA_WEIGHT * i16::from(a)])
    }
}

impl Point {
    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    /// Opaque or semi-transparent, whichever is nearer.
    pub fn colour(self) -> Rgba {
        let [r, g, b, a] = self.0;
        let is_opaque = a / ALPHA_WEIGHT > i16::from(SEMI_TRANSPARENT.midpoint(255));
        Rgba::new(r as u8, g as u8, b as u8, if is_opaque { 255 } else { SEMI_TRANSPARENT })
    }

    /// Moved in red, green and blue, but not out of their range.
    pub fn moved(self, by: [i32; 3]) -> Self {
        let channel = |at: usize| (i32::from(self.0[at]) + by[at]).clamp(0, 255) as i16;
        Self([channel(0), channel(1), channel(2), self.0[3]])
    }

    #[inline]
    fn minus(self, other: Self) -> [i32; 4] {
        let channel = |at: usize| i32::from(self.0[at] - other.0[at]);
        [channel(0), channel(1), channel(2), channel(3)]
    }

    #[inline]
    pub fn error(self, other: Self) -> u32 {
        dot(self.minus(other), self.minus(other)) as u32
    }

    /// The least error in showing this as an entry of `palette`, and that entry.
    #[inline]
    pub fn nearest(self, palette: &[Self]) -> (u32, usize) {
        // Packed in one word, the least is found without a branch.
        let packed = palette.iter().zip(0..).map(|(&entry, at)| self.error(entry) << 10 | at);
        let least = packed.fold(u32::MAX, u32::min);
        (least >> 10, least as usize % 1024)
    }

    /// The nearest entry, and whichever other best makes up the difference.
    pub fn mix(self, palette: &[Self]) -> Mix {
        let (error, near) = self.nearest(palette);
        let (mut best, wanted) =
            (Mix { error, near, far: near, share: 0 }, self.minus(palette[near]));
        for (far, &entry) in palette.iter().enumerate() {
            let step = entry.minus(palette[near]);
            let (along, length) = (dot(wanted, step), dot(step, step));
            if along > 0 && step[3] == 0 {
                let share = (MIX_STEPS * along + length / 2) / length;
                let gain = share * (2 * MIX_STEPS * along - share * length);
                let noise = share * (MIX_STEPS - share) * length / NOISE_DISCOUNT;
                let error = (error as i32 + (noise - gain) / MIX_STEPS.pow(2)).max(0) as u32;
                if error < best.error {
                    best = Mix { error, near, far, share };
                }
            }
        }
        best
    }

    /// The error that is left after dithering, or with none.
    #[inline]
    pub fn loss(self, palette: &[Self], dithered: bool) -> u32 {
        if dithered { self.mix(palette).error } else { self.nearest(palette).0 }
    }
}

#[inline]
fn dot(a: [i32; 4], b: [i32; 4]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// Adds up points to find their mean.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    channels: [u64; 4],
    pub weight: u64,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, point: Point, weight: u64) {
        for (sum, value) in self.channels.iter_mut().zip(point.0) {
            *sum += value as u64 * weight;
        }
        self.weight += weight;
    }

    pub fn mean(self) -> Option<Point> {
        let mean = |sum: u64| ((sum + self.weight / 2) / self.weight) as i16;
        (self.weight > 0).then(|| Point(self.channels.map(mean)))
    }
}
