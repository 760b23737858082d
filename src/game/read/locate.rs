//! Gives findings their line, column, move and variation. Only findings that are reported pay for this.

use std::ops::Range;

use super::GameView;
use crate::record::diagnostic::{Code, Excerpt, RawFinding, Remedy, Severity};
use crate::record::raw::Origin;
use crate::record::sgf::{Id, Property, Scope};
use crate::record::{Action, Forks, Play, Record};

/// How many characters of a long line are shown on each side of a finding.
const CONTEXT: usize = 40;

/// A finding that no longer depends on the game's buffers.
#[derive(Clone, Debug)]
pub struct Located {
    pub code: Code,
    pub severity: Severity,
    pub remedy: Remedy,
    pub origin: Origin,
    pub move_number: Option<u32>,
    /// As players write it.
    pub point: Option<String>,
    pub variation: Option<u32>,
    /// The property concerned, with its value if that is game information.
    pub subject: String,
    pub message: String,
    pub snippet: Option<Snippet>,
}

/// Part of a source line.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub text: String,
    pub marked: Range<usize>,
}

impl Located {
    /// A finding about a file as a whole.
    pub fn about_file(code: Code, severity: Severity, message: String) -> Located {
        let origin = Origin::START;
        let subject = String::new();
        Located {
            code,
            severity,
            remedy: code.remedy(),
            origin,
            move_number: None,
            point: None,
            variation: None,
            subject,
            message,
            snippet: None,
        }
    }
}

impl GameView<'_> {
    pub fn locate(&self, with_snippets: bool) -> Vec<Located> {
        let mut origin = self.raw.origin;
        let mut passed = 0;
        let mut moves = self.record().map(|record| moves_by_node(record).enumerate().peekable());
        // Findings are in file order, so this never turns back.
        let mut move_in = |node: usize| {
            let moves = moves.as_mut()?;
            while moves.next_if(|&(earlier, _)| earlier < node).is_some() {}
            moves.peek()?.1
        };
        let mut locate = |finding: &RawFinding| {
            let offset = self.sgf.floor_char_boundary(finding.place.offset as usize);
            origin = origin.after(&self.sgf.as_bytes()[std::mem::replace(&mut passed, offset)..offset]);
            let origin = self.in_source(origin, offset);
            let node = self.tree.map(|tree| (tree, tree.node_at(offset as u32)));
            let property =
                node.and_then(|(tree, node)| tree.properties(node).take_while(|p| p.offset <= offset as u32).last());
            let is_in_game = !matches!(
                finding.code,
                Code::TextOutsideGame | Code::MissingParen | Code::ExtraParen | Code::CutOff | Code::TooManyFindings
            );
            // The root's findings are about the game, not its move.
            let nearest = node.filter(|&(_, node)| is_in_game && node > 0).and_then(|(_, node)| move_in(node));
            let point = match (finding.place.move_number, nearest) {
                (None, Some((_, Play::Stone(point)))) => finding.place.point.or(Some(point)),
                _ => finding.place.point,
            };
            Located {
                code: finding.code,
                severity: finding.severity,
                remedy: finding.code.remedy(),
                origin,
                move_number: finding.place.move_number.or(nearest.map(|(number, _)| number)),
                point: point
                    .zip(self.record())
                    .filter(|(point, record)| record.size.contains(*point))
                    .map(|(point, record)| record.size.name(point)),
                variation: node.filter(|_| is_in_game).and_then(|(tree, node)| tree.variation_of(node)),
                subject: subject(finding, property.filter(|_| is_in_game)),
                message: finding.message.clone(),
                snippet: with_snippets.then(|| self.snippet(offset, origin, property)).flatten(),
            }
        };
        self.findings.listed().iter().map(&mut locate).collect()
    }

    /// Only the lines of a translation match its source, and the comments stand elsewhere in that.
    fn in_source(&self, origin: Origin, offset: usize) -> Origin {
        let Some(tree) = self.tree.filter(|_| self.raw.source.format.is_some()) else { return origin };
        let before = tree.stored_properties().take_while(|property| property.end() <= offset);
        let line_breaks: usize = before.map(|property| property.value().matches('\n').count()).sum();
        Origin { line: origin.line - line_breaks as u64, column: 1 }
    }

    fn snippet(&self, offset: usize, origin: Origin, property: Option<Property<'_>>) -> Option<Snippet> {
        if self.raw.source.format.is_some() {
            let line = self.text.lines().nth(origin.line as usize - 1).filter(|_| origin.line > 1)?;
            let text: String = line.chars().take(2 * CONTEXT).collect();
            return Some(Snippet { marked: 0..text.len(), text });
        }
        let in_line = |c: &char| !matches!(c, '\n' | '\r');
        let before: usize =
            self.sgf[..offset].chars().rev().take_while(in_line).take(CONTEXT).map(char::len_utf8).sum();
        let after: usize = self.sgf[offset..].chars().take_while(in_line).take(CONTEXT).map(char::len_utf8).sum();
        let text = &self.sgf[offset - before..offset + after];
        let starts_property = property.filter(|property| property.offset as usize == offset);
        let end = starts_property
            .map_or(offset + 1, |property| property.offset_of(property.value()) as usize + property.value().len() + 1);
        let marked = before..text.ceil_char_boundary((before + end - offset).min(text.len()));
        (!text.trim().is_empty()).then(|| Snippet { text: text.to_owned(), marked })
    }
}

fn subject(finding: &RawFinding, property: Option<Property<'_>>) -> String {
    use Code::{
        CharsetGuessed, CharsetMismatch, CharsetUndeclared, DamagedText, LiteralNewline, LowercaseId, MarksMismatch,
    };
    match property {
        // These are raised once a game, at a place that an edit elsewhere can move.
        _ if [
            CharsetGuessed,
            CharsetMismatch,
            CharsetUndeclared,
            DamagedText,
            LiteralNewline,
            LowercaseId,
            MarksMismatch,
        ]
        .contains(&finding.code) =>
        {
            String::new()
        }
        _ if let Some(missing) = &finding.missing => missing.clone(),
        Some(property) if property.id.scope() == Scope::GameInfo && property.id != Id::GC => property.to_string(),
        Some(property) if finding.place.move_number.is_none() => Excerpt(property.name()).to_string(),
        _ => String::new(),
    }
}

/// For each node, the number of its last move, and that move.
fn moves_by_node<'a>(record: &Record<'a>) -> impl Iterator<Item = Option<(u32, Play)>> + use<'a> {
    let mut forks = Forks::default();
    let mut number = 0;
    record.steps_by_node().map(move |steps| {
        let mut last = None;
        for step in steps {
            match step.action {
                Action::Move(_, played) => {
                    number += 1;
                    last = Some((number, played));
                }
                Action::Fork => forks.open(number),
                Action::Resume(fork) => number = forks.resume(fork).unwrap_or(0),
                Action::Set(..) | Action::Turn(_) => {}
            }
        }
        last
    })
}
