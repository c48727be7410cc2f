//! Levels: tile layers and entities.
