//! Writes the games of a run in order, and keeps count of what became of them.

use std::sync::Arc;

use super::handling::{Fate, Handled};
use super::{RewriteNote, RewriteOptions, RewriteSummary, Tell};
use crate::corpus::output::{Destination, InPlace, Obstacle, OldReview, Replaces, Target, Written};
use crate::corpus::rejects::RejectRow;
use crate::corpus::{Corpus, RunError, RunTotals};
use crate::game::GameView;
use crate::record::diagnostic::text::harmless;
use crate::record::raw::{Content, InputFile};

type Result<T> = std::result::Result<T, RunError>;

/// The changes to a file are listed when it has been replaced, or else when there are so many.
const MOST_WAITING_REPORT_BYTES: usize = 1 << 20;

/// What has been done to the games of the present file, which in place only counts once the file is replaced.
#[derive(Default)]
struct Pending {
    source: Option<Arc<InputFile>>,
    is_reached_again: bool,
    changed_games: Vec<u32>,
    stale_comments: u64,
    recoded_on_guess: u64,
    changes: String,
}

/// Takes the games in input order.
pub struct GameWriter<'a> {
    tell: Tell<'a>,
    destination: Option<Destination>,
    in_place: Option<InPlace>,
    pending: Pending,
    summary: RewriteSummary,
}

impl<'a> GameWriter<'a> {
    pub fn open(
        corpus: &mut Corpus,
        rewriting: &RewriteOptions,
        review: OldReview,
        tell: Tell<'a>,
    ) -> Result<GameWriter<'a>> {
        let target = if rewriting.is_dry() { &Target::Nowhere } else { &rewriting.target };
        let replaces = if rewriting.overwrites { Replaces::Always } else { Replaces::WithoutLoss(review) };
        Ok(GameWriter {
            tell,
            destination: corpus.destination(target, replaces)?,
            in_place: (*target == Target::InPlace).then(|| InPlace::new(corpus.batch.profiles.usual.encoding)),
            pending: Pending::default(),
            summary: RewriteSummary::default(),
        })
    }

    pub fn finish(mut self, corpus: &Corpus, totals: RunTotals) -> Result<RewriteSummary> {
        self.end_file()?;
        let kept_files = self.destination.map_or(Ok(0), |destination| corpus.finish(destination, totals))?;
        Ok(RewriteSummary { totals, kept_files, ..self.summary })
    }

    /// Writes a game that is not of the input, as it is.
    pub fn keep(&mut self, game: &GameView<'_>) -> Result<()> {
        let (Some(destination), Content::Bytes(bytes)) = (&mut self.destination, game.raw.content) else {
            return Ok(());
        };
        Ok(destination.write(Written::new(game, bytes.to_vec(), false))?)
    }

    fn say(&mut self, lines: &str) -> Result<()> {
        if lines.is_empty() { Ok(()) } else { (self.tell)(RewriteNote::Lines(lines)) }
    }

    pub fn take(&mut self, handled: Handled) -> Result<()> {
        let Handled { source, number, game, fate, obstacle, report } = handled;
        if !self.pending.source.as_ref().is_some_and(|pending| Arc::ptr_eq(pending, &source)) {
            self.end_file()?;
            self.pending.is_reached_again = self.in_place.as_mut().is_some_and(|in_place| !in_place.begin(&source));
            self.pending.source = Some(Arc::clone(&source));
        }
        if self.pending.is_reached_again {
            self.summary.reached_again += 1;
            return Ok(());
        }
        let is_wanted = !matches!(fate, Fate::PassedOver);
        match fate {
            Fate::Changed { stale_comments, is_recoded_on_guess } => {
                self.pending.changed_games.push(number);
                self.pending.stale_comments += stale_comments;
                self.pending.recoded_on_guess += u64::from(is_recoded_on_guess);
                self.pending.changes += &report;
            }
            Fate::Unchanged => self.say(&report)?,
            Fate::PassedOver => self.summary.passed_over += 1,
            Fate::Refused { reason, detail, is_failure } => {
                let is_copied = game.is_some() && self.in_place.is_none();
                *(if is_copied { &mut self.summary.copied } else { &mut self.summary.left }) += 1;
                (self.tell)(RewriteNote::Rejected(&RejectRow::new(&source.name, number, reason, detail)))?;
                self.summary.failed += u64::from(is_failure);
                if is_failure { (self.tell)(RewriteNote::Failure(&report)) } else { self.say(&report) }?;
            }
        }
        match (&mut self.in_place, &mut self.destination, game) {
            (Some(in_place), _, game) => match (obstacle, game) {
                (None, Some(game)) => in_place.write(game)?,
                _ => in_place.refuse(obstacle.unwrap_or(Obstacle::OtherGame)),
            },
            (None, Some(destination), Some(game)) if is_wanted => destination.write(game)?,
            _ => {}
        }
        if self.in_place.is_none() {
            self.settle(None)?;
        } else if self.pending.changes.len() > MOST_WAITING_REPORT_BYTES {
            let changes = std::mem::take(&mut self.pending.changes);
            self.say(&changes)?;
        }
        Ok(())
    }

    /// For a caller that knows that the present file has no more games. Otherwise it waits for the next file's first.
    pub fn close_file(&mut self) -> Result<()> {
        self.end_file()?;
        Ok(self.destination.as_mut().map_or(Ok(()), Destination::close_file)?)
    }

    fn end_file(&mut self) -> Result<()> {
        let obstacle = self.in_place.as_mut().map(InPlace::end).transpose()?.flatten();
        self.settle(obstacle)
    }

    fn settle(&mut self, obstacle: Option<Obstacle>) -> Result<()> {
        let fresh = Pending { source: self.pending.source.clone(), ..Pending::default() };
        let pending = std::mem::replace(&mut self.pending, fresh);
        let games = pending.changed_games.len() as u64;
        let Some((obstacle, source)) = obstacle.zip(pending.source).filter(|_| games > 0) else {
            self.summary.changed += games;
            self.summary.stale_comments += pending.stale_comments;
            self.summary.recoded_on_guess += pending.recoded_on_guess;
            return self.say(&pending.changes);
        };
        self.summary.left += games;
        self.summary.failed += games;
        self.summary.changed_meanwhile += u64::from(obstacle == Obstacle::ChangedMeanwhile);
        for number in pending.changed_games {
            (self.tell)(RewriteNote::Rejected(&RejectRow::new(
                &source.name,
                number,
                "file-left-alone",
                obstacle.to_string(),
            )))?;
        }
        let advice = match obstacle {
            Obstacle::ChangedMeanwhile => "run the command again",
            Obstacle::Conflict => "resolve it first",
            _ => "use --out-dir",
        };
        (self.tell)(RewriteNote::Failure(&format!(
            "{}: the file is left alone: {obstacle}; {advice}\n",
            harmless(&source.name)
        )))
    }
}
