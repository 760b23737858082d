//! Decides what is done with each game. Any thread may do that.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::earlier::{Counterpart, EarlierOutput};
use super::question::{Question, Unreviewable};
use super::stored::{Review, without_review};
use super::{ReviewOptions, wording};
use crate::corpus::rewriting::{Decide, Decision, Handled, Purpose, RewriteOptions};
use crate::corpus::{Admission, Shard};
use crate::game::{Game, GameView};
use crate::record::Record;
use crate::record::raw::{Content, InputFile, RawGame};

/// What a readable game needs.
pub enum Need {
    Nothing,
    /// The engine cannot take it.
    Skipping(Unreviewable),
    Review(Box<PendingReview>),
}

/// A review that a game is to get.
pub struct PendingReview {
    pub question: Question,
    /// One from elsewhere that is deeper than the game's own.
    pub earlier: Option<Review>,
    /// That one, or the game's own, has as many visits as are asked for.
    pub is_deep_enough: bool,
    pub needs_engine: bool,
}

/// Why a game is ready to be written.
#[derive(Clone, Copy)]
pub enum Readiness {
    NotChosen,
    HadReview,
    Skipped,
    /// The run only checks, and the engine would be sent so many positions.
    Checked {
        positions: u64,
    },
}

pub enum Stage {
    Ready(Handled, Readiness),
    Waiting(Game, Box<PendingReview>),
}

/// One game of the input, with what is to be written for it.
pub struct Planned {
    pub source: Arc<InputFile>,
    pub number: u32,
    pub counterpart: Option<Counterpart>,
    pub stage: Stage,
}

/// Why a review could not be written: for each file, and for one of its games or else for them all.
pub type Hindrances = HashMap<(String, Option<u32>), String>;

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub options: &'a ReviewOptions,
    pub rewriting: &'a RewriteOptions,
    pub earlier: &'a EarlierOutput,
    pub hindrances: &'a Hindrances,
    /// If the corpus itself reads every shard.
    pub shard: Option<Shard>,
}

impl Planner<'_> {
    pub fn admission(&self, game: &GameView<'_>, admission: Admission) -> Admission {
        if self.shard.is_none_or(|shard| holds_unreviewed(shard, game)) {
            admission
        } else {
            Admission::Filtered("shard")
        }
    }

    pub fn only_checks(&self) -> bool {
        self.rewriting.is_dry() && !self.rewriting.shows_diff
    }

    /// `record` is the one that will be written for the input's game.
    pub fn need(&self, input: &GameView<'_>, record: &Record<'_>) -> io::Result<Need> {
        let question = match Question::of(record) {
            Ok(question) => question,
            Err(unfit) => return Ok(Need::Skipping(unfit)),
        };
        let own_depth = question.stored_depth(record);
        let earlier = self.earlier.deepest_review(input, &question)?;
        let earlier = earlier.filter(|earlier| Some(earlier.header.visits) > own_depth);
        let depth = earlier.as_ref().map(|earlier| earlier.header.visits).or(own_depth);
        let is_deep_enough = depth >= Some(self.options.visits.get());
        let needs_engine = self.options.is_forced || !is_deep_enough;
        let is_needed = needs_engine || earlier.is_some();
        Ok(if is_needed {
            Need::Review(PendingReview { question, earlier, is_deep_enough, needs_engine }.into())
        } else {
            Need::Nothing
        })
    }

    pub fn plan(&self, input: &GameView<'_>, admission: Admission) -> io::Result<Planned> {
        let admission = self.admission(input, admission);
        let mut counterpart = if admission == Admission::Taken { self.earlier.counterpart(input)? } else { None };
        let fuller = counterpart.as_mut().and_then(|counterpart| counterpart.fuller.take());
        let stage = self.stage(input, fuller.as_ref().map(Game::view).as_ref().unwrap_or(input), admission)?;
        Ok(Planned { source: Arc::clone(input.raw.source), number: input.raw.number, counterpart, stage })
    }

    fn stage(&self, input: &GameView<'_>, game: &GameView<'_>, admission: Admission) -> io::Result<Stage> {
        let ready = |decide: Decide<'_>, readiness| Stage::Ready(self.handle(game, admission, decide), readiness);
        let unchanged: Decide<'_> = &|_, _| Decision::Unneeded(String::new());
        let Some(record) = game.record().filter(|_| admission == Admission::Taken) else {
            return Ok(ready(unchanged, Readiness::NotChosen));
        };
        Ok(match self.need(input, record)? {
            Need::Nothing => ready(unchanged, Readiness::HadReview),
            Need::Skipping(unfit) => ready(&|_, _| wording::skipped(game, &unfit.to_string()), Readiness::Skipped),
            Need::Review(_) if let Some(reason) = self.hindrance(input) => {
                ready(&|_, _| Decision::Refused(reason.clone()), Readiness::Skipped)
            }
            Need::Review(task) if self.only_checks() && task.needs_engine => {
                let handled = Handled::as_if_changed(game, wording::would_review(game, &task.question));
                Stage::Ready(handled, Readiness::Checked { positions: task.positions() })
            }
            Need::Review(_) if self.only_checks() => ready(unchanged, Readiness::HadReview),
            Need::Review(task) => Stage::Waiting(Game::of(game).expect("it has a record"), task),
        })
    }

    fn hindrance(&self, game: &GameView<'_>) -> Option<&String> {
        let of = |number| self.hindrances.get(&(game.raw.source.name.clone(), number));
        (!self.hindrances.is_empty()).then(|| of(Some(game.raw.number)).or_else(|| of(None)))?
    }

    pub fn handle(&self, game: &GameView<'_>, admission: Admission, decide: Decide<'_>) -> Handled {
        self.rewriting.handle(game, admission, Purpose::doing("reviewed"), decide)
    }
}

/// A shard goes by a game's bytes, which a review in place changes. So it goes by those that lie under the review.
fn holds_unreviewed(shard: Shard, game: &GameView<'_>) -> bool {
    let may_change = |record: &&Record<'_>| record.review_properties().next().is_some() || game.raw.source.was_utf16;
    let bare = game.record().filter(may_change).and_then(|record| without_review(game, record).ok());
    shard.holds(bare.as_ref().map_or(game.raw, |bare| RawGame { content: Content::Bytes(&bare.bytes), ..game.raw }))
}

impl PendingReview {
    /// How many the engine is to judge.
    pub fn positions(&self) -> u64 {
        if self.needs_engine { self.question.query.turns.len() as u64 } else { 0 }
    }
}
