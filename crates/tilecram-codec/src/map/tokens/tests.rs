use fastrand::Rng;
use tilecram_asm::Cpu;

use super::code::Code;
use super::histogram::Histogram;
use super::op::{CLASSES, MAX_OPS, Symbol};
use super::*;
use crate::Access;
use crate::Budget;
use crate::map::index::Index;
use crate::map::portable::tests::assert_decodes;
use crate::map::registry::AnyCoder;
use crate::map::{BIT, Candidate, Error, Job, Plan, Search, pack, search};

fn job(screens: &[Grid], cpu: Cpu, access: Access) -> Job<'_> {
    Job { screens, cpu, access, placement: None, effort: Effort::LEAST }
}

fn trained(job: Job<'_>, cycles: Option<u64>) -> Candidate {
    let (pipeline, budget) = ("tokens".parse().unwrap(), Budget { cycles, ram: None });
    let found = search(job, &Search { pipeline: Some(&pipeline), budget, ..Search::default() });
    found.unwrap().best().clone()
}

fn design_of(candidate: &Candidate) -> &Design {
    let AnyCoder::Tokens(coder) = &candidate.plan.coder else { panic!("another coder") };
    &coder.design
}

fn random_design(rng: &mut Rng, size: Size, tiles: &[u8], whole: bool) -> Design {
    let tile = |rng: &mut Rng| tiles[rng.usize(..tiles.len())];
    let mut ops = vec![Op::Verbatim, Op::Far { reach: 256.min(2 * size.width) }];
    for back in [1, size.width] {
        let table = tiles[1..].iter().map(|_| tile(rng)).collect();
        ops.extend([Op::Follow { back, first: tiles[1], table }, Op::Fill { tile: tile(rng) }]);
        ops.extend([1, 3].map(|by| Op::Step { back, by }));
    }
    ops.extend([1, 3, size.width, 2 * size.width].map(|back| Op::Copy { back }));
    ops.extend(whole.then_some(Op::Keep));
    let share = rng.usize(1..=5);
    ops.retain(|_| rng.usize(..5) < share);
    ops.sort();
    let base = ops.contains(&Op::Keep).then(|| (0..size.area()).map(|_| tile(rng)).collect());
    let contexts = Contexts { literal: rng.bool(), background: rng.bool().then(|| tile(rng)) };
    Design { ops, contexts, base, surround: tile(rng) }
}

/// Runs of the design's own ops, so that the parser has a use for each.
fn screen_for(design: &Design, rng: &mut Rng, size: Size, tiles: &[u8]) -> Grid {
    let mut cells = Vec::new();
    while cells.len() < size.area() {
        let op = design.ops.get(rng.usize(..=design.ops.len()));
        let far = Op::Copy { back: rng.usize(5..size.width) };
        for _ in 0..rng.usize(1..20) {
            let tile = match op {
                Some(Op::Verbatim) => Some(rng.u8(..)),
                Some(Op::Far { .. }) => far.predict(&cells, cells.len(), &[]),
                Some(op) => op.predict(&cells, cells.len(), design.base.as_deref().unwrap_or(&[])),
                None => None,
            };
            let fits = |tile: &u8| tiles.contains(tile) || design.ops.contains(&Op::Verbatim);
            cells.push(tile.filter(fits).unwrap_or_else(|| tiles[rng.usize(..tiles.len())]));
        }
    }
    Grid::new(size, cells[..size.area()].to_vec())
}

