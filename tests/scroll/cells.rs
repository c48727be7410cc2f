//! Reading cells, under budgets.

use tilecram_testkit::{Disk, repository};

use crate::*;

const VIEW: Size = Size::new(12, 10);
const CPUS: [Target; 3] = [Target::Z80, Target::Mos6502, Target::Sm83];

fn two_levels() -> (Scratch, [Grid; 2]) {
    let (scratch, levels) =
        (scratch!(), [level(1, Size::new(70, 30)), level(2, Size::new(20, 45))]);
    save(&scratch, "a.csv", &levels[0]);
    save(&scratch, "b.csv", &levels[1]);
    (scratch, levels)
}

#[test]
fn each_family_reads_both_levels_within_its_bound() {
    let (scratch, levels) = two_levels();
    for (target, flags) in
        CPUS.into_iter().flat_map(|cpu| ["", "--codec meta:2x1+tokens"].map(|it| (cpu, it)))
    {
        let mut game = Game::new(&scratch, target, &format!("a.csv b.csv --scroll {VIEW} {flags}"));
        let slowest = game.must_read(1, &levels[1], VIEW).max(game.must_read(0, &levels[0], VIEW));
        assert!(slowest <= number(&game.json["cycles"]["worst"]) as u64, "{target} {flags}");
        assert_eq!(number(&game.json["ram"]) > 32, !flags.is_empty());
    }
}

#[test]
fn the_nearest_figure_that_a_refusal_gives_is_a_budget_that_works() {
    let (scratch, _) = two_levels();
    for (flag, before) in [("--max-cycles", " cycles at worst"), ("--max-ram", " bytes of RAM")] {
        let command = format!(
            "tilecram map a.csv b.csv --scroll {VIEW} --effort 1 --target gb -o out {flag}"
        );
        let said = scratch.run(&format!("{command} 1")).fails(1);
        let figure = said.split_once(before).unwrap().0.rsplit(' ').next().unwrap();
        scratch.run(&format!("{command} {figure}")).succeeds();
    }
}

#[test]
fn a_level_may_have_far_more_cells_than_memory_has_bytes() {
    let (scratch, view, pattern) = (scratch!(), Size::new(4, 4), level(3, Size::new(96, 32)));
    let level = Grid::from_fn(Size::new(2200, 32), |x, y| pattern[((x + x / 512 * 32) % 96, y)]);
    save(&scratch, "a.csv", &level);
    let mut game = Game::new(&scratch, Target::Sm83, &format!("a.csv --scroll {view}"));
    game.must_read(0, &level, view);
    assert!(number(&game.json["bytes"]["total"]) < 2000);
}

#[test]
fn a_change_lasts_out_of_view_and_until_the_next_open() {
    let (scratch, [level, _]) = two_levels();
    for target in CPUS {
        let mut game = Game::new(&scratch, target, &format!("a.csv --scroll {VIEW} --changes 2"));
        game.call("open", 0);
        game.move_to((30, 5));
        let answers =
            [(1, 1), (2, 1), (3, 1), (1, 1)].map(|at| game.call_at("change", 90 + at.0, at));
        assert_eq!(answers, [1, 1, 0, 1]);
        game.move_to((0, 0));
        game.move_to((31, 6));
        game.call("row", 0);
        assert_eq!(game.emulator.read(DESTINATION, 3), [91, 92, level[(33, 6)]]);
        game.must_read(0, &level, VIEW);
        game.move_to((31, 6));
        assert_eq!(game.call_at("cell", 0, (0, 0)), level[(31, 6)]);
    }
}

#[test]
fn each_part_of_a_level_lists_the_entities_of_its_regions() {
    let (scratch, path) = (scratch!(), repository("examples/sample/world.tmx"));
    let world =
        tilecram_assets::level::read(&Disk, std::slice::from_ref(&path), &Default::default())
            .unwrap();
    for (flags, counts) in
        [("", &[(10, 6)][..]), ("--screen 40x24", &[(6, 5), (6, 5), (6, 3), (6, 3)])]
    {
        let command = format!(
            "{} --scroll 17x15 --entities --region 10x8 --codec raw {flags}",
            path.display()
        );
        let mut game = Game::new(&scratch, Target::Z80, &command);
        for (part, &(across, down)) in counts.iter().enumerate() {
            let tables = ["regions_first", "regions_across", "regions_down"];
            let [first, size @ ..] =
                tables.map(|table| usize::from(game.emulator.read(game.symbol(table), 4)[part]));
            assert_eq!(size, [across, down]);
            for (region, (column, row)) in Size::new(across, down).positions().enumerate() {
                let corner = |axis: &str, cells: usize| {
                    16 * (number(&game.json["screens"][part][axis]) + cells) as i64
                };
                let (left, top, mut found) =
                    (corner("x", 10 * column), corner("y", 8 * row), Vec::new());
                game.call("entities_open", first + region);
                while game.call("entities_next", 0).registers.a == 1 {
                    let field =
                        |name| i64::from(game.emulator.read(DESTINATION + game.symbol(name), 1)[0]);
                    found.push((field("ENTITY_X"), field("ENTITY_Y")));
                }
                let all =
                    world.levels[0].entities.iter().map(|entity| (entity.x - left, entity.y - top));
                let wanted = Vec::from_iter(
                    all.filter(|(x, y)| (0..160).contains(x) && (0..128).contains(y)),
                );
                assert_eq!(found, wanted, "part {part}, region {region}");
            }
        }
    }
}

/// These fail if the search or the routines get worse.
#[test]
fn the_sample_world_stays_small() {
    let (scratch, path) = (scratch!(), repository("examples/sample/world.tmx"));
    for (budget, most) in [
        ("--max-ram 32 --max-cycles 10000", 1820),
        ("--codec tokens --max-ram 2304 --max-cycles 35000", 1890),
    ] {
        let command = format!(
            "tilecram map {} --scroll 17x15 {budget} --target z80 -o out --json",
            path.display()
        );
        let bytes = number(&scratch.run(&command).json()["bytes"]["total"]);
        assert!(bytes <= most, "{budget}: {bytes}");
    }
}
