//! Lists what differs between two records, and what of it is lost.

use std::borrow::Cow;

use super::super::runs::runs;
use super::outline::{by_name, without_lines};
use super::pairing::pair;
use super::statement::beyond;
use super::{Arrival, Outline, OutlineNode, Statement};
use crate::go::Size;
use crate::record::sgf::{Id, Scope};

/// What a difference is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// A game that only the new side has.
    Added,
    /// A game that only the old side has.
    Removed,
    /// A game that is now in another file.
    Renamed,
    /// A property of the header.
    Header,
    /// A run of the main line's moves, or the starting stones.
    Moves,
    /// A variation, or a comment, a mark, a clock or another property of a node.
    Commentary,
    /// The figures and the lines that an engine has stored.
    Analysis,
}

impl ChangeKind {
    /// As tables give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One difference. Points are named as the old record has them.
#[derive(Clone, Debug)]
pub struct TreeChange {
    pub kind: ChangeKind,
    /// Where it is in the new record, or else where it was in the old one.
    pub variation: Option<u32>,
    pub move_number: Option<u32>,
    /// Empty unless it is about one.
    pub property: String,
    pub old: String,
    pub new: String,
    pub is_lost: bool,
}

impl TreeChange {
    /// One that is about a game as a whole.
    pub fn of_game(kind: ChangeKind, is_lost: bool) -> TreeChange {
        let [property, old, new] = [""; 3].map(String::from);
        TreeChange { kind, variation: None, move_number: None, property, old, new, is_lost }
    }

    fn at(node: &OutlineNode, kind: ChangeKind, is_lost: bool) -> TreeChange {
        let variation = Some(node.variation).filter(|&number| number > 0);
        TreeChange { variation, move_number: Some(node.move_number), ..TreeChange::of_game(kind, is_lost) }
    }

    /// What it is about, as in `C at move 12`.
    pub fn subject(&self) -> String {
        let property = &self.property;
        match (self.kind, self.move_number.unwrap_or(0), self.variation) {
            (ChangeKind::Added | ChangeKind::Removed | ChangeKind::Renamed, ..) => "a game".to_owned(),
            (ChangeKind::Analysis, ..) => "an engine's analysis".to_owned(),
            (ChangeKind::Moves, 0, _) => "a starting position".to_owned(),
            (ChangeKind::Moves, number, _) => format!("moves from move {number} on"),
            (_, number, _) if property.is_empty() => format!("a variation at move {number}"),
            (_, 0, None) => property.clone(),
            (_, number, None) => format!("{property} at move {number}"),
            (_, number, Some(_)) => format!("{property} at move {number} of a variation"),
        }
    }
}

fn describe<'a>(line: impl IntoIterator<Item = &'a Arrival>, size: Size) -> String {
    line.into_iter().map(|arrival| arrival.describe(size)).collect::<Vec<_>>().join(", ")
}

impl Outline {
    /// How `new` differs from this record: in the header, the moves, the commentary and the analysis, in that order.
    pub fn changes(&self, new: &Outline) -> Vec<TreeChange> {
        let partners = pair(self, new);
        let mut olds = vec![None; new.nodes.len()];
        partners.iter().enumerate().filter_map(|(old, new)| new.zip(Some(old))).for_each(|it| olds[it.0] = Some(it.1));
        let mut list = ChangeList { old: self, new, changes: Vec::new(), analysis: None };
        list.add_start();
        list.add_moves(&partners);
        for (index, partner) in partners.iter().enumerate() {
            match partner {
                Some(partner) => list.add_statements(Some(&self.nodes[index]), Some(&new.nodes[*partner])),
                None => list.add_unpaired(index, &partners, true),
            }
        }
        (0..olds.len()).filter(|&index| olds[index].is_none()).for_each(|index| list.add_unpaired(index, &olds, false));
        list.changes.extend(list.analysis.map(|is_lost| TreeChange::of_game(ChangeKind::Analysis, is_lost)));
        list.changes.sort_by_key(|change| (change.kind, change.variation, change.move_number));
        list.changes
    }

    /// Whether the line from here is one that `review` wrote, and that nobody has added to.
    fn is_engine_line(&self, first: usize) -> bool {
        let later = first + 1..self.nodes[first].end;
        let is_bare = |node: usize| self.nodes[node].parent + 1 == node && self.nodes[node].statements().is_empty();
        is_reviewed(&self.nodes[first].statements(), "line") && later.into_iter().all(is_bare)
    }
}

/// Whether `review` says of a node that it has added this kind of thing there.
fn is_reviewed(statements: &[Statement], kind: &str) -> bool {
    statements.iter().any(|statement| statement.is_analysis() && statement.property.values[0].starts_with(kind))
}

struct ChangeList<'a> {
    old: &'a Outline,
    new: &'a Outline,
    changes: Vec<TreeChange>,
    /// If the analysis differs, whether some of it is lost.
    analysis: Option<bool>,
}

