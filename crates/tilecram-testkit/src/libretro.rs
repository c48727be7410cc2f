//! Whole machines, from the libretro cores that Debian packages.
