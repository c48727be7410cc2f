//! The TOML files that users write and keep. Each states its `version`, and a mistake is shown in place.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::DeTable;

use crate::inputs::{self, ReadError};

const MAX_BYTES: usize = 4 << 20;
/// The most characters shown on either side of the start of a mistake.
const SHOWN: usize = 80;
pub const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";
const BACKSLASH_ADVICE: &str =
    "between double quotes a backslash starts an escape; write / in paths, or use single quotes";

#[derive(Debug)]
pub struct TomlFile {
    path: PathBuf,
    text: String,
}

/// `FILE:LINE:COLUMN: message`, then that line with the place marked.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

impl TomlFile {
    /// The text is UTF-8, or whatever its byte-order mark says.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::read_up_to(path, MAX_BYTES)
    }

    pub fn read_up_to(path: &Path, limit: usize) -> Result<Self, ReadError> {
        let bytes = inputs::read(path, limit)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: path.into(), text })
    }

    /// Checks that `version` is from 1 to `newest`, and gives the other keys to `T`, which should deny unknown ones.
    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T, Mistake> {
        let table = toml::de::Deserializer::from(self.table(newest)?);
        T::deserialize(table).map_err(|error| self.explain(&error))
    }

    /// The same check, and then the other keys as they are.
    pub fn table(&self, newest: u32) -> Result<Spanned<DeTable<'_>>, Mistake> {
        let mut table = DeTable::parse(&self.text).map_err(|error| self.explain_syntax(&error))?;
        // The version comes first, since a newer file may well have keys that are unknown here.
        let Some(version) = table.get_mut().remove("version") else {
            let advice = format!("the file must start with `version = {newest}`");
            return Err(self.mistake(0..0, advice));
        };
        let digits = version.get_ref().as_integer().map(|number| number.as_str());
        match digits.or(version.get_ref().as_str()).and_then(|digits| digits.parse().ok()) {
            Some(number) if (1..=newest).contains(&number) => Ok(table),
            Some(number @ 1..) => Err(self.mistake(
                version.span(),
                format!(
                    "this tilecram reads up to version {newest}; update it to read version {number}"
                ),
            )),
            _ => Err(self.mistake(version.span(), format!("expected `version = {newest}`"))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The folder that the file's paths start from.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// `span` comes from a [`toml::Spanned`] value of this file.
    pub fn mistake(&self, span: Range<usize>, message: impl Display) -> Mistake {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(span.start));
        let line = before.matches('\n').count() + 1;
        let left = Vec::from_iter(before.rsplit('\n').next().unwrap_or_default().chars());
        let column = left.len() + 1;
        let left = &left[left.len().saturating_sub(SHOWN)..];
        let right =
            Vec::from_iter(after.lines().next().unwrap_or_default().char_indices().take(SHOWN));
        let marked = right.iter().take_while(|(at, _)| *at < span.len()).count();
        let characters = left.iter().copied().chain(right.iter().map(|&(_, character)| character));
        let shown = String::from_iter(characters.map(|c| if c.is_control() { ' ' } else { c }));
        let marks = " ".repeat(left.len()) + &"^".repeat(marked.max(1));
        let path = self.path.display();
        Mistake(format!("{path}:{line}:{column}: {message}\n{line:5} | {shown}\n      | {marks}"))
    }

    /// Text that is pasted from a web page has characters that only look right.
    fn explain_syntax(&self, error: &toml::de::Error) -> Mistake {
        let span = error.span().unwrap_or(0..0);
        let blamed = self.text.get(span.start..).unwrap_or_default().char_indices();
        let lookalike =
            blamed.take_while(|&(at, _)| at <= span.len()).find_map(|(at, character)| {
                let (what, remedy) = match character {
                    '“' | '”' | '„' | '‘' | '’' => {
                        ("a curly quote", "type \" in its place")
                    }
                    '\u{200B}' | '\u{FEFF}' => ("an invisible character", "delete it"),
                    '\u{80}'.. if character.is_whitespace() => {
                        ("a special space", "type a plain one")
                    }
                    _ => return None,
                };
                let (start, code) = (span.start + at, u32::from(character));
                Some(
                    self.mistake(
                        start..start + 1,
                        format!("this is {what}, U+{code:04X}; {remedy}"),
                    ),
                )
            });
        lookalike.unwrap_or_else(|| self.explain(error))
    }

    fn explain(&self, error: &toml::de::Error) -> Mistake {
        let (span, message) = (error.span().unwrap_or(0..0), error.message());
        // Serde gives the wrong word and the right ones only as text, each between backticks.
        let mut words = message.split('`').skip(1).step_by(2);
        let unknown = [("unknown field", "key"), ("unknown variant", "choice")]
            .into_iter()
            .find(|(start, _)| message.starts_with(start));
        match (unknown, words.next()) {
            (Some((_, kind)), Some(word)) => self.mistake(span, no_such(kind, word, words)),
            (_, Some(key)) if message.starts_with("missing field") => {
                self.mistake(span, format!("the key `{key}` is missing"))
            }
            _ if ["missing escaped", "too few unicode"]
                .iter()
                .any(|it| message.starts_with(it)) =>
            {
                self.mistake(span, BACKSLASH_ADVICE)
            }
            _ => self.mistake(span, message),
        }
    }
}

