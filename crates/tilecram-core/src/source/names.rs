//! Turns the user's names into symbols, and keeps them apart.

use std::collections::HashMap;

use tilecram_asm::symbol;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{first:?} and {second:?} would both become the symbol {symbol}; rename one of them")]
pub struct Clash {
    first: String,
    second: String,
    symbol: String,
}

/// The symbols given out for one source file. Asking twice for the same name gives the same symbol.
#[derive(Debug, Default)]
pub struct Symbols {
    /// The name behind each symbol.
    names: HashMap<String, String>,
}

impl Symbols {
    /// `TYPE_BIG_BAT` for the group `TYPE` and the name `Big bat`.
    pub fn constant(&mut self, group: &str, name: &str) -> Result<String, Clash> {
        self.claim(joined(group, name).to_ascii_uppercase(), name)
    }

    /// `layer_sea_bed` for the group `layer` and the name `Sea bed`.
    pub fn label(&mut self, group: &str, name: &str) -> Result<String, Clash> {
        self.claim(joined(group, name).to_ascii_lowercase(), name)
    }

    fn claim(&mut self, symbol: String, name: &str) -> Result<String, Clash> {
        let first = self.names.entry(symbol.clone()).or_insert_with(|| name.into());
        if first == name {
            Ok(symbol)
        } else {
            Err(Clash { first: first.clone(), second: name.into(), symbol })
        }
    }
}

/// The group keeps a name such as `a` or `hl` from being taken for a register.
fn joined(group: &str, name: &str) -> String {
    format!("{group}_{}", symbol(name).trim_start_matches('_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_names_for_one_symbol_are_an_error() {
        let mut symbols = Symbols::default();
        for _ in 0..2 {
            assert_eq!(symbols.constant("TYPE", "Big bat").unwrap(), "TYPE_BIG_BAT");
        }
        assert_eq!(symbols.label("layer", "1 up").unwrap(), "layer_1_up");
        assert_eq!(
            symbols.constant("TYPE", "big-bat").unwrap_err().to_string(),
            r#""Big bat" and "big-bat" would both become the symbol TYPE_BIG_BAT; rename one of them"#
        );
    }
}
