use fastrand::Rng;
use tilecram_asm::Cpu;

use super::*;
use crate::Access;
use crate::Budget;
use crate::map::index::Index;
use crate::map::plan::Plan;
use crate::map::portable::tests::assert_decodes;
use crate::map::registry::AnyCoder;
use crate::map::tests::{job, rooms};
use crate::map::{Job, Search, pack, search};

#[test]
fn the_worked_example_means_what_it_says() {
    let rules = [[0xF0, 0x04], [0xFF, 0xFC], [0x07, 0x9F], [0xF0, 0xBE], [0xFE, 0xFF]];
    let guess = |tile, odds| Rule::Guess { tile, odds };
    let meanings = [
        Rule::Equal { to: Operand::Back(16), skip: 2 },
        guess(Operand::Back(1), 3),
        guess(Operand::Constant(7), 96),
        guess(Operand::Back(16), 65),
        guess(Operand::Constant(0xFE), 0),
    ];
    assert_eq!(rules.map(|bytes| Rule::from_bytes(bytes, 0)), meanings);
    assert_eq!(meanings.map(|rule| rule.to_bytes(0)), rules);
}

/// Rules that no training would choose, so that every feature of the decoders is run, alone and together.
fn any_model(rng: &mut Rng, spec: Spec, rule_count: usize) -> Model {
    let width = spec.size.width;
    let mut specials = vec![
        Special::Plus { back: 1, step: [1, 255, 3][rng.usize(..3)] },
        Special::Usual { back: width, table: (0..8).map(|_| rng.u8(..8)).collect() },
        Special::Mirror,
        Special::Cell { mask: [255, 5][rng.usize(..2)] },
        Special::Column { mask: [255, 1][rng.usize(..2)] },
        Special::Row { mask: 3 },
    ];
    specials.retain(|special| rng.u8(..3) == 0 && special.works_at(spec));
    let (holds, orders) = (rng.bool(), rng.bool());
    let mut rules = Vec::new();
    for left in (0..rule_count).rev() {
        let read = match rng.usize(..specials.len() + 2) {
            number if number < specials.len() => Operand::Special(number),
            _ => Operand::Back(rng.usize(1..=2 * width)),
        };
        let (constant, skip) = (rng.u8(..8), rng.usize(..=left.min(rule::MAX_SKIP)));
        rules.push(match rng.u8(..6) {
            0 if holds => Rule::Hold(read),
            1 if orders => Rule::AtLeast { least: constant, skip },
            2 => Rule::Equal {
                to: if rng.bool() { read } else { Operand::Constant(constant) },
                skip,
            },
            3 => Rule::Guess { tile: Operand::Constant(constant), odds: 2 * rng.u8(1..64) },
            _ => Rule::Guess { tile: read, odds: 2 * rng.u8(..64) + 1 },
        });
    }
    rules.extend([200, 201].map(|value| Rule::Guess { tile: Operand::Constant(value), odds: 0 }));
    let rules = rules.into_iter().map(|rule| rule.to_bytes(specials.len())).collect();
    Model { rules, specials, plain: Plain::covering(&[0, 7]), spare: 202 }
}

/// Plans with such rules, each with screens for it.
fn any_plans() -> impl Iterator<Item = (Plan, Vec<Grid>)> {
    let mut rng = Rng::with_seed(3);
    let sizes = [(16, 12), (16, 16), (7, 5), (20, 18), (32, 16)];
    (0..).map(move |round| {
        let (width, height) = sizes[round % sizes.len()];
        let (size, is_rows) = (Size::new(width, height), round % 3 == 2);
        let access = if is_rows { Access::Rows } else { Access::Whole };
        let screens = rooms(round as u64, 2, size, &[0, 1, 2, 5, 7]);
        let spec = Spec { cpu: Cpu::Z80, size, access };
        // Past 256 rules, the 6502 walks them in another way.
        let coder =
            AnyCoder::Model(any_model(&mut rng, spec, if round % 7 == 0 { 300 } else { 12 }));
        let plan =
            Plan { transforms: Vec::new(), coder, access, index: Index::Pointers, scroll: None };
        (plan, screens)
    })
}

#[test]
fn any_rules_decode_alike_on_every_cpu() {
    for (round, (plan, screens)) in any_plans().take(60).enumerate() {
        for cpu in Cpu::ALL {
            let packed = pack(job(&screens, cpu, plan.access), &plan);
            assert_eq!(
                packed.unwrap_or_else(|error| panic!("{round}, {cpu}: {error}")).screens.len(),
                2
            );
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn any_rules_decode_alike_in_c() {
    any_plans().take(22).for_each(|(plan, screens)| assert_decodes(&plan, &screens));
}

fn data_bytes(screens: &[Grid], cycles: Option<u64>) -> (usize, u64) {
    let job = Job { effort: Effort::new(2).unwrap(), ..job(screens, Cpu::Z80, Access::Whole) };
    let (pipeline, budget) = ("model".parse().unwrap(), Budget { cycles, ram: None });
    let found =
        search(job, &Search { pipeline: Some(&pipeline), budget, ..Search::default() }).unwrap();
    (found.best().bytes.data, found.best().cycles.worst)
}

#[test]
fn shadows_that_follow_a_rule_cost_next_to_nothing() {
    let plain = rooms(1, 24, Size::new(16, 12), &[0, 1, 1]);
    let shade = |screen: &Grid| {
        let is_shaded = |x, y| y > 0 && screen[(x, y)] == 0 && screen[(x, y - 1)] == 1;
        Grid::from_fn(screen.size(), |x, y| if is_shaded(x, y) { 9 } else { screen[(x, y)] })
    };
    let shaded: Vec<_> = plain.iter().map(shade).collect();
    let [plain, shaded] = [plain, shaded].map(|screens| data_bytes(&screens, None).0);
    assert!(shaded * 100 < plain * 120, "{shaded} against {plain}");
}

#[test]
fn training_meets_a_budget_that_it_would_otherwise_miss() {
    let screens = rooms(1, 40, Size::new(16, 12), &[0, 1, 2, 3, 4]);
    let (_, free) = data_bytes(&screens, None);
    assert!(data_bytes(&screens, Some(free * 4 / 5)).1 <= free * 4 / 5);
}
