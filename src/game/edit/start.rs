//! A position of a game as the start of a record. SGF can set up stones, but has no word for prisoners or a ko.

use crate::go::{ByColor, Color, Counting, Komi, Point, Score, Size};
use crate::record::diagnostic::text::Counted;
use crate::record::replay::Replay;
use crate::record::sgf::{DocumentNode, DocumentProperty, Id, value};
use crate::record::{Action, Record};

pub struct Start {
    size: Size,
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
        let stones_of = |color| replay.board().stones()[color].iter().map(move |point| (color, point));
        Start {
            size: record.size,
            stones: Color::BOTH.into_iter().flat_map(stones_of).collect(),
            to_play,
            ko: line.ko.filter(|_| line.to_move == Some(to_play)),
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
    pub fn explain(&self, root: &mut DocumentNode) {
        let mut lines = Vec::new();
        if let Some(ko) = self.ko {
            lines.push(format!("{} may not retake the ko at {} yet.", self.to_play, self.size.name(ko)));
            mark(root, Id::SQ, ko);
        }
        if let Some(komi) = self.komi().filter(|_| self.added_komi() != Score::ZERO) {
            let own = self.own_komi.map_or("an unknown komi taken as 0".to_owned(), |own| format!("the game's {own}"));
            let [black, white] = Color::BOTH.map(|color| Counted(self.prisoners[color].into(), "prisoner"));
            let gains = match self.compensation {
                0 => format!("Black's {black} and White's {white}"),
                points => format!("{} for the handicap", Counted(points.into(), "point")),
            };
            lines.push(format!("The komi of {komi} is {own}, with {gains}."));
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
