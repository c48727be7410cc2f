//! Lays a world's areas out on the page, all at one scale.

use super::Screen;

/// A page looks best when its pictures fill about this many times more width than height.
const SHAPE: i64 = 2;

/// In the world's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub width: i64,
    pub height: i64,
    /// Each screen's number, and its top-left corner.
    pub screens: Vec<(usize, i64, i64)>,
}

/// The width of the page, and the areas.
pub fn lay_out(screens: &[Screen], areas: usize) -> (i64, Vec<Area>) {
    let mut members = vec![Vec::new(); areas];
    screens.iter().enumerate().for_each(|(number, screen)| members[screen.area].push(number));
    let pixels = screens.iter().map(size).map(|(width, height)| width.saturating_mul(height));
    let ideal = pixels.fold(1, i64::saturating_add).saturating_mul(SHAPE).isqrt();
    let areas: Vec<_> = members.iter().map(|members| area(screens, members, ideal)).collect();
    let widest = areas.iter().map(|area| area.width).fold(1, i64::max);
    let is_tall = areas.iter().any(|area| area.height > 2 * widest);
    (if areas.len() > 1 || is_tall { widest.max(ideal) } else { widest }, areas)
}

pub fn size(screen: &Screen) -> (i64, i64) {
    (screen.across.end - screen.across.start, screen.down.end - screen.down.start)
}

/// A long strip of equal screens would be a thin line, so it is folded like text.
fn area(screens: &[Screen], members: &[usize], ideal: i64) -> Area {
    let all = || members.iter().map(|&number| &screens[number]);
    let least = |side: fn(&Screen) -> i64| all().map(side).min().unwrap_or(0);
    let most = |side: fn(&Screen) -> i64| all().map(side).max().unwrap_or(0);
    let (left, top) = (least(|screen| screen.across.start), least(|screen| screen.down.start));
    let width = (most(|screen| screen.across.end) - left).max(1);
    let height = most(|screen| screen.down.end) - top;

    let step = most(|screen| size(screen).0).max(1);
    let in_columns =
        all().all(|screen| size(screen).0 == step && (screen.across.start - left) % step == 0);
    let (columns, folds) = (width / step, if in_columns { (width + ideal / 2) / ideal } else { 1 });
    let folds = folds.clamp(1, columns.max(1));
    let line = if folds > 1 { (columns + folds - 1) / folds * step } else { width };
    let gap = least(|screen| size(screen).1) / 8;
    let corner = |&number: &usize| {
        let (x, y) = (screens[number].across.start - left, screens[number].down.start - top);
        (number, x % line, y + x / line * (height + gap))
    };
    let lines = (width + line - 1) / line;
    Area {
        width: line,
        height: lines * (height + gap) - gap,
        screens: members.iter().map(corner).collect(),
    }
}
