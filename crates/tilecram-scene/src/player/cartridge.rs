//! An MBC5 cartridge that plays a scene and nothing else.

use tilecram_asm::{Cpu, Image, Module, Placement, Program};

use super::{LAST_BANK, Player};
use crate::console::Console;
use crate::stream::{BANK_BYTES, Stream};

const PLACEMENT: Placement = Placement { org: 0x150, ram: 0xC100, zp: 0xFF80 };
/// Where `demo.asm` notes the bank that is selected.
pub const BANK_VARIABLE: u16 = 0xC0FF;
/// A longer stream would leave a game too little of bank 0.
const LONGEST_UNBANKED: usize = 12 << 10;

const STAT_VECTOR: usize = 0x48;
const ENTRY: usize = 0x100;
const TITLE: usize = 0x134;
const COLOUR_FLAG: usize = 0x143;
const CARTRIDGE_TYPE: usize = 0x147;
const CHECKSUM: usize = 0x14D;
const JUMP: u8 = 0xC3;
const COLOUR_ONLY: u8 = 0xC0;
const MBC5: u8 = 0x19;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error(
        "its data would end in bank {0}, and the last that the player can select is {LAST_BANK}; shorten it, or lower --bank"
    )]
    TooManyBanks(usize),
    #[error("the player does not assemble: {0}. This is a bug in tilecram")]
    Assembly(#[from] tilecram_asm::Error),
}

/// Bytes that belong at $4000.
#[derive(Clone, Debug)]
pub struct Bank {
    pub number: usize,
    pub bytes: Vec<u8>,
}

pub struct Cartridge {
    /// What a game would take, and the banks that go with it.
    pub player: Player,
    pub banks: Vec<Bank>,
    pub image: Image,
    pub rom: Vec<u8>,
}

impl Cartridge {
    pub fn new(stream: &Stream, console: Console, bank: Option<usize>) -> Result<Self, LinkError> {
        let needs_banks = !stream.tile_banks.is_empty() || stream.bytes() > LONGEST_UNBANKED;
        let first = bank.or(needs_banks.then_some(1));
        let numbered = first
            .into_iter()
            .flat_map(|first| (first..).zip(stream.packed.banks.iter().chain(&stream.tile_banks)));
        let banks: Vec<_> =
            numbered.map(|(number, bytes)| Bank { number, bytes: bytes.clone() }).collect();
        let last = banks.last().map_or(1, |bank| bank.number);
        if last > LAST_BANK {
            return Err(LinkError::TooManyBanks(last));
        }
        let player = Player::new(stream, console, first)?;
        let mut whole = Module::parse(Cpu::Sm83, include_str!("demo.asm"))?;
        whole.append(&player.whole().scoped("scene"));
        let image = Program::new(Cpu::Sm83, &whole)?.link(&PLACEMENT)?;

        let count = (last + 1).next_power_of_two();
        let mut rom = vec![0xFF; count * BANK_BYTES];
        rom[ENTRY..PLACEMENT.org.into()].fill(0);
        let mut put = |at: usize, bytes: &[u8]| rom[at..][..bytes.len()].copy_from_slice(bytes);
        put(PLACEMENT.org.into(), &image.bytes);
        for (vector, label) in [(STAT_VECTOR, "scene_split"), (ENTRY, "main")] {
            if let Some([low, high]) = image.symbol(label).map(u16::to_le_bytes) {
                put(vector, &[JUMP, low, high]);
            }
        }
        banks.iter().for_each(|bank| put(bank.number * BANK_BYTES, &bank.bytes));
        put(TITLE, b"SCENE");
        put(COLOUR_FLAG, &[if console.has_colour() { COLOUR_ONLY } else { 0 }]);
        put(CARTRIDGE_TYPE, &[MBC5, count.ilog2() as u8 - 1]);
        rom[CHECKSUM] = rom[TITLE..CHECKSUM].iter().fold(0u8, |sum, &byte| sum.wrapping_add(!byte));
        Ok(Self { player, banks, image, rom })
    }
}
