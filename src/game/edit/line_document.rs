//! A new record, made of a position and the line of play that follows it.

use std::collections::BTreeMap;

use super::start::Start;
use crate::go::{Color, Komi, RuleSet, Rules, Size};
use crate::record::sgf::{Document, DocumentNode, DocumentProperty, Id, value};
use crate::record::{Action, Play, Provenance, Record, rules_named};

/// What a line is played under, and by whom.
#[derive(Clone)]
pub struct LineHeader {
    pub size: Size,
    pub rules: Rules,
    pub komi: Option<Komi>,
    pub handicap: u32,
    /// Those of the handicap stones that White is compensated for.
    pub compensated_stones: u32,
    /// With their texts, unescaped.
    pub properties: Vec<(Id, String)>,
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

    /// For a line that goes on from a position of the game. The handicap is in its komi.
    pub fn starting_at(mut self, start: &Start) -> LineHeader {
        self.komi = start.komi();
        self.properties.retain(|&(id, _)| id != Id::KM);
        self.properties.extend(self.komi.map(|komi| (Id::KM, komi.to_string())));
        LineHeader { handicap: 0, compensated_stones: 0, ..self }
    }

    /// The record of a line from the empty board. The setup that it starts with stands in the root.
    pub fn document(&self, line: &[Action]) -> Document {
        let (opening, play) = line.split_at(line.iter().take_while(|action| !action.is_move()).count());
        let mut root = DocumentNode::default();
        root.set(Id::FF, "4".to_owned());
        root.set(Id::GM, "1".to_owned());
        root.set(Id::CA, "UTF-8".to_owned());
        root.set(Id::SZ, self.size.to_string().replace('x', ":"));
        for (id, text) in self.properties.iter().filter(|(_, text)| !text.is_empty()) {
            root.set(*id, value::escape(text));
        }
        self.add_handicap(opening, &mut root);
        root.properties.extend(setup_properties(opening));
        let mut document = Document { nodes: vec![root] };
        add_line(&mut document, 0, play);
        document
    }

    /// HA without its stones would be read as a handicap on the usual points.
    fn add_handicap(&self, opening: &[Action], root: &mut DocumentNode) {
        let placed = opening.iter().map(|action| match action {
            Action::Set(Some(Color::Black), area) => area.points().count(),
            _ => 0,
        });
        if self.handicap > 0 && placed.sum::<usize>() >= self.handicap as usize {
            let compensated_stones = Some(self.compensated_stones).filter(|&stones| stones != self.handicap);
            root.set(Id::HA, self.handicap.to_string());
            root.properties.extend(Provenance { compensated_stones, ..Provenance::default() }.property());
        }
    }
}

/// The common ones as editors spell them. KataGo's rules have no name that a record could give.
pub(super) fn written_name(set: RuleSet) -> &'static str {
    match set {
        RuleSet::Japanese => "Japanese",
        RuleSet::Chinese => "Chinese",
        RuleSet::Aga => "AGA",
        RuleSet::KataGo => "koSIMPLEscoreAREAtaxNONEsui0",
        _ => set.name(),
    }
}

/// Adds a node for each move, and one for the setup between two moves.
///
/// Nodes are in file order, so `parent` must be the last node or lead to it. From an earlier node the line is a variation.
pub fn add_line(document: &mut Document, mut parent: usize, line: &[Action]) {
    for actions in line.chunk_by(|first, next| !first.is_move() && !next.is_move()) {
        let properties = match *actions {
            [Action::Move(color, play)] => vec![move_property(color, play)],
            _ => setup_properties(actions),
        };
        document.nodes.push(DocumentNode { parent, properties });
        parent = document.nodes.len() - 1;
    }
}

fn move_property(color: Color, play: Play) -> DocumentProperty {
    let point = match play {
        Play::Stone(point) | Play::OffBoard(point) => value::write_point(point),
        Play::Pass => String::new(),
        Play::Unreadable | Play::Unknown => "?".to_owned(),
    };
    DocumentProperty::new([Id::B, Id::W][color as usize], [point])
}

/// A node may name a point only once, so only the last that is done to each counts.
pub fn setup_properties(actions: &[Action]) -> Vec<DocumentProperty> {
    let mut stones = BTreeMap::new();
    let mut turn = None;
    for action in actions {
        match *action {
            Action::Set(stone, area) => stones.extend(area.points().map(|point| (point, stone))),
            Action::Turn(color) => turn = Some(color),
            _ => {}
        }
    }
    let list = |(id, kind)| {
        let points = stones.iter().filter(|&(_, &stone)| stone == kind);
        DocumentProperty::new(id, points.map(|(&point, _)| value::write_point(point)))
    };
    let lists = [(Id::AB, Some(Color::Black)), (Id::AW, Some(Color::White)), (Id::AE, None)].map(list);
    let to_play = turn.map(|color| DocumentProperty::new(Id::PL, [color.letter().to_owned()]));
    lists.into_iter().filter(|list| !list.values.is_empty()).chain(to_play).collect()
}
