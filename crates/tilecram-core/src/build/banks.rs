//! Packs assets into banks.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::error::Error;

/// The most placements that are tried for a tighter packing than the obvious one.
const WORK: usize = 200_000;
/// The assets that an overflow lists.
const LARGEST: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Item<'a> {
    pub name: &'a str,
    pub bytes: usize,
    pub group: Option<&'a str>,
    /// The manifest's.
    pub bank: Option<u16>,
    /// Where it was last time.
    pub before: Option<u16>,
}

/// Items that stay together. Banks are positions in the list of their numbers.
#[derive(Debug, Default)]
struct Bundle {
    items: Vec<usize>,
    bytes: usize,
    fixed: Option<usize>,
    before: Option<usize>,
}

/// Each item's bank, out of `numbers`. Items stay where they were while there is room.
pub fn pack(items: &[Item], numbers: &[u16], size: usize) -> Result<Vec<u16>, Error> {
    let bundles = bundles(items, numbers)?;
    let empty =
        || Packing { bundles: &bundles, size, loads: vec![0; numbers.len()], banks: Vec::new() };
    let mut packing = empty().first_fit(true);
    if packing.overflow().is_some() || bundles.iter().all(|bundle| bundle.before.is_none()) {
        packing = empty().first_fit(false);
        let mut work = WORK;
        // Each round asks for one bank fewer than the best so far.
        while let Some(tighter) = empty().exactly(packing.extent() - 1, &mut work) {
            packing = tighter;
        }
    }
    let mut banks = vec![0; items.len()];
    for (bundle, &bank) in bundles.iter().zip(&packing.banks) {
        bundle.items.iter().for_each(|&item| banks[item] = numbers[bank]);
    }
    let Some(bank) = packing.overflow() else { return Ok(banks) };
    let mut inside =
        Vec::from_iter(items.iter().zip(banks).filter(|(_, its)| *its == numbers[bank]));
    inside.sort_by_key(|(item, _)| Reverse(item.bytes));
    let largest = inside.iter().take(LARGEST).map(|(item, _)| {
        let group = item.group.map(|group| format!(", in the group {group}")).unwrap_or_default();
        format!("\n{:9}  {}{group}", item.bytes, item.name)
    });
    Err(Error::Overflow {
        bank: numbers[bank],
        size,
        excess: packing.loads[bank] - size,
        largest: largest.collect(),
        advice: packing.advice(bank),
    })
}

/// The fixed ones first, and then from the largest.
fn bundles(items: &[Item], numbers: &[u16]) -> Result<Vec<Bundle>, Error> {
    let position = |bank: Option<u16>| numbers.iter().position(|&number| Some(number) == bank);
    let (mut bundles, mut groups) = (Vec::<Bundle>::new(), HashMap::new());
    for (index, item) in items.iter().enumerate() {
        let at =
            item.group.map_or(bundles.len(), |group| *groups.entry(group).or_insert(bundles.len()));
        bundles.extend((at == bundles.len()).then(Bundle::default));
        let (bundle, fixed) = (&mut bundles[at], position(item.bank));
        if let Some((one, other)) = bundle.fixed.zip(fixed).filter(|(one, other)| one != other) {
            let group = item.group.unwrap_or_default().into();
            return Err(Error::SplitGroup { group, banks: (numbers[one], numbers[other]) });
        }
        bundle.items.push(index);
        bundle.bytes += item.bytes;
        (bundle.fixed, bundle.before) =
            (bundle.fixed.or(fixed), bundle.before.or(position(item.before)));
    }
    bundles.sort_by_key(|bundle| (bundle.fixed.is_none(), Reverse(bundle.bytes)));
    Ok(bundles)
}

struct Packing<'a> {
    bundles: &'a [Bundle],
    size: usize,
    loads: Vec<usize>,
    /// Each bundle's.
    banks: Vec<usize>,
}

