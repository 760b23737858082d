//! Gives each node's properties their FF[4] form, and splits the nodes that mix what may not be mixed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Originals;
use crate::go::{Board, PointSet, Size};
use crate::record::replay::Replay;
use crate::record::sgf::conform::{Conformity, conformity, line_ends};
use crate::record::sgf::{Document, DocumentNode, DocumentProperty, Foreign, Id, Kind, Scope, StoredAnalysis, value};
use crate::record::{MoveValue, Play, Record, read_move};

/// The nodes that those of a document become. Each has the parent that its old node had.
pub struct Parts {
    pub nodes: Vec<DocumentNode>,
    /// For each of them, its old node.
    pub old: Vec<usize>,
}

impl Parts {
    /// Those of one old node, which are at least one.
    pub fn of(&self, node: usize) -> Range<usize> {
        self.old.partition_point(|&old| old < node)..self.old.partition_point(|&old| old <= node)
    }
}

pub fn standardise_all(record: &Record<'_>, document: Document, originals: &mut Originals) -> Parts {
    let is_old = record.header.get(Id::FF).is_none_or(|format| format.value().trim() != "4");
    // Only M depends on the board.
    let last_with_board = document.nodes.iter().rposition(|node| node.get(Id::M).is_some());
    let mut replay = Replay::default();
    replay.start(record);
    let mut steps = record.steps_by_node().take(last_with_board.map_or(0, |last| last + 1));
    let mut parts =
        Parts { nodes: Vec::with_capacity(document.nodes.len()), old: Vec::with_capacity(document.nodes.len()) };
    for (index, node) in document.nodes.into_iter().enumerate() {
        if let Some(steps) = steps.next() {
            replay.run(steps, &mut ());
        }
        if node.properties.is_empty() || index > 0 && is_lone_stone(&node, record.size) {
            parts.nodes.push(node);
            parts.old.push(index);
            continue;
        }
        let mut editor = Editor { index, size: record.size, originals, properties: Vec::new() };
        node.properties.into_iter().for_each(|property| editor.convert(property, replay.board(), is_old));
        editor.drop_closing_words(record.closing_words_in(index));
        editor.conform_values(index >= record.tree.main_line_len());
        editor.merge_repeats();
        editor.drop_repeated_points();
        editor.drop_repeated_lines();
        editor.resolve_annotations();
        parts.nodes.extend(editor.split().into_iter().map(|part| DocumentNode { parent: node.parent, ..part }));
        parts.old.resize(parts.nodes.len(), index);
    }
    parts
}

/// The fast path: a node that is one move in the standard form.
fn is_lone_stone(node: &DocumentNode, size: Size) -> bool {
    let [DocumentProperty { id: Id::B | Id::W, values, .. }] = &node.properties[..] else { return false };
    matches!(&values[..], [raw] if value::point(raw).is_some_and(|point| size.contains(point)))
}

/// Whether it only holds once the node's moves have been played.
fn is_of_position(property: &DocumentProperty) -> bool {
    matches!(property.id, Id::TB | Id::TW)
        || matches!(Foreign::named(&property.name), Some(Foreign::Analysis(kind)) if kind != StoredAnalysis::Review)
}

struct Editor<'a> {
    index: usize,
    size: Size,
    originals: &'a mut Originals,
    properties: Vec<DocumentProperty>,
}

