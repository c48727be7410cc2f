//! Random paths over random levels, under random layouts, on every CPU.

use fastrand::Rng;
use tilecram_asm::{Cpu, Placement};
use tilecram_assets::{Grid, Size};

use super::cache::{self, Cache, Chunks};
use super::driver::Driver;
use super::layout::{BITS, Cut, Layout, Tier};
use super::prove::last_corner;
use super::tables::Tables;
use super::*;
use crate::map::{self, Search};
use crate::{Budget, Effort};

/// Stamps of a few patterns on a plain ground, with some noise.
fn level(rng: &mut Rng, size: Size) -> Grid {
    let (kinds, noise) = (rng.u8(2..), rng.usize(0..30));
    let stamps =
        Vec::from_iter((0..6).map(|_| Grid::from_fn(Size::new(4, 4), |_, _| rng.u8(..kinds))));
    let places =
        Grid::from_fn(Size::new(size.width / 4 + 1, size.height / 4 + 1), |_, _| rng.usize(..10));
    Grid::from_fn(size, |x, y| match stamps.get(places[(x / 4, y / 4)]) {
        _ if rng.usize(..100) < noise => rng.u8(..kinds),
        Some(stamp) => stamp[(x % 4, y % 4)],
        None => 0,
    })
}

/// Some are longer than a byte can count.
fn levels(rng: &mut Rng, view: Size) -> Vec<Grid> {
    let most = [[30, 30], [30, 30], [300, 3], [3, 300], [700, 1], [1, 700]][rng.usize(..6)];
    let one = |_| {
        let [wider, taller] =
            most.map(|most| rng.usize(most * 3 / 4..=most) * usize::from(rng.u8(..8) > 0));
        level(rng, Size::new(view.width + wider, view.height + taller))
    };
    (0..view.area() % 3 + 1).map(one).collect()
}

fn layout(rng: &mut Rng, has_cache: bool) -> Layout {
    let count = rng.usize(..=if has_cache { 2 } else { 3 });
    let tier = |_| {
        let shape =
            [[2, 1], [1, 2], [2, 2], [4, 1], [1, 4], [4, 2], [2, 4], [8, 1], [1, 8], [4, 4]]
                [rng.usize(..10)];
        let cut = Cut { shape, overhang: shape.map(|side| rng.usize(..side)) };
        let stride = 1 << rng.u32(..=cut.area().ilog2());
        Tier { cut, by_columns: rng.bool(), stride, bits: BITS[rng.usize(..BITS.len())] }
    };
    let tiers = (0..count).map(tier).collect();
    let mut pair = |choices: &[usize]| [0, 1].map(|_| choices[rng.usize(..choices.len())]);
    let cache =
        has_cache.then(|| Cache { chunk: pair(&[2, 4, 8, 16]), slots: pair(&[1, 2, 3, 4, 5, 6]) });
    Layout { tiers, cache }
}

fn job(screens: &[Grid], cpu: Cpu, view: View) -> Job<'_> {
    Job { screens, cpu, access: Access::View(view), placement: None, effort: Effort::LEAST }
}

/// Under the first random layout that can hold the levels.
fn candidate(rng: &mut Rng, job: Job<'_>, view: View, has_cache: bool) -> Candidate {
    let (layout, tables) = std::iter::repeat_with(|| layout(rng, has_cache))
        .filter(Layout::is_valid)
        .filter_map(|layout| Tables::new(job.screens, &layout).map(|tables| (layout, tables)))
        .find(|(layout, tables)| {
            layout.cache.is_none_or(|it| it.covers(layout, view.size, &tables.top))
        })
        .unwrap();
    let chunks = layout.cache.map(|cache| {
        let pipeline = ["zx0", "raw", "rle-flag", "tokens"][rng.usize(..4)].parse().unwrap();
        let search = Search { pipeline: Some(&pipeline), ..Search::default() };
        let found = map::search(cache::job(job, &cache.cut(&tables.top)), &search).unwrap();
        Chunks::new(cache, found.best().clone())
    });
    Draft::new((job, view), (layout, tables), chunks).unwrap().prove(job, view).unwrap()
}

