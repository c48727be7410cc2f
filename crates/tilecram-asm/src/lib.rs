//! Assembles, prints and runs code for the Z80, 6502 and SM83.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

mod cpu;

pub use cpu::{Cpu, Dialect};
