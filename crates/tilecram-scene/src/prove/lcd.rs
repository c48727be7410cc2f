//! The LCD: its modes, which lock memory, and the lines that it draws.
//!
//! Drawing always takes the longest that it can, so whatever is safe here is safe on the hardware.

use crate::console::{
    Console, DOTS_PER_LINE, LINES_PER_FRAME, SPRITE_SEARCH_DOTS, SPRITES_PER_LINE, drawing_dots,
};
use crate::screen::{Colour, HEIGHT, SCREEN, SHADES, Screen, UNSEEN, WIDTH};
use crate::tile::{FLIP_X, FLIP_Y};

/// Registers, by the low byte of their address.
pub const LCDC: usize = 0x40;
pub const STAT: usize = 0x41;
const SCY: usize = 0x42;
const SCX: usize = 0x43;
pub const LY: usize = 0x44;
const LYC: usize = 0x45;
const BGP: usize = 0x47;
const WY: usize = 0x4A;
const WX: usize = 0x4B;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    HBlank = 0,
    VBlank = 1,
    Search = 2,
    Drawing = 3,
}

pub struct Lcd {
    pub registers: [u8; 0x80],
    pub vram: Vec<u8>,
    pub oam: [u8; 160],
    pub palettes: [u8; 128],
    pub mode: Mode,
    pub line: u32,
    pub screen: Screen,
    /// How many pictures it has finished.
    pub pictures: usize,
    /// The line that LYC names has begun.
    pub interrupts: bool,
    pub dot: u32,
    mode_ends: u32,
    window_line: usize,
    console: Console,
}

impl Lcd {
    /// Memory starts as garbage, so that nothing can depend on it.
    pub fn new(console: Console) -> Self {
        let mut registers = [0; 0x80];
        registers[LCDC] = 0x91;
        Self {
            registers,
            vram: (0..0x4000).map(super::garbage).collect(),
            oam: [0; 160],
            palettes: std::array::from_fn(super::garbage),
            mode: Mode::Search,
            line: 0,
            screen: Screen::filled(SCREEN, UNSEEN),
            pictures: 0,
            interrupts: false,
            dot: 0,
            mode_ends: SPRITE_SEARCH_DOTS,
            window_line: 0,
            console,
        }
    }

    pub fn is_on(&self) -> bool {
        self.registers[LCDC] & 0x80 != 0
    }

    pub fn interrupts_on(&self, line: u32) -> bool {
        self.registers[STAT] & 0x40 != 0 && line == u32::from(self.registers[LYC])
    }

    /// How far into VBlank it is.
    pub fn vblank_dots(&self) -> u32 {
        self.line.saturating_sub(HEIGHT as u32) * DOTS_PER_LINE + self.dot
    }

    pub fn is_in_box(&self, cell: usize) -> bool {
        self.console.game_box.is_some_and(|game_box| game_box.has_cell(cell))
    }

    pub fn set_control(&mut self, value: u8) {
        let was_on = self.is_on();
        self.registers[LCDC] = value;
        if was_on != self.is_on() {
            self.mode = if was_on { Mode::HBlank } else { Mode::Search };
            (self.line, self.dot, self.mode_ends, self.window_line) = (0, 0, SPRITE_SEARCH_DOTS, 0);
        }
    }

    #[inline]
    pub fn run(&mut self, dots: u32) {
        if self.is_on() {
            self.dot += dots;
            if self.dot >= self.mode_ends {
                self.next_mode();
            }
        }
    }

    fn next_mode(&mut self) {
        (self.mode, self.mode_ends) = match self.mode {
            Mode::Search => {
                // The game's own sprites may be on any line.
                let sprites = self.draw_line() + self.console.reserve.sprites;
                (Mode::Drawing, SPRITE_SEARCH_DOTS + drawing_dots(sprites))
            }
            Mode::Drawing => (Mode::HBlank, DOTS_PER_LINE),
            Mode::HBlank | Mode::VBlank => {
                (self.line, self.dot) =
                    ((self.line + 1) % LINES_PER_FRAME, self.dot - DOTS_PER_LINE);
                self.interrupts |= self.interrupts_on(self.line);
                if self.line == HEIGHT as u32 {
                    (self.pictures, self.window_line) = (self.pictures + 1, 0);
                }
                match self.line < HEIGHT as u32 {
                    true => (Mode::Search, SPRITE_SEARCH_DOTS),
                    false => (Mode::VBlank, DOTS_PER_LINE),
                }
            }
        }
    }

