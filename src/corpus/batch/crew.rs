//! The threads of a run: workers that check games, and readers that unpack long parts and deal them out as jobs.

use std::collections::VecDeque;
use std::io;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::job::{CutGames, Job};
use super::lane::{Item, Lane, Lanes};
use super::worker::{Task, Worker};
use super::{Batch, Deliver, FEW_GAMES, walk};
use crate::corpus::input::{Chore, Flow, Helpers, InputError, Meter, Part, Scanner, ScannerOptions, Visitor};
use crate::record::raw::RawGame;

/// Enough that a slow job does not leave the other workers idle.
const JOBS_IN_FLIGHT_A_WORKER: usize = 4;
/// Of output that waits for an earlier archive to end.
const BYTES_AHEAD_A_WORKER: usize = 6 << 20;

enum Work<'a> {
    Job(Job, Lane<'a>),
    Chore(Chore),
}

pub struct Crew<'a> {
    batch: &'a Batch,
    task: Task<'a>,
    meter: Option<&'a Meter>,
    lanes: Lanes,
    /// Where games cost milliseconds, one reader keeps all workers busy.
    has_many_readers: bool,
    /// How many more may be started.
    free_readers: AtomicUsize,
}

impl<'a> Crew<'a> {
    pub fn new(batch: &'a Batch, task: Task<'a>, meter: Option<&'a Meter>) -> Crew<'a> {
        let has_many_readers = batch.games_per_job > FEW_GAMES;
        // One more, for that of a 7z only waits for those of its blocks.
        let (readers, bytes_ahead) =
            if has_many_readers { (batch.jobs + 1, BYTES_AHEAD_A_WORKER * batch.jobs) } else { (0, 0) };
        let lanes = Lanes::new(JOBS_IN_FLIGHT_A_WORKER * batch.jobs, bytes_ahead);
        Crew { batch, task, meter, lanes, has_many_readers, free_readers: readers.into() }
    }

    pub fn run(&self, deliver: Deliver<'_>) -> Result<(), InputError> {
        struct Closing<'a>(&'a Lanes);
        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                self.0.close();
            }
        }
        let (queue, work) = bounded(2 * self.batch.jobs);
        let (lane, end) = self.lanes.lane();
        thread::scope(|scope| {
            let closing = Closing(&self.lanes);
            std::iter::repeat_n(work, self.batch.jobs).try_for_each(|work| self.start_worker(scope, work))?;
            let walker = thread::Builder::new()
                .spawn_scoped(scope, move || Desk { crew: self, scope, queue, lane }.read(walk::share_files))?;
            _ = self.lanes.drain(end, deliver);
            drop(closing);
            walker.join().unwrap_or_else(|panic| resume_unwind(panic)).unwrap_or(Ok(()))
        })
    }

    /// It works until the last reader has ended, so nobody waits for it in vain.
    fn start_worker<'s, 'e>(&'e self, scope: &'s Scope<'s, 'e>, queue: Receiver<Work<'e>>) -> io::Result<()> {
        let work = move || {
            let mut worker = Worker::new(self.batch, self.task);
            let mut buffer = Vec::new();
            let mut is_relieved = false;
            while !is_relieved && let Ok(work) = queue.recv() {
                let (job, lane) = match work {
                    Work::Job(..) if self.lanes.is_closed() => continue,
                    Work::Job(job, lane) => (job, lane),
                    Work::Chore(chore) => {
                        chore();
                        continue;
                    }
                };
                // With several readers, the jobs that it waits for may be behind its own in the queue.
                let mut relieve = || {
                    is_relieved =
                        is_relieved || self.has_many_readers && self.start_worker(scope, queue.clone()).is_ok();
                };
                let mut send = |portion| lane.send(Item::Portion(portion), &mut relieve);
                lane.guard(|| {
                    job.visit(self.batch.scanner_options(self.meter), &mut buffer, &mut |raw| {
                        worker.read(raw, &mut send)
                    })?;
                    worker.flush(&mut send)
                });
            }
        };
        thread::Builder::new().spawn_scoped(scope, work).map(drop)
    }
}

