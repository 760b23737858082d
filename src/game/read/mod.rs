//! Takes one game's bytes through every layer: decode, parse, interpret, replay, check.

mod locate;
mod opening;
mod owned;
mod profile;
mod split;
mod summary;

pub use locate::Located;
pub use opening::FirstMoves;
pub use owned::Game;
pub use profile::Profile;
pub use split::{ParseSplitError, Split, SplitShares};
pub use summary::{Finding, Header, Player, ReadError};

use encoding_rs::{Encoding, UTF_8};

use crate::game::check;
use crate::game::check::play::FoulReporter;
use crate::record::diagnostic::{Code, Findings, Severity, Verdict};
use crate::record::raw::{Content, RawGame};
use crate::record::replay::{Line, Removed, Replay, ReplayCursor};
use crate::record::sgf::{self, Tree, TreeStorage};
use crate::record::{Record, Step, charset};

/// A check that only some runs make.
pub type ExtraCheck<'a> = &'a (dyn Fn(&Record<'_>, &mut Findings) + Sync);

/// Everything known about one game, borrowed from buffers that are reused.
pub struct GameView<'a> {
    pub raw: RawGame<'a>,
    /// What it was read with.
    pub profile: &'a Profile,
    /// The game's part of the file, decoded.
    pub text: &'a str,
    /// The charset that it was decoded from.
    pub encoding: &'static Encoding,
    /// Some bytes could not be decoded.
    pub is_damaged: bool,
    /// What findings point into: `text`, or its translation to SGF.
    pub sgf: &'a str,
    pub tree: Option<Tree<'a>>,
    /// The record, and the end of its main line. `None` if the game is unreadable.
    pub content: Option<(&'a Record<'a>, Line)>,
    /// The stones that moves took off, in the main line and then in the variations.
    pub removed: &'a [Removed],
    pub findings: &'a Findings,
}

impl<'a> GameView<'a> {
    pub fn record(&self) -> Option<&'a Record<'a>> {
        self.content.map(|(record, _)| record)
    }

    pub fn verdict(&self) -> Verdict {
        self.content.map_or(Verdict::Unreadable, |_| Verdict::from_worst(self.findings.worst()))
    }

    /// Whether some of what was once there cannot be read, whatever the user does with that finding.
    pub fn has_lost_part(&self) -> bool {
        self.tree.is_none_or(Tree::is_cut_off) || self.is_unclosed()
    }

    /// A file that was cut between two nodes only lacks its last parenthesis.
    fn is_unclosed(&self) -> bool {
        self.findings.codes().any(|code| code == Code::MissingParen) && !self.sgf.trim_end().ends_with(')')
    }

    /// Whether the charset was detected, whatever the user does with that finding.
    pub fn is_charset_guessed(&self) -> bool {
        let Content::Bytes(bytes) = self.raw.content else { return false };
        let decoded = charset::decode(bytes, None, self.raw.source.was_utf16);
        let mut findings = Findings::new(None);
        decoded.report(&decoded.text, true, &mut findings);
        decoded.encoding == self.encoding && findings.listed().iter().any(|found| found.code == Code::CharsetGuessed)
    }

    /// The message of the first of the worst findings.
    pub fn worst_message(&self) -> &'a str {
        let worst = self.findings.listed().iter().find(|finding| Some(finding.severity) == self.findings.worst());
        worst.map_or("it cannot be read", |finding| &finding.message)
    }
}

/// The buffers that reading needs. One thread reuses one reader for all its games.
pub struct GameReader<'a> {
    storage: TreeStorage,
    steps: Vec<Step>,
    /// Lent to the cursor of each game.
    replay: Option<Replay>,
    findings: Findings,
    extra_check: Option<ExtraCheck<'a>>,
}

impl<'a> GameReader<'a> {
    /// Messages are only formatted for findings at or above `described_from`.
    pub fn new(described_from: Option<Severity>, extra_check: Option<ExtraCheck<'a>>) -> GameReader<'a> {
        let findings = Findings::new(described_from);
        GameReader { storage: TreeStorage::default(), steps: Vec::new(), replay: None, findings, extra_check }
    }

    pub fn read<T>(&mut self, raw: RawGame<'_>, profile: &Profile, visit: impl FnOnce(&GameView<'_>) -> T) -> T {
        let GameReader { storage, steps, replay, findings, extra_check } = self;
        findings.start_game(&profile.levels);
        let bytes = match raw.content {
            Content::Bytes(bytes) => bytes,
            Content::Fault(fault) => {
                findings.add(fault.code, 0, format_args!("{}", fault.message));
                return visit(&GameView {
                    raw,
                    profile,
                    text: "",
                    encoding: UTF_8,
                    is_damaged: false,
                    sgf: "",
                    tree: None,
                    content: None,
                    removed: &[],
                    findings,
                });
            }
        };
        let decoded = charset::decode(bytes, profile.encoding, raw.source.was_utf16);
        let translated = raw.source.format.map(|format| format.translate(&decoded.text, findings));
        let (sgf, absence) = match &translated {
            None if bytes.trim_ascii().is_empty() => ("", "the file is empty"),
            None => (&*decoded.text, "the file holds no game record"),
            Some(Ok(sgf)) => (sgf.as_str(), ""),
            Some(Err(reason)) => ("", *reason),
        };
        let tree = sgf::parse(sgf, storage, findings);
        match tree {
            Some(_) => decoded.report(sgf, translated.is_none(), findings),
            None => findings.add(Code::NoGame, 0, format_args!("{absence}")),
        }
        let record = tree.and_then(|tree| Record::read(tree, &profile.rules, steps, findings));
        let record = record.map(|record| record.with_aliases(profile.aliases.as_deref()));
        let content = record.as_ref().map(|record| {
            let line = check_record(record, profile, replay, findings);
            profile.policy.check(record, profile.aliases.as_deref(), findings);
            if let Some(check) = extra_check {
                check(record, findings);
            }
            (record, line)
        });
        findings.finish_game();
        visit(&GameView {
            raw,
            profile,
            text: &decoded.text,
            encoding: decoded.encoding,
            is_damaged: decoded.is_damaged,
            sgf,
            tree,
            content,
            removed: content.and(replay.as_ref()).map_or(&[], Replay::removed),
            findings,
        })
    }
}

/// Returns the end of the main line.
fn check_record(record: &Record<'_>, profile: &Profile, replay: &mut Option<Replay>, findings: &mut Findings) -> Line {
    check::properties::check(record, findings);
    check::problem::check_start(record, findings);
    check::problem::check_turns(record, findings);
    let mut cursor = ReplayCursor::reusing(replay.take().unwrap_or_default(), record);
    let forfeiting_move = profile.allows_forfeits.then(|| check::play::forfeiting_move(record)).flatten();
    cursor.run_to(u32::MAX, &mut FoulReporter { record, findings, is_main_line: true, forfeiting_move });
    check::result::check(record, cursor.replay(), findings);
    let line = *cursor.line();
    if !record.variations.is_empty() {
        check::play::check_undo(record, findings);
    }
    *replay =
        Some(cursor.run_variations(&mut FoulReporter { record, findings, is_main_line: false, forfeiting_move: None }));
    line
}
