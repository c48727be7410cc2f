//! Branch and bound: can the sets be packed into this many palettes?

use std::cmp::Reverse;

use super::set::Set;

pub enum Outcome {
    Found(Vec<Set>),
    Impossible,
    /// The work ran out.
    Unknown,
}

pub fn search(sets: &[Set], count: usize, size: usize, work: u64) -> Outcome {
    Search { palettes: vec![Set::default(); count], size, work }.place(sets)
}

struct Search {
    /// Those in use come first.
    palettes: Vec<Set>,
    size: usize,
    work: u64,
}

impl Search {
    /// Every step adds a colour to a palette, so the depth is at most the number of slots.
    fn place(&mut self, sets: &[Set]) -> Outcome {
        let Some(work) = self.work.checked_sub((sets.len() * self.palettes.len()) as u64) else {
            return Outcome::Unknown;
        };
        self.work = work;
        let is_placed = |set: &Set| self.palettes.iter().any(|&palette| set.is_within(palette));
        let left: Vec<Set> = sets.iter().copied().filter(|set| !is_placed(set)).collect();
        let Some(hardest) = left.iter().copied().min_by_key(|&set| self.freedom(set)) else {
            return Outcome::Found(self.palettes.clone());
        };
        if !self.has_room_for(&left) {
            return Outcome::Impossible;
        }
        let mut candidates: Vec<_> = self.candidates(hardest).collect();
        candidates.sort_unstable();
        for (_, chosen) in candidates {
            let before = self.palettes[chosen];
            self.palettes[chosen] = before | hardest;
            match self.place(&left) {
                Outcome::Impossible => self.palettes[chosen] = before,
                settled => return settled,
            }
        }
        Outcome::Impossible
    }

    /// The palettes that could take `set`, each after the number of colours that it would gain.
    fn candidates(&self, set: Set) -> impl Iterator<Item = (usize, usize)> {
        // Empty palettes are all alike, so one stands for them all.
        let open = self.palettes.iter().take_while(|palette| !palette.is_empty()).count() + 1;
        let palettes = self.palettes.iter().take(open).enumerate();
        palettes
            .filter(move |&(_, &palette)| (palette | set).len() <= self.size)
            .map(move |(chosen, &palette)| ((set - palette).len(), chosen))
    }

    fn freedom(&self, set: Set) -> (usize, Reverse<usize>) {
        let (candidates, cheapest) =
            self.candidates(set).fold((0, usize::MAX), |(candidates, cheapest), (gain, _)| {
                (candidates + 1, cheapest.min(gain))
            });
        (candidates, Reverse(cheapest))
    }

    /// A colour needs a new slot if a set that has it fits no palette that has it.
    fn has_room_for(&self, sets: &[Set]) -> bool {
        let unplaced = |set: Set| {
            self.candidates(set).fold(set, |rest, (_, chosen)| rest - self.palettes[chosen])
        };
        let needed = sets.iter().fold(Set::default(), |needed, &set| needed | unplaced(set));
        needed.len() <= self.palettes.iter().map(|palette| self.size - palette.len()).sum()
    }
}
