//! Changes to a record, applied to its source text so that every other byte stays as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::Draft;
use super::names::header_properties;
use super::patch::{Patch, patch_bytes, patch_text};
use crate::diagnostic::Findings;
use crate::game::GameView;
use crate::input::{Content, charset};
use crate::record::Record;
use crate::sgf::{self, Document, Id, Property, Scope, Tree, TreeStorage, value};

/// A change cannot be made safely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteError {
    /// The record's syntax is damaged in a way that would make the change read back differently.
    #[error("its syntax is too damaged to change safely; repair it first")]
    Damaged,
    /// Parts of the record are read in the light of each other, so the change would alter what another part means.
    #[error("the change would alter what the rest of the record means")]
    Entangled,
    /// The record is too large to lay out anew.
    #[error("it has more than 1,000,000 nodes or 2,000,000 values")]
    TooLarge,
    /// The name is not made of capital letters, or is that of a move or setup property.
    #[error("that is not the name of a header property, such as PB")]
    PropertyName,
    /// The record stores a program's analysis in a form that cannot be turned or swapped with the board.
    #[error("its stored analysis (LZ, KT) cannot be turned or swapped with it")]
    Analysis,
    /// The colours cannot be swapped, because the komi or the result would have to be and is not understood.
    #[error("its komi or result is not understood, and so cannot be swapped")]
    NotUnderstood,
    /// SGF cannot say it in a way that reads back the same.
    #[error("it would read back with another komi or position")]
    Misread,
}

/// The changes to one game. Offsets and nodes are always those of the record as it was read.
///
/// A removal or replacement inside text that another change removes is dropped.
pub struct Rewrite<'a> {
    game: &'a GameView<'a>,
    tree: Tree<'a>,
    changes: Vec<(Range<usize>, String)>,
    /// Lines for the game comment.
    notes: Vec<String>,
    /// How many nodes the result must have.
    nodes: usize,
    writes_utf8: bool,
}

impl<'a> Rewrite<'a> {
    pub fn new(game: &'a GameView<'a>, record: &Record<'a>) -> Rewrite<'a> {
        let tree = record.tree;
        let writes_utf8 = game.raw.source.format.is_some() || game.raw.source.was_utf16;
        Rewrite { game, tree, changes: Vec::new(), notes: Vec::new(), nodes: tree.nodes().len(), writes_utf8 }
    }

    pub fn game(&self) -> &'a GameView<'a> {
        self.game
    }

    pub fn tree(&self) -> Tree<'a> {
        self.tree
    }

