//! Repairs one kind of broken syntax where it stands, so that the text says what the parser took it to mean.

use super::super::TextEdits;
use super::super::names::name_of;
use super::Originals;
use crate::record::diagnostic::{Code, RawFinding};
use crate::record::sgf::value;

/// All the findings have this code. Returns false if it is not one about syntax.
pub fn repair(code: Code, findings: &[&RawFinding], edits: &mut TextEdits<'_>) -> bool {
    let text = edits.game().sgf;
    let tree = edits.tree();
    let properties = || (0..tree.nodes().len()).flat_map(|node| tree.properties(node));
    for at in findings.iter().map(|finding| finding.place.offset as usize) {
        let node = tree.node_at(at as u32);
        match code {
            Code::TextOutsideGame | Code::StrayText => remove_stray(at, edits),
            Code::LiteralNewline => {
                let mut start = 0;
                for span in properties().map(|property| edits.span(property)).collect::<Vec<_>>() {
                    spell_line_breaks(start..span.start, edits);
                    start = span.end;
                }
                spell_line_breaks(start..text.len(), edits);
            }
            Code::MissingSemicolon => edits.replace(at..at, ";"),
            Code::MissingParen if at <= tree.nodes()[0].offset as usize => edits.replace(at..at, "("),
            Code::MissingParen => edits.replace(at..at, ")"),
            Code::ExtraParen => edits.replace(at..at + 1, ""),
            Code::EmptyTree => edits.replace(text[..at].rfind('(').unwrap_or(at)..at + 1, ""),
            Code::NodesAfterVariation => {
                let end = edits.node_end(tree.subtree_end(node) - 1);
                edits.replace(at..at, "(");
                edits.replace(end..end, ")");
            }
            Code::CutOff => close_cut_end(edits),
            Code::UnescapedBracket => {
                let Some(property) = tree.properties(node).take_while(|property| property.offset as usize <= at).last()
                else {
                    continue;
                };
                property.values().for_each(|raw| edits.set_value(property, raw, value::close_escapes(raw)));
            }
            Code::UnclosedValue => edits.replace(at..at, "]"),
            Code::LowercaseId => properties().for_each(|property| edits.rename(property, &name_of(&property))),
            _ => return false,
        }
    }
    true
}

fn remove_stray(at: usize, edits: &mut TextEdits<'_>) {
    let start = |stray: &str| stray.as_ptr().addr() - edits.game().sgf.as_ptr().addr();
    let Some(stray) = edits.tree().strays().find(|stray| start(stray) == at) else { return };
    keep_text(stray, edits);
    edits.replace(at..at + stray.trim_end().len(), "");
}

fn keep_text(text: &str, edits: &mut TextEdits<'_>) {
    let mut originals = Originals::default();
    originals.keep_text(text);
    originals.iter().for_each(|original| edits.note(original.line()));
}

fn spell_line_breaks(between: std::ops::Range<usize>, edits: &mut TextEdits<'_>) {
    let text = edits.game().sgf[between.clone()].replace("\\r\\n", "\n").replace("\\n", "\n").replace("\\r", "\n");
    edits.replace(between, text);
}

/// Gives a game the parentheses that it lacks at either end.
pub fn close(edits: &mut TextEdits<'_>) {
    let text = edits.game().sgf;
    let tree = edits.tree();
    let root = tree.nodes()[0].offset as usize;
    if !text[..root].trim_end().ends_with('(') {
        edits.replace(root..root, "(");
    }
    if tree.is_cut_off() {
        return close_cut_end(edits);
    }
    let end = edits.node_end(tree.nodes().len() - 1);
    let open = 1 + edits.open_variations(1..tree.nodes().len());
    let missing = open.saturating_sub(text[end..].matches(')').count());
    edits.replace(end..end, ")".repeat(missing));
}

/// Moves the half property at the end into GC, and closes what is open. Half a comment stays where it is.
fn close_cut_end(edits: &mut TextEdits<'_>) {
    if let Some(end) = edits.tree().cut_off_end() {
        keep_text(end, edits);
    }
    let text = edits.game().sgf;
    let nodes = edits.tree().nodes().len();
    let last = edits.tree().properties(nodes - 1).last();
    let open_value = last.and_then(|property| {
        let raw = property.values().last().filter(|raw| property.offset_of(raw) as usize + raw.len() == text.len())?;
        Some(value::close_escapes(raw).ends_with("\\\\") && !raw.ends_with("\\\\"))
    });
    let value_end = open_value.map_or("", |ends_in_escape| if ends_in_escape { "\\]" } else { "]" });
    let closings = ")".repeat(1 + edits.open_variations(1..nodes));
    edits.replace(edits.node_end(nodes - 1)..text.len(), format!("{value_end}{closings}\n"));
}
