//! `sgfkit.toml`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::{Deserialize, Deserializer};
use strum::VariantArray;

use super::ConfigFile;
use super::input::Globs;
use crate::corpus::Layer;
use crate::game::compare::ChangeKind;
use crate::game::edit::is_property_name;
use crate::go::{KoRule, Komi, RuleSet, Rules, Size, Suicide};
use crate::record::diagnostic::{Code, Level, Severity, suggest};
use crate::record::raw::Origin;
use crate::record::{RuleOverrides, charset, rules_named};

const FILE_NAME: &str = "sgfkit.toml";
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{}:{}:{}: {}", .0.display(), .1.line, .1.column, .2)]
    Syntax(PathBuf, Origin, String),
    #[error("{}", .0.display())]
    Invalid(PathBuf, #[source] AnyError),
}

type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// The least severity that fails a check. `None` if none does.
type FailOn = Option<Severity>;

pub fn parse_rules(name: &str) -> Result<Rules, String> {
    let named = RuleSet::VARIANTS.iter().copied().filter(|&set| set != RuleSet::KataGo);
    rules_named(name).ok_or_else(|| suggest::unknown("rule set", name, named.map(RuleSet::name)))
}

pub fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    let common = ["utf-8", "utf-16le", "utf-16be", "gb18030", "big5", "shift_jis", "euc-kr", "euc-jp", "latin1"];
    charset::named(name.as_bytes()).ok_or_else(|| suggest::unknown("charset", name, common))
}

#[derive(Default)]
pub struct Config {
    pub file: Option<PathBuf>,
    pub layer: Layer,
    pub overrides: Vec<(Globs, Layer)>,
    pub exclude: Option<Globs>,
    pub fail_on: Option<FailOn>,
    pub baseline: Option<PathBuf>,
    pub players: Option<PathBuf>,
    pub gate: Gate,
    /// The file's folder and its settings as text, which tell whether two configurations are the same.
    pub source: Option<(PathBuf, Vec<String>)>,
}

/// What a change to a database must pass, beyond the checks of each record.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    /// By default, only if a run is about what has changed.
    pub checks_duplicates: Option<bool>,
    pub checks_scores: bool,
    pub finds_similar: bool,
    pub allowed_losses: Vec<ChangeKind>,
}

/// A value that is read from text or a number, so that errors carry their line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FromText<T>(T);

trait Setting: Sized {
    fn parse(text: &str) -> Result<Self, String>;
}

impl<'de, T: Setting> Deserialize<'de> for FromText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        T::parse(&text).map(FromText).map_err(serde::de::Error::custom)
    }
}

fn choice<T: Copy>(kind: &str, text: &str, all: &[T], name: impl Fn(T) -> &'static str) -> Result<T, String> {
    let found = all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text));
    found.ok_or_else(|| suggest::unknown(kind, text, all.iter().map(|&value| name(value))))
}

/// A severity, or the word that stands for none.
fn severity(text: &str, none: &'static str) -> Result<Option<Severity>, String> {
    let all = [Some(Severity::Error), Some(Severity::Warning), Some(Severity::Note), None];
    choice("severity", text, &all, |severity| severity.map_or(none, Severity::name))
}

struct PropertyName(String);

fn property_name(text: &str) -> Result<PropertyName, String> {
    match is_property_name(text) {
        true => Ok(PropertyName(text.to_owned())),
        false => Err(format!("`{text}` is not a property name such as PB")),
    }
}

macro_rules! settings {
    ($($kind:ty: $parse:expr;)*) => {$(
        impl Setting for $kind {
            fn parse(text: &str) -> Result<Self, String> {
                $parse(text).map_err(|error| error.to_string())
            }
        }
    )*};
}

settings! {
    Code: str::parse::<Code>;
    Size: str::parse::<Size>;
    Komi: str::parse::<Komi>;
    Rules: parse_rules;
    Level: |text| severity(text, "off").map(|severity| severity.map_or(Level::Off, Level::Fixed));
    PropertyName: property_name;
    &'static Encoding: parse_encoding;
    KoRule: |text| choice("ko rule", text, KoRule::VARIANTS, KoRule::name);
    Suicide: |text| choice("suicide rule", text, Suicide::VARIANTS, Suicide::name);
    ChangeKind: |text| choice("kind of change", text, ChangeKind::VARIANTS, ChangeKind::name);
    FailOn: |text| severity(text, "never");
}

/// The file, or one of its overrides.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Section {
    version: Option<u32>,
    exclude: Option<Vec<String>>,
    fail_on: Option<FromText<FailOn>>,
    baseline: Option<PathBuf>,
    players: Option<PathBuf>,
    check_duplicates: Option<bool>,
    check_scores: Option<bool>,
    similar: Option<bool>,
    allow_losses: Option<Vec<FromText<ChangeKind>>>,
    overrides: Vec<Section>,
    paths: Option<Vec<String>>,
    rules: Option<FromText<Rules>>,
    ko: Option<FromText<KoRule>>,
    suicide: Option<FromText<Suicide>>,
    encoding: Option<FromText<&'static Encoding>>,
    strict: bool,
    allow_forfeits: bool,
    severity: BTreeMap<FromText<Code>, FromText<Level>>,
    policy: PolicySection,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct PolicySection {
    listed_players: Option<bool>,
    required: Option<Vec<FromText<PropertyName>>>,
    sizes: Option<Vec<FromText<Size>>>,
    komi: Option<Vec<FromText<Komi>>>,
    rules: Option<Vec<FromText<Rules>>>,
}

