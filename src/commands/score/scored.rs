//! One game's count and its result on new terms, as a row and in words.

use std::borrow::Cow;
use std::fmt;

use super::resigned::EngineLead;
use crate::corpus::table::{FileName, Number, row};
use crate::game::GameView;
use crate::game::score::{Agreement, Basis, Confidence, Count, CountError, DeadFrom, NotRescored, Rescored};
use crate::go::{Color, Komi, Outcome, Rules};
use crate::record::diagnostic::Code;
use crate::record::diagnostic::text::{game_name, harmless};
use crate::record::sgf::Id;

const UNCOUNTED_DRAW: &str = "the draw did not come from a count, so it stands";

/// One game at one new komi. It displays as a line of `sgfkit score`.
#[derive(Clone, Copy)]
pub struct Scored<'a> {
    pub(crate) game: &'a GameView<'a>,
    /// `None` if the game is unreadable, or no count was asked for.
    pub(crate) count: Option<&'a Result<Count, CountError>>,
    pub(crate) terms: Option<NewTerms>,
}

/// The new terms, and the result under them if that can be said.
#[derive(Clone, Copy)]
pub struct NewTerms {
    pub rules: Option<Rules>,
    pub komi: Option<Komi>,
    /// `None` if the game is unreadable.
    pub rescored: Option<Result<Rescored, NotRescored>>,
}

row! {
    /// A row of `sgfkit score`.
    pub struct ScoreRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The game's own rules, stated or assumed.
        rules: Option<&'static str>,
        /// The game's own komi.
        komi: Option<Komi>,
        /// The result that the record gives.
        recorded: Option<Outcome>,
        /// The result of counting the board under the game's own rules and komi.
        counted: Option<Outcome>,
        /// `match`, `mismatch` if the count is good evidence against the record, or `unverified`.
        agreement: Option<&'static str>,
        /// Who said which stones are dead: `marks`, `estimate`, `engine`, `given` or `none`.
        dead_from: Option<&'static str>,
        /// How sure the count is: `high`, `medium` or `low`.
        confidence: Option<&'static str>,
        /// Black's territory, with the points under dead stones.
        black_territory: Option<u32>,
        /// White's territory, likewise.
        white_territory: Option<u32>,
        /// The white stones that were captured or are dead.
        black_prisoners: Option<u32>,
        /// The black stones that were captured or are dead.
        white_prisoners: Option<u32>,
        /// Black's living stones and the points that they surround.
        black_area: Option<u32>,
        /// White's living stones and the points that they surround.
        white_area: Option<u32>,
        /// The rules that the game is rescored under.
        new_rules: Option<&'static str>,
        /// The komi that the game is rescored at.
        new_komi: Option<Komi>,
        /// The result on those terms.
        rescored: Option<Outcome>,
        /// What that result starts from: the `record` or the `board`.
        basis: Option<&'static str>,
        /// The new terms give the game another winner. At `low` confidence, totals keep the recorded winner.
        winner_changed: Option<bool>,
        /// Why there is no count or no new result, or what to know about it.
        note: String,
        /// The dead stones, in the form that `--dead` takes.
        dead: Option<String>,
        /// How sure the rescored result is.
        rescored_confidence: Option<&'static str>,
        /// Black's lead at the end of a resigned game, by its [stored analysis](review.md#resigned-games).
        engine_lead: Option<Number>,
        /// That lead at the new komi. The result stays a resignation.
        new_engine_lead: Option<Number>,
        /// The black player.
        black: Cow<'a, str>,
        /// The white player.
        white: Cow<'a, str>,
        /// The days of play.
        date: Option<&'a str>,
        /// The event.
        event: Cow<'a, str>,
        /// The round.
        round: Cow<'a, str>,
    }
}

