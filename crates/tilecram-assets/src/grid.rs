//! A rectangle of cells or pixels.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A width and a height, shown as `16x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// Saturates, so that a size taken from a file can be checked against a limit.
    pub const fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Every `(x, y)`, in rows.
    pub fn positions(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Cells in rows, indexed by `(x, y)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = u8> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// # Panics
    /// If `cells` does not fill `size` exactly.
    pub fn new(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.area(), "the cells must fill a {size} grid");
        Self { size, cells }
    }

    pub fn from_fn(size: Size, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.positions().map(|(x, y)| cell(x, y)));
        Self { size, cells }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn width(&self) -> usize {
        self.size.width
    }

    pub fn height(&self) -> usize {
        self.size.height
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, T> {
        self.cells.chunks(self.size.width.max(1))
    }

    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        (x < self.size.width && y < self.size.height).then(|| &self[(x, y)])
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(change).collect() }
    }
}

impl<T: Clone> Grid<T> {
    pub fn filled(size: Size, cell: T) -> Self {
        Self { size, cells: vec![cell; size.area()] }
    }

    /// The rectangle whose top-left corner is `(left, top)`. It must lie inside the grid.
    pub fn crop(&self, left: usize, top: usize, size: Size) -> Self {
        Self::from_fn(size, |x, y| self[(left + x, top + y)].clone())
    }

    /// The same cells with columns as rows.
    pub fn transposed(&self) -> Self {
        Self::from_fn(Size::new(self.height(), self.width()), |x, y| self[(y, x)].clone())
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        debug_assert!(x < self.size.width);
        &self.cells[y * self.size.width + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        debug_assert!(x < self.size.width);
        &mut self.cells[y * self.size.width + x]
    }
}
