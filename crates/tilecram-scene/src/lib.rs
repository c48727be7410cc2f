//! Compiles an animation to a scene that a Game Boy plays exactly.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! [`compile`] takes [`Footage`] through these steps:
//!
//! | module | makes |
//! |---|---|
//! | `recover` | Layers from pixels: scrolling, the window, cells, sprites and fades. |
//! | `plan` | A slot for everything, and a lifetime for each write to video RAM. |
//! | `schedule` | The frame in which each write is made. |
//! | `stream` | Packed bytes, in banks. |
//! | `player` | The SM83 code that reads them. |
//! | `prove` | The frames that the two draw on a model of the console, compared with the footage. |
//! | `ration` | Cheaper layers for the frames that proved to be too much, if the user allows them. |

mod compile;
mod console;
mod error;
mod flaw;
mod footage;
mod interner;
mod metronome;
mod palette;
mod plan;
mod player;
mod prove;
mod ration;
mod recover;
mod scene;
mod schedule;
mod screen;
mod stream;
mod tile;

pub use compile::{Options, compile};
pub use console::{Console, Reserve};
pub use error::Error;
pub use flaw::{Flaw, Limit};
pub use footage::{Declared, Footage, MAX_FRAMES, MAX_PICTURES};
pub use metronome::Metronome;
pub use prove::STACK_BYTES;
pub use scene::{Bank, Scene, Snapshot, Stay};
pub use screen::{SCREEN, Screen, screen};
pub use stream::BANK_BYTES;
