//! A table of flags as the keys of a TOML table, so that an option means the same in both places.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tilecram_assets::text::no_such;
use tilecram_core::toml_file::{BACKSLASH_ADVICE, Mistake, TomlFile};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::{Flag, Flags, Table};

const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";

#[derive(Clone, Debug)]
pub struct Key<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub value: &'a Spanned<DeValue<'a>>,
}

/// In the file's order.
pub fn keys<'a>(table: &'a DeTable<'a>) -> Vec<Key<'a>> {
    let key = |(name, value): (&'a Spanned<std::borrow::Cow<'a, str>>, _)| Key {
        name: name.get_ref(),
        span: name.span(),
        value,
    };
    let mut keys = Vec::from_iter(table.iter().map(key));
    keys.sort_by_key(|key| key.span.start);
    keys
}

impl<'a> Key<'a> {
    /// The keys of a table such as `example`.
    pub fn table(&self, file: &'a TomlFile, example: &str) -> Result<Keys<'a>, Mistake> {
        let wrong =
            || file.mistake(self.span.clone(), format!("expected a table, as in {example}"));
        let keys = self.value.get_ref().as_table().map(keys).ok_or_else(wrong)?;
        Ok(Keys { file, heading: self.span.clone(), keys })
    }

    /// Each value as it would be typed after a flag. A list has several, and a table has `KEY=VALUE` for each key.
    pub fn words(&self, file: &TomlFile) -> Result<Vec<String>, Mistake> {
        let word = |value: &Spanned<DeValue>| {
            let word = match value.get_ref() {
                DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                    return Err(file.mistake(value.span(), NOT_UTF8));
                }
                DeValue::String(text) => Some(text.to_string()),
                DeValue::Integer(number) => {
                    i64::from_str_radix(number.as_str(), number.radix()).ok().map(|n| n.to_string())
                }
                DeValue::Float(number) => Some(number.as_str().into()),
                _ => None,
            };
            word.ok_or_else(|| file.mistake(value.span(), "expected text in quotes, or a number"))
        };
        let pair = |key: Key| Ok(format!("{}={}", key.name, word(key.value)?));
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(word).collect(),
            DeValue::Table(table) => keys(table).into_iter().map(pair).collect(),
            _ => Ok(vec![word(self.value)?]),
        }
    }

    /// As written, with either kind of slash. They start from the file's folder.
    pub fn paths(&self, file: &TomlFile) -> Result<Vec<PathBuf>, Mistake> {
        // TOML reads "art\title.png" without complaint, as holding a tab.
        let path = |word: String| match word.contains(char::is_control) {
            true => Err(file.mistake(self.value.span(), BACKSLASH_ADVICE)),
            false => Ok(word.replace('\\', "/").into()),
        };
        self.words(file)?.into_iter().map(path).collect()
    }
}

/// Some keys of one table.
#[derive(Clone, Debug)]
pub struct Keys<'a> {
    pub file: &'a TomlFile,
    /// Blamed for what no single key caused.
    pub heading: Range<usize>,
    pub keys: Vec<Key<'a>>,
}

