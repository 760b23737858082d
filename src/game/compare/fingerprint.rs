//! What identifies a game, whatever its header says and whichever way the board is turned.

use std::borrow::Cow;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::stones::{Stone, Stones};
use crate::go::{Color, Opening, Point, PointSet, Size, Symmetry};
use crate::record::sgf::Tree;
use crate::record::{Action, Play, Record, Step, first_move};

/// The starting stones and the main line's stones. Passes are left out, for records differ in keeping them.
pub struct EncodedPlay {
    /// Two bytes for the size, the setup stones in order, a separator, and the stones played.
    pub bytes: Vec<u8>,
    /// Where the stones played start.
    pub setup_len: usize,
    /// The symmetry that gives `bytes`, which is the least of the eight.
    pub symmetry: Symmetry,
}

/// Each stone takes this many bytes.
pub const STONE: usize = 2;

fn encode(stone: Option<Color>, point: Point, is_setup: bool) -> [u8; STONE] {
    // The top right corner sorts first, which is where games customarily start.
    [point.row() | stone.map_or(2, |color| color as u8) << 6, (63 - point.column()) | u8::from(is_setup) << 6]
}

#[inline(always)]
fn token(action: Action, size: Size, symmetry: Symmetry) -> Option<[u8; STONE]> {
    match action {
        Action::Move(color, Play::Stone(point)) => Some(encode(Some(color), symmetry.apply(size, point), false)),
        Action::Set(stone, area) => Some(encode(stone, symmetry.apply(size, area.top_left), true)),
        _ => None,
    }
}

/// Only the point decides how a game is turned, for a turn changes no colour.
fn placed(action: Action) -> Option<(Color, Point)> {
    match action {
        Action::Move(color, Play::Stone(point)) => Some((color, point)),
        Action::Set(stone, area) => Some((stone.unwrap_or(Color::Black), area.top_left)),
        _ => None,
    }
}

/// The steps, with each node's setup as FF[4] has it: a point only once, and each kind of stone in one property.
fn setup_once<'a>(steps: &'a [Step], tree: Tree<'_>) -> Cow<'a, [Step]> {
    let is_setup = |step: &Step| matches!(step.action, Action::Set(..) | Action::Turn(_));
    if !steps.iter().any(is_setup) {
        return steps.into();
    }
    let mut once = Vec::with_capacity(steps.len());
    for node in steps.chunk_by(|a, b| is_setup(a) && is_setup(b) && tree.node_at(a.offset) == tree.node_at(b.offset)) {
        let mut taken = PointSet::default();
        let mut properties = Vec::new();
        // The last property that names a point decides.
        for property in node.chunk_by(|a, b| a.offset == b.offset).rev() {
            let mut kept = Vec::new();
            for &step in property {
                match step.action {
                    Action::Set(stone, area) if area.points().any(|point| taken.contains(point)) => {
                        let free = area.points().filter(|&point| taken.insert(point));
                        kept.extend(free.map(|point| Step { action: Action::Set(stone, point.into()), ..step }));
                    }
                    Action::Set(_, area) => {
                        taken.insert_all(area);
                        kept.push(step);
                    }
                    _ => kept.push(step),
                }
            }
            properties.push(kept);
        }
        let mut kept: Vec<_> = properties.into_iter().rev().flatten().collect();
        let kind = |step: &Step| if let Action::Set(stone, _) = step.action { Some(stone) } else { None };
        let mut kinds = Vec::new();
        kept.iter().map(kind).for_each(|kind| kinds.extend((!kinds.contains(&kind)).then_some(kind)));
        kept.sort_by_key(|step| kinds.iter().position(|&first| first == kind(step)));
        once.extend(kept);
    }
    once.into()
}

/// Stands for a pass until those are taken out; no stone or size encodes to it.
const SKIPPED: [u8; STONE] = [u8::MAX, 0];