impl Editor<'_> {
    /// Old properties and private notations.
    fn convert(&mut self, mut property: DocumentProperty, board: &Board, is_old: bool) {
        let points = |values: &[String]| {
            values
                .iter()
                .map(|raw| value::point(raw).filter(|&point| self.size.contains(point)))
                .collect::<Option<Vec<_>>>()
        };
        match (property.id, &property.values[..]) {
            (Id::B, [_, _, ..]) => property = DocumentProperty::new(Id::AB, property.values),
            (Id::W, [_, _, ..]) => property = DocumentProperty::new(Id::AW, property.values),
            (Id::B | Id::W, [raw]) => match read_move(raw, self.size) {
                MoveValue::Standard(Play::OffBoard(_) | Play::Unreadable) => {}
                written => property.values = vec![written.played().point().map(value::write_point).unwrap_or_default()],
            },
            (Id::L, values) if points(values).is_some() => {
                let labels = values.iter().zip(('A'..='Z').cycle()).map(|(point, letter)| format!("{point}:{letter}"));
                property = DocumentProperty::new(Id::LB, labels);
            }
            (Id::M, values) if let Some(points) = points(values) => {
                let (empty, stones): (Vec<_>, Vec<_>) = points.into_iter().partition(|&point| board.is_empty(point));
                self.properties.push(DocumentProperty::new(Id::MA, empty.into_iter().map(value::write_point)));
                property = DocumentProperty::new(Id::TR, stones.into_iter().map(value::write_point));
            }
            (Id::KI, [raw, ..]) if raw.trim().parse::<i16>().is_ok() => {
                return self.originals.keep(self.index, &property);
            }
            (Id::VW, corners @ [first, second]) if is_old && points(corners).is_some() => {
                property.values = vec![format!("{first}:{second}")]
            }
            _ => {}
        }
        self.properties.push(property);
    }

    /// The last `count` moves are words such as `B[resign]`.
    fn drop_closing_words(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        let is_move = |property: &DocumentProperty| property.id.kind() == Kind::Move;
        let real_moves = self.properties.iter().filter(|property| is_move(property)).count().saturating_sub(count);
        let mut number = 0;
        self.properties.retain(|property| {
            number += usize::from(is_move(property));
            let stays = !is_move(property) || number <= real_moves;
            if !stays {
                self.originals.keep(self.index, property);
            }
            stays
        });
    }

    fn conform_values(&mut self, is_variation: bool) {
        for property in &mut self.properties {
            for raw in std::mem::take(&mut property.values) {
                let is_odd_info =
                    is_variation && !raw.trim().is_empty() && !Record::is_standard_info(property.id, &raw);
                let verdict =
                    if is_odd_info { Conformity::Invalid } else { conformity(property.id.kind(), &raw, self.size) };
                if verdict == Conformity::Invalid || property.id == Id::TM && matches!(verdict, Conformity::Repaired(_))
                {
                    self.originals.keep_value(self.index, property, &raw);
                }
                match verdict {
                    Conformity::Standard if property.id.kind() == Kind::Interpreted && raw.trim().is_empty() => {}
                    Conformity::Standard => property.values.push(raw),
                    Conformity::Repaired(standard) => property.values.push(standard),
                    Conformity::Empty | Conformity::Invalid => {}
                }
            }
        }
        self.properties.retain(|property| !property.values.is_empty());
    }

    fn merge_repeats(&mut self) {
        if self.properties.len() < 2 && self.properties.iter().all(|property| property.values.len() < 2) {
            return;
        }
        // The last mention of a point decides setup, which merging would change.
        self.drop_repeated_points();
        let mut merged = Vec::<DocumentProperty>::new();
        let mut places = HashMap::new();
        for property in std::mem::take(&mut self.properties) {
            match *places.entry(property.name.clone()).or_insert(merged.len()) {
                place if place < merged.len() && property.id.kind() != Kind::Move => {
                    merged[place].values.extend(property.values)
                }
                _ => merged.push(property),
            }
        }
        for property in merged.iter_mut().filter(|property| property.values.len() > 1) {
            if property.id.kind() == Kind::Text {
                property.values = vec![property.values.join("\n")];
            } else if !property.id.kind().is_list() {
                for other in property.values.split_off(1).iter().filter(|&other| *other != property.values[0]) {
                    self.originals.keep_value(self.index, property, other);
                }
            }
        }
        self.properties = merged;
    }

    fn drop_repeated_points(&mut self) {
        let mut taken: HashMap<Id, PointSet> = HashMap::new();
        let is_list = |property: &&mut DocumentProperty| {
            matches!(property.id.kind(), Kind::Points | Kind::PointsOrNone | Kind::Labels)
        };
        let (mut setup, markup): (Vec<_>, Vec<_>) =
            self.properties.iter_mut().filter(is_list).partition(|list| list.id.scope() == Scope::Setup);
        setup.reverse();
        for property in setup.into_iter().chain(markup) {
            let taken = taken.entry(property.id.family().unwrap_or(property.id)).or_default();
            for raw in std::mem::take(&mut property.values) {
                let place =
                    value::compose(&raw).filter(|_| property.id == Id::LB).map_or(raw.as_str(), |(point, _)| point);
                match value::rectangle(place) {
                    Some(area) if area.points().any(|point| taken.contains(point)) => {
                        property
                            .values
                            .extend(area.points().filter(|&point| taken.insert(point)).map(value::write_point));
                        if matches!(property.id, Id::LB | Id::TB | Id::TW) {
                            self.originals.keep_value(self.index, property, &raw);
                        }
                    }
                    area => {
                        area.into_iter().for_each(|area| _ = taken.insert_all(area));
                        property.values.push(raw);
                    }
                }
            }
        }
        self.properties.retain(|property| !property.values.is_empty());
    }

    /// Also drops a `[]` that does not stand alone.
    fn drop_repeated_lines(&mut self) {
        for DocumentProperty { id, values, .. } in &mut self.properties {
            if id.kind() == Kind::Lines {
                let mut seen = HashSet::new();
                values.retain(|raw| seen.insert(line_ends(*id, raw)));
            } else if id.kind() == Kind::PointsOrNone && values.len() > 1 {
                values.retain(|raw| !raw.is_empty());
                if values.is_empty() {
                    values.push(String::new());
                }
            }
        }
    }

    /// Annotations that exclude each other, or that have no move.
    fn resolve_annotations(&mut self) {
        let place = |id| self.properties.iter().position(|property| property.id == id);
        let has_move = place(Id::B).or(place(Id::W)).is_some();
        if let Some((tesuji, bad)) = place(Id::TE).zip(place(Id::BM)).filter(|_| has_move) {
            self.properties[tesuji.min(bad)] =
                DocumentProperty::new(if tesuji < bad { Id::IT } else { Id::DO }, [String::new()]);
            self.properties.remove(tesuji.max(bad));
        }
        let mut families = Vec::new();
        self.properties.retain(|property| {
            let family = property.id.family().filter(|_| !property.id.kind().is_list());
            let stays =
                (has_move || !property.id.needs_move()) && family.is_none_or(|family| !families.contains(&family));
            families.extend(family);
            if !stays {
                self.originals.keep(self.index, property);
            }
            stays
        });
    }

    /// Setup first, then one node a move. Comments and markup go with the last, except in the root.
    fn split(self) -> Vec<DocumentNode> {
        let has = |scope| self.properties.iter().any(|property| property.id.scope() == scope);
        let moves = self.properties.iter().filter(|property| property.id.kind() == Kind::Move).count();
        let needs_own_node = has(Scope::Move) && has(Scope::Setup) || self.index == 0 && moves > 0;
        let mut nodes = vec![DocumentNode::default(); moves.max(1) + usize::from(needs_own_node)];
        let mut next_move = usize::from(needs_own_node);
        let last = nodes.len() - 1;
        for property in self.properties {
            let place = match property.id.scope() {
                Scope::Move if property.id.kind() == Kind::Move => {
                    next_move += 1;
                    next_move - 1
                }
                Scope::Move => last,
                Scope::Anywhere if property.id != Id::N && (self.index > 0 || is_of_position(&property)) => last,
                _ => 0,
            };
            nodes[place].properties.push(property);
        }
        nodes
    }
}
