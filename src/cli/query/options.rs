//! Gives named options to the structs that read flags.

use std::error::Error as _;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Args, Command};

use crate::record::diagnostic::suggest;

/// They are about the terminal.
const ONLY_FLAGS: [&str; 2] = ["quiet", "color"];
/// Their one value has several parts, with this between them.
const JOINED: [(&str, &str); 2] = [("shard", "/"), ("split", ":")];
const RANGES: [&str; 5] = ["only-date", "only-komi", "only-handicap", "only-rank", "only-moves"];

/// Options, each named as its flag is but with underscores.
#[derive(Clone, Debug, Default)]
pub struct Options(pub Vec<(String, OptionValue)>);

/// What an option is set to.
#[derive(Clone, Debug)]
pub enum OptionValue {
    /// As if it were not given. Its name must still be right.
    Unset,
    /// For a flag without a value.
    Switch(bool),
    /// As it would follow the flag.
    One(OsString),
    /// The flag is given once with each.
    List(Vec<OsString>),
    /// The parts of one value such as `0/8`, or else a list.
    Tuple(Vec<OsString>),
}

/// Why options cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum OptionError {
    /// One has a name that no flag has.
    #[error("{0}")]
    Unknown(String),
    /// One has a wrong value, or contradicts another.
    #[error("{0}")]
    Invalid(String),
}

impl Options {
    pub(super) fn parse<A: Args>(&self, paths: &[PathBuf]) -> Result<A, OptionError> {
        let mut command = A::augment_args(Command::new("sgfkit")).no_binary_name(true).disable_help_flag(true);
        command.build();
        let longs = command.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag)));
        let flags: Vec<_> = longs.filter(|(long, _)| !ONLY_FLAGS.contains(long)).collect();
        let mut words = Vec::new();
        for (name, value) in &self.0 {
            let Some((long, flag)) = flags.iter().find(|(long, _)| keyword(long) == *name) else {
                let known: Vec<_> = flags.iter().map(|(long, _)| keyword(long)).collect();
                return Err(OptionError::Unknown(suggest::unknown("option", name, known.iter().map(String::as_str))));
            };
            words.extend(value.words(long, flag).map_err(|cause| OptionError::Invalid(format!("{name} {cause}")))?);
        }
        words.push("--".into());
        words.extend(paths.iter().map(OsString::from));
        let args = command.try_get_matches_from_mut(words).and_then(|matches| A::from_arg_matches(&matches));
        args.map_err(|error| OptionError::Invalid(describe(&error, &command)))
    }
}

impl OptionValue {
    fn words(&self, long: &str, flag: &Arg) -> Result<Vec<OsString>, &'static str> {
        let word = |value: &OsString| [OsStr::new(&format!("--{long}")), value].join(OsStr::new("="));
        let separator = JOINED.iter().find(|(name, _)| *name == long).map(|(_, separator)| separator);
        match (self, flag.get_action()) {
            (OptionValue::Unset, _) | (OptionValue::Switch(false), ArgAction::SetTrue) => Ok(Vec::new()),
            (OptionValue::Switch(true), ArgAction::SetTrue) => Ok(vec![format!("--{long}").into()]),
            (_, ArgAction::SetTrue) => Err("is True or False"),
            (OptionValue::Switch(_), _) => Err("takes a value, not True or False"),
            (OptionValue::One(value), _) => Ok(vec![word(value)]),
            (OptionValue::List(parts) | OptionValue::Tuple(parts), _) if let Some(separator) = separator => {
                Ok(vec![word(&parts.join(OsStr::new(separator)))])
            }
            // As a list it would take the two ends and nothing between them, and say nothing.
            (OptionValue::Tuple(_), _) if RANGES.contains(&long) => {
                Err("takes a range as text, such as '10..50', and alternatives as a list, but no tuple")
            }
            // As no flag at all it would take every game.
            (OptionValue::List(values) | OptionValue::Tuple(values), _) if values.is_empty() => match long {
                _ if long.starts_with("only-") => Err("is empty, so no game could pass it"),
                _ => Ok(Vec::new()),
            },
            (OptionValue::List(values) | OptionValue::Tuple(values), _) => Ok(values.iter().map(word).collect()),
        }
    }
}

/// A flag as Python spells it.
pub fn keyword(flag: &str) -> String {
    let (name, value) = flag.split_at(flag.find(' ').unwrap_or(flag.len()));
    name.replace('-', "_") + value
}

/// What clap has found, in words that name options.
fn describe(error: &clap::Error, command: &Command) -> String {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(one)) => std::slice::from_ref(one),
        Some(ContextValue::Strings(several)) => several,
        _ => &[],
    };
    let options = |kind| {
        // Clap names a flag as it displays, and a group by all its flags.
        let is_named = |flag: &&Arg| context(kind).iter().any(|named| named.contains(&flag.to_string()));
        let name = |flag: &Arg| flag.get_long().map_or("a path".to_owned(), keyword);
        command.get_arguments().filter(is_named).map(name).collect::<Vec<_>>().join(" or ")
    };
    let option = options(ContextKind::InvalidArg);
    let invalid =
        |cause| format!("invalid value '{}' for '{option}': {cause}", context(ContextKind::InvalidValue).concat());
    match (error.kind(), error.source()) {
        (ErrorKind::MissingRequiredArgument, _) => format!("{option} must be given too"),
        (ErrorKind::ArgumentConflict, _) if context(ContextKind::PriorArg) == context(ContextKind::InvalidArg) => {
            format!("{option} takes one value")
        }
        (ErrorKind::ArgumentConflict, _) => format!("{option} cannot be used with {}", options(ContextKind::PriorArg)),
        (_, Some(cause)) => invalid(cause.to_string()),
        (_, None) if context(ContextKind::ValidValue).is_empty() => invalid(error.kind().to_string()),
        (_, None) => invalid(format!("choose from {}", context(ContextKind::ValidValue).join(", "))),
    }
}
