//! What one property of a node says.

use std::collections::HashMap;

use crate::game::check::is_placeholder;
use crate::game::edit::change::turned_value;
use crate::go::{PointSet, Size, Symmetry};
use crate::record::sgf::{DocumentProperty, Foreign, Id, Kind, ORIGINAL, Scope, value};
use crate::record::{Rank, rules_named};

#[derive(Clone, Debug)]
pub struct Statement {
    /// As it is written.
    pub property: DocumentProperty,
    said: Said,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Said {
    Points(Box<PointSet>),
    /// The lines of a text, each as [`plain_line`] gives it.
    Text(Vec<String>),
    /// The values, each in one spelling.
    Values(Vec<String>),
}

/// With single spaces. A line that `fix` keeps loses the number of its node, which any new variation may change.
pub fn plain_line(line: &str) -> String {
    let spaced = line.split_whitespace().collect::<Vec<_>>().join(" ");
    match spaced.rsplit_once("] in node ").filter(|_| spaced.starts_with(ORIGINAL)) {
        Some((kept, node)) if value::is_number(node) => format!("{kept}]"),
        _ => spaced,
    }
}

fn plain_value(id: Id, raw: &str) -> String {
    let text = plain_line(&value::text(raw));
    let number = || text.parse::<f64>().ok().map(|number| number.to_string());
    let plain = match (id, id.kind()) {
        (_, Kind::Real | Kind::Seconds | Kind::Number) => number(),
        // More words than a rank's are a title or a remark.
        (Id::BR | Id::WR, _) if text.split([' ', ',']).count() <= 2 && !text.contains(['(', '?', '*']) => {
            text.parse::<Rank>().ok().filter(|_| !text.contains(',')).map(|rank| rank.to_string())
        }
        (Id::RU, _) => rules_named(&text).map(|_| text.to_lowercase()),
        _ => None,
    };
    plain.unwrap_or(text)
}

impl Statement {
    pub fn of(property: DocumentProperty) -> Statement {
        let DocumentProperty { id, values, .. } = &property;
        let said = match id.kind() {
            Kind::Points | Kind::PointsOrNone => {
                let mut points = PointSet::default();
                values.iter().filter_map(|raw| value::rectangle(raw)).for_each(|area| _ = points.insert_all(area));
                Said::Points(points.into())
            }
            Kind::Text => {
                let text = value::text(&values.join("\n")).into_owned();
                Said::Text(text.lines().map(plain_line).filter(|line| !line.is_empty()).collect())
            }
            kind => {
                let mut values: Vec<_> = values.iter().map(|raw| plain_value(*id, raw)).collect();
                if kind != Kind::Unknown {
                    values.sort_unstable();
                }
                Said::Values(values)
            }
        };
        Statement { property, said }
    }

    pub fn of_text(id: Id, text: &str) -> Statement {
        Statement::of(DocumentProperty::new(id, [value::escape(text)]))
    }

    /// The same property, understood as if it had this value.
    pub fn meaning(self, text: &str) -> Statement {
        Statement { said: Statement::of_text(self.property.id, text).said, ..self }
    }

    pub fn name(&self) -> &str {
        &self.property.name
    }

    pub fn is_analysis(&self) -> bool {
        matches!(Foreign::named(self.name()), Some(Foreign::Analysis(_)))
    }

    /// Of a comment, without escapes.
    pub fn text(&self) -> String {
        value::text(&self.property.values.join("\n")).into_owned()
    }

    /// For people, so with the names of its points.
    pub fn describe(&self, size: Size) -> String {
        match &self.said {
            Said::Points(points) => points.iter().map(|point| size.name(point)).collect::<Vec<_>>().join(", "),
            Said::Text(_) => self.text().trim().to_owned(),
            Said::Values(_) => self.property.values.iter().map(|raw| value::text(raw)).collect::<Vec<_>>().join(", "),
        }
    }

    pub fn turned(&self, symmetry: Symmetry, size: Size) -> Statement {
        let DocumentProperty { id, name, values } = &self.property;
        let turn = |raw: &String| turned_value(*id, name, raw, symmetry, size).unwrap_or_else(|| raw.clone());
        match values.iter().map(turn).collect::<Vec<_>>() {
            turned if turned == *values => self.clone(),
            values => Statement::of(DocumentProperty { id: *id, name: name.clone(), values }),
        }
    }

