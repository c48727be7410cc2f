//! The offsets that a ROM's own code and tables point to.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilecram_target::Chip;

use super::model::BIT;
use crate::header::{Header, Mapping, Width};
use crate::pointer::Pointer;

/// An 8-bit CPU's address is only two bytes, so many offsets are named by chance. An instruction before it helps.
const WORD: u8 = 1;
const FROM_OTHER_BANK: u8 = 2;
/// The first of the bits that each stand for one kind of instruction.
const OPERAND: u8 = 4;
const LONG: u8 = 0x80;
/// `ld bc`, `ld de` and `ld hl` with a constant.
const Z80_LOADS: [u8; 3] = [0x01, 0x11, 0x21];
/// `lda`, `ldx` and `ldy` with a constant.
const M6502_LOADS: [u8; 3] = [0xA9, 0xA2, 0xA0];
/// How far apart a 6502 loads the two halves of an address.
const HALVES_APART: Range<usize> = 2..7;

/// For each offset, the kinds of reference to it.
#[derive(Default)]
pub struct References(Vec<u8>);

impl References {
    pub fn new(file: &[u8], header: Option<&Header>) -> Self {
        let Some((chip, mapping)) = header.and_then(|it| Some((it.chip, it.mapping.as_ref()?)))
        else {
            return Self::default();
        };
        let mut kinds = vec![0; mapping.rom.end];
        each(file, chip, mapping, |target, kind, _| kinds[target] |= kind);
        Self(kinds)
    }

    pub fn are_known(&self) -> bool {
        !self.0.is_empty()
    }

    fn kinds(&self, offset: usize) -> u8 {
        self.0.get(offset).copied().unwrap_or(0)
    }

    pub fn may_reach(&self, offset: usize) -> bool {
        self.kinds(offset) != 0
    }

    pub fn surely_reach(&self, offset: usize) -> bool {
        self.kinds(offset) >= OPERAND
    }

    /// Whether something surely points to `offset` in a way that could also have served for `other`.
    pub fn reach_alike(&self, offset: usize, other: usize) -> bool {
        let kinds = if self.surely_reach(other) { self.kinds(other) } else { u8::MAX };
        self.kinds(offset) & kinds >= OPERAND
    }

    /// How much they speak for something starting at `offset`.
    pub fn evidence(&self, offset: usize) -> i32 {
        BIT * match self.kinds(offset) {
            0 => 0,
            WORD => 1,
            kinds if kinds < OPERAND => 4,
            kinds if kinds < LONG => 8,
            _ => 16,
        }
    }
}

/// The sure pointers to each of `offsets`.
pub fn pointers(
    file: &[u8],
    header: Option<&Header>,
    offsets: impl Iterator<Item = usize>,
) -> FxHashMap<usize, Vec<Pointer>> {
    let mut found = FxHashMap::from_iter(offsets.map(|offset| (offset, Vec::new())));
    if let Some((chip, mapping)) = header.and_then(|it| Some((it.chip, it.mapping.as_ref()?))) {
        each(file, chip, mapping, |target, kind, pointer| {
            found
                .get_mut(&target)
                .filter(|_| kind >= OPERAND)
                .into_iter()
                .for_each(|it| it.push(pointer));
        });
    }
    found
}

/// Visits each offset that is referred to, with the kind of reference and where it is.
fn each(file: &[u8], chip: Chip, mapping: &Mapping, mut visit: impl FnMut(usize, u8, Pointer)) {
    let rom = &mapping.rom;
    let mut visit = |target: usize, kind, pointer| {
        if rom.contains(&target) {
            visit(target, kind, pointer);
        }
    };
    for at in rom.clone().step_by(mapping.alignment()) {
        let Some(&bytes) = file[at..].first_chunk::<4>() else { break };
        let (plain, offset) =
            (Pointer { at, ..Pointer::default() }, |it: u32| offset_of(mapping, it as usize));
        match mapping.width {
            Width::Le32 => visit(offset(u32::from_le_bytes(bytes)), LONG, plain),
            Width::Be32 => {
                // Small and round numbers are mostly not addresses.
                let address = u32::from_be_bytes(bytes);
                visit(
                    offset(address),
                    if address as u16 == 0 || address < 0x400 { WORD } else { LONG },
                    plain,
                );
                // `lea` from the program counter.
                if bytes[0] & 0xF1 == 0x41 && bytes[1] == 0xFA {
                    let target = (at + 2)
                        .wrapping_add_signed(i16::from_be_bytes([bytes[2], bytes[3]]).into());
                    visit(
                        target,
                        LONG,
                        Pointer {
                            at: at + 2,
                            width: Some(Width::Be16),
                            is_relative: true,
                            ..plain
                        },
                    );
                }
            }
            _ => short(file, at, chip, mapping, &mut visit),
        }
    }
}

