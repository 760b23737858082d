//! The profile of each file: defaults, then the configuration, then flags.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::corpus::input::Globs;
use crate::game::check::Policy;
use crate::game::{Profile, SplitShares};
use crate::go::{Komi, RuleSet, Size};
use crate::record::RuleOverrides;
use crate::record::diagnostic::{Code, Level, Levels, Severity};
use crate::record::name::Aliases;

/// What one source of settings says. Whatever it leaves out stays as it was.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub encoding: Option<&'static Encoding>,
    pub rules: RuleOverrides,
    pub aliases: Option<Arc<Aliases>>,
    pub strict: bool,
    pub allows_forfeits: bool,
    pub levels: Vec<(Code, Level)>,
    pub required: Option<Vec<String>>,
    pub sizes: Option<Vec<Size>>,
    pub komi: Option<Vec<Komi>>,
    pub rule_sets: Option<Vec<RuleSet>>,
    pub lists_players: Option<bool>,
    pub split: Option<SplitShares>,
}

impl Layer {
    fn apply(&self, mut profile: Profile) -> Profile {
        if self.strict {
            profile.levels.make_strict();
        }
        for &(code, level) in &self.levels {
            profile.levels.0[code as usize] = level;
        }
        // A rule set comes with its own ko and suicide rules.
        let below = if self.rules.rules.is_some() { RuleOverrides::default() } else { profile.rules };
        let Policy { required, sizes, komi, rules, lists_players } = profile.policy;
        Profile {
            encoding: self.encoding.or(profile.encoding),
            rules: RuleOverrides {
                rules: self.rules.rules.or(below.rules),
                ko: self.rules.ko.or(below.ko),
                suicide: self.rules.suicide.or(below.suicide),
            },
            aliases: self.aliases.clone().or(profile.aliases),
            levels: profile.levels,
            allows_forfeits: self.allows_forfeits || profile.allows_forfeits,
            policy: Policy {
                required: self.required.clone().unwrap_or(required),
                sizes: self.sizes.clone().unwrap_or(sizes),
                komi: self.komi.clone().unwrap_or(komi),
                rules: self.rule_sets.clone().unwrap_or(rules),
                lists_players: self.lists_players.unwrap_or(lists_players),
            },
            split: self.split.unwrap_or(profile.split),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Profiles {
    configured: Profile,
    overrides: Vec<(Globs, Layer)>,
    flags: Layer,
    /// For files that no override matches.
    pub usual: Profile,
}

impl Profiles {
    pub fn new(configured: &Layer, overrides: Vec<(Globs, Layer)>, flags: Layer) -> Profiles {
        let configured = configured.apply(Profile::default());
        Profiles { usual: flags.apply(configured.clone()), configured, overrides, flags }
    }

    /// With the same flags, over another configuration and other aliases.
    pub fn under(&self, configured: &Layer, overrides: Vec<(Globs, Layer)>, aliases: Option<Arc<Aliases>>) -> Profiles {
        Profiles::new(configured, overrides, Layer { aliases, ..self.flags.clone() })
    }

    /// Repairs are driven by findings, so none may be turned off.
    pub fn report_everything(&mut self) {
        self.flags.levels = Code::ALL.iter().map(|&code| (code, Level::Default)).collect();
        self.usual.levels = Levels::default();
    }

    pub fn allow_forfeits(&mut self) {
        self.flags.allows_forfeits = true;
        self.usual.allows_forfeits = true;
    }

    /// Only so many findings of a game are listed, and no other may crowd these out.
    pub fn report_first(&mut self, codes: &[Code]) {
        let level = |code| Level::Fixed(if codes.contains(code) { Severity::Error } else { Severity::Note });
        self.flags.levels = Code::ALL.iter().map(|code| (*code, level(code))).collect();
        self.usual = self.flags.apply(self.configured.clone());
    }

    pub fn for_file(&self, name: &str) -> Cow<'_, Profile> {
        let mut matching = self.overrides.iter().filter(|(paths, _)| paths.matches(name, 0)).peekable();
        if matching.peek().is_none() {
            return Cow::Borrowed(&self.usual);
        }
        Cow::Owned(self.flags.apply(matching.fold(self.configured.clone(), |profile, (_, layer)| layer.apply(profile))))
    }
}
