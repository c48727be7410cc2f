//! The game's routine starts with a jump to the hook, so the instructions that stood there must run somewhere else.

use super::mips;
use super::settings::HookError;

/// A jump and its delay slot.
pub const OVERWRITTEN: usize = 2;
/// In instructions. No decompressor is longer.
const LONGEST_ROUTINE: usize = 4096;

pub struct Detour<'a> {
    address: u32,
    /// From its first instruction to its last.
    routine: &'a [u32],
    /// How many instructions move: those that are overwritten, and any that would be parted from a delay slot.
    pub moved: usize,
}

impl<'a> Detour<'a> {
    /// `code` starts with the routine, and has at least the instructions that are overwritten.
    pub fn new(address: u32, code: &'a [u32]) -> Self {
        let code = &code[..code.len().min(LONGEST_ROUTINE)];
        let moved = (OVERWRITTEN..code.len())
            .find(|&next| !mips::has_delay(code[next - 1]))
            .unwrap_or(code.len());
        // It ends with the first return that no branch goes past.
        let mut farthest = address;
        let last = code.iter().zip((address..).step_by(4)).position(|(&word, at)| {
            farthest =
                farthest.max(mips::target(word, at).filter(|_| mips::is_branch(word)).unwrap_or(0));
            word == mips::RETURN && at >= farthest
        });
        let length = last.map_or(code.len(), |last| (last + 2).clamp(moved, code.len()));
        Self { address, routine: &code[..length], moved }
    }

    pub fn bytes(&self) -> usize {
        4 * self.routine.len()
    }

    fn instructions(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        (0..)
            .zip(self.routine)
            .map(|(number, &word)| (number, self.address + 4 * number as u32, word))
    }

    /// Where a loop that goes to an overwritten instruction must go now, if the moved ones are at `copies`. A call of
    /// the routine still goes through the hook.
    fn loop_target(&self, word: u32, at: u32, copies: u32) -> Option<u32> {
        let into =
            mips::target(word, at).filter(|_| !mips::is_call(word))?.wrapping_sub(self.address);
        (into < 4 * OVERWRITTEN as u32).then(|| copies + into)
    }

    /// The source for the moved instructions at `copies`, and the way back. A branch may not reach its target from
    /// there, so it goes to a jump that does.
    pub fn source(&self, copies: u32) -> String {
        let jump = |to: u32| format!("        j       0x{to:08X}\n        nop\n");
        let (mut text, mut jumps) =
            (String::new(), vec![jump(self.address + 4 * self.moved as u32)]);
        for (number, at, word) in self.instructions().take(self.moved) {
            let to = self.loop_target(word, at, copies).or_else(|| {
                jumps.push(jump(mips::target(word, at).filter(|_| mips::is_branch(word))?));
                Some(copies + 4 * (self.moved + 2 * (jumps.len() - 1)) as u32)
            });
            let word =
                to.and_then(|to| mips::aimed(word, copies + 4 * number as u32, to)).unwrap_or(word);
            text += &format!("        .word   0x{word:08X}              # from 0x{at:08X}\n");
        }
        text + &jumps.concat()
    }

    /// The words to write into the routine, each with its address.
    pub fn patches(&self, hook: u32, copies: u32) -> Result<Vec<(u32, u32)>, HookError> {
        let jump = mips::assemble(&format!("j 0x{hook:X}\nnop"), self.address);
        let loops = self.instructions().skip(OVERWRITTEN).filter_map(|(_, at, word)| {
            let aimed = mips::aimed(word, at, self.loop_target(word, at, copies)?);
            Some(aimed.map(|word| (at, word)).ok_or(HookError::OutOfReach(at)))
        });
        (self.address..).step_by(4).zip(jump).map(Ok).chain(loops).collect()
    }
}
