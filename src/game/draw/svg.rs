//! A board as SVG.

use std::io::{self, Write};

use quick_xml::escape::escape;
use unicode_width::UnicodeWidthStr;

use super::{Drawing, Frame, Heat, PointFigure};
use crate::go::{Color, Point, Size};
use crate::record::diagnostic::text::harmless;

const STEP: u32 = 28;
const MARGIN: u32 = 42;
const TEXT_LINE: u32 = 19;
const TEXT_INDENT: u32 = 8;
/// The width of a wide letter, by which room is made for the text beside a small board.
const LETTER_WIDTH: u32 = 7;
/// Where the board is cropped, its lines run on by this much to show that there is no edge.
const OVERHANG: u32 = STEP / 2;
const WOOD: &str = "#e6c27a";
const INK: &str = "#4a3a1a";
const NAMESPACE: &str = r#" xmlns="http://www.w3.org/2000/svg""#;
const LEGEND: &str = "Squares: territory. Faded: dead. Dashed: added to finish. Triangles: seki. Dash: scores nothing.";

pub(super) fn paint(color: Color) -> &'static str {
    ["#1a1a1a", "#fafafa"][color as usize]
}

impl Drawing {
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let labels = self.svg_labels();
        let below = labels.notes.iter().chain(&self.footer);
        let footer: Vec<_> = below.map(String::as_str).chain(self.is_counted.then_some(LEGEND)).collect();
        let [width, height] = [self.columns(), self.rows()].map(|lines| 2 * MARGIN + STEP * (lines.len() as u32 - 1));
        let top = self.board_top();
        let lines = || self.heading.iter().map(String::as_str).chain(footer.iter().copied());
        let text_width = lines().map(|line| 2 * TEXT_INDENT + LETTER_WIDTH * line.width() as u32).max().unwrap_or(0);
        let whole_width = width.max(text_width);
        let whole_height = top + height + text_height(footer.len());
        write!(out, r#"<svg{NAMESPACE} width="{whole_width}" height="{whole_height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {whole_width} {whole_height}" font-family="sans-serif" font-size="12">"#)?;
        write!(out, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        writeln!(out, r#"<rect y="{top}" width="{width}" height="{height}" fill="{WOOD}"/>"#)?;
        let baselines = |from: u32| (1..).map(move |index| from + index * TEXT_LINE);
        for (line, y) in lines().zip(baselines(0).take(self.heading.len()).chain(baselines(top + height))) {
            writeln!(out, r#"<text x="{TEXT_INDENT}" y="{y}">{}</text>"#, escape(harmless(line)))?;
        }
        self.write_grid(out)?;
        self.region.points().try_for_each(|point| self.figures[point].write_svg(self.centre(point), out))?;
        self.write_svg_marks(out)?;
        for (&point, label) in labels.on_points.iter().filter(|&(&point, _)| self.shows(point)) {
            self.write_label(point, label, out)?;
        }
        if let Some(point) = self.last_move.filter(|&point| self.shows(point)) {
            let (x, y) = self.centre(point);
            // The ring goes around a label.
            let radius = if labels.on_points.contains_key(&point) { 13 } else { 7 };
            write!(out, r#"<circle class="last" cx="{x}" cy="{y}" r="{radius}" "#)?;
            writeln!(out, r##"fill="none" stroke="#d62718" stroke-width="2.5"/>"##)?;
        }
        for Heat { point, strength, tip } in &self.heat {
            let (x, y) = self.centre(*point);
            let radius = 2.0 + 12.0 * strength;
            let opacity = 0.3 + 0.65 * strength;
            write!(out, r##"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="#b3261e" opacity="{opacity:.2}">"##)?;
            writeln!(out, "<title>{}</title></circle>", escape(harmless(tip)))?;
        }
        writeln!(out, "</svg>")
    }

    pub fn to_svg(&self) -> String {
        let mut bytes = Vec::new();
        self.write_svg(&mut bytes).expect("memory takes any write");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Within a page it needs no namespace, and the page then names no address at all.
    pub fn to_inline_svg(&self) -> String {
        self.to_svg().replacen(NAMESPACE, "", 1)
    }

    fn board_top(&self) -> u32 {
        text_height(self.heading.len())
    }

    pub(super) fn centre(&self, point: Point) -> (u32, u32) {
        let first = self.region.top_left;
        let x = MARGIN + STEP * u32::from(point.column() - first.column());
        let y = self.board_top() + MARGIN + STEP * u32::from(point.row() - first.row());
        (x, y)
    }

    /// The lines, their names and the star points.
    fn write_grid(&self, out: &mut impl Write) -> io::Result<()> {
        let size = self.size();
        let first = self.region.top_left;
        let last = self.region.bottom_right;
        let (left, top) = self.centre(first);
        let (right, bottom) = self.centre(last);
        let edges = self.edges();
        let overhang = |is_edge: bool| if is_edge { 0 } else { OVERHANG };
        writeln!(out, r#"<g text-anchor="middle">"#)?;
        for column in self.columns() {
            let (x, _) = self.centre(Point::new(column, first.row()));
            let from = top - overhang(edges.top);
            let to = bottom + overhang(edges.bottom);
            write!(out, r#"<path d="M{x} {from}V{to}" stroke="{INK}"/>"#)?;
            writeln!(out, r#"<text x="{x}" y="{}">{}</text>"#, top - 22, Size::column_name(column))?;
        }
        for row in self.rows() {
            let (_, y) = self.centre(Point::new(first.column(), row));
            let from = left - overhang(edges.left);
            let to = right + overhang(edges.right);
            write!(out, r#"<path d="M{from} {y}H{to}" stroke="{INK}"/>"#)?;
            writeln!(out, r#"<text x="{}" y="{}">{}</text>"#, left - 27, y + 4, size.rows() - row)?;
        }
        writeln!(out, "</g>")?;
        if let Frame::Pattern(_) = self.frame {
            let [from_left, from_top] = [left - overhang(edges.left), top - overhang(edges.top)];
            let [to_right, to_bottom] = [right + overhang(edges.right), bottom + overhang(edges.bottom)];
            let rows = [(edges.top, top), (edges.bottom, bottom)]
                .map(|(is_edge, y)| (is_edge, format!("M{from_left} {y}H{to_right}")));
            let columns = [(edges.left, left), (edges.right, right)]
                .map(|(is_edge, x)| (is_edge, format!("M{x} {from_top}V{to_bottom}")));
            for (_, path) in rows.into_iter().chain(columns).filter(|&(is_edge, _)| is_edge) {
                writeln!(
                    out,
                    r#"<path class="edge" d="{path}" stroke="{INK}" stroke-width="2.5" stroke-linecap="square"/>"#
                )?;
            }
        }
        for (x, y) in self.stars().into_iter().filter(|&point| self.shows(point)).map(|point| self.centre(point)) {
            writeln!(out, r#"<circle class="star" cx="{x}" cy="{y}" r="3" fill="{INK}"/>"#)?;
        }
        Ok(())
    }

    fn write_label(&self, point: Point, label: &str, out: &mut impl Write) -> io::Result<()> {
        let (x, y) = self.centre(point);
        let ink = match self.figures[point] {
            PointFigure::Stone(color) => paint(color.opponent()),
            _ => {
                // The lines would cross it out.
                write!(out, r#"<circle cx="{x}" cy="{y}" r="10" fill="{WOOD}"/>"#)?;
                paint(Color::Black)
            }
        };
        let font_size = if label.width() > 2 { 11 } else { 14 };
        write!(out, r#"<text class="label" x="{x}" y="{}" text-anchor="middle" "#, y + font_size / 3)?;
        writeln!(out, r#"font-size="{font_size}" fill="{ink}">{}</text>"#, escape(harmless(label)))
    }
}

/// The room that some lines take above or below the board.
fn text_height(lines: usize) -> u32 {
    if lines == 0 { 0 } else { TEXT_LINE * lines as u32 + 12 }
}

impl PointFigure {
    fn write_svg(self, (x, y): (u32, u32), out: &mut impl Write) -> io::Result<()> {
        let stone = |class: &str, color, extra: &str| {
            format!(
                r##"<circle class="{class}" cx="{x}" cy="{y}" r="13" fill="{}" stroke="#222"{extra}/>"##,
                paint(color)
            )
        };
        let square = |color| {
            format!(
                r##"<rect class="territory" x="{}" y="{}" width="10" height="10" fill="{}" stroke="#555"/>"##,
                x - 5,
                y - 5,
                paint(color)
            )
        };
        let shapes = match self {
            PointFigure::Empty => return Ok(()),
            PointFigure::Stone(color) => stone("stone", color, ""),
            PointFigure::Dead(color) => stone("dead", color, r#" opacity=".4""#) + &square(color.opponent()),
            PointFigure::InSeki(color) => {
                stone("seki", color, "")
                    + &format!(
                        r##"<path d="M{x} {}l7 12h-14z" fill="none" stroke="#2f80d0" stroke-width="2"/>"##,
                        y - 8
                    )
            }
            PointFigure::Added(color) => stone("added", color, r#" fill-opacity=".6" stroke-dasharray="3 3""#),
            PointFigure::StoneOrEmpty(color) => {
                stone("maybe", color, r#" fill-opacity=".6" stroke-dasharray="2 2""#).replace(r#"r="13""#, r#"r="9""#)
            }
            PointFigure::Anything => format!(r##"<circle class="anything" cx="{x}" cy="{y}" r="9" fill="#bdb5a4"/>"##),
            PointFigure::Territory(color) => square(color),
            PointFigure::Worthless => {
                format!(r##"<path class="worthless" d="M{} {y}h14" stroke="#2f80d0" stroke-width="4"/>"##, x - 7)
            }
        };
        writeln!(out, "{shapes}")
    }
}