impl Packing<'_> {
    fn overflow(&self) -> Option<usize> {
        self.loads.iter().position(|&load| load > self.size)
    }

    /// How many banks it reaches into, or one more than there are if it overflows.
    fn extent(&self) -> usize {
        let last = self.overflow().map(|_| self.loads.len()).or(self.banks.iter().copied().max());
        last.unwrap_or(0) + 1
    }

    /// What fits nowhere goes in the emptiest bank.
    fn first_fit(mut self, stay: bool) -> Self {
        let mut kept = Vec::new();
        for bundle in self.bundles {
            let before =
                bundle.before.filter(|&bank| stay && self.loads[bank] + bundle.bytes <= self.size);
            let bank = bundle.fixed.or(before);
            bank.inspect(|&bank| self.loads[bank] += bundle.bytes);
            kept.push(bank);
        }
        for (bundle, kept) in self.bundles.iter().zip(kept) {
            let bank = kept.unwrap_or_else(|| {
                let over = |&bank: &usize| (self.loads[bank] + bundle.bytes).max(self.size);
                let bank = (0..self.loads.len()).min_by_key(over).unwrap_or(0);
                self.loads[bank] += bundle.bytes;
                bank
            });
            self.banks.push(bank);
        }
        self
    }

    /// Tries every way to use only the first `count` banks, until the work runs out.
    fn exactly(mut self, count: usize, work: &mut usize) -> Option<Self> {
        let total: usize = self.bundles.iter().map(|bundle| bundle.bytes).sum();
        let mut first = 0;
        while let Some(bundle) = self.bundles.get(self.banks.len()) {
            *work = work.checked_sub(1).filter(|_| total <= count * self.size)?;
            let suits = |&bank: &usize| {
                // To a bundle that may go anywhere, banks that are equally full are alike.
                let is_new = || !self.loads[..bank].contains(&self.loads[bank]);
                self.loads[bank] + bundle.bytes <= self.size
                    && bundle.fixed.map_or_else(is_new, |fixed| fixed == bank)
            };
            if let Some(bank) = (first..count).find(suits) {
                self.loads[bank] += bundle.bytes;
                self.banks.push(bank);
                first = 0;
            } else {
                let bank = self.banks.pop()?;
                self.loads[bank] -= self.bundles[self.banks.len()].bytes;
                first = bank + 1;
            }
        }
        Some(self)
    }

    fn advice(&self, bank: usize) -> &'static str {
        let mut inside = self.bundles.iter().zip(&self.banks).filter(|(_, its)| **its == bank);
        match inside.clone().find(|(bundle, _)| bundle.bytes > self.size) {
            Some((bundle, _)) if bundle.items.len() > 1 => {
                "A group stays in one bank, so move something out of it."
            }
            Some(_) => {
                "Only a map of several screens can be split, so divide the asset, or raise `size` under [banks]."
            }
            None if inside.all(|(bundle, _)| bundle.fixed.is_some()) => {
                "Each has a `bank` key, so move one of them."
            }
            None => {
                "Add to `numbers` under [banks], loosen a budget, or search again with --retrain."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(sizes: &[usize]) -> Vec<Item<'static>> {
        sizes.iter().map(|&bytes| Item { bytes, ..Item::default() }).collect()
    }

    #[test]
    fn it_finds_the_packing_that_first_fit_misses() {
        for numbers in [&[4, 6][..], &[4, 6, 7]] {
            assert_eq!(pack(&items(&[5, 4, 4, 3, 2, 2]), numbers, 10).unwrap(), [4, 6, 6, 4, 4, 6]);
        }
    }

    #[test]
    fn only_what_no_longer_fits_moves() {
        let mut items = items(&[3, 8, 3, 1]);
        items.iter_mut().zip([1, 2, 2, 3]).for_each(|(item, bank)| item.before = Some(bank));
        assert_eq!(pack(&items, &[1, 2, 3], 10).unwrap(), [1, 2, 1, 3]);
    }

    #[test]
    fn packings_keep_every_rule_and_are_stable() {
        let (mut random, numbers) = (fastrand::Rng::with_seed(2), Vec::from_iter(1..40));
        for _ in 0..200 {
            let mut items = items(&[(); 12].map(|()| random.usize(1..50)));
            (items[0].group, items[5].group) = (Some("a"), Some("a"));
            (items[5].bank, items[7].before) = (Some(3), random.choice([None, Some(2)]).unwrap());
            let banks = pack(&items, &numbers, 100).unwrap();
            assert_eq!((banks[0], banks[5]), (3, 3));
            for number in &numbers {
                let inside = items.iter().zip(&banks).filter(|(_, bank)| *bank == number);
                assert!(inside.map(|(item, _)| item.bytes).sum::<usize>() <= 100);
            }
            items.iter_mut().zip(&banks).for_each(|(item, &bank)| item.before = Some(bank));
            assert_eq!(pack(&items, &numbers, 100).unwrap(), banks);
        }
    }
}