/// Says that `word` is no known `kind`, and names the likely one, or else all.
pub fn no_such<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (known, lower) = (Vec::from_iter(known), word.to_lowercase());
    let distances = known.iter().map(|other| (strsim::damerau_levenshtein(&lower, other), other));
    match distances.min_by_key(|&(distance, _)| distance) {
        Some((distance, likely)) if distance <= likely.len().div_ceil(3) => {
            format!("there is no {kind} `{word}`; did you mean `{likely}`?")
        }
        _ => format!("there is no {kind} `{word}`; expected one of {}", known.join(", ")),
    }
}

/// For `deserialize_with`: reads a string or an integer with a flag's parser, so that keys mean what flags do.
pub fn parsed<'de, D: Deserializer<'de>, T, E: Display>(
    value: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    struct Visitor<F>(F);

    impl<T, E: Display, F: FnOnce(&str) -> Result<T, E>> de::Visitor<'_> for Visitor<F> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("text in quotes, or a whole number")
        }

        fn visit_str<Failure: de::Error>(self, text: &str) -> Result<T, Failure> {
            self.0(text).map_err(Failure::custom)
        }

        fn visit_i64<Failure: de::Error>(self, number: i64) -> Result<T, Failure> {
            self.visit_str(&number.to_string())
        }
    }

    value.deserialize_any(Visitor(parse))
}

/// A path as written in a file, with either kind of slash. Join it to [`TomlFile::folder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenPath(pub PathBuf);

impl WrittenPath {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        // TOML reads "art\title.png" without complaint, as holding a tab.
        if text.contains(char::is_control) {
            Err(BACKSLASH_ADVICE)
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            Err(NOT_UTF8)
        } else {
            Ok(Self(text.replace('\\', "/").into()))
        }
    }
}

impl<'de> Deserialize<'de> for WrittenPath {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        parsed(value, Self::parse)
    }
}

#[cfg(test)]
mod tests {
    use tilecram_testkit::Scratch;

    use super::*;

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        picture: WrittenPath,
    }

    fn picture(bytes: impl AsRef<[u8]>) -> Result<PathBuf, String> {
        let mut file = TomlFile::read(&Scratch::default().write("a.toml", bytes)).unwrap();
        file.path = "a.toml".into();
        file.parse(1).map(|sample: Sample| sample.picture.0).map_err(|mistake| mistake.0)
    }

    #[test]
    fn files_saved_on_windows_are_read() {
        let text = "\u{FEFF}version = 1\r\npicture = 'art\\é.png'\r\n";
        let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(picture(bytes).unwrap(), Path::new("art/é.png"));
        }
        assert!(picture(b"version = 1\npicture = '\xE9.png'").unwrap_err().contains("as UTF-8"));
    }

    #[test]
    fn typed_and_pasted_text_is_read_or_its_fault_is_named() {
        assert_eq!(picture("version = '1'\rpicture = 'a'\r").unwrap(), Path::new("a"));
        for (line, message) in [
            ("picture =\u{A0}'a'", "2:10: this is a special space, U+00A0"),
            ("picture\u{A0}= 'a'", "2:8: this is a special space"),
            ("\u{200B}picture = 'a'", "2:1: this is an invisible character"),
            ("picture = “a”", "2:11: this is a curly quote"),
        ] {
            let error = picture(format!("version = 1\n{line}")).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn backslashes_in_double_quotes_are_explained() {
        for path in [r"art\title.png", r"art\sea.png", r"C:\Users\a.png"] {
            let error = picture(format!("version = 1\npicture = \"{path}\"")).unwrap_err();
            assert!(error.starts_with("a.toml:2:") && error.contains("single quotes"), "{error}");
        }
    }

    #[test]
    fn a_misspelt_key_is_shown_in_place() {
        assert_eq!(
            picture("version = 1\r\n  pictrue = 'a'\r\n").unwrap_err(),
            "a.toml:2:3: there is no key `pictrue`; did you mean `picture`?\n    \
             2 |   pictrue = 'a'\n      |   ^^^^^^^"
        );
    }

    #[test]
    fn the_version_is_checked_before_the_keys() {
        assert!(picture("version = 2\nnovelty = 1").unwrap_err().contains("update it"));
        for text in ["picture = 'a'", "version = 0", "version = 'one'"] {
            assert!(picture(text).unwrap_err().contains("`version = 1`"));
        }
    }
}
