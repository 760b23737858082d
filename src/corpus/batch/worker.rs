//! What one thread does with its games.

use std::any::Any;

use super::{Batch, Deliver, MANY_GAMES, RunTotals};
use crate::corpus::Admission;
use crate::corpus::input::{Flow, JOB_BYTES};
use crate::game::{GameReader, GameView};
use crate::record::raw::{Content, RawGame};

/// What a command wants done with each game.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub new_output: fn() -> Box<dyn Any + Send>,
    pub admit: &'a (dyn Fn(&GameView<'_>) -> Admission + Sync),
    pub per_game: &'a (dyn Fn(&GameView<'_>, Admission, &mut dyn Any) + Sync),
}

/// What some games in a row have produced.
pub struct Portion {
    pub output: Box<dyn Any + Send>,
    pub totals: RunTotals,
    /// Each fault of an archive, after the name of the archive or its member.
    pub damage: Vec<(String, String)>,
    /// About what the output takes.
    pub output_bytes: usize,
    /// Of the games' text.
    bytes: usize,
}

impl Task<'_> {
    fn new_portion(self) -> Portion {
        Portion {
            output: (self.new_output)(),
            totals: RunTotals::default(),
            damage: Vec::new(),
            output_bytes: 0,
            bytes: 0,
        }
    }
}

/// Reads games and passes their output on in portions.
pub struct Worker<'a> {
    batch: &'a Batch,
    task: Task<'a>,
    reader: GameReader<'a>,
    pending: Portion,
}

impl<'a> Worker<'a> {
    pub fn new(batch: &'a Batch, task: Task<'a>) -> Self {
        let reader = GameReader::new(batch.described_from, batch.extra_check.as_deref().map(|check| check as _));
        let reader = reader.knowing(batch.known_ends.as_deref().map(|ends| ends as _));
        Worker { batch, task, reader, pending: task.new_portion() }
    }

    pub fn read(&mut self, raw: RawGame<'_>, deliver: Deliver<'_>) -> Flow {
        if let Content::Fault(fault) = raw.content
            && raw.content.is_archive_fault()
        {
            self.pending.damage.push((raw.source.name.clone(), fault.message.clone()));
        }
        if self.batch.shard.is_none_or(|shard| shard.holds(raw)) {
            self.add(raw);
        } else {
            self.pending.totals.in_other_shards += 1;
        }
        let Portion { totals, bytes, .. } = &self.pending;
        let is_full = totals.games >= self.batch.games_per_job as u64
            || totals.in_other_shards >= MANY_GAMES as u64
            || *bytes >= JOB_BYTES;
        if is_full { self.flush(deliver) } else { Flow::Continue(()) }
    }

    fn add(&mut self, raw: RawGame<'_>) {
        let pending = &mut self.pending;
        self.reader.read(raw, &self.batch.profiles.for_file(&raw.source.name), |game| {
            pending.totals.games += 1;
            pending.totals.unreadable += u64::from(game.content.is_none());
            pending.totals.with_lost_parts += u64::from(game.has_lost_part());
            pending.bytes += game.text.len();
            pending.output_bytes += (self.batch.output_bytes)(game);
            let admission = (self.task.admit)(game);
            if let Admission::Filtered(_) = admission {
                pending.totals.filtered += 1;
                pending.totals.filtered_unreadable += u64::from(game.content.is_none());
            }
            pending.totals.duplicates += u64::from(admission == Admission::Duplicate);
            (self.task.per_game)(game, admission, &mut *pending.output);
        });
    }

    pub fn flush(&mut self, deliver: Deliver<'_>) -> Flow {
        if self.pending.totals.in_all_shards() == 0 {
            return Flow::Continue(());
        }
        deliver(std::mem::replace(&mut self.pending, self.task.new_portion()))
    }
}
