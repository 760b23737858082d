//! A record as a tree of positions, each with all that is said of it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::arrival::{Arrival, is_play};
use super::dispute::Disputes;
use super::statement::{Statement, plain_line};
use super::wording::{reread, wordings};
use crate::game::edit::RewriteError;
use crate::game::edit::fix::standard_document;
use crate::go::{Color, Size, Symmetry};
use crate::record::charset::Conversion;
use crate::record::sgf::{Document, DocumentProperty, Id, ORIGINAL, Scope};
use crate::record::{Provenance, Record};

#[derive(Clone)]
pub struct Outline {
    pub size: Size,
    /// In file order, so a parent precedes its children and the main line comes first.
    pub nodes: Vec<OutlineNode>,
    pub main_line_len: usize,
    /// The lines that have been taken out of GC, because they only give the header in other words.
    pub wordings: Vec<String>,
    digests: OnceCell<Vec<u64>>,
}

/// A position. A node of the file that changes no stone is part of the one before it, unless it starts a variation.
#[derive(Clone)]
pub struct OutlineNode {
    /// The root is its own parent.
    pub parent: usize,
    /// The parent's frame that it follows.
    pub parent_frame: usize,
    /// The index after its last descendant.
    pub end: usize,
    pub move_number: u32,
    /// In file order, from 1. 0 is the main line.
    pub variation: u32,
    pub arrival: Arrival,
    /// Never empty.
    pub frames: Vec<Frame>,
    /// A conflict in its parent names this move.
    pub is_disputed: bool,
    /// The values of both sides of the conflicts in its comment.
    pub disputed: Vec<Statement>,
}

/// One of the file's nodes.
#[derive(Clone)]
pub struct Frame {
    pub node: usize,
    /// In the order of the file, each name once.
    pub statements: Vec<Statement>,
}

impl OutlineNode {
    /// Those of all its frames, each name once.
    pub fn statements(&self) -> Cow<'_, [Statement]> {
        match &self.frames[..] {
            [only] => Cow::Borrowed(&only.statements),
            all => Cow::Owned(settled(all.iter().flat_map(|frame| frame.statements.clone()).collect())),
        }
    }

    /// Whether `own`, its statement of that name, has all of `other`, or the conflicts have the rest.
    pub fn says(&self, own: Option<&Statement>, other: &Statement) -> bool {
        let rivals = self.disputed.iter().filter(|rival| rival.name() == other.name());
        let with_rivals = || settled(own.into_iter().chain(rivals).cloned().collect());
        other.is_placeholder()
            || own.is_some_and(|own| own.includes(other))
            || !self.disputed.is_empty() && with_rivals().iter().any(|all| all.includes(other))
    }

    /// Whether it says all that `other` does.
    pub fn includes(&self, other: &OutlineNode) -> bool {
        by_name(&self.statements(), &other.statements()).all(|(own, other)| other.is_none_or(|it| self.says(own, it)))
    }
}

/// The statements of two nodes, side by side.
pub fn by_name<'a>(
    first: &'a [Statement],
    second: &'a [Statement],
) -> impl Iterator<Item = (Option<&'a Statement>, Option<&'a Statement>)> {
    let sides = first.iter().map(|it| (it, true)).chain(second.iter().map(|it| (it, false)));
    let mut all: Vec<_> = sides.collect();
    all.sort_by_key(|(statement, _)| statement.name());
    let mut all = all.into_iter().peekable();
    std::iter::from_fn(move || match all.next()? {
        (own, true) => Some((Some(own), all.next_if(|(next, _)| next.name() == own.name()).map(|(next, _)| next))),
        (own, false) => Some((None, Some(own))),
    })
}

/// These say how the file is written, and nothing about the game.
fn is_bookkeeping(property: &DocumentProperty) -> bool {
    property.id.scope() == Scope::Root || [Provenance::PROPERTY, Conversion::PROPERTY].contains(&property.name.as_str())
}

impl Outline {
    pub fn of(record: &Record<'_>) -> Result<Outline, RewriteError> {
        let has_conflict = record.tree.has_conflict();
        if has_conflict {
            // Other commands take no result from such a record, but it still says one.
            let mut whole = record.moved_to(record.tree, record.main_line, record.variations);
            whole.outcome = reread(record, &[], |read, _| read.outcome).flatten();
            return Outline::of_standard(&whole, has_conflict);
        }
        Outline::of_standard(record, has_conflict)
    }

    fn of_standard(record: &Record<'_>, has_conflict: bool) -> Result<Outline, RewriteError> {
        let mut outline = Outline::of_document(standard_document(record)?, record.size, has_conflict);
        let header = &mut outline.nodes[0].frames[0].statements;
        if let Some(at) = header.iter().position(|statement| statement.property.id == Id::GC) {
            outline.wordings = wordings(record, &header[at].text());
            header[at] = without_lines(&header[at], &outline.wordings);
            header.retain(|statement| !statement.is_empty());
        }
        Ok(outline)
    }

