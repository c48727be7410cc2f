//! Branch and bound: can the sets be packed into this many palettes?

use std::cmp::Reverse;

use super::set::Set;

pub enum Verdict {
    Found(Vec<Set>),
    Impossible,
    /// The work ran out.
    Unknown,
}

pub fn search(sets: &[Set], count: usize, size: usize, work: u64) -> Verdict {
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
    fn place(&mut self, sets: &[Set]) -> Verdict {
        let Some(work) = self.work.checked_sub((sets.len() * self.palettes.len()) as u64) else {
            return Verdict::Unknown;
        };
        self.work = work;
        let is_placed = |set: &Set| self.palettes.iter().any(|&palette| set.is_within(palette));
        let left: Vec<Set> = sets.iter().copied().filter(|set| !is_placed(set)).collect();
        let Some(hardest) = left.iter().copied().min_by_key(|&set| self.ease(set)) else {
            return Verdict::Found(self.palettes.clone());
        };
        if !self.has_room_for(&left) {
            return Verdict::Impossible;
        }
        let mut homes: Vec<_> = self.homes(hardest).collect();
        homes.sort_unstable();
        for (_, home) in homes {
            let before = self.palettes[home];
            self.palettes[home] = before | hardest;
            match self.place(&left) {
                Verdict::Impossible => self.palettes[home] = before,
                settled => return settled,
            }
        }
        Verdict::Impossible
    }

    /// The palettes that could take `set`, each after the number of colours that it would gain.
    fn homes(&self, set: Set) -> impl Iterator<Item = (usize, usize)> {
        // Empty palettes are all alike, so one stands for them all.
        let open = self.palettes.iter().take_while(|palette| !palette.is_empty()).count() + 1;
        let palettes = self.palettes.iter().take(open).enumerate();
        palettes
            .filter(move |&(_, &palette)| (palette | set).len() <= self.size)
            .map(move |(home, &palette)| ((set - palette).len(), home))
    }

    fn ease(&self, set: Set) -> (usize, Reverse<usize>) {
        let (homes, cheapest) = self
            .homes(set)
            .fold((0, usize::MAX), |(homes, cheapest), (gain, _)| (homes + 1, cheapest.min(gain)));
        (homes, Reverse(cheapest))
    }

    /// A colour needs a new slot if a set that has it fits no palette that has it.
    fn has_room_for(&self, sets: &[Set]) -> bool {
        let homeless =
            |set: Set| self.homes(set).fold(set, |rest, (_, home)| rest - self.palettes[home]);
        let needed = sets.iter().fold(Set::default(), |needed, &set| needed | homeless(set));
        needed.len() <= self.palettes.iter().map(|palette| self.size - palette.len()).sum()
    }
}
