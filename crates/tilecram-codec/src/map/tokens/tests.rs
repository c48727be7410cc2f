use fastrand::Rng;
use tilecram_asm::Cpu;

use super::op::{CLASSES, MAX_OPS, SYMBOLS, Symbol};
use super::*;
use crate::Access;
use crate::Budget;
use crate::map::index::Index;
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

#[test]
fn any_mix_of_features_decodes_on_every_cpu() {
    let sizes = [(15, 10), (16, 16), (32, 16), (20, 18), (300, 3)];
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = sizes[rng.usize(..sizes.len())];
        let (size, is_rows) = (Size::new(width, height), width < 256 && rng.usize(..3) == 0);
        let access = if is_rows { Access::Rows } else { Access::Whole };
        let tiles = Vec::from_iter([0..=11, 244..=255][rng.usize(..2)].clone());
        let design = random_design(&mut rng, size, &tiles, !is_rows);
        assert!(design.ops.len() < MAX_OPS);
        let screens = [(); 2].map(|()| screen_for(&design, &mut rng, size, &tiles));

        let runs = (0..design.ops.len() * CLASSES).map(|n| Symbol::run(n / CLASSES, n % CLASSES));
        let symbols: Vec<_> = tiles.iter().map(|&tile| Symbol::literal(tile)).chain(runs).collect();
        let code = |_| {
            let mut counts = [0; SYMBOLS];
            symbols.iter().for_each(|symbol| counts[symbol.index()] = rng.u32(1..30));
            Code::fit(&counts)
        };
        let codes = (0..design.contexts.codes()).map(code).collect();
        let coder = AnyCoder::Tokens(Tokens { design, codes, cycles: None });
        let plan =
            Plan { transforms: Vec::new(), coder, access, index: Index::Pointers, scroll: None };
        for cpu in Cpu::ALL {
            let packed = pack(job(&screens, cpu, access), &plan);
            let packed = packed.unwrap_or_else(|error| panic!("seed {seed}, {cpu:?}: {error}"));
            assert!(is_rows || packed.ram + packed.zp <= 12);
        }
    }
}

#[test]
fn the_example_in_the_format_description_holds() {
    let levels = [vec![Symbol(7)], vec![Symbol(2)], vec![Symbol::run(0, 1), Symbol::run(1, 2)]];
    let ops = vec![Op::Copy { back: 1 }, Op::Copy { back: 5 }];
    let design = Design { ops, contexts: Contexts::default(), base: None, surround: 0 };
    let coder = Tokens { design, codes: vec![Code(levels.to_vec())], cycles: None };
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
