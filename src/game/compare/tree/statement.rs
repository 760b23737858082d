//! What one property of a node says.

use std::collections::HashMap;

use crate::go::PointSet;
use crate::record::sgf::{DocumentProperty, Kind, value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub name: String,
    said: Said,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Said {
    Points(Box<PointSet>),
    /// The lines of a text, or else the values, each with single spaces and no escapes.
    Parts(Vec<String>),
}

impl Statement {
    pub fn of(property: DocumentProperty) -> Statement {
        let DocumentProperty { id, name, values } = property;
        let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let said = match id.kind() {
            Kind::Points | Kind::PointsOrNone => {
                let mut points = PointSet::default();
                values.iter().filter_map(|raw| value::rectangle(raw)).for_each(|area| _ = points.insert_all(area));
                Said::Points(points.into())
            }
            Kind::Text => {
                let text = value::text(&values.join("\n")).into_owned();
                Said::Parts(text.lines().map(spaced).filter(|line| !line.is_empty()).collect())
            }
            _ => Said::Parts(values.iter().map(|raw| spaced(&value::text(raw))).collect()),
        };
        Statement { name, said }
    }

    /// Adds what a property of the same name says.
    pub fn absorb(&mut self, other: Statement) {
        match (&mut self.said, other.said) {
            (Said::Points(points), Said::Points(more)) => more.iter().for_each(|point| _ = points.insert(point)),
            (Said::Parts(parts), Said::Parts(more)) => parts.extend(more),
            _ => unreachable!("the name decides the kind"),
        }
    }

    /// A comment that has no word in it says nothing.
    pub fn is_empty(&self) -> bool {
        matches!(&self.said, Said::Parts(parts) if parts.is_empty())
    }

    /// Whether it has every point, line or value of `other`.
    pub fn includes(&self, other: &Statement) -> bool {
        match (&self.said, &other.said) {
            (own, other) if own == other => true,
            (Said::Points(own), Said::Points(other)) => other.difference(own).is_empty(),
            (Said::Parts(own), Said::Parts(other)) => {
                let mut spare: HashMap<&str, usize> = HashMap::new();
                own.iter().for_each(|part| *spare.entry(part).or_default() += 1);
                other
                    .iter()
                    .all(|part| spare.get_mut(part.as_str()).filter(|left| **left > 0).map(|left| *left -= 1).is_some())
            }
            _ => false,
        }
    }
}
