//! Changes to a record, applied to its source text so that every other byte stays as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::Draft;
use super::names::header_properties;
use super::patch::{Patch, odd_bytes, patch_bytes, patch_text};
use crate::game::GameView;
use crate::record::charset::{Conversion, lost_places};
use crate::record::diagnostic::Findings;
use crate::record::raw::Content;
use crate::record::sgf::{self, Document, Id, Property, Scope, Tree, TreeStorage, value};
use crate::record::{Record, charset};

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
    /// The record has a commentary's reference diagrams, which stand apart from its tree.
    #[error("its reference diagrams cannot be turned or swapped with it")]
    ReferenceDiagrams,
    /// Git has left a conflict in the record, and any change would splice its two sides.
    #[error("it has a merge conflict, which a person must resolve")]
    Conflict,
    /// The colours cannot be swapped, because the komi or the result would have to be and is not understood.
    #[error("its komi or result is not understood, and so cannot be swapped")]
    NotUnderstood,
    /// SGF cannot say it in a way that reads back the same.
    #[error("it would read back with another komi or position")]
    Misread,
    /// The game ends before the move that it was to start at.
    #[error("it has fewer moves than it is to start after")]
    TooShort,
    /// The moves that a later start would drop have a pass that changes the count, as one that takes the button does.
    #[error("under its rules a pass before that start changes the count, and SGF cannot say so")]
    AfterPasses,
    /// A later start would hide an impossible move, and set up a board that the players never had.
    #[error("a move before that start is impossible, so the board there is unknown; `sgfkit mend` may repair it")]
    AfterImpossibleMove,
    /// A value that was put into a tree has a bracket where its property allows none.
    #[error("a value does not fit its property, and would not read back")]
    Value,
}

/// The changes to one game. Offsets and nodes are always those of the record as it was read.
///
/// A removal or replacement inside text that another change removes is dropped.
pub struct TextEdits<'a> {
    game: &'a GameView<'a>,
    tree: Tree<'a>,
    /// The places of the tree's reference diagrams, in order.
    diagrams: Vec<Range<usize>>,
    changes: Vec<(Range<usize>, String)>,
    /// Lines for the game comment.
    notes: Vec<String>,
    /// How many nodes the result must have.
    nodes: usize,
    writes_utf8: bool,
    /// Bytes that could not be decoded are gone, and the record does not say what they were.
    loses_bytes: bool,
}

