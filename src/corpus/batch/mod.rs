//! The batch runner that every command uses: reads games in parallel, hands results back in order.
//!
//! One thread walks the inputs. Each archive or large file gets a reader, and workers read small files themselves.
//! Only so much output may wait for its turn, so memory does not grow with the input.

mod crew;
mod job;
mod lane;
mod walk;
mod worker;

use crew::Crew;
use worker::{Portion, Task, Worker};

use std::any::Any;
use std::sync::Arc;

use super::input::{Flow, InputError, Inputs, Meter, PartLimits, Scanner, ScannerOptions};
use super::{Admission, Shard};
use crate::corpus::Profiles;
use crate::game::GameView;
use crate::record::Record;
use crate::record::diagnostic::{Findings, Severity};
use crate::record::raw::RawGame;
use crate::record::replay::Line;

/// Games in a job, when a game costs microseconds.
pub const MANY_GAMES: usize = 256;
/// Games in a job, when a game costs milliseconds.
pub const FEW_GAMES: usize = 4;

/// A check that only some runs make.
pub type SharedCheck = Arc<dyn Fn(&Record<'_>, &mut Findings) + Send + Sync>;

/// As [`KnownEnd`](crate::game::KnownEnd).
pub type SharedEnds = Arc<dyn Fn(RawGame<'_>, &str) -> Option<Line> + Send + Sync>;

#[derive(Clone)]
pub struct Batch {
    pub inputs: Inputs,
    pub profiles: Profiles,
    pub shard: Option<Shard>,
    pub jobs: usize,
    pub games_per_job: usize,
    /// Findings get their message at or above this severity.
    pub described_from: Option<Severity>,
    pub extra_check: Option<SharedCheck>,
    pub known_ends: Option<SharedEnds>,
    /// About how many bytes of output a game gives.
    pub output_bytes: fn(&GameView<'_>) -> usize,
}

/// How many games a run has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunTotals {
    /// All of them, or all of its shard.
    pub games: u64,
    /// Those that could not be read as games of Go.
    pub unreadable: u64,
    /// Those that failed a filter.
    pub filtered: u64,
    /// Those that were left out as duplicates.
    pub duplicates: u64,
    /// Those that are cut off, or that stand for a file or a part of one which could not be read.
    pub(super) with_lost_parts: u64,
    /// The unreadable ones among those that failed a filter.
    filtered_unreadable: u64,
    /// The games, and members of archives, that it passed over without reading them.
    in_other_shards: u64,
}

impl RunTotals {
    /// Those that the corpus took.
    pub fn taken(&self) -> u64 {
        self.games - self.filtered - self.duplicates
    }

    /// How many gave no game, for each reason that some had: `unreadable`, `filtered` or `duplicate`. None counts twice.
    pub fn left_out(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let filtered = self.filtered - self.filtered_unreadable;
        let counts = [("unreadable", self.unreadable), ("filtered", filtered), ("duplicate", self.duplicates)];
        counts.into_iter().filter(|&(_, games)| games > 0)
    }

    pub(super) fn in_all_shards(&self) -> u64 {
        self.games + self.in_other_shards
    }

    fn absorb(&mut self, more: RunTotals) {
        self.games += more.games;
        self.unreadable += more.unreadable;
        self.filtered += more.filtered;
        self.duplicates += more.duplicates;
        self.with_lost_parts += more.with_lost_parts;
        self.filtered_unreadable += more.filtered_unreadable;
        self.in_other_shards += more.in_other_shards;
    }
}

/// Takes a portion of output, and says whether to go on.
type Deliver<'a> = &'a mut dyn FnMut(Portion) -> Flow;

impl Batch {
    pub fn new(inputs: Inputs, profiles: Profiles, jobs: usize) -> Batch {
        Batch {
            inputs,
            profiles,
            shard: None,
            jobs,
            games_per_job: MANY_GAMES,
            described_from: None,
            extra_check: None,
            known_ends: None,
            output_bytes: |game| game.text.len(),
        }
    }

    /// The games of other shards cost little, so a job gets more to make up for them.
    fn input_per_job(&self) -> usize {
        let shards = self.shard.map_or(1, |shard| shard.count() as usize);
        self.games_per_job.saturating_mul(shards).min(MANY_GAMES.max(self.games_per_job))
    }

    /// Calls `per_game` for every game, on any thread. `collect` gets what it made, in input order, with the totals so far.
    pub fn run<T: Default + Send + 'static>(
        &self,
        meter: Option<&Meter>,
        admit: &(dyn Fn(&GameView<'_>) -> Admission + Sync),
        per_game: impl Fn(&GameView<'_>, Admission, &mut T) + Sync,
        mut collect: impl FnMut(T, RunTotals) -> Flow,
    ) -> Result<RunTotals, InputError> {
        // The output's type is hidden from the threads and channels, so that they are compiled once for all commands.
        const SAME_TYPE: &str = "the output has the type that it was made with";
        let task = Task {
            new_output: || Box::new(T::default()),
            admit,
            per_game: &|game, admission, output: &mut dyn Any| {
                per_game(game, admission, output.downcast_mut().expect(SAME_TYPE))
            },
        };
        let mut totals = RunTotals::default();
        let mut deliver = |portion: Portion| {
            totals.absorb(portion.totals);
            portion.damage.iter().for_each(|(name, fault)| self.inputs.damaged.add(name, fault));
            collect(*portion.output.downcast().expect(SAME_TYPE), totals)
        };
        match self.jobs {
            1 => self.run_inline(meter, task, &mut deliver)?,
            _ => Crew::new(self, task, meter).run(&mut deliver)?,
        }
        Ok(totals)
    }

    fn run_inline(&self, meter: Option<&Meter>, task: Task<'_>, deliver: Deliver<'_>) -> Result<(), InputError> {
        let mut worker = Worker::new(self, task);
        let mut buffer = Vec::new();
        let mut visit = |raw: RawGame<'_>| worker.read(raw, deliver);
        let mut scanner = Scanner::new(self.scanner_options(meter), &mut buffer, &mut visit);
        let walked = self.inputs.walk(&mut |entry| scanner.read(entry));
        _ = worker.flush(deliver);
        walked
    }

    fn scanner_options<'a>(&'a self, meter: Option<&'a Meter>) -> ScannerOptions<'a> {
        /// A short game on a small board.
        const SHORT_GAME_BYTES: u64 = 256;
        /// A long game with comments.
        const LONG_GAME_BYTES: u64 = 16 << 10;
        let file_bytes = (self.games_per_job as u64 * SHORT_GAME_BYTES).max(LONG_GAME_BYTES);
        let limits = PartLimits { files: self.input_per_job().div_ceil(2), file_bytes };
        ScannerOptions {
            meter,
            limits,
            shard: self.shard,
            ..ScannerOptions::new(&self.inputs, self.profiles.usual.encoding)
        }
    }
}
