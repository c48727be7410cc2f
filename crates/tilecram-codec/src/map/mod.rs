//! Screens of cells to the smallest data and decoder.
