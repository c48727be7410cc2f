//! Bare streams in the established formats.
