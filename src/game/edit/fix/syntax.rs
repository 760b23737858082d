//! Repairs one kind of broken syntax where it stands, so that the text says what the parser took it to mean.

use super::super::Rewrite;
use super::super::names::name_of;
use super::Originals;
use crate::record::diagnostic::{Code, RawFinding};
use crate::record::sgf::value;

/// All the findings have this code. Returns false if it is not one about syntax.
pub fn repair(code: Code, findings: &[&RawFinding], rewrite: &mut Rewrite<'_>) -> bool {
    let text = rewrite.game().sgf;
    let tree = rewrite.tree();
    let properties = || (0..tree.nodes().len()).flat_map(|node| tree.properties(node));
    for at in findings.iter().map(|finding| finding.place.offset as usize) {
        let node = tree.node_at(at as u32);
        match code {
            Code::TextOutsideGame | Code::StrayText => remove_stray(at, rewrite),
            Code::LiteralNewline => {
                let mut start = 0;
                for span in properties().map(|property| rewrite.span(property)).collect::<Vec<_>>() {
                    spell_line_breaks(start..span.start, rewrite);
                    start = span.end;
                }
                spell_line_breaks(start..text.len(), rewrite);
            }
            Code::MissingSemicolon => rewrite.replace(at..at, ";"),
            Code::MissingParen if at <= tree.nodes()[0].offset as usize => rewrite.replace(at..at, "("),
            Code::MissingParen => rewrite.replace(at..at, ")"),
            Code::ExtraParen => rewrite.replace(at..at + 1, ""),
            Code::EmptyTree => rewrite.replace(text[..at].rfind('(').unwrap_or(at)..at + 1, ""),
            Code::NodesAfterVariation => {
                let end = rewrite.node_end(tree.subtree_end(node) - 1);
                rewrite.replace(at..at, "(");
                rewrite.replace(end..end, ")");
            }
            Code::CutOff => close_cut_end(rewrite),
            Code::UnescapedBracket => {
                let Some(property) = tree.properties(node).take_while(|property| property.offset as usize <= at).last()
                else {
                    continue;
                };
                property.values().for_each(|raw| rewrite.set_value(property, raw, value::close_escapes(raw)));
            }
            Code::UnclosedValue => rewrite.replace(at..at, "]"),
            Code::LowercaseId => properties().for_each(|property| rewrite.rename(property, &name_of(&property))),
            _ => return false,
        }
    }
    true
}

fn remove_stray(at: usize, rewrite: &mut Rewrite<'_>) {
    let start = |stray: &str| stray.as_ptr().addr() - rewrite.game().sgf.as_ptr().addr();
    let Some(stray) = rewrite.tree().strays().find(|stray| start(stray) == at) else { return };
    keep_text(stray, rewrite);
    rewrite.replace(at..at + stray.trim_end().len(), "");
}

fn keep_text(text: &str, rewrite: &mut Rewrite<'_>) {
    let mut originals = Originals::default();
    originals.keep_text(text);
    originals.iter().for_each(|original| rewrite.note(original.line()));
}

fn spell_line_breaks(between: std::ops::Range<usize>, rewrite: &mut Rewrite<'_>) {
    let text = rewrite.game().sgf[between.clone()].replace("\\r\\n", "\n").replace("\\n", "\n").replace("\\r", "\n");
    rewrite.replace(between, text);
}

/// Gives a game the parentheses that it lacks at either end.
pub fn close(rewrite: &mut Rewrite<'_>) {
    let text = rewrite.game().sgf;
    let tree = rewrite.tree();
    let root = tree.nodes()[0].offset as usize;
    if !text[..root].trim_end().ends_with('(') {
        rewrite.replace(root..root, "(");
    }
    if tree.is_cut_off() {
        return close_cut_end(rewrite);
    }
    let end = rewrite.node_end(tree.nodes().len() - 1);
    let open = 1 + rewrite.open_variations(1..tree.nodes().len());
    let missing = open.saturating_sub(text[end..].matches(')').count());
    rewrite.replace(end..end, ")".repeat(missing));
}

/// Moves the half property at the end into GC, and closes what is open. Half a comment stays where it is.
fn close_cut_end(rewrite: &mut Rewrite<'_>) {
    if let Some(end) = rewrite.tree().cut_off_end() {
        keep_text(end, rewrite);
    }
    let text = rewrite.game().sgf;
    let nodes = rewrite.tree().nodes().len();
    let last = rewrite.tree().properties(nodes - 1).last();
    let open_value = last.and_then(|property| {
        let raw = property.values().last().filter(|raw| property.offset_of(raw) as usize + raw.len() == text.len())?;
        Some(value::close_escapes(raw).ends_with("\\\\") && !raw.ends_with("\\\\"))
    });
    let value_end = open_value.map_or("", |ends_in_escape| if ends_in_escape { "\\]" } else { "]" });
    let closings = ")".repeat(1 + rewrite.open_variations(1..nodes));
    rewrite.replace(rewrite.node_end(nodes - 1)..text.len(), format!("{value_end}{closings}\n"));
}
