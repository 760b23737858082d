//! What becomes of one game: its new bytes or its own, and what is said about it.

use std::sync::Arc;

use super::{RewriteOptions, wording};
use crate::corpus::Admission;
use crate::corpus::output::{Obstacle, Written};
use crate::game::GameView;
use crate::game::edit::{ProvenDraft, RewriteError, fix, for_collection};
use crate::record::Record;
use crate::record::raw::{Content, InputFile};
use crate::record::sgf::stands_alone;

/// What a command makes of one readable game.
pub enum Decision {
    Made(ChangedGame),
    /// There is nothing to change, though there may be something to say.
    Unneeded(String),
    /// The change cannot be made, for this reason, and the run has failed.
    Refused(String),
    /// The command rightly leaves the game as it is, with its own line about that.
    Declined {
        reason: String,
        report: String,
    },
}

pub struct ChangedGame {
    pub game: ProvenDraft,
    /// A line for each change.
    pub report: String,
    pub stale_comments: u64,
}

pub type Decide<'a> = &'a (dyn for<'g> Fn(&'g GameView<'g>, &Record<'g>) -> Decision + Sync);

/// What a command rewrites games for.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// What happened to a changed game, as in `fixed`.
    pub done: &'static str,
    /// The change may be meant to hide something, so a game that does not get it is not written.
    pub conceals: bool,
    /// Every record is to get the change, even one that is no game of Go.
    pub is_for_all: bool,
}

impl Purpose {
    pub fn doing(done: &'static str) -> Purpose {
        Purpose { done, conceals: false, is_for_all: false }
    }
}

/// One game on its way out.
pub struct Handled {
    pub source: Arc<InputFile>,
    pub number: u32,
    /// `None` if it cannot be written.
    pub game: Option<Written>,
    pub fate: Fate,
    /// Why its file must not be replaced.
    pub obstacle: Option<Obstacle>,
    pub report: String,
}

impl Handled {
    /// For a run that writes nothing, and knows without the work that the game would change.
    pub fn as_if_changed(game: &GameView<'_>, report: String) -> Handled {
        let fate = Fate::Changed { stale_comments: 0, is_recoded_on_guess: false };
        Handled {
            source: Arc::clone(game.raw.source),
            number: game.raw.number,
            game: None,
            fate,
            obstacle: None,
            report,
        }
    }

    /// The same, as what is written for this game of the input.
    pub fn for_game(mut self, source: Arc<InputFile>, number: u32) -> Handled {
        self.game.iter_mut().for_each(|game| game.source = Arc::clone(&source));
        Handled { source, number, ..self }
    }

    /// The same, though it is not what was asked for.
    pub fn refused(self, game: &GameView<'_>, detail: String) -> Handled {
        let report = wording::remark(game, &detail);
        Handled { fate: Fate::Refused { reason: "not-changed", detail, is_failure: true }, report, ..self }
    }
}

pub enum Fate {
    Changed {
        stale_comments: u64,
        is_recoded_on_guess: bool,
    },
    Unchanged,
    /// The corpus does not take it: it is left out of the output, and left as it is in place.
    PassedOver,
    Refused {
        /// As the table of rejects names it.
        reason: &'static str,
        detail: String,
        is_failure: bool,
    },
}

impl RewriteOptions {
    /// The game without the command's change, if the destination can take it so.
    fn copy(&self, game: &GameView<'_>) -> Option<Written> {
        let Content::Bytes(bytes) = game.raw.content else { return None };
        // The bytes of a file that was UTF-16 have been converted, and would no longer fit its CA.
        let is_own = !game.raw.source.was_utf16;
        let rewritten = |record| {
            let copy = ProvenDraft::copy(game, record).ok().filter(|_| fix::check_size(record.tree).is_ok())?;
            let copy = if self.target.file().is_some() { for_collection(copy, game).ok()? } else { copy };
            Some(Written { is_changed: false, ..Written::new(game, copy.into_bytes(), true) })
        };
        let own = || Written::new(game, bytes.to_vec(), false);
        match self.target.file() {
            None if is_own => Some(own()),
            None => game.record().filter(|_| !self.is_in_place()).and_then(rewritten),
            Some(_) => {
                let fits = || is_own && game.raw.source.format.is_none() && stands_alone(bytes);
                game.record().and_then(rewritten).or_else(|| fits().then(own))
            }
        }
    }

