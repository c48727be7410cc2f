//! The bare stream formats.

mod decoders;
mod formats;
mod samples;
