//! Rewrites a game as standard FF[4] in UTF-8, without changing its play or dropping anything.

mod header;
mod node;
mod only;
mod opening;
mod originals;
mod syntax;

pub use only::repair_only;
use originals::{Originals, is_outside_text};
pub(super) use syntax::close;

use super::{Meaning, ProvenDraft, RewriteError, TextEdits};
use crate::game::GameView;
use crate::record::Record;
use crate::record::diagnostic::Code;
use crate::record::import::ImportFormat;
use crate::record::raw::Content;
use crate::record::sgf::{Document, DocumentNode, Id, Property, Tree, value};

/// The largest joseki dictionaries have about a tenth as many.
pub const MOST_NODES: usize = 1_000_000;
/// Room for a comment or a label at every node.
pub const MOST_VALUES: usize = 2 * MOST_NODES;

pub struct Repaired {
    pub game: ProvenDraft,
    pub remarks: Vec<Remark>,
}

/// A change that no finding describes.
pub enum Remark {
    Converted(ImportFormat),
    WrittenInUtf8,
    AddedFormat,
    /// An original that now stands in GC.
    Kept(String),
    KeptMore(usize),
}

/// Whether the komi is a guess that KM does not hold.
pub fn has_unwritten_komi(record: &Record<'_>) -> bool {
    record.komi_assumed && record.header.get(Id::KM).is_some_and(|komi| value::hundredths(komi.value()) == Some(0))
}

/// Whether `fix` mends what a finding with this code reports.
pub fn mends(code: Code) -> bool {
    code.departs_from_standard() && !matches!(code, Code::OffBoard | Code::BadMove)
}

/// Whether the game's bytes are its text, so that copying them gives UTF-8.
pub fn is_utf8(game: &GameView<'_>) -> bool {
    let is_decoded = |bytes| bytes == game.text.as_bytes() && !game.text.starts_with('\u{FEFF}');
    !game.raw.source.was_utf16 && matches!(game.raw.content, Content::Bytes(bytes) if is_decoded(bytes))
}

/// A game that needs no repair keeps its text.
pub fn repair<'a>(game: &'a GameView<'a>, record: &Record<'a>) -> Result<Repaired, RewriteError> {
    let says =
        |id, standard: &str| record.header.get(id).map(|property| property.value().eq_ignore_ascii_case(standard));
    let format = game.raw.source.format;
    let mut remarks = Vec::new();
    if let Some(format) = format {
        remarks.push(Remark::Converted(format));
    } else if !is_utf8(game) || says(Id::CA, "UTF-8") == Some(false) {
        remarks.push(Remark::WrittenInUtf8);
    }
    if says(Id::FF, "4").is_none() {
        remarks.push(Remark::AddedFormat);
    }

    let has_fault = game.findings.codes().any(mends);
    if remarks.is_empty() && !has_fault && !has_unwritten_komi(record) {
        return Ok(Repaired { game: ProvenDraft::copy(game, record)?, remarks });
    }

    let standard = Standard::of(record)?;
    remarks.extend(standard.originals.remarks());
    let mut edits = TextEdits::new(game, record);
    lay_out_anew(standard.into_document(), &mut edits);
    Ok(Repaired { game: edits.finish()?.prove(game, &Meaning::of(record))?, remarks })
}

/// The tree that a full repair writes.
pub fn standard_document(record: &Record<'_>) -> Result<Document, RewriteError> {
    Standard::of(record).map(Standard::into_document)
}

/// Writes the tree as it was read, in sound syntax and UTF-8. Text that was no SGF goes into GC.
pub fn lay_out(edits: &mut TextEdits<'_>) -> Result<(), RewriteError> {
    document(edits.tree()).map(|document| lay_out_as(document, edits))
}

/// The same, with another tree in the place of the one that was read.
pub(super) fn lay_out_as(mut document: Document, edits: &mut TextEdits<'_>) {
    document.nodes[0].set(Id::CA, "UTF-8".to_owned());
    Originals::around(edits.tree()).store(&mut document.nodes[0]);
    lay_out_anew(document, edits);
}

/// Leaves out the text around the tree, such as the mail that it came in, also where a repair has put that into GC.
pub fn drop_outside_text(edits: &mut TextEdits<'_>) -> Result<(), RewriteError> {
    let tree = edits.tree();
    let has_outside_text = |comment: Property<'_>| comment.id == Id::GC && comment.value().lines().any(is_outside_text);
    if tree.strays().next().is_none() && !tree.stored_properties().any(has_outside_text) {
        return Ok(());
    }
    let mut document = document_in_utf8(tree)?;
    let properties = document.nodes.iter_mut().flat_map(|node| &mut node.properties);
    for raw in properties.filter(|property| property.id == Id::GC).flat_map(|comment| &mut comment.values) {
        // Some stored records mark only the first line of such a text, so all that follows it goes.
        *raw = raw.lines().take_while(|line| !is_outside_text(line)).collect::<Vec<_>>().join("\n");
    }
    lay_out_anew(document, edits);
    Ok(())
}

fn document_in_utf8(tree: Tree<'_>) -> Result<Document, RewriteError> {
    let mut document = document(tree)?;
    document.nodes[0].set(Id::CA, "UTF-8".to_owned());
    Ok(document)
}

pub(super) fn lay_out_anew(mut document: Document, edits: &mut TextEdits<'_>) {
    document.disarm_quoted_games();
    edits.replace_game(document);
}

/// A game's nodes in their standard form.
struct Standard {
    /// For each old node, its parent and the nodes that it becomes.
    parts: Vec<(usize, Vec<DocumentNode>)>,
    originals: Originals,
    /// The node that holds the game information.
    info_node: usize,
    /// The nodes before this one may have held only the handicap.
    emptied: usize,
}

impl Standard {
    fn of(record: &Record<'_>) -> Result<Standard, RewriteError> {
        let mut originals = Originals::around(record.tree);
        let mut document = document(record.tree)?;
        let info_node = header::standardise(record, &mut document, &mut originals);
        let emptied = opening::place_handicap(record, &mut document);
        let parts = node::standardise_all(record, document, &mut originals);
        Ok(Standard { parts, originals, info_node, emptied })
    }

    fn into_document(mut self) -> Document {
        self.originals.store(&mut self.parts[self.info_node].1[0]);
        assemble(self.parts, self.emptied)
    }
}

/// Rewriting takes up to 600 bytes a node, so their number is limited.
pub fn check_size(tree: Tree<'_>) -> Result<(), RewriteError> {
    let values: usize = tree.stored_properties().map(|property| property.value_count()).sum();
    if tree.nodes().len() > MOST_NODES || values > MOST_VALUES { Err(RewriteError::TooLarge) } else { Ok(()) }
}

fn document(tree: Tree<'_>) -> Result<Document, RewriteError> {
    check_size(tree).map(|()| Document::from_tree(tree))
}

/// Joins the nodes that each old node became. Those up to `emptied` go if the handicap was all that they held.
fn assemble(parts: Vec<(usize, Vec<DocumentNode>)>, emptied: usize) -> Document {
    let mut document = Document::default();
    let mut last_part: Vec<usize> = Vec::with_capacity(parts.len());
    for (index, (parent, nodes)) in parts.into_iter().enumerate() {
        let mut parent = last_part.get(parent).copied().unwrap_or(0);
        for node in nodes.into_iter().filter(|node| !(node.properties.is_empty() && (1..emptied).contains(&index))) {
            document.nodes.push(DocumentNode { parent, ..node });
            parent = document.nodes.len() - 1;
        }
        last_part.push(parent);
    }
    document
}
