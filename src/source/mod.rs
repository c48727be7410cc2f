//! A program as files for the user's toolchain.
