//! The marks and lines that `sgfkit review` adds, and how it later tells them from the players' work.
//!
//! ```text
//! (;B[aa]BM[2]SKREV[mark:2] ...)
//! (;B[pd]C[The engine's choice. The move of the game loses 9.1 points.]SKREV[line:2/5f0c31];W[dp]))
//! ```
//!
//! A line gives its length and a checksum of its moves. `/beside` follows if the move of the game already stood in
//! parentheses. Format 1 has only `mark` and `line:2`.

use std::ops::Range;

use super::super::{Action, LineHasher, Play, Record, Step, read_move};
use super::figures::Checksum;
use super::header::REVIEW_PROPERTY;
use crate::go::{Color, Point, Size, Symmetry};
use crate::record::sgf::{Id, Property, StoredAnalysis, value};

const MARK: &str = "mark";
const LINE: &str = "line:";
const BESIDE: &str = "beside";
/// How the comment on a line's first node starts and ends.
const LINE_COMMENT: [&str; 2] = ["The engine's choice. The move of the game loses ", " points."];

/// The properties that mark a bad move, as SGF.
pub fn write_mark(emphasis: u8) -> String {
    format!("BM[{emphasis}]{REVIEW_PROPERTY}[{MARK}:{emphasis}]")
}

/// The properties of each node of the engine's line, which has at least one move.
pub fn write_line(size: Size, moves: &[(Color, Option<Point>)], loss: f64, is_beside_branch: bool) -> Vec<String> {
    let letters = |point: Option<_>| point.map(value::write_point).unwrap_or_default();
    let mut nodes: Vec<_> = moves.iter().map(|&(color, at)| format!("{}[{}]", color.letter(), letters(at))).collect();
    let checksum = checksum(LineHasher::new(size, Symmetry::IDENTITY), moves);
    let beside = if is_beside_branch { format!("/{BESIDE}") } else { String::new() };
    let [start, end] = LINE_COMMENT;
    nodes[0] += &format!("C[{start}{loss:.1}{end}]{REVIEW_PROPERTY}[{LINE}{}/{checksum}{beside}]", moves.len());
    nodes
}

fn checksum(mut hasher: LineHasher, moves: &[(Color, Option<Point>)]) -> Checksum {
    moves.iter().for_each(|&(color, point)| hasher.add(Action::Move(color, Play::at(point))));
    Checksum::of(&hasher)
}

/// A variation that is still as the review wrote it.
#[derive(Clone, Debug)]
pub struct EngineLine {
    pub nodes: Range<usize>,
    pub moves: Vec<(Color, Option<Point>)>,
    /// The parentheses around the move of the game are not the review's.
    pub is_beside_branch: bool,
}

/// The marks and the variations that are a review's, in file order.
#[derive(Debug, Default)]
pub struct ReviewAdditions {
    pub marked_nodes: Vec<usize>,
    pub lines: Vec<EngineLine>,
}

impl<'a> Record<'a> {
    pub fn review_properties(&self) -> impl Iterator<Item = Property<'a>> {
        let properties = self.has_private_properties().then(|| self.tree.stored_properties());
        properties.into_iter().flatten().filter(|property| property.analysis() == Some(StoredAnalysis::Review))
    }

    /// What a review has added to the game, beside its figures.
    pub fn review_additions(&self) -> ReviewAdditions {
        let mut additions = ReviewAdditions::default();
        let mut last_node = None;
        for property in self.review_properties() {
            let node = property.node as usize;
            if last_node.replace(node) == Some(node) {
                continue;
            }
            let is_unchanged =
                |emphasis| self.tree.properties(node).any(|it| it.id == Id::BM && it.value() == emphasis);
            match property.value().strip_prefix(MARK) {
                Some(rest) if rest.strip_prefix(':').is_none_or(is_unchanged) => additions.marked_nodes.push(node),
                _ => additions.lines.extend(self.untouched_line(property)),
            }
        }
        additions
    }

    /// Whether a review wrote the property, and nobody has changed it since.
    pub fn is_from_review(&self, property: &Property<'_>, additions: &ReviewAdditions) -> bool {
        matches!(property.analysis(), Some(StoredAnalysis::Review | StoredAnalysis::ReviewFigures))
            || additions.includes(property)
            || self.is_review_copy(property)
    }

    /// The engine's line that starts here. Once somebody has changed it or added to it, it is that person's.
    fn untouched_line(&self, start: Property<'_>) -> Option<EngineLine> {
        let mut parts = start.value().strip_prefix(LINE)?.split('/');
        let length: u8 = parts.next()?.parse().ok()?;
        let first = start.node as usize;
        let line = first..first + usize::from(length.max(1));
        let main_line = 0..self.tree.main_line_len();
        let parent = |node: usize| self.tree.nodes().get(node).map(|node| node.parent as usize);
        let is_whole = !main_line.contains(&first)
            && main_line.contains(&parent(first)?)
            && line.clone().skip(1).all(|node| parent(node) == Some(node - 1))
            && parent(line.end).is_none_or(|next| next < first);
        let mut moves = Vec::new();
        for property in is_whole.then(|| line.clone())?.flat_map(|node| self.tree.properties(node)) {
            let point = || read_move(property.value(), self.size).played().point();
            match property.id {
                Id::B => moves.push((Color::Black, point())),
                Id::W => moves.push((Color::White, point())),
                Id::C if property.node == start.node && is_line_comment(property.value()) => {}
                _ if property.offset == start.offset => {}
                _ => return None,
            }
        }
        let turns = &self.review_standing().turns_back;
        let is_stated =
            |text| turns.iter().any(|hasher| Some(checksum(hasher.clone(), &moves)) == Checksum::read(text));
        let has_own_moves = parts.next().is_none_or(is_stated);
        has_own_moves.then(|| EngineLine { nodes: line, moves, is_beside_branch: parts.next() == Some(BESIDE) })
    }

    /// Shows the record with no variations but the players' own.
    pub fn without_lines<T>(&self, additions: &ReviewAdditions, visit: impl FnOnce(&Record<'_>) -> T) -> T {
        if additions.lines.is_empty() {
            return visit(self);
        }
        let is_kept = |step: &&Step| !additions.is_in_line(self.tree.node_at(step.offset));
        let variations: Vec<Step> = self.variations.iter().filter(is_kept).copied().collect();
        visit(&self.moved_to(self.tree, self.main_line, &variations))
    }
}

fn is_line_comment(raw: &str) -> bool {
    let text = value::simple_text(raw);
    let loss = text.strip_prefix(LINE_COMMENT[0]).and_then(|rest| rest.strip_suffix(LINE_COMMENT[1]));
    loss.is_some_and(value::is_real)
}

impl ReviewAdditions {
    pub fn is_in_line(&self, node: usize) -> bool {
        let line = self.lines.get(self.lines.partition_point(|line| line.nodes.end <= node));
        line.is_some_and(|line| line.nodes.contains(&node))
    }

    /// Whether the property is the mark of a mistake, or part of a line.
    pub fn includes(&self, property: &Property<'_>) -> bool {
        let node = property.node as usize;
        property.id == Id::BM && self.marked_nodes.binary_search(&node).is_ok() || self.is_in_line(node)
    }
}