    pub(crate) fn handle(
        &self,
        game: &GameView<'_>,
        admission: Admission,
        purpose: Purpose,
        decide: Decide<'_>,
    ) -> Handled {
        let handled = |written, fate, report| Handled {
            source: Arc::clone(game.raw.source),
            number: game.raw.number,
            game: written,
            fate,
            obstacle: None,
            report,
        };
        let refusal = |written: Option<Written>, reason, detail: String| {
            let is_failure = reason != "unreadable" || purpose.is_for_all && game.tree.is_some();
            let written = written.filter(|_| !purpose.conceals || self.is_in_place());
            let outcome = match written {
                _ if self.is_dry() => "would not change",
                _ if self.is_in_place() => "left as it is",
                Some(_) => "copied as it is",
                None => "not written",
            };
            let report = wording::remark(game, &format!("{outcome}: {detail}"));
            handled(written, Fate::Refused { reason, detail, is_failure }, report)
        };
        let Some(record) = game.record() else {
            // Another game than Go keeps its place in the file.
            return refusal(game.tree.and_then(|_| self.copy(game)), "unreadable", game.worst_message().to_owned());
        };
        if admission != Admission::Taken {
            return handled(self.is_in_place().then(|| self.copy(game)).flatten(), Fate::PassedOver, String::new());
        }
        // The conflict may span other games of the file.
        if record.tree.has_conflict() {
            let refused = refusal(self.copy(game), "not-changed", RewriteError::Conflict.to_string());
            return Handled { obstacle: Some(Obstacle::Conflict).filter(|_| self.is_in_place()), ..refused };
        }
        let mut changed = match decide(game, record) {
            Decision::Made(changed) => changed,
            Decision::Refused(reason) => return refusal(self.copy(game), "not-changed", reason),
            Decision::Declined { reason, report } => {
                return handled(
                    self.copy(game),
                    Fate::Refused { reason: "not-changed", detail: reason, is_failure: false },
                    report,
                );
            }
            Decision::Unneeded(report) => {
                return match self.copy(game) {
                    None if !self.is_in_place() => refusal(None, "not-changed", RewriteError::Damaged.to_string()),
                    copy => handled(copy, Fate::Unchanged, report),
                };
            }
        };
        if self.target.file().is_some() {
            match for_collection(changed.game, game) {
                Ok(closed) => changed.game = closed,
                Err(error) => return refusal(None, "not-changed", error.to_string()),
            }
        }
        let ChangedGame { game: rewritten, mut report, stale_comments } = changed;
        if !rewritten.is_changed {
            return handled(Some(Written::new(game, rewritten.into_bytes(), false)), Fate::Unchanged, report);
        }
        let is_recoded_on_guess =
            rewritten.is_recoded && rewritten.encoding != game.encoding && game.is_charset_guessed();
        if self.shows_diff {
            report = wording::diff(game, &rewritten.text, purpose.done);
        } else if is_recoded_on_guess {
            report += &wording::recoding(game, self.is_dry());
        }
        let is_replaced = self.is_in_place() && !self.is_dry();
        let obstacle = is_replaced.then(|| Obstacle::to(game, rewritten.loses_bytes)).flatten();
        let written = Written::new(game, rewritten.into_bytes(), true);
        Handled { obstacle, ..handled(Some(written), Fate::Changed { stale_comments, is_recoded_on_guess }, report) }
    }
}
