//! Reads a pattern from a diagram in the style of Sensei's Library.

mod error;
mod labelled;
mod lines;
mod write;

pub use error::DiagramError;
use error::DiagramFault;
use labelled::LabelledBoard;
pub use labelled::{HIDDEN_STONES, MARKUP_LEGEND, PART_OF_BOARD};
use lines::{DiagramLine, drawn_lines, is_word, read_lines};

use super::pattern::NumberedStone;
use super::{Edges, Pattern, PatternCell};
use crate::go::{Color, Grid, Size};

/// What a diagram has on one point.
#[derive(Clone, Copy)]
enum DrawnPoint {
    Cell(PatternCell),
    Number(u16),
}

impl DrawnPoint {
    /// Marks and labels only serve the text beside a diagram, so they are read as the stone or the point under them.
    fn of(symbol: char) -> Result<DrawnPoint, DiagramFault> {
        let plain = PatternCell::ALL.into_iter().find(|cell| cell.symbol() == symbol);
        Ok(match symbol {
            _ if let Some(cell) = plain => DrawnPoint::Cell(cell),
            'B' | '#' | 'Y' | 'Z' => DrawnPoint::Cell(PatternCell::Stone(Color::Black)),
            'W' | '@' | 'Q' | 'P' => DrawnPoint::Cell(PatternCell::Stone(Color::White)),
            'C' | 'S' | 'T' | 'M' | '+' | 'a'..='z' => DrawnPoint::Cell(PatternCell::Empty),
            '_' => DrawnPoint::Cell(PatternCell::Anything),
            '0' => DrawnPoint::Number(10),
            '1'..='9' => DrawnPoint::Number(symbol as u16 - '0' as u16),
            '|' | '-' => return Err(DiagramFault::EdgeInside),
            _ => return Err(DiagramFault::UnknownCharacter(symbol)),
        })
    }
}

/// A line with points.
struct DrawnRow<'a> {
    line: &'a DiagramLine,
    has_left_edge: bool,
    has_right_edge: bool,
    /// What is between the edges.
    text: &'a str,
}

impl DrawnRow<'_> {
    fn new(line: &DiagramLine) -> DrawnRow<'_> {
        const EDGE: [char; 2] = ['|', '-'];
        let is_padding = |symbol: char| symbol == '_' || symbol.is_whitespace();
        let mut text = line.text.as_str();
        let after_edge = text.trim_start_matches(is_padding).strip_prefix(EDGE);
        text = after_edge.unwrap_or(text);
        let before_edge = text.trim_end_matches(is_padding).strip_suffix(EDGE);
        text = before_edge.unwrap_or(text).trim_matches('|');
        DrawnRow { line, has_left_edge: after_edge.is_some(), has_right_edge: before_edge.is_some(), text }
    }

    /// With `has_long_numbers`, digits that stand together are one number.
    fn points(&self, has_long_numbers: bool) -> Result<Vec<DrawnPoint>, DiagramFault> {
        if self.line.is_edge() {
            return Err(DiagramFault::EdgeInside);
        }
        let mut points = Vec::new();
        for token in self.text.split_whitespace() {
            match token.parse() {
                Ok(number @ 10..) if has_long_numbers => points.push(DrawnPoint::Number(number)),
                _ => points.extend(token.chars().map(DrawnPoint::of).collect::<Result<Vec<_>, _>>()?),
            }
        }
        Ok(points)
    }
}

impl Pattern {
    /// Reads the bytes of a diagram, in UTF-8 or as Windows saves text.
    ///
    /// # Errors
    ///
    /// If they are not one rectangle of points with a stone in it.
    pub fn from_diagram(bytes: &[u8]) -> Result<Pattern, DiagramError> {
        // A byte order mark overrides either encoding.
        let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
        let lines = read_lines(&encoding.decode(bytes).0);
        let Some(board) = LabelledBoard::find(&lines).transpose()? else {
            let first_color = lines.iter().find_map(DiagramLine::first_color).unwrap_or(Color::Black);
            return read_drawing(drawn_lines(&lines), first_color);
        };
        let pattern = read_drawing(&board.lines, board.first_color)?;
        Ok(match board.place(pattern.size()) {
            Some((size, top_left)) => pattern.taken_from(size, top_left),
            None => pattern,
        })
    }
}

