//! A conflict that `merge` leaves. It stands in a comment, where every editor shows it, between git's markers.
//!
//! ```text
//! <<<<<<< first
//! RE: B+1.5
//! =======
//! RE: W+2.5
//! >>>>>>> other
//! ```

use super::Statement;
use crate::game::edit::is_property_name;
use crate::record::sgf::{DocumentProperty, Id, value};

pub const MARKERS: [&str; 3] = ["<<<<<<< first", "=======", ">>>>>>> other"];
/// In the place of a property's name, for the first move of a line.
const MOVES: &str = "moves";

/// The lines of a conflict, with what the first record says and what the other does.
pub fn write(first: impl IntoIterator<Item = String>, other: impl IntoIterator<Item = String>) -> String {
    let [opening, middle, closing] = MARKERS.map(|marker| [marker.to_owned()]);
    opening.into_iter().chain(first).chain(middle).chain(other).chain(closing).collect::<Vec<_>>().join("\n")
}

pub fn value_line(name: &str, raw: &str) -> String {
    format!("{name}: {}", value::simple_text(raw))
}

/// `arrival` is the move as it is described.
pub fn move_line(arrival: &str) -> String {
    format!("{MOVES}: {arrival}")
}

/// What the conflicts in a comment are about.
#[derive(Default)]
pub struct Disputes {
    pub statements: Vec<Statement>,
    pub arrivals: Vec<String>,
}

impl Disputes {
    pub fn add_those_in(&mut self, comment: &str) {
        let mut is_inside = false;
        for line in comment.lines() {
            is_inside = line == MARKERS[0] || is_inside && line != MARKERS[2];
            match line.split_once(':').filter(|_| is_inside).map(|(name, text)| (name, text.trim())) {
                Some((MOVES, arrival)) => self.arrivals.push(arrival.to_owned()),
                Some((name, text)) if is_property_name(name) => {
                    let id = Id::from_name(name.as_bytes());
                    let property = DocumentProperty { id, name: name.to_owned(), values: vec![value::escape(text)] };
                    self.statements.push(Statement::of(property));
                }
                _ => {}
            }
        }
    }
}
