//! Looks for art on an emulator's screen.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use crate::libretro::Screen;

/// A picture that should be on the screen. A clear pixel may be anything.
pub type Art = Grid<Rgba>;

impl Screen {
    /// Panics unless every pixel of `art` is there, and saves both pictures if not.
    ///
    /// Each emulator has its own idea of a machine's colours. So a colour of the art must always be shown as the
    /// same one, which is nearer to it than to any other of the art's.
    #[track_caller]
    pub fn must_show(&self, art: &Art, what: &str) {
        if !self.shows(art) {
            let folder = tempfile::tempdir().expect("a temporary folder").keep();
            let size = tilecram_assets::Size::new(self.width, self.height);
            let shown = Grid::from_fn(size, |x, y| self.colour(x, y));
            for (name, pixels) in [("wanted.png", art.clone()), ("shown.png", shown)] {
                std::fs::write(folder.join(name), Picture::Direct(pixels).to_png()).expect("room");
            }
            panic!("{what} is not on the screen; see {}", folder.display());
        }
    }

    pub fn shows(&self, art: &Art) -> bool {
        let mut colours = Vec::from_iter(art.cells().iter().copied().filter(|c| !c.is_clear()));
        colours.sort_unstable();
        colours.dedup();
        let pixels = art.size().positions().zip(art.cells());
        let mut pixels = Vec::from_iter(
            pixels.filter_map(|(at, own)| Some((at, colours.binary_search(own).ok()?))),
        );
        // Scattered pixels rule out a wrong place sooner than a flat first row does.
        pixels.sort_by_key(|&((x, y), _)| (x * 7919 + y * 104_729) % 1009);
        let is_at = |left, top| {
            let mut shown_as = vec![None; colours.len()];
            pixels.iter().all(|&((x, y), own)| {
                let shown = self.colour(left + x, top + y);
                let known = shown_as[own].replace(shown);
                known.map_or_else(|| nearest(&colours, shown) == own, |known| known == shown)
            })
        };
        let places = |all: usize, used| 0..(all + 1).saturating_sub(used);
        places(self.height, art.height())
            .any(|top| places(self.width, art.width()).any(|left| is_at(left, top)))
    }

    fn colour(&self, x: usize, y: usize) -> Rgba {
        let [r, g, b] = self.pixels[y * self.width + x];
        Rgba::opaque(r, g, b)
    }
}

fn nearest(colours: &[Rgba], to: Rgba) -> usize {
    let apart = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    let distance = |one: Rgba| apart(one.r, to.r) + apart(one.g, to.g) + apart(one.b, to.b);
    (0..colours.len()).min_by_key(|&at| distance(colours[at])).expect("the art has a colour")
}

#[cfg(test)]
mod tests {
    use tilecram_assets::Size;

    use super::*;

    #[test]
    fn a_tint_is_forgiven_but_not_a_wrong_pixel_or_swapped_colours() {
        let (dark, light) = ([9, 9, 30], [200, 220, 190]);
        let screen = Screen { width: 4, height: 1, pixels: vec![dark, dark, light, dark] };
        let art = |pixels: [u32; 3]| Grid::new(Size::new(3, 1), pixels.map(Rgba::hex).into());
        assert!(screen.shows(&art([0, 0xFFFFFF, 0])));
        assert!(!screen.shows(&art([0, 0xFFFFFF, 0xFFFFFF])));
        assert!(!screen.shows(&art([0xFFFFFF, 0, 0xFFFFFF])));
    }
}
