//! Writes yes-or-no decisions as the lengths of runs, in Rice codes.
//!
//! Each context has a *usual* answer, and a *step* that is a power of two up to 32. The decoder keeps a count for each,
//! of the usual answers still to come, so most decisions cost it one subtraction and no bits.
//!
//! Bits are read from the highest down, but the first byte has only seven, and then a 1. The stream opens with each
//! context's step, as that power's count of 0s and then a 1, and its usual answer, as one bit. Every count starts at
//! zero. A decision that finds its count at zero reads a new one:
//!
//! 1. each 0 adds a step to it, and if that makes it 32 it is complete;
//! 2. or else a 1 comes, and then the rest of the count, in as many bits as a number below the step needs. A run that is
//!    counted in this way *ends*: the unusual answer comes after it.
//!
//! If the run that was used up ended, the decision has the unusual answer. If not, it is tried again.

use crate::tiles::decisions::Decisions;

/// The count at which a run is continued by another. With two flags, it fits in a byte.
const LONGEST: usize = 32;

/// Every decision so far, since a run must be written before its answers are given.
pub struct Writer {
    contexts: usize,
    decisions: Vec<(u8, bool)>,
}

/// What the decoder knows of a context.
#[derive(Clone, Copy, Default)]
struct Context {
    usual: bool,
    /// Of the step.
    power: usize,
    count: usize,
    ends: bool,
}

impl Context {
    /// `refill` sets the count, and whether its run ends.
    fn decide(&mut self, mut refill: impl FnMut(&mut Self)) -> bool {
        while self.count == 0 {
            let has_ended = self.ends;
            refill(self);
            if has_ended {
                return !self.usual;
            }
        }
        self.count -= 1;
        self.usual
    }
}

impl Decisions for Writer {
    fn put(&mut self, context: usize, yes: bool) {
        self.decisions.push((context as u8, yes));
    }
}

impl Writer {
    pub fn new(contexts: usize) -> Self {
        Self { contexts, decisions: Vec::new() }
    }

    pub fn finish(self) -> Vec<u8> {
        let mut answers = vec![Vec::new(); self.contexts];
        self.decisions.iter().for_each(|&(context, yes)| answers[usize::from(context)].push(yes));
        let mut contexts = Vec::from_iter(answers.iter().map(|answers| cheapest(answers)));
        let mut bits = Vec::new();
        for (context, _) in &contexts {
            bits.extend(std::iter::repeat_n(false, context.power).chain([true, context.usual]));
        }
        for &(context, _) in &self.decisions {
            let (context, runs) = &mut contexts[usize::from(context)];
            context.decide(|context| {
                let run = runs.last_mut().expect("a run follows every unusual answer");
                (context.count, context.ends) = (LONGEST.min(*run), *run < LONGEST);
                *run -= context.count;
                bits.extend(std::iter::repeat_n(false, context.count >> context.power));
                if context.ends {
                    bits.push(true);
                    bits.extend((0..context.power).rev().map(|bit| context.count >> bit & 1 != 0));
                    runs.pop();
                }
            });
        }
        bits.insert(7, true);
        let byte =
            |bits: &[bool]| (0..8).rev().zip(bits).map(|(at, &bit)| u8::from(bit) << at).sum();
        bits.chunks(8).map(byte).collect()
    }
}

/// The usual answer and the step that take fewest bits, and the runs that they give, from last to first.
fn cheapest(answers: &[bool]) -> (Context, Vec<usize>) {
    let way = |usual| {
        let runs = Vec::from_iter(answers.rsplit(|&yes| yes != usual).map(<[bool]>::len));
        let bits = |power| power + runs.iter().map(|run| (run >> power) + 1 + power).sum::<usize>();
        let powers = (0..=LONGEST.ilog2() as usize).map(|power| (bits(power), power));
        let (bits, power) = powers.min().expect("there are six");
        (bits, Context { usual, power, ..Context::default() }, runs)
    };
    let (_, context, runs) = std::cmp::min_by_key(way(false), way(true), |way| way.0);
    (context, runs)
}

/// The reference decoder, for streams from a [`Writer`].
pub struct Reader<'a> {
    bits: Bits<'a>,
    contexts: Vec<Context>,
}

struct Bits<'a> {
    stream: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    /// Past the end there are 1s, which stop every loop.
    fn next(&mut self) -> bool {
        let at = self.read + usize::from(self.read >= 7);
        self.read += 1;
        self.stream.get(at / 8).is_none_or(|byte| byte << (at % 8) >= 0x80)
    }
}

impl<'a> Reader<'a> {
    pub fn new(stream: &'a [u8], contexts: usize) -> Self {
        let mut bits = Bits { stream, read: 0 };
        let context = |_| {
            let power = (0..).take_while(|_| !bits.next()).count();
            Context { power, usual: bits.next(), ..Context::default() }
        };
        Self { contexts: (0..contexts).map(context).collect(), bits }
    }

    pub fn get(&mut self, context: usize) -> bool {
        self.contexts[context].decide(|context| {
            while context.count < LONGEST && !self.bits.next() {
                context.count += 1 << context.power;
            }
            context.ends = context.count < LONGEST;
            for bit in (0..context.power).rev().filter(|_| context.ends) {
                context.count += usize::from(self.bits.next()) << bit;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_every_length_come_back_and_cost_little_more_than_their_entropy() {
        let mut rng = fastrand::Rng::with_seed(1);
        let odds = [0, 1, 5, 20, 50, 80, 97, 100];
        let decisions = Vec::from_iter((0..40_000).map(|_| {
            let context = rng.u32(..8) as usize;
            (context, rng.u32(..100) < odds[context])
        }));
        let mut writer = Writer::new(9);
        decisions.iter().for_each(|&(context, yes)| writer.put(context, yes));
        let stream = writer.finish();
        let mut reader = Reader::new(&stream, 9);
        assert!(decisions.iter().all(|&(context, yes)| reader.get(context) == yes));
        // The entropy is 1,878 bytes.
        assert!(stream.len() < 2000, "{}", stream.len());
    }
}
