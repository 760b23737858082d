//! A game as bytes, to send to another process.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::check::Policy;
use crate::game::{Game, Profile, SplitShares};
use crate::go::{Color, RuleSet};
use crate::record::RuleOverrides;
use crate::record::diagnostic::{Code, Level, Levels};
use crate::record::import::ImportFormat;
use crate::record::name::{Aliases, folded};
use crate::record::raw::{Content, InputFile, Origin, RawGame};

const VERSION: u32 = 1;

/// Bytes that [`Game::to_saved`] or [`Position::to_saved`](super::Position::to_saved) did not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these bytes are nothing that this release of sgfkit can restore")]
pub struct RestoreError;

/// Where a record came from, and all that it was read with. It is one line of JSON, which the record's bytes follow.
#[derive(Serialize, Deserialize)]
struct SavedGame {
    version: u32,
    file: String,
    number: u32,
    line: u64,
    column: u64,
    format: Option<ImportFormat>,
    was_utf16: bool,
    encoding: Option<String>,
    rules: RuleOverrides,
    /// Only those of its two players.
    aliases: Vec<(String, String)>,
    levels: Vec<(String, Level)>,
    allows_forfeits: bool,
    required: Vec<String>,
    sizes: Vec<String>,
    komi: Vec<String>,
    rule_sets: Vec<RuleSet>,
    split: SplitShares,
    /// If its players must be listed, those of their names that are.
    #[serde(default)]
    listed: Option<Vec<String>>,
}

impl Game {
    /// Bytes from which [`from_saved`](Self::from_saved) makes the same game again, without any file.
    ///
    /// Unlike SGF they keep the file's name, and what the options, the configuration and the players file have changed.
    pub fn to_saved(&self) -> Vec<u8> {
        let view = self.view();
        let RawGame { source, number, origin, content } = view.raw;
        let Profile { encoding, rules, aliases, levels, allows_forfeits, policy, split } = view.profile;
        let names = Color::BOTH.map(|color| [self.record().header.player(color), self.record().own_name(color)]);
        let alias = |name: &str| Some((folded(name), aliases.as_ref()?.name_for(name)?.to_owned()));
        let changed = Code::ALL.iter().zip(levels.0).filter(|&(_, level)| level != Level::Default);
        let saved = SavedGame {
            version: VERSION,
            file: source.name.clone(),
            number,
            line: origin.line,
            column: origin.column,
            format: source.format,
            was_utf16: source.was_utf16,
            encoding: encoding.map(|encoding| encoding.name().to_owned()),
            rules: *rules,
            aliases: names.as_flattened().iter().filter_map(|name| alias(name)).collect(),
            levels: changed.map(|(code, level)| (code.name().to_owned(), level)).collect(),
            allows_forfeits: *allows_forfeits,
            required: policy.required.clone(),
            sizes: policy.sizes.iter().map(ToString::to_string).collect(),
            komi: policy.komi.iter().map(ToString::to_string).collect(),
            rule_sets: policy.rules.clone(),
            split: *split,
            listed: aliases.as_ref().filter(|_| policy.lists_players).map(|aliases| {
                let players = Color::BOTH.map(|color| self.record().player(color));
                let all = names.as_flattened().iter().chain(&players).map(|name| folded(name));
                all.filter(|name| aliases.listed.contains(name)).collect()
            }),
        };
        let mut bytes = serde_json::to_vec(&saved).expect("plain values can be written");
        bytes.push(b'\n');
        if let Content::Bytes(record) = content {
            bytes.extend_from_slice(record);
        }
        bytes
    }

    /// The game that [`to_saved`](Self::to_saved) made these bytes of.
    ///
    /// # Errors
    ///
    /// If they are any other bytes.
    pub fn from_saved(bytes: &[u8]) -> Result<Game, RestoreError> {
        let restored = || {
            let end = memchr::memchr(b'\n', bytes)?;
            let saved: SavedGame = serde_json::from_slice(&bytes[..end]).ok()?;
            saved.restore(&bytes[end + 1..])
        };
        restored().ok_or(RestoreError)
    }
}

impl SavedGame {
    fn restore(self, record: &[u8]) -> Option<Game> {
        if self.version != VERSION {
            return None;
        }
        let mut levels = Levels::default();
        for (code, level) in self.levels {
            levels.0[code.parse::<Code>().ok()? as usize] = level;
        }
        let profile = Profile {
            encoding: self.encoding.and_then(|name| encoding_rs::Encoding::for_label(name.as_bytes())),
            rules: self.rules,
            aliases: Some(Arc::new(Aliases {
                names: self.aliases.into_iter().collect(),
                listed: self.listed.iter().flatten().cloned().collect(),
            })),
            levels,
            allows_forfeits: self.allows_forfeits,
            policy: Policy {
                required: self.required,
                sizes: self.sizes.iter().map(|size| size.parse().ok()).collect::<Option<_>>()?,
                komi: self.komi.iter().map(|komi| komi.parse().ok()).collect::<Option<_>>()?,
                rules: self.rule_sets,
                lists_players: self.listed.is_some(),
            },
            split: self.split,
        };
        let file = InputFile::new(self.file.clone().into(), 0);
        let source = &Arc::new(InputFile { name: self.file, format: self.format, was_utf16: self.was_utf16, ..file });
        let origin = Origin { line: self.line, column: self.column };
        Game::read(RawGame { source, number: self.number, origin, content: Content::Bytes(record) }, &profile).ok()
    }
}
