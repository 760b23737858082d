//! Picks games by what their records say.

mod facts;
mod name;

pub use facts::GameFacts;
pub use name::WantedName;

use std::fmt::Display;
use std::str::FromStr;

use crate::game::mistakes::{self, Mistake};
use crate::game::search::Search;
use crate::game::{GameView, Split};
use crate::go::{ByColor, Color, Ending, Komi, RuleSet, Size};
use crate::record::diagnostic::Verdict;
use crate::record::name::folded;
use crate::record::{Day, Rank, Record};

/// `A..B`, `A..`, `..B` or `A`. Both ends are included.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<T> {
    /// The lower end, if there is one.
    pub least: Option<T>,
    /// The upper end, if there is one.
    pub most: Option<T>,
}

impl<T: Copy + Ord> Bounds<T> {
    fn contains(&self, value: T) -> bool {
        self.least.is_none_or(|least| least <= value) && self.most.is_none_or(|most| value <= most)
    }
}

impl<T: FromStr<Err: Display>> FromStr for Bounds<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Bounds<T>, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let end =
            |end: &str| (!end.is_empty()).then(|| end.parse().map_err(|error: T::Err| error.to_string())).transpose();
        Ok(Bounds { least: end(least.trim())?, most: end(most.trim())? })
    }
}

/// Who must have won.
#[derive(Debug)]
pub enum Winner {
    /// Whoever had this colour.
    Color(Color),
    /// This player.
    Player(WantedName),
}

/// A game must pass every filter that is given, by any one of its values. An unknown value passes none.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// One of the players.
    pub player: Vec<WantedName>,
    /// The player with Black.
    pub black: Vec<WantedName>,
    /// The player with White.
    pub white: Vec<WantedName>,
    /// The winner.
    pub winner: Vec<Winner>,
    /// A part of the event's name, in any letter case. A number in it matches only whole.
    pub event: Vec<String>,
    /// A part of the path of its file, in any letter case.
    pub file: Vec<String>,
    /// The first day of the game. A range that ends at a month or a year includes all of it.
    pub date: Vec<Bounds<Day>>,
    /// The board.
    pub size: Vec<Size>,
    /// The rules, stated or assumed.
    pub rules: Vec<RuleSet>,
    /// The komi.
    pub komi: Vec<Bounds<Komi>>,
    /// The handicap stones; 0 is an even game.
    pub handicap: Vec<Bounds<u32>>,
    /// The ranks of both players.
    pub rank: Vec<Bounds<Rank>>,
    /// How the game ended.
    pub ending: Vec<Ending>,
    /// The moves of the main line.
    pub moves: Vec<Bounds<u32>>,
    /// What its findings add up to.
    pub verdict: Vec<Verdict>,
    /// A pattern that it has.
    pub pattern: Vec<Search>,
    /// Its split. Duplicates are sought across the splits, so that no game has a record in two of them.
    pub split: Vec<Split>,
}

