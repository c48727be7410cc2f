//! Cuts screens or pictures that are larger than the display into views, and says where each key leads.

use tilecram_assets::Size;

/// A rectangle of one sheet, which is a screen or a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub sheet: usize,
    pub corner: (usize, usize),
    pub size: Size,
    /// The views to the left and right, above and below, and next.
    pub links: [Option<usize>; 5],
}

/// The views of one sheet, as where they start along each axis.
struct Pages {
    first: usize,
    across: Vec<usize>,
    down: Vec<usize>,
}

impl Pages {
    /// Stops at the last column and row.
    fn view(&self, column: usize, row: usize) -> usize {
        self.first
            + row.min(self.down.len() - 1) * self.across.len()
            + column.min(self.across.len() - 1)
    }
}

/// Views are at most `most`, and start at multiples of `grain`. `neighbours` are each sheet's, in the order of the
/// links. If no sheet has any, they lie in a row.
pub fn cut(
    sheets: &[Size],
    most: Size,
    grain: Size,
    neighbours: &[[Option<usize>; 4]],
) -> Vec<View> {
    let (mut pages, mut count) = (Vec::new(), 0);
    for size in sheets {
        let across = starts(size.width, most.width, grain.width);
        let down = starts(size.height, most.height, grain.height);
        let first = count;
        count += across.len() * down.len();
        pages.push(Pages { first, across, down });
    }
    let is_world = neighbours.iter().flatten().any(Option::is_some);
    let mut views = Vec::new();
    for (sheet, (own, size)) in pages.iter().zip(sheets).enumerate() {
        let in_a_row = [sheet.checked_sub(1), Some(sheet + 1), None, None];
        let sides = if is_world { neighbours[sheet] } else { in_a_row };
        let [left, right, up, down] = sides.map(|side| pages.get(side?));
        for (x, y) in Size::new(own.across.len(), own.down.len()).positions() {
            let links = [
                if x > 0 {
                    Some(own.view(x - 1, y))
                } else {
                    left.map(|left| left.view(usize::MAX, y))
                },
                if x + 1 < own.across.len() {
                    Some(own.view(x + 1, y))
                } else {
                    right.map(|right| right.view(0, y))
                },
                if y > 0 { Some(own.view(x, y - 1)) } else { up.map(|up| up.view(x, usize::MAX)) },
                if y + 1 < own.down.len() {
                    Some(own.view(x, y + 1))
                } else {
                    down.map(|down| down.view(x, 0))
                },
                Some((views.len() + 1) % count),
            ];
            let corner = (own.across[x], own.down[y]);
            let size = Size::new(
                most.width.min(size.width - corner.0),
                most.height.min(size.height - corner.1),
            );
            views.push(View { sheet, corner, size, links });
        }
    }
    views
}

/// The last view overlaps the one before it, so as to be full.
fn starts(length: usize, most: usize, grain: usize) -> Vec<usize> {
    let last = length.saturating_sub(most).next_multiple_of(grain);
    (0..last).step_by(most / grain * grain).chain([last]).collect()
}

/// The least size that holds each of the views.
pub fn largest(views: &[View]) -> Size {
    let most =
        |side: fn(Size) -> usize| views.iter().map(|view| side(view.size)).max().unwrap_or(0);
    Size::new(most(|size| size.width), most(|size| size.height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn views_cover_a_sheet_and_keep_to_the_grain() {
        assert_eq!(starts(8, 10, 1), [0]);
        assert_eq!(starts(25, 10, 1), [0, 10, 15]);
        assert_eq!(starts(33, 32, 2), [0, 2]);
        assert_eq!(starts(25, 24, 24), [0, 24]);
    }

    #[test]
    fn leaving_a_screen_leads_to_the_near_side_of_its_neighbour() {
        let neighbours = [[None, Some(1), None, None], [Some(0), None, None, None]];
        let views = cut(&[Size::new(16, 12); 2], Size::new(10, 9), Size::new(1, 1), &neighbours);
        assert_eq!(views[3].links, [Some(2), Some(6), Some(1), None, Some(4)]);
        assert_eq!(views[6].links, [Some(3), Some(7), Some(4), None, Some(7)]);
    }
}
