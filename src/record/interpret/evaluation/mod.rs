//! An engine's figures for a position, from the properties in which programs store them.

mod additions;
mod figures;
mod header;
mod katrain;
mod later_start;
mod lizzie;
mod moves;
mod q5go;
mod standing;

pub use additions::{write_line, write_mark};
pub use figures::ReviewFigures;
pub use header::{REVIEW_PROPERTY, ReviewFormat, ReviewHeader, ReviewedMoves};
pub use moves::{EvaluatedMove, LARGE_MISTAKE, MoveCost};
pub use standing::ReviewStanding;

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::Record;
use crate::go::{Color, Point, Size};
use crate::record::sgf::{Id, Property, StoredAnalysis};

/// What an engine made of one position. It has at least a win rate or a lead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Black's chance to win, from 0 to 1.
    pub win_rate: Option<f64>,
    /// The points by which Black leads, with the komi counted. Leela Zero gives none.
    pub lead: Option<f64>,
    /// How many visits the search had, if the record tells.
    pub visits: Option<u32>,
}

impl Evaluation {
    /// No board has so many points, even with the stones that were taken from it.
    const LARGEST_LEAD: f64 = 10_000.0;

    /// With the chance and the lead of this player, in place of Black's.
    pub(crate) fn seen_by(self, color: Color) -> Evaluation {
        let win_rate = self.win_rate.map(|rate| rounded(1.0 - rate, 4));
        if color == Color::Black {
            self
        } else {
            Evaluation { win_rate, lead: self.lead.map(|lead| 0.0 - lead), ..self }
        }
    }

    /// Leaves out a figure that cannot be one.
    pub(crate) fn new(win_rate: Option<f64>, lead: Option<f64>, visits: Option<u32>) -> Option<Evaluation> {
        let win_rate = win_rate.filter(|rate| (0.0..=1.0).contains(rate)).map(|rate| rounded(rate, 4));
        let lead = lead.filter(|lead| lead.abs() <= Evaluation::LARGEST_LEAD).map(|lead| rounded(lead, 2));
        win_rate.or(lead).map(|_| Evaluation { win_rate, lead, visits })
    }
}

/// Never the negative zero, which would be printed with its sign.
pub fn rounded(figure: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (figure * scale).round() / scale + 0.0
}

/// Lizzie writes a decimal comma on a computer that is set to one.
fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok()
}

/// Who stored a position's figures. Those of two programs are never mixed, for they do not store the same lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    Review,
    Sabaki,
    Ogatak,
    KaTrain,
    Lizzie,
    SecondLizzie,
    Q5Go,
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Program::Review => "sgfkit",
            Program::Sabaki => "Sabaki",
            Program::Ogatak => "Ogatak",
            Program::KaTrain => "KaTrain",
            Program::Lizzie | Program::SecondLizzie => "Lizzie",
            Program::Q5Go => "q5Go",
        }
    }
}

/// How an engine would go on, with the players in turn. A pass has no point.
pub type Continuation = ArrayVec<Option<Point>, 10>;

/// As many moves as can be read, from names such as `Q16` and `pass`.
pub fn continuation<'a>(size: Size, names: impl Iterator<Item = &'a str>) -> Continuation {
    let read =
        |name: &str| if name.eq_ignore_ascii_case("pass") { Some(None) } else { size.point_named(name).map(Some) };
    names.map_while(read).take(Continuation::new().capacity()).collect()
}

/// What one program says of one position.
#[derive(Clone)]
struct Opinion {
    program: Program,
    evaluation: Evaluation,
    line: Continuation,
}

/// The best first.
type Opinions = ArrayVec<Opinion, 7>;

