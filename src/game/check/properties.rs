//! Checks properties against the FF[4] table: types, placement and duplicates.

use std::collections::HashSet;

use crate::go::{PointSet, Size};
use crate::record::diagnostic::{Code, Excerpt, Findings, Place, Severity};
use crate::record::sgf::conform::{Conformity, conformity, line_ends};
use crate::record::sgf::{Id, Kind, Property, Scope, value};
use crate::record::{Record, charset, is_setup};

pub fn check(record: &Record<'_>, findings: &mut Findings) {
    let mut checker = Checker { record, findings, info_node: None };
    for node in record.tree.annotated_nodes() {
        checker.node(node);
    }
    super::header::check(record, findings);
}

/// A set of known properties.
#[derive(Clone, Copy, Default)]
struct Ids(u128);

impl Ids {
    fn insert(&mut self, id: Id) -> bool {
        let known = self.0 >> id as u32 & 1 == 1;
        self.0 |= 1 << id as u32;
        !known
    }
}

struct Checker<'a> {
    record: &'a Record<'a>,
    findings: &'a mut Findings,
    /// The latest node with game information, and the end of its subtree once that is needed.
    info_node: Option<(usize, Option<usize>)>,
}

impl Checker<'_> {
    fn node(&mut self, node: usize) {
        let properties = self.record.tree.properties(node);
        let mut seen = Ids::default();
        let mut families = Ids::default();
        let mut moves = 0;
        let mut private = 0;
        let mut move_part = None;
        let mut setup_part = None;
        let mut annotation = None;
        let mut lists = Ids::default();
        let mut may_repeat_points = false;
        let mut territory: Option<PointSet> = None;
        for property in properties.clone() {
            let id = property.id;
            if node == 0 && self.record.header.dialect_meaning(id).is_some() {
                continue;
            }
            let is_move = id.kind() == Kind::Move && !is_setup(&property);
            match id.scope() {
                _ if is_setup(&property) => setup_part = Some(property.offset),
                Scope::Move => move_part = Some(property.offset),
                Scope::Setup => setup_part = Some(property.offset),
                Scope::Root if node > 0 => self.misplaced(property, "belongs in the root"),
                Scope::GameInfo if !self.holds_info(node) => {
                    self.misplaced(property, "belongs with the game information above")
                }
                _ => {}
            }
            if id == Id::Private {
                private += 1;
            } else if is_move {
                moves += 1;
                if moves == 2 {
                    self.findings.add(
                        Code::MixedNode,
                        property.offset,
                        format_args!("{property} is a second move in its node"),
                    );
                }
            } else if !seen.insert(id) || property.value_count() > 1 && !id.kind().is_list() && id.kind() != Kind::Move
            {
                self.repeated(property);
            } else if id.family().is_some_and(|family| !id.kind().is_list() && !families.insert(family)) {
                self.misplaced(property, "is excluded by another annotation of its node");
            }
            annotation = if id.needs_move() { Some(property) } else { annotation };
            // The fast path: a list of distinct points that competes with no other list of its node.
            let is_list = matches!(id.kind(), Kind::Points | Kind::PointsOrNone | Kind::Labels);
            let plain = (is_list && id != Id::LB).then(|| property.plain_points(self.record.size)).flatten();
            let is_plain = plain.is_some();
            may_repeat_points |= match plain {
                // Most counted games have both lists, so they must not leave the fast path.
                Some(points) if matches!(id, Id::TB | Id::TW) => {
                    let overlaps = territory.as_ref().is_some_and(|other| points.intersection(other).first().is_some());
                    territory = Some(points);
                    overlaps | !lists.insert(id)
                }
                _ => is_list && !(lists.insert(id.family().unwrap_or(id)) && is_plain),
            };
            if !is_plain {
                self.values(property);
            }
        }
        if let (Some(_), Some(offset)) = (move_part, setup_part) {
            self.findings.add(Code::MixedNode, offset, format_args!("setup shares its node with a move property"));
        }
        if let Some(property) = annotation.filter(|_| moves == 0) {
            self.misplaced(property, "has no move to comment on");
        }
        if may_repeat_points {
            self.repeated_points(properties.clone());
        }
        if private > 1 {
            self.repeated_private(properties);
        }
    }

    fn misplaced(&mut self, property: Property<'_>, reason: &str) {
        self.findings.add(Code::MisplacedProperty, property.offset, format_args!("{property} {reason}"));
    }

    /// Only one node on any path may hold game information.
    fn holds_info(&mut self, node: usize) -> bool {
        let tree = self.record.tree;
        if let Some((holder, end)) = &mut self.info_node
            && (*holder == node || node < *end.get_or_insert_with(|| tree.subtree_end(*holder)))
        {
            return *holder == node;
        }
        self.info_node = Some((node, None));
        true
    }

    fn repeated(&mut self, property: Property<'_>) {
        let decides_game =
            matches!(property.id.scope(), Scope::GameInfo) && property.id != Id::GC || property.id == Id::SZ;
        let first = self.record.header.get(property.id).filter(|first| decides_game && first.node == property.node);
        let differs = |first: &str, raw: &str| !raw.trim().is_empty() && raw.trim() != first.trim();
        match first.and_then(|first| Some((first, property.values().find(|raw| differs(first.value(), raw))?))) {
            Some((first, other)) => {
                let message = format_args!("{first} is followed by [{}]; the first counts", Excerpt(other));
                self.findings.add(Code::ConflictingValues, property.offset, message);
            }
            None => {
                let message = format_args!("{} is given more than once in its node", Excerpt(property.name()));
                self.findings.add(Code::DuplicateProperty, property.offset, message);
            }
        }
    }

    fn repeated_private<'a>(&mut self, properties: impl Iterator<Item = Property<'a>>) {
        let mut names = HashSet::new();
        for property in properties.filter(|property| property.id == Id::Private) {
            if !names.insert(property.name()) {
                self.repeated(property);
            }
        }
    }

    fn repeated_points<'a>(&mut self, properties: impl Iterator<Item = Property<'a>> + Clone) {
        let family = |property: &Property<'_>| property.id.family().unwrap_or(property.id);
        let lists = properties
            .filter(|property| matches!(property.id.kind(), Kind::Points | Kind::PointsOrNone | Kind::Labels));
        let mut families = Ids::default();
        for first in lists.clone().filter(|first| families.insert(family(first))) {
            let mut points = PointSet::default();
            for property in lists.clone().filter(|other| family(other) == family(&first)) {
                let area =
                    |raw: &str| value::rectangle(if property.id == Id::LB { value::compose(raw)?.0 } else { raw });
                let repeat =
                    property.values().filter(|raw| area(raw).is_some_and(|area| !points.insert_all(area))).last();
                if let Some(raw) = repeat {
                    let place = Place { point: area(raw).map(|area| area.top_left), ..property.offset_of(raw).into() };
                    let message = format_args!("{}[{}] repeats a point of its node", property.name(), Excerpt(raw));
                    self.findings.add(Code::DuplicatePoint, place, message);
                }
            }
        }
    }

    fn repeated_lines(&mut self, property: Property<'_>) {
        let mut seen = HashSet::new();
        if let Some(raw) =
            property.values().find(|raw| line_ends(property.id, raw).is_some_and(|ends| !seen.insert(ends)))
        {
            let message = format_args!("{}[{}] is drawn twice", property.name(), Excerpt(raw));
            self.findings.add(Code::DuplicatePoint, property.offset_of(raw), message);
        }
    }

    fn values(&mut self, property: Property<'_>) {
        let id = property.id;
        let at = property.offset;
        match id {
            Id::L | Id::M | Id::KI if is_convertible(&property, self.record.size) => {
                self.findings.add(Code::OldFormat, at, format_args!("{property} is from before FF[4]"));
            }
            Id::FF if matches!(property.value(), "1" | "2" | "3") => {
                self.findings.add(Code::OldFormat, at, format_args!("the record is in {property}"));
            }
            Id::PB | Id::PW | Id::BR | Id::WR if is_mojibake(property.value()) => {
                self.findings.add(Code::Mojibake, at, format_args!("{property} looks like text in the wrong charset"));
            }
            Id::CA
                if !matches!(property.value(), "UTF-8" | "")
                    && charset::named(property.value().as_bytes()).is_none() =>
            {
                let message = format_args!("{property} is no charset that sgfkit knows");
                self.findings.add_as(Severity::Note, Code::BadValue, at, message);
            }
            Id::AR | Id::LN => self.repeated_lines(property),
            _ => {}
        }
        match id.kind() {
            Kind::SimpleText | Kind::Text | Kind::Unknown | Kind::Move => {}
            Kind::Interpreted if property.value().trim_ascii_start().is_empty() => {
                self.findings.add(Code::EmptyValue, at, format_args!("{property} is read as unknown"));
            }
            // The record reads the game information of the main line only.
            Kind::Interpreted => {
                if property.node as usize >= self.record.tree.main_line_len()
                    && !Record::is_standard_info(id, property.value())
                {
                    let message = format_args!("{property} of this variation is not in the standard form");
                    self.findings.add_as(Severity::Note, Code::BadValue, at, message);
                }
            }
            _ => property.values().for_each(|raw| self.value(property, raw)),
        }
    }

    fn value(&mut self, property: Property<'_>, raw: &str) {
        // `[]` means no points only where it stands alone.
        let is_gap_in_list = raw.is_empty() && property.id.kind() == Kind::PointsOrNone && property.value_count() > 1;
        let verdict =
            if is_gap_in_list { Conformity::Empty } else { conformity(property.id.kind(), raw, self.record.size) };
        if verdict == Conformity::Standard {
            return;
        }
        let at = if property.value_count() > 1 { property.offset_of(raw) } else { property.offset };
        let name = Excerpt(property.name());
        let text = Excerpt(raw);
        match verdict {
            Conformity::Standard => {}
            Conformity::Repaired(standard) => {
                self.findings.add(
                    Code::NonstandardValue,
                    at,
                    format_args!("{name}[{text}] is read as [{}]", Excerpt(&standard)),
                );
            }
            Conformity::Empty => self.findings.add(Code::EmptyValue, at, format_args!("{name}[] has no value")),
            // Time limits are so often described in words that a warning would only be noise.
            Conformity::Invalid if property.id == Id::TM => {
                self.findings.add_as(Severity::Note, Code::BadValue, at, format_args!("TM[{text}] is not in seconds"));
            }
            Conformity::Invalid => {
                let wanted = description(property.id.kind());
                self.findings.add(Code::BadValue, at, format_args!("{name}[{text}] is not {wanted}; it is ignored"));
            }
        }
    }
}

