//! Finds a machine's screen in an emulator's screenshot.

use super::{Picture, Rgba};
use crate::{Grid, Size};

/// A machine's screen, and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    pub screen: Picture,
    /// The screen's top-left pixel in the screenshot.
    pub corner: (usize, usize),
    /// The screenshot's pixels for one of the machine's.
    pub zoom: Size,
    /// False where an edge of the screen has the border's colour, so that it might lie elsewhere.
    pub is_certain: bool,
}

/// Where the screen may lie, across or down.
struct Axis {
    zoom: usize,
    /// Nearest to the middle first, and at most one for each place in a cell.
    starts: Vec<usize>,
}

const CELL: Size = Size::new(8, 8);

impl Picture {
    /// The screen of `size` in a larger picture that is a screenshot of it: enlarged by whole numbers or not, and in a
    /// border of one colour or none. The border may take up to half of the width and of the height.
    ///
    /// A screen that might lie in several places is taken to be nearest the middle. If another of them leaves at most
    /// two colours in each 8x8 cell and that one does not, it wins, since such art does not line up by chance.
    pub fn find_screen(&self, size: Size) -> Option<Screenshot> {
        if self.size() == size || size.area() == 0 || self.size().area() == 0 {
            return None;
        }
        let Size { width, height } = self.size();
        let across = Axis::find(size.width, width, height, |x, y| self.colour(x, y))?;
        let down = Axis::find(size.height, height, width, |y, x| self.colour(x, y))?;
        let zoom = Size::new(across.zoom, down.zoom);
        let corners =
            down.starts.iter().flat_map(|&top| across.starts.iter().map(move |&left| (left, top)));
        let corners = Vec::from_iter(corners);
        let lined_up =
            corners.iter().find(|&&corner| has_two_colour_cells(&self.sampled(corner, zoom, size)));
        let corner = *lined_up.unwrap_or(&corners[0]);
        Some(Screenshot {
            screen: self.sampled(corner, zoom, size),
            corner,
            zoom,
            is_certain: corners.len() == 1,
        })
    }

    fn sampled(&self, (left, top): (usize, usize), zoom: Size, size: Size) -> Self {
        let at = |x: usize, y: usize| (left + x * zoom.width, top + y * zoom.height);
        match self {
            Self::Indexed { pixels, palette } => Self::Indexed {
                pixels: Grid::from_fn(size, |x, y| pixels[at(x, y)]),
                palette: palette.clone(),
            },
            Self::Direct(pixels) => Self::Direct(Grid::from_fn(size, |x, y| pixels[at(x, y)])),
        }
    }
}

impl Axis {
    /// The picture has `length` lines of `breadth` pixels, and `colour` takes a line and a place in it.
    fn find(
        screen: usize,
        length: usize,
        breadth: usize,
        colour: impl Fn(usize, usize) -> Rgba,
    ) -> Option<Self> {
        let is_border = |line| (0..breadth).all(|at| colour(line, at) == colour(0, 0));
        let before = (0..length).take_while(|&line| is_border(line)).count();
        let after = (0..length).rev().take_while(|&line| is_border(line)).count();
        let changes =
            |&line: &usize| (0..breadth).any(|at| colour(line, at) != colour(line - 1, at));
        let changes = Vec::from_iter((1..length).filter(changes));
        (length.div_ceil(2 * screen)..=length / screen).rev().find_map(|zoom| {
            let spare = length - screen * zoom;
            // The lines may change only where a pixel of the machine's begins.
            let phase = changes.first().map(|line| line % zoom);
            changes.iter().all(|line| Some(line % zoom) == phase).then_some(())?;
            let starts = spare.saturating_sub(after)..=spare.min(before);
            let mut starts = Vec::from_iter(
                starts.filter(|start| phase.is_none_or(|phase| start % zoom == phase)),
            );
            starts.sort_by_key(|start| (2 * start).abs_diff(spare));
            starts.truncate(CELL.width);
            (!starts.is_empty()).then_some(Self { zoom, starts })
        })
    }
}

fn has_two_colour_cells(screen: &Picture) -> bool {
    let cells = Size::new(screen.size().width / CELL.width, screen.size().height / CELL.height);
    cells.positions().all(|(column, row)| {
        let colour = |(x, y)| screen.colour(column * CELL.width + x, row * CELL.height + y);
        let mut others = CELL.positions().map(colour).filter(|&other| other != colour((0, 0)));
        others.next().is_none_or(|second| others.all(|other| other == second))
    })
}