    /// Returns how many sprites are on it.
    fn draw_line(&mut self) -> usize {
        let (y, control) = (self.line as usize, self.registers[LCDC]);
        let [scy, scx, wy, wx] =
            [SCY, SCX, WY, WX].map(|register| usize::from(self.registers[register]));
        let mut pixels = [UNSEEN; WIDTH];
        self.draw_map(&mut pixels, control & 0x08 != 0, scx, y + scy);
        if control & 0x20 != 0 && y >= wy && wx < WIDTH + 7 {
            self.draw_map(
                &mut pixels[wx.saturating_sub(7)..],
                control & 0x40 != 0,
                0,
                self.window_line,
            );
            self.window_line += 1;
        }
        let height = if control & 0x04 != 0 { 16 } else { 8 };
        let is_on_line = |sprite: &&[u8; 4]| {
            control & 0x02 != 0 && (y + 16).wrapping_sub(sprite[0].into()) < height
        };
        let mut sprites: Vec<_> =
            self.oam.as_chunks().0.iter().filter(is_on_line).take(SPRITES_PER_LINE).collect();
        if !self.console.has_colour() {
            sprites.sort_by_key(|sprite| sprite[1]);
        }
        sprites.iter().rev().for_each(|sprite| self.draw_sprite(&mut pixels, sprite, height));
        let count = sprites.len();
        self.screen.cells_mut()[y * WIDTH..][..WIDTH].copy_from_slice(&pixels);
        count
    }

    fn draw_map(&self, pixels: &mut [Colour], is_second: bool, left: usize, y: usize) {
        let row = 0x1800 + 0x400 * usize::from(is_second) + y / 8 % 32 * 32;
        let cells = (left / 8..).flat_map(|column| {
            let (number, attributes) =
                (self.vram[row + column % 32], self.vram[0x2000 + row + column % 32]);
            let attributes = if self.console.has_colour() { attributes } else { 0 };
            let is_in_third_block = self.registers[LCDC] & 0x10 == 0 && number < 128;
            let tile = usize::from(number) + 256 * usize::from(is_in_third_block);
            // The game's cells are drawn as the footage has them.
            let colours = match self.is_in_box(row - 0x1800 + column % 32) {
                true => [UNSEEN; 4],
                false => self.palette(usize::from(attributes & 7)),
            };
            self.tile_row(tile, y % 8, 8, attributes).map(|index| colours[index])
        });
        pixels.iter_mut().zip(cells.skip(left % 8)).for_each(|(pixel, colour)| *pixel = colour);
    }

    fn draw_sprite(
        &self,
        pixels: &mut [Colour],
        &[top, left, tile, attributes]: &[u8; 4],
        height: usize,
    ) {
        let colours = self.palette(
            8 + usize::from(if self.console.has_colour() {
                attributes & 7
            } else {
                attributes >> 4 & 1
            }),
        );
        let (tile, y) =
            (usize::from(tile) & !(height / 16), self.line as usize + 16 - usize::from(top));
        for (x, index) in (usize::from(left)..).zip(self.tile_row(tile, y, height, attributes)) {
            if let Some(pixel) = pixels.get_mut(x.wrapping_sub(8)).filter(|_| index != 0) {
                *pixel = colours[index];
            }
        }
    }

    fn tile_row(&self, tile: usize, y: usize, height: usize, attributes: u8) -> [usize; 8] {
        let bank = usize::from(self.console.has_colour() && attributes & 0x08 != 0);
        let y = if attributes & FLIP_Y != 0 { height - 1 - y } else { y };
        let [low, high] =
            [0, 1].map(|plane| usize::from(self.vram[0x2000 * bank + 16 * tile + 2 * y + plane]));
        let bit = |x: usize| if attributes & FLIP_X != 0 { x } else { 7 - x };
        std::array::from_fn(|x| low >> bit(x) & 1 | (high >> bit(x) & 1) << 1)
    }

    /// Sprites' palettes count from 8.
    fn palette(&self, number: usize) -> [Colour; 4] {
        std::array::from_fn(|index| match self.console.has_colour() {
            true => {
                Colour::from_le_bytes(self.palettes.as_chunks().0[4 * number + index]) & !UNSEEN
            }
            false => {
                SHADES
                    [usize::from(self.registers[BGP + number.saturating_sub(7)] >> (2 * index) & 3)]
            }
        })
    }
}
