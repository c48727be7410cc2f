//! Pixel formats, palettes, tiles and sprites.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
