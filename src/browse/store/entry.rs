//! What is kept of each game, to list, filter and search it.

use std::borrow::Cow;
use std::sync::Arc;

use super::Name;
use super::packed::PackedLine;
use crate::corpus::filter::{GameFacts, WantedName};
use crate::game::GameView;
use crate::go::{ByColor, Color, Komi, Outcome, RuleSet, Size};
use crate::record::diagnostic::Verdict;
use crate::record::raw::{InputFile, Origin};
use crate::record::sgf::Id;
use crate::record::{Day, Rank};

pub struct Entry {
    pub source: Arc<InputFile>,
    /// In its file, from 1.
    pub number: u32,
    pub origin: Origin,
    pub players: ByColor<Arc<Name>>,
    pub ranks: ByColor<Option<Rank>>,
    pub event: Arc<Name>,
    pub day: Option<Day>,
    pub size: Size,
    pub rules: RuleSet,
    pub komi: Option<Komi>,
    pub handicap: u32,
    pub outcome: Option<Outcome>,
    pub moves: u32,
    pub verdict: Verdict,
    pub main_line: PackedLine,
}

impl Entry {
    /// `None` if the game is unreadable.
    pub fn of(game: &GameView<'_>) -> Option<Entry> {
        let (record, end) = game.content?;
        Some(Entry {
            source: Arc::clone(game.raw.source),
            number: game.raw.number,
            origin: game.raw.origin,
            players: ByColor::from_fn(|color| Name::new(&record.player(color))),
            ranks: ByColor::from_fn(|color| record.rank(color)),
            event: Name::new(&record.header.text(Id::EV)),
            day: game.day(),
            size: record.size,
            rules: record.rules.set,
            komi: record.komi,
            handicap: record.handicap.stones,
            outcome: record.outcome,
            moves: end.moves,
            verdict: game.verdict(),
            main_line: PackedLine::new(record.size, record.main_line, game.removed),
        })
    }

    /// Both, in a game against oneself.
    pub fn sides_of(&self, name: &WantedName) -> impl Iterator<Item = Color> + use<> {
        let players = self.players(name).unwrap_or_default();
        Color::BOTH.into_iter().filter(move |&color| players[color])
    }

    pub fn side_of(&self, name: &WantedName) -> Option<Color> {
        self.sides_of(name).next()
    }

    pub fn year(&self) -> Option<u16> {
        self.day.map(|day| day.year)
    }
}

impl GameFacts for Entry {
    fn file(&self) -> &str {
        &self.source.name
    }

    fn verdict(&self) -> Verdict {
        self.verdict
    }

    fn players(&self, name: &WantedName) -> Option<ByColor<bool>> {
        Some(ByColor::from_fn(|color| *self.players[color].folded == *name.folded()))
    }

    fn rank(&self, color: Color) -> Option<Rank> {
        self.ranks[color]
    }

    fn day(&self) -> Option<Day> {
        self.day
    }

    fn folded_event(&self) -> Option<Cow<'_, str>> {
        Some(Cow::Borrowed(&self.event.folded))
    }

    fn size(&self) -> Option<Size> {
        Some(self.size)
    }

    fn rules(&self) -> Option<RuleSet> {
        Some(self.rules)
    }

    fn komi(&self) -> Option<Komi> {
        self.komi
    }

    fn handicap(&self) -> Option<u32> {
        Some(self.handicap)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn moves(&self) -> Option<u32> {
        Some(self.moves)
    }
}
