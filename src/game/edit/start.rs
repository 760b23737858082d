//! A position of a game as the start of a record. SGF can set up stones, but has no word for prisoners or a ko.

use std::collections::BTreeSet;

use crate::go::{ByColor, Color, Counting, Komi, Point, Score};
use crate::record::diagnostic::text::Counted;
use crate::record::replay::Replay;
use crate::record::sgf::{DocumentNode, DocumentProperty, Id, value};
use crate::record::{Action, Play, Record, Step, first_move};

/// A ko that was taken just before a record starts.
#[derive(Clone, Copy, Debug, Hash)]
pub struct MarkedKo {
    /// Where the first player may not retake.
    pub forbidden: Point,
    /// The stone that took it.
    pub taker: Point,
}

impl MarkedKo {
    /// By custom a square marks it. That says nothing if the record's first move is played there.
    /// The replay at the `start` stands before that move.
    pub fn of(record: &Record<'_>, start: &Replay) -> Option<MarkedKo> {
        let Action::Move(color, first) = record.main_line.get(first_move(record.main_line))?.action else {
            return None;
        };
        let squares = record.tree.properties(0).filter(|property| property.id == Id::SQ);
        let areas = squares.flat_map(|squares| squares.values()).filter_map(value::rectangle);
        let points: BTreeSet<_> = areas.filter_map(|area| area.points().next()).collect();
        points.into_iter().filter(|&point| record.size.contains(point) && first != Play::Stone(point)).find_map(
            |point| {
                let mut replay = start.clone();
                let moved = replay.run_one(Step { offset: 0, action: Action::Move(color, Play::Stone(point)) })?;
                let taker = replay.line().ko.filter(|_| moved.violation.is_none())?;
                Some(MarkedKo { forbidden: point, taker })
            },
        )
    }
}

pub struct Start {
    stones: Vec<(Color, Point)>,
    pub to_play: Color,
    /// Where that player may not retake.
    ko: Option<Point>,
    /// Under rules that count them.
    prisoners: ByColor<u32>,
    /// What the rules give White for a handicap, which the stones no longer show.
    compensation: u32,
    own_komi: Option<Komi>,
}

impl Start {
    /// Where the `replay` of a record stands.
    pub fn of(record: &Record<'_>, replay: &Replay, to_play: Color) -> Start {
        let line = replay.line();
        Start {
            stones: replay.board().each_stone().collect(),
            to_play,
            ko: match line.moves {
                0 => MarkedKo::of(record, replay).map(|ko| ko.forbidden),
                _ => line.ko.filter(|_| line.to_move == Some(to_play)),
            },
            prisoners: if record.rules.counting == Counting::Territory { line.captures } else { ByColor::default() },
            compensation: record.rules.bonus.points(record.handicap.compensated),
            own_komi: record.komi,
        }
    }

    pub fn setup(&self) -> impl Iterator<Item = Action> {
        let stones = self.stones.iter().map(|&(color, point)| Action::Set(Some(color), point.into()));
        stones.chain([Action::Turn(self.to_play)])
    }

    /// What White has gained off the board since the game began.
    pub fn added_komi(&self) -> Score {
        Score::whole(self.compensation as i32 - self.prisoners.lead())
    }

    /// With it, any program counts the rest of the game as it would have counted the whole.
    pub fn komi(&self) -> Option<Komi> {
        let added = Some(self.added_komi()).filter(|&added| added != Score::ZERO);
        added.map(|added| Komi(self.own_komi.unwrap_or_default().0 + added)).or(self.own_komi)
    }

    /// Whether a reader may take the stones for a handicap.
    pub fn looks_like_handicap(&self) -> bool {
        self.to_play == Color::White && self.stones.iter().all(|&(color, _)| color == Color::Black)
    }

    /// Says in the root's comment what its stones cannot, and marks a ko.
    /// It names no colour and no point, so that it stays true when the board is turned or swapped.
    pub fn explain(&self, root: &mut DocumentNode) {
        let mut lines = Vec::new();
        if let Some(ko) = self.ko {
            lines.push("The marked ko may not be retaken yet.".to_owned());
            mark(root, Id::SQ, ko);
        }
        if self.added_komi() != Score::ZERO {
            let points = Counted(self.added_komi().to_f64().abs() as u64, "point");
            let cause = if self.compensation == 0 { "prisoners" } else { "handicap" };
            lines.push(format!("The komi includes {points} for the {cause}."));
            lines.extend(self.own_komi.is_none().then(|| "The game's own komi is unknown, and taken as 0.".to_owned()));
        }
        if !lines.is_empty() {
            let comment = root.get(Id::C).map(|comment| comment.values.join("\n"));
            root.set(
                Id::C,
                comment.into_iter().chain([value::escape(&lines.join("\n"))]).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// A point takes only one mark, and one that is there stays.
pub fn mark(node: &mut DocumentNode, id: Id, point: Point) {
    let marks = node.properties.iter().filter(|property| property.id.family() == id.family());
    let mut areas = marks.flat_map(|property| &property.values).filter_map(|raw| value::rectangle(raw));
    if areas.any(|area| area.points().any(|marked| marked == point)) {
        return;
    }
    match node.properties.iter_mut().find(|property| property.id == id) {
        Some(property) => property.values.push(value::write_point(point)),
        None => node.properties.push(DocumentProperty::new(id, [value::write_point(point)])),
    }
}
