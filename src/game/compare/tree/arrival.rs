//! What leads to a position: a move, or setup.

use std::collections::BTreeMap;

use crate::game::edit::line_document::setup_properties;
use crate::go::{Color, Point, Size, Symmetry};
use crate::record::sgf::{DocumentProperty, Id, Kind, value};
use crate::record::{Action, Play, read_move};

/// The points that get a stone or are cleared, in order.
pub type SetupStones = Vec<(Point, Option<Color>)>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Arrival {
    /// `None` is a pass.
    Move(Color, Option<Point>),
    /// A move that names no point of the board, with its value in SGF.
    Garbled(Color, String),
    /// Without stones, a variation that starts with words alone.
    Setup(SetupStones),
}

pub fn is_play(property: &DocumentProperty) -> bool {
    property.id.kind() == Kind::Move || property.id.family() == Some(Id::AB)
}

impl Arrival {
    /// A standard node has one move, or else setup.
    pub fn of(properties: &[DocumentProperty], size: Size) -> Arrival {
        let mut stones = BTreeMap::new();
        for property in properties {
            let stone = match property.id {
                Id::B => return Arrival::of_move(Color::Black, &property.values[0], size),
                Id::W => return Arrival::of_move(Color::White, &property.values[0], size),
                Id::AB => Some(Color::Black),
                Id::AW => Some(Color::White),
                Id::AE => None,
                _ => continue,
            };
            let areas = property.values.iter().filter_map(|raw| value::rectangle(raw));
            stones.extend(areas.flat_map(|area| area.points()).map(|point| (point, stone)));
        }
        Arrival::Setup(stones.into_iter().collect())
    }

    fn of_move(color: Color, raw: &str, size: Size) -> Arrival {
        match read_move(raw, size).played() {
            Play::Stone(point) => Arrival::Move(color, Some(point)),
            Play::Pass => Arrival::Move(color, None),
            _ => Arrival::Garbled(color, raw.to_owned()),
        }
    }

    /// `None` for setup.
    pub fn mover(&self) -> Option<Color> {
        match *self {
            Arrival::Move(color, _) | Arrival::Garbled(color, _) => Some(color),
            Arrival::Setup(_) => None,
        }
    }

    pub fn stones(&self) -> &[(Point, Option<Color>)] {
        if let Arrival::Setup(stones) = self { stones } else { &[] }
    }

    pub fn turned(&self, symmetry: Symmetry, size: Size) -> Arrival {
        match self {
            Arrival::Move(color, point) => Arrival::Move(*color, point.map(|point| symmetry.apply(size, point))),
            Arrival::Garbled(..) => self.clone(),
            Arrival::Setup(stones) => {
                let mut stones: Vec<_> = stones.iter().map(|&(at, stone)| (symmetry.apply(size, at), stone)).collect();
                stones.sort_unstable();
                Arrival::Setup(stones)
            }
        }
    }

    pub fn properties(&self) -> Vec<DocumentProperty> {
        let played = |color: &Color, raw| vec![DocumentProperty::new([Id::B, Id::W][*color as usize], [raw])];
        match self {
            Arrival::Move(color, point) => played(color, point.map(value::write_point).unwrap_or_default()),
            Arrival::Garbled(color, raw) => played(color, raw.clone()),
            Arrival::Setup(stones) => {
                setup_properties(&stones.iter().map(|&(at, stone)| Action::Set(stone, at.into())).collect::<Vec<_>>())
            }
        }
    }

    /// As in `B Q16`, `W pass` or `AB D4, AE C3`.
    pub fn describe(&self, size: Size) -> String {
        let set = |&(point, stone): &(Point, Option<Color>)| {
            format!("A{} {}", stone.map_or("E".to_owned(), |color| color.letter().to_string()), size.name(point))
        };
        match self {
            Arrival::Move(color, Some(point)) => format!("{} {}", color.letter(), size.name(*point)),
            Arrival::Move(color, None) => format!("{} pass", color.letter()),
            Arrival::Garbled(color, raw) => format!("{} [{}]", color.letter(), value::simple_text(raw)),
            Arrival::Setup(stones) if stones.is_empty() => "no move".to_owned(),
            Arrival::Setup(stones) => stones.iter().map(set).collect::<Vec<_>>().join(", "),
        }
    }
}
