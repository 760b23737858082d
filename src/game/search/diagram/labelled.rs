//! Reads a board that has coordinates around it, as `show` and `search` draw it.

use super::super::pattern::shifted;
use super::error::{DiagramError, DiagramFault};
use super::lines::DiagramLine;
use crate::go::handicap::star_points;
use crate::go::{Color, Point, Size};

/// Starts the line below a board that has a record's labels and marks.
pub const MARKUP_LEGEND: &str = "The record's marks:";
/// Starts the line below a part of a board, which the board's size follows.
pub const PART_OF_BOARD: &str = "Part of a board of";
/// Stands between a colour and the points of its stones that those hide.
pub const HIDDEN_STONES: &str = "stones under them:";

/// The rows of a board, and what the text around them says.
pub(super) struct LabelledBoard {
    /// With the edges that are drawn, and without the coordinates.
    pub lines: Vec<DiagramLine>,
    /// Of the odd numbers.
    pub first_color: Color,
    first_column: u8,
    top_row_number: u8,
    /// `show` numbers the rows on both sides, and draws no edges.
    is_shown: bool,
    /// The size of the whole board, if a line below gives it.
    whole: Option<Size>,
    /// Whether each empty point is marked as a star point, counted from the top left of what is drawn.
    empty_points: Vec<(Point, bool)>,
}

/// A row without its numbers.
struct LabelledRow {
    number: u8,
    points: Vec<String>,
    is_numbered_twice: bool,
}

impl LabelledRow {
    fn read(line: &DiagramLine, columns: usize) -> Option<LabelledRow> {
        // The last move is in parentheses.
        let mut tokens =
            line.text.split(|c: char| c.is_whitespace() || c == '(' || c == ')').filter(|token| !token.is_empty());
        let label = tokens.next()?;
        let number = label.parse().ok().filter(|number| (1..=Size::MAX).contains(number))?;
        let mut points: Vec<_> = tokens.map(str::to_owned).collect();
        let is_numbered_twice = points.get(columns).is_some_and(|token| token == label);
        if is_numbered_twice {
            points.truncate(columns);
        }
        Some(LabelledRow { number, points, is_numbered_twice })
    }

    fn width(&self) -> usize {
        self.points.iter().filter(|token| *token != "|").count()
    }
}

/// The first column and the number of columns, if the line names columns in their order.
fn column_names(line: &DiagramLine) -> Option<(u8, usize)> {
    let names = line.text.split_whitespace();
    let first = (0..Size::MAX).find(|&column| names.clone().next() == Some(&Size::column_name(column)))?;
    let count = names.clone().count();
    (first..Size::MAX).take(count).map(Size::column_name).eq(names).then_some((first, count))
}

/// What stands on a point of the board that `show --score` draws, where letters and signs give the count.
fn uncounted(symbol: &str) -> &str {
    match symbol {
        "x" | "S" => "X",
        "o" | "Z" => "O",
        "b" | "w" | "#" | "@" | "-" => "b",
        other => other,
    }
}

/// What stands under a label or a mark on the point of this name.
fn unmarked(point: &str, below: &[DiagramLine]) -> &'static str {
    let hides = |color: Color| {
        let mut lists = below.iter().filter_map(|line| line.text.strip_prefix(&format!("{color} {HIDDEN_STONES}")));
        lists.any(|list| list.split_whitespace().any(|name| name == point))
    };
    Color::BOTH.into_iter().find(|&color| hides(color)).map_or(".", |color| ["X", "O"][color as usize])
}

