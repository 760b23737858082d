//! The games between reading and writing. The engine is kept well supplied, and each is written in its turn.

use std::collections::VecDeque;
use std::sync::Arc;

use super::katago::{Analyst, GameAnswer, Ticket};
use super::plan::{PendingReview, Planned, Planner, Readiness, Stage};
use super::stoppage::Stoppage;
use super::stored::Review;
use super::{ReviewSummary, interrupted, wording};
use crate::corpus::rewriting::{ChangedGame, Decision, Fate, GameWriter, Handled};
use crate::corpus::{Admission, Corpus, Progress, RunError, RunErrorKind, RunTotals, Setting};
use crate::game::{Game, GameView};

/// While a game is waited for, the engine has so many positions of later ones. No graphics card takes more at once.
const POSITIONS_AHEAD: u64 = 2048;
/// Where few games need the engine, reading ahead ends at so much of their text.
const MOST_BYTES: usize = 8 << 20;
/// About what a game takes beside its text.
const BYTES_A_GAME: usize = 1 << 10;

struct Queued {
    planned: Planned,
    ticket: Option<Ticket>,
}

impl Queued {
    fn bytes(&self) -> usize {
        let text = match &self.planned.stage {
            Stage::Ready(handled, _) => handled.game.as_ref().map_or(0, |game| game.bytes.len()),
            Stage::Waiting(game, _) => game.view().text.len(),
        };
        text + BYTES_A_GAME
    }

    fn positions(&self) -> u64 {
        if let Stage::Waiting(_, task) = &self.planned.stage { task.positions() } else { 0 }
    }
}

pub struct ReviewQueue<'a> {
    corpus: &'a Corpus,
    planner: Planner<'a>,
    writer: GameWriter<'a>,
    progress: Option<Box<dyn Progress>>,
    analyst: Option<Analyst>,
    games: VecDeque<Queued>,
    /// Of those games.
    bytes: usize,
    positions: u64,
    /// Why the engine is asked no more.
    failure: Option<RunError>,
    /// The games that it has left without their review.
    unfinished: u64,
    /// One of those has as deep a review, so only a forced run would send it.
    leaves_old_review: bool,
    /// For each game of the earlier output, whether another has taken its place.
    is_replaced: Vec<bool>,
    summary: ReviewSummary,
}

