//! Shuffles the positions, and cuts them into batches.

use std::rc::Rc;

use fastrand::Rng;

use super::batch::{BatchMaker, GameStretch, Pick};
use super::stretch::Stretch;
use super::{PositionBatch, PositionOptions};
use crate::corpus::RunError;
use crate::go::Size;

type TakeBatch<'a> = &'a mut dyn FnMut(PositionBatch) -> Result<(), RunError>;

/// It sees the games in the order of the input, and draws all the random numbers. So threads cannot change the result.
pub struct Order<'a> {
    options: &'a PositionOptions,
    random: Rng,
    /// The positions that wait to be shuffled.
    waiting: Vec<Pick>,
    /// Those of the next batch.
    picked: Vec<Pick>,
    positions: u64,
    maker: BatchMaker<'a>,
    take: TakeBatch<'a>,
}

impl<'a> Order<'a> {
    pub fn new(size: Size, options: &'a PositionOptions, take: TakeBatch<'a>) -> Order<'a> {
        Order {
            options,
            random: Rng::with_seed(options.shuffle.unwrap_or(0)),
            waiting: Vec::new(),
            picked: Vec::new(),
            positions: 0,
            maker: BatchMaker::new(size, options),
            take,
        }
    }

    /// `game` is the game's index among those that the corpus takes.
    pub fn add(&mut self, stretch: Stretch, game: u64) -> Result<(), RunError> {
        let length = stretch.choices.len() as u16;
        let source = Rc::new(GameStretch { game, stretch });
        for index in 0..length {
            let new = Pick { source: Rc::clone(&source), index, symmetry: 0 };
            if self.options.shuffle.is_none() {
                self.pick(new)?;
                continue;
            }
            self.waiting.push(new);
            if self.waiting.len() >= self.options.shuffle_buffer.get() {
                self.pick_at_random()?;
            }
        }
        Ok(())
    }

    /// Returns how many positions there were.
    pub fn finish(mut self) -> Result<u64, RunError> {
        while !self.waiting.is_empty() {
            self.pick_at_random()?;
        }
        if !self.picked.is_empty() {
            self.give_batch()?;
        }
        Ok(self.positions)
    }

    fn pick_at_random(&mut self) -> Result<(), RunError> {
        // A `usize` would be drawn differently on a 32-bit machine.
        let index = self.random.u64(..self.waiting.len() as u64);
        let pick = self.waiting.swap_remove(index as usize);
        self.pick(pick)
    }

    fn pick(&mut self, mut pick: Pick) -> Result<(), RunError> {
        // It is drawn even if it is not used, so that turning the positions does not change their order.
        let symmetry = self.random.u8(..self.maker.symmetries());
        if self.options.augments {
            pick.symmetry = symmetry;
        }
        self.picked.push(pick);
        if self.picked.len() == self.options.batch_size.get() { self.give_batch() } else { Ok(()) }
    }

    fn give_batch(&mut self) -> Result<(), RunError> {
        let batch = self.maker.make(&self.picked)?;
        self.positions += self.picked.len() as u64;
        self.picked.clear();
        (self.take)(batch)
    }
}