    /// Replaces a range of the SGF text. It must neither add nor remove a node.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        let text = text.into();
        if self.game.sgf[range.clone()] != text {
            self.changes.push((range, text));
        }
    }

    /// Lays the whole game out anew, for repairs that touch all of it.
    pub fn replace_game(&mut self, document: &Document) {
        self.changes = vec![(0..self.game.sgf.len(), document.write())];
        self.writes_utf8 = true;
    }

    /// Writes the game in UTF-8 and says so in CA, whatever its charset was.
    pub fn convert_to_utf8(&mut self) {
        self.writes_utf8 = true;
    }

    /// From the first letter of its name to after its last `]`.
    pub fn span(&self, property: Property<'_>) -> Range<usize> {
        let last = property.values().last().unwrap_or(property.value());
        let end = property.offset_of(last) as usize + last.len();
        property.offset as usize..end + usize::from(self.game.sgf[end..].starts_with(']'))
    }

    /// Where a node's own text ends.
    pub fn node_end(&self, node: usize) -> usize {
        let last = self.tree.properties(node).last();
        last.map_or(self.tree.nodes()[node].offset as usize + 1, |property| self.span(property).end)
    }

    /// Replaces one of the property's [`values`](Property::values) with one that is escaped already.
    pub fn set_value(&mut self, property: Property<'_>, old: &str, new: impl Into<String>) {
        let start = property.offset_of(old) as usize;
        self.replace(start..start + old.len(), new);
    }

    pub fn rename(&mut self, property: Property<'_>, name: &str) {
        let start = property.offset as usize;
        self.replace(start..start + property.name().len(), name);
    }

    /// A line that held nothing else goes with it.
    pub fn remove_property(&mut self, property: Property<'_>) {
        let Range { start, end } = self.span(property);
        let line_break = ["\r\n", "\n"].into_iter().find(|ending| self.game.sgf[..start].ends_with(ending));
        let ends_line = self.game.sgf[end..].starts_with(['\r', '\n']);
        // The break before it goes, for something may yet be appended after it.
        self.replace(start - line_break.filter(|_| ends_line).map_or(0, str::len)..end, "");
    }

    /// Adds properties, written as SGF, at the end of a node.
    pub fn append(&mut self, node: usize, properties: &str) {
        let end = self.node_end(node);
        self.replace(end..end, properties);
    }

    /// Gives a header property this text as its one value, in its old place if it has one.
    pub fn set_header(&mut self, name: &str, text: &str) {
        let written = format!("{name}[{}]", value::escape(text));
        let old = header_properties(self.tree, name);
        match old.first() {
            Some(&first) if first.value_count() == 1 => self.set_value(first, first.value(), value::escape(text)),
            Some(&first) => self.replace(self.span(first), written),
            None => self.append(self.node_for(Id::from_name(name.as_bytes())), &written),
        }
        old.into_iter().skip(1).for_each(|property| self.remove_property(property));
    }

    /// Removes a header property, and the key of a dialect that stands for it.
    pub fn remove_header(&mut self, name: &str, record: &Record<'_>) {
        let id = Some(Id::from_name(name.as_bytes()));
        let keys = self.tree.properties(0).filter(|key| record.header.dialect_meaning(key.id) == id);
        for property in header_properties(self.tree, name).into_iter().chain(keys) {
            self.remove_property(property);
        }
    }

    /// FF[4] allows game information in only one node of a line.
    fn node_for(&self, id: Id) -> usize {
        let first = self.tree.stored_properties().find(|property| property.id.scope() == Scope::GameInfo);
        let node = first.map_or(0, |property| property.node as usize);
        if id.scope() == Scope::GameInfo && node < self.tree.main_line_len() { node } else { 0 }
    }

    /// Records a change in the game comment, GC, so that the file tells what was done to it.
    pub fn note(&mut self, line: impl Into<String>) {
        self.notes.push(line.into());
    }

    /// Puts new nodes, each written as its properties, before `node`, which is not the root.
    pub fn insert_before(&mut self, node: usize, new: &[String]) {
        let start = self.tree.nodes()[node].offset as usize;
        self.replace(start..start, new.iter().flat_map(|properties| [";", properties]).collect::<String>());
        self.nodes += new.len();
    }

    /// Removes a move, and its node too unless that holds more or the tree needs it.
    pub fn remove_move(&mut self, played: Property<'_>) {
        let index = played.node as usize;
        let node = self.tree.nodes()[index];
        let starts_branch = index == 0 || self.game.sgf[self.node_end(index - 1)..node.offset as usize].contains('(');
        if starts_branch || node.forks || self.tree.properties(index).nth(1).is_some() {
            return self.remove_property(played);
        }
        self.replace(node.offset as usize..self.span(played).end, "");
        self.nodes -= 1;
    }

    /// The text between a node and the one before it in the file.
    pub fn gap_before(&self, node: usize) -> Range<usize> {
        self.node_end(node - 1)..self.tree.nodes()[node].offset as usize
    }

    /// How many variations start among these nodes and are still open at the last of them.
    pub fn open_variations(&self, nodes: Range<usize>) -> usize {
        let gaps = nodes.flat_map(|node| self.game.sgf[self.gap_before(node)].bytes());
        gaps.map(|byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum::<isize>().max(0) as usize
    }

    /// Writes a node as several, each given as its properties.
    pub fn split_node(&mut self, node: usize, parts: &[String]) {
        let start = self.tree.nodes()[node].offset as usize;
        self.replace(
            start..self.node_end(node),
            parts.iter().flat_map(|properties| [";", properties]).collect::<String>(),
        );
        self.nodes += parts.len() - 1;
    }

    /// Removes every descendant of `node`.
    pub fn cut_after(&mut self, node: usize) {
        self.replace(self.node_end(node)..self.end_of_descendants(node), "");
        self.nodes -= self.tree.subtree_end(node) - node - 1;
    }

    /// Where the text of all that follows from `node` ends, with its parentheses.
    fn end_of_descendants(&self, node: usize) -> usize {
        let descendants = node + 1..self.tree.subtree_end(node);
        let last = self.node_end(descendants.end - 1);
        let closings = self.game.sgf[last..].match_indices(')').take(self.open_variations(descendants));
        closings.last().map_or(last, |(at, _)| last + at + 1)
    }

    /// Adds a last variation after `node`, which has a child. Those of later nodes must have been added first.
    pub fn add_variation(&mut self, node: usize, new: &[String]) {
        let end = self.end_of_descendants(node);
        let mut text = format!("({})", new.iter().flat_map(|properties| [";", properties]).collect::<String>());
        let gap = self.gap_before(node + 1);
        if !self.game.sgf[gap.clone()].contains('(') {
            self.replace(gap.end..gap.end, "(");
            text.insert(0, ')');
        }
        self.replace(end..end, text);
        self.nodes += new.len();
    }

    /// Removes a variation that does not fork, and is not the first child of its parent.
    pub fn remove_variation(&mut self, nodes: Range<usize>) {
        let sgf = self.game.sgf;
        let gap = self.gap_before(nodes.start);
        let last = self.node_end(nodes.end - 1);
        let mut start = gap.start + sgf[gap.clone()].rfind('(').unwrap_or(gap.len());
        let end = sgf[last..].find(')').map_or(last, |at| last + at + 1);
        // A child that is left alone needs no parentheses.
        let parent = self.tree.nodes()[nodes.start].parent as usize;
        let is_last = self.tree.nodes().get(nodes.end).is_none_or(|next| next.parent as usize != parent);
        let before_first = self.gap_before(parent + 1);
        if let Some((opening, closing)) = sgf[before_first.clone()].rfind('(').zip(sgf[gap.start..start].rfind(')'))
            && is_last
            && self.tree.subtree_end(parent + 1) == nodes.start
        {
            self.replace(before_first.start + opening..before_first.start + opening + 1, "");
            start = gap.start + closing;
        }
        self.replace(start..end, "");
        self.nodes -= nodes.len();
    }

    /// Leaves the main line up to and including node `last`, without its parentheses.
    pub fn keep_main_line(&mut self, last: usize) {
        let diagrams: Vec<_> = self.tree.reference_diagrams().collect();
        diagrams.iter().for_each(|diagram| self.replace(diagram.clone(), ""));
        for node in 1..=last {
            let gap = self.gap_before(node);
            let next = diagrams.get(diagrams.partition_point(|diagram| diagram.start < gap.start));
            let kept =
                if next.is_some_and(|diagram| diagram.start < gap.end) { "" } else { &self.game.sgf[gap.clone()] };
            self.replace(gap, kept.replace(['(', ')'], ""));
        }
        let end = self.node_end(self.tree.nodes().len() - 1);
        let rest = &self.game.sgf[end..];
        let closings = &rest[..rest.find(|c: char| c != ')' && !c.is_whitespace()).unwrap_or(rest.len())];
        let last_closing = end + closings.rfind(')').unwrap_or(0);
        if self.game.sgf[self.node_end(last)..last_closing].contains([')', ';']) {
            self.replace(self.node_end(last)..last_closing, "");
        }
        self.nodes = last + 1;
    }

    fn store_notes(&mut self) {
        if self.notes.is_empty() {
            return;
        }
        let lines = std::mem::take(&mut self.notes).join("\n");
        match header_properties(self.tree, "GC").first() {
            Some(&comment) => {
                let old = comment.value();
                let end = comment.offset_of(old) as usize + old.len();
                let line_break = if old.is_empty() { "" } else { "\n" };
                self.replace(end..end, [line_break, &value::escape(&lines)].concat());
            }
            None => self.set_header("GC", &lines),
        }
    }

    /// The changes in order, without those that another covers.
    fn patches(&self) -> Result<Vec<Patch<'_>>, RewriteError> {
        let mut changes: Vec<_> = self.changes.iter().collect();
        // Stable, so that insertions at one place keep their order, and come before a removal that starts there.
        changes.sort_by_key(|(range, _)| (range.start, !range.is_empty(), std::cmp::Reverse(range.end)));
        let mut patches = Vec::with_capacity(changes.len());
        let mut covered = 0;
        for (range, new) in changes {
            if range.start >= covered || range.end > covered {
                patches.push((range.start.max(covered)..range.end, new.as_str()));
                covered = range.end;
            } else if range.is_empty() {
                return Err(RewriteError::Entangled);
            }
        }
        Ok(patches)
    }

    /// `None` if the record's charset cannot hold the changes, or a reader would then take it for another.
    fn in_own_charset(&self, original: &[u8], is_declared: bool) -> Result<Option<Draft>, RewriteError> {
        let patches = self.patches()?;
        let text = patch_text(self.game.sgf, &patches);
        // Other readers take undeclared text for Latin-1, so new characters in plain ASCII need a CA.
        if original.is_ascii() && !text.is_ascii() && !is_declared {
            return Ok(None);
        }
        let encoding = self.game.encoding;
        let bytes = patch_bytes(original, self.game.sgf, encoding, &patches);
        let faithful = bytes.filter(|bytes| charset::decode(bytes, None, false).text == text);
        Ok(faithful.map(|bytes| Draft { is_changed: bytes != original, text, bytes, encoding, is_recoded: false }))
    }

    fn declares(&self, encoding: &'static Encoding) -> bool {
        let label = header_properties(self.tree, "CA").first().map(Property::value);
        label.and_then(|label| charset::named(label.as_bytes())) == Some(encoding)
    }

    fn encode(&mut self, original: &[u8]) -> Result<Draft, RewriteError> {
        let own = self.game.encoding;
        let without_label = self.changes.len();
        if !self.writes_utf8 {
            if let Some(draft) = self.in_own_charset(original, self.declares(own))? {
                return Ok(draft);
            }
            // The text that showed the charset may be gone.
            self.set_header("CA", own.name());
            if let Some(draft) = self.in_own_charset(original, true)? {
                return Ok(draft);
            }
            self.changes.truncate(without_label);
        }
        if !self.declares(UTF_8) && !self.replaces_all() {
            self.set_header("CA", "UTF-8");
        }
        let text = patch_text(self.game.sgf, &self.patches()?);
        let is_changed = text.as_bytes() != original || self.game.raw.source.was_utf16;
        Ok(Draft { bytes: text.clone().into_bytes(), text, encoding: UTF_8, is_changed, is_recoded: true })
    }

    pub fn finish(mut self) -> Result<Draft, RewriteError> {
        let Content::Bytes(original) = self.game.raw.content else { return Err(RewriteError::Damaged) };
        self.store_notes();
        if self.changes.is_empty() && !self.writes_utf8 {
            let text = self.game.sgf.to_owned();
            let encoding = self.game.encoding;
            return Ok(Draft { text, bytes: original.to_vec(), encoding, is_changed: false, is_recoded: false });
        }
        let draft = self.encode(original)?;
        if !self.replaces_all() {
            self.check(&draft.text)?;
        }
        Ok(draft)
    }

    fn replaces_all(&self) -> bool {
        self.changes.iter().any(|(range, _)| *range == (0..self.game.sgf.len()))
    }

    /// Recovery from damaged syntax depends on what surrounds the damage, so the result is read once more.
    fn check(&self, text: &str) -> Result<(), RewriteError> {
        let mut storage = TreeStorage::default();
        let tree = sgf::parse(text, &mut storage, &mut Findings::new(None)).ok_or(RewriteError::Damaged)?;
        let is_sound = tree.nodes().len() == self.nodes && (tree.is_well_formed() || !self.tree.is_well_formed());
        if is_sound { Ok(()) } else { Err(RewriteError::Damaged) }
    }
}