/// The filter's `name`, if it is given and none of its values holds. All are tried, for a name learns from each game.
fn fails<T>(name: &'static str, wanted: &[T], holds: impl Fn(&T) -> Option<bool>) -> Option<&'static str> {
    let passes = wanted.iter().fold(wanted.is_empty(), |passes, value| passes | (holds(value) == Some(true)));
    (!passes).then_some(name)
}

/// Whether `part` is in `text` without cutting a number, as `5th` would cut `15th`.
fn has_part(text: &str, part: &str) -> bool {
    let is_digit = |c: char| c.is_numeric() || "〇零一二三四五六七八九十廿卅百".contains(c);
    let is_roman = |c: char| "ivxl".contains(c);
    let cuts = |word: Option<&str>, edge: Option<char>, beyond: Option<char>| {
        edge.zip(beyond).is_some_and(|(edge, beyond)| {
            is_digit(edge) && is_digit(beyond)
                || is_roman(beyond) && word.is_some_and(|word| word.chars().all(is_roman))
        })
    };
    let words = || part.split_whitespace();
    text.match_indices(part).any(|(at, _)| {
        !cuts(words().next(), part.chars().next(), text[..at].chars().next_back())
            && !cuts(words().next_back(), part.chars().next_back(), text[at + part.len()..].chars().next())
    })
}

impl Filter {
    /// It is tried last, so a game that fails it has passed all the others.
    pub(crate) const OF_SPLIT: &str = "only-split";

    /// The name of the first filter that the game does not pass.
    pub(crate) fn failed_by(&self, game: &GameView<'_>) -> Option<&'static str> {
        self.failed_by_facts(game)
            .or_else(|| fails("only-pattern", &self.pattern, |search| Some(!search.hits(game).is_empty())))
            .or_else(|| fails(Filter::OF_SPLIT, &self.split, |&split| Some(game.split()? == split)))
    }

    /// The same, among the filters that need no stones.
    pub(crate) fn failed_by_facts(&self, game: &impl GameFacts) -> Option<&'static str> {
        let is_ranked = |color, ranks: &Bounds<Rank>| Some(ranks.contains(game.rank(color)?));
        fails("only-verdict", &self.verdict, |&verdict| Some(game.verdict() == verdict))
            .or(self.failed_by_players(game))
            .or_else(|| {
                fails("only-date", &self.date, |days| {
                    Some(Bounds { most: days.most.map(Day::latest), ..*days }.contains(game.day()?))
                })
            })
            .or_else(|| fails("only-size", &self.size, |&size| Some(game.size()? == size)))
            .or_else(|| fails("only-rules", &self.rules, |&set| Some(game.rules()? == set)))
            .or_else(|| fails("only-komi", &self.komi, |komi| Some(komi.contains(game.komi()?))))
            .or_else(|| fails("only-handicap", &self.handicap, |stones| Some(stones.contains(game.handicap()?))))
            .or_else(|| {
                fails("only-rank", &self.rank, |ranks| {
                    Some(is_ranked(Color::Black, ranks)? && is_ranked(Color::White, ranks)?)
                })
            })
            .or_else(|| fails("only-ending", &self.ending, |&ending| Some(game.outcome()?.ending()? == ending)))
            .or_else(|| fails("only-moves", &self.moves, |moves| Some(moves.contains(game.moves()?))))
            .or_else(|| fails("only-event", &self.event, |part| Some(has_part(&game.folded_event()?, &folded(part)))))
            .or_else(|| fails("only-file", &self.file, |part| Some(folded(game.file()).contains(&folded(part)))))
    }

    /// Shows every game to every name, so that another filter cannot make a player seem unknown.
    fn failed_by_players(&self, game: &impl GameFacts) -> Option<&'static str> {
        let winner = || game.outcome()?.winner();
        fails("only-player", &self.player, |name| Some(game.players(name)? != ByColor::default()))
            .or(fails("only-black", &self.black, |name| Some(game.players(name)?[Color::Black])))
            .or(fails("only-white", &self.white, |name| Some(game.players(name)?[Color::White])))
            .or(fails("only-winner", &self.winner, |wanted| match wanted {
                Winner::Color(color) => Some(winner()? == *color),
                Winner::Player(name) => Some(game.players(name)?[winner()?]),
            }))
    }

    /// The player that every game has, if the filter asks for exactly one.
    pub(crate) fn single_player(&self) -> Option<&str> {
        if let [player] = &self.player[..] { Some(player.name()) } else { None }
    }

    /// A game's mistakes. If the filter asks for players, only their own.
    pub(crate) fn mistakes_in(&self, record: &Record<'_>) -> Vec<Mistake> {
        let is_wanted = |color| self.player.iter().any(|player| record.is_player(color, player.name()));
        let mut mistakes = mistakes::of(record);
        mistakes.retain(|mistake| self.player.is_empty() || is_wanted(mistake.color));
        mistakes
    }

    /// Every name that it asks for.
    pub fn names(&self) -> impl Iterator<Item = &WantedName> {
        let winners = self.winner.iter().filter_map(|winner| match winner {
            Winner::Player(name) => Some(name),
            Winner::Color(_) => None,
        });
        self.player.iter().chain(&self.black).chain(&self.white).chain(winners)
    }
}
