//! Every codec on every CPU, through awkward grids. A search proves what it returns, so success is the assertion that
//! the cells came back; these tests add what must be possible, and what the figures must be.

use fastrand::Rng;
use tilecram_asm::{Cpu, Placement};
use tilecram_assets::{Grid, Size};

use super::registry::CoderKind;
use super::*;
use crate::{Access, Budget, Effort};

pub fn job(screens: &[Grid], cpu: Cpu, access: Access) -> Job<'_> {
    Job { screens, cpu, access, placement: None, effort: Effort::LEAST }
}

pub fn forced(job: Job<'_>, pipeline: &str) -> Result<Found, Error> {
    search(job, &Search { pipeline: Some(&pipeline.parse().unwrap()), ..Search::default() })
}

/// Patches of a few tiles, with repeats across and down as a real room has.
fn room(rng: &mut Rng, size: Size, tiles: &[u8]) -> Grid {
    let mut grid = Grid::filled(size, tiles[0]);
    for _ in 0..size.area().div_ceil(24) {
        let (left, top, tile) =
            (rng.usize(..size.width), rng.usize(..size.height), tiles[rng.usize(..tiles.len())]);
        let patch = Size::new(
            rng.usize(1..=6).min(size.width - left),
            rng.usize(1..=3).min(size.height - top),
        );
        patch.positions().for_each(|(x, y)| grid[(left + x, top + y)] = tile);
    }
    grid
}

pub fn rooms(seed: u64, count: usize, size: Size, tiles: &[u8]) -> Vec<Grid> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| room(&mut rng, size, tiles)).collect()
}

/// Named sets, and whether they have too many different tiles for `bits`, `meta` and `objects`.
fn awkward_sets() -> Vec<(&'static str, Vec<Grid>, bool)> {
    let mut rng = Rng::with_seed(7);
    let noise = (0..3).map(|_| Grid::from_fn(Size::new(23, 17), |_, _| rng.u8(..))).collect();
    let mut twins = rooms(2, 4, Size::new(16, 12), &[0, 1, 2, 3]);
    twins.extend([twins[1].clone(), twins[0].clone()]);
    let mut rare = rooms(3, 2, Size::new(40, 20), &[9, 200]);
    (rare[0][(39, 19)], rare[1][(0, 0)]) = (77, 255);
    vec![
        ("one cell", vec![Grid::filled(Size::new(1, 1), 200)], false),
        ("one colour, in runs over 255", vec![Grid::filled(Size::new(32, 24), 5); 2], false),
        ("one column", rooms(4, 3, Size::new(1, 30), &[1, 2, 3]), false),
        ("one row of 256", rooms(5, 2, Size::new(256, 1), &[0, 4, 255]), false),
        ("256 ids", vec![Grid::from_fn(Size::new(16, 16), |x, y| (y * 16 + x) as u8)], true),
        ("noise", noise, true),
        ("twins", twins, false),
        ("rare tiles far apart", rare, false),
        (
            "odd sizes and sparse ids",
            rooms(6, 5, Size::new(15, 9), &[3, 40, 41, 90, 128, 255]),
            false,
        ),
        ("256 screens", rooms(8, 256, Size::new(3, 2), &[0, 1, 2]), false),
        ("over 256 screens", rooms(9, 300, Size::new(4, 3), &[7, 1, 2]), false),
    ]
}

#[test]
fn every_codec_decodes_awkward_grids_on_every_cpu() {
    let coders = CoderKind::all().map(|coder| coder.to_string());
    let chains = [
        "bits+zx0",
        "bits+rle-pairs",
        "meta:2x2",
        "meta:3x1+zx0",
        "meta:1x2+meta:2x1+bits",
        "meta+rle-flag",
    ];
    let pipelines: Vec<String> = coders.chain(chains.map(String::from)).collect();
    for (name, screens, varied) in awkward_sets() {
        for (cpu, pipeline) in Cpu::ALL
            .into_iter()
            .flat_map(|cpu| pipelines.iter().map(move |pipeline| (cpu, pipeline)))
        {
            match forced(job(&screens, cpu, Access::Whole), pipeline) {
                Ok(found) => assert_eq!(found.best().screens.len(), screens.len()),
                Err(Error::Unsuited { .. })
                    if varied
                        && ["bits+", "meta", "objects"]
                            .iter()
                            .any(|one| pipeline.contains(one)) => {}
                Err(error) => panic!("{name}, {pipeline}, {cpu:?}: {error}"),
            }
        }
    }
}

