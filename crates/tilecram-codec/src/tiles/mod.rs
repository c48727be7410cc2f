//! Tile data, rearranged so that it packs smaller.
