//! Pictures, clips and palettes.