impl Record<'_> {
    /// The stored figures of the position after a node. Of several programs', the deepest that have a lead.
    pub fn evaluation(&self, node: usize) -> Option<Evaluation> {
        self.opinions(node).first().map(|opinion| opinion.evaluation)
    }

    fn opinions(&self, node: usize) -> Opinions {
        let of_lizzie = |kind| lizzie::read(self.stored(node, kind)?.value(), self.size, self.to_play(node)?);
        let of_katrain = self.stored(node, StoredAnalysis::KaTrain).and_then(|stored| katrain::read(stored, self.size));
        let of_q5go = self.stored(node, StoredAnalysis::Q5GoLead).or(self.stored(node, StoredAnalysis::Q5GoChance));
        let of_review = self.review_evaluation(node);
        let (sabaki_or_ogatak, of_either) = self.evaluation_of_sabaki_or_ogatak(node);
        let without_line = |evaluation| (evaluation, Continuation::new());
        let all = [
            (Program::Review, of_review.map(|evaluation| (evaluation, self.review_continuation(node)))),
            (sabaki_or_ogatak, of_either.map(without_line)),
            (Program::KaTrain, of_katrain),
            (Program::Lizzie, of_lizzie(StoredAnalysis::Lizzie)),
            (Program::SecondLizzie, of_lizzie(StoredAnalysis::SecondLizzie)),
            (Program::Q5Go, of_q5go.and_then(q5go::read).map(without_line)),
        ];
        let opinion =
            |(program, found): (_, Option<_>)| found.map(|(evaluation, line)| Opinion { program, evaluation, line });
        let mut found: Opinions = all.into_iter().filter_map(opinion).collect();
        // A search of unknown depth only gives way once the user has asked for a review.
        let unknown_depth = if of_review.is_some() { 0 } else { u32::MAX };
        found.sort_by_key(|Opinion { evaluation, .. }| {
            Reverse((evaluation.lead.is_some(), evaluation.visits.unwrap_or(unknown_depth)))
        });
        found
    }

    /// Most records have none, and so no analysis either.
    fn has_private_properties(&self) -> bool {
        self.header.get_even_if_blank(Id::Private).is_some()
    }

    fn stored(&self, node: usize, kind: StoredAnalysis) -> Option<Property<'_>> {
        self.tree.properties(node).find(|property| property.analysis() == Some(kind))
    }

    fn figure(&self, node: usize, kind: StoredAnalysis) -> Option<f64> {
        number(self.stored(node, kind)?.value())
    }

    /// The two share the property for the chance, and neither says how many visits it had.
    fn evaluation_of_sabaki_or_ogatak(&self, node: usize) -> (Program, Option<Evaluation>) {
        let is_theirs = |property: &Property<'_>| node >= self.tree.main_line_len() || !self.is_review_copy(property);
        let figure = |kind| number(self.stored(node, kind).filter(is_theirs)?.value());
        let win_rate = figure(StoredAnalysis::BlackChance).map(|percent| percent / 100.0);
        match (figure(StoredAnalysis::SabakiLead), figure(StoredAnalysis::OgatakLead)) {
            // The chance is that of whichever wrote last, and only a lead for the other player shows which.
            (Some(sabaki), Some(ogatak)) if sabaki != ogatak => {
                let fits = |lead: f64| win_rate.is_some_and(|rate| (rate > 0.5) == (lead > 0.0));
                let is_ogataks = fits(ogatak) && !fits(sabaki);
                let (program, lead) = if is_ogataks { (Program::Ogatak, ogatak) } else { (Program::Sabaki, sabaki) };
                (program, Evaluation::new(win_rate.filter(|_| fits(ogatak) != fits(sabaki)), Some(lead), None))
            }
            (None, ogatak @ Some(_)) => (Program::Ogatak, Evaluation::new(win_rate, ogatak, None)),
            (sabaki, _) => (Program::Sabaki, Evaluation::new(win_rate, sabaki, None)),
        }
    }

    /// Who is to play after a node, by its own move or else by the move of the next.
    fn to_play(&self, node: usize) -> Option<Color> {
        let mover = |node| {
            self.tree.properties(node).find_map(|property| match property.id {
                Id::B => Some(Color::Black),
                Id::W => Some(Color::White),
                _ => None,
            })
        };
        let has_child = self.tree.nodes().get(node + 1).is_some_and(|next| next.parent as usize == node);
        mover(node).map(Color::opponent).or_else(|| if has_child { mover(node + 1) } else { None })
    }
}
