//! A game's header and findings as plain values, and why there may be no game.

use super::Located;
use crate::go::{Color, Komi, Outcome, Point, RuleSet, Size};
use crate::record::Record;
use crate::record::diagnostic::{Code, Severity};
use crate::record::raw::Origin;
use crate::record::sgf::Id;

/// Why there is no game where one was expected.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The path does not exist, or the run as a whole has failed.
    #[error(transparent)]
    Path(std::io::Error),
    /// A file, or one game in it, cannot be read as a game of Go.
    #[error("{file}:{}: {}", .finding.line, .finding.message)]
    #[non_exhaustive]
    Unreadable {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: String,
        /// The game's number in the file, from 1.
        number: u32,
        /// What is wrong with it.
        finding: Finding,
    },
    /// One game was asked for, and the bytes hold this many.
    #[error("there are {0} games, not one")]
    NotOneGame(usize),
}

/// What a record says about its game, with every dialect resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The board.
    pub size: Size,
    /// The rules, stated or assumed.
    pub rules: RuleSet,
    /// The record names no rules.
    pub rules_assumed: bool,
    /// The komi in points, if it is known.
    pub komi: Option<Komi>,
    /// The komi was assumed, and is not the one that the record states.
    pub komi_assumed: bool,
    /// The handicap stones that were really placed.
    pub handicap: u32,
    /// The recorded result.
    pub outcome: Option<Outcome>,
    /// The date in SGF's form, such as `2016-03-09` or `1930-11-26,27`.
    pub date: Option<String>,
    /// The player with the black stones.
    pub black: Player,
    /// The player with the white stones.
    pub white: Player,
    /// The tournament or event; empty if unknown.
    pub event: String,
}

/// One of the two players of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name; empty if unknown.
    pub name: String,
    /// A rank such as `5k`, `3d` or `9p`, if the record's is understood.
    pub rank: Option<String>,
}

/// Something that is wrong or odd in a record, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The kind of finding.
    pub code: Code,
    /// How serious it is.
    pub severity: Severity,
    /// The line in the file, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The move concerned.
    pub move_number: Option<u32>,
    /// The point concerned.
    pub point: Option<Point>,
    /// The variation, numbered in file order; `None` on the main line.
    pub variation: Option<u32>,
    /// What is wrong, in words that may change between releases.
    pub message: String,
}

impl Header {
    pub(super) fn of(record: &Record<'_>) -> Header {
        let player = |color| Player {
            name: record.player(color).into_owned(),
            rank: record.rank(color).map(|rank| rank.to_string()),
        };
        Header {
            size: record.size,
            rules: record.rules.set,
            rules_assumed: record.rules_assumed,
            komi: record.komi,
            komi_assumed: record.komi_assumed,
            handicap: record.handicap.stones,
            outcome: record.outcome,
            date: record.date.as_ref().map(|date| date.text.to_string()),
            black: player(Color::Black),
            white: player(Color::White),
            event: record.header.text(Id::EV).into_owned(),
        }
    }
}

impl Finding {
    /// For a game whose own finding has been turned off.
    pub(super) fn no_game(origin: Origin) -> Finding {
        let located = Located::about_file(Code::NoGame, Severity::Error, "it cannot be read".to_owned());
        Finding::new(Located { origin, ..located }, None)
    }

    pub(super) fn new(located: Located, size: Option<Size>) -> Finding {
        Finding {
            code: located.code,
            severity: located.severity,
            line: located.origin.line,
            column: located.origin.column,
            move_number: located.move_number,
            point: size.zip(located.point).and_then(|(size, name)| size.point_named(&name)),
            variation: located.variation,
            message: located.message,
        }
    }
}