/// Whether an old property has the values that it had before FF[4], and is not some program's own.
pub fn is_convertible(property: &Property<'_>, size: Size) -> bool {
    match property.id {
        Id::KI => property.value().trim().parse::<i16>().is_ok(),
        _ => property.values().all(|raw| value::point(raw).is_some_and(|point| size.contains(point))),
    }
}

fn description(kind: Kind) -> &'static str {
    match kind {
        Kind::Flag => "empty",
        Kind::Number => "a whole number",
        Kind::Bounded(..) => "one of the numbers that the property allows",
        Kind::Real | Kind::Seconds => "a number",
        Kind::Color => "B or W",
        Kind::Points | Kind::PointsOrNone => "a point on the board",
        Kind::Lines => "two points on the board",
        Kind::Labels => "a point on the board with a label",
        _ => "of the property's type",
    }
}

/// East Asian or UTF-8 text read as Latin-1 comes out as symbols next to accented letters.
fn is_mojibake(text: &str) -> bool {
    let is_high = |c: char| ('\u{80}'..='ÿ').contains(&c) && c != '\u{A0}';
    let is_symbol = |c: char| is_high(c) && c < 'À';
    !text.is_ascii()
        && text
            .chars()
            .zip(text.chars().skip(1))
            .any(|(a, b)| is_high(a) && is_high(b) && (is_symbol(a) != is_symbol(b)))
}