impl Section {
    fn into_layer(self) -> Layer {
        fn all<T, U>(list: Option<Vec<FromText<T>>>, unwrap: fn(T) -> U) -> Option<Vec<U>> {
            list.map(|list| list.into_iter().map(|FromText(value)| unwrap(value)).collect())
        }
        Layer {
            encoding: self.encoding.map(|FromText(encoding)| encoding),
            rules: RuleOverrides {
                rules: self.rules.map(|FromText(rules)| rules),
                ko: self.ko.map(|FromText(ko)| ko),
                suicide: self.suicide.map(|FromText(suicide)| suicide),
            },
            aliases: None,
            strict: self.strict,
            allows_forfeits: self.allow_forfeits,
            levels: self.severity.into_iter().map(|(FromText(code), FromText(level))| (code, level)).collect(),
            required: all(self.policy.required, |PropertyName(name)| name),
            sizes: all(self.policy.sizes, |size| size),
            komi: all(self.policy.komi, |komi| komi),
            rule_sets: all(self.policy.rules, |rules| rules.set),
            lists_players: self.policy.listed_players,
            split: None,
        }
    }
}

impl Config {
    pub fn load(file: &ConfigFile) -> Result<Config, ConfigError> {
        Config::load_through(file, &|path| std::fs::read(path))
    }

    /// `read` gives the files, which need not be those on disk.
    pub fn load_through(file: &ConfigFile, read: &dyn Fn(&Path) -> io::Result<Vec<u8>>) -> Result<Config, ConfigError> {
        let exists = |path: &PathBuf| match read(path) {
            Err(error) => error.kind() != io::ErrorKind::NotFound && path.is_file(),
            Ok(_) => true,
        };
        let nearest = || std::env::current_dir().ok()?.ancestors().map(|folder| folder.join(FILE_NAME)).find(exists);
        let path = match file {
            ConfigFile::At(path) => path.clone(),
            ConfigFile::Nearest if let Some(path) = nearest() => path,
            _ => return Ok(Config::default()),
        };
        let bytes = read(&path).map_err(|error| ConfigError::Unreadable(path.clone(), error))?;
        // Windows editors add a byte order mark, and may save UTF-16.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let section = toml::from_str(&text).map_err(|error| {
            let at = Origin::START.after(&text.as_bytes()[..error.span().map_or(0, |span| span.start)]);
            ConfigError::Syntax(path.clone(), at, with_suggestion(error.message()))
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let config =
            Config::from_section(section, folder).map_err(|cause| ConfigError::Invalid(path.clone(), cause))?;
        let source = Some((folder.to_owned(), text.lines().map(str::to_owned).collect()));
        Ok(Config { file: Some(path), source, ..config })
    }

    /// Fails if a policy needs a players file, and there is none.
    pub fn check_players(&self, players: Option<&Path>) -> Result<(), ConfigError> {
        let mut layers = self.overrides.iter().map(|(_, layer)| layer).chain([&self.layer]);
        match (&self.file, players) {
            (Some(file), None) if layers.any(|layer| layer.lists_players == Some(true)) => {
                Err(ConfigError::Invalid(file.clone(), "`listed-players` needs a file of `players`".into()))
            }
            _ => Ok(()),
        }
    }

    fn from_section(mut section: Section, folder: &Path) -> Result<Config, AnyError> {
        if let Some(version) = section.version.filter(|&version| version != VERSION) {
            return Err(format!("version {version} needs a newer sgfkit").into());
        } else if section.paths.is_some() {
            return Err("`paths` belongs in an [[overrides]] table".into());
        }
        let read_override = |(mut part, number): (Section, u32)| {
            if part.exclude.is_some()
                || part.fail_on.is_some()
                || part.baseline.is_some()
                || part.players.is_some()
                || !part.overrides.is_empty()
            {
                let keys = "`exclude`, `fail-on`, `baseline`, `players` and `overrides`";
                return Err(format!("override {number}: {keys} belong at the top of the file").into());
            }
            if part.check_duplicates.or(part.check_scores).or(part.similar).is_some() || part.allow_losses.is_some() {
                let keys = "`check-duplicates`, `check-scores`, `similar` and `allow-losses`";
                return Err(format!("override {number}: {keys} belong at the top of the file").into());
            }
            let paths = part.paths.take().ok_or_else(|| format!("override {number} has no `paths`"))?;
            Ok((Globs::new(&paths, Some(folder))?, part.into_layer()))
        };
        Ok(Config {
            file: None,
            source: None,
            gate: Gate {
                checks_duplicates: section.check_duplicates,
                checks_scores: section.check_scores == Some(true),
                finds_similar: section.similar == Some(true),
                allowed_losses: section.allow_losses.take().into_iter().flatten().map(|FromText(kind)| kind).collect(),
            },
            overrides: std::mem::take(&mut section.overrides)
                .into_iter()
                .zip(1..)
                .map(read_override)
                .collect::<Result<_, AnyError>>()?,
            exclude: section.exclude.take().map(|patterns| Globs::new(&patterns, Some(folder))).transpose()?,
            fail_on: section.fail_on.take().map(|FromText(fail_on)| fail_on),
            baseline: section.baseline.take().map(|path| folder.join(path)),
            players: section.players.take().map(|path| folder.join(path)),
            layer: section.into_layer(),
        })
    }
}

/// Serde lists every key that it expected; the nearest is more use.
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown field")) {
        Some(key) => suggest::unknown("key", key, quoted),
        None => message.to_owned(),
    }
}
