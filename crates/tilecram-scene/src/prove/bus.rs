//! The Game Boy's memory and registers, as far as a player uses them. It notes anything that a player must not do.

use std::ops::Range;

use tilecram_asm::sm83::Bus;

use super::lcd::{LCDC, LY, Lcd, Mode, STAT};
use crate::console::{BANK_ADDRESSES, BLOCK_TILES, Console, MAPS_ADDRESS};
use crate::player::BANK_VARIABLE;
use crate::stream::BANK_BYTES;

const STAT_INTERRUPT: u8 = 2;
const TIMER_INTERRUPT: u8 = 4;
const OAM_DMA_CYCLES: u32 = 160;
const VRAM_DMA_DOTS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("wrote to ${0:04X} while the LCD had it locked")]
    Locked(u16),
    #[error("wrote to ${0:04X}, which is not its own")]
    NotOwned(u16),
    #[error("selected bank {0} without noting that in the game's variable")]
    UnnotedBank(u8),
}

pub struct SystemBus<'a> {
    pub lcd: Lcd,
    pub cycles: u64,
    /// From this cycle on, the LCD stops at the next HBlank.
    pub lcd_waits_from: u64,
    pub violation: Option<Violation>,
    /// Until this is set, any work RAM may be written.
    own_ram: Option<[Range<u16>; 4]>,
    pub has_sent_sprites: bool,
    console: Console,
    rom: &'a [u8],
    pub bank: usize,
    /// By address, with the registers that are not the LCD's.
    memory: Vec<u8>,
    dots_per_cycle: u32,
    oam_dma_left: u32,
}

impl<'a> SystemBus<'a> {
    pub fn new(rom: &'a [u8], console: Console) -> Self {
        let mut memory: Vec<_> = (0..=0xFFFF).map(super::garbage).collect();
        memory[0xFF00..0xFF80].fill(0);
        Self {
            lcd: Lcd::new(console),
            cycles: 0,
            lcd_waits_from: u64::MAX,
            violation: None,
            own_ram: None,
            has_sent_sprites: false,
            console,
            rom,
            bank: 1,
            memory,
            dots_per_cycle: 4,
            oam_dma_left: 0,
        }
    }

    /// From here on the player is running, in a game that has an interrupt of its own.
    pub fn start_checking(&mut self, own_ram: [Range<u16>; 4]) {
        self.own_ram = Some(own_ram);
        self.memory[0xFFFF] |= TIMER_INTERRUPT;
    }

    pub fn allows_game_interrupts(&self) -> bool {
        self.memory[0xFFFF] & TIMER_INTERRUPT != 0
    }

    fn require(&mut self, is_allowed: bool, violation: Violation) {
        self.violation = self.violation.or((!is_allowed).then_some(violation));
    }

    fn peek(&self, address: u16) -> u8 {
        let at = usize::from(address);
        match address {
            ..0x4000 => self.rom[at],
            0x4000..0x8000 => self.rom[(self.bank * BANK_BYTES + at % BANK_BYTES) % self.rom.len()],
            0xFF4D => u8::from(self.dots_per_cycle == 2) << 7,
            _ if at == 0xFF00 + LCDC => self.lcd.registers[LCDC],
            _ if at == 0xFF00 + STAT => self.lcd.mode as u8,
            _ if at == 0xFF00 + LY => self.lcd.line as u8,
            _ => self.memory[at],
        }
    }

    fn write_vram(&mut self, address: u16, value: u8) {
        let at = usize::from(self.memory[0xFF4F] & 1) * 0x2000 + usize::from(address) % 0x2000;
        let reserved = 2 * BLOCK_TILES - self.console.reserve.tiles..2 * BLOCK_TILES;
        self.require(self.lcd.mode != Mode::Drawing, Violation::Locked(address));
        self.require(!reserved.contains(&(at / 16)), Violation::NotOwned(address));
        let cell = (at % BANK_ADDRESSES).checked_sub(MAPS_ADDRESS);
        let is_in_box = cell.is_some_and(|cell| self.lcd.is_in_box(cell));
        self.require(!is_in_box, Violation::NotOwned(address));
        self.lcd.vram[at] = value;
    }

