//! A database's own demands on its records.

use std::fmt::Display;

use crate::go::{Color, Komi, Outcome, RuleSet, Size};
use crate::record::Record;
use crate::record::diagnostic::{Code, Excerpt, Findings};
use crate::record::name::{Aliases, folded};
use crate::record::sgf::Id;

/// An empty list demands nothing.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub required: Vec<String>,
    pub sizes: Vec<Size>,
    pub komi: Vec<Komi>,
    pub rules: Vec<RuleSet>,
    /// Both players must be in the players file.
    pub lists_players: bool,
}

impl Policy {
    pub fn check(&self, record: &Record<'_>, players: Option<&Aliases>, findings: &mut Findings) {
        let root = record.tree.nodes()[0].offset;
        if let Some(players) = players.filter(|_| self.lists_players) {
            Color::BOTH.into_iter().for_each(|color| check_listed(record, color, players, findings));
        }
        for name in &self.required {
            if !is_known(record, name) {
                findings.add_missing(name, root);
            }
        }
        let mut disallow = |id, what: &str, value: &dyn Display, allowed: Vec<String>| {
            let at = record.header.get(id).map_or(root, |property| property.offset);
            findings.add(
                Code::DisallowedValue,
                at,
                format_args!("{what} {value} is not one of {}", allowed.join(", ")),
            );
        };
        if breaks(&self.sizes, &record.size) {
            disallow(Id::SZ, "size", &record.size, self.sizes.iter().map(Size::to_string).collect());
        }
        // What is not stated is for `required` to demand.
        if let Some(komi) = record.komi.filter(|komi| breaks(&self.komi, komi)) {
            disallow(Id::KM, "komi", &komi, self.komi.iter().map(Komi::to_string).collect());
        }
        if !self.rules.is_empty() && record.header.get(Id::RU).is_some() {
            let name = record.header.text(Id::RU);
            if crate::record::rules_named(&name).is_none_or(|rules| breaks(&self.rules, &rules.set)) {
                disallow(
                    Id::RU,
                    "rules",
                    &Excerpt(&name),
                    self.rules.iter().map(|set| set.name().to_owned()).collect(),
                );
            }
        }
    }
}

fn check_listed(record: &Record<'_>, color: Color, players: &Aliases, findings: &mut Findings) {
    let name = record.player(color);
    let is_listed = |name: &str| players.listed.contains(&folded(name));
    match record.header.get(Id::player(color)) {
        Some(_) if is_listed(&name) || is_listed(&record.header.player(color)) => {}
        Some(property) => findings.add(
            Code::UnlistedPlayer,
            property.offset,
            format_args!("{} is not in the players file", Excerpt(&name)),
        ),
        None => findings.add(Code::UnlistedPlayer, record.tree.nodes()[0].offset, format_args!("{color} has no name")),
    }
}

/// Whether the record tells what this property is for, there or in another place that is read.
fn is_known(record: &Record<'_>, name: &str) -> bool {
    let says = |text: &str| !is_placeholder(text);
    match Id::from_name(name.as_bytes()) {
        Id::DT => record.date.is_some(),
        Id::KM => record.komi.is_some(),
        Id::HA => record.handicap.stated.is_some(),
        Id::RE => record.outcome.is_some_and(|outcome| outcome != Outcome::Unknown),
        Id::BR => says(&record.rank_text(Color::Black)),
        Id::WR => says(&record.rank_text(Color::White)),
        Id::Private => record.tree.properties(0).any(|property| property.name() == name && says(property.value())),
        id => record.header.get(id).is_some_and(|property| says(property.value())),
    }
}

/// Whether a value only says that it is not known.
pub fn is_placeholder(text: &str) -> bool {
    const WORDS: [&str; 14] =
        ["", "unknown", "not known", "null", "n/a", "nn", "n.n", "tbd", "不明", "不详", "不詳", "未知", "佚名", "미상"];
    WORDS.contains(&text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().as_str())
}

fn breaks<T: PartialEq>(allowed: &[T], value: &T) -> bool {
    !allowed.is_empty() && !allowed.contains(value)
}
