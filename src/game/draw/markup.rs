//! A record's own marks, labels and lines on a drawing.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::svg::paint;
use super::{Drawing, PointFigure};
use crate::game::search::{HIDDEN_STONES, MARKUP_LEGEND};
use crate::go::{Color, Point};
use crate::record::Markup;

/// Stands for a label that does not fit on a point. The text below the board gives it.
const LONG_LABEL: &str = "?";

/// The labels of a drawing, with the lines below it that explain them.
pub(super) struct Labels {
    pub on_points: BTreeMap<Point, String>,
    pub notes: Vec<String>,
}

/// A mark's point, its sign in text and its name.
fn sign(markup: &Markup) -> Option<(Point, &'static str, &'static str)> {
    match *markup {
        Markup::Triangle(point) => Some((point, "^", "triangle")),
        Markup::Square(point) => Some((point, "#", "square")),
        Markup::Circle(point) => Some((point, "@", "circle")),
        Markup::Cross(point) => Some((point, "%", "cross")),
        Markup::Selected(point) => Some((point, "=", "selected")),
        _ => None,
    }
}

impl Drawing {
    /// Territory is left to the count. Some servers circle each last move, which the drawing shows anyway.
    pub fn mark_up(&mut self, mut markup: Vec<Markup>) {
        markup.retain(|one| {
            !matches!(one, Markup::Territory(..)) && Some(one) != self.last_move.map(Markup::Circle).as_ref()
        });
        self.markup = markup;
    }

    pub(super) fn marked_points(&self) -> impl Iterator<Item = Point> {
        self.markup.iter().filter_map(|markup| match *markup {
            Markup::Label(point, _) => Some(point),
            _ => sign(markup).map(|(point, ..)| point),
        })
    }

    /// Its own labels, and those of the record. `fits` says which of those can stand on a point.
    fn labels_that(&self, fits: fn(&str) -> bool) -> Labels {
        let mut labels = Labels { on_points: self.labels.clone(), notes: Vec::new() };
        for markup in &self.markup {
            let Markup::Label(point, text) = markup else { continue };
            let text = text.trim();
            if text.is_empty() || !self.shows(*point) {
                continue;
            }
            labels.on_points.insert(*point, if fits(text) { text } else { LONG_LABEL }.to_owned());
            if !fits(text) {
                labels.notes.push(format!("{LONG_LABEL} at {}: {text}", self.size().name(*point)));
            }
        }
        labels
    }

    pub(super) fn svg_labels(&self) -> Labels {
        self.labels_that(|text| text.width() <= 4)
    }

    /// Marks are signs too, and like labels they take the place of a stone's `X` or `O`.
    pub(super) fn text_labels(&self) -> Labels {
        let fits = |text: &str| {
            text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text != "X" && text != "O"
        };
        let mut labels = self.labels_that(fits);
        let mut legend = Vec::new();
        for (point, sign, name) in self.markup.iter().filter_map(sign).filter(|&(point, ..)| self.shows(point)) {
            let entry = format!("{sign} {name}");
            if labels.on_points.entry(point).or_insert_with(|| sign.to_owned()) == sign && !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        let name = |point| self.size().name(point);
        for markup in &self.markup {
            match *markup {
                Markup::Arrow(from, to) => legend.push(format!("an arrow from {} to {}", name(from), name(to))),
                Markup::Line(from, to) => legend.push(format!("a line from {} to {}", name(from), name(to))),
                _ => {}
            }
        }
        if self.markup.iter().any(|markup| matches!(*markup, Markup::Label(point, _) if self.shows(point))) {
            legend.insert(0, "labels".to_owned());
        }
        if legend.is_empty() {
            return labels;
        }
        labels.notes.insert(0, format!("{MARKUP_LEGEND} {}", legend.join(", ")));
        for color in Color::BOTH {
            let hidden = labels.on_points.keys().filter(|&&point| self.figures[point] == PointFigure::Stone(color));
            let names: Vec<_> = hidden.map(|&point| name(point)).collect();
            if !names.is_empty() {
                labels.notes.push(format!("{color} {HIDDEN_STONES} {}", names.join(" ")));
            }
        }
        labels
    }

    pub(super) fn write_svg_marks(&self, out: &mut impl Write) -> io::Result<()> {
        for markup in &self.markup {
            if let Markup::Arrow(from, to) | Markup::Line(from, to) = *markup {
                self.write_svg_line([from, to], matches!(markup, Markup::Arrow(..)), out)?;
            }
            let Some((point, _, name)) = sign(markup).filter(|&(point, ..)| self.shows(point)) else { continue };
            let path = match markup {
                Markup::Triangle(_) => "m0 -9l8 14h-16z",
                Markup::Circle(_) => "m-7 0a7 7 0 0 0 14 0a7 7 0 0 0 -14 0",
                Markup::Cross(_) => "m-6 -6l12 12m0 -12l-12 12",
                Markup::Selected(_) => "m0 -8l8 8l-8 8l-8 -8z",
                _ => "m-6 -6h12v12h-12z",
            };
            let (x, y) = self.centre(point);
            let is_on_black = self.figures[point] == PointFigure::Stone(Color::Black);
            let ink = paint(if is_on_black { Color::White } else { Color::Black });
            writeln!(out, r#"<path class="{name}" d="M{x} {y}{path}" fill="none" stroke="{ink}" stroke-width="2"/>"#)?;
        }
        Ok(())
    }

    fn write_svg_line(&self, ends: [Point; 2], has_head: bool, out: &mut impl Write) -> io::Result<()> {
        if !ends.into_iter().all(|point| self.shows(point)) {
            return Ok(());
        }
        let [(from_x, from_y), (x, y)] = ends.map(|point| self.centre(point));
        write!(out, r##"<g class="line" fill="none" stroke="#2f80d0" stroke-width="2.5">"##)?;
        write!(out, r#"<path d="M{from_x} {from_y}L{x} {y}"/>"#)?;
        if has_head {
            let angle = (f64::from(y) - f64::from(from_y)).atan2(f64::from(x) - f64::from(from_x)).to_degrees();
            write!(out, r#"<path d="M-10 -6L0 0L-10 6" transform="translate({x} {y}) rotate({angle:.0})"/>"#)?;
        }
        writeln!(out, "</g>")
    }
}