/// A key, its flag, and one of its values unless it is a switch that is on.
type Value<'a, 't, O> = (&'a Key<'a>, &'t Flag<O>, Option<String>);

impl Keys<'_> {
    /// Takes some keys out.
    pub fn take(&mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let keys = self.keys.extract_if(.., |key| is_wanted(key.name)).collect();
        Self { file: self.file, heading: self.heading.clone(), keys }
    }

    /// `others` are keys that the table may have besides, for suggestions.
    pub fn read<O: Flags>(&self, others: &[&str]) -> Result<O, Mistake> {
        self.read_with(others, &[])
    }

    /// The same, with `implied` flags and their values set too, where the options have them.
    pub fn read_with<O: Flags>(
        &self,
        others: &[&str],
        implied: &[(&str, Option<String>)],
    ) -> Result<O, Mistake> {
        let (table, mut options) = (O::table(), O::default());
        let stated = self
            .values(&table, others, self.file.folder())?
            .into_iter()
            .map(|(_, flag, value)| (flag, value));
        let implied =
            implied.iter().filter_map(|(name, value)| Some((table.find(name)?, value.clone())));
        let all = Vec::from_iter(stated.chain(implied));
        let is_given = |name: &&str| all.iter().any(|(flag, _)| flag.about.name == *name);
        for (Flag { about, set }, value) in &all {
            if let Some(other) = about.conflicts.iter().copied().find(is_given) {
                return Err(self
                    .blame(about.name, format!("`{}` cannot be used with `{other}`", about.name)));
            } else if let Some(other) =
                about.requires.filter(|other| table.find(other).is_some() && !is_given(other))
            {
                return Err(
                    self.blame(about.name, format!("`{}` needs the key `{other}`", about.name))
                );
            }
            let stored = match value {
                Some(list) if about.has_commas => {
                    list.split(',').try_for_each(|item| set(&mut options, Some(item.as_ref())))
                }
                _ => set(&mut options, value.as_ref().map(String::as_ref)),
            };
            stored.map_err(|message| self.blame(about.name, message))?;
        }
        Ok(options)
    }

    /// What the keys say, with paths starting from `folder`.
    pub fn values<'t, O: 'static>(
        &self,
        table: &'t Table<O>,
        others: &[&str],
        folder: &Path,
    ) -> Result<Vec<Value<'_, 't, O>>, Mistake> {
        let mut all = Vec::new();
        for key in &self.keys {
            let unknown = || {
                self.file.mistake(
                    key.span.clone(),
                    no_such(
                        "key",
                        key.name,
                        others.iter().copied().chain(table.names().map(|name| name as &str)),
                    ),
                )
            };
            let flag = table.find(key.name).ok_or_else(unknown)?;
            let (about, wrong) = (&flag.about, |message| Err(self.blame(key.name, message)));
            let values = match key.value.get_ref().as_bool() {
                Some(is_on) if about.value_name.is_none() || about.may_be_bare => {
                    all.extend(is_on.then_some((key, flag, None)));
                    continue;
                }
                _ if about.value_name.is_none() => {
                    return wrong("expected true or false, without quotes");
                }
                _ if about.needs_quotes && !key.value.get_ref().is_str() => {
                    return wrong("expected text in quotes");
                }
                _ if about.is_path => key
                    .paths(self.file)?
                    .iter()
                    .map(|path| folder.join(path).display().to_string())
                    .collect(),
                _ => key.words(self.file)?,
            };
            if values.len() != 1 && !about.repeats {
                return wrong("expected one value");
            }
            all.extend(values.into_iter().map(|value| (key, flag, Some(value))));
        }
        Ok(all)
    }

    /// Shows a message at a key's value, or at the heading if there is no such key.
    pub fn blame(&self, name: &str, message: impl Display) -> Mistake {
        let key = self.keys.iter().find(|key| key.name == name);
        self.file.mistake(key.map_or(self.heading.clone(), |key| key.value.span()), message)
    }

    pub fn missing(&self, name: &str) -> Mistake {
        self.blame(name, format!("the key `{name}` is missing"))
    }
}

/// Spells the flags in a command's message as keys.
pub fn as_keys(message: &str) -> String {
    let spaced = format!(" {message}");
    let mut pieces = spaced.split(" --");
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, piece| {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len());
        match piece.split_at(end) {
            ("" | "json", _) => format!("{text} --{piece}"),
            (key, rest) => format!("{text} `{key}`{rest}"),
        }
    });
    text[1..].into()
}

#[cfg(test)]
mod tests {
    use tilecram_assets::files::MemoryFiles;

    use super::*;

    #[derive(Default)]
    struct Sample(PathBuf);

    impl Flags for Sample {
        fn table() -> Table<Self> {
            Table::new([Flag::<Self>::path("picture FILE", |it, path| it.0 = path)])
        }
    }

    fn picture(bytes: impl AsRef<[u8]>) -> Result<PathBuf, String> {
        let files = MemoryFiles::from_iter([("a.toml", bytes.as_ref())]);
        let file = TomlFile::read(&files, "a.toml".as_ref()).unwrap();
        let read = |table: Spanned<DeTable>| {
            Keys { file: &file, heading: 0..0, keys: keys(table.get_ref()) }.read(&[])
        };
        file.table(1).and_then(read).map(|Sample(path)| path).map_err(|mistake| mistake.to_string())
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
