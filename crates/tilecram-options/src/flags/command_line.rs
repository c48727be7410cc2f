//! A table of flags as part of a command line.

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use tilecram_target::Target;

use super::common::TARGETS;
use super::table::{About, Flag, Flags};

/// Options, to flatten into a command's arguments.
#[derive(Clone, Debug)]
pub struct Parsed<O>(pub O);

impl<O: Flags> clap::Args for Parsed<O> {
    fn augment_args(command: Command) -> Command {
        let names = Vec::from_iter(O::table().names());
        command.args(O::table().0.into_iter().map(|flag| argument(flag, &names)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Flags> clap::FromArgMatches for Parsed<O> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut parsed = Self(O::default());
        parsed.update_from_arg_matches(matches)?;
        Ok(parsed)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for Flag { about, set } in O::table().0 {
            if matches.value_source(about.name) != Some(ValueSource::CommandLine) {
                continue;
            }
            let given = about.value_name.and_then(|_| matches.get_raw(about.name));
            let mut values = Vec::from_iter(given.into_iter().flatten().map(Some));
            values.resize(values.len().max(1), None);
            let stored = values.into_iter().try_for_each(|value| set(&mut self.0, value));
            stored.map_err(|message| clap::Error::raw(ErrorKind::ValueValidation, message))?;
        }
        Ok(())
    }
}

/// `names` are those of its whole table.
fn argument<O: Flags>(Flag { about, set }: Flag<O>, names: &[&str]) -> Arg {
    let About { name, alias, value_name, help, heading, choices, .. } = about;
    let arg = Arg::new(name).long(name).alias(alias).help(help).help_heading(heading);
    // Commands share tables, so a flag may conflict with one that this command lacks.
    let conflicts = about.conflicts.iter().filter(|other| names.contains(other));
    let arg = about.requires.into_iter().fold(arg, Arg::requires).conflicts_with_all(conflicts);
    let Some(value_name) = value_name else { return arg.action(ArgAction::SetTrue) };
    let arg = (arg.value_name(value_name).value_delimiter(about.has_commas.then_some(',')))
        .action(if about.repeats { ArgAction::Append } else { ArgAction::Set })
        .num_args(usize::from(!about.may_be_bare)..=1);
    if about.is_path {
        arg.value_parser(clap::value_parser!(std::path::PathBuf)).value_hint(ValueHint::AnyPath)
    } else if choices.is_empty() {
        // Trying the value at once lets clap name the flag in its error.
        arg.value_parser(
            OsStringValueParser::new().try_map(move |value| set(&mut O::default(), Some(&value))),
        )
    } else {
        arg.value_parser(PossibleValuesParser::new(choices)).ignore_case(true)
    }
}

/// The parser of `--target`, which must also ignore case.
pub fn targets() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.0)).try_map(|name| {
        let found = TARGETS.iter().find(|target| target.0.eq_ignore_ascii_case(&name));
        found.map(|target| target.1).ok_or("no such target")
    })
}
