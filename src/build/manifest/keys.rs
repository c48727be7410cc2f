//! Reads a table's keys as a command's flags, so that an option means the same in both places.

use std::any::TypeId;
use std::error::Error as _;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::toml_file::{Mistake, NOT_UTF8, TomlFile, WrittenPath, no_such};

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
    pub fn table(&self, file: &TomlFile, example: &str) -> Result<Vec<Key<'a>>, Mistake> {
        let wrong =
            || file.mistake(self.span.clone(), format!("expected a table, as in {example}"));
        self.value.get_ref().as_table().map(keys).ok_or_else(wrong)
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

    /// As written, so they start from the file's folder.
    pub fn paths(&self, file: &TomlFile) -> Result<Vec<PathBuf>, Mistake> {
        let path = |word: String| {
            let path = WrittenPath::parse(&word).map(|path| path.0);
            path.map_err(|advice| file.mistake(self.value.span(), advice))
        };
        self.words(file)?.into_iter().map(path).collect()
    }
}

/// One table of a file, and the command whose flags it sets.
pub struct Reader<'a> {
    pub file: &'a TomlFile,
    /// Blamed for what no single key caused.
    pub heading: Range<usize>,
    pub command: Command,
    /// Keys that the table may have besides the flags, for suggestions.
    pub others: &'a [&'a str],
}

impl Reader<'_> {
    pub fn flag(&self, name: &str) -> Option<&Arg> {
        self.command.get_arguments().find(|arg| {
            arg.get_long() == Some(name)
                || arg.get_all_aliases().is_some_and(|all| all.contains(&name))
        })
    }

    /// The command line that `keys` stand for, with paths starting from `folder`.
    pub fn line(&self, keys: &[Key], folder: &Path) -> Result<Vec<String>, Mistake> {
        let words = keys.iter().map(|key| self.words(key, folder));
        Ok(words.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn words(&self, key: &Key, folder: &Path) -> Result<Vec<String>, Mistake> {
        let Some(flag) = self.flag(key.name) else {
            let known = self.command.get_arguments().filter_map(Arg::get_long);
            let message = no_such("key", key.name, self.others.iter().copied().chain(known));
            return Err(self.file.mistake(key.span.clone(), message));
        };
        let wrong = |message| Err(self.file.mistake(key.value.span(), message));
        let is_switch = !flag.get_action().takes_values();
        let may_be_bare =
            is_switch || flag.get_num_args().is_some_and(|range| range.min_values() == 0);
        let values = match key.value.get_ref().as_bool() {
            Some(on) if may_be_bare => {
                return Ok(Vec::from_iter(on.then(|| format!("--{}", key.name))));
            }
            _ if is_switch => return wrong("expected true or false, without quotes"),
            _ if flag.get_value_parser().type_id() == TypeId::of::<PathBuf>() => {
                let paths = key.paths(self.file)?;
                paths.iter().map(|path| folder.join(path).display().to_string()).collect()
            }
            _ => key.words(self.file)?,
        };
        if values.len() != 1 && !matches!(flag.get_action(), ArgAction::Append) {
            return wrong("expected one value");
        }
        Ok(values.iter().map(|value| format!("--{}={value}", key.name)).collect())
    }

    /// `keys` and then `rest`, which is more of the command line.
    pub fn matches(&self, keys: &[Key], rest: &[String]) -> Result<ArgMatches, Mistake> {
        let line = [&self.line(keys, self.file.folder())?[..], rest].concat();
        let command = self.command.clone().no_binary_name(true).disable_help_flag(true);
        command.try_get_matches_from(line).map_err(|error| self.explain(&error, keys))
    }

    pub fn args<A: clap::FromArgMatches>(&self, matches: &ArgMatches) -> Result<A, Mistake> {
        A::from_arg_matches(matches).map_err(|error| self.explain(&error, &[]))
    }

    fn explain(&self, error: &clap::Error, keys: &[Key]) -> Mistake {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        // Clap names a flag as in `--screen <WxH>`.
        let name = |kind| {
            context(kind)
                .trim_start_matches('-')
                .split([' ', '[', '=', ','])
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let blamed = name(ContextKind::InvalidArg);
        let message = match (error.kind(), error.source()) {
            (_, Some(cause)) => cause.to_string(),
            (ErrorKind::InvalidValue, _) if !context(ContextKind::ValidValue).is_empty() => {
                let choices = context(ContextKind::ValidValue);
                no_such("choice", &context(ContextKind::InvalidValue), choices.split(", "))
            }
            (ErrorKind::ArgumentConflict, _) => {
                format!("`{blamed}` cannot be used with `{}`", name(ContextKind::PriorArg))
            }
            (ErrorKind::MissingRequiredArgument, _) => format!("the key `{blamed}` is missing"),
            (kind, _) => kind.to_string(),
        };
        let key = keys.iter().find(|key| key.name == blamed);
        self.file.mistake(key.map_or(self.heading.clone(), |key| key.value.span()), message)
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
