//! The one way to follow a record's steps through its variations.

use super::{Action, Step};

/// The forks that are open, each with what a walk through the steps must restore to go on from there.
#[derive(Clone, Debug)]
pub struct Forks<State>(Vec<State>);

impl<State> Default for Forks<State> {
    fn default() -> Forks<State> {
        Forks(Vec::new())
    }
}

impl<State: Copy> Forks<State> {
    /// For an [`Action::Fork`].
    pub fn open(&mut self, state: State) {
        self.0.push(state);
    }

    /// For an [`Action::Resume`]: closes the later forks, and gives the state at this one.
    pub fn resume(&mut self, fork: u32) -> Option<State> {
        let state = *self.0.get(fork as usize)?;
        self.keep_first(fork as usize + 1);
        Some(state)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn keep_first(&mut self, count: usize) {
        self.0.truncate(count);
    }
}

/// The setup and the moves of the line that the last of these steps is in.
pub fn line_through<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<Action> {
    let mut line = Vec::new();
    let mut forks = Forks::default();
    for step in steps {
        match step.action {
            Action::Fork => forks.open(line.len()),
            Action::Resume(fork) => line.truncate(forks.resume(fork).unwrap_or(line.len())),
            action => line.push(action),
        }
    }
    line
}
