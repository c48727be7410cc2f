//! The palette packer, against planted answers and an exhaustive search.

use fastrand::Rng;
use tilecram_gfx::pack::{Goal, Packing, pack};

fn choose(random: &mut Rng, from: &[u8], count: usize) -> Vec<u8> {
    let mut all = from.to_vec();
    random.shuffle(&mut all);
    all[..count].to_vec()
}

fn checked(sets: &[Vec<u8>], goal: Goal) -> Packing<u8> {
    let packing = pack(sets, goal).unwrap();
    assert!(packing.palettes.iter().all(|palette| palette.len() <= goal.size));
    for set in sets {
        assert!(
            packing
                .palettes
                .iter()
                .any(|palette| set.iter().all(|colour| palette.contains(colour)))
        );
    }
    packing
}

fn fewest(sets: &[Vec<u8>], palettes: &[u32]) -> usize {
    let Some((set, rest)) = sets.split_first() else { return palettes.len() };
    let set = set.iter().fold(0, |bits, colour| bits | 1 << colour);
    let placed = (0..=palettes.len()).filter_map(|home| {
        let mut palettes = palettes.to_vec();
        palettes.resize(palettes.len().max(home + 1), 0);
        palettes[home] |= set;
        (palettes[home].count_ones() <= 4).then(|| fewest(rest, &palettes))
    });
    placed.min().unwrap()
}

#[test]
fn small_cases_are_solved_and_proved() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let sets: Vec<_> =
            (0..9).map(|n| choose(&mut random, &[0, 1, 2, 3, 4, 5, 6, 7], 1 + n % 3)).collect();
        let packing = checked(&sets, Goal::new(4, 8));
        let best = fewest(&sets, &[]);
        assert_eq!((packing.palettes.len(), packing.at_least), (best, best));
    }
}

#[test]
fn sets_drawn_from_the_machines_palettes_always_fit() {
    let mut random = Rng::with_seed(2);
    for (size, pool, largest, rounds) in [
        (4, 10, 2, 20),
        (4, 12, 2, 20),
        (4, 12, 3, 20),
        (4, 16, 2, 20),
        (4, 24, 2, 20),
        (4, 32, 3, 20),
        (15, 60, 6, 2),
    ] {
        for _ in 0..rounds {
            let pool: Vec<u8> = (0..pool).collect();
            let planted: Vec<_> = (0..8).map(|_| choose(&mut random, &pool, size)).collect();
            let mut draw = |n: usize| {
                let count = random.usize(2..=largest);
                choose(&mut random, &planted[n % 8], count)
            };
            let sets: Vec<_> = (0..360).map(&mut draw).collect();
            // Little work, so that a pass shows a wide margin.
            let goal = Goal { work: Goal::new(size, 8).work / 20, ..Goal::new(size, 8) };
            assert!(checked(&sets, goal).palettes.len() <= 8, "{planted:?}");
        }
    }
}

#[test]
fn a_set_larger_than_a_palette_is_hopeless() {
    assert_eq!(pack(&[[1, 2, 3, 4, 5]], Goal::new(4, 8)), None);
}
