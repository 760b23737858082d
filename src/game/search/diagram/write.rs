//! Writes a pattern as a diagram of Sensei's Library.

use std::fmt;

use super::super::Pattern;
use crate::go::{Color, Point};

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        let edges = self.edges();
        let on_left = |drawn| if edges.left { drawn } else { "" };
        let on_right = |drawn| if edges.right { drawn } else { "" };
        let dashes = "-".repeat(2 * usize::from(size.columns()) - 1);
        let edge = format!("$$ {}{dashes}{}", on_left("+-"), on_right("-+"));
        let symbol = |point| match self.number(point) {
            Some(10) => "0".to_owned(),
            Some(number) => number.to_string(),
            None => self.cell(point).symbol().to_string(),
        };

        let first_color = self.numbered().first().map_or(Color::Black, |stone| stone.odd_color());
        writeln!(f, "$${}", first_color.letter())?;
        if edges.top {
            writeln!(f, "{edge}")?;
        }
        for row in 0..size.rows() {
            let points: Vec<_> = (0..size.columns()).map(|column| symbol(Point::new(column, row))).collect();
            writeln!(f, "$$ {}{}{}", on_left("| "), points.join(" "), on_right(" |"))?;
        }
        if edges.bottom {
            writeln!(f, "{edge}")?;
        }
        Ok(())
    }
}
