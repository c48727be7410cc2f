//! Screens in emulators' borders.

use crate::*;

const SCREEN: Size = Size::new(32, 24);

/// Two colours in each cell. Those in the first `blank` columns of cells are black.
fn screen(blank: usize) -> Grid<Rgba> {
    let mut random = fastrand::Rng::with_seed(3);
    Grid::from_fn(SCREEN, |x, y| match x / 8 < blank {
        true => Rgba::BLACK,
        false => Rgba::opaque(1 + x as u8 / 8, y as u8 / 8, random.u8(..2)),
    })
}

fn framed(screen: &Grid<Rgba>, size: Size, (left, top): (usize, usize), zoom: Size) -> Picture {
    let inside = |x: usize, y: usize| {
        screen.get(x.checked_sub(left)? / zoom.width, y.checked_sub(top)? / zoom.height)
    };
    Picture::Direct(Grid::from_fn(size, |x, y| inside(x, y).copied().unwrap_or(Rgba::BLACK)))
}

#[test]
fn a_screen_is_found_off_centre_and_enlarged() {
    for (size, corner, zoom) in [
        (Size::new(40, 30), (4, 3), Size::new(1, 1)),
        (Size::new(44, 37), (1, 9), Size::new(1, 1)),
        (Size::new(96, 72), (0, 0), Size::new(3, 3)),
        (Size::new(160, 80), (15, 7), Size::new(4, 2)),
    ] {
        let found = framed(&screen(0), size, corner, zoom).find_screen(SCREEN).unwrap();
        assert_eq!((found.corner, found.zoom, found.is_certain), (corner, zoom, true));
        assert_eq!(found.screen, Picture::Direct(screen(0)));
    }
}

#[test]
fn an_edge_of_the_borders_colour_is_placed_by_the_cells() {
    let found =
        framed(&screen(1), Size::new(48, 30), (6, 3), Size::new(1, 1)).find_screen(SCREEN).unwrap();
    assert_eq!((found.corner, found.is_certain), ((6, 3), false));
}

#[test]
fn other_pictures_are_not_screenshots() {
    let one = Size::new(1, 1);
    let mut marked = framed(&screen(0), Size::new(40, 30), (4, 3), one).into_rgba();
    marked[(39, 29)] = RED;
    for picture in [
        Picture::Direct(marked),
        Picture::Direct(screen(0)),
        framed(&screen(0), Size::new(100, 30), (4, 3), one),
        framed(&screen(0), Size::new(30, 30), (0, 3), one),
    ] {
        assert_eq!(picture.find_screen(SCREEN), None);
    }
}
