//! The batch runner that every command uses: reads games in parallel, hands results back in order.
//!
//! One thread walks the inputs and streams archives and large files; workers read small files
//! themselves. Only a few jobs are in flight at a time, so memory does not grow with the input.

mod job;
mod worker;

use job::{CutGames, Job};
use worker::{Portion, Task, Worker};

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::input::{BytesRead, Flow, InputError, Inputs, Scanner, ScannerOptions, WalkedFile};
use super::{Admission, Shard};
use crate::corpus::Profiles;
use crate::game::GameView;
use crate::record::Record;
use crate::record::diagnostic::{Findings, Severity};
use crate::record::raw::RawGame;

/// A job, and a worker's pending output, is cut at this many bytes of input.
const JOB_BYTES: usize = 512 << 10;
/// Games in a job, when a game costs microseconds.
pub const MANY_GAMES: usize = 256;
/// Games in a job, when a game costs milliseconds.
pub const FEW_GAMES: usize = 4;
/// Enough that a slow job does not leave the other workers idle.
const JOBS_IN_FLIGHT_A_WORKER: usize = 4;

/// A check that only some runs make.
pub type SharedCheck = Arc<dyn Fn(&Record<'_>, &mut Findings) + Send + Sync>;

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
    /// The games that it passed over without reading them.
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

fn flow<E>(sent: Result<(), E>) -> Flow {
    if sent.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
}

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
        progress: Option<BytesRead<'_>>,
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
        let options = ScannerOptions { inputs: &self.inputs, encoding: self.profiles.usual.encoding, progress };
        let mut totals = RunTotals::default();
        let mut deliver = |portion: Portion| {
            totals.absorb(portion.totals);
            collect(*portion.output.downcast().expect(SAME_TYPE), totals)
        };
        match self.jobs {
            1 => self.run_inline(options, task, &mut deliver)?,
            _ => self.run_parallel(options, task, &mut deliver)?,
        }
        Ok(totals)
    }

    fn run_inline(&self, options: ScannerOptions<'_>, task: Task<'_>, deliver: Deliver<'_>) -> Result<(), InputError> {
        let mut worker = Worker::new(self, task);
        let mut buffer = Vec::new();
        let mut visit = |raw: RawGame<'_>| worker.read(raw, deliver);
        let mut scanner = Scanner::new(options, &mut buffer, &mut visit);
        let walked = self.inputs.walk(&mut |entry| scanner.read(entry));
        _ = worker.flush(deliver);
        walked
    }

    fn run_parallel(
        &self,
        options: ScannerOptions<'_>,
        task: Task<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), InputError> {
        let in_flight = JOBS_IN_FLIGHT_A_WORKER * self.jobs;
        let (job_sender, jobs) = bounded::<(Job, Sender<thread::Result<Portion>>)>(in_flight);
        let (order_sender, order) = bounded::<Receiver<thread::Result<Portion>>>(in_flight);
        thread::scope(|scope| {
            for jobs in std::iter::repeat_n(jobs, self.jobs) {
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut worker = Worker::new(self, task);
                    let mut buffer = Vec::new();
                    jobs.iter().try_for_each(|(job, results)| {
                        let mut send = |portion| flow(results.send(Ok(portion)));
                        let work = || {
                            job.visit(options, &mut buffer, &mut |raw| worker.read(raw, &mut send))?;
                            worker.flush(&mut send)
                        };
                        // A panic is passed on in its turn, or the run would go on with a gap, or wait for ever.
                        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
                            _ = results.send(Err(panic));
                            Flow::Break(())
                        })
                    })
                })?;
            }
            let producer = thread::Builder::new().spawn_scoped(scope, move || {
                self.produce(options, &mut |job| {
                    let (sender, receiver) = bounded(2);
                    flow(order_sender.send(receiver))?;
                    flow(job_sender.send((job, sender)))
                })
            })?;
            // Dropping the receivers early is what stops the other threads.
            let portions = order.into_iter().flatten();
            _ = portions.map(|portion| portion.unwrap_or_else(|panic| resume_unwind(panic))).try_for_each(deliver);
            producer.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    fn produce(&self, options: ScannerOptions<'_>, submit: &mut dyn FnMut(Job) -> Flow) -> Result<(), InputError> {
        let mut files = Vec::new();
        let mut buffer = Vec::new();
        // Jobs start small, so that a short run is spread over the workers too.
        let mut quota = 1;
        let walked = self.inputs.walk(&mut |entry| {
            // Asking every file for its size would cost as much as reading it; the first of a job speaks for the rest.
            let is_large = files.is_empty() && self.is_large(&entry);
            if !(is_large || entry.is_container() || entry.path.as_os_str() == "-") {
                files.push(entry);
                if files.len() < quota {
                    return Flow::Continue(());
                }
                quota = (quota + quota.div_ceil(2)).min(self.input_per_job().div_ceil(2));
                return submit(Job::Files(std::mem::take(&mut files)));
            }
            if !files.is_empty() {
                submit(Job::Files(std::mem::take(&mut files)))?;
            }
            let mut games = CutGames::default();
            let mut gather = |raw: RawGame<'_>| {
                games.push(raw);
                if games.is_full(self.input_per_job()) { submit(Job::Games(games.take())) } else { Flow::Continue(()) }
            };
            Scanner::new(options, &mut buffer, &mut gather).read(entry)?;
            submit(Job::Games(games))
        });
        _ = submit(Job::Files(files));
        walked
    }

    /// Whether the file may hold more games than one job should.
    fn is_large(&self, entry: &WalkedFile) -> bool {
        /// A short game on a small board.
        const SHORT_GAME_BYTES: u64 = 256;
        /// A long game with comments.
        const LONG_GAME_BYTES: u64 = 16 << 10;
        let most = (self.games_per_job as u64 * SHORT_GAME_BYTES).max(LONG_GAME_BYTES);
        entry.path.metadata().is_ok_and(|metadata| !metadata.is_file() || metadata.len() > most)
    }
}
