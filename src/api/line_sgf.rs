//! Writes one line of play as a record.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::go::{Color, Komi, RuleSet, Rules, Size};
use crate::record::sgf::{Id, value};
use crate::record::{Action, Play, Provenance, Record, rules_named};

/// What a line is played under, and by whom.
#[derive(Clone)]
pub struct LineHeader {
    pub size: Size,
    pub rules: Rules,
    pub komi: Option<Komi>,
    pub handicap: u32,
    /// Those of the handicap stones that White is compensated for.
    compensated_stones: u32,
    /// With their texts, unescaped.
    properties: Vec<(Id, String)>,
}

impl LineHeader {
    pub fn new(size: Size, rules: RuleSet, komi: Komi) -> LineHeader {
        let properties = vec![(Id::RU, written_name(rules).to_owned()), (Id::KM, komi.to_string())];
        LineHeader { size, rules: rules.into(), komi: Some(komi), handicap: 0, compensated_stones: 0, properties }
    }

    pub fn of(record: &Record<'_>) -> LineHeader {
        let own_rules = record.header.text(Id::RU);
        // The record's own words may name a variant of the set.
        let rules = match rules_named(&own_rules) {
            Some(named) if named.set == record.rules.set => own_rules.into_owned(),
            _ => written_name(record.rules.set).to_owned(),
        };
        let rank = |color| record.rank(color).map(|rank| rank.to_string()).unwrap_or_default();
        let properties = vec![
            (Id::RU, rules),
            (Id::KM, record.komi.map(|komi| komi.to_string()).unwrap_or_default()),
            (Id::PB, record.player(Color::Black).into_owned()),
            (Id::PW, record.player(Color::White).into_owned()),
            (Id::BR, rank(Color::Black)),
            (Id::WR, rank(Color::White)),
        ];
        LineHeader {
            size: record.size,
            rules: record.rules,
            komi: record.komi,
            handicap: record.handicap.stones,
            compensated_stones: record.handicap.compensated,
            properties,
        }
    }

    /// HA without its stones would be read as a handicap on the usual points.
    fn write_handicap(&self, line: &[Action], sgf: &mut String) {
        let opening = line.iter().take_while(|action| !matches!(action, Action::Move(..)));
        let placed = opening.map(|action| match action {
            Action::Set(Some(Color::Black), area) => area.points().count(),
            _ => 0,
        });
        if self.handicap > 0 && placed.sum::<usize>() >= self.handicap as usize {
            let compensated_stones = Some(self.compensated_stones).filter(|&stones| stones != self.handicap);
            let provenance = Provenance { compensated_stones, ..Provenance::default() };
            _ = write!(sgf, "HA[{}]{}", self.handicap, provenance.write());
        }
    }
}

/// KataGo's rules have no name that a record could give.
fn written_name(set: RuleSet) -> &'static str {
    if set == RuleSet::KataGo { "koSIMPLEscoreAREAtaxNONEsui0" } else { set.name() }
}

pub fn write(header: &LineHeader, line: &[Action]) -> String {
    let mut sgf = format!("(;FF[4]GM[1]CA[UTF-8]SZ[{}]", header.size.to_string().replace('x', ":"));
    for (id, text) in header.properties.iter().filter(|(_, text)| !text.is_empty()) {
        _ = write!(sgf, "{}[{}]", id.name(), value::escape(text));
    }
    header.write_handicap(line, &mut sgf);
    let is_setup = |action: &Action| !matches!(action, Action::Move(..));
    for (index, node) in line.chunk_by(|first, next| is_setup(first) && is_setup(next)).enumerate() {
        if let [Action::Move(color, choice)] = *node {
            let point = match choice {
                Play::Stone(point) | Play::OffBoard(point) => value::write_point(point),
                Play::Pass => String::new(),
                Play::Unreadable | Play::Unknown => "?".to_owned(),
            };
            _ = write!(sgf, ";{}[{point}]", color.letter());
        } else {
            sgf += if index == 0 { "" } else { ";" };
            write_setup(node, &mut sgf);
        }
    }
    sgf + ")\n"
}

/// A node may name a point only once, so only the last that is done to each counts.
fn write_setup(actions: &[Action], sgf: &mut String) {
    let mut stones = BTreeMap::new();
    let mut turn = None;
    for action in actions {
        match *action {
            Action::Set(stone, area) => stones.extend(area.points().map(|point| (point, stone))),
            Action::Turn(color) => turn = Some(color),
            _ => {}
        }
    }
    for (id, kind) in [(Id::AB, Some(Color::Black)), (Id::AW, Some(Color::White)), (Id::AE, None)] {
        let points = stones.iter().filter(|&(_, &stone)| stone == kind);
        for (index, (&point, _)) in points.enumerate() {
            _ = write!(sgf, "{}[{}]", if index == 0 { id.name() } else { "" }, value::write_point(point));
        }
    }
    if let Some(color) = turn {
        _ = write!(sgf, "PL[{}]", color.letter());
    }
}
