//! The results that games would have had under another komi or other rules.

use super::StatsOptions;
use crate::corpus::groups::Merge;
use crate::game::GameView;
use crate::game::score::{NotRescored, Rescored, Rescorer};
use crate::go::{ByColor, Outcome};
use crate::record::Record;

/// As many as a league has. An archive has thousands, which `score` lists.
const MOST_NAMED: usize = 20;

/// What became of the results on new terms.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RescoredGames {
    /// The games that have a new count.
    pub counted: u64,
    /// Those of them that have another winner, or became or ceased to be draws.
    pub winners_changed: u64,
    /// Those of them that had a handicap.
    pub with_handicap: u64,
    /// Those of them that had no recorded result.
    pub without_result: u64,
    /// The games that did not end in a count, whose results stand.
    pub standing: u64,
    /// The games that have no result, recorded or new.
    pub unknown: u64,
    /// The games that could not be rescored and whose own komi is unknown.
    pub without_komi: u64,
    /// The games that keep their recorded result, because they have no new one or only an unsure one.
    pub kept: u64,
}

/// A game that counts with its recorded result, although the new terms might change that.
#[derive(Debug)]
pub struct KeptResult {
    pub file: String,
    pub game: u32,
    pub players: ByColor<String>,
    pub outcome: Outcome,
    pub reason: NotRescored,
}

/// The first of them.
#[derive(Debug, Default)]
pub struct KeptResults(pub Vec<KeptResult>);

impl KeptResults {
    /// Returns the recorded result, if the game has one.
    pub(super) fn add(&mut self, game: &GameView<'_>, record: &Record<'_>, reason: NotRescored) -> Option<Outcome> {
        let outcome = record.outcome.filter(|&outcome| outcome != Outcome::Unknown)?;
        if self.0.len() < MOST_NAMED {
            let players = ByColor::from_fn(|color| record.player(color).into_owned());
            self.0.push(KeptResult {
                file: game.raw.source.name.clone(),
                game: game.raw.number,
                players,
                outcome,
                reason,
            });
        }
        Some(outcome)
    }
}

impl Merge for KeptResults {
    fn absorb(&mut self, other: KeptResults) {
        self.0.extend(other.0.into_iter().take(MOST_NAMED - self.0.len()));
    }
}

impl RescoredGames {
    /// Returns the result that counts for the game.
    pub(super) fn add(
        &mut self,
        game: &GameView<'_>,
        options: &StatsOptions,
        kept: &mut KeptResults,
    ) -> Option<Outcome> {
        let Some(record) = game.record() else {
            self.unknown += 1;
            return None;
        };
        let rescorer = Rescorer::counting_if_needed(record, options.rules, options.basis);
        match rescorer.at(options.komi).and_then(Rescored::for_totals) {
            Ok(rescored) if rescored.is_uncounted => {
                self.standing += 1;
                Some(rescored.outcome)
            }
            Ok(rescored) => {
                self.counted += 1;
                self.without_result += u64::from(record.outcome.is_none_or(|outcome| outcome == Outcome::Unknown));
                self.winners_changed += u64::from(rescored.winner_changed == Some(true));
                self.with_handicap += u64::from(record.handicap.stones > 0);
                Some(rescored.outcome)
            }
            Err(reason) => {
                let recorded = kept.add(game, record, reason);
                self.kept += u64::from(recorded.is_some());
                self.unknown += u64::from(recorded.is_none());
                self.without_komi += u64::from(record.komi.is_none());
                recorded
            }
        }
    }
}

impl Merge for RescoredGames {
    fn absorb(&mut self, other: RescoredGames) {
        self.counted += other.counted;
        self.winners_changed += other.winners_changed;
        self.with_handicap += other.with_handicap;
        self.without_result += other.without_result;
        self.standing += other.standing;
        self.unknown += other.unknown;
        self.without_komi += other.without_komi;
        self.kept += other.kept;
    }
}