/// What a reader works with.
struct Desk<'s, 'e> {
    crew: &'e Crew<'e>,
    scope: &'s Scope<'s, 'e>,
    queue: Sender<Work<'e>>,
    lane: Lane<'e>,
}

impl Desk<'_, '_> {
    /// Deals out all that `read` has a scanner find. `None` after a panic.
    fn read<T>(&self, read: impl FnOnce(&mut Scanner<'_>) -> T) -> Option<T> {
        self.lane.guard(|| {
            let options = ScannerOptions { helpers: self, ..self.crew.batch.scanner_options(self.crew.meter) };
            let mut dealer = Dealer { desk: self, games: CutGames::default(), readers: VecDeque::new() };
            let outcome = read(&mut Scanner::new(options, &mut Vec::new(), &mut dealer));
            _ = dealer.deal_games();
            outcome
        })
    }

    fn deal(&self, job: Job) -> Flow {
        let (lane, end) = self.crew.lanes.lane();
        self.lane.send(Item::Lane(end), || ())?;
        _ = self.queue.send(Work::Job(job, lane));
        Flow::Continue(())
    }
}

/// They go to the reader whose output is due. The others are at work beside it already.
impl Helpers for Desk<'_, '_> {
    fn available(&self) -> usize {
        if self.lane.is_due() { self.crew.batch.jobs } else { 0 }
    }

    fn give(&self, chore: Chore) {
        _ = self.queue.send(Work::Chore(chore));
    }
}

struct Dealer<'d, 's, 'e> {
    desk: &'d Desk<'s, 'e>,
    games: CutGames,
    /// Those that it has started, the earliest first.
    readers: VecDeque<ScopedJoinHandle<'s, ()>>,
}

impl Dealer<'_, '_, '_> {
    fn deal_games(&mut self) -> Flow {
        if self.games.is_empty() { Flow::Continue(()) } else { self.desk.deal(Job::Games(self.games.take())) }
    }

    /// It waits only for its own readers, whose output comes first. Any other may be waiting for this one.
    fn claim_reader(&mut self) -> bool {
        while self.readers.pop_front_if(|reader| reader.is_finished()).is_some() {}
        let free = &self.desk.crew.free_readers;
        while free.try_update(Ordering::Relaxed, Ordering::Relaxed, |free| free.checked_sub(1)).is_err() {
            let Some(earliest) = self.readers.pop_front() else { return false };
            _ = earliest.join();
        }
        true
    }

    /// Gives the part back if there can be no further reader.
    fn start_reader(&mut self, part: Part) -> Result<Flow, Part> {
        if !self.claim_reader() {
            return Err(part);
        }
        let Desk { crew, scope, queue, .. } = self.desk;
        let (lane, end) = crew.lanes.lane();
        let desk = Desk { crew, scope, queue: queue.clone(), lane };
        // The part follows once the thread is there, so that it is not lost if the system has no more threads.
        let (sender, parts) = bounded::<Part>(1);
        let read = move || {
            desk.read(|scanner| parts.recv().map(|part| (part.read)(scanner)));
            desk.crew.free_readers.fetch_add(1, Ordering::Relaxed);
        };
        self.readers.extend(thread::Builder::new().spawn_scoped(scope, read));
        sender.send(part).map_err(|unsent| unsent.0)?;
        Ok(self.desk.lane.send(Item::Lane(end), || ()))
    }
}

impl Visitor for Dealer<'_, '_, '_> {
    fn game(&mut self, raw: RawGame<'_>) -> Flow {
        self.games.push(raw);
        if self.games.is_full(self.desk.crew.batch.input_per_job()) { self.deal_games() } else { Flow::Continue(()) }
    }

    fn part(&mut self, part: Part) -> Result<Flow, Part> {
        match self.deal_games() {
            Flow::Continue(()) if part.is_long => self.start_reader(part),
            Flow::Continue(()) => Ok(self.desk.deal(Job::Part(part))),
            stop => Ok(stop),
        }
    }
}
