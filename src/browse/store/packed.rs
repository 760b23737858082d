//! A main line in two bytes a move, after the points that each colour ever held.
//!
//! Those points let a search skip most games without unpacking them.

use crate::game::search::{GameSteps, RoughTimes, Search, held_points};
use crate::go::{ByColor, Color, Point, PointSet, Rectangle, Size};
use crate::record::replay::{Cause, Removed};
use crate::record::{Action, Play, Step};

/// A word has a column and a row of six bits each, and above them what happens there. White's is one more than Black's.
const KIND_SHIFT: u16 = 12;
const PLAY: u16 = 0;
/// Also a move that is not on the board, for a search sees no difference.
const PASS: u16 = 2;
const TURN: u16 = 4;
/// The next word is the other corner of its rectangle.
const SET: u16 = 6;
const CLEAR: u16 = 8;
/// A stone that the move before took off.
const REMOVED: u16 = 9;
const FORK: u16 = 10;

const NOWHERE: Point = Point::new(0, 0);

pub struct PackedLine(Box<[u16]>);

fn word(kind: u16, point: Point) -> u16 {
    kind << KIND_SHIFT | u16::from(point.row()) << 6 | u16::from(point.column())
}

fn point_of(word: u16) -> Point {
    Point::new(word as u8 & 63, (word >> 6) as u8 & 63)
}

fn words_a_row(size: Size) -> usize {
    usize::from(size.columns()).div_ceil(16)
}

fn held_words(size: Size) -> usize {
    2 * usize::from(size.rows()) * words_a_row(size)
}

impl PackedLine {
    /// `removed` starts with the stones that this line takes off.
    pub fn new(size: Size, steps: &[Step], removed: &[Removed]) -> PackedLine {
        let held = held_points(steps, &[]);
        let mut words = Vec::with_capacity(held_words(size) + steps.len() + removed.len());
        for color in Color::BOTH {
            for row in 0..size.rows() {
                words.extend((0..words_a_row(size)).map(|part| (held[color].row(row) >> (16 * part)) as u16));
            }
        }
        let mut removed = removed.iter().peekable();
        for step in steps {
            match step.action {
                Action::Move(color, Play::Stone(point)) => {
                    words.push(word(PLAY + color as u16, point));
                    while let Some(stone) = removed.next_if(|stone| stone.offset == step.offset) {
                        words.push(word(REMOVED, stone.point));
                    }
                }
                Action::Move(color, _) => words.push(word(PASS + color as u16, NOWHERE)),
                Action::Turn(color) => words.push(word(TURN + color as u16, NOWHERE)),
                Action::Set(stone, area) => {
                    let kind = stone.map_or(CLEAR, |color| SET + color as u16);
                    words.extend([word(kind, area.top_left), word(kind, area.bottom_right)]);
                }
                Action::Fork => words.push(word(FORK, NOWHERE)),
                Action::Resume(_) => {}
            }
        }
        PackedLine(words.into())
    }
}

/// Its memory serves one game after another.
#[derive(Default)]
pub struct Unpacker {
    held: ByColor<PointSet>,
    steps: Vec<Step>,
    removed: Vec<Removed>,
}

impl Unpacker {
    /// False for most of the games that have no hit, at a part of the cost of searching them.
    pub fn may_hit(&mut self, search: &Search, size: Size, line: &PackedLine) -> bool {
        let (held, words) = line.0.split_at(held_words(size));
        self.unpack_held(size, held);
        search.may_hit(size, &self.held, |times| note_times(words, times))
    }

    pub fn unpack(&mut self, size: Size, line: &PackedLine) -> GameSteps<'_> {
        let (held, words) = line.0.split_at(held_words(size));
        self.unpack_held(size, held);
        self.unpack_steps(words);
        GameSteps { size, main_line: &self.steps, variations: &[], removed: &self.removed, held: &self.held }
    }

    /// Rows below the board keep what a larger game left there, and no search reads them.
    fn unpack_held(&mut self, size: Size, words: &[u16]) {
        let mut rows = words.chunks_exact(words_a_row(size));
        for color in Color::BOTH {
            for (row, parts) in (0..size.rows()).zip(&mut rows) {
                self.held[color].set_row(row, parts.iter().rev().fold(0, |bits, &part| bits << 16 | u64::from(part)));
            }
        }
    }

    fn unpack_steps(&mut self, words: &[u16]) {
        self.steps.clear();
        self.removed.clear();
        read_words(words, |packed| {
            let offset = self.steps.len() as u32;
            match packed {
                Packed::Step(action) => self.steps.push(Step { offset, action }),
                Packed::Removed(point) => {
                    self.removed.push(Removed { offset: offset - 1, point, cause: Cause::Capture })
                }
            }
        });
    }
}

fn note_times(words: &[u16], times: &mut RoughTimes) {
    let mut time = 0;
    read_words(words, |packed| match packed {
        Packed::Step(Action::Move(color, Play::Stone(point))) => {
            time += 1;
            times.set(point, Some(color), time);
        }
        Packed::Step(Action::Set(stone, area)) => area.points().for_each(|point| times.set(point, stone, time)),
        Packed::Step(_) => {}
        Packed::Removed(point) => times.set(point, None, time),
    });
}

enum Packed {
    Step(Action),
    Removed(Point),
}

#[inline(always)]
fn read_words(words: &[u16], mut visit: impl FnMut(Packed)) {
    let mut words = words.iter().copied();
    while let Some(word) = words.next() {
        let kind = word >> KIND_SHIFT;
        let color = Color::BOTH[usize::from(kind & 1)];
        let point = point_of(word);
        visit(match kind {
            ..PASS => Packed::Step(Action::Move(color, Play::Stone(point))),
            PASS..TURN => Packed::Step(Action::Move(color, Play::Pass)),
            TURN..SET => Packed::Step(Action::Turn(color)),
            SET..=CLEAR => {
                let area = Rectangle::between(point, words.next().map_or(point, point_of));
                Packed::Step(Action::Set(Some(color).filter(|_| kind != CLEAR), area))
            }
            REMOVED => Packed::Removed(point),
            _ => Packed::Step(Action::Fork),
        });
    }
}
