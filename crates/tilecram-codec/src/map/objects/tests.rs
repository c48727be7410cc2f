use tilecram_asm::Cpu;

use super::*;
use crate::Access;
use crate::map::stage::Training;

fn spec(size: Size) -> Spec {
    Spec { cpu: Cpu::Z80, size, access: Access::Whole }
}

fn line(tile: u8, step: u8, sizes: u8) -> Shape {
    Shape { step, sizes, strokes: vec![Stroke { offset: 0, tile }] }
}

#[test]
fn a_platform_runs_on_behind_a_ladder_as_in_the_worked_example() {
    let coder = Objects { shapes: vec![line(7, 1, 4), line(2, 4, 3)], background: Some(0) };
    let screen = Grid::new(Size::new(4, 3), vec![0, 2, 0, 0, 7, 2, 7, 7, 0, 2, 0, 0]);
    let stream = coder.encode(&screen, spec(screen.size()), Effort::LEAST).unwrap();
    assert_eq!(stream.bytes, [1, 4, 5, 1, 0]);
    assert_eq!(coder.decode(&stream.bytes, screen.size(), spec(screen.size())), Some(screen));
}

#[test]
fn a_new_tile_cannot_be_painted() {
    let coder = Objects { shapes: vec![line(7, 1, 4)], background: Some(0) };
    let screen = Grid::new(Size::new(2, 1), vec![7, 8]);
    assert_eq!(coder.encode(&screen, spec(screen.size()), Effort::LEAST), None);
}

#[test]
fn a_tree_that_recurs_becomes_one_object_on_every_cpu() {
    for size in [Size::new(16, 12), Size::new(40, 42)] {
        let mut rng = fastrand::Rng::with_seed(1);
        let screen = |_| {
            let mut screen = Grid::filled(size, 0);
            for top in [rng.usize(..3), size.height - 3 - rng.usize(..3)] {
                let left = rng.usize(..size.width - 2);
                Size::new(2, 3)
                    .positions()
                    .for_each(|(x, y)| screen[(left + x, top + y)] = (10 + 2 * y + x) as u8);
            }
            screen
        };
        let screens: Vec<_> = (0..12).map(screen).collect();
        let (spec, effort) = (spec(size), Effort::default());
        let coder =
            train::train(&Training { screens: &screens, spec, effort, cycles: None }).remove(0);
        let turns = size.area() / PAGE;
        for screen in &screens {
            assert!(coder.encode(screen, spec, effort).unwrap().bytes.len() <= 2 * 2 + 1 + turns);
        }
        for cpu in Cpu::ALL {
            let job = crate::map::tests::job(&screens, cpu, crate::Access::Whole);
            let found = crate::map::tests::forced(job, "objects").unwrap();
            assert_eq!(found.best().bytes.tables, 6 * 3 + 1);
        }
    }
}
