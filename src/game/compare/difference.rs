//! How two records of one game differ: in the header, the starting stones, the moves and the final board.

use std::ops::Range;

use strum::VariantArray;

use super::fields::{Field, Values};
use super::runs::{RunKind, common_count, runs};
use crate::go::{Color, Point, Rectangle, Rules, Size, StoneGrid, Symmetry};
use crate::record::replay::{Replay, ReplayCursor};
use crate::record::sgf::Id;
use crate::record::{Action, Play, Record, Step};

/// The game information that is only compared as text, beside each [`Field`].
const OTHER_PROPERTIES: [Id; 10] = [Id::BT, Id::WT, Id::TM, Id::OT, Id::GN, Id::ON, Id::AN, Id::CP, Id::SO, Id::US];

/// What is compared of a record. It outlives the text that it was read from.
#[derive(Clone)]
pub struct Transcript {
    pub size: Size,
    rules: Rules,
    /// Each field's name and value, in the same order for every record.
    header: Vec<(&'static str, String)>,
    main_line: Vec<Step>,
}

impl Transcript {
    pub fn of(record: &Record<'_>) -> Transcript {
        let values = Values::of(record, Field::VARIANTS);
        let mut header = vec![("size", record.size.to_string()), ("handicap", record.handicap.stones.to_string())];
        header.extend(Field::VARIANTS.iter().copied().map(|field| (field.name(), values.get(field).to_owned())));
        header.extend(OTHER_PROPERTIES.map(|id| (id.name(), record.header.text(id).into_owned())));
        Transcript { size: record.size, rules: record.rules, header, main_line: record.main_line.to_vec() }
    }

    /// Whether its header has a field for this property.
    pub fn has_field(property: &str) -> bool {
        let fields = Field::VARIANTS.iter().map(|field| field.id());
        fields.chain(OTHER_PROPERTIES).chain([Id::SZ, Id::HA]).any(|id| id.name() == property)
    }

    fn turned(&self, symmetry: Symmetry) -> Transcript {
        let turn = |point| symmetry.apply(self.size, point);
        let mut turned = self.clone();
        turned.size = symmetry.size(self.size);
        turned.header[0].1 = turned.size.to_string();
        for step in &mut turned.main_line {
            match &mut step.action {
                Action::Move(_, Play::Stone(point)) => *point = turn(*point),
                Action::Set(_, area) => *area = Rectangle::between(turn(area.top_left), turn(area.bottom_right)),
                _ => {}
            }
        }
        turned
    }

    fn turns(&self) -> Vec<(Color, Play)> {
        let turn = |step: &Step| match step.action {
            // Where off the board a move lies makes no difference.
            Action::Move(color, Play::OffBoard(_)) => Some((color, Play::Unreadable)),
            Action::Move(color, play) => Some((color, play)),
            _ => None,
        };
        self.main_line.iter().filter_map(turn).collect()
    }

    pub fn position_after(&self, moves: u32) -> StoneGrid {
        let mut replay = Replay::default();
        replay.start_with(self.size, self.rules, false);
        let mut cursor = ReplayCursor::over(replay, &self.main_line, &[]);
        cursor.run_to(moves, &mut ());
        cursor.board().position()
    }

    /// The points that differ after so many moves. The sizes must be equal.
    fn differing_points(&self, other: &Transcript, moves: u32) -> Vec<PointDifference> {
        let positions = [self, other].map(|transcript| transcript.position_after(moves));
        let at = |point| PointDifference { point, stones: positions.each_ref().map(|position| position[point]) };
        self.size.points().map(at).filter(|found| found.stones[0] != found.stones[1]).collect()
    }
}

pub struct FieldDifference {
    pub name: &'static str,
    /// Empty where unknown.
    pub values: [String; 2],
}

pub struct PointDifference {
    pub point: Point,
    pub stones: [Option<Color>; 2],
}

/// Moves in a row of one record.
pub struct MoveStretch {
    /// The number of the first. If there is none, that of the move which follows the gap.
    pub number: u32,
    pub turns: Vec<(Color, Play)>,
}

pub struct MoveRun {
    pub kind: RunKind,
    pub stretches: [MoveStretch; 2],
}

/// Every pair holds the first record's side and then the second's. All points are as the first record has them.
pub struct Difference {
    pub transcripts: [Transcript; 2],
    /// What was done to the second record to match the first.
    pub symmetry: Symmetry,
    pub header: Vec<FieldDifference>,
    pub moves: [u32; 2],
    /// `None` if the boards are of different sizes.
    pub play: Option<PlayDifference>,
}

pub struct PlayDifference {
    pub start: Vec<PointDifference>,
    /// How many moves both have in the same order.
    pub common_moves: u32,
    pub runs: Vec<MoveRun>,
    pub end: Vec<PointDifference>,
}

impl Difference {
    /// `symmetry` turns the second record to match the first.
    pub fn between(first: Transcript, second: &Transcript, symmetry: Symmetry) -> Difference {
        let first_turns = first.turns();
        let second = second.turned(symmetry);
        let second_turns = second.turns();
        let play = (first.size == second.size).then(|| PlayDifference {
            start: first.differing_points(&second, 0),
            common_moves: common_count(&first_turns, &second_turns) as u32,
            runs: runs(&first_turns, &second_turns)
                .into_iter()
                .map(|run| MoveRun {
                    kind: run.kind,
                    stretches: [stretch(&first_turns, run.first), stretch(&second_turns, run.second)],
                })
                .collect(),
            end: first.differing_points(&second, u32::MAX),
        });
        let fields = first.header.iter().zip(&second.header).filter(|(a, b)| a != b);
        Difference {
            header: fields.map(|(a, b)| FieldDifference { name: a.0, values: [a.1.clone(), b.1.clone()] }).collect(),
            moves: [first_turns.len() as u32, second_turns.len() as u32],
            transcripts: [first, second],
            symmetry,
            play,
        }
    }
}

fn stretch(turns: &[(Color, Play)], range: Range<usize>) -> MoveStretch {
    MoveStretch { number: range.start as u32 + 1, turns: turns[range].to_vec() }
}
