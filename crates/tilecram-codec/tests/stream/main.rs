//! The bare stream formats.

mod blocks;
mod decoders;
mod formats;
mod optimal;
mod oracles;
mod samples;
