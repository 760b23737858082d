//! What the importers find, and the SGF that is made of it.

use std::collections::HashMap;
use std::fmt::Write;

use crate::go::handicap::HandicapLayout;
use crate::go::{Color, Point, Size};
use crate::record::diagnostic::{Code, Excerpt, Findings};
use crate::record::sgf::{Id, value};

enum TranslatedLine {
    /// `None` is a pass.
    Move(Color, Option<Point>),
    Skipped(String),
    /// A line that should be a move but is not whole.
    Damaged(String),
}

/// A position that a comment or a variation belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Commented {
    /// Of the main line. 0 is the start.
    AfterMove(usize),
    /// After the move with this index among those of all variations.
    InVariation(usize),
}

pub struct Translation {
    pub size: Size,
    header: Vec<(Id, String)>,
    /// The stones that stand before the first move.
    setup: Vec<(Color, Point)>,
    /// With their indices in the source.
    lines: Vec<(usize, TranslatedLine)>,
    comments: HashMap<Commented, String>,
    varied: Vec<(Color, Option<Point>)>,
    /// The moves among `varied` that follow each position.
    variations: HashMap<Commented, Vec<usize>>,
}

impl Translation {
    pub fn new(size: Size) -> Translation {
        Translation {
            size,
            header: Vec::new(),
            setup: Vec::new(),
            lines: Vec::new(),
            comments: HashMap::new(),
            varied: Vec::new(),
            variations: HashMap::new(),
        }
    }

    /// The first value that is not blank counts.
    pub fn set(&mut self, id: Id, value: &str) {
        if !value.trim().is_empty() && self.header.iter().all(|(known, _)| *known != id) {
            self.header.push((id, value.trim().to_owned()));
        }
    }

    /// Sets HA, and puts the stones on the star points unless they are placed already.
    pub fn set_handicap(&mut self, stones: u32) {
        if stones >= 2 {
            self.set(Id::HA, &stones.to_string());
            if self.setup.is_empty() {
                let points = HandicapLayout::GTP.stones(self.size, stones).unwrap_or_default();
                self.setup.extend(points.into_iter().map(|point| (Color::Black, point)));
            }
        }
    }

    pub fn place(&mut self, color: Color, point: Point) {
        self.setup.push((color, point));
    }

    pub fn play(&mut self, line: usize, color: Color, point: Option<Point>) {
        self.lines.push((line, TranslatedLine::Move(color, point)));
    }

    pub fn skip(&mut self, line: usize, text: &str) {
        self.lines.push((line, TranslatedLine::Skipped(text.to_owned())));
    }

    pub fn damage(&mut self, line: usize, text: &str) {
        self.lines.push((line, TranslatedLine::Damaged(text.to_owned())));
    }

    pub fn is_placed(&self, color: Color, point: Point) -> bool {
        self.setup.contains(&(color, point))
    }

    /// Those of the main line.
    pub fn moves(&self) -> impl Iterator<Item = (Color, Option<Point>)> {
        self.lines.iter().filter_map(|(_, line)| match *line {
            TranslatedLine::Move(color, point) => Some((color, point)),
            _ => None,
        })
    }

    /// Adds a line to the comment on a position.
    pub fn comment(&mut self, place: Commented, line: &str) {
        let comment = self.comments.entry(place).or_default();
        comment.extend([if comment.is_empty() { "" } else { "\n" }, line]);
    }

    /// Adds a move outside the main line, and returns the position after it.
    pub fn vary(&mut self, from: Commented, color: Color, point: Option<Point>) -> Commented {
        self.variations.entry(from).or_default().push(self.varied.len());
        self.varied.push((color, point));
        Commented::InVariation(self.varied.len() - 1)
    }

    pub fn to_move(&self) -> Color {
        let last = self.lines.iter().rev().take(8).find_map(|(_, line)| match line {
            TranslatedLine::Move(color, _) => Some(color.opponent()),
            _ => None,
        });
        last.unwrap_or(if self.setup.is_empty() { Color::Black } else { Color::White })
    }

