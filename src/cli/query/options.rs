//! Gives named options to the structs that read flags.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, Command};

use crate::record::diagnostic::suggest;

/// They are about the terminal.
const ONLY_FLAGS: [&str; 2] = ["quiet", "color"];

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
            let Some((long, flag)) = flags.iter().find(|(long, _)| long.replace('-', "_") == *name) else {
                let known: Vec<_> = flags.iter().map(|(long, _)| long.replace('-', "_")).collect();
                return Err(OptionError::Unknown(suggest::unknown("option", name, known.iter().map(String::as_str))));
            };
            words.extend(value.words(long, flag).map_err(|cause| OptionError::Invalid(format!("{name} {cause}")))?);
        }
        words.push("--".into());
        words.extend(paths.iter().map(OsString::from));
        command.try_get_matches_from(words).and_then(|matches| A::from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            OptionError::Invalid(with_underscores(&cause.split_whitespace().collect::<Vec<_>>().join(" ")))
        })
    }
}

impl OptionValue {
    fn words(&self, long: &str, flag: &Arg) -> Result<Vec<OsString>, &'static str> {
        let word = |value: &OsString| [OsStr::new(&format!("--{long}")), value].join(OsStr::new("="));
        let form = flag.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
        let separator = ["/", ":"].into_iter().find(|separator| form.contains(separator));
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
            (OptionValue::Tuple(_), _) if form == "RANGE" => {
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

/// The message with each flag, such as `--only-size <SIZE>`, named as an option.
pub fn with_underscores(message: &str) -> String {
    let flag = regex_lite::Regex::new(r"(^|[ '<|])--([a-z][a-z-]*)( <[A-Z:/]+>)?").expect("the pattern is sound");
    flag.replace_all(message, |found: &regex_lite::Captures<'_>| found[1].to_owned() + &found[2].replace('-', "_"))
        .into()
}
