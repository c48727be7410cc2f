//! The machines that demos and example games are booted on.