/// A plan that has a word for every symbol of a random design, and screens for it.
fn random_plan(seed: u64, is_unrolled: bool) -> (Plan, [Grid; 2]) {
    let sizes = [(15, 10), (16, 16), (32, 16), (20, 18), (300, 3)];
    let mut rng = Rng::with_seed(seed);
    let (width, height) = sizes[rng.usize(..sizes.len())];
    let is_rows = width < 256 && rng.usize(..3) == 0 && !is_unrolled;
    let (size, access) =
        (Size::new(width, height), if is_rows { Access::Rows } else { Access::Whole });
    let tiles = Vec::from_iter([0..=11, 244..=255][rng.usize(..2)].clone());
    let mut design = random_design(&mut rng, size, &tiles, !is_rows);
    assert!(design.ops.len() < MAX_OPS);
    if is_unrolled {
        design.contexts = Contexts::default();
    }
    let screens = [(); 2].map(|()| screen_for(&design, &mut rng, size, &tiles));

    let runs = (0..design.ops.len() * CLASSES).map(|n| Symbol::run(n / CLASSES, n % CLASSES));
    let symbols: Vec<_> = tiles.iter().map(|&tile| Symbol::literal(tile)).chain(runs).collect();
    let mut histogram = Histogram::new(&design);
    for counts in &mut histogram.0 {
        // Only counts that are far apart put tiles in several groups.
        let power = if is_unrolled { 2 } else { 1 };
        symbols.iter().for_each(|symbol| counts[symbol.index()] = rng.u32(1..30).pow(power));
    }
    let codebook = Codebook::fit(&histogram, is_unrolled.then_some(2));
    let coder = AnyCoder::Tokens(Tokens { design, codebook, cycles: None });
    (Plan { transforms: Vec::new(), coder, access, index: Index::Pointers, scroll: None }, screens)
}

