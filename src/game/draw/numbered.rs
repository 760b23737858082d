//! A range of moves with their numbers, as a book prints it.

use std::ops::RangeInclusive;

use super::diagram::{player, terms};
use super::{Drawing, PointFigure};
use crate::game::FirstMoves;
use crate::go::{Color, Rectangle, StoneGrid};
use crate::record::replay::{Played, ReplayCursor};
use crate::record::{Play, Record};

/// The notes below the board are broken into lines of at most this many characters.
const NOTE_WIDTH: usize = 72;

/// Draws these moves of the main line, which has `length` moves. As in print, a captured stone stays
/// on the board, and a later move on its point becomes a note such as `12 at 5`.
pub fn numbered_moves(
    record: &Record<'_>,
    moves: RangeInclusive<u32>,
    length: u32,
    region: Option<Rectangle>,
) -> Drawing {
    let mut cursor = ReplayCursor::after_move(record, moves.start() - 1);
    let mut drawing = Drawing::new(&cursor.board().position());
    if let Some(region) = region {
        drawing.crop(region, 0);
    }
    let played: Vec<_> = moves.clone().map_while(|_| cursor.step()).map(|moved| moved.played).collect();
    let shown = |played: &Played| played.choice.point().is_none_or(|point| drawing.shows(point));
    let runs: Vec<_> = played.chunk_by(|first, next| !shown(first) && !shown(next)).collect();
    let notes: Vec<_> = runs
        .into_iter()
        .filter_map(|run| match run {
            [first, .., last] => Some(format!("{}-{} elsewhere", first.number, last.number)),
            _ => drawing.number(run.first()?),
        })
        .collect();
    // Setup may have added stones between the moves.
    let last_position = cursor.board().position();
    for point in record.size.points() {
        if let (PointFigure::Empty, Some(color)) = (drawing.figures[point], last_position[point]) {
            drawing.figures[point] = PointFigure::Stone(color);
        }
    }
    let place = match (moves.start(), moves.end()) {
        (first, last) if first == last => format!("Move {first} of {length}"),
        (first, last) => format!("Moves {first} to {last} of {length}"),
    };
    drawing.heading = vec![player(record, Color::Black), player(record, Color::White), terms(record), place];
    drawing.footer = who_plays(&played).into_iter().chain(in_lines(notes)).collect();
    drawing
}

impl Drawing {
    /// The moves of an opening are numbered, and the stones of a position are not.
    pub fn of_opening(opening: &FirstMoves) -> Drawing {
        let mut position = StoneGrid::new(opening.size, None);
        opening.stones.iter().for_each(|&(color, point)| position[point] = Some(color));
        let mut drawing = Drawing::new(&position);
        let mut notes = Vec::new();
        for (&(color, point), number) in opening.moves.iter().zip(1..) {
            let choice = Play::at(point);
            notes.extend(drawing.number(&Played { offset: 0, number, color, choice }));
        }
        drawing.footer = in_lines(notes);
        drawing
    }

    /// Adds the move's stone with its number, or returns the note that stands in for it.
    fn number(&mut self, played: &Played) -> Option<String> {
        let number = played.number;
        let point = match played.choice {
            Play::Stone(point) if self.shows(point) => point,
            Play::Stone(_) => return Some(format!("{number} elsewhere")),
            Play::Pass => return Some(format!("{number} passes")),
            Play::OffBoard(_) | Play::Unreadable | Play::Unknown => {
                return Some(format!("{number} is not on the board"));
            }
        };
        if self.figures[point] != PointFigure::Empty {
            let place = self.labels.get(&point).cloned().unwrap_or_else(|| self.size().name(point));
            return Some(format!("{number} at {place}"));
        }
        self.figures[point] = PointFigure::Stone(played.color);
        self.label(point, number);
        None
    }
}

/// A number shows no colour in plain text or in a note.
fn who_plays(played: &[Played]) -> Vec<String> {
    let is_odd = |played: &Played| played.number % 2 == 1;
    for odd_color in Color::BOTH {
        if played.iter().all(|played| is_odd(played) == (played.color == odd_color)) {
            return vec![who_alternates(odd_color)];
        }
    }
    let black = played.iter().filter(|played| played.color == Color::Black);
    let mut numbers: Vec<_> = black.map(|played| played.number.to_string()).collect();
    let Some(first) = numbers.first_mut() else { return vec!["White plays all of these moves.".to_owned()] };
    first.insert_str(0, "Black plays ");
    numbers.last_mut().into_iter().for_each(|last| last.push('.'));
    in_lines(numbers)
}

/// For numbers that alternate in colour.
pub fn who_alternates(odd_color: Color) -> String {
    format!("Black plays the {} numbers.", if odd_color == Color::Black { "odd" } else { "even" })
}

/// A list with commas, broken only between its items.
fn in_lines(items: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + ", ,".len() + item.len() <= NOTE_WIDTH => line.extend([", ", &item]),
            Some(line) => {
                line.push(',');
                lines.push(item);
            }
            None => lines.push(item),
        }
    }
    lines
}
