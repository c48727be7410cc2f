//! How the decoder finds a screen's stream, and the streams laid out to suit.

mod ending;

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Module, Section};

use super::stage::Stream;
use crate::templates;

/// The code that sends one screen number to another: compare, skip, load.
const ALIAS_BYTES: usize = 6;
/// Padding to units of three bytes would cost as much as the second byte of a pointer.
const MAX_UNIT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Index {
    /// No table: every stream has the same length.
    Stride,
    /// A byte a screen, to add up. The 6502 keeps them in a table, the others in front of each stream.
    Lengths,
    /// Two bytes a screen, and as quick for the last screen as for the first.
    Pointers,
}

/// The streams as they lie in ROM.
#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    index: Index,
    /// For each screen, the entry that holds its stream.
    owners: Vec<usize>,
    /// Screen numbers that the code replaces with those of earlier duplicates.
    aliases: Vec<(usize, usize)>,
    /// Lengths count this many bytes.
    unit: usize,
    lengths: Vec<usize>,
    inline_lengths: bool,
    /// One for each screen, empty if the screen shares another's.
    #[serde(skip)]
    entries: Vec<Vec<u8>>,
}

impl Index {
    /// `numbers` gives each screen's stream. `None` if this kind of index cannot hold them.
    pub fn lay_out(self, streams: &[Stream], numbers: &[usize], cpu: Cpu) -> Option<Layout> {
        let length = |number: usize| streams[number].bytes.len();
        let even = numbers.iter().all(|&number| length(number) == length(0));
        let longest_skipped =
            numbers[..numbers.len() - 1].iter().map(|&number| length(number)).max().unwrap_or(0);
        let unit = if self == Self::Lengths { longest_skipped.div_ceil(255).max(1) } else { 1 };
        if self != Self::Pointers
            && (numbers.len() > 255 || unit > MAX_UNIT || (self == Self::Stride && !even))
        {
            return None;
        }
        let owners = owners(numbers, |number| match self {
            Self::Stride => streams.len() == 1,
            Self::Lengths => length(number) > ALIAS_BYTES,
            Self::Pointers => true,
        });
        let inline_lengths = self == Self::Lengths && cpu != Cpu::Mos6502;

        // Last first, since a stream's ending depends on the bytes after it.
        let mut entries = vec![Vec::new(); numbers.len()];
        let mut lengths = vec![0; numbers.len()];
        let mut following = Vec::new();
        for (screen, &number) in numbers.iter().enumerate().rev() {
            let is_last = screen == numbers.len() - 1;
            if owners[screen] == screen {
                entries[screen] = match self {
                    Self::Stride if streams.len() > 1 => streams[number].bytes.clone(),
                    _ => ending::shortest(
                        &streams[number],
                        &following,
                        if is_last { 1 } else { unit },
                    ),
                };
            }
            lengths[screen] = if is_last { 0 } else { entries[screen].len() / unit };
            let length_byte = inline_lengths.then_some(lengths[screen] as u8);
            let bytes = length_byte.iter().chain(&entries[screen]).chain(&following);
            following = bytes.copied().take(ending::REACH).collect();
        }
        let moved = owners.iter().copied().enumerate().filter(|(screen, owner)| screen != owner);
        let aliases = if self == Self::Lengths { moved.collect() } else { Vec::new() };
        Some(Layout { index: self, owners, aliases, unit, lengths, inline_lengths, entries })
    }
}

/// Each screen's first duplicate, where `shares` says that its stream is worth sharing, and otherwise itself.
fn owners(numbers: &[usize], shares: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut first = vec![None; numbers.len()];
    let owner = |(screen, &number): (usize, &usize)| {
        if shares(number) { *first[number].get_or_insert(screen) } else { screen }
    };
    numbers.iter().enumerate().map(owner).collect()
}

impl Layout {
    /// The label of the entry that holds a screen's stream.
    pub fn label(&self, screen: usize) -> String {
        format!("screen_{}", self.owners[screen])
    }

    /// The bytes from that label to the stream.
    pub fn prefix_bytes(&self) -> usize {
        self.inline_lengths.into()
    }

    /// The bytes that the screen adds to the data: none, if it shares a duplicate's.
    pub fn bytes_of(&self, screen: usize) -> usize {
        self.entries[screen].len()
    }

    /// Index bytes that lie among the data.
    pub fn inline_bytes(&self) -> usize {
        self.prefix_bytes() * self.entries.len()
    }

    /// Code that leaves the screen's stream in HL or `src`, with its table.
    pub fn lookup(&self, cpu: Cpu) -> Result<String, tilecram_asm::Error> {
        templates!(shared).render(cpu, self)
    }

    pub fn data(&self) -> Module {
        let mut data = Module::default();
        data.section(Section::Data);
        for (screen, entry) in self.entries.iter().enumerate() {
            if self.inline_lengths || self.owners[screen] == screen {
                let length_byte = self.inline_lengths.then_some(self.lengths[screen] as u8);
                let bytes: Vec<u8> = length_byte.into_iter().chain(entry.iter().copied()).collect();
                data.label(&format!("screen_{screen}")).bytes(&bytes);
                if bytes.is_empty() {
                    data.blank();
                }
            }
        }
        data
    }
}
