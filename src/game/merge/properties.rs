//! Merges what is said of one position.

use std::collections::{BTreeMap, HashMap};

use super::agreed;
use super::text::merge_text;
use crate::game::compare::tree::{OutlineNode, Statement, dispute};
use crate::record::sgf::{DocumentProperty, Id, Kind, value};

/// What one of the file's nodes is to say.
pub struct MergedFrame {
    /// Its place among the frames of its position, on any side that has it.
    pub index: usize,
    pub statements: Vec<Statement>,
}

impl MergedFrame {
    /// Adds a conflict to the comment, unless that has it already.
    pub fn add_conflict(&mut self, conflict: &str) {
        match self.statements.iter_mut().find(|statement| statement.property.id == Id::C) {
            Some(comment) if comment.text().contains(conflict) => {}
            Some(comment) => {
                *comment = Statement::of_text(Id::C, &format!("{}\n{conflict}", comment.text().trim_end()))
            }
            None => self.statements.push(Statement::of_text(Id::C, conflict)),
        }
    }
}

/// At least one of the sides has the position, and both do if the base does.
pub fn merge_frames(
    base: Option<&OutlineNode>,
    first: Option<&OutlineNode>,
    other: Option<&OutlineNode>,
) -> Vec<MergedFrame> {
    let copy = |node: &OutlineNode| {
        let frames = node.frames.iter().enumerate();
        frames.map(|(index, frame)| MergedFrame { index, statements: frame.statements.clone() }).collect()
    };
    let (first, other) = match (first, other) {
        (Some(first), Some(other)) if base.is_some() => (first, other),
        (Some(first), Some(other)) if first.includes(other) => return copy(first),
        (Some(first), Some(other)) if other.frames.len() > 1 && other.includes(first) => return copy(other),
        (Some(first), Some(other)) => (first, other),
        (first, other) => return first.or(other).map(copy).unwrap_or_default(),
    };
    let merge = |index: usize| {
        let sides = [base, Some(first), Some(other)].map(|node| Some(&node?.frames.get(index)?.statements[..]));
        let disputed = base.map_or(&[][..], |base| &base.disputed);
        let frame = merge_frame(index, sides.map(Option::unwrap_or_default), disputed);
        let [in_base, in_first, in_other] = sides.map(|side| side.is_some());
        (!frame.statements.is_empty() || in_first && (in_other || !in_base)).then_some(frame)
    };
    (0..first.frames.len().max(other.frames.len())).filter_map(merge).collect()
}

/// Properties that exclude each other, such as the marks on one point, are merged together.
fn topic(statement: &Statement) -> &str {
    statement.property.id.family().map_or(statement.name(), |family| family.name())
}

/// `sides` are the base, the first and the other. `disputed` is what a conflict in the base has left open.
fn merge_frame(index: usize, sides: [&[Statement]; 3], disputed: &[Statement]) -> MergedFrame {
    let mut places = HashMap::new();
    let mut topics: Vec<[Vec<&Statement>; 3]> = Vec::new();
    for side in [1, 2, 0] {
        for statement in sides[side] {
            let place = *places.entry(topic(statement)).or_insert(topics.len());
            topics.resize_with(topics.len().max(place + 1), Default::default);
            topics[place][side].push(statement);
        }
    }
    let mut frame = MergedFrame { index, statements: Vec::new() };
    let mut conflict = [Vec::new(), Vec::new()];
    for mut sides in topics {
        sides.iter_mut().for_each(|side| side.sort_by_key(|statement| statement.name()));
        let Some(&any) = sides.iter().flatten().next() else { continue };
        let is_open = any.property.id.kind() != Kind::Text && disputed.iter().any(|it| topic(it) == topic(any));
        let [base, first, other] = &sides;
        let merged = match agreed((!is_open).then_some(base), Some(first), Some(other)).flatten() {
            Some(side) => side.iter().copied().cloned().collect(),
            None if is_open => dispute_all(first, other, &mut conflict),
            None => merge_topic(any.property.id, &sides, &mut conflict),
        };
        frame.statements.extend(merged.into_iter().filter(|statement| !statement.is_empty()));
    }
    let [first, other] = conflict;
    if !first.is_empty() || !other.is_empty() {
        frame.add_conflict(&dispute::write(first, other));
    }
    frame
}

