//! The changes that the trainer can make at one place in the list.
//!
//! An *item* is a guess, or a test with its block. Nodes keep their counts as they move, so only the cells that an
//! edit sends another way need counting again.

use fastrand::Rng;

use super::batch::{Batch, Cells};
use super::condition::{Source, Test};
use super::list::{List, Node, Step};

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Insert(Option<Test>, Source),
    Delete,
    /// Takes the test away from its block.
    Unwrap,
    Retest(Test),
    /// Moves the item to just before this later place in the same block.
    Postpone(usize),
    /// Moves the later item that starts here to just before this one.
    Advance(usize),
    /// Moves the later item that starts here to the end of this block.
    Absorb(usize),
    /// Adds the inside of a later block with the same test to this block.
    Merge(usize),
    /// Moves the block's last item, which starts here, out after the block.
    Expel(usize),
    /// Moves the block's first item out in front of the block.
    Hoist,
    /// Moves the item to the start of the next block.
    Sink,
}

/// The starts of the items from `at` to the end of their block.
fn items(list: &List, at: usize) -> impl Iterator<Item = usize> {
    let is_item = |&at: &usize| list.nodes.get(at).is_some_and(|node| node.step != Step::End);
    std::iter::successors(Some(at).filter(is_item), move |&at| Some(list.after(at)).filter(is_item))
}

fn test_at(list: &List, at: usize) -> Option<Test> {
    if let Step::If(test) = list.nodes[at].step { Some(test) } else { None }
}

impl Edit {
    /// The edits that add no guess. There are too many moves to try them all, so the far ones are sampled.
    pub fn rearrangements(list: &List, at: usize, rng: &mut Rng) -> Vec<Self> {
        let siblings: Vec<_> = items(list, at).collect();
        let Some((_, later)) = siblings.split_first() else { return Vec::new() };
        let mut edits = vec![Self::Delete];
        let mut any = |items: &[usize]| {
            (!items.is_empty()).then(|| items[rng.u32(..items.len() as u32) as usize])
        };
        if let Some((&next, far)) = later.split_first() {
            edits.push(Self::Advance(next));
            edits.extend(any(far).map(Self::Advance));
            edits.extend(any(far).map(|item| Self::Postpone(list.after(item))));
            edits.extend(test_at(list, next).map(|_| Self::Sink));
        }
        if let Some(test) = test_at(list, at) {
            edits.push(Self::Unwrap);
            edits.extend(later.first().copied().into_iter().chain(any(later)).map(Self::Absorb));
            edits.extend(
                later
                    .iter()
                    .find(|&&item| test_at(list, item) == Some(test))
                    .map(|&item| Self::Merge(item)),
            );
            if let Some(last) = items(list, at + 1).skip(1).last() {
                edits.extend([Self::Expel(last), Self::Hoist]);
            }
            if !test.object.is_constant() {
                edits.push(Self::Retest(Test::equal(
                    test.object.feature,
                    Source::feature(test.subject),
                )));
            } else if test.span > 0 {
                let least = test
                    .object
                    .constant
                    .wrapping_add_signed(if rng.bool() { 1 } else { -1 } * rng.i8(1..4));
                edits.push(Self::Retest(Test::at_least(test.subject, least)));
            }
        }
        edits
    }

    /// The cells whose way the edit may change.
    pub fn affected(self, list: &List, at: usize, batch: &Batch) -> Cells {
        let passes = |test: Option<Test>| test.map_or(!0, |test| batch.passes(test));
        let enters = |item: usize| passes(test_at(list, item));
        match self {
            Self::Insert(test, _) => passes(test),
            Self::Delete | Self::Postpone(_) | Self::Sink => enters(at),
            Self::Unwrap => !enters(at),
            Self::Retest(test) => enters(at) ^ batch.passes(test),
            Self::Advance(item) if item == list.after(at) => enters(at) & enters(item),
            Self::Absorb(item) if item == list.after(at) => !enters(at) & enters(item),
            Self::Expel(item) => !enters(at) & enters(item),
            Self::Advance(item) | Self::Absorb(item) | Self::Merge(item) => enters(item),
            Self::Hoist => enters(at + 1),
        }
    }

    pub fn apply(self, list: &mut List, at: usize) {
        let after = |item: usize| list.nodes.get(item).map_or(item, |_| list.after(item));
        let length = |item: usize| after(item) - item;
        let (end, own) = (after(at), length(at));
        let other = match self {
            Self::Advance(item) | Self::Absorb(item) | Self::Merge(item) | Self::Expel(item) => {
                item..after(item)
            }
            Self::Hoist => at + 1..after(at + 1),
            _ => 0..0,
        };
        let nodes = &mut list.nodes;
        match self {
            Self::Insert(test, guess) => {
                let steps = [test.map(Step::If), Some(Step::Guess(guess)), test.map(|_| Step::End)];
                nodes.splice(at..at, steps.into_iter().flatten().map(Node::from));
            }
            Self::Delete => _ = nodes.drain(at..end),
            Self::Unwrap => {
                nodes.remove(end - 1);
                nodes.remove(at);
            }
            Self::Retest(test) => nodes[at].step = Step::If(test),
            Self::Postpone(place) => nodes[at..place].rotate_left(own),
            Self::Advance(_) | Self::Hoist => nodes[at..other.end].rotate_right(other.len()),
            Self::Absorb(_) => nodes[end - 1..other.end].rotate_right(other.len()),
            Self::Merge(_) => {
                nodes[end - 1..other.end].rotate_right(other.len());
                nodes.remove(end + other.len() - 2);
                nodes.remove(end - 1);
            }
            Self::Expel(_) => nodes[other.start..end].rotate_right(1),
            Self::Sink => nodes[at..=end].rotate_right(1),
        }
        list.link();
    }
}
