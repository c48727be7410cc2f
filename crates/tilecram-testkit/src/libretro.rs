//! Whole machines, from the libretro cores that Debian packages.
#![allow(unsafe_code, reason = "a core is a C library")]

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_uint, c_void};
use std::path::PathBuf;
use std::{fs, ptr, slice};

use libloading::Library;

use crate::Scratch;

const GET_CAN_DUPE: c_uint = 3;
const GET_SYSTEM_DIRECTORY: c_uint = 9;
const SET_PIXEL_FORMAT: c_uint = 10;
const XRGB8888: c_uint = 1;
const RGB565: c_uint = 2;
const JOYPAD: c_uint = 1;
const SYSTEM_RAM: c_uint = 2;

/// The first player's buttons, numbered as libretro does.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    B = 0,
    Select = 2,
    Start = 3,
    Up = 4,
    Down = 5,
    Left = 6,
    Right = 7,
    A = 8,
}

/// A picture, in rows. Channels that the core gives in fewer than 8 bits have their low bits clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// What Gambatte shows for a Game Boy Color's `0bbbbbgggggrrrrr`: it imitates the washed-out LCD.
pub fn gambatte_colour(colour: u16) -> [u8; 3] {
    let [r, g, b] = [0, 5, 10].map(|shift| colour >> shift & 31);
    let red = (r * 13 + g * 2 + b + 8) >> 4;
    let green = (g * 3 + b + 1) >> 1;
    let blue = (r * 3 + g * 2 + b * 11 + 8) >> 4;
    [(red << 3) as u8, (green << 2) as u8, (blue << 3) as u8]
}

/// What the callbacks read and write, since libretro passes them no context.
#[derive(Default)]
struct Wires {
    pixel_format: c_uint,
    buttons: u16,
    screen: Option<Screen>,
}

thread_local!(static WIRES: RefCell<Wires> = RefCell::default());

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

/// A running machine. Each has its own copy of the core, so any number can run at once.
pub struct Console {
    core: Library,
    wires: Wires,
    _folder: Scratch,
}

/// Calls a function of the core, given its C signature.
macro_rules! call {
    ($core:expr, $name:literal ($($value:expr => $type:ty),*) $(-> $result:ty)?) => {{
        // SAFETY: every use gives the signature that libretro.h declares for the name.
        unsafe {
            $core.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>($name.as_bytes()).expect($name)($($value),*)
        }
    }};
}

impl Console {
    /// Switches on `core`, such as `gambatte` or `nestopia`, with a ROM. Some cores go by the ending of `name`.
    pub fn boot(core: &str, name: &str, rom: &[u8]) -> Self {
        let folder = Scratch::default();
        folder.copy(installed(core), "core.so");
        let path = CString::new(folder.write(name, rom).display().to_string()).expect("a path");
        // SAFETY: loading a core runs nothing but its C++ constructors.
        let core = unsafe { Library::new(folder.path("core.so")) }.expect("a libretro core");
        let game = GameInfo {
            path: path.as_ptr(),
            data: rom.as_ptr(),
            size: rom.len(),
            meta: ptr::null(),
        };
        WIRES.take();
        call!(core, "retro_set_environment"(environment as _ => *const ()));
        call!(core, "retro_set_video_refresh"(draw as _ => *const ()));
        call!(core, "retro_set_audio_sample"(play_sample as _ => *const ()));
        call!(core, "retro_set_audio_sample_batch"(play_samples as _ => *const ()));
        call!(core, "retro_set_input_poll"(poll as _ => *const ()));
        call!(core, "retro_set_input_state"(button as _ => *const ()));
        call!(core, "retro_init"());
        let loaded = call!(core, "retro_load_game"(&game => *const GameInfo) -> bool);
        assert!(loaded, "the emulator refused {name}");
        call!(core, "retro_set_controller_port_device"(0 => c_uint, JOYPAD => c_uint));
        Self { core, wires: WIRES.take(), _folder: folder }
    }

    /// Holds these buttons, and no others, from now on.
    pub fn hold(&mut self, buttons: &[Button]) {
        self.wires.buttons = buttons.iter().fold(0, |held, &button| held | 1 << button as u16);
    }

    /// Runs to the next picture. Calls that only repeat the last one, to keep sound in step, do not count.
    pub fn frame(&mut self) -> Screen {
        WIRES.set(std::mem::take(&mut self.wires));
        let screen = (0..1000).find_map(|_| {
            call!(self.core, "retro_run"());
            WIRES.with_borrow_mut(|wires| wires.screen.take())
        });
        self.wires = WIRES.take();
        screen.expect("the machine has stopped drawing")
    }

