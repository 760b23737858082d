//! The two tables of `search`.

use std::borrow::Cow;

use super::GameHit;
use super::continuations::ContinuationRow;
use crate::corpus::table::{FileName, Number, PointName, RegionName, row};
use crate::game::search::Pattern;
use crate::go::{Color, Outcome, Point};

row! {
    /// A row of `sgfkit search`.
    pub struct HitRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The move after which the pattern stands; 0 is the starting position.
        r#move: u32,
        /// The pattern's black stones are White's in this game.
        swapped: bool,
        /// Who played the next stone inside the pattern, `B` or `W`, in the pattern's own colours.
        next_color: Option<&'static str>,
        /// Where, in the pattern's own orientation and coordinates.
        next_point: Option<PointName>,
        /// Black's name.
        black: Cow<'a, str>,
        /// White's name.
        white: Cow<'a, str>,
        /// The date in SGF's form.
        date: Option<&'a str>,
        /// The result, with the game's own colours.
        result: Option<Outcome>,
        /// The number of the move that played the next stone.
        next_move: Option<u32>,
        /// Two or more moves were played elsewhere first.
        tenuki: Option<bool>,
        /// Where the pattern stands on the game's board, such as `A19:G13`.
        region: RegionName,
        /// Empty on the main line. Variations are numbered from 1 in the order of the file.
        variation: Option<u32>,
        /// Where the next stone was played on the game's own board.
        played_point: Option<PointName>,
        /// Which of the pattern's colours made the move that completed the hit. Empty if setup did.
        last_color: Option<Color>,
    }
}

/// A point of a pattern, in the coordinates that the pattern has.
pub fn point_name(pattern: &Pattern, point: Point) -> PointName {
    PointName(pattern.board(), Some(pattern.on_board(point)))
}

impl<'a> GameHit<'a> {
    /// Its row of the table.
    pub fn row(&self) -> HitRow<'a> {
        let GameHit { pattern, game, record, players, hit } = *self;
        HitRow {
            file: FileName(&game.raw.source.name),
            game: game.raw.number,
            r#move: hit.number,
            swapped: hit.is_swapped,
            next_color: hit.next.map(|next| next.continuation.color.letter()),
            next_point: hit.next.map(|next| point_name(pattern, next.continuation.point)),
            black: Cow::Borrowed(&players[Color::Black]),
            white: Cow::Borrowed(&players[Color::White]),
            date: record.date.as_ref().map(|date| &*date.text),
            result: record.outcome,
            next_move: hit.next.map(|next| next.number),
            tenuki: hit.next.map(|next| next.is_tenuki),
            region: RegionName(record.size, hit.region.top_left, hit.region.bottom_right),
            variation: Some(hit.variation).filter(|&variation| variation > 0),
            played_point: hit.next.map(|next| PointName(record.size, Some(next.played))),
            last_color: hit.last_color,
        }
    }
}

row! {
    /// A row of `sgfkit search --table next`.
    pub struct NextRow<'a> {
        /// Who played, `B` or `W`, in the pattern's own colours. Empty in the row for hits without a continuation.
        next_color: Option<&'a str>,
        /// Where, in the pattern's own orientation and coordinates.
        next_point: Option<PointName>,
        /// The games with this continuation.
        games: u64,
        /// The games won by whoever played it. Without a continuation, by the owner of the pattern's black stones.
        wins: u64,
        /// The games that this player lost.
        losses: u64,
        /// The drawn games.
        draws: u64,
        /// The games that are void or have no known result.
        other: u64,
        /// The share of the decided games that this player won.
        win_rate: Option<Number>,
        /// The lower end of its 95% interval.
        win_rate_low: Option<Number>,
        /// The upper end of its 95% interval.
        win_rate_high: Option<Number>,
        /// The year of the earliest game.
        first_year: Option<u16>,
        /// The year of the latest game.
        last_year: Option<u16>,
        /// The hits with this continuation. A game may have several.
        hits: u64,
        /// The hits in which two or more moves were played elsewhere first.
        tenukis: u64,
        /// The point as the text and the page name it: in the board's coordinates, if the pattern lies on an edge.
        board_point: Option<PointName>,
    }
}

impl NextRow<'_> {
    pub(super) fn new(pattern: &Pattern, on_board: &Pattern, row: &ContinuationRow) -> NextRow<'static> {
        let totals = &row.figures.totals;
        let win_rate = totals.win_rate();
        NextRow {
            next_color: row.continuation.map(|continuation| continuation.color.letter()),
            next_point: row.continuation.map(|continuation| point_name(pattern, continuation.point)),
            games: totals.games,
            wins: totals.wins,
            losses: totals.losses,
            draws: totals.draws,
            other: totals.other(),
            win_rate: win_rate.map(|rate| Number::rate(rate.rate)),
            win_rate_low: win_rate.map(|rate| Number::rate(rate.low)),
            win_rate_high: win_rate.map(|rate| Number::rate(rate.high)),
            first_year: row.figures.years.first,
            last_year: row.figures.years.last,
            hits: row.figures.hits,
            tenukis: row.figures.tenukis,
            board_point: row.continuation.map(|continuation| point_name(on_board, continuation.point)),
        }
    }
}
