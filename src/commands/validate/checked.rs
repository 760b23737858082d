//! What `validate` gives: the findings of each game, and their totals.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{GameId, remedy};
use crate::corpus::RunTotals;
use crate::corpus::table::{FileName, row};
use crate::game::{GameView, Located};
use crate::go::Color;
use crate::record::Source;
use crate::record::diagnostic::{Code, Remedy, Severity, Verdict};
use crate::record::raw::InputFile;

row! {
    /// A row of `sgfkit validate`.
    pub struct FindingRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The line in the file, from 1.
        line: u64,
        /// The character in that line, from 1.
        column: u64,
        /// The number of the move concerned.
        r#move: Option<u32>,
        /// The point concerned, such as `Q16`.
        point: Option<&'a str>,
        /// Empty on the main line. The variations are numbered in file order.
        variation: Option<u32>,
        /// `error`, `warning` or `note`.
        severity: &'static str,
        /// The [kind of finding](codes.md).
        code: &'static str,
        /// What is wrong, in words. The wording may change between releases.
        message: &'a str,
    }
}

/// The findings of one game.
pub struct CheckedGame {
    pub(crate) source: Arc<InputFile>,
    pub(crate) number: u32,
    pub(crate) is_readable: bool,
    pub(crate) findings: Vec<Located>,
    /// How many more it has of each severity than are listed.
    pub(super) unlisted: [u32; 3],
    /// Only filled in for a game with a warning or worse.
    pub(crate) heading: GameHeading,
    /// It has warnings or errors, and a baseline has them all.
    pub(crate) is_excused: bool,
    /// Only worked out for a baseline.
    pub(super) id: Option<GameId>,
}

/// What people know a game by.
#[derive(Default)]
pub struct GameHeading {
    pub players: [String; 2],
    pub date: Option<String>,
    pub source: Option<Source>,
}

impl CheckedGame {
    pub(super) fn new(game: &GameView<'_>, mut findings: Vec<Located>) -> CheckedGame {
        let is_faulty = findings.iter().any(|finding| finding.severity > Severity::Note);
        let mut heading = GameHeading::default();
        if let Some(record) = game.record().filter(|_| is_faulty) {
            remedy::refine(&mut findings, record);
            heading.players = Color::BOTH.map(|color| record.player(color).into_owned());
            heading.date = record.date.as_ref().map(|date| date.text.to_string());
            heading.source = record.source;
        }
        let unlisted = [Severity::Note, Severity::Warning, Severity::Error].map(|severity| {
            let listed =
                game.findings.listed().iter().filter(|it| it.severity == severity && it.code != Code::TooManyFindings);
            game.findings.count(severity).saturating_sub(listed.count() as u32)
        });
        let is_readable = game.content.is_some();
        CheckedGame {
            is_readable,
            unlisted,
            heading,
            number: game.raw.number,
            ..CheckedGame::of_file(Arc::clone(game.raw.source), findings)
        }
    }

    pub(super) fn of_file(source: Arc<InputFile>, findings: Vec<Located>) -> CheckedGame {
        let heading = GameHeading::default();
        CheckedGame {
            source,
            number: 1,
            is_readable: true,
            findings,
            unlisted: [0; 3],
            heading,
            is_excused: false,
            id: None,
        }
    }

    /// Without the findings that a baseline has.
    pub(crate) fn verdict(&self) -> Verdict {
        let worst = self.findings.iter().map(|finding| finding.severity).max();
        if self.is_readable { Verdict::from_worst(worst) } else { Verdict::Unreadable }
    }

    /// The first of its most severe findings that needs a person most. `None` if it has only notes.
    pub(crate) fn worst(&self) -> Option<&Located> {
        let faults = self.findings.iter().filter(|finding| finding.severity > Severity::Note);
        faults.min_by_key(|finding| (Reverse(finding.severity), finding.remedy))
    }

    /// The file that it came from, or `games.zip!/a.sgf` for a member of an archive.
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// Its number in that file, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Its findings, in file order.
    pub fn rows(&self) -> impl Iterator<Item = FindingRow<'_>> {
        self.findings.iter().map(|finding| FindingRow {
            file: FileName(self.file()),
            game: self.number,
            line: finding.origin.line,
            column: finding.origin.column,
            r#move: finding.move_number,
            point: finding.point.as_deref(),
            variation: finding.variation,
            severity: finding.severity.name(),
            code: finding.code.name(),
            message: &finding.message,
        })
    }
}

/// What [`validate`](super::validate) found, without what the baseline knows.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ValidationSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// How many findings there are of each kind.
    pub findings: BTreeMap<(Severity, Code), u64>,
    /// The findings that the baseline left out.
    pub excused: u64,
    /// The games that would be valid but for those. They have no verdict.
    pub excused_games: u64,
    /// How many games there are for each remedy and severity of their worst finding.
    pub remedies: BTreeMap<(Remedy, Severity), u64>,
    /// The findings that a baseline being written kept because the run did not look for them.
    pub kept_unchecked: u64,
    /// Games without findings may never be seen here, so the valid ones are what remains.
    faulty: BTreeMap<Verdict, u64>,
}

impl ValidationSummary {
    pub(super) fn add_game(&mut self, game: &CheckedGame) {
        game.findings.iter().for_each(|finding| self.add_finding(finding));
        match game.verdict() {
            Verdict::Valid => self.excused_games += u64::from(game.is_excused),
            verdict => *self.faulty.entry(verdict).or_default() += 1,
        }
        if let Some(worst) = game.worst() {
            *self.remedies.entry((worst.remedy, worst.severity)).or_default() += 1;
        }
    }

    pub(super) fn add_finding(&mut self, finding: &Located) {
        *self.findings.entry((finding.severity, finding.code)).or_default() += 1;
    }

    /// The severity of the worst finding.
    pub fn worst(&self) -> Option<Severity> {
        self.findings.keys().next_back().map(|&(severity, _)| severity)
    }

    /// How many games have this verdict.
    pub fn games_with(&self, verdict: Verdict) -> u64 {
        match verdict {
            Verdict::Valid => self.totals.taken() - self.faulty.values().sum::<u64>() - self.excused_games,
            _ => self.faulty.get(&verdict).copied().unwrap_or(0),
        }
    }
}
