//! A board as SVG.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::{Diagram, Figure};
use crate::go::handicap::star_points;
use crate::go::{Color, Point, Size};
use crate::report::text::harmless;

const STEP: u32 = 28;
const MARGIN: u32 = 42;
const TEXT_LINE: u32 = 19;
/// Room for the text beside a small board.
const LEAST_WIDTH: u32 = 588;
const LEGEND: &str = "Squares: territory. Faded: dead. Dashed: added to finish. Triangles: seki. Dash: scores nothing.";

fn paint(color: Color) -> &'static str {
    ["#1a1a1a", "#fafafa"][color as usize]
}

impl Diagram<'_> {
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let (size, figures, heading) = (self.record.size, self.figures(), self.heading());
        let footer: Vec<_> = self.sum().into_iter().chain(self.counted().map(|_| LEGEND.to_owned())).collect();
        let [width, height] = [size.columns(), size.rows()].map(|side| 2 * MARGIN + STEP * (u32::from(side) - 1));
        let top = TEXT_LINE * heading.len() as u32 + 12;
        let (whole_width, whole_height) = (width.max(LEAST_WIDTH), top + height + TEXT_LINE * footer.len() as u32 + 10);
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{whole_width}" height="{whole_height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {whole_width} {whole_height}" font-family="sans-serif" font-size="12">"#)?;
        writeln!(
            out,
            r##"<rect width="100%" height="100%" fill="#fff"/><rect y="{top}" width="{width}" height="{height}" fill="#e6c27a"/>"##
        )?;
        let baselines = |from: u32| (1..).map(move |index| from + index * TEXT_LINE);
        for (line, y) in heading.iter().zip(baselines(0)).chain(footer.iter().zip(baselines(top + height))) {
            writeln!(out, r#"<text x="8" y="{y}">{}</text>"#, escape(harmless(line)))?;
        }
        let at =
            |point: Point| (MARGIN + STEP * u32::from(point.column()), top + MARGIN + STEP * u32::from(point.row()));
        let ((left, first), (right, last)) =
            (at(Point::new(0, 0)), at(Point::new(size.columns() - 1, size.rows() - 1)));
        writeln!(out, r#"<g text-anchor="middle">"#)?;
        for (column, x) in (0..size.columns()).map(|column| (column, at(Point::new(column, 0)).0)) {
            writeln!(
                out,
                r##"<path d="M{x} {first}V{last}" stroke="#4a3a1a"/><text x="{x}" y="{}">{}</text>"##,
                first - 22,
                Size::column_name(column)
            )?;
        }
        for (row, y) in (0..size.rows()).map(|row| (row, at(Point::new(0, row)).1)) {
            writeln!(
                out,
                r##"<path d="M{left} {y}H{right}" stroke="#4a3a1a"/><text x="{}" y="{}">{}</text>"##,
                left - 27,
                y + 4,
                size.rows() - row
            )?;
        }
        writeln!(out, "</g>")?;
        for (x, y) in star_points(size).into_iter().map(at) {
            writeln!(out, r##"<circle class="star" cx="{x}" cy="{y}" r="3" fill="#4a3a1a"/>"##)?;
        }
        size.points().try_for_each(|point| figures[point].write_svg(at(point), out))?;
        if let Some((x, y)) = self.last_point().map(at) {
            writeln!(
                out,
                r##"<circle class="last" cx="{x}" cy="{y}" r="7" fill="none" stroke="#d62718" stroke-width="2.5"/>"##
            )?;
        }
        writeln!(out, "</svg>")
    }
}

impl Figure {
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
            Figure::Empty => return Ok(()),
            Figure::Stone(color) => stone("stone", color, ""),
            Figure::Dead(color) => stone("dead", color, r#" opacity=".4""#) + &square(color.opponent()),
            Figure::InSeki(color) => {
                stone("seki", color, "")
                    + &format!(
                        r##"<path d="M{x} {}l7 12h-14z" fill="none" stroke="#2f80d0" stroke-width="2"/>"##,
                        y - 8
                    )
            }
            Figure::Added(color) => stone("added", color, r#" fill-opacity=".6" stroke-dasharray="3 3""#),
            Figure::Territory(color) => square(color),
            Figure::Worthless => {
                format!(r##"<path class="worthless" d="M{} {y}h14" stroke="#2f80d0" stroke-width="4"/>"##, x - 7)
            }
        };
        writeln!(out, "{shapes}")
    }
}
