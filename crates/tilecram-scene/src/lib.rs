//! Animations compiled for the Game Boy.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
