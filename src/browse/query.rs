//! The part of an address after its `?`.

use std::fmt::Display;
use std::str::FromStr;

use super::refusal::Refusal;
use crate::go::{Color, Point, Size};
use crate::record::diagnostic::Excerpt;
use crate::record::sgf::value;

/// The command's filters, less those that need more than a stored game has. `only-pattern` would read a file.
const FILTERS: [&str; 15] = [
    "player", "black", "white", "winner", "event", "file", "date", "size", "rules", "komi", "handicap", "rank",
    "ending", "moves", "verdict",
];
/// Each is tried on each game.
const MOST_FILTER_BYTES: usize = 1024;

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn new(text: &str) -> Query {
        Query(form_urlencoded::parse(text.as_bytes()).into_owned().collect())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let parse = |text: &str| text.trim().parse().map_err(|error| Refusal::bad(format!("{name}: {error}")));
        self.text(name).map(parse).transpose()
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, Refusal> {
        let read = |text| match text {
            "B" => Ok(Color::Black),
            "W" => Ok(Color::White),
            _ => Err(Refusal::bad(format!("{name} is B or W"))),
        };
        self.text(name).map(read).transpose()
    }

    /// Points as SGF writes them, with nothing between them.
    pub fn points(&self, name: &str, size: Size) -> Result<Option<Vec<Point>>, Refusal> {
        let read = |text: &str| text.as_bytes().chunks(2).map(|letters| read_point(letters, size)).collect();
        self.text(name).map(read).transpose()
    }

    /// Its filters, which have the names of the command's flags.
    pub fn filters(&self) -> Result<Vec<(String, String)>, Refusal> {
        let mut flags = Vec::new();
        for (name, value) in &self.0 {
            match name.strip_prefix("only-") {
                Some(filter) if FILTERS.contains(&filter) => flags.push((name.clone(), value.clone())),
                Some(_) => return Err(Refusal::bad(format!("the page has no filter `{}`", Excerpt(name)))),
                None => {}
            }
        }
        if flags.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>() > MOST_FILTER_BYTES {
            return Err(Refusal::bad(format!("the filters may take {MOST_FILTER_BYTES} bytes")));
        }
        Ok(flags)
    }
}

pub fn read_point(letters: &[u8], size: Size) -> Result<Point, Refusal> {
    let letters = String::from_utf8_lossy(letters);
    let point = value::point(&letters).filter(|&point| size.contains(point));
    point.ok_or_else(|| Refusal::bad(format!("`{letters}` is not a point of the board")))
}