impl<'a> TextEdits<'a> {
    pub fn new(game: &'a GameView<'a>, record: &Record<'a>) -> TextEdits<'a> {
        let tree = record.tree;
        let writes_utf8 = game.raw.source.format.is_some() || game.raw.source.was_utf16;
        let nodes = tree.nodes().len();
        let diagrams = tree.reference_diagrams().collect();
        TextEdits {
            game,
            tree,
            diagrams,
            changes: Vec::new(),
            notes: Vec::new(),
            nodes,
            writes_utf8,
            loses_bytes: false,
        }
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
    pub fn replace_game(&mut self, mut document: Document) {
        if !document.is_ascii()
            && let Some(conversion) = self.conversion(Some(&document))
        {
            document.nodes[0].set_private(Conversion::PROPERTY, conversion);
        }
        self.changes = vec![(0..self.game.sgf.len(), document.write())];
        self.writes_utf8 = true;
    }

    /// What the record must keep when its text is written in UTF-8 in place of its bytes.
    fn conversion(&mut self, laid_out: Option<&Document>) -> Option<String> {
        let GameView { text, encoding, is_damaged, raw, .. } = *self.game;
        let Content::Bytes(bytes) = raw.content else { return None };
        if text.is_ascii() || encoding == UTF_8 && !is_damaged || raw.source.was_utf16 {
            self.loses_bytes = is_damaged;
            return None;
        }
        let has_moved = |new: &Document| is_damaged && !lost_places(&new.write()).eq(lost_places(self.game.sgf));
        let odd = odd_bytes(&charset::bytes_read(bytes, encoding), text, encoding);
        let odd = odd.filter(|_| !laid_out.is_some_and(has_moved));
        self.loses_bytes = odd.is_none();
        Some(Conversion::new(bytes, encoding, odd.unwrap_or_default()).to_string())
    }

    /// Writes the game in UTF-8 and says so in CA, whatever its charset was.
    pub fn convert_to_utf8(&mut self) {
        self.writes_utf8 = true;
    }

    /// From the first letter of its name to after its last `]`.
    pub fn span(&self, property: Property<'_>) -> Range<usize> {
        property.offset as usize..property.end()
    }

    pub fn node_end(&self, node: usize) -> usize {
        self.tree.node_end(node)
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
        if self.starts_branch(index) || node.forks || self.tree.properties(index).nth(1).is_some() {
            return self.remove_property(played);
        }
        self.replace(node.offset as usize..self.span(played).end, "");
        self.nodes -= 1;
    }

    /// Whether a `(` stands before the node.
    pub fn starts_branch(&self, node: usize) -> bool {
        node == 0 || self.places_of('(', self.gap_before(node)).next().is_some()
    }

    /// Where the tree has this parenthesis, in a range that holds no value.
    fn places_of(&self, parenthesis: char, range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        let places = self.game.sgf[range.clone()].match_indices(parenthesis).map(move |(at, _)| range.start + at);
        places.filter(|at| {
            let next = self.diagrams.get(self.diagrams.partition_point(|diagram| diagram.end <= *at));
            !next.is_some_and(|diagram| diagram.contains(at))
        })
    }

    /// Removes the reference diagrams that start in a range.
    fn remove_diagrams(&mut self, range: Range<usize>) {
        let within = self.diagrams.iter().filter(|diagram| range.contains(&diagram.start));
        self.changes.extend(within.map(|diagram| (diagram.clone(), String::new())));
    }

    /// The text between a node and the one before it in the file.
    pub fn gap_before(&self, node: usize) -> Range<usize> {
        self.node_end(node - 1)..self.tree.nodes()[node].offset as usize
    }

    /// How many variations start among these nodes and are still open at the last of them.
    pub fn open_variations(&self, nodes: Range<usize>) -> usize {
        let count =
            |parenthesis| nodes.clone().flat_map(|node| self.places_of(parenthesis, self.gap_before(node))).count();
        count('(').saturating_sub(count(')'))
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
        let next = self.tree.nodes().get(self.tree.subtree_end(node));
        self.remove_diagrams(self.node_end(node)..next.map_or(usize::MAX, |next| next.offset as usize));
        self.nodes -= self.tree.subtree_end(node) - node - 1;
    }

    /// Where the text of all that follows from `node` ends, with its parentheses.
    fn end_of_descendants(&self, node: usize) -> usize {
        let descendants = node + 1..self.tree.subtree_end(node);
        let last = self.node_end(descendants.end - 1);
        let closings = self.places_of(')', last..self.game.sgf.len()).take(self.open_variations(descendants));
        closings.last().map_or(last, |at| at + 1)
    }

    /// Adds a last variation after `node`, which has a child. Those of later nodes must have been added first.
    pub fn add_variation(&mut self, node: usize, new: &[String]) {
        let end = self.end_of_descendants(node);
        let mut text = format!("({})", new.iter().flat_map(|properties| [";", properties]).collect::<String>());
        if !self.starts_branch(node + 1) {
            let start = self.tree.nodes()[node + 1].offset as usize;
            self.replace(start..start, "(");
            text.insert(0, ')');
        }
        self.replace(end..end, text);
        self.nodes += new.len();
    }

    /// Removes a variation that does not fork, and is not the first child of its parent.
    pub fn remove_variation(&mut self, nodes: Range<usize>, keeps_other_parentheses: bool) {
        let gap = self.gap_before(nodes.start);
        let last = self.node_end(nodes.end - 1);
        let mut start = self.places_of('(', gap.clone()).next_back().unwrap_or(gap.end);
        let end = self.places_of(')', last..self.game.sgf.len()).next().map_or(last, |at| at + 1);
        // A child that is left alone needs no parentheses.
        let parent = self.tree.nodes()[nodes.start].parent as usize;
        let is_last = self.tree.nodes().get(nodes.end).is_none_or(|next| next.parent as usize != parent);
        let opening = self.places_of('(', self.gap_before(parent + 1)).next_back();
        let closing = self.places_of(')', gap.start..start).next_back();
        if let Some((opening, closing)) = opening.zip(closing)
            && is_last
            && !keeps_other_parentheses
            && self.tree.subtree_end(parent + 1) == nodes.start
        {
            self.replace(opening..opening + 1, "");
            start = closing;
        }
        self.replace(start..end, "");
        self.nodes -= nodes.len();
    }

    /// Leaves the main line up to and including node `last`, without its parentheses.
    pub fn keep_main_line(&mut self, last: usize) {
        self.remove_diagrams(0..usize::MAX);
        for node in 1..=last {
            let gap = self.gap_before(node);
            let places: Vec<_> = self.places_of('(', gap.clone()).chain(self.places_of(')', gap)).collect();
            places.into_iter().for_each(|at| self.replace(at..at + 1, ""));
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
        Ok(faithful.map(|bytes| Draft { is_changed: bytes != original, ..Draft::new(text, bytes, encoding) }))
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
        if !self.replaces_all() {
            if !self.declares(UTF_8) {
                self.set_header("CA", "UTF-8");
            }
            if let Some(conversion) = self.conversion(None) {
                self.set_header(Conversion::PROPERTY, &conversion);
            }
        }
        let text = patch_text(self.game.sgf, &self.patches()?);
        let is_changed = text.as_bytes() != original || self.game.raw.source.was_utf16;
        let bytes = text.clone().into_bytes();
        // Once its other characters are gone, a text with escapes in it could pass for ISO-2022-JP.
        if text.is_ascii() && charset::decode(&bytes, None, false).text != text {
            return Err(RewriteError::Damaged);
        }
        Ok(Draft { is_changed, is_recoded: true, loses_bytes: self.loses_bytes, ..Draft::new(text, bytes, UTF_8) })
    }

    pub fn finish(mut self) -> Result<Draft, RewriteError> {
        let Content::Bytes(original) = self.game.raw.content else { return Err(RewriteError::Damaged) };
        self.store_notes();
        if self.changes.is_empty() && !self.writes_utf8 {
            return Ok(Draft::new(self.game.sgf.to_owned(), original.to_vec(), self.game.encoding));
        }
        if self.tree.has_conflict() {
            return Err(RewriteError::Conflict);
        }
        let draft = self.encode(original)?;
        if !self.replaces_all() {
            self.check(&draft.text)?;
        }
        Ok(draft)
    }

    /// As [`finish`](Self::finish), for a caller that may add and remove any node, and reads the result back itself.
    pub(super) fn finish_tree(mut self) -> Result<Draft, RewriteError> {
        match self.game.raw.content {
            Content::Bytes(original) if !self.changes.is_empty() || self.writes_utf8 => self.encode(original),
            _ => self.finish(),
        }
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
