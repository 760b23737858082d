//! A position as `show` draws it, with the count laid over it.

use super::{Drawing, PointFigure};
use crate::game::score::{Count, CountError, CountedPoint};
use crate::go::{Color, Counting, Grid, Point, StoneGrid};
use crate::record::Record;
use crate::record::replay::{Line, Played};

pub struct Diagram<'a> {
    pub record: &'a Record<'a>,
    pub position: StoneGrid,
    pub line: Line,
    pub last: Option<Played>,
    /// The moves of the whole main line.
    pub length: u32,
    /// Under the new terms, if there are any.
    pub count: Option<Result<Count, CountError>>,
    /// What is said of the count as a whole.
    pub verdicts: Vec<String>,
}

impl Diagram<'_> {
    /// The counted board with no text on it, and its sum in words.
    pub fn of_count(record: &Record<'_>, count: &Count) -> (Drawing, Vec<String>) {
        let (position, line) = (count.board.position.clone(), count.board.line);
        let count = Some(Ok(count.clone()));
        let diagram = Diagram { record, position, line, last: None, length: line.moves, count, verdicts: Vec::new() };
        (Drawing { figures: diagram.figures(), ..Drawing::new(&diagram.position) }, diagram.sum())
    }

    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing {
            heading: self.heading(),
            footer: self.sum(),
            last_move: self.last_point(),
            figures: self.figures(),
            is_counted: self.counted().is_some(),
            ..Drawing::new(&self.position)
        };
        if self.counted().is_none() {
            drawing.mark_up(self.record.markup_after(self.line.moves));
        }
        drawing
    }

    fn counted(&self) -> Option<&Count> {
        self.count.as_ref()?.as_ref().ok()
    }

    fn figures(&self) -> Grid<PointFigure> {
        let size = self.position.size();
        let Some(map) = self.counted().map(Count::map) else {
            return Grid::from_fn(size, |point| self.position[point].map_or(PointFigure::Empty, PointFigure::Stone));
        };
        Grid::from_fn(size, |point| match map[point] {
            CountedPoint { dead: Some(color), .. } => PointFigure::Dead(color),
            CountedPoint { living: Some(color), is_in_seki: true, .. } => PointFigure::InSeki(color),
            CountedPoint { living: Some(color), .. } => PointFigure::Stone(color),
            CountedPoint { added: Some(color), .. } => PointFigure::Added(color),
            CountedPoint { scores_for: Some(color), .. } => PointFigure::Territory(color),
            CountedPoint { surrounded_by: Some(_), .. } => PointFigure::Worthless,
            _ => PointFigure::Empty,
        })
    }

    fn last_point(&self) -> Option<Point> {
        self.last?.choice.point()
    }

    fn heading(&self) -> Vec<String> {
        let record = self.record;
        let player = |color| format!("{} (captured {})", player(record, color), self.line.captures[color]);
        vec![player(Color::Black), player(Color::White), terms(record), self.describe_move()]
    }

    fn describe_move(&self) -> String {
        let last = self.last.map(|last| {
            format!(
                ": {} {}",
                last.color,
                self.last_point().map_or("passes".to_owned(), |point| self.record.size.name(point))
            )
        });
        format!("Move {} of {}{}", self.line.moves, self.length, last.unwrap_or_default())
    }

    /// The count in words, so that it can be checked by hand.
    fn sum(&self) -> Vec<String> {
        let count = match &self.count {
            None => return Vec::new(),
            Some(Err(reason)) => {
                return [format!("Not counted: {reason}")].into_iter().chain(self.verdicts.clone()).collect();
            }
            Some(Ok(count)) => count,
        };
        let tally = &count.tally;
        let terms = &count.terms();
        let size = self.record.size;
        let side = |color: Color| {
            let territory = tally.territory[color];
            let prisoners = tally.prisoners[color];
            let area = tally.area[color];
            let mut parts = match terms.rules.counting {
                Counting::Territory => vec![format!("{territory} territory"), format!("{prisoners} prisoners")],
                Counting::Area => vec![format!("{area} area")],
            };
            let free = tally.free_stones[color];
            if free > 0 && terms.rules.counting == Counting::Territory {
                parts.push(format!("{free} played in cleanup"));
            }
            if color == Color::White {
                parts.push(format!("{} komi", terms.komi));
            }
            if color == Color::White && terms.compensation() > 0 {
                parts.push(format!("{} for the handicap", terms.compensation()));
            }
            if terms.button() == Some(color) {
                parts.push("0.5 for passing first".to_owned());
            }
            format!("{color}: {} = {}", parts.join(" + "), tally.total(color, terms))
        };
        let mut lines = Color::BOTH.map(side).to_vec();
        let name = |link: &str, (color, point): (Color, Point)| format!("{}{link}{}", color.letter(), size.name(point));
        let defences: Vec<_> = count.defences().map(|stone| name(" ", stone)).collect();
        let last_points: Vec<_> = count.finished.last_points.iter().map(|&stone| name(" near ", stone)).collect();
        for (title, list) in [
            ("Defences that the record leaves out", defences.join(", ")),
            ("Points expected from a last ko or endgame move", last_points.join(", ")),
            ("Dead stones", count.dead_stones()),
        ] {
            if !list.is_empty() {
                lines.push(format!("{title}: {list}"));
            }
        }
        lines.extend(self.verdicts.clone());
        lines.extend(
            count
                .engine_failure
                .iter()
                .map(|failure| format!("{}: {failure}", crate::record::diagnostic::Code::EngineFailed)),
        );
        lines
    }
}

/// `Black: Orla 3d`.
pub(super) fn player(record: &Record<'_>, color: Color) -> String {
    let parts = [format!("{color}:"), record.player(color).into_owned(), record.rank_text(color).into_owned()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The date, rules, komi, handicap and result.
pub(super) fn terms(record: &Record<'_>) -> String {
    let terms = [
        record.date.as_ref().map(|date| date.text.to_string()),
        Some(format!("{} rules{}", record.rules.set.name(), if record.rules_assumed { " (assumed)" } else { "" })),
        record.komi.map(|komi| format!("komi {komi}")),
        (record.handicap.stones > 0).then(|| format!("handicap {}", record.handicap.stones)),
        record.outcome.map(|outcome| format!("result {outcome}")),
    ];
    terms.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