/// The lines of each side of a conflict.
type Conflict = [Vec<String>; 2];

/// For what both sides have changed.
fn merge_topic(id: Id, sides: &[Vec<&Statement>; 3], conflict: &mut Conflict) -> Vec<Statement> {
    match sides.each_ref().map(Vec::as_slice) {
        [[], [first], [other]] if first.name() == other.name() && first.includes(other) => {
            return vec![(*first).clone()];
        }
        [[], [first], [other]] if first.name() == other.name() && other.includes(first) => {
            return vec![(*other).clone()];
        }
        _ => {}
    }
    let has_empty_list = sides.iter().flatten().any(|statement| statement.property.values[0].is_empty());
    match id.kind() {
        Kind::Text => {
            let [base, first, other] =
                sides.each_ref().map(|side| side.first().map(|it| it.text()).unwrap_or_default());
            vec![Statement::of_text(id, &merge_text(&base, &first, &other))]
        }
        Kind::Points | Kind::PointsOrNone | Kind::Labels | Kind::Lines if !has_empty_list => {
            merge_marks(sides, conflict)
        }
        _ => dispute_all(&sides[1], &sides[2], conflict),
    }
}

/// The first side's values stand, and the conflict has those of both.
fn dispute_all(first: &[&Statement], other: &[&Statement], conflict: &mut Conflict) -> Vec<Statement> {
    for (lines, side) in conflict.iter_mut().zip([first, other]) {
        for DocumentProperty { name, values, .. } in side.iter().map(|statement| &statement.property) {
            lines.extend(values.iter().map(|raw| dispute::value_line(name, raw)));
        }
    }
    first.iter().copied().cloned().collect()
}

/// Each mark, label or line under the place that it takes, with its property and its value.
fn marks(statements: &[&Statement]) -> BTreeMap<String, (Id, String)> {
    let mut marks = BTreeMap::new();
    for DocumentProperty { id, values, .. } in statements.iter().map(|statement| &statement.property) {
        for raw in values {
            match (id.kind(), value::compose(raw)) {
                (Kind::Labels, Some((point, _))) => _ = marks.insert(point.to_owned(), (*id, raw.clone())),
                (Kind::Labels | Kind::Lines, _) => _ = marks.insert(raw.clone(), (*id, raw.clone())),
                _ => {
                    let points = value::rectangle(raw).into_iter().flat_map(|area| area.points());
                    marks.extend(points.map(value::write_point).map(|point| (point.clone(), (*id, point))));
                }
            }
        }
    }
    marks
}

fn merge_marks(sides: &[Vec<&Statement>; 3], conflict: &mut Conflict) -> Vec<Statement> {
    let [base, first, other] = sides.each_ref().map(|side| marks(side));
    let mut lists: BTreeMap<Id, Vec<String>> = BTreeMap::new();
    for place in first.keys().chain(other.keys().filter(|&place| !first.contains_key(place))) {
        let rivals = [first.get(place), other.get(place)];
        let kept = agreed(base.get(place), rivals[0], rivals[1]).unwrap_or_else(|| {
            for (lines, rival) in conflict.iter_mut().zip(rivals) {
                lines.extend(rival.map(|(id, raw)| dispute::value_line(id.name(), raw)));
            }
            rivals[0]
        });
        kept.into_iter().for_each(|(id, raw)| lists.entry(*id).or_default().push(raw.clone()));
    }
    lists.into_iter().map(|(id, values)| Statement::of(DocumentProperty::new(id, values))).collect()
}
