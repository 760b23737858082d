//! Carries a changed tree over to the text that it came from, so that the rest of that stays as it was.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::{GameTree, TextEdits};
use crate::record::sgf::{DocumentProperty, LINE_WIDTH, Property, Tree};

/// `None` if the text is too damaged for that.
pub fn rearrange(changed: &GameTree, edits: &mut TextEdits<'_>) -> Option<()> {
    let source = edits.tree();
    let text = edits.game().sgf;
    let count = source.nodes().len();
    let body = source.nodes()[0].offset as usize..source.node_end(count - 1);
    let is_inside = |stray: &str| body.contains(&(stray.as_ptr().addr() - text.as_ptr().addr()));
    if source.is_cut_off() || source.strays().any(is_inside) || source.reference_diagrams().next().is_some() {
        return None;
    }
    let open_at_end = edits.open_variations(1..count);
    let last_closing = body.end + text[body.end..].match_indices(')').nth(open_at_end)?.0;

    let mut splicer = Splicer { habits: Spacing::of(edits), edits, text, copied: 0, pending: String::new() };
    splicer.keep(0..body.start);
    // For each node, how many parentheses are open at it.
    let mut depths = vec![0; changed.nodes.len()];
    let mut open = 0;
    for id in changed.in_file_order() {
        let node = &changed.nodes[id.0];
        if id != changed.root() {
            let is_old = id.0 < count;
            let was_alone_in_parentheses =
                || !source.nodes()[source.nodes()[id.0].parent as usize].forks && splicer.edits.starts_branch(id.0);
            let opens = changed.children(node.parent).len() > 1 || is_old && was_alone_in_parentheses();
            let gap = is_old.then(|| splicer.edits.gap_before(id.0));
            splicer.gap(gap, open - depths[node.parent.0], opens);
            open = depths[node.parent.0] + usize::from(opens);
            depths[id.0] = open;
        }
        match id.0 < count {
            true => splicer.old_node(source, id.0, &node.properties),
            false => splicer.new_node(&node.properties),
        }
    }
    if open == open_at_end {
        splicer.keep(body.end..text.len());
    } else {
        splicer.pending += &")".repeat(open);
        splicer.keep(body.end + text[body.end..last_closing].trim_end().len()..text.len());
    }
    Some(())
}

/// How the text is spaced, for what is added to it.
struct Spacing<'a> {
    /// Empty if the game is on one line.
    line_break: &'a str,
    before_variation: &'a str,
    before_node: &'a str,
}

impl<'a> Spacing<'a> {
    fn of(edits: &TextEdits<'a>) -> Spacing<'a> {
        let text = edits.game().sgf;
        let tree = edits.tree();
        let line_break = ["\r\n", "\n"].into_iter().find(|ending| text.trim().contains(ending)).unwrap_or("");
        let gaps = (1..tree.nodes().len()).rev().map(|node| &text[edits.gap_before(node)]);
        let plain: Vec<_> = gaps.clone().filter(|gap| gap.trim().is_empty()).take(2).collect();
        Spacing {
            line_break,
            before_variation: gaps.clone().find(|gap| gap.contains('(')).map_or(line_break, blanks_in),
            before_node: if plain.len() == 2 && plain[0] == plain[1] { plain[0] } else { "" },
        }
    }
}

/// The last white space between two nodes.
fn blanks_in(gap: &str) -> &str {
    gap.rsplit(['(', ')']).find(|blanks| !blanks.is_empty()).unwrap_or("")
}

/// Builds the new text from left to right, of ranges of the old one and of what is new.
struct Splicer<'a, 'e> {
    edits: &'e mut TextEdits<'a>,
    text: &'a str,
    habits: Spacing<'a>,
    /// The old text is settled up to here.
    copied: usize,
    /// What follows that.
    pending: String,
}

impl Splicer<'_, '_> {
    fn keep(&mut self, range: Range<usize>) {
        if range.start < self.copied {
            return self.pending += &self.text[range];
        }
        self.edits.replace(self.copied..range.start, std::mem::take(&mut self.pending));
        self.copied = range.end;
    }

    /// Writes what stands before a node. `old` is what stood there, unless the node is new.
    fn gap(&mut self, old: Option<Range<usize>>, closings: usize, opens: bool) {
        let gap = old.clone().map(|range| &self.text[range]);
        let fits = |gap: &str| gap.matches(')').count() == closings && gap.matches('(').count() == usize::from(opens);
        if let Some(range) = old.filter(|_| gap.is_some_and(fits)) {
            return self.keep(range);
        }
        let is_long = self.pending.bytes().rev().take(LINE_WIDTH).filter(|&byte| byte != b'\n').count() == LINE_WIDTH;
        let blanks = match gap {
            _ if opens => self.habits.before_variation,
            Some(gap) => blanks_in(gap),
            None if is_long => self.habits.line_break,
            None => self.habits.before_node,
        };
        self.pending.extend([")".repeat(closings).as_str(), blanks, if opens { "(" } else { "" }]);
    }

    fn new_node(&mut self, properties: &[DocumentProperty]) {
        self.pending.push(';');
        properties.iter().for_each(|property| self.new_property(property));
    }

    fn new_property(&mut self, property: &DocumentProperty) {
        let written = property.to_string();
        match self.habits.line_break {
            "\r\n" => self.pending += &written.replace("\r\n", "\n").replace('\n', "\r\n"),
            _ => self.pending += &written,
        }
    }

    fn old_node(&mut self, source: Tree<'_>, index: usize, properties: &[DocumentProperty]) {
        let whole = source.nodes()[index].offset as usize..source.node_end(index);
        if source.properties(index).map(DocumentProperty::from).eq(properties.iter().cloned()) {
            return self.keep(whole);
        }
        let mut end = source.properties(index).next().map_or(whole.end, |first| first.offset as usize);
        self.keep(whole.start..end);
        // Each old property, and the white space before it.
        let mut by_name: HashMap<String, VecDeque<(Property<'_>, Range<usize>)>> = HashMap::new();
        let mut last_blanks = "";
        for old in source.properties(index) {
            let blanks = std::mem::replace(&mut end, old.end())..old.offset as usize;
            last_blanks = &self.text[blanks.clone()];
            by_name.entry(DocumentProperty::from(old).name).or_default().push_back((old, blanks));
        }
        for property in properties {
            match by_name.get_mut(&property.name).and_then(VecDeque::pop_front) {
                Some((old, blanks)) if DocumentProperty::from(old) == *property => self.keep(blanks.start..old.end()),
                Some((_, blanks)) => {
                    self.keep(blanks);
                    self.new_property(property);
                }
                None => {
                    self.pending += last_blanks;
                    self.new_property(property);
                }
            }
        }
    }
}