impl EncodedPlay {
    pub fn of(record: &Record<'_>) -> EncodedPlay {
        let size = record.size;
        let play = &*setup_once(&record.main_line[first_move(record.main_line)..], record.tree);
        let start = record.starting_stones();
        let moves = play.iter().filter_map(|step| placed(step.action));
        let upright = Symmetry::all().filter(|symmetry| symmetry.size(size).columns() >= symmetry.size(size).rows());
        // Released fingerprints rest on this order, so it cannot be that of custom.
        let symmetry = Opening { size, start: &start, moves }.least(
            upright,
            |color, point| encode(Some(color), point, true),
            |_, point| encode(None, point, false),
        );
        let mut stones: Vec<_> =
            start.iter().map(|&(color, point)| encode(Some(color), symmetry.apply(size, point), true)).collect();
        stones.sort_unstable();

        stones.reserve(play.len() + 2);
        stones.extend([[symmetry.size(size).columns(), symmetry.size(size).rows()], [u8::MAX; STONE]]);
        let setup_len = stones.len() * STONE;
        stones.extend(play.iter().map(|step| token(step.action, size, symmetry).unwrap_or(SKIPPED)));
        if stones[setup_len / STONE..].iter().fold(false, |any, &stone| any | (stone == SKIPPED)) {
            stones.retain(|&stone| stone != SKIPPED);
        }
        EncodedPlay { bytes: stones.into_flattened(), setup_len, symmetry }
    }

    pub fn stones_played(&self) -> usize {
        (self.bytes.len() - self.setup_len) / STONE
    }

    pub fn hashes(&self) -> impl Iterator<Item = u64> {
        running_hashes(&self.bytes, self.stones_played())
    }
}

/// The hashes of a [`EncodedPlay`]'s bytes before its first stone, and after each of its `stones`.
pub fn running_hashes(bytes: &[u8], stones: usize) -> impl Iterator<Item = u64> {
    let (setup, played) = bytes.split_at(bytes.len() - stones * STONE);
    let mut played = played.as_chunks().0.iter();
    std::iter::successors(Some(xxh3_64(setup)), move |hash| {
        let product = u128::from(hash ^ u64::from(u16::from_le_bytes(*played.next()?))) * 0x9E37_79B9_7F4A_7C15;
        Some(product as u64 ^ (product >> 64) as u64)
    })
}

/// A [`EncodedPlay`]'s bytes before its `stones`: the starting position and the size.
pub fn start(bytes: &[u8], stones: usize) -> &[u8] {
    &bytes[..bytes.len() - stones * STONE]
}

/// The moves among the `stones` of a [`EncodedPlay`]'s bytes.
pub fn decode(bytes: &[u8], stones: usize) -> Stones {
    let start = start(bytes, stones);
    let sides = &start[start.len() - 2 * STONE..];
    let moves = bytes[start.len()..].as_chunks().0.iter().filter(|[_, column]| column >> 6 == 0);
    let stone = |&[row, column]: &[u8; STONE]| Stone {
        color: if row >> 6 == 0 { Color::Black } else { Color::White },
        point: Point::new(63 - column, row & 63),
    };
    Stones { size: Size::new(sides[0], sides[1]).unwrap_or(Size::LARGEST), played: moves.map(stone).collect() }
}

/// The same for every rotation and reflection of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(record: &Record<'_>) -> Fingerprint {
        Fingerprint::of_play(&EncodedPlay::of(record).bytes)
    }

    pub(crate) fn of_play(bytes: &[u8]) -> Fingerprint {
        Fingerprint(xxh3_64(bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Moves 20, 40, 60, 31, 51 and 71 in SGF letters, as recorded; `??` where there is no stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DyerSignature([u8; 12]);

impl DyerSignature {
    pub(crate) fn of(record: &Record<'_>) -> DyerSignature {
        let mut moves = record.moves();
        let mut letters = [[b'?'; 2]; 6];
        let mut passed = 0;
        for (number, slot) in [(20, 0), (31, 3), (40, 1), (51, 4), (60, 2), (71, 5)] {
            if let Some(Play::Stone(point)) = moves.nth(number - std::mem::replace(&mut passed, number) - 1) {
                letters[slot] = crate::record::sgf::value::letters(point);
            }
        }
        DyerSignature(std::array::from_fn(|index| letters[index / 2][index % 2]))
    }

    /// Its twelve letters.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}
