//! Chooses every asset's encoding together, so that a coder which several use is paid for once.
//!
//! This is the facility location problem. Once it is known which coders are shared, each asset takes its cheapest
//! encoding, so the search is over sets of coders, by branch and bound.

/// The bytes of the jump that reaches a shared coder, on every CPU.
pub const JUMP: usize = 3;
/// The most encodings that are priced. Real games need thousands.
const WORK: usize = 20_000_000;

/// One way to store an asset.
#[derive(Clone, Debug)]
pub struct Choice {
    /// With its coder inside it.
    pub bytes: usize,
    /// The one that it could share, as a position in the list of their sizes.
    pub coder: Option<usize>,
}

/// The position of each asset's choice in the smallest game. Among equals, earlier choices win.
pub fn choose(assets: &[Vec<Choice>], coders: &[usize]) -> Vec<usize> {
    let users =
        |coder| assets.iter().filter(|all| all.iter().any(|one| one.coder == Some(coder))).count();
    let mut open =
        Vec::from_iter((0..coders.len()).filter(|&coder| pays(coders[coder], users(coder))));
    open.sort_by_key(|&coder| std::cmp::Reverse(coders[coder]));
    let none = vec![false; coders.len()];
    let mut search = Search { assets, coders, best: (usize::MAX, none.clone()), work: 0 };
    search.improve(&open);

    let mut shared = none;
    open.iter().for_each(|&coder| shared[coder] = true);
    search.branch(&open, &mut shared, 0);
    assets.iter().map(|choices| search.cheapest(choices, &search.best.1).1).collect()
}

/// Whether a coder of this size is smaller shared than inside each of its users.
pub fn pays(bytes: usize, users: usize) -> bool {
    bytes + JUMP * users < bytes * users
}

struct Search<'a> {
    assets: &'a [Vec<Choice>],
    coders: &'a [usize],
    /// The least total so far, and which coders it shares.
    best: (usize, Vec<bool>),
    work: usize,
}

impl Search<'_> {
    /// Its bytes, and its position.
    fn cheapest(&self, choices: &[Choice], shared: &[bool]) -> (usize, usize) {
        let bytes = |choice: &Choice| {
            let gone = choice.coder.iter().filter(|&&coder| shared[coder]);
            choice.bytes - gone.map(|&coder| self.coders[coder] - JUMP).sum::<usize>()
        };
        choices.iter().map(bytes).zip(0..).min().expect("every asset has an encoding")
    }

    /// What the assets take, without the shared coders.
    fn own_bytes(&mut self, shared: &[bool]) -> usize {
        self.work += self.assets.iter().map(Vec::len).sum::<usize>();
        self.assets.iter().map(|choices| self.cheapest(choices, shared).0).sum()
    }

    /// Shares or unshares one coder at a time while that helps, which gives the exact search a bound to start from.
    fn improve(&mut self, open: &[usize]) {
        self.best.0 = self.own_bytes(&self.best.1.clone());
        let mut before = usize::MAX;
        while self.best.0 < before && self.work < WORK {
            before = self.best.0;
            for &coder in open {
                let mut shared = self.best.1.clone();
                shared[coder] ^= true;
                let paid =
                    open.iter().filter(|&&coder| shared[coder]).map(|&coder| self.coders[coder]);
                let total = paid.sum::<usize>() + self.own_bytes(&shared);
                if total < self.best.0 {
                    self.best = (total, shared);
                }
            }
        }
    }

    /// The `undecided` coders count as shared but are not paid for, which no real choice can beat.
    fn branch(&mut self, undecided: &[usize], shared: &mut [bool], paid: usize) {
        let bound = paid + self.own_bytes(shared);
        if bound >= self.best.0 || self.work > WORK {
            return;
        }
        let Some((&coder, rest)) = undecided.split_first() else {
            self.best = (bound, shared.to_vec());
            return;
        };
        shared[coder] = false;
        self.branch(rest, shared, paid);
        shared[coder] = true;
        self.branch(rest, shared, paid + self.coders[coder]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the game takes, with each coder stored in whichever way is smaller.
    fn total(assets: &[Vec<Choice>], coders: &[usize], chosen: &[usize]) -> usize {
        let chosen = Vec::from_iter(assets.iter().zip(chosen).map(|(choices, &one)| &choices[one]));
        let saving = |(coder, &bytes): (usize, &usize)| {
            let users = chosen.iter().filter(|choice| choice.coder == Some(coder)).count();
            (bytes * users).saturating_sub(bytes + JUMP * users)
        };
        chosen.iter().map(|choice| choice.bytes).sum::<usize>()
            - coders.iter().enumerate().map(saving).sum::<usize>()
    }

    fn brute_force(assets: &[Vec<Choice>], coders: &[usize], chosen: &[usize]) -> usize {
        let Some(next) = assets.get(chosen.len()) else { return total(assets, coders, chosen) };
        (0..next.len())
            .map(|one| brute_force(assets, coders, &[chosen, &[one]].concat()))
            .min()
            .unwrap()
    }

    #[test]
    fn it_matches_brute_force_and_often_beats_choosing_alone() {
        let (mut random, mut wins) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..500 {
            let coders = Vec::from_iter((0..random.usize(1..7)).map(|_| random.usize(1..200)));
            let choice = |random: &mut fastrand::Rng| {
                let coder = random.usize(..=coders.len()).checked_sub(1);
                Choice {
                    bytes: coder.map_or(100, |coder| coders[coder]) + random.usize(..100),
                    coder,
                }
            };
            let assets = Vec::from_iter(
                (0..random.usize(1..6))
                    .map(|_| Vec::from_iter((0..random.usize(1..5)).map(|_| choice(&mut random)))),
            );
            let joint = total(&assets, &coders, &choose(&assets, &coders));
            assert_eq!(joint, brute_force(&assets, &coders, &[]), "{assets:?} {coders:?}");
            let alone = assets.iter().map(|asset| choose(std::slice::from_ref(asset), &coders)[0]);
            wins += usize::from(joint < total(&assets, &coders, &Vec::from_iter(alone)));
        }
        assert!(wins > 50, "{wins}");
    }
}