impl<'a> Scored<'a> {
    pub(crate) fn counted(&self) -> Option<&'a Count> {
        self.count?.as_ref().ok()
    }

    pub(crate) fn agreement(&self) -> Option<Agreement> {
        self.counted()?.agreement(self.game.record()?)
    }

    /// Whether the new terms give the game another winner.
    pub fn changes_winner(&self) -> bool {
        let rescored = self.terms.and_then(|terms| terms.rescored?.ok());
        rescored.is_some_and(|rescored| rescored.winner_changed == Some(true))
    }

    fn new_engine_lead(&self) -> Option<EngineLead> {
        EngineLead::on(self.game.record()?, self.terms.as_ref()?)
    }

    /// Why there is no count, or what to know about it.
    pub(crate) fn note(&self) -> Option<String> {
        let Some(record) = self.game.record() else {
            return Some(format!("unreadable: {}", self.game.worst_message()));
        };
        match self.count? {
            Err(reason) => Some(format!("not counted: {reason}")),
            Ok(Count { engine_failure: Some(failure), .. }) => Some(format!("{}: {failure}", Code::EngineFailed)),
            Ok(_) if record.komi.is_none() => Some("komi is unknown; counted with 0".to_owned()),
            Ok(count) => {
                let komi = count.likelier_komi(record).map(|komi| format!("the result points to komi {komi}"));
                let rules = || Some(format!("the result points to {} rules", count.likelier_rules(record)?.set.name()));
                let penalty = || count.may_lack_penalty(record).then(|| "the result may include a penalty".to_owned());
                komi.or_else(rules).or_else(penalty)
            }
        }
    }

    fn draw_note(&self) -> Option<String> {
        let rescored = self.terms?.rescored?.ok()?;
        (rescored.is_uncounted && rescored.outcome == Outcome::Draw).then(|| UNCOUNTED_DRAW.to_owned())
    }

    /// Its row of the table.
    pub fn row(&self) -> ScoreRow<'a> {
        let record = self.game.record();
        let count = self.counted();
        let tally = count.map(|count| count.tally);
        let answer = self.terms.and_then(|terms| terms.rescored);
        let rescored = answer.and_then(Result::ok);
        let refusal = answer.and_then(Result::err).map(|reason| format!("not rescored: {reason}"));
        let notes: Vec<_> = [self.note(), self.draw_note(), refusal].into_iter().flatten().collect();
        let player = |color| record.map(|record| record.player(color)).unwrap_or_default();
        let text = |id| record.map(|record| record.header.text(id)).unwrap_or_default();
        ScoreRow {
            file: FileName(&self.game.raw.source.name),
            game: self.game.raw.number,
            rules: record.map(|record| record.rules.set.name()),
            komi: record.and_then(|record| record.komi),
            recorded: record.and_then(|record| record.outcome),
            counted: count.map(|count| count.outcome),
            agreement: self.agreement().map(Agreement::name),
            dead_from: count.map(|count| count.dead_from).map(DeadFrom::name),
            confidence: count.map(|count| count.confidence).map(Confidence::name),
            black_territory: tally.map(|tally| tally.territory[Color::Black]),
            white_territory: tally.map(|tally| tally.territory[Color::White]),
            black_prisoners: tally.map(|tally| tally.prisoners[Color::Black]),
            white_prisoners: tally.map(|tally| tally.prisoners[Color::White]),
            black_area: tally.map(|tally| tally.area[Color::Black]),
            white_area: tally.map(|tally| tally.area[Color::White]),
            new_rules: self.terms.and_then(|terms| terms.rules.or(Some(record?.rules))).map(|rules| rules.set.name()),
            new_komi: self
                .terms
                .and_then(|terms| rescored.map_or(terms.komi, |rescored| rescored.komi).or(record?.komi)),
            rescored: rescored.map(|rescored| rescored.outcome),
            basis: rescored.map(|rescored| rescored.basis).map(Basis::name),
            winner_changed: rescored.and_then(|rescored| rescored.winner_changed),
            note: notes.join("; "),
            dead: count.map(Count::dead_stones),
            rescored_confidence: rescored.map(|rescored| rescored.confidence.name()),
            engine_lead: record.and_then(EngineLead::of).map(|lead| Number(lead.0)),
            new_engine_lead: self.new_engine_lead().map(|lead| Number(lead.0)),
            black: player(Color::Black),
            white: player(Color::White),
            date: record.and_then(|record| record.date.as_ref()).map(|date| &*date.text),
            event: text(Id::EV),
            round: text(Id::RO),
        }
    }
}

impl fmt::Display for Scored<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let recorded =
            self.game.record().and_then(|record| record.outcome).map(|outcome| format!("recorded {outcome}"));
        let counted = self.counted().map(|count| format!("counted {}", describe_count(count, self.agreement())));
        let terms = self.terms.and_then(|terms| terms.describe());
        let lead = self.game.record().and_then(EngineLead::of).map(|lead| format!("the engine had {lead} at the end"));
        let new_lead = self.new_engine_lead().map(|lead| format!("the engine's lead would be {lead}"));
        let names = self.game.record().map(|record| Color::BOTH.map(|color| record.player(color)));
        let players = names.filter(|names| self.changes_winner() && names.iter().all(|name| !name.is_empty()));
        let players = players.map(|[black, white]| format!("{black} against {white}"));
        let parts: Vec<_> =
            [players, recorded, counted, self.note(), lead, terms, new_lead].into_iter().flatten().collect();
        write!(f, "{}: {}", game_name(&self.game.raw.source.name, self.game.raw.number), harmless(&parts.join("; ")))
    }
}

/// The result, who said which stones are dead, how sure it is, and how it compares with the record.
pub fn describe_count(count: &Count, agreement: Option<Agreement>) -> String {
    let agreement = agreement.map(|agreement| format!(": {}", agreement.name())).unwrap_or_default();
    format!("{} ({}, {} confidence){agreement}", count.outcome, count.dead_from.name(), count.confidence.name())
}

impl NewTerms {
    pub fn describe(&self) -> Option<String> {
        let terms = describe_terms(self.rules, self.komi);
        Some(match self.rescored? {
            Ok(Rescored { outcome: Outcome::Draw, is_uncounted: true, .. }) => format!("{terms}: {UNCOUNTED_DRAW}"),
            Ok(Rescored { outcome, basis, confidence, winner_changed, .. }) => {
                let turn = if winner_changed == Some(true) { ", winner changes" } else { "" };
                format!("{terms}: {outcome} (from the {}, {} confidence{turn})", basis.name(), confidence.name())
            }
            Err(reason) => format!("{terms}: unknown, for {reason}"),
        })
    }
}

pub fn describe_terms(rules: Option<Rules>, komi: Option<Komi>) -> String {
    let parts =
        [rules.map(|rules| format!("under {} rules", rules.set.name())), komi.map(|komi| format!("at komi {komi}"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