/// `first_color` plays the odd numbers.
fn read_drawing(lines: &[DiagramLine], first_color: Color) -> Result<Pattern, DiagramError> {
    let no_stone = DiagramError { line: lines.first().map_or(1, |line| line.number), fault: DiagramFault::NoStone };
    let mut inside = lines;
    let top = inside.first().filter(|line| line.is_edge());
    inside = &inside[usize::from(top.is_some())..];
    let bottom = inside.last().filter(|line| line.is_edge());
    inside = &inside[..inside.len() - usize::from(bottom.is_some())];

    let rows: Vec<_> = inside.iter().map(DrawnRow::new).collect();
    let first = rows.first().ok_or(no_stone)?;
    let edges =
        Edges { top: top.is_some(), bottom: bottom.is_some(), left: first.has_left_edge, right: first.has_right_edge };
    let points = read_rows(&rows, edges)?;
    for edge in top.into_iter().chain(bottom) {
        if edge.text.starts_with('+') && !edges.left || edge.text.ends_with('+') && !edges.right {
            return Err(edge.error(DiagramFault::CornerWithoutSide));
        }
    }

    let size = Size::new(points[0].len() as u8, points.len() as u8).ok_or(no_stone)?;
    let mut cells = Grid::new(size, PatternCell::Empty);
    let mut numbered: Vec<NumberedStone> = Vec::new();
    for point in size.points() {
        let row = usize::from(point.row());
        cells[point] = match points[row][usize::from(point.column())] {
            DrawnPoint::Cell(cell) => cell,
            DrawnPoint::Number(number) if numbered.iter().any(|stone| stone.number == number) => {
                return Err(inside[row].error(DiagramFault::RepeatedNumber(number)));
            }
            DrawnPoint::Number(number) => {
                let color = if number % 2 == 1 { first_color } else { first_color.opponent() };
                numbered.push(NumberedStone { number, color, point });
                PatternCell::Stone(color)
            }
        };
    }
    numbered.sort_by_key(|stone| stone.number);
    Pattern::new(cells, edges, numbered).ok_or(no_stone)
}

/// They are all of one length, and fit on the largest board.
fn read_rows(rows: &[DrawnRow<'_>], edges: Edges) -> Result<Vec<Vec<DrawnPoint>>, DiagramError> {
    let longest = usize::from(Size::MAX);
    let tokens = || rows.iter().flat_map(|row| row.text.split_whitespace());
    let has_spaces = tokens().count() > rows.len() || tokens().any(|token| token.len() == 1);
    let has_long_numbers = has_spaces && !tokens().any(is_word);
    let mut all: Vec<Vec<DrawnPoint>> = Vec::new();
    for row in rows {
        let error = |fault| row.line.error(if row.line.is_text() { DiagramFault::TextInside } else { fault });
        if row.line.is_text() && row.text.trim().contains(' ') {
            return Err(row.line.error(DiagramFault::TextInside));
        }
        let points = row.points(has_long_numbers).map_err(error)?;
        if row.has_left_edge != edges.left || row.has_right_edge != edges.right {
            return Err(error(DiagramFault::BrokenEdge));
        }
        if let Some(first) = all.first().filter(|first| first.len() != points.len()) {
            return Err(error(DiagramFault::Ragged { points: points.len(), expected: first.len() }));
        }
        if points.len() > longest || all.len() == longest {
            return Err(error(DiagramFault::TooLarge));
        }
        all.push(points);
    }
    Ok(all)
}