impl<'a> ReviewQueue<'a> {
    /// The engine is to judge so many `positions` in all.
    pub fn new(corpus: &'a Corpus, planner: Planner<'a>, writer: GameWriter<'a>, positions: u64) -> ReviewQueue<'a> {
        ReviewQueue {
            corpus,
            planner,
            writer,
            progress: if positions > 0 { corpus.begin_review(positions) } else { None },
            analyst: None,
            games: VecDeque::new(),
            bytes: 0,
            positions: 0,
            failure: None,
            unfinished: 0,
            leaves_old_review: false,
            is_replaced: vec![false; planner.earlier.shelf.len()],
            summary: ReviewSummary::default(),
        }
    }

    pub fn push(&mut self, planned: Planned) -> Result<(), RunError> {
        let ticket = match &planned.stage {
            Stage::Waiting(_, task) if task.needs_engine && self.failure.is_none() => Some(self.send(task)?),
            _ => None,
        };
        let queued = Queued { planned, ticket };
        self.bytes += queued.bytes();
        self.positions += queued.positions();
        self.games.push_back(queued);
        while self.is_first_due() {
            self.write_first()?;
        }
        Ok(())
    }

    /// The last game always stays, for only the next one shows whether its file has ended.
    fn is_first_due(&self) -> bool {
        let first = &self.games[0];
        let is_full = self.positions - first.positions() >= POSITIONS_AHEAD || self.bytes >= MOST_BYTES;
        self.games.len() > 1 && (first.ticket.is_none() || is_full)
    }

    pub fn finish(mut self, totals: RunTotals) -> Result<ReviewSummary, RunError> {
        while !self.games.is_empty() {
            self.write_first()?;
        }
        let earlier = self.planner.earlier;
        for place in (0..earlier.shelf.len()).filter(|&place| earlier.is_written_again() && !self.is_replaced[place]) {
            earlier.shelf.read(place, &self.corpus.profiles().usual, |game| self.writer.keep(game))??;
        }
        let summary = ReviewSummary { rewritten: self.writer.finish(self.corpus, totals)?, ..self.summary };
        let Some(failure) = self.failure.filter(|_| self.unfinished > 0) else { return Ok(summary) };
        let stop =
            Stoppage { done: summary.reviewed, left: self.unfinished, leaves_old_review: self.leaves_old_review };
        Err(stop.explain(&failure, self.planner.options, self.planner.rewriting))
    }

    fn send(&mut self, task: &PendingReview) -> Result<Ticket, RunError> {
        let options = self.planner.options;
        let analyst = match &mut self.analyst {
            Some(analyst) => analyst,
            none => {
                let started = Analyst::start(&options.engine, self.corpus.jobs(), options.timeout);
                none.insert(started.map_err(|error| RunError::new(RunErrorKind::Engine, error))?)
            }
        };
        Ok(analyst.send(task.question.query.clone(), options.visits.get()))
    }

    /// `None` if the engine has been lost before it was done with this game.
    fn wait_for(&mut self, ticket: Ticket) -> Result<Option<Result<GameAnswer, String>>, RunError> {
        let analyst = self.analyst.as_mut().expect("it gave the ticket");
        loop {
            if let Some(answer) = analyst.take(ticket) {
                return Ok(Some(answer));
            } else if self.failure.is_some() {
                break;
            }
            self.corpus.ensure_not_stopped()?;
            match analyst.listen() {
                Ok(settled) => self.progress.iter().for_each(|progress| progress.read(settled as u64)),
                Err(error) if analyst.is_overdue() => {
                    self.failure = Some(RunError::new(RunErrorKind::Engine, error).about(Setting::EngineTimeout))
                }
                Err(error) => self.failure = Some(RunError::new(RunErrorKind::Engine, error)),
            }
            if self.planner.options.interrupt.is_requested() {
                analyst.stop();
                self.failure = Some(interrupted());
            }
        }
        // With nothing to keep, there is no reason to copy the rest.
        let has_nothing = self.summary.reviewed == 0 && !analyst.has_answered_game();
        self.failure.take_if(|_| has_nothing).map_or(Ok(None), Err)
    }

    fn write_first(&mut self) -> Result<(), RunError> {
        let Some(first) = self.games.pop_front() else { return Ok(()) };
        self.bytes -= first.bytes();
        self.positions -= first.positions();
        let Planned { source, number, counterpart, stage } = first.planned;
        let ends_file = self.games.front().is_none_or(|next| !Arc::ptr_eq(&next.planned.source, &source));
        let (handled, has_review) = match stage {
            Stage::Ready(handled, readiness) => {
                self.count(readiness);
                (handled, matches!(readiness, Readiness::HadReview))
            }
            Stage::Waiting(game, task) => {
                let handled = self.complete(&game, &task, first.ticket)?;
                let has_review =
                    matches!(handled.fate, Fate::Changed { .. }) || game.record().review_header().is_some();
                (handled, has_review)
            }
        };
        if let Some(old) = counterpart.filter(|_| handled.game.is_some()) {
            let is_itself = !Arc::ptr_eq(&handled.source, &source);
            self.is_replaced[old.place] |= is_itself || has_review || !old.has_review;
        }
        let mut handled = Some(handled.for_game(source, number));
        let mut outcome = Ok(());
        let mut write = || {
            let taken = handled.take().map_or(Ok(()), |handled| self.writer.take(handled));
            outcome = taken.and_then(|()| if ends_file { self.writer.close_file() } else { Ok(()) });
        };
        match &self.progress {
            Some(progress) => progress.advance(self.summary.reviewed, &mut write),
            None => write(),
        }
        outcome
    }

    fn count(&mut self, readiness: Readiness) {
        match readiness {
            Readiness::NotChosen => {}
            Readiness::HadReview => self.summary.had_review += 1,
            Readiness::Skipped => self.summary.skipped += 1,
            Readiness::Checked { positions } => {
                self.summary.reviewed += 1;
                self.summary.positions += positions;
            }
        }
    }

    /// Waits for the game's review, and puts it in the record.
    fn complete(&mut self, game: &Game, task: &PendingReview, ticket: Option<Ticket>) -> Result<Handled, RunError> {
        let answer = ticket.map(|ticket| self.wait_for(ticket)).transpose()?.flatten();
        let view = game.view();
        let question = &task.question;
        let handled = match (answer, &self.analyst) {
            (Some(Ok(GameAnswer { mut positions, warning })), Some(analyst)) => {
                if let Some(count) = question.final_count(game.record()) {
                    positions[question.query.moves.len()] = Some(count);
                }
                let header = question.header(analyst.name(), analyst.network(), self.planner.options.visits.get());
                let review = Review { header, positions };
                let report = wording::reviewed(&view, game.record(), question, warning.as_deref());
                let handled = self.store(&view, task, &review, &report);
                // A forced review may come out just as the last did.
                if !matches!(handled.fate, Fate::Refused { .. }) {
                    self.summary.reviewed += 1;
                    self.summary.in_part += u64::from(question.halt.is_some());
                    self.summary.positions += task.positions();
                }
                handled
            }
            (Some(Err(failure)), _) => self.leave(&view, task).refused(&view, failure),
            _ => {
                *(if task.needs_engine { &mut self.unfinished } else { &mut self.summary.had_review }) += 1;
                self.leaves_old_review |= task.needs_engine && task.is_deep_enough;
                self.leave(&view, task)
            }
        };
        self.summary.skipped += u64::from(matches!(handled.fate, Fate::Refused { .. }));
        Ok(handled)
    }

    /// An earlier review must not be lost, even where a deeper one was wanted.
    fn leave(&self, game: &GameView<'_>, task: &PendingReview) -> Handled {
        match &task.earlier {
            Some(earlier) => self.store(game, task, earlier, ""),
            None => self.planner.handle(game, Admission::Taken, &|_, _| Decision::Unneeded(String::new())),
        }
    }

    fn store(&self, game: &GameView<'_>, task: &PendingReview, review: &Review, report: &str) -> Handled {
        let most = self.planner.options.mistakes.into();
        self.planner.handle(game, Admission::Taken, &|game, record| {
            // A record whose parentheses are damaged can take the figures, though no variation.
            let written = review
                .write(game, record, &task.question, most)
                .or_else(|_| review.write(game, record, &task.question, 0));
            match written {
                Ok(game) => Decision::Made(ChangedGame { game, report: report.to_owned(), stale_comments: 0 }),
                Err(error) => Decision::Refused(error.to_string()),
            }
        })
    }
}
