//! The page of `score`: who would have won on new terms, or else the results that the board contradicts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::room::Room;
use super::standings::Standings;
use super::{About, GameLabel, render};
use crate::commands::score::{NewTerms, ScoreOptions, ScoreSummary, Scored, describe_terms};
use crate::corpus::groups::{By, Grouping, Groups, Merge};
use crate::game::draw::Diagram;
use crate::game::score::{Agreement, Basis, Rescored};
use crate::go::{Komi, Outcome, Rules};
use crate::record::diagnostic::text::harmless;

/// Shared among the komi values, so that the page stays under 2 MB.
const BYTES_OF_BOARDS: usize = 1_100_000;
const BYTES_OF_LIST: usize = 200_000;

/// A game that deserves a look.
#[derive(Serialize)]
struct Case {
    game: GameLabel,
    recorded: Option<String>,
    /// The new result, or the count that contradicts the record.
    other: Option<String>,
    /// How sure that is, or why there is none.
    remark: String,
    board: Option<CountedBoard>,
}

#[derive(Serialize)]
struct CountedBoard {
    svg: String,
    sum: Vec<String>,
}

/// The first cases with their boards, and then some more without.
#[derive(Serialize)]
struct Cases {
    drawn: Room<Case>,
    listed: Room<Case>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Changed,
    /// It would change, but that is too unsure for the standings.
    Unsure,
    NotRescored,
    /// The count contradicts the record even in the winner.
    OtherWinner,
    OtherMargin,
}

/// What one thread has made of some games, for each new komi.
#[derive(Default)]
pub struct Gathered {
    standings: BTreeMap<Option<Komi>, Groups>,
    cases: Vec<(Option<Komi>, Kind, Case)>,
}

pub struct ScorePage {
    rules: Option<Rules>,
    /// Empty in an audit.
    komi_values: Vec<Option<Komi>>,
    standings: BTreeMap<Option<Komi>, Groups>,
    cases: BTreeMap<(Option<Komi>, Kind), Cases>,
}

#[derive(Serialize)]
struct Section {
    terms: String,
    standings: Option<Standings>,
    changed: Option<Cases>,
    unsure: Option<Cases>,
    not_rescored: Option<Cases>,
}

#[derive(Serialize)]
struct Page {
    about: About,
    summary: Vec<String>,
    sections: Vec<Section>,
    other_winners: Option<Cases>,
    other_margins: Option<Cases>,
}

fn by_player() -> Grouping {
    Grouping::new(&[By::Player], 0, None)
}

impl Case {
    fn new(scored: &Scored<'_>, other: Option<Outcome>, remark: &str) -> Case {
        let recorded = scored.game.record().and_then(|record| record.outcome).map(|outcome| outcome.to_string());
        let other = other.map(|outcome| outcome.to_string());
        Case { game: GameLabel::of(scored.game), recorded, other, remark: harmless(remark).into_owned(), board: None }
    }

    /// On the game's own terms, so that the sum can be held against the record.
    fn with_board(self, scored: &Scored<'_>) -> Case {
        let counted = scored.game.record().zip(scored.counted()).filter(|(record, _)| record.moves().next().is_some());
        let board = counted.map(|(record, count)| {
            let (drawing, mut sum) = Diagram::of_count(record, count);
            sum.push(format!(
                "On its own terms it counts to {}, with {} confidence.",
                count.outcome,
                count.confidence.name()
            ));
            CountedBoard { svg: drawing.to_inline_svg(), sum }
        });
        Case { board, ..self }
    }
}

fn describe_sureness(rescored: Rescored) -> String {
    let basis = if rescored.basis == Basis::Record { "the recorded margin" } else { "a count of the board" };
    format!("From {basis}, with {} confidence.", rescored.confidence.name())
}

