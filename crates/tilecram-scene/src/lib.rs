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
//! | `lists` | The changes to registers, palettes and sprites from each picture to the next. |
//! | `schedule` | The frame in which each write is made. |
//! | `stream` | Packed bytes, in banks. |
//! | `player` | The SM83 code that reads them. |
//! | `prove` | The frames that the two draw on a model of the console, compared with the footage. |
//! | `rate_control` | Cheaper layers for the frames that proved to be too much, if the user allows them. |

mod buffer;
mod compile;
mod console;
mod encoded;
mod error;
mod flaw;
mod footage;
mod frame_timer;
mod game_box;
mod interner;
mod lists;
mod packed_screen;
mod palette;
mod plan;
mod player;
mod prove;
mod rate_control;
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
pub use footage::{Footage, LayerHints, LengthError, MAX_FRAMES, MAX_PICTURES};
pub use frame_timer::FrameTimer;
pub use game_box::{BoxError, GameBox};
pub use packed_screen::PackedScreen;
pub use plan::BANK_SLOTS;
pub use player::{Bank, Player};
pub use prove::STACK_BYTES;
pub use scene::{Scene, Snapshot, TileLoad};
pub use screen::{SCREEN, Screen, screen};
pub use stream::{BANK_BYTES, Part};
