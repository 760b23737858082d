//! What the filters ask about a game.

use std::borrow::Cow;

use super::WantedName;
use crate::game::GameView;
use crate::go::{ByColor, Color, Komi, Outcome, RuleSet, Size};
use crate::record::diagnostic::Verdict;
use crate::record::name::folded;
use crate::record::sgf::Id;
use crate::record::{Day, Rank};

/// A game that has just been read, or one that is kept in memory. What is unknown is `None`.
pub trait GameFacts {
    fn file(&self) -> &str;
    fn verdict(&self) -> Verdict;
    /// Which of its players have this name.
    fn players(&self, name: &WantedName) -> Option<ByColor<bool>>;
    fn rank(&self, color: Color) -> Option<Rank>;
    /// The first.
    fn day(&self) -> Option<Day>;
    fn folded_event(&self) -> Option<Cow<'_, str>>;
    fn size(&self) -> Option<Size>;
    fn rules(&self) -> Option<RuleSet>;
    fn komi(&self) -> Option<Komi>;
    fn handicap(&self) -> Option<u32>;
    fn outcome(&self) -> Option<Outcome>;
    fn moves(&self) -> Option<u32>;
}

impl GameFacts for GameView<'_> {
    fn file(&self) -> &str {
        &self.raw.source.name
    }

    fn verdict(&self) -> Verdict {
        GameView::verdict(self)
    }

    fn players(&self, name: &WantedName) -> Option<ByColor<bool>> {
        Some(name.players(self.record()?))
    }

    fn rank(&self, color: Color) -> Option<Rank> {
        self.record()?.rank(color)
    }

    fn day(&self) -> Option<Day> {
        Some(self.record()?.date.as_ref()?.first)
    }

    fn folded_event(&self) -> Option<Cow<'_, str>> {
        Some(folded(&self.record()?.header.text(Id::EV)).into())
    }

    fn size(&self) -> Option<Size> {
        Some(self.record()?.size)
    }

    fn rules(&self) -> Option<RuleSet> {
        Some(self.record()?.rules.set)
    }

    fn komi(&self) -> Option<Komi> {
        self.record()?.komi
    }

    fn handicap(&self) -> Option<u32> {
        Some(self.record()?.handicap.stones)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.record()?.outcome
    }

    fn moves(&self) -> Option<u32> {
        Some(self.content?.1.moves)
    }
}
