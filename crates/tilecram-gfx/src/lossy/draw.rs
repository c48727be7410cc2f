//! Draws a picture in the colours that its areas can have.

use rayon::prelude::*;
use tilecram_assets::{Grid, Size};

use super::Gamut;
use super::point::{MIX_STEPS, Point};
use super::samples::area_pixels;
use crate::colours::Looks;
use crate::painted::units;
use crate::{Code, Dither};

const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// Floyd and Steinberg's sixteenths: to the right, then to the three below.
const SPREAD: [(usize, usize, i32); 4] = [(2, 0, 7), (0, 1, 3), (1, 1, 5), (2, 1, 1)];
/// Error that a palette cannot make up would pile up, and spill into the next area as a smear.
const MOST_CARRIED: i32 = 64;

/// Each area takes whichever of `palettes` suits it best.
pub fn in_palettes(
    picture: &Grid<Point>,
    area: Size,
    palettes: &[Vec<Code>],
    looks: &Looks,
    dither: Dither,
) -> Grid<Code> {
    let points = |codes: &Vec<Code>| codes.iter().map(|&code| looks.of(code).into()).collect();
    let points: Vec<Vec<Point>> = palettes.iter().map(points).collect();
    let choices = choose(picture, area, &points, dither != Dither::None);
    draw(picture, dither, |(x, y), point| {
        let choice = choices[(x / area.width, y / area.height)];
        let entry = match dither {
            Dither::Ordered => {
                let mix = point.mix(&points[choice]);
                // The same end leads whichever is nearer, or the pattern would turn over halfway.
                let threshold = BAYER[y % 4][x % 4];
                let leads = points[choice][mix.near] < points[choice][mix.far];
                let threshold = if leads { threshold } else { MIX_STEPS - 1 - threshold };
                if mix.share > threshold { mix.far } else { mix.near }
            }
            Dither::None | Dither::Diffusion => point.nearest(&points[choice]).1,
        };
        (palettes[choice][entry], points[choice][entry])
    })
}

/// Any pixel may have any 15-bit colour.
pub fn direct(picture: &Grid<Point>, looks: &Looks, dither: Dither) -> Grid<Code> {
    let gamut = Gamut::whole(looks);
    draw(picture, dither, |(x, y), point| match dither {
        _ if point.is_clear() => (looks.format.clear(), point),
        Dither::Ordered => gamut.nearest(point.moved([BAYER[y % 4][x % 4] / 2 - 4; 3])),
        Dither::None | Dither::Diffusion => gamut.nearest(point),
    })
}

fn choose(
    picture: &Grid<Point>,
    area: Size,
    palettes: &[Vec<Point>],
    dithered: bool,
) -> Grid<usize> {
    let size = units(picture.size(), area);
    if palettes.len() == 1 {
        return Grid::filled(size, 0);
    }
    let best = |number: usize| {
        let at = (number % size.width, number / size.width);
        let pixels: Vec<_> = area_pixels(picture, area, at).collect();
        let error = |palette: &[Point]| -> u64 {
            pixels.iter().map(|point| u64::from(point.loss(palette, dithered))).sum()
        };
        (0..palettes.len()).min_by_key(|&palette| error(&palettes[palette])).unwrap_or(0)
    };
    Grid::new(size, (0..size.area()).into_par_iter().map(best).collect())
}

/// `pick` gives the code for a colour at a place, and how it looks.
fn draw(
    picture: &Grid<Point>,
    dither: Dither,
    pick: impl Fn((usize, usize), Point) -> (Code, Point) + Sync,
) -> Grid<Code> {
    let width = picture.width();
    if dither != Dither::Diffusion {
        let pixels = picture.cells().par_iter().enumerate();
        let codes = pixels.map(|(at, &point)| pick((at % width, at / width), point).0);
        return Grid::new(picture.size(), codes.collect());
    }
    // Sixteenths of error carried to this row and the next, with a spare pixel at each end.
    let mut carried = [vec![[0; 3]; width + 2], vec![[0; 3]; width + 2]];
    Grid::from_fn(picture.size(), |x, y| {
        if x == 0 {
            carried.swap(0, 1);
            carried[1].fill([0; 3]);
        }
        let point = picture[(x, y)];
        let wanted = if point.is_clear() {
            point
        } else {
            point.moved(carried[0][x + 1].map(|sum| sum / 16))
        };
        let (code, shown) = pick((x, y), wanted);
        for (channel, (wanted, shown)) in wanted.0.into_iter().zip(shown.0).take(3).enumerate() {
            let error = i32::from(wanted - shown).clamp(-MOST_CARRIED, MOST_CARRIED);
            for (across, down, share) in SPREAD {
                carried[down][x + across][channel] += error * share;
            }
        }
        code
    })
}