#[test]
fn any_mix_of_features_decodes_on_every_cpu() {
    for seed in 0..200 {
        let (plan, screens) = random_plan(seed, false);
        for cpu in Cpu::ALL {
            let packed = pack(job(&screens, cpu, plan.access), &plan);
            let packed = packed.unwrap_or_else(|error| panic!("seed {seed}, {cpu:?}: {error}"));
            assert!(plan.access == Access::Rows || packed.ram + packed.zp <= 12);
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn any_mix_of_features_decodes_in_c() {
    for seed in 0..24 {
        let (plan, screens) = random_plan(seed, false);
        assert_decodes(&plan, &screens);
    }
}

#[test]
fn any_mix_of_features_decodes_unrolled_but_only_on_the_z80() {
    for seed in 0..100 {
        let (plan, screens) = random_plan(seed, true);
        let saved: Plan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
        let packed = pack(job(&screens, Cpu::Z80, Access::Whole), &saved);
        assert_eq!(packed.unwrap_or_else(|error| panic!("seed {seed}: {error}")).ram, 0);
        let elsewhere = pack(job(&screens, Cpu::Sm83, Access::Whole), &plan);
        assert!(matches!(elsewhere, Err(Error::PlanOutgrown(_))));
    }
}

#[test]
fn groups_hold_any_number_of_tiles_in_one_table() {
    let mut rng = Rng::with_seed(1);
    for tiles in 0..=code::MAX_SYMBOLS {
        let counts = Vec::from_iter((0..256).map(|tile| {
            if tile < tiles { 1 + 5000 / rng.u32(1..=1 + 4 * tile as u32) } else { 0 }
        }));
        let groups = unrolled::Groups::fit(&counts).0;
        let sizes = Vec::from_iter(groups.iter().map(|tiles| tiles.len().next_power_of_two()));
        assert_eq!(groups.concat().len(), tiles);
        assert!(sizes.iter().sum::<usize>() <= 256 && sizes.iter().rev().is_sorted());
        assert!(groups.iter().skip(1).all(|tiles| tiles.len().is_power_of_two()));
    }
}

#[test]
fn a_tight_budget_is_met_by_unrolling() {
    let screens = crate::map::tests::rooms(1, 60, Size::new(20, 18), &[0, 1, 2, 3, 4, 5]);
    let job = job(&screens, Cpu::Z80, Access::Whole);
    let free = trained(job, None);
    let quick = trained(job, Some(free.cycles.worst * 3 / 5));
    assert!(matches!(&quick.plan.coder, AnyCoder::Tokens(it) if it.codebook.groups.is_some()));
    assert!(quick.bytes.total() * 100 < free.bytes.total() * 120);
}

#[test]
fn the_example_in_the_format_description_holds() {
    let levels = [vec![Symbol(7)], vec![Symbol(2)], vec![Symbol::run(0, 1), Symbol::run(1, 2)]];
    let ops = vec![Op::Copy { back: 1 }, Op::Copy { back: 5 }];
    let design = Design { ops, contexts: Contexts::default(), base: None, surround: 0 };
    let codebook = Codebook { codes: vec![Code(levels.to_vec())], groups: None };
    let coder = Tokens { design, codebook, cycles: None };
    let screen = Grid::new(Size::new(5, 2), [2, 2, 2, 2, 7].repeat(2));
    let spec = Spec { cpu: Cpu::Z80, size: screen.size(), access: Access::Whole };
    let stream = coder.encode(&screen, spec, Effort::LEAST).unwrap();
    assert_eq!(stream.bytes, [0b0100_1110, 0b0001_0000]);
    assert_eq!(stream.upto.unwrap(), [0b0100_1110, 0b0001_1111]);
    let costs = stream.cell_costs.unwrap();
    assert_eq!(
        (costs[0], costs[1..4].iter().sum(), &costs[4..]),
        (2 * BIT, 4 * BIT, &[BIT; 6][..])
    );
}

/// Rooms with the same wall round them, and trees whose tiles always lie one above another.
fn orchards() -> Vec<Grid> {
    let (mut rng, size) = (Rng::with_seed(3), Size::new(16, 12));
    let wall = Grid::from_fn(size, |_, _| rng.u8(1..5));
    let room = |_| {
        let inside = |x, y| (1..15).contains(&x) && (1..11).contains(&y);
        let mut room = Grid::from_fn(size, |x, y| if inside(x, y) { 0 } else { wall[(x, y)] });
        for x in (1..15).filter(|_| rng.bool()).collect::<Vec<_>>() {
            let top = rng.usize(1..8);
            (0..4).for_each(|y| room[(x, top + y)] = [9, 5, 12, 7][y]);
        }
        room
    };
    (0..24).map(room).collect()
}

#[test]
fn training_finds_what_the_screens_share() {
    let screens = orchards();
    let job = Job { effort: Effort::default(), ..job(&screens, Cpu::Z80, Access::Whole) };
    let best = trained(job, None);
    let design = design_of(&best);
    assert!(design.base.is_some(), "{design:?}");
    assert!(design.ops.iter().any(|op| matches!(op, Op::Follow { back: 16, .. })), "{design:?}");
}

#[test]
fn a_budget_is_met_by_giving_up_bytes() {
    let screens = orchards();
    for cpu in Cpu::ALL {
        let job = Job { effort: Effort::default(), ..job(&screens, cpu, Access::Whole) };
        let free = trained(job, None);
        let budget = free.cycles.worst * 2 / 3;
        let quick = trained(job, Some(budget));
        assert!(quick.cycles.worst <= budget, "{cpu:?}");
        assert!(quick.bytes.total() > free.bytes.total());
    }
}

#[test]
fn a_saved_plan_takes_edits_until_a_new_tile_comes() {
    let mut screens = orchards();
    let saved = serde_json::to_string(&trained(job(&screens, Cpu::Z80, Access::Whole), None).plan);
    let plan: Plan = serde_json::from_str(&saved.unwrap()).unwrap();
    screens[0][(5, 5)] = 9;
    pack(job(&screens, Cpu::Z80, Access::Whole), &plan).unwrap();
    screens[0][(5, 5)] = 99;
    let outgrown = pack(job(&screens, Cpu::Z80, Access::Whole), &plan);
    assert!(matches!(outgrown, Err(Error::PlanOutgrown(_))));
}
