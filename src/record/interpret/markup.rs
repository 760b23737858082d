//! The marks, labels and lines that a node draws on the board.

use super::Record;
use crate::go::{Color, Point};
use crate::record::sgf::{Id, value};

/// Something that a node draws on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// `CR`.
    Circle(Point),
    /// `MA`, or `M` of old files.
    Cross(Point),
    /// `SL`.
    Selected(Point),
    /// `SQ`.
    Square(Point),
    /// `TR`.
    Triangle(Point),
    /// `LB`, or `L` of old files.
    Label(Point, String),
    /// `AR`, from the first point to the second.
    Arrow(Point, Point),
    /// `LN`.
    Line(Point, Point),
    /// `TB` and `TW`.
    Territory(Point, Color),
}

impl Record<'_> {
    /// In the order of the file. What is not on the board is left out.
    pub fn markup(&self, node: usize) -> Vec<Markup> {
        let size = self.size;
        let point = |raw: &str| value::point(raw).filter(|&point| size.contains(point));
        let mut markup = Vec::new();
        let mut letters = ('A'..='Z').cycle().map(String::from);
        let properties = self.tree.properties(node);
        for (id, raw) in properties.flat_map(|property| property.values().map(move |raw| (property.id, raw))) {
            let halves = value::compose(raw).and_then(|(first, second)| Some((point(first)?, second)));
            let mark: fn(Point) -> Markup = match (id, halves) {
                (Id::CR, _) => Markup::Circle,
                (Id::MA | Id::M, _) => Markup::Cross,
                (Id::SL, _) => Markup::Selected,
                (Id::SQ, _) => Markup::Square,
                (Id::TR, _) => Markup::Triangle,
                (Id::TB, _) => |point| Markup::Territory(point, Color::Black),
                (Id::TW, _) => |point| Markup::Territory(point, Color::White),
                (Id::L, _) => {
                    markup.extend(point(raw).zip(letters.next()).map(|(at, letter)| Markup::Label(at, letter)));
                    continue;
                }
                _ => {
                    markup.extend(halves.and_then(|(at, rest)| match id {
                        Id::LB => Some(Markup::Label(at, value::simple_text(rest).into_owned())),
                        Id::AR => Some(Markup::Arrow(at, point(rest)?)),
                        Id::LN => Some(Markup::Line(at, point(rest)?)),
                        _ => None,
                    }));
                    continue;
                }
            };
            let points = value::rectangle(raw).into_iter().flat_map(|area| area.points());
            markup.extend(points.filter(|&point| size.contains(point)).map(mark));
        }
        markup
    }

    /// The points that a node greys out, for all that follow it too. `None` if it leaves them as they are.
    pub fn dimmed(&self, node: usize) -> Option<Vec<Point>> {
        let areas = self.tree.properties(node).find(|property| property.id == Id::DD)?.values();
        let points = areas.filter_map(value::rectangle).flat_map(|area| area.points());
        Some(points.filter(|&point| self.size.contains(point)).collect())
    }

    /// That of the main line's position after so many moves: of the last node with any, before the next move.
    pub fn markup_after(&self, moves: u32) -> Vec<Markup> {
        let played = self.main_line.iter().filter(|step| step.action.is_move());
        let mut nodes = [0].into_iter().chain(played.map(|step| self.tree.node_at(step.offset))).skip(moves as usize);
        let first = nodes.next().unwrap_or(0);
        let end = nodes.next().unwrap_or(self.tree.main_line_len());
        (first..end).rev().map(|node| self.markup(node)).find(|markup| !markup.is_empty()).unwrap_or_default()
    }
}