    /// Runs some frames, and returns the last.
    pub fn run(&mut self, frames: usize) -> Screen {
        (0..frames).fold(Screen::default(), |_, _| self.frame())
    }

    /// Work RAM: from $C000 on a Game Boy, from 0 on a NES.
    pub fn ram(&self) -> &[u8] {
        let start = call!(self.core, "retro_get_memory_data"(SYSTEM_RAM => c_uint) -> *const u8);
        let size = call!(self.core, "retro_get_memory_size"(SYSTEM_RAM => c_uint) -> usize);
        assert!(!start.is_null(), "this core does not show its RAM");
        // SAFETY: the core owns this memory, and changes it only in calls that borrow `self` mutably.
        unsafe { slice::from_raw_parts(start, size) }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        call!(self.core, "retro_unload_game"());
        call!(self.core, "retro_deinit"());
    }
}

/// Debian keeps cores in a folder named for the architecture.
fn installed(core: &str) -> PathBuf {
    let folders = fs::read_dir("/usr/lib").into_iter().flatten().flatten();
    folders
        .map(|folder| folder.path().join(format!("libretro/{core}_libretro.so")))
        .find(|path| path.exists())
        .unwrap_or_else(|| panic!("install the package libretro-{core}"))
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: `data` points to the type that libretro.h gives for the command.
    unsafe {
        match command {
            GET_CAN_DUPE => *data.cast() = true,
            GET_SYSTEM_DIRECTORY => *data.cast() = c".".as_ptr(),
            SET_PIXEL_FORMAT => WIRES.with_borrow_mut(|wires| wires.pixel_format = *data.cast()),
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn draw(data: *const u8, width: c_uint, height: c_uint, pitch: usize) {
    if data.is_null() {
        return;
    }
    let (width, height) = (width as usize, height as usize);
    WIRES.with_borrow_mut(|wires| {
        let format = wires.pixel_format;
        let size = if format == XRGB8888 { 4 } else { 2 };
        // SAFETY: the core passes `height` rows, `pitch` bytes apart.
        let row = |y| unsafe { slice::from_raw_parts(data.add(y * pitch), width * size) };
        let pixels = (0..height).flat_map(|y| row(y).chunks(size)).map(|bytes| rgb(format, bytes));
        wires.screen = Some(Screen { width, height, pixels: pixels.collect() });
    });
}

fn rgb(format: c_uint, bytes: &[u8]) -> [u8; 3] {
    let word = u16::from_le_bytes([bytes[0], bytes[1]]);
    match format {
        XRGB8888 => [bytes[2], bytes[1], bytes[0]],
        RGB565 => [word >> 11 << 3, word >> 5 << 2, word << 3].map(|channel| channel as u8),
        _ => [word >> 10 << 3, word >> 5 << 3, word << 3].map(|channel| channel as u8),
    }
}

extern "C" fn play_sample(_left: i16, _right: i16) {}

extern "C" fn play_samples(_samples: *const i16, count: usize) -> usize {
    count
}

extern "C" fn poll() {}

extern "C" fn button(port: c_uint, device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    let held = WIRES.with_borrow(|wires| wires.buttons);
    (port == 0 && device == JOYPAD && id < 16 && held >> id & 1 == 1).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs libretro-gambatte"]
    fn two_game_boys_read_their_own_buttons() {
        let mut rom = vec![0; 0x8000];
        // Select the buttons, then copy them to $C000 for ever.
        let program = [0x3E, 0x10, 0xE0, 0x00, 0xF0, 0x00, 0xEA, 0x00, 0xC0, 0x18, 0xF9];
        rom[0x100..][..program.len()].copy_from_slice(&program);
        let mut consoles = [(); 2].map(|()| Console::boot("gambatte", "a.gb", &rom));
        consoles[0].hold(&[Button::A]);
        let seen = consoles.each_mut().map(|console| (console.run(3).width, console.ram()[0] & 15));
        assert_eq!(seen, [(160, 14), (160, 15)]);
    }

    #[test]
    #[ignore = "needs libretro-nestopia"]
    fn a_nes_runs() {
        let mut rom = vec![0; 16 + 0x4000];
        rom[..5].copy_from_slice(b"NES\x1A\x01");
        rom[16..23].copy_from_slice(&[0xA9, 42, 0x85, 0x10, 0x4C, 0x04, 0xC0]);
        rom[16 + 0x3FFD] = 0xC0;
        let mut console = Console::boot("nestopia", "a.nes", &rom);
        assert_eq!((console.run(3).width, console.ram()[0x10]), (256, 42));
    }
}
