//! The machines that demos and example games are booted on, all in other people's emulators.

mod mame;
mod sight;

pub use self::sight::Art;
use crate::libretro::{Button, Console, Screen};

/// Frames that a key is held for.
const HOLD: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    /// Space, or the first button.
    Fire,
}

/// Boots `file` on a target and presses each key in turn. The result is the picture before the first key and after
/// each. The program has `patience` frames to answer a key, and three times that to start.
pub fn play(target: &str, file: &[u8], keys: &[Key], patience: usize) -> Vec<Screen> {
    let core = match target {
        "gb" | "gbc" => "gambatte",
        "nes" => "nestopia",
        _ => return mame::play(target, file, keys, patience),
    };
    let mut console = Console::boot(core, &format!("a.{target}"), file);
    let mut screens = vec![console.run(3 * patience)];
    for &key in keys {
        console.hold(&[
            [Button::Left, Button::Right, Button::Up, Button::Down, Button::A][key as usize]
        ]);
        console.run(HOLD);
        console.hold(&[]);
        screens.push(console.run(patience));
    }
    screens
}