    pub fn write(mut self, findings: &mut Findings) -> String {
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{}]", self.size);
        for (id, text) in &self.header {
            _ = write!(sgf, "{}[{}]", id.name(), value::escape(&text.replace(['\r', '\n'], " ")));
        }
        for (color, id) in Color::BOTH.into_iter().zip([Id::AB, Id::AW]) {
            for (index, &(_, point)) in self.setup.iter().filter(|(stone, _)| *stone == color).enumerate() {
                _ = write!(sgf, "{}[{}]", if index == 0 { id.name() } else { "" }, value::write_point(point));
            }
        }
        self.lines.sort_by_key(|&(index, _)| index);
        self.write_comment(Commented::AfterMove(0), &mut sgf);
        let mut written = 0;
        let mut moves = 0;
        for (index, line) in &self.lines {
            sgf.extend(std::iter::repeat_n('\n', index - std::mem::replace(&mut written, *index)));
            let at = sgf.len() as u32;
            match line {
                TranslatedLine::Move(color, point) => {
                    if self.variations.contains_key(&Commented::AfterMove(moves)) {
                        sgf.push('(');
                    }
                    moves += 1;
                    self.write_move((*color, *point), Commented::AfterMove(moves), &mut sgf);
                }
                TranslatedLine::Skipped(text) => {
                    findings.add(Code::BadImport, at, format_args!("`{}` is skipped", Excerpt(text)))
                }
                TranslatedLine::Damaged(text) => {
                    findings.add(Code::BadMove, at, format_args!("`{}` is not a whole move", Excerpt(text)));
                }
            }
        }
        for fork in (0..=moves).rev() {
            if let Some(firsts) = self.variations.get(&Commented::AfterMove(fork)) {
                // An empty node ends the game, so that what was tried after its last move is not taken for more of it.
                sgf += if fork == moves { "(;)" } else { ")" };
                self.write_variations(firsts, &mut sgf);
            }
        }
        sgf + ")"
    }

    fn write_move(&self, (color, point): (Color, Option<Point>), place: Commented, sgf: &mut String) {
        _ = write!(sgf, ";{}[{}]", color.letter(), point.map(value::write_point).unwrap_or_default());
        self.write_comment(place, sgf);
    }

    fn write_comment(&self, place: Commented, sgf: &mut String) {
        if let Some(comment) = self.comments.get(&place) {
            _ = write!(sgf, "C[{}]", value::escape(comment));
        }
    }

    /// Without recursion, for a file may nest them to any depth.
    fn write_variations(&self, firsts: &[usize], sgf: &mut String) {
        enum Unwritten {
            Branch(usize),
            Move(usize),
            Close,
        }
        let mut pending: Vec<_> = firsts.iter().rev().map(|&first| Unwritten::Branch(first)).collect();
        while let Some(next) = pending.pop() {
            match next {
                Unwritten::Close => sgf.push(')'),
                Unwritten::Branch(index) => {
                    sgf.push('(');
                    pending.extend([Unwritten::Close, Unwritten::Move(index)]);
                }
                Unwritten::Move(index) => {
                    self.write_move(self.varied[index], Commented::InVariation(index), sgf);
                    match self.variations.get(&Commented::InVariation(index)).map_or(&[][..], Vec::as_slice) {
                        &[only] => pending.push(Unwritten::Move(only)),
                        several => pending.extend(several.iter().rev().map(|&first| Unwritten::Branch(first))),
                    }
                }
            }
        }
    }
}

/// Splits `name (rank)` or `name   rank`.
pub fn player(text: &str, has_parentheses: bool) -> (&str, &str) {
    let text = text.trim();
    let parts = match has_parentheses {
        true => text.strip_suffix(')').and_then(|open| open.rsplit_once('(')),
        false => text.rsplit_once(char::is_whitespace),
    };
    parts.unwrap_or((text, ""))
}
