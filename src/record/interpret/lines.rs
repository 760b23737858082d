//! Hashes of lines of play, which are the same however the stones are written.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Action, Forks, Play, Record};
use crate::go::{Color, Point, Size, Symmetry};

/// Follows one line. Setup counts by its effect, for a repair may merge, sort or move it.
///
/// Reviews store this hash, so it must stay as it is.
#[derive(Clone)]
pub struct LineHasher {
    size: Size,
    symmetry: Symmetry,
    swaps_colors: bool,
    hash: u64,
    /// The setup since the last move.
    setup: BTreeMap<Point, Option<Color>>,
}

impl LineHasher {
    /// Hashes the game as it would be after `symmetry`.
    pub fn new(size: Size, symmetry: Symmetry) -> LineHasher {
        let turned = symmetry.size(size);
        let hash = u64::from(turned.columns()) << 8 | u64::from(turned.rows());
        LineHasher { size, symmetry, swaps_colors: false, hash, setup: BTreeMap::new() }
    }

    pub fn with_colors_swapped(self) -> LineHasher {
        LineHasher { swaps_colors: true, ..self }
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    pub fn swaps_colors(&self) -> bool {
        self.swaps_colors
    }

    pub fn add(&mut self, action: Action) {
        match action {
            Action::Set(stone, area) => {
                self.setup.extend(area.points().map(|point| (self.symmetry.apply(self.size, point), stone)));
            }
            Action::Move(color, played) => {
                self.end_setup();
                match played {
                    Play::Stone(point) => self.mix(b'M', Some(color), Some(self.symmetry.apply(self.size, point))),
                    Play::Pass => self.mix(b'P', Some(color), None),
                    Play::OffBoard(_) | Play::Unreadable | Play::Unknown => self.mix(b'?', Some(color), None),
                }
            }
            Action::Turn(_) | Action::Fork | Action::Resume(_) => {}
        }
    }

    fn mix(&mut self, kind: u8, stone: Option<Color>, point: Option<Point>) {
        let stone = stone.map_or(2, |color| color as u8 ^ u8::from(self.swaps_colors));
        let [column, row] = point.map_or([0; 2], |point| [point.column(), point.row()]);
        self.hash = xxh3_64_with_seed(&[kind, stone, column, row], self.hash);
    }

    fn end_setup(&mut self) -> u64 {
        for (point, stone) in std::mem::take(&mut self.setup) {
            self.mix(b'S', stone, Some(point));
        }
        self.hash
    }

    /// The hash of the line that ends with these actions.
    pub fn line(mut self, actions: impl IntoIterator<Item = Action>) -> u64 {
        actions.into_iter().for_each(|action| self.add(action));
        self.end_setup()
    }

    /// The hash of every beginning of every line of a record.
    pub fn tree(mut self, record: &Record<'_>) -> TreeHashes {
        let mut forks = Forks::default();
        let mut hashes = TreeHashes::default();
        for (steps, found) in [(record.main_line, &mut hashes.main_line), (record.variations, &mut hashes.variations)] {
            for step in steps {
                if !self.setup.is_empty() && !matches!(step.action, Action::Set(..) | Action::Turn(_)) {
                    found.push(self.end_setup());
                }
                self.add(step.action);
                match step.action {
                    Action::Move(..) => found.push(self.hash),
                    Action::Fork => forks.open(self.hash),
                    Action::Resume(fork) => self.hash = forks.resume(fork).unwrap_or_default(),
                    Action::Set(..) | Action::Turn(_) => {}
                }
            }
            if !self.setup.is_empty() {
                found.push(self.end_setup());
            }
        }
        hashes
    }
}

/// One hash for each move and each run of setup, in file order. It covers all that leads there.
#[derive(Default)]
pub struct TreeHashes {
    pub main_line: Vec<u64>,
    pub variations: Vec<u64>,
}
