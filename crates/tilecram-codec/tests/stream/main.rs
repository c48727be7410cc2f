//! The bare stream formats.

mod blocks;
mod decoders;
mod formats;
mod oracles;
mod samples;