impl LabelledBoard {
    /// `None` if no line of column names has a numbered row below it.
    pub fn find(lines: &[DiagramLine]) -> Option<Result<LabelledBoard, DiagramError>> {
        (0..lines.len()).find_map(|index| {
            let (first_column, columns) = column_names(&lines[index]).filter(|_| !lines[index].has_prefix)?;
            let below = &lines[index + 1..];
            let first_row = LabelledRow::read(below.iter().take(2).find(|line| !line.is_edge())?, columns)?;
            let board = LabelledBoard {
                lines: Vec::new(),
                first_color: Color::Black,
                first_column,
                top_row_number: first_row.number,
                is_shown: first_row.is_numbered_twice,
                whole: below.iter().find_map(|line| line.text.strip_prefix(PART_OF_BOARD)?.trim().parse().ok()),
                empty_points: Vec::new(),
            };
            (first_row.width() == columns).then(|| board.with_rows(below, columns))
        })
    }

    fn with_rows(mut self, below: &[DiagramLine], columns: usize) -> Result<LabelledBoard, DiagramError> {
        let is_counted = below.iter().any(|line| line.text.starts_with("X O stones"));
        let is_marked = below.iter().any(|line| line.text.starts_with(MARKUP_LEGEND));
        let mut rows = 0;
        for line in below {
            if line.is_edge() {
                self.lines.push(line.clone());
                continue;
            }
            let Some(row) = LabelledRow::read(line, columns).filter(|_| !line.is_text() || is_counted || is_marked)
            else {
                break;
            };
            if row.number + rows != self.top_row_number {
                return Err(line.error(DiagramFault::MissingRow));
            }
            for (token, column) in row.points.iter().zip(0..Size::MAX) {
                if token == "." || token == "+" {
                    self.empty_points.push((Point::new(column, rows), token == "+"));
                }
            }
            let points =
                row.points.iter().zip(self.first_column..Size::MAX).map(|(token, column)| match token.as_str() {
                    token if is_counted => uncounted(token),
                    token if !is_marked || token == "X" || token == "O" => token,
                    _ => unmarked(&format!("{}{}", Size::column_name(column), row.number), below),
                });
            let points: Vec<_> = points.collect();
            self.lines.push(line.with_text(points.join(" ")));
            rows += 1;
        }
        let remark =
            below.iter().find(|line| ["Black plays ", "White plays "].iter().any(|start| line.text.starts_with(start)));
        match remark {
            Some(line) if line.text == "Black plays the even numbers." => self.first_color = Color::White,
            Some(line)
                if line.text.starts_with("White plays all") || line.text.contains(|c: char| c.is_ascii_digit()) =>
            {
                return Err(line.error(DiagramFault::NotAlternating));
            }
            _ => {}
        }
        Ok(self)
    }

    /// The board that a drawing of this size is a part of, and its top left point there. `None` if edges are drawn.
    ///
    /// If the line that says how large the board is has not been copied, the star points tell. Where they leave a choice,
    /// it is a whole board if it can be, or else a part of a board of a usual size: one that ends where the drawing does,
    /// or the largest.
    pub fn place(&self, drawn: Size) -> Option<(Size, Point)> {
        /// A smaller drawing from A1 is more often a corner than a board.
        const SMALLEST_BOARD: u8 = 5;
        if !self.is_shown {
            return None;
        }
        let least = Size::new(self.first_column + drawn.columns(), self.top_row_number)?;
        let whole = Some(least).filter(|&least| least == drawn && least.columns().min(least.rows()) >= SMALLEST_BOARD);
        let square = |side| Size::new(side, side);
        let usual = [19, 13, 9].into_iter().filter_map(square);
        let exact = whole.or(usual.clone().find(|&board| board == least));
        let sizes =
            self.whole.into_iter().chain(exact).chain(usual).chain([least]).chain((1..=Size::MAX).filter_map(square));
        let mut places = sizes
            .filter(|board| board.columns() >= least.columns() && board.rows() >= least.rows())
            .map(|board| (board, Point::new(self.first_column, board.rows() - self.top_row_number)));
        places.clone().find(|&(board, top_left)| self.has_stars_of(board, top_left)).or_else(|| places.next())
    }

    fn has_stars_of(&self, board: Size, top_left: Point) -> bool {
        let stars = star_points(board);
        self.empty_points.iter().all(|&(point, is_star)| stars.contains(&shifted(point, top_left)) == is_star)
    }
}
