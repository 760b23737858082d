//! The rows of `export`, one a game.

use std::borrow::Cow;

use super::{Cell, ColumnType, FileName, Number, Value, Verbatim, Word, row};
use crate::game::compare::{DyerSignature, Fingerprint};
use crate::game::edit::header_properties;
use crate::game::{GameView, Split};
use crate::go::{Color, Ending, Komi, Outcome, Score, Size};
use crate::record::diagnostic::Severity;
use crate::record::sgf::conform::{Conformity, conformity};
use crate::record::sgf::{Id, value};
use crate::record::{Day, Rank, Record, Source};

/// A rank in its short form, or the text that is none.
#[derive(Clone, Debug)]
pub enum RankCell<'a> {
    /// A rank that is understood.
    Known(Rank),
    /// Any other text.
    Other(Cow<'a, str>),
}

impl Cell for RankCell<'_> {
    const TYPE: ColumnType = ColumnType::Text;

    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        match self {
            RankCell::Known(rank) => Word(rank).give(take),
            RankCell::Other(text) => text.give(take),
        }
    }
}

impl Cell for DyerSignature {
    const TYPE: ColumnType = ColumnType::Text;

    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        take(Value::Word(self.as_str()))
    }
}

row! {
    /// A row of `sgfkit export`.
    #[derive(Default)]
    pub struct GameRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// `valid`, `warning`, `invalid` or `unreadable`.
        verdict: &'static str,
        /// The board: `19`, or `13x7` with the columns first.
        size: Option<Size>,
        /// A name such as `japanese` or `new-zealand`, or `katago` for one of KataGo's rule strings.
        rules: Option<&'static str>,
        /// The record names no rules, so they were assumed.
        rules_assumed: Option<bool>,
        /// The komi in points.
        komi: Option<Komi>,
        /// The komi was assumed, and is not the one that the record states.
        komi_assumed: Option<bool>,
        /// The handicap stones that were really placed.
        handicap: Option<u32>,
        /// Black's name.
        black: Cow<'a, str>,
        /// White's name.
        white: Cow<'a, str>,
        /// Black's rank: `5k`, `3d` or `9p` if it is understood, or else as written.
        black_rank: Option<RankCell<'a>>,
        /// White's rank, likewise.
        white_rank: Option<RankCell<'a>>,
        /// The date in SGF's form, which may list several days.
        date: Option<&'a str>,
        /// The tournament or event.
        event: Cow<'a, str>,
        /// `B+2.5`, `W+R`, `B+T`, `W+F`, `B+`, `Draw`, `Void` or `?`.
        result: Option<Outcome>,
        /// `B` or `W`.
        winner: Option<&'static str>,
        /// The points by which a counted game was won.
        margin: Option<Score>,
        /// `count`, `resignation`, `time`, `forfeit`, `draw` or `void`.
        ending: Option<&'static str>,
        /// The moves of the main line. Passes and illegal moves count; handicap stones do not.
        moves: Option<u32>,
        /// The passes among them.
        passes: Option<u32>,
        /// The stones that Black captured in play.
        black_captures: Option<u32>,
        /// The stones that White captured in play.
        white_captures: Option<u32>,
        /// The number of errors that `validate` finds.
        errors: u32,
        /// The number of warnings that `validate` finds.
        warnings: u32,
        /// The result as written.
        raw_result: Cow<'a, str>,
        /// The date as written.
        raw_date: Cow<'a, str>,
        /// The komi as written.
        raw_komi: Verbatim<'a>,
        /// Black's rank as written.
        raw_black_rank: Cow<'a, str>,
        /// White's rank as written.
        raw_white_rank: Cow<'a, str>,
        /// A hash of the board, the starting stones and the stones played. Turning or mirroring leaves it the same.
        fingerprint: Option<Word<Fingerprint>>,
        /// Moves 20, 40, 60, 31, 51 and 71 in SGF letters, as recorded, with `??` where there is no stone.
        dyer_signature: Option<DyerSignature>,
        /// Black's name as written.
        raw_black: Cow<'a, str>,
        /// White's name as written.
        raw_white: Cow<'a, str>,
        /// The round of the event, as written.
        round: Cow<'a, str>,
        /// Where the game was played.
        place: Cow<'a, str>,
        /// Each player's main time in seconds, if it is understood.
        time: Option<Number>,
        /// The overtime, such as `5x30 byo-yomi`, as written.
        overtime: Cow<'a, str>,
        /// The server or program that wrote the file, such as `kgs` or `fox`, if it is [one that sgfkit knows](dialects.md).
        source: Option<&'static str>,
        /// The year of the game's first day.
        year: Option<u16>,
        /// `train`, `validation` or `test`, by [the first 50 stones](commands.md#splits).
        split: Option<&'static str>,
        /// The first day of play as `YYYY-MM-DD`. Empty unless the day is known.
        first_day: Option<Day>,
        /// The board's columns.
        width: Option<u8>,
        /// The board's rows.
        height: Option<u8>,
    }
}

