//! Counts and rescores the games of a corpus.

mod resigned;
mod scored;
mod summary;

pub use scored::{NewTerms, ScoreRow, Scored, describe_count, describe_terms};
use summary::ScoreCounts;
pub use summary::ScoreSummary;

use crate::corpus::{Corpus, FEW_GAMES, MANY_GAMES, RunError};
use crate::game::GameView;
use crate::game::score::{Basis, Rescorer, Scorer};
use crate::go::{Komi, Rules};
use crate::record::diagnostic::Severity;

/// What [`score`] does. By default it counts each finished game on its own terms.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Each game is rescored at each of these.
    pub komi: Vec<Komi>,
    /// Each game is rescored under these.
    pub rules: Option<Rules>,
    /// What rescoring starts from. By default the dead stones that are given, or else a true recorded margin, or else a
    /// sure count.
    pub basis: Option<Basis>,
    /// No board is counted, so only recorded margins are rescored, and none if the basis is the board.
    pub skips_count: bool,
    /// Only the games whose winner changes are given. The summary still counts all.
    pub only_changed: bool,
    /// How boards are counted.
    pub scorer: Scorer,
}

impl ScoreOptions {
    /// The komi of each row of a game, where `None` is its own. There is none if nothing is rescored.
    pub(crate) fn komi_values(&self) -> Vec<Option<Komi>> {
        let mut values = Vec::new();
        for &komi in &self.komi {
            if !values.contains(&Some(komi)) {
                values.push(Some(komi));
            }
        }
        if values.is_empty() && self.rules.is_some() {
            values.push(None);
        }
        values
    }
}

/// Scores each game, once for each new komi. The functions are those of [`export_games`](crate::export_games).
///
/// # Errors
///
/// If the options contradict each other, or the run as a whole fails, or `take` does.
pub fn score<T: Default + Send + 'static>(
    corpus: &Corpus,
    options: &ScoreOptions,
    add: impl Fn(&Scored<'_>, &mut T) + Sync,
    mut take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<ScoreSummary, RunError> {
    options.scorer.check().map_err(RunError::refused)?;
    let komi_values = options.komi_values();
    if options.only_changed && komi_values.is_empty() {
        return Err(RunError::refused("no winner changes without a new komi or new rules"));
    }
    let rules = options.rules;
    let basis = options.basis.or(options.scorer.basis());
    let add_game = |game: &GameView<'_>, (made, counts): &mut (T, ScoreCounts)| {
        let count = game.record().filter(|_| !options.skips_count).map(|record| options.scorer.count(record));
        let counted = count.as_ref().and_then(|count| count.as_ref().ok());
        let rescorer = game.record().map(|record| Rescorer::new(record, counted, rules, basis));
        let own = Scored { game, count: count.as_ref(), terms: None };
        counts.add_game(&own);
        if komi_values.is_empty() {
            add(&own, made);
        }
        for &komi in &komi_values {
            let terms = NewTerms { rules, komi, rescored: rescorer.as_ref().map(|rescorer| rescorer.at(komi)) };
            counts.add_terms(&terms);
            if let Some(record) = game.record() {
                counts.add_engine_lead(record, &terms);
            }
            let scored = Scored { terms: Some(terms), ..own };
            if !options.only_changed || scored.changes_winner() {
                add(&scored, made);
            }
        }
    };
    let mut counts = ScoreCounts::default();
    let corpus =
        corpus.describing(Severity::Error).in_jobs_of(if options.skips_count { MANY_GAMES } else { FEW_GAMES });
    let totals = corpus.fold(add_game, |(made, more)| {
        counts.absorb(more);
        take(made)
    })?;
    Ok(ScoreSummary { totals, counts, rules, komi_values })
}