/// At another address than the one that it was proved at. It turns often, and now and then jumps or changes a cell.
fn wander(rng: &mut Rng, candidate: &Candidate, levels: &[Grid], view: View) {
    let (cpu, Size { width, height }) = (candidate.decoder.cpu, view.size);
    let placement = Placement {
        org: rng.u16(0x4000..0x4100),
        ram: rng.u16(0x300..0x400),
        zp: cpu.usual_zp() + 9,
    };
    let image = candidate.decoder.program().unwrap().link(&placement).unwrap();
    let (mut driver, calls) = (Driver::new(&image, view.size).unwrap(), candidate.calls.unwrap());
    for (number, level) in levels.iter().enumerate() {
        let (mut level, mut changed) = (level.clone(), Vec::new());
        let (last, mut heading, (mut x, mut y)) =
            (last_corner(&level, view.size), (1, 1), (0_usize, 0_usize));
        driver.open(number).unwrap();
        let side = |name| driver.emulator.read(driver.address(name).unwrap(), 2).to_vec();
        let sides =
            [level.width(), level.height()].map(|side| (side as u16).to_le_bytes().to_vec());
        assert_eq!([side("level_width"), side("level_height")], sides);
        for step in 0..300 {
            let is_jump = step % 100 == 0;
            heading =
                if rng.u8(..4) == 0 { (rng.isize(-1..=1), rng.isize(-1..=1)) } else { heading };
            (x, y) = match is_jump {
                true => (rng.usize(..=last.0), rng.usize(..=last.1)),
                false => (
                    x.saturating_add_signed(heading.0).min(last.0),
                    y.saturating_add_signed(heading.1).min(last.1),
                ),
            };
            let mut cycles = driver.move_to((x, y)).unwrap().elapsed;
            let at = (rng.usize(..width), rng.usize(..height));
            if view.changes > 0 && rng.u8(..8) == 0 {
                let (place, cell) = ((x + at.0, y + at.1), rng.u8(..));
                changed.extend(
                    (!changed.contains(&place) && changed.len() < view.changes).then_some(place),
                );
                assert_eq!(
                    driver.change(at, cell).unwrap().registers.a,
                    u8::from(changed.contains(&place))
                );
                level[place] = if changed.contains(&place) { cell } else { level[place] };
            }
            let (row, call) = driver.row(at.1).unwrap();
            assert_eq!(row, level.crop(x, y + at.1, Size::new(width, 1)).cells());
            cycles += call.elapsed;
            let (column, call) = driver.column(at.0).unwrap();
            assert_eq!(column, level.crop(x + at.0, y, Size::new(1, height)).cells());
            cycles += call.elapsed;
            let cell = driver.cell(at).unwrap();
            assert_eq!(cell.registers.a, level[(x + at.0, y + at.1)]);
            assert!(
                cell.elapsed <= calls.cell && (is_jump || cycles <= candidate.cycles.worst),
                "{:?}",
                candidate.plan
            );
        }
    }
    assert!(driver.stack <= candidate.stack);
}

fn check_random_layouts(has_cache: bool, seeds: u64) {
    for (seed, cpu) in (0..seeds).flat_map(|seed| Cpu::ALL.map(|cpu| (seed, cpu))) {
        let rng = &mut Rng::with_seed(seed);
        let size = Size::new(rng.usize(1..12), rng.usize(1..12));
        let view = View { size, changes: [0, 0, 1, 5][rng.usize(..4)] };
        let levels = levels(rng, size);
        let candidate = candidate(rng, job(&levels, cpu, view), view, has_cache);
        wander(rng, &candidate, &levels, view);
    }
}

#[test]
fn any_tables_give_the_right_cells_within_their_bound() {
    check_random_layouts(false, 40);
}

#[test]
fn any_cache_gives_the_right_cells_within_its_bound() {
    check_random_layouts(true, 24);
}

#[test]
fn the_bound_of_a_cache_is_met_by_no_step_and_nearly_by_one() {
    let (rng, view) = (&mut Rng::with_seed(7), View { size: Size::new(9, 7), changes: 0 });
    let levels = [level(rng, Size::new(40, 30))];
    for cpu in Cpu::ALL {
        let pipeline = "zx0".parse().unwrap();
        let search = Search {
            pipeline: Some(&pipeline),
            budget: Budget { ram: Some(400), cycles: None },
            ..Search::default()
        };
        let found = map::search(job(&levels, cpu, view), &search).unwrap();
        let image = found.best().decoder.program().unwrap().link(&trial_placement(cpu)).unwrap();
        let (mut driver, last, mut slowest) =
            (Driver::new(&image, view.size).unwrap(), last_corner(&levels[0], view.size), 0);
        driver.open(0).unwrap();
        for (x, y) in Size::new(last.0 + 1, last.1 + 1).positions() {
            for (right, down) in Size::new(3, 3).positions() {
                driver.move_to((x, y)).unwrap();
                let to = (
                    (x + right).saturating_sub(1).min(last.0),
                    (y + down).saturating_sub(1).min(last.1),
                );
                slowest = slowest.max(driver.move_to(to).unwrap().elapsed);
            }
        }
        let bound = found.best().calls.unwrap().step;
        assert!(
            slowest <= bound && bound < slowest + slowest / 4,
            "{cpu}: {slowest} against {bound}"
        );
    }
}

#[test]
fn a_saved_plan_gives_the_same_decoder_and_a_damaged_one_is_refused() {
    let (rng, view) = (&mut Rng::with_seed(3), View { size: Size::new(10, 8), changes: 2 });
    let levels = [level(rng, Size::new(50, 30)), level(rng, Size::new(24, 40))];
    let job = job(&levels, Cpu::Sm83, view);
    for pipeline in ["meta+meta", "tokens"] {
        let pipeline = pipeline.parse().unwrap();
        let found =
            map::search(job, &Search { pipeline: Some(&pipeline), ..Search::default() }).unwrap();
        let mut plan: Plan =
            serde_json::from_str(&serde_json::to_string(&found.best().plan).unwrap()).unwrap();
        assert_eq!(map::pack(job, &plan).unwrap().decoder, found.best().decoder);

        let layout = plan.scroll.as_mut().unwrap();
        layout.tiers.iter_mut().for_each(|tier| tier.stride = 0);
        layout.cache.iter_mut().for_each(|cache| cache.slots = [1, 1]);
        assert!(matches!(map::pack(job, &plan), Err(Error::PlanOutgrown(_))));
    }
}

#[test]
fn blocks_overlap_as_the_format_shows() {
    let level = Grid::new(Size::new(8, 2), vec![1, 1, 2, 3, 2, 3, 3, 3, 3, 3, 1, 1, 1, 1, 2, 3]);
    let tier = Tier {
        cut: Cut { shape: [4, 1], overhang: [0, 0] },
        by_columns: false,
        stride: 2,
        bits: 8,
    };
    let tables = Tables::new(&[level], &Layout { tiers: vec![tier], cache: None }).unwrap();
    assert_eq!(tables.length(0), 8);
}