/// Without banks. The result is outside the ROM if the address is.
fn offset_of(mapping: &Mapping, address: usize) -> usize {
    address
        .checked_sub(mapping.addresses.start)
        .map_or(usize::MAX, |place| mapping.rom.start + place)
}

/// The references that an 8-bit CPU, or the SNES's, may make at `at`.
fn short(
    file: &[u8],
    at: usize,
    chip: Chip,
    mapping: &Mapping,
    visit: &mut impl FnMut(usize, u8, Pointer),
) {
    let word = |low: usize, high: usize| usize::from(u16::from_le_bytes([file[low], file[high]]));
    let loads = if matches!(chip, Chip::Nes | Chip::Snes) { M6502_LOADS } else { Z80_LOADS };
    let load = |at: usize| loads.iter().position(|load| Some(load) == file.get(at.wrapping_sub(1)));
    let width = Some(Width::Le16).filter(|_| mapping.width != Width::Le16);
    let kind = load(at).filter(|_| chip != Chip::Nes).map_or(WORD, |number| OPERAND << number);
    banked(mapping, at, word(at, at + 1), kind, Pointer { at, width, ..Pointer::default() }, visit);
    if chip == Chip::Nes && load(at).is_some() {
        for other in
            HALVES_APART.map(|gap| at + gap).filter(|&it| it < file.len() && load(it).is_some())
        {
            for (low, high) in [(at, other), (other, at)] {
                let pointer = Pointer { at: low, high: Some(high), ..Pointer::default() };
                banked(mapping, at, word(low, high), OPERAND, pointer, visit);
            }
        }
    }
    if let Some(banks) = mapping.banks.as_ref().filter(|_| chip == Chip::Snes) {
        let (address, number) =
            (word(at, at + 1), usize::from(file[at + 2]) % ((4 << 20) / banks.size));
        if mapping.addresses.contains(&address) {
            let target = mapping.rom.start + number * banks.size + address % banks.size;
            visit(target, FROM_OTHER_BANK, Pointer { at, ..Pointer::default() });
        }
    }
}

/// An address is taken to be in the fixed bank or in its own. Code in a bank that is always seen may mean any.
fn banked(
    mapping: &Mapping,
    at: usize,
    address: usize,
    kind: u8,
    pointer: Pointer,
    visit: &mut impl FnMut(usize, u8, Pointer),
) {
    if !mapping.addresses.contains(&address) {
        return;
    }
    let Some(banks) = &mapping.banks else {
        // A small NES cartridge is seen twice.
        let period =
            if mapping.addresses.start == 0x8000 { mapping.rom.len().max(1) } else { usize::MAX };
        return visit(
            mapping.rom.start + (address - mapping.addresses.start) % period,
            kind,
            pointer,
        );
    };
    let (own, place) = (mapping.locate(at).0, address % banks.size);
    let in_bank = |number: usize| mapping.rom.start + number * banks.size + place;
    match banks.fixed {
        Some((fixed, start)) if address - place == start => visit(in_bank(fixed), kind, pointer),
        fixed => {
            let is_fixed = fixed.is_some_and(|(fixed, _)| fixed == own);
            if is_fixed || at < mapping.rom.start + 0x8000 && kind >= OPERAND {
                let kind = if kind >= OPERAND { FROM_OTHER_BANK } else { WORD };
                (0..mapping.rom.len() / banks.size)
                    .for_each(|number| visit(in_bank(number), kind, pointer));
            }
            if !is_fixed {
                visit(in_bank(own), kind, pointer);
            }
        }
    }
}