    /// Adds what a property of the same name says.
    pub fn absorb(&mut self, other: Statement) {
        self.property.values.extend(other.property.values);
        match (&mut self.said, other.said) {
            (Said::Points(points), Said::Points(more)) => more.iter().for_each(|point| _ = points.insert(point)),
            (Said::Text(parts), Said::Text(more)) | (Said::Values(parts), Said::Values(more)) => parts.extend(more),
            _ => unreachable!("the name decides the kind"),
        }
    }

    /// A comment that has no word in it says nothing, and nor does a handicap of 0.
    pub fn is_empty(&self) -> bool {
        match &self.said {
            Said::Text(lines) => lines.is_empty(),
            Said::Values(values) => self.property.id == Id::HA && values == &["0"],
            Said::Points(_) => false,
        }
    }

    /// Whether it only says that a part of the header is not known, as `RE[?]` does.
    pub fn is_placeholder(&self) -> bool {
        let is_header = self.property.id.scope() == Scope::GameInfo;
        // On a server, other signs may be all of a player's name.
        let is_unknown = |value: &String| {
            is_placeholder(value) && (value.contains(char::is_alphanumeric) || value.chars().all(|c| "?-".contains(c)))
        };
        is_header && matches!(&self.said, Said::Values(values) if values.iter().all(is_unknown))
    }

    /// Whether it has every point, line or value of `other`.
    pub fn includes(&self, other: &Statement) -> bool {
        match (&self.said, &other.said) {
            (own, other) if own == other => true,
            _ if other.is_placeholder() => true,
            (Said::Points(own), Said::Points(other)) => other.difference(own).is_empty(),
            (Said::Text(own), Said::Text(other)) => {
                let spare: Vec<_> = beyond(own, other).map(String::as_str).collect();
                has_in_order(&spare.join(" "), beyond(other, own))
            }
            (Said::Values(own), Said::Values(other)) => {
                // A day says its month and its year too.
                let is_refined = |date: &str| own.iter().any(|own| own.starts_with(&format!("{date}-")));
                beyond(other, own).all(|missing| self.property.id == Id::DT && is_refined(missing))
            }
            _ => false,
        }
    }

    /// Equal for statements that are [equal](PartialEq).
    pub fn digest(&self) -> u64 {
        let parts = match &self.said {
            Said::Points(points) => points.iter().map(value::write_point).collect(),
            Said::Text(parts) | Said::Values(parts) => parts.join("\n"),
        };
        xxhash_rust::xxh3::xxh3_64([self.name(), "[", &parts].concat().as_bytes())
    }
}

/// Whether they differ in no more than their spelling.
impl PartialEq for Statement {
    fn eq(&self, other: &Statement) -> bool {
        self.name() == other.name() && self.said == other.said
    }
}

/// Those of `parts` that remain when each of `others` has struck out one that equals it.
pub fn beyond<'a, T: Eq + std::hash::Hash>(parts: &'a [T], others: &'a [T]) -> impl Iterator<Item = &'a T> {
    let mut spare: HashMap<&T, usize> = HashMap::new();
    others.iter().for_each(|part| *spare.entry(part).or_default() += 1);
    parts.iter().filter(move |part| spare.get_mut(part).filter(|left| **left > 0).map(|left| *left -= 1).is_none())
}

/// Whether the lines stand in the text as whole words, as they do when a comment is wrapped anew or written on.
fn has_in_order<'a>(mut text: &str, mut lines: impl Iterator<Item = &'a String>) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let joins = |left: &str, right: &str| left.ends_with(is_word) && right.starts_with(is_word);
    lines.all(|line| {
        let is_whole = |&at: &usize| !joins(&text[..at], line) && !joins(line, &text[at + line.len()..]);
        let found = text.match_indices(line.as_str()).map(|(at, _)| at).find(is_whole);
        found.map(|at| text = &text[at + line.len()..]).is_some()
    })
}
