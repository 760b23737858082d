//! Diagnoses and mends the games of a corpus.

mod rows;
mod twins;

pub use rows::{Diagnosed, ProposalRow};
use twins::Twins;

use std::collections::HashSet;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use crate::corpus::rewriting::{ChangedGame, Decision, Purpose, RewriteNote, RewriteOptions, RewriteSummary, remark};
use crate::corpus::{Corpus, RunError, RunTotals, Setting};
use crate::game::GameView;
use crate::game::mend::{Diagnosis, SlipKind, apply, diagnose};
use crate::record::Record;
use crate::record::diagnostic::text::Counted;

/// Most games are legal and cost microseconds, but a folder of faulty ones should still be shared out.
const GAMES_PER_JOB: usize = 64;

/// Which games [`propose`] and [`mend`] look at, and what they compare them with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MendOptions {
    /// Only the game with this number in each file.
    pub game: Option<NonZeroU32>,
    /// More places to look for a legal record of each faulty game.
    pub against: Vec<PathBuf>,
    /// [`mend`] applies the proposal with this rank, however sure it is. There must be just one faulty game.
    pub accept: Option<NonZeroUsize>,
    /// Only these games, by their files and numbers.
    pub(crate) chosen: Option<HashSet<(String, u32)>>,
}

/// What [`propose`] found.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ProposalSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// The illegal games that seem to have been copied wrongly.
    pub miscopied: u64,
    /// Those among them that [`mend`] would repair.
    pub sure: u64,
    /// The illegal games that seem to have been played so.
    pub faithful: u64,
}

/// A corpus that has been searched for legal records of its faulty games.
struct Prepared {
    corpus: Corpus,
    twins: Twins,
    game: Option<NonZeroU32>,
    chosen: Option<HashSet<(String, u32)>>,
}

impl Prepared {
    fn new(corpus: &Corpus, options: &MendOptions) -> Result<Prepared, RunError> {
        let mut corpus = corpus.in_jobs_of(GAMES_PER_JOB);
        let twins = Twins::find(&mut corpus, &options.against)?;
        if let Some(number) = options.game.filter(|number| number.get() > twins.most_games_in_a_file) {
            let games = Counted(twins.most_games_in_a_file.into(), "game");
            return Err(RunError::refused(format!("no file has more than {games}, so there is no game {number}")));
        }
        Ok(Prepared { corpus, twins, game: options.game, chosen: options.chosen.clone() })
    }

    fn diagnose(&self, game: &GameView<'_>) -> Option<Diagnosis> {
        let is_chosen =
            self.chosen.as_ref().is_none_or(|all| all.contains(&(game.raw.source.name.clone(), game.raw.number)));
        (is_chosen && self.game.is_none_or(|number| number.get() == game.raw.number))
            .then(|| diagnose(game, self.twins.of(game)))?
    }

    /// A rank means something for one game only. That is checked before anything is written.
    fn check_choice(&self, rank: usize) -> Result<(), RunError> {
        let refuse = |cause: String| Err(RunError::refused(cause).about(Setting::Proposal));
        let mut faulty = Vec::new();
        let add = |game: &GameView<'_>, found: &mut Vec<Diagnosis>| found.extend(self.diagnose(game));
        self.corpus.fold(add, |found| {
            faulty.extend(found);
            let several = "a proposal is accepted for one game, but several are illegal";
            if faulty.len() > 1 { Err(RunError::refused(several).about(Setting::Game)) } else { Ok(()) }
        })?;
        let Some(Diagnosis { proposals, .. }) = faulty.pop() else {
            return refuse("no game has an illegal move".into());
        };
        match proposals.get(rank - 1) {
            None => refuse(format!("the game has only {}", Counted(proposals.len() as u64, "proposal"))),
            Some(chosen) if chosen.changes.is_empty() => refuse(format!("there is nothing to apply: {chosen}")),
            Some(_) => Ok(()),
        }
    }
}

/// Names the copying error behind each illegal game. The functions are those of [`export_games`](crate::export_games).
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn propose<T: Default + Send + 'static>(
    corpus: &Corpus,
    options: &MendOptions,
    add: impl Fn(&Diagnosed<'_>, &mut T) + Sync,
    mut take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<ProposalSummary, RunError> {
    let prepared = Prepared::new(corpus, options)?;
    let add_game = |game: &GameView<'_>, (made, found): &mut (T, ProposalSummary)| {
        let Some((record, diagnosis)) = game.record().zip(prepared.diagnose(game)) else { return };
        let best = &diagnosis.proposals[0];
        found.faithful += u64::from(best.kind == SlipKind::Faithful);
        found.miscopied += u64::from(best.kind != SlipKind::Faithful);
        found.sure += u64::from(best.is_sure());
        add(&Diagnosed { game, record, diagnosis }, made);
    };
    let mut summary = ProposalSummary::default();
    summary.totals = prepared.corpus.fold(add_game, |(made, found)| {
        summary.miscopied += found.miscopied;
        summary.sure += found.sure;
        summary.faithful += found.faithful;
        take(made)
    })?;
    Ok(summary)
}

/// Writes the games with the proposals applied that are sure, or with the one that is accepted.
///
/// # Errors
///
/// If the choice fits no game, or the target cannot be written, or the run as a whole fails, or `tell` does.
pub fn mend(
    corpus: &Corpus,
    options: &MendOptions,
    rewriting: &RewriteOptions,
    mut tell: impl FnMut(RewriteNote<'_>) -> Result<(), RunError>,
) -> Result<RewriteSummary, RunError> {
    let prepared = Prepared::new(&corpus.writing(rewriting.target.file())?, options)?;
    if let Some(rank) = options.accept {
        prepared.check_choice(rank.get())?;
    }
    let decide = |game: &GameView<'_>, record: &Record<'_>| {
        let Some(Diagnosis { proposals, .. }) = prepared.diagnose(game) else {
            return Decision::Unneeded(String::new());
        };
        let chosen = match options.accept {
            Some(rank) => proposals.get(rank.get() - 1),
            None => proposals.first().filter(|best| best.is_sure()),
        };
        let Some(chosen) = chosen else {
            let reason = proposals[0].to_string();
            let report = remark(game, &format!("not mended: {reason}"));
            let is_faithful = proposals[0].kind == SlipKind::Faithful;
            return if is_faithful { Decision::Unneeded(report) } else { Decision::Declined { reason, report } };
        };
        match apply(game, record, &chosen.changes) {
            Ok(mended) => {
                let is_stale = mended.read(game, |_, record| Ok(record.has_stale_review())) == Ok(true);
                let warning = if is_stale { "; its review no longer fits, so review it again" } else { "" };
                let report = remark(game, &format!("mended: {}{warning}", chosen.message));
                Decision::Made(ChangedGame { game: mended, report, stale_comments: 0 })
            }
            Err(error) => Decision::Refused(error.to_string()),
        }
    };
    rewriting.run(&prepared.corpus, Purpose::doing("mended"), &decide, &mut tell)
}
