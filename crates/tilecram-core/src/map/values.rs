//! Turns the values of a property into numbers, and its words into constants.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use tilecram_assets::level::Value;

use super::tables::Constant;
use tilecram_assets::text::listed;
use tilecram_assets::text::{self, ValueError};

/// What a byte or a word can hold, signed or not.
const RANGE: std::ops::RangeInclusive<f64> = -32768.0..=65535.0;

#[derive(Debug, thiserror::Error)]
#[error("{property} is {value}, and only whole numbers from -32768 to 65535 can be stored")]
pub struct Unstorable {
    property: String,
    value: f64,
}

/// The number that a word stands for. It parses from `WORD=N`.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub word: String,
    pub number: u8,
}

impl FromStr for Numbered {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (word, number) =
            text.rsplit_once('=').ok_or("expected a word and a number, such as Bat=3")?;
        let number = text::number(number).map_err(|error: ValueError| error.to_string())?;
        Ok(Self { word: word.trim().into(), number })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("--number: nothing that is stored is called {wanted:?}; the words are {known}")]
pub struct UnknownWord {
    wanted: String,
    known: String,
}

/// Catches a mistyped word, which would otherwise leave the real one with some other number.
pub fn check_given(given: &[Numbered], constants: &[Constant]) -> Result<(), UnknownWord> {
    let known: BTreeSet<_> = constants.iter().filter_map(Constant::word).collect();
    match given.iter().find(|given| !known.contains(given.word.as_str())) {
        Some(given) => Err(UnknownWord { wanted: given.word.clone(), known: listed(known) }),
        None => Ok(()),
    }
}

/// The number of each word that a property takes.
pub struct Words<'a> {
    property: &'a str,
    numbers: BTreeMap<&'a str, i32>,
}

impl<'a> Words<'a> {
    /// Words take the numbers that the user gave them, and then in alphabetical order the free ones from `first`.
    pub fn new(
        property: &'a str,
        values: impl IntoIterator<Item = &'a Value>,
        given: &[Numbered],
        first: i32,
    ) -> Self {
        let (mut numbers, mut taken, mut words) =
            (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for value in values {
            match value {
                Value::Number(number) => drop(taken.insert(*number as i32)),
                Value::Text(word) if word.is_empty() => {}
                Value::Text(word) => drop(words.insert((word.to_lowercase(), word.as_str()))),
            }
        }
        for (_, word) in &words {
            if let Some(given) = given.iter().rfind(|given| given.word == *word) {
                numbers.insert(*word, given.number.into());
                taken.insert(given.number.into());
            }
        }
        words.retain(|(_, word)| !numbers.contains_key(word));
        let free = (first..).filter(|number| !taken.contains(number));
        numbers.extend(words.into_iter().map(|(_, word)| word).zip(free));
        Self { property, numbers }
    }

    /// A property that is missing or blank is 0.
    pub fn number(&self, value: Option<&Value>) -> Result<i32, Unstorable> {
        let value = match value {
            None => 0.0,
            Some(Value::Number(number)) => *number,
            Some(Value::Text(word)) => self.numbers.get(word.as_str()).copied().unwrap_or(0).into(),
        };
        if value.fract() == 0.0 && RANGE.contains(&value) {
            Ok(value as i32)
        } else {
            Err(Unstorable { property: self.property.into(), value })
        }
    }

    /// As in `COLLISION_SOLID`.
    pub fn constants(&self) -> impl Iterator<Item = Constant> {
        self.numbers.iter().map(|(word, &number)| Constant::for_word(self.property, word, number))
    }
}
