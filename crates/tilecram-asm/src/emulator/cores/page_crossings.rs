//! What crossing pages can cost a 6502 routine, wherever it and its data lie.

/// A pointer's high byte takes up to five cycles to carry into, and another address may give each of a routine's
/// pointers one more carry. No decoder moves more than four.
const CARRIES: u64 = 4 * 5;

pub(super) struct PageCrossings {
    /// The cycles that crossings did cost.
    paid: u64,
    /// Any of them may cross.
    indexed_reads: u64,
    /// For each low byte of an address: how many more taken branches span a page that starts there, than one that starts
    /// a byte before. The sums of these give the cost at every alignment at once.
    branches: [i64; 256],
}

impl Default for PageCrossings {
    fn default() -> Self {
        Self { paid: 0, indexed_reads: 0, branches: [0; 256] }
    }
}

impl PageCrossings {
    pub fn indexed_read(&mut self, has_crossed: bool) {
        self.indexed_reads += 1;
        self.paid += u64::from(has_crossed);
    }

    /// `next` is the instruction after the branch.
    pub fn branch(&mut self, next: u16, target: u16) {
        let [first, end] = [next.min(target), next.max(target)]
            .map(|at| usize::from(at as u8).wrapping_add(1) % 256);
        self.branches[first] += 1;
        self.branches[end] -= 1;
        self.branches[0] += i64::from(end < first);
        self.paid += u64::from(next >> 8 != target >> 8);
    }

    /// The most that a call which took `cycles` could take at other addresses.
    pub fn worst(&self, cycles: u64) -> u64 {
        let sums = self.branches.iter().scan(0, |sum, change| {
            *sum += change;
            Some(*sum)
        });
        cycles - self.paid + self.indexed_reads + sums.max().unwrap_or(0) as u64 + CARRIES
    }
}