impl Gathered {
    fn rescore(&mut self, scored: &Scored<'_>, NewTerms { komi, rescored, .. }: NewTerms) {
        let recorded = scored.game.record().and_then(|record| record.outcome);
        let sure = rescored.and_then(|rescored| rescored.and_then(Rescored::for_totals).ok());
        let outcome = sure.map(|rescored| rescored.outcome).or(recorded);
        self.standings.entry(komi).or_default().add(&by_player(), scored.game, outcome);
        let has_result = recorded.is_some_and(|recorded| recorded != Outcome::Unknown);
        let (kind, case) = match rescored {
            Some(Ok(rescored)) if has_result && rescored.winner_changed == Some(false) => return,
            // It had no result, and gets none that the standings can use.
            Some(Ok(_)) if !has_result && sure.is_none() => {
                (Kind::NotRescored, Case::new(scored, None, "the record has no result, and the count is unsure"))
            }
            Some(Ok(rescored)) => {
                let case = Case::new(scored, Some(rescored.outcome), &describe_sureness(rescored));
                if sure.is_some() { (Kind::Changed, case.with_board(scored)) } else { (Kind::Unsure, case) }
            }
            Some(Err(reason)) => (Kind::NotRescored, Case::new(scored, None, &reason.to_string())),
            None => (Kind::NotRescored, Case::new(scored, None, &scored.note().unwrap_or_default())),
        };
        self.cases.push((komi, kind, case));
    }

    fn audit(&mut self, scored: &Scored<'_>) {
        let Some(count) = scored.counted().filter(|_| scored.agreement() == Some(Agreement::Mismatch)) else { return };
        let recorded = scored.game.record().and_then(|record| record.outcome);
        let kind = if recorded.and_then(Outcome::winner) == count.outcome.winner() {
            Kind::OtherMargin
        } else {
            Kind::OtherWinner
        };
        let remark = format!("Counted with {} confidence.", count.confidence.name());
        self.cases.push((None, kind, Case::new(scored, Some(count.outcome), &remark).with_board(scored)));
    }
}

impl ScorePage {
    pub fn new(options: &ScoreOptions) -> ScorePage {
        let komi_values = options.komi_values();
        ScorePage { rules: options.rules, komi_values, standings: BTreeMap::new(), cases: BTreeMap::new() }
    }

    pub fn title(&self) -> &'static str {
        if self.komi_values.is_empty() { "Results that the board contradicts" } else { "Who would have won" }
    }

    /// On any thread.
    pub fn gather(scored: &Scored<'_>, gathered: &mut Gathered) {
        match scored.terms {
            Some(terms) => gathered.rescore(scored, terms),
            None => gathered.audit(scored),
        }
    }

    pub fn add(&mut self, gathered: Gathered) {
        self.standings.absorb(gathered.standings);
        // An audit has two kinds of boards.
        let parts = if self.komi_values.is_empty() { 2 } else { self.komi_values.len() };
        for (komi, kind, case) in gathered.cases {
            let empty = || Cases { drawn: Room::of(BYTES_OF_BOARDS / parts), listed: Room::of(BYTES_OF_LIST / parts) };
            let cases = self.cases.entry((komi, kind)).or_insert_with(empty);
            let undrawn = if case.board.is_some() { cases.drawn.offer(case) } else { Some(case) };
            undrawn.into_iter().for_each(|case| cases.listed.add(Case { board: None, ..case }));
        }
    }

    pub fn render(mut self, about: About, summary: &ScoreSummary) -> Result<String, minijinja::Error> {
        let section = |&komi: &Option<Komi>| {
            let rows = self.standings.get(&komi).map(|groups| groups.rows(&by_player()));
            let mut take = |kind| self.cases.remove(&(komi, kind));
            Section {
                terms: describe_terms(self.rules, komi),
                standings: rows.and_then(|rows| Standings::new(rows, self.komi_values.len())),
                changed: take(Kind::Changed),
                unsure: take(Kind::Unsure),
                not_rescored: take(Kind::NotRescored),
            }
        };
        let sections = self.komi_values.iter().map(section).collect();
        let page = Page {
            about,
            summary: summary.to_string().lines().map(str::to_owned).collect(),
            sections,
            other_winners: self.cases.remove(&(None, Kind::OtherWinner)),
            other_margins: self.cases.remove(&(None, Kind::OtherMargin)),
        };
        render(include_str!("score.html"), &page)
    }
}