    /// Of a tree as it stands, which should be standard.
    pub fn of_document(document: Document, size: Size, has_conflict: bool) -> Outline {
        let mut nodes: Vec<OutlineNode> = Vec::with_capacity(document.nodes.len());
        // For each node of the file, its position and its frame there.
        let mut places: Vec<(usize, usize)> = Vec::with_capacity(document.nodes.len());
        let mut variation = 0;
        for (index, node) in document.nodes.into_iter().enumerate() {
            let goes_on = node.parent + 1 == index;
            variation += u32::from(index > 0 && !goes_on);
            let (parent, parent_frame) = places.get(node.parent).copied().unwrap_or_default();
            let frame = Frame { node: index, statements: Vec::new() };
            let position = if goes_on && !node.properties.iter().any(is_play) {
                nodes[parent].frames.push(frame);
                parent
            } else {
                let arrival = Arrival::of(&node.properties, size);
                let before = nodes.get(parent).map_or(0, |parent| parent.move_number);
                nodes.push(OutlineNode {
                    parent,
                    parent_frame,
                    end: nodes.len() + 1,
                    move_number: before + u32::from(arrival.mover().is_some()),
                    variation,
                    arrival,
                    frames: vec![frame],
                    is_disputed: false,
                    disputed: Vec::new(),
                });
                nodes.len() - 1
            };
            places.push((position, nodes[position].frames.len() - 1));
            for property in node.properties.into_iter().filter(|it| !is_play(it) && !is_bookkeeping(it)) {
                // FF[4] lets the header stand in any node of a line.
                let is_header = variation == 0 && property.id.scope() == Scope::GameInfo;
                let (holder, frame) = if is_header { (0, 0) } else { places[index] };
                nodes[holder].frames[frame].statements.push(Statement::of(property));
            }
        }
        for index in (0..nodes.len()).rev() {
            let OutlineNode { parent, end, ref mut frames, .. } = nodes[index];
            frames.iter_mut().for_each(|frame| frame.statements = settled(std::mem::take(&mut frame.statements)));
            nodes[parent].end = nodes[parent].end.max(end);
        }
        if let Arrival::Setup(stones) = &mut nodes[0].arrival {
            stones.retain(|(_, stone)| stone.is_some());
        }
        let main_line_len = nodes.partition_point(|node| node.variation == 0);
        let mut outline = Outline { size, nodes, main_line_len, wordings: Vec::new(), digests: OnceCell::new() };
        if has_conflict {
            (0..outline.nodes.len()).for_each(|node| outline.read_disputes(node));
        }
        outline
    }

    fn read_disputes(&mut self, node: usize) {
        let mut disputes = Disputes::default();
        let statements = self.nodes[node].frames.iter().flat_map(|frame| &frame.statements);
        statements.filter(|it| it.property.id == Id::C).for_each(|comment| disputes.add_those_in(&comment.text()));
        for child in self.children(node).collect::<Vec<_>>() {
            self.nodes[child].is_disputed = disputes.arrivals.contains(&self.nodes[child].arrival.describe(self.size));
        }
        self.nodes[node].disputed = disputes.statements;
    }

    /// With each player's alias understood as the name that the players file gives.
    pub fn with_names_of(mut self, record: &Record<'_>) -> Outline {
        for color in Color::BOTH.into_iter().filter(|&color| record.player(color) != record.own_name(color)) {
            let header = self.nodes[0].frames[0].statements.iter_mut();
            for name in header.filter(|statement| statement.property.id == Id::player(color)) {
                *name = name.clone().meaning(&record.player(color));
            }
        }
        self
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(node + 1), move |&child| within(self.nodes[child].end))
    }

    /// Whether a node follows the last frame of its parent.
    pub fn follows_last_frame(&self, node: usize) -> bool {
        self.nodes[node].parent_frame + 1 == self.nodes[self.nodes[node].parent].frames.len()
    }

    /// The child with which a node's line goes on.
    pub fn continuation(&self, node: usize) -> Option<usize> {
        self.children(node).next().filter(|&child| self.follows_last_frame(child))
    }

    /// The main line after its start.
    pub fn main_line(&self) -> impl Iterator<Item = &Arrival> + Clone {
        self.nodes[1..self.main_line_len].iter().map(|node| &node.arrival)
    }

    /// A hash of a node and all that follows it.
    pub fn digest(&self, node: usize) -> u64 {
        let all = || {
            let mut digests = vec![0; self.nodes.len()];
            for (index, node) in self.nodes.iter().enumerate().rev() {
                let said = node.statements().iter().map(Statement::digest).fold(0, u64::wrapping_add);
                let later = self.children(index).map(|child| digests[child]).fold(0, u64::wrapping_add);
                let mut hasher = DefaultHasher::new();
                (&node.arrival, said, later).hash(&mut hasher);
                digests[index] = hasher.finish();
            }
            digests
        };
        self.digests.get_or_init(all)[node]
    }

    pub fn turned(mut self, symmetry: Symmetry) -> Outline {
        let size = self.size;
        for node in self.nodes.iter_mut().filter(|_| symmetry != Symmetry::IDENTITY) {
            node.arrival = node.arrival.turned(symmetry, size);
            let statements = node.frames.iter_mut().flat_map(|frame| &mut frame.statements);
            statements.chain(&mut node.disputed).for_each(|statement| *statement = statement.turned(symmetry, size));
        }
        Outline { size: symmetry.size(size), digests: OnceCell::new(), ..self }
    }
}

/// The game comment without these plain lines, and with each of the other originals once.
pub fn without_lines(comment: &Statement, lines: &[String]) -> Statement {
    let mut seen: HashSet<String> = lines.iter().cloned().collect();
    let text = comment.text();
    let kept: Vec<_> =
        text.lines().filter(|line| !line.starts_with(ORIGINAL) || seen.insert(plain_line(line))).collect();
    Statement::of_text(Id::GC, &kept.join("\n"))
}

/// Leaves one statement for each name.
fn settled(mut statements: Vec<Statement>) -> Vec<Statement> {
    statements.retain(|statement| !statement.is_empty());
    if statements.len() < 2 {
        return statements;
    }
    let mut places = std::collections::HashMap::new();
    let mut once: Vec<Statement> = Vec::with_capacity(statements.len());
    for statement in statements {
        match *places.entry(statement.name().to_owned()).or_insert(once.len()) {
            place if place < once.len() => once[place].absorb(statement),
            _ => once.push(statement),
        }
    }
    once
}