impl ChangeList<'_> {
    fn add_start(&mut self) {
        let ChangeList { old, new, .. } = *self;
        if old.size != new.size {
            let [property, old, new] = [Id::SZ.name().to_owned(), old.size.to_string(), new.size.to_string()];
            self.changes.push(TreeChange { property, old, new, ..TreeChange::of_game(ChangeKind::Header, true) });
        }
        let [before, after] = [old, new].map(|outline| outline.nodes[0].arrival.stones());
        let only = |own, other, size| match beyond(own, other).copied().collect::<Vec<_>>() {
            stones if stones.is_empty() => String::new(),
            stones => Arrival::Setup(stones).describe(size),
        };
        if before != after {
            let (gone, come) = (only(before, after, old.size), only(after, before, new.size));
            let change = TreeChange::at(&old.nodes[0], ChangeKind::Moves, !gone.is_empty());
            self.changes.push(TreeChange { old: gone, new: come, ..change });
        }
    }

    fn add_moves(&mut self, partners: &[Option<usize>]) {
        let ChangeList { old, new, .. } = *self;
        if old.main_line().eq(new.main_line()) {
            return;
        }
        // The main line is the game and a variation is not, unless a conflict says that it may be.
        let line = &partners[..old.main_line_len];
        let first_aside = line.iter().flatten().find(|&&partner| partner >= new.main_line_len);
        let is_held = line.iter().all(Option::is_some) && first_aside.is_some_and(|&node| new.nodes[node].is_disputed);
        let [before, after] = [old, new].map(|outline| outline.main_line().collect::<Vec<_>>());
        for run in runs(&before, &after) {
            self.changes.push(TreeChange {
                move_number: Some(new.nodes[run.second.start].move_number + 1),
                old: describe(before[run.first.clone()].iter().copied(), old.size),
                new: describe(after[run.second].iter().copied(), new.size),
                ..TreeChange::of_game(ChangeKind::Moves, !run.first.is_empty() && !is_held)
            });
        }
    }

    /// For a position that only one record has. `partners` are those of that record's positions.
    fn add_unpaired(&mut self, index: usize, partners: &[Option<usize>], is_old: bool) {
        let outline = if is_old { self.old } else { self.new };
        let node = &outline.nodes[index];
        if index < outline.main_line_len {
            return self.add_statements(is_old.then_some(node), (!is_old).then_some(node));
        } else if partners[node.parent].is_none() && node.parent >= outline.main_line_len {
            return;
        } else if outline.is_engine_line(index) {
            return self.add_analysis(is_old);
        }
        let line = std::iter::successors(Some(index), |&node| outline.continuation(node));
        let mut text = describe(line.map(|node| &outline.nodes[node].arrival), outline.size);
        for statement in
            outline.nodes[index..node.end].iter().flat_map(|node| &node.frames).flat_map(|it| &it.statements)
        {
            if statement.property.id == Id::C {
                text.extend(["\n", &statement.describe(outline.size)]);
            }
        }
        let (old, new) = if is_old { (text, String::new()) } else { (String::new(), text) };
        self.changes.push(TreeChange { old, new, ..TreeChange::at(node, ChangeKind::Commentary, is_old) });
    }

    fn add_analysis(&mut self, is_lost: bool) {
        *self.analysis.get_or_insert(false) |= is_lost;
    }

    fn add_statements(&mut self, old: Option<&OutlineNode>, new: Option<&OutlineNode>) {
        let Some(place) = new.or(old) else { return };
        let is_root = std::ptr::eq(place, &self.new.nodes[0]);
        let mut sides = [old, new].map(|node| node.map_or(Cow::Borrowed(&[][..]), OutlineNode::statements));
        // What one record takes for mere wording, the other may not, if its header has changed.
        for (statements, other) in sides.iter_mut().zip([self.new, self.old]) {
            let comment = statements.iter().position(|statement| statement.property.id == Id::GC);
            if let Some(at) = comment.filter(|_| is_root && !other.wordings.is_empty()) {
                statements.to_mut()[at] = without_lines(&statements[at], &other.wordings);
                statements.to_mut().retain(|statement| !statement.is_empty());
            }
        }
        for (before, after) in by_name(&sides[0], &sides[1]).filter(|(before, after)| before != after) {
            let lacks = |node: Option<&OutlineNode>, own, other: Option<&Statement>| {
                other.is_some_and(|other| !node.is_some_and(|node| node.says(own, other)))
            };
            let is_lost = lacks(new, after, before);
            let Some(statement) = before.or(after).filter(|_| is_lost || lacks(old, before, after)) else { continue };
            let id = statement.property.id;
            let is_engine_mark =
                || [before, after].iter().zip(&sides).all(|(mark, all)| mark.is_none() || is_reviewed(all, "mark"));
            if statement.is_analysis() || id == Id::BM && is_engine_mark() {
                self.add_analysis(is_lost);
                continue;
            }
            let change = match is_root && (id.scope() == Scope::GameInfo || id == Id::Private) {
                true => TreeChange::of_game(ChangeKind::Header, is_lost),
                false => TreeChange::at(place, ChangeKind::Commentary, is_lost),
            };
            let text = |side: Option<&Statement>, size| side.map(|it| it.describe(size)).unwrap_or_default();
            let (old, new) = (text(before, self.old.size), text(after, self.new.size));
            self.changes.push(TreeChange { property: statement.name().to_owned(), old, new, ..change });
        }
    }
}
