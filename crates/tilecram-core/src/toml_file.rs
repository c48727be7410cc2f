//! The TOML files that users write and keep. Each states its `version`, and a mistake is shown in place.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeTable;

use tilecram_assets::FileSource;
use tilecram_assets::files::{self, ReadError};

const MAX_BYTES: usize = 4 << 20;
/// The most characters shown on either side of the start of a mistake.
const SHOWN: usize = 80;
pub const BACKSLASH_ADVICE: &str =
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
    pub fn read(files: &dyn FileSource, path: &Path) -> Result<Self, ReadError> {
        Self::read_up_to(files, path, MAX_BYTES)
    }

    pub fn read_up_to(
        source: &dyn FileSource,
        path: &Path,
        limit: usize,
    ) -> Result<Self, ReadError> {
        let bytes = files::read(source, path, limit)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: path.into(), text })
    }

    /// Checks that `version` is from 1 to `newest`, and gives the other keys to `T`.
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
        let is_escape =
            ["missing escaped", "too few unicode"].iter().any(|it| message.starts_with(it));
        self.mistake(span, if is_escape { BACKSLASH_ADVICE } else { message })
    }
}
