//! A board in ASCII, which lines up in any font.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::markup::Labels;
use super::{Drawing, Frame, Palette, PointFigure};
use crate::go::{Color, Point, Size};
use crate::record::diagnostic::text::harmless;

const LEGEND: &str = "X O stones, x o dead, b w territory, # @ added to finish, S Z in seki, - scores nothing";

impl PointFigure {
    fn symbol(self) -> char {
        let of = |color: Color, symbols: [char; 2]| symbols[color as usize];
        match self {
            PointFigure::Empty => '.',
            PointFigure::Stone(color) => of(color, ['X', 'O']),
            PointFigure::Dead(color) | PointFigure::StoneOrEmpty(color) => of(color, ['x', 'o']),
            PointFigure::InSeki(color) => of(color, ['S', 'Z']),
            PointFigure::Added(color) => of(color, ['#', '@']),
            PointFigure::Territory(color) => of(color, ['b', 'w']),
            PointFigure::Worthless => '-',
            PointFigure::Anything => '*',
        }
    }

    fn style(self) -> Style {
        let wood = Style::new().bg_color(Some(Ansi256Color(137).into()));
        let ink = |code| Some(Ansi256Color(code).into());
        let own = |color: Color| wood.fg_color(ink([16, 231][color as usize]));
        match self {
            PointFigure::Stone(color) | PointFigure::InSeki(color) => own(color).bold(),
            PointFigure::Added(color) | PointFigure::Territory(color) => own(color),
            PointFigure::Dead(_) => wood.fg_color(ink(88)).bold(),
            _ => wood.fg_color(ink(238)),
        }
    }
}

impl Drawing {
    pub fn write_text(&self, palette: Palette, out: &mut impl Write) -> io::Result<()> {
        let labels = self.text_labels();
        let shown = labels.on_points.iter().filter(|&(&point, _)| self.shows(point));
        let names = self.columns().filter(|_| self.frame != Frame::Bare).map(Size::column_name);
        let width = shown
            .map(|(_, label)| label.chars().count())
            .chain(names.clone().map(|name| name.len()))
            .max()
            .unwrap_or(1);
        let letters: String = names.map(|name| format!(" {name:>width$}")).collect();
        let edges = self.edges();
        let side = |is_edge, drawn| if is_edge { drawn } else { "" };
        let dashes = "-".repeat(letters.len().saturating_sub(usize::from(!edges.left)));
        let edge = format!("   {}{dashes}{}\n", side(edges.left, "+"), side(edges.right, "-+"));
        let [above, below] = match self.frame {
            Frame::Board => [format!("  {letters}\n"), format!("  {letters}\n")],
            Frame::Pattern(_) => [
                format!("  {}{letters}\n{}", side(edges.left, "  "), side(edges.top, &edge)),
                side(edges.bottom, &edge).into(),
            ],
            Frame::Bare => Default::default(),
        };

        self.heading.iter().try_for_each(|line| writeln!(out, "{}", harmless(line)))?;
        write!(out, "{}{above}", side(!self.heading.is_empty(), "\n"))?;
        let stars = self.stars();
        for row in self.rows() {
            let number = self.size().rows() - row;
            let (points, gap) = self.row_text(row, width, &labels, &stars, palette);
            let wood = palette.style(PointFigure::Empty.style());
            match self.frame {
                Frame::Board => writeln!(out, "{number:>2}{points}{wood}{gap}{wood:#}{number}")?,
                Frame::Pattern(_) => {
                    writeln!(out, "{number:>2}{}{points}{}", side(edges.left, " |"), side(edges.right, " |"))?
                }
                Frame::Bare => writeln!(out, "{}", points.trim_start())?,
            }
        }
        out.write_all(below.as_bytes())?;
        if self.is_counted {
            writeln!(out, "\n{LEGEND}")?;
        }
        if !labels.notes.is_empty() {
            writeln!(out)?;
        }
        labels.notes.iter().chain(&self.footer).try_for_each(|line| writeln!(out, "{}", harmless(line)))
    }

    /// The points of a row, and what follows the last of them.
    fn row_text(&self, row: u8, width: usize, labels: &Labels, stars: &[Point], palette: Palette) -> (String, char) {
        let mut points = String::new();
        // The parentheses around the last move take the place of the spaces beside it.
        let mut gap = ' ';
        for point in self.columns().map(|column| Point::new(column, row)) {
            let figure = self.figures[point];
            let label = labels.on_points.get(&point);
            let text = match label {
                Some(label) => harmless(label).into_owned(),
                None if figure == PointFigure::Empty && stars.contains(&point) => "+".to_owned(),
                None => figure.symbol().to_string(),
            };
            let is_last = self.last_move == Some(point);
            let cell =
                if is_last { format!("{:>1$}", format!("({text}"), width + 1) } else { format!("{gap}{text:>width$}") };
            let style = palette.style(match (self.frame, figure) {
                (Frame::Board, _) => figure.style(),
                _ if label.is_some() => AnsiColor::Cyan.on_default().bold(),
                (_, PointFigure::Stone(_)) => Style::new().bold(),
                _ => Style::new(),
            });
            points += &format!("{style}{cell}{style:#}");
            gap = if is_last { ')' } else { ' ' };
        }
        (points, gap)
    }
}
