//! Constants and lookup tables that go beside the decoder, named after the user's own words.

use std::collections::HashMap;

use tilecram_asm::{Module, Section};
use tilecram_codec::map::portable::numbers;

use crate::source::{Clash, Symbols, symbol};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Clash(#[from] Clash),
    #[error("{symbol} would be both {} and {}; settle it with --number {word}=N", values.0, values.1)]
    TwoValues { symbol: String, word: String, values: (i32, i32) },
}

/// `GROUP_NAME`.
#[derive(Clone, Debug)]
pub struct Constant {
    group: String,
    name: String,
    value: i32,
    is_word: bool,
}

impl Constant {
    pub fn new(group: &str, name: &str, value: i32) -> Self {
        Self { group: symbol(group), name: name.into(), value, is_word: false }
    }

    /// For a word that `property` takes.
    pub fn for_word(property: &str, word: &str, value: i32) -> Self {
        Self { is_word: true, ..Self::new(property, word, value) }
    }

    /// The user's own word, if it is one that a property takes.
    pub fn word(&self) -> Option<&str> {
        self.is_word.then_some(&self.name)
    }
}

/// Tiles and entities may share a property, and then a word of it is defined once.
pub fn define(constants: &[Constant], symbols: &mut Symbols) -> Result<Module, Error> {
    let (mut module, mut defined) = (Module::default(), HashMap::new());
    for &Constant { ref group, ref name, value, .. } in constants {
        let symbol = symbols.constant(group, name)?;
        match defined.insert(symbol.clone(), value) {
            None => _ = module.constant(&symbol, value),
            Some(first) if first == value => {}
            Some(first) => {
                return Err(Error::TwoValues {
                    symbol,
                    word: name.clone(),
                    values: (first, value),
                });
            }
        }
    }
    Ok(module)
}

/// `group_name`: bytes, or words if any entry needs them.
#[derive(Clone, Debug)]
pub struct Table {
    group: &'static str,
    name: String,
    entries: Vec<i32>,
}

impl Table {
    pub fn new(group: &'static str, name: &str, entries: Vec<i32>) -> Self {
        Self { group, name: name.into(), entries }
    }

    pub fn module(&self, symbols: &mut Symbols) -> Result<Module, Error> {
        let (name, mut module) = (symbols.label(self.group, &self.name)?, Module::default());
        let are_words = !fit_bytes(self.entries.iter().copied());
        module
            .blank()
            .section(Section::Tables)
            .public_label(&name)
            .numbers(&self.entries, are_words);
        Ok(module)
    }

    /// As an array in C: its type and name, its entries, and its size in bytes.
    pub fn in_c(&self, prefix: &str) -> Result<(String, String, usize), Error> {
        let name = Symbols::default().label(self.group, &self.name)?;
        let bits = if fit_bytes(self.entries.iter().copied()) { 8 } else { 16 };
        let is_signed = self.entries.iter().any(|&entry| entry < 0);
        // Words may mix negative numbers with those over 32767, which then wrap as they do in assembly.
        let wrapped = |&entry: &i32| if is_signed { (entry as i16).into() } else { entry };
        let (sign, count) = (if is_signed { "" } else { "u" }, self.entries.len());
        let array = format!("const {sign}int{bits}_t {prefix}_{name}[{count}]");
        Ok((array, numbers(self.entries.iter().map(wrapped)), bits / 8 * count))
    }
}

/// Whether all the numbers are bytes: all signed, or all unsigned.
pub fn fit_bytes(mut numbers: impl Iterator<Item = i32> + Clone) -> bool {
    numbers.clone().all(|n| u8::try_from(n).is_ok()) || numbers.all(|n| i8::try_from(n).is_ok())
}
