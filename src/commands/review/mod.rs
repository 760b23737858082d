//! Has KataGo judge every position of a corpus, and stores its answers in the records.

mod earlier;
mod katago;
mod plan;
mod question;
mod queue;
mod rehearsal;
mod stoppage;
mod stored;
mod wording;

use earlier::EarlierOutput;
use plan::{Hindrances, Planner};
use queue::ReviewQueue;
use rehearsal::Rehearsal;

use std::num::NonZeroU32;
use std::time::Duration;

use crate::corpus::output::{OldReview, Target};
use crate::corpus::rewriting::{GameWriter, RewriteNote, RewriteOptions, RewriteSummary};
use crate::corpus::{Corpus, RunError, RunErrorKind, Stop};
use crate::game::GameView;
use crate::record::diagnostic::Severity;

/// How [`review`] asks the engine, and what it writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The command that starts KataGo's analysis engine. It needs no `-config`.
    pub engine: String,
    /// How deeply each position is searched. A game that has a review with as many visits is not sent.
    pub visits: NonZeroU32,
    /// How many of each player's mistakes, at most, get a mark and the engine's line.
    pub mistakes: u8,
    /// Every game is sent, whatever review it has.
    pub is_forced: bool,
    /// How long the engine may go without an answer.
    pub timeout: Duration,
    /// Stops the engine. Unlike [`Corpus::stopped_by`], it lets the run write all that is done before it fails.
    pub interrupt: Stop,
}

impl Default for ReviewOptions {
    fn default() -> ReviewOptions {
        ReviewOptions {
            engine: "katago analysis".to_owned(),
            visits: NonZeroU32::new(10).expect("it is not zero"),
            mistakes: 3,
            is_forced: false,
            timeout: Duration::from_secs(900),
            interrupt: Stop::default(),
        }
    }
}

/// What became of the games of a review.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReviewSummary {
    /// What was read and written.
    pub rewritten: RewriteSummary,
    /// The games that the engine judged, or in a check would judge.
    pub reviewed: u64,
    /// Those among them that it could not follow to the end.
    pub in_part: u64,
    /// Their positions.
    pub positions: u64,
    /// The games that had as deep a review, in the input or where the output goes.
    pub had_review: u64,
    /// Those that the engine cannot take, or whose review could not be written.
    pub skipped: u64,
}

/// Reviews each game that has no review as deep, and writes it as soon as it is done.
///
/// The engine is only started when a game needs it, and a run that only checks never starts it.
///
/// ```no_run
/// let mut options = sgfkit::ReviewOptions::default();
/// options.engine = "katago analysis -model network.bin.gz".to_owned();
/// let mut rewriting = sgfkit::RewriteOptions::default();
/// rewriting.target = sgfkit::rewrite::Target::InPlace;
/// let summary = sgfkit::review(&sgfkit::Corpus::new(["games"])?, &options, &rewriting, |_| Ok(()))?;
/// println!("{} games were reviewed", summary.reviewed);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the target cannot be written, or the run as a whole fails, or `tell` does. If the engine fails or is
/// interrupted, the games that are done are written first, and the others as they are.
pub fn review(
    corpus: &Corpus,
    options: &ReviewOptions,
    rewriting: &RewriteOptions,
    mut tell: impl FnMut(RewriteNote<'_>) -> Result<(), RunError>,
) -> Result<ReviewSummary, RunError> {
    let mut corpus = corpus.writing(rewriting.target.file())?.describing(Severity::Note);
    corpus.make_repeatable()?;
    let writer = GameWriter::open(&mut corpus, rewriting, OldReview::YieldsToAny, &mut tell)?;
    let earlier = EarlierOutput::at(rewriting, &corpus.stopped_by(&options.interrupt))?;
    // A file that is replaced must keep its games of other shards, so those are read too.
    let shard = (rewriting.target == Target::InPlace).then(|| corpus.take_shard()).flatten();
    let planner = Planner { options, rewriting, earlier: &earlier, hindrances: &Hindrances::new(), shard };
    let (rehearsal, reading) = match planner.only_checks() {
        true => (Rehearsal::default(), corpus.clone()),
        false => (Rehearsal::of(&corpus.stopped_by(&options.interrupt), planner)?, corpus.unwatched()),
    };
    let planner = Planner { hindrances: &rehearsal.hindrances, ..planner };

    let mut queue = ReviewQueue::new(&corpus, planner, writer, rehearsal.positions);
    let add = |game: &GameView<'_>, admission, planned: &mut Vec<_>| planned.push(planner.plan(game, admission));
    let totals = reading.fold_all(add, |planned| planned.into_iter().try_for_each(|one| queue.push(one?)))?;
    queue.finish(totals)
}

fn interrupted() -> RunError {
    RunError::new(RunErrorKind::Stopped, "the review was interrupted")
}
