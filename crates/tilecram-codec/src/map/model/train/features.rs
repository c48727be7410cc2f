//! The predictors that the trainer has as features: the near neighbours, and what the screens suggest.

use tilecram_assets::Grid;

use crate::Access;
use crate::map::model::predictor::{History, Predictor, Special};
use crate::map::screens::tiles_by_use;
use crate::map::stage::Spec;

/// A sample has a byte for each, and one that is always 0.
pub const MAX_PREDICTORS: usize = 31;
/// Operands past this are kept for the specials.
const MAX_DISTANCE: usize = 256 - 16;
/// By rows, every row looked back at takes work RAM, and time to move.
const MAX_WINDOW_ROWS: usize = 2;

/// The first is the cell to the left, and the second the cell above if that can be reached.
pub fn predictors(screens: &[Grid], spec: Spec) -> Vec<Predictor> {
    let width = spec.size.width;
    let reach = if spec.access == Access::Rows {
        MAX_DISTANCE.min(MAX_WINDOW_ROWS * width)
    } else {
        MAX_DISTANCE
    };
    let reach = reach.min(spec.size.area());
    let neighbours: Vec<_> = [1, width].into_iter().filter(|&back| back <= reach).collect();
    let statistics = Statistics::new(screens, spec, reach);

    let near = [
        (1, 0),
        (0, 1),
        (1, 1),
        (-1, 1),
        (2, 0),
        (0, 2),
        (3, 0),
        (4, 0),
        (-2, 1),
        (2, 1),
        (0, 3),
        (0, 4),
    ];
    let near = near.into_iter().filter_map(|(left, up)| (up * width).checked_add_signed(left));
    let backs = near.chain(commonest(&statistics.copies)).filter(|back| (1..=reach).contains(back));

    let mut specials = vec![Special::Mirror];
    specials.extend(positions(spec));
    for (side, &back) in neighbours.iter().enumerate() {
        let steps = commonest(&statistics.steps[side]).take(2);
        specials.extend(steps.map(|step| Special::Plus { back, step: step as u8 }));
        let usual = |followers: &Vec<u32>| commonest(followers).next().unwrap_or(0) as u8;
        specials.push(Special::Usual {
            back,
            table: statistics.followers[side].iter().map(usual).collect(),
        });
    }
    specials.retain(|special| special.works_at(spec));

    let mut predictors = Vec::new();
    let mut add = |predictor, most| {
        if predictors.len() < most && !predictors.contains(&predictor) {
            predictors.push(predictor);
        }
    };
    backs.for_each(|back| add(Predictor::Back(back), MAX_PREDICTORS - specials.len()));
    specials.into_iter().for_each(|special| add(Predictor::Special(special), MAX_PREDICTORS));
    predictors
}

fn positions(spec: Spec) -> Vec<Special> {
    let (width, one_counter) =
        (spec.size.width, spec.access == Access::Whole && spec.size.area() <= 256);
    let cell = |mask: usize| Special::Cell { mask: mask as u8 };
    if one_counter && width.is_power_of_two() {
        vec![cell(255), cell(width - 1), cell(256 - width), cell(1), cell(width | 1)]
    } else {
        let [column, row] = [|mask| Special::Column { mask }, |mask| Special::Row { mask }];
        let last = if one_counter { cell(255) } else { column(3) };
        vec![column(255), row(255), column(1), row(1), last]
    }
}

/// The places that have any count, highest first.
fn commonest(counts: &[u32]) -> impl Iterator<Item = usize> + use<> {
    let mut places: Vec<_> = (0..counts.len()).filter(|&place| counts[place] > 0).collect();
    places.sort_by_key(|&place| std::cmp::Reverse(counts[place]));
    places.into_iter()
}

/// What would have predicted the cells that match neither the cell to the left nor the one above.
struct Statistics {
    /// By distance.
    copies: Vec<u32>,
    /// From the left and from above: by difference, and by that tile and then this one.
    steps: [Vec<u32>; 2],
    followers: [Vec<Vec<u32>>; 2],
}

impl Statistics {
    fn new(screens: &[Grid], spec: Spec, reach: usize) -> Self {
        let tiles = tiles_by_use(screens).into_iter().max().map_or(1, |last| usize::from(last) + 1);
        let mut statistics = Self {
            copies: vec![0; reach + 1],
            steps: [(); 2].map(|()| vec![0; 256]),
            followers: [(); 2].map(|()| vec![vec![0; tiles]; tiles]),
        };
        for screen in screens {
            let mut history = History::new(screen.size(), spec);
            for &tile in screen.cells() {
                let neighbours = [1, spec.size.width].map(|back| history.back(back));
                if !neighbours.contains(&tile) {
                    for (back, count) in statistics.copies.iter_mut().enumerate().skip(1) {
                        *count += u32::from(history.back(back) == tile);
                    }
                    for (side, neighbour) in neighbours.into_iter().enumerate() {
                        statistics.steps[side][usize::from(tile.wrapping_sub(neighbour))] += 1;
                        statistics.followers[side][usize::from(neighbour)][usize::from(tile)] += 1;
                    }
                }
                history.push(tile);
            }
        }
        statistics
    }
}