    fn write_register(&mut self, address: u16, value: u8) {
        let (at, in_vblank) =
            (usize::from(address), !self.lcd.is_on() || self.lcd.mode == Mode::VBlank);
        let is_open = match address {
            0xFF40 if value & 0x80 == 0 => in_vblank,
            0xFF46..=0xFF4B | 0xFF69 | 0xFF6B => in_vblank,
            0xFF40 | 0xFF42 | 0xFF43 => self.lcd.mode != Mode::Drawing,
            _ => true,
        };
        self.require(is_open, Violation::Locked(address));
        self.memory[at] = value;
        match address {
            0xFF40 => self.lcd.set_control(value),
            0xFF46 => {
                self.lcd.oam.copy_from_slice(&self.memory[usize::from(value) << 8..][..160]);
                (self.oam_dma_left, self.has_sent_sprites) = (OAM_DMA_CYCLES, true);
            }
            0xFF41..=0xFF4B => {
                let is_reserved =
                    (0x48 + self.console.sprite_palettes()..0x4A).contains(&(at % 256));
                self.require(!is_reserved, Violation::NotOwned(address));
                self.lcd.registers[at % 256] = value;
            }
            0xFF55 => (0..=value).for_each(|_| self.move_tile()),
            0xFF69 | 0xFF6B => {
                let index = self.memory[at - 1] & 63;
                self.require(
                    usize::from(index / 8) < self.console.sprite_palettes(),
                    Violation::NotOwned(address),
                );
                self.lcd.palettes[32 * (at - 0xFF69) + usize::from(index)] = value;
                self.memory[at - 1] = index + 1;
            }
            _ => {}
        }
    }

    /// One step of the Color's DMA, during which the CPU stands still.
    fn move_tile(&mut self) {
        let [from, to] = [0xFF51, 0xFF53]
            .map(|at| u16::from_be_bytes([self.memory[at], self.memory[at + 1] & 0xF0]));
        (0..=VRAM_DMA_DOTS / self.dots_per_cycle).for_each(|_| self.idle());
        (0..16).for_each(|byte| self.write_vram(to + byte, self.peek(from + byte)));
        let next = [from, to].map(|address| address.wrapping_add(16).to_be_bytes());
        self.memory[0xFF51..0xFF55].copy_from_slice(next.as_flattened());
    }
}

impl Bus for SystemBus<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.idle();
        if self.oam_dma_left > 0 && address < 0xFF00 { 0xFF } else { self.peek(address) }
    }

    fn write(&mut self, address: u16, value: u8) {
        self.idle();
        match address {
            0x2000 => {
                let is_noted = self.memory[usize::from(BANK_VARIABLE)] == value;
                self.require(is_noted, Violation::UnnotedBank(value));
                self.bank = value.into();
            }
            0x8000..0xA000 => self.write_vram(address, value),
            0xFF00..0xFF80 => self.write_register(address, value),
            _ => {
                let is_own =
                    |ranges: &[Range<u16>; 4]| ranges.iter().any(|range| range.contains(&address));
                let is_allowed = address >= 0xFF80 || self.own_ram.as_ref().is_none_or(is_own);
                self.require(is_allowed, Violation::NotOwned(address));
                self.memory[usize::from(address)] = value;
            }
        }
    }

    #[inline]
    fn idle(&mut self) {
        self.cycles += 1;
        self.oam_dma_left = self.oam_dma_left.saturating_sub(1);
        if self.cycles < self.lcd_waits_from || self.lcd.mode != Mode::HBlank {
            self.lcd.run(self.dots_per_cycle);
        }
    }

    fn pending_interrupts(&mut self) -> u8 {
        if std::mem::take(&mut self.lcd.interrupts) {
            self.memory[0xFF0F] |= STAT_INTERRUPT;
        }
        self.memory[0xFF0F] & self.memory[0xFFFF]
    }

    fn acknowledge_interrupt(&mut self, mask: u8) {
        self.memory[0xFF0F] &= !mask;
    }

    fn stop(&mut self) {
        if self.memory[0xFF4D] & 1 == 1 {
            self.dots_per_cycle = 2;
        }
    }
}
