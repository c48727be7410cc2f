//! The user's words to the compiler's typed options. The program and the page in the browser both read them here, so
//! that a flag or a manifest means the same in each.
//!
//! Internal to `tilecram`.

pub mod commands;
pub mod flags;
pub mod manifest;