#[test]
fn levels_of_different_sizes_decode_whole_and_in_strips() {
    let mut rng = Rng::with_seed(1);
    let sizes = [(21, 9), (40, 14), (1, 1), (40, 3), (8, 33)];
    let levels =
        sizes.map(|(width, height)| room(&mut rng, Size::new(width, height), &[0, 1, 2, 30]));
    let same_size = rooms(1, 3, Size::new(13, 6), &[4, 5, 6]);
    let coders = CoderKind::all().filter(|coder| coder.has_rows());
    let pipelines: Vec<String> =
        coders.flat_map(|coder| [coder.to_string(), format!("meta+{coder}")]).collect();
    let ways =
        [(&levels[..], Access::Whole), (&levels, Access::Rows), (&same_size, Access::Columns)];
    for (cpu, (screens, access)) in Cpu::ALL.into_iter().flat_map(|cpu| ways.map(|way| (cpu, way)))
    {
        for pipeline in &pipelines {
            let found = forced(job(screens, cpu, access), pipeline);
            let found =
                found.unwrap_or_else(|error| panic!("{access:?}, {pipeline}, {cpu:?}: {error}"));
            assert_eq!(found.best().screens[1].cells.size(), screens[1].size());
        }
    }
    let refusal = forced(job(&levels, Cpu::Z80, Access::Rows), "zx0").unwrap_err();
    assert!(refusal.to_string().contains("cannot decode a strip at a time"), "{refusal}");
}

#[test]
fn blocks_are_found_off_the_grid() {
    let mut rng = Rng::with_seed(1);
    let screen = |_| {
        let blocks = Grid::from_fn(Size::new(9, 7), |_, _| rng.u8(..8));
        Grid::from_fn(Size::new(16, 12), |x, y| {
            blocks[(x.div_ceil(2), y.div_ceil(2))] * 4 + (x % 2 + y % 2 * 2) as u8
        })
    };
    let screens: Vec<_> = (0..8).map(screen).collect();
    for cpu in Cpu::ALL {
        let found = forced(job(&screens, cpu, Access::Whole), "meta:2x2").unwrap();
        assert_eq!((found.best().bytes.tables, found.best().bytes.data), (8 * 4, 8 * 9 * 7));
    }
}

#[test]
fn a_budget_buys_speed_with_bytes_or_names_the_nearest() {
    let screens = rooms(1, 12, Size::new(16, 12), &[0, 1, 2, 3, 4]);
    let within = |cycles| {
        let budget = Budget { cycles, ram: None };
        search(job(&screens, Cpu::Z80, Access::Whole), &Search { budget, ..Search::default() })
    };
    let free = within(None).unwrap();
    assert_eq!(free.candidates[free.plain_zx0().unwrap()].plan.to_string(), "zx0");
    let zx0 = &free.candidates[free.plain_zx0().unwrap()];
    assert!(free.best().bytes.total() < zx0.bytes.total());
    let quicker = within(Some(free.best().cycles.worst - 1)).unwrap();
    assert!(quicker.best().cycles.worst < free.best().cycles.worst);
    assert!(
        matches!(within(Some(100)), Err(Error::OverBudget { pipeline, .. }) if pipeline == "raw")
    );
}

#[test]
fn a_saved_plan_gives_the_same_source_until_it_is_outgrown() {
    let mut screens = rooms(1, 6, Size::new(16, 12), &[0, 1, 2]);
    let found = forced(job(&screens, Cpu::Sm83, Access::Whole), "meta:2x1+zx0").unwrap();
    let plan: Plan =
        serde_json::from_str(&serde_json::to_string(&found.best().plan).unwrap()).unwrap();
    assert_eq!(
        pack(job(&screens, Cpu::Sm83, Access::Whole), &plan).unwrap().decoder,
        found.best().decoder
    );
    screens[0][(3, 3)] = 99;
    assert!(matches!(
        pack(job(&screens, Cpu::Sm83, Access::Whole), &plan),
        Err(Error::PlanOutgrown(_))
    ));
}

#[test]
fn a_trimmed_plan_takes_edits_until_its_decoder_cannot_and_the_general_plan_takes_any() {
    let mut screens = rooms(1, 6, Size::new(32, 24), &[0, 1, 2]);
    let found = forced(job(&screens, Cpu::Sm83, Access::Whole), "zx0").unwrap();
    let saved = Vec::from_iter(
        found.candidates.iter().map(|one| serde_json::to_string(&one.plan).unwrap()),
    );
    // As the first release wrote it.
    let general = r#"{"streamed":{"format":"zx0","decoder":0}}"#;
    let general = saved.iter().position(|plan| plan.contains(general)).unwrap();
    assert!(found.best().bytes.code < found.candidates[general].bytes.code);

    let follow = |screens: &[Grid], choice: usize| {
        let plan = serde_json::from_str(&saved[choice]).unwrap();
        pack(job(screens, Cpu::Sm83, Access::Whole), &plan).map(|one| one.decoder.coder)
    };
    screens[0][(3, 3)] = 99;
    assert_eq!(follow(&screens, 0).unwrap(), found.best().decoder.coder);
    screens[0] = Grid::filled(screens[0].size(), 7);
    assert!(matches!(follow(&screens, 0), Err(Error::PlanOutgrown(_))));
    assert_eq!(follow(&screens, general).unwrap(), found.candidates[general].decoder.coder);
}

#[test]
fn an_image_past_the_end_of_memory_is_refused_with_the_excess() {
    let screens = [Grid::filled(Size::new(16, 16), 1)];
    let placement = Some(Placement { org: 0xFF00, ram: 0x8000, zp: 0 });
    let error =
        forced(Job { placement, ..job(&screens, Cpu::Z80, Access::Whole) }, "raw").unwrap_err();
    assert!(error.to_string().contains("9 past the end of memory"), "{error}");
}