impl<'a> GameRow<'a> {
    pub(crate) fn new(game: &GameView<'a>) -> GameRow<'a> {
        let row = GameRow {
            file: FileName(&game.raw.source.name),
            game: game.raw.number,
            verdict: game.verdict().name(),
            errors: game.findings.count(Severity::Error),
            warnings: game.findings.count(Severity::Warning),
            ..GameRow::default()
        };
        let Some((record, line)) = game.content else { return row };
        let text = |id| record.header.text(id);
        let rank = |color| record.rank(color).map_or_else(|| RankCell::Other(record.rank_text(color)), RankCell::Known);
        GameRow {
            size: Some(record.size),
            rules: Some(record.rules.set.name()),
            rules_assumed: Some(record.rules_assumed),
            komi: record.komi,
            komi_assumed: Some(record.komi_assumed),
            handicap: Some(record.handicap.stones),
            black: record.player(Color::Black),
            white: record.player(Color::White),
            black_rank: Some(rank(Color::Black)),
            white_rank: Some(rank(Color::White)),
            date: record.date.as_ref().map(|date| &*date.text),
            event: text(Id::EV),
            result: record.outcome,
            winner: record.outcome.and_then(Outcome::winner).map(Color::letter),
            margin: record.outcome.and_then(Outcome::margin),
            ending: record.outcome.and_then(Outcome::ending).map(Ending::name),
            moves: Some(line.moves),
            passes: Some(line.passes),
            black_captures: Some(line.captures[Color::Black]),
            white_captures: Some(line.captures[Color::White]),
            raw_result: text(Id::RE),
            raw_date: text(Id::DT),
            raw_komi: Verbatim(text(Id::KM)),
            raw_black_rank: record.rank_text(Color::Black),
            raw_white_rank: record.rank_text(Color::White),
            fingerprint: Some(Word(Fingerprint::of(record))),
            dyer_signature: Some(DyerSignature::of(record)),
            raw_black: text(Id::PB),
            raw_white: text(Id::PW),
            round: text(Id::RO),
            place: text(Id::PC),
            time: main_time(record),
            overtime: text(Id::OT),
            source: record.source.map(Source::name),
            year: record.date.as_ref().map(|date| date.first.year),
            split: game.split().map(Split::name),
            first_day: record.date.as_ref().map(|date| date.first).filter(|first| first.day > 0),
            width: Some(record.size.columns()),
            height: Some(record.size.rows()),
            ..row
        }
    }
}

fn main_time(record: &Record<'_>) -> Option<Number> {
    let raw = record.header.get(Id::TM)?.value();
    let seconds: f64 = match conformity(Id::TM.kind(), raw, record.size) {
        Conformity::Standard => raw.parse().ok()?,
        Conformity::Repaired(standard) => standard.parse().ok()?,
        _ => return None,
    };
    seconds.is_finite().then_some(Number(seconds))
}

/// A header property's values, with a space between them. Empty if there is none.
pub fn property_cell<'a>(game: &GameView<'a>, name: &str) -> Verbatim<'a> {
    let properties = game.tree.map(|tree| header_properties(tree, name)).unwrap_or_default();
    let values = properties.iter().flat_map(|property| property.values()).map(value::simple_text);
    Verbatim(values.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ").into())
}
