//! Finds the few games that may be transcriptions of one game, without comparing all pairs.
//!
//! A game is cut into stages by move number. Every sequence of six stones has a hash that no symmetry changes, and a
//! stage is known by the least hash in it. Two transcriptions have the same least hash in most stages, even when a
//! missing move has shifted the numbers. Sorting the games by one stage brings them together.

use std::collections::HashMap;

use crate::go::{Point, Size};

/// Fewer stones in a row recur by chance, and more are too often spoilt by one slip.
const SEQUENCE_STONES: usize = 6;
/// The number of stones at which each stage ends. Later stages are longer, because shifts add up.
const STAGE_ENDS: [usize; STAGES] = [10, 14, 18, 23, 29, 36, 44, 54, 66, 80, 97, 118, 143, 173, 210, 300];
const STAGES: usize = 16;
/// The first third of a game is shared with too many others to be worth a search.
const OPENING_DIVISOR: usize = 3;
/// One stage alone may be a common corner sequence.
const FEWEST_COMMON_STAGES: usize = 2;
/// Of the games that have a stage in common, only so many of the nearest in length are looked at.
const MOST_NEIGHBOURS: usize = 16;
/// Only so many games are compared with one game, stone by stone.
const MOST_CANDIDATES: usize = 3;
/// Stands for a stage that the game does not reach.
const UNREACHED: u32 = u32::MAX;

/// The least hash in each stage of a game.
#[derive(Clone, Copy, Debug)]
pub struct Sketch([u32; STAGES]);

impl Sketch {
    pub fn of(size: Size, points: impl Iterator<Item = Point>) -> Sketch {
        let mut descriptions = points.scan(None, |last, point| Some(describe(size, last.replace(point), point)));
        let mut stages = [UNREACHED; STAGES];
        let mut sequence = 0_u64;
        let mut start = 0;
        for (least, end) in stages.iter_mut().zip(STAGE_ENDS) {
            for description in descriptions.by_ref().take(end - start) {
                // The shift pushes a stone out of the number when enough others have followed it.
                sequence = (sequence << 64_usize.div_ceil(SEQUENCE_STONES)).wrapping_add(description);
                *least = (*least).min(scramble(sequence));
            }
            start = end;
        }
        Sketch(stages)
    }

    fn common_stages(&self, other: &Sketch) -> usize {
        self.0.iter().zip(other.0).filter(|&(&own, other)| own == other && own != UNREACHED).count()
    }
}

/// How far a stone is from the edges and from the stone before it, which is the same however the board is turned.
fn describe(size: Size, last: Option<Point>, point: Point) -> u64 {
    let unordered = |a: u8, b: u8| u64::from(a.min(b)) << 8 | u64::from(a.max(b));
    let from_side = point.column().min(size.columns() - 1 - point.column());
    let from_top = point.row().min(size.rows() - 1 - point.row());
    let last = last.unwrap_or(point);
    let step = unordered(last.column().abs_diff(point.column()), last.row().abs_diff(point.row()));
    scramble(unordered(from_side, from_top) << 16 | step).into()
}

fn scramble(value: u64) -> u32 {
    let product = u128::from(value ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    ((product as u64 ^ (product >> 64) as u64) >> 16) as u32
}

/// A game to be searched for, or among.
#[derive(Clone, Copy)]
pub struct SketchedGame {
    /// The index of its sketch.
    pub game: u32,
    pub stones: u32,
}

/// For the games that have any, the earlier `entries` that they resemble most. The longest games must come first.
/// `may_match` takes a game and an earlier one.
pub fn candidates(
    entries: &[SketchedGame],
    sketches: &[Sketch],
    may_match: impl Fn(u32, u32) -> bool,
) -> HashMap<u32, Vec<u32>> {
    let mut found: HashMap<u32, Vec<u32>> = HashMap::new();
    let mut order: Vec<u64> = Vec::with_capacity(entries.len());
    let sketch = |game: u32| &sketches[game as usize];
    for (stage, end) in STAGE_ENDS.into_iter().enumerate() {
        let seeks = |entry: &SketchedGame| stage == STAGES - 1 || entry.stones as usize / OPENING_DIVISOR < end;
        if !entries.last().is_some_and(seeks) {
            continue;
        }
        order.clear();
        for (place, entry) in (0..).zip(entries) {
            let hash = sketch(entry.game).0[stage];
            if hash != UNREACHED {
                order.push(u64::from(hash) << 32 | place);
            }
        }
        order.sort_unstable();
        let entry_of = |packed: u64| entries[packed as u32 as usize];
        for alike in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            for place in (1..alike.len()).filter(|&place| seeks(&entry_of(alike[place]))) {
                let game = entry_of(alike[place]).game;
                let common = |other: u32| sketch(game).common_stages(sketch(other));
                let neighbours = alike[place.saturating_sub(MOST_NEIGHBOURS)..place].iter();
                for other in neighbours.map(|&packed| entry_of(packed).game) {
                    if common(other) >= FEWEST_COMMON_STAGES && may_match(game, other) {
                        keep_best(found.entry(game).or_default(), other, common);
                    }
                }
            }
        }
    }
    found
}

fn keep_best(best: &mut Vec<u32>, new: u32, common: impl Fn(u32) -> usize) {
    if !best.contains(&new) {
        let place = best.partition_point(|&old| common(old) >= common(new));
        best.insert(place, new);
        best.truncate(MOST_CANDIDATES);
    }
}
