//! What a row of a table of flags holds.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use tilecram_assets::text::no_such;

/// Options that flags and keys can set.
pub trait Flags: Default + 'static {
    fn table() -> Table<Self>;
}

/// In the order that help lists them.
pub struct Table<O>(pub Vec<Flag<O>>);

/// Stores a flag's value, or its presence if it has none. The error says what was expected.
type Setter<O> = Arc<dyn Fn(&mut O, Option<&OsStr>) -> Result<(), String> + Send + Sync>;

pub struct Flag<O> {
    pub about: About,
    pub set: Setter<O>,
}

/// All of a row that does not depend on the type of the options.
#[derive(Clone, Default)]
pub struct About {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    /// None for a switch.
    pub value_name: Option<&'static str>,
    pub help: &'static str,
    pub heading: Option<&'static str>,
    pub choices: Vec<&'static str>,
    pub is_path: bool,
    /// A TOML number would lose its leading zeros.
    pub needs_quotes: bool,
    pub may_be_bare: bool,
    pub repeats: bool,
    pub has_commas: bool,
    pub requires: Option<&'static str>,
    pub conflicts: &'static [&'static str],
}

impl<O: 'static> Flag<O> {
    pub fn switch(name: &'static str, set: fn(&mut O) -> &mut bool) -> Self {
        Self::new(name, move |options, _| {
            *set(options) = true;
            Ok(())
        })
    }

    /// `usage` is the name and the value's name, as in `screen WxH`.
    pub fn value<T: 'static, E: Display + 'static>(
        usage: &'static str,
        parse: fn(&str) -> Result<T, E>,
        set: fn(&mut O, T),
    ) -> Self {
        Self::text(usage, move |options, text| {
            set(options, parse(text).map_err(|error| error.to_string())?);
            Ok(())
        })
    }

    /// Any text.
    pub fn name(usage: &'static str, set: fn(&mut O, String)) -> Self {
        Self::value(usage, str::parse, set)
    }

    pub fn path(usage: &'static str, set: fn(&mut O, PathBuf)) -> Self {
        let flag = Self::new(usage, move |options, path| {
            set(options, path.unwrap_or_default().into());
            Ok(())
        });
        flag.with(|about| about.is_path = true)
    }

    /// One of some words, in any letter case.
    pub fn choice<T: Copy + Send + Sync + 'static>(
        usage: &'static str,
        choices: &[(&'static str, T)],
        set: fn(&mut O, T),
    ) -> Self {
        let (names, choices) = (choices.iter().map(|choice| choice.0).collect(), choices.to_vec());
        let flag = Self::text(usage, move |options, text| {
            let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            let unknown = || no_such("choice", text, choices.iter().map(|choice| choice.0));
            set(options, found.ok_or_else(unknown)?.1);
            Ok(())
        });
        flag.with(|about| about.choices = names)
    }

    /// The value may be left out, and `set` is then called.
    pub fn or_bare(self, set: fn(&mut O)) -> Self {
        let with_value = self.set;
        let set: Setter<O> = Arc::new(move |options, value| {
            if value.is_none() {
                set(options);
            }
            value.map_or(Ok(()), |_| with_value(options, value))
        });
        Self { set, about: About { may_be_bare: true, ..self.about } }
    }

    pub fn help(self, help: &'static str) -> Self {
        self.with(|about| about.help = help)
    }

    pub fn alias(self, alias: &'static str) -> Self {
        self.with(|about| about.alias = Some(alias))
    }

    /// It may be given several times, or as a list in TOML.
    pub fn repeats(self) -> Self {
        self.with(|about| about.repeats = true)
    }

    /// The same, and one value may be several with commas between.
    pub fn with_commas(self) -> Self {
        self.repeats().with(|about| about.has_commas = true)
    }

    pub fn quoted(self) -> Self {
        self.with(|about| about.needs_quotes = true)
    }

    pub fn requires(self, other: &'static str) -> Self {
        self.with(|about| about.requires = Some(other))
    }

    pub fn conflicts(self, others: &'static [&'static str]) -> Self {
        self.with(|about| about.conflicts = others)
    }

    fn with(mut self, change: impl FnOnce(&mut About)) -> Self {
        change(&mut self.about);
        self
    }

    fn text(
        usage: &'static str,
        set: impl Fn(&mut O, &str) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self::new(usage, move |options, value| {
            set(options, value.unwrap_or_default().to_str().ok_or("expected UTF-8 text")?)
        })
    }

    fn new(
        usage: &'static str,
        set: impl Fn(&mut O, Option<&OsStr>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let (name, value_name) = usage.split_once(' ').map_or((usage, None), |(a, b)| (a, Some(b)));
        Self { about: About { name, value_name, ..About::default() }, set: Arc::new(set) }
    }
}

impl<O: 'static> Table<O> {
    pub fn new(flags: impl IntoIterator<Item = Flag<O>>) -> Self {
        Self(flags.into_iter().collect())
    }

    /// A table whose flags help lists under a heading.
    pub fn headed(heading: &'static str, flags: impl IntoIterator<Item = Flag<O>>) -> Self {
        Self::new(flags.into_iter().map(|flag| flag.with(|about| about.heading = Some(heading))))
    }

    /// Adds the flags of a field.
    pub fn and<I: Flags>(mut self, field: fn(&mut O) -> &mut I) -> Self {
        self.0.extend(I::table().0.into_iter().map(|Flag { about, set }| Flag {
            about,
            set: Arc::new(move |options, value| set(field(options), value)),
        }));
        self
    }

    /// Makes each flag that needs no other need this one, and lists them all under one heading.
    pub fn under(mut self, switch: &'static str, heading: &'static str) -> Self {
        for Flag { about, .. } in &mut self.0 {
            about.heading = Some(heading);
            about.requires = about.requires.or(Some(switch).filter(|&switch| switch != about.name));
        }
        self
    }

    /// Gives one of its flags other help.
    pub fn reword(mut self, name: &str, help: &'static str) -> Self {
        self.0
            .iter_mut()
            .filter(|flag| flag.about.name == name)
            .for_each(|flag| flag.about.help = help);
        self
    }

    pub fn find(&self, name: &str) -> Option<&Flag<O>> {
        self.0.iter().find(|flag| flag.about.name == name || flag.about.alias == Some(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<O> {
        Vec::from_iter(self.0.iter().map(|flag| flag.about.name)).into_iter()
    }
}
