//! Bootable demos.
