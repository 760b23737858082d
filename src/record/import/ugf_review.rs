//! The commentary of a UGF or UGI file: its comments, and the variations of a review.

use std::collections::HashMap;

use super::translation::{Commented, Translation};
use crate::go::{Color, Point};

/// One line of `[ReviewNode]`.
struct ReviewNode<'a> {
    id: &'a str,
    /// `None` for the start of the game, and for its end.
    played: Option<(Color, Option<Point>)>,
}

impl<'a> ReviewNode<'a> {
    /// As in `NODE,55,2,12,11`. `point` is given the column and the row, from 0.
    fn read(line: &'a str, point: impl Fn(u8, u8) -> Option<Point>) -> Option<ReviewNode<'a>> {
        let ["NODE", id, player, column, row, ..] = line.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        let from_zero = |number: &str| number.parse::<u8>().ok()?.checked_sub(1);
        let color = from_zero(player).and_then(|index| Color::BOTH.get(usize::from(index)).copied());
        let point = from_zero(column).zip(from_zero(row)).and_then(|(column, row)| point(column, row));
        Some(ReviewNode { id, played: color.map(|color| (color, point)) })
    }
}

/// Adds the variations of `[ReviewNode]`, and returns the place of each node by its id.
pub fn read_nodes<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    point: impl Fn(u8, u8) -> Option<Point>,
    game: &mut Translation,
) -> HashMap<&'a str, Commented> {
    let played: Vec<_> = game.moves().collect();
    let mut places = HashMap::new();
    let mut current = Commented::AfterMove(0);
    let mut forks = Vec::new();
    for (index, line) in lines {
        match (line.trim_end_matches(','), ReviewNode::read(line, &point)) {
            ("VARIATION", _) => forks.push(current),
            ("VARIATIONEND", _) => current = forks.pop().unwrap_or(current),
            (_, None) => game.skip(index, line),
            (_, Some(node)) => {
                current = match (current, node.played) {
                    (_, None) => current,
                    (Commented::AfterMove(done), Some(next)) if forks.is_empty() && played.get(done) == Some(&next) => {
                        Commented::AfterMove(done + 1)
                    }
                    (Commented::AfterMove(0), Some((color, Some(stone)))) if game.is_placed(color, stone) => current,
                    (_, Some((color, point))) => game.vary(current, color, point),
                };
                places.insert(node.id, current);
            }
        }
    }
    places
}

/// Reads texts that each follow a heading such as `.Comment,55`. `place` finds what a heading names.
///
/// A text without a place goes to the start of the game, under its heading.
pub fn read_texts<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    place: impl Fn(&str, &str) -> Option<Commented>,
    game: &mut Translation,
) {
    let mut current = Commented::AfterMove(0);
    for (_, line) in lines {
        let mut fields = line.split(',').map(str::trim);
        match fields.next().and_then(|heading| heading.strip_prefix('.')) {
            Some("EndText" | "EndFig") => current = Commented::AfterMove(0),
            Some(heading @ ("Comment" | "Text" | "Fig")) => {
                let found = fields.next().and_then(|number| place(heading, number));
                current = found.unwrap_or(Commented::AfterMove(0));
                if found.is_none() {
                    game.comment(current, line);
                }
            }
            _ => game.comment(current, line),
        }
    }
}
