//! Goes through a game one line of play at a time. Reading it has found its captures, so no board is needed here.

use super::GameSteps;
use super::timeline::{Moment, Timeline, TimelineMark};
use crate::go::Color;
use crate::record::replay::Removed;
use crate::record::{Action, Forks, Play, Step};

/// Calls `visit` with the main line and then with each variation, and with the mark at which that left the others.
pub(super) fn for_each_line(game: &GameSteps<'_>, mut visit: impl FnMut(&Timeline, TimelineMark)) {
    let timeline = Timeline::new(game.size, game.main_line.len() + game.removed.len());
    let mut walk = Walk { timeline, removed: game.removed, progress: LineProgress::default(), forks: Forks::default() };
    walk.run(game.main_line);
    visit(&walk.timeline, TimelineMark::START);
    for steps in game.variations.chunk_by(|_, next| !matches!(next.action, Action::Resume(_))) {
        if let Action::Resume(fork) = steps[0].action
            && let Some((mark, progress)) = walk.forks.resume(fork)
        {
            walk.timeline.rewind(mark);
            walk.progress = progress;
            walk.run(steps);
            visit(&walk.timeline, mark);
        }
    }
}

/// How far a line of play has come.
#[derive(Clone, Copy, Default)]
struct LineProgress {
    number: u32,
    /// Setup makes one position when it is whole, which is at the next move or fork.
    is_setting_up: bool,
    /// Who is to play by PL, and after which move it says so.
    stated: Option<(Color, u32)>,
}

impl LineProgress {
    /// After setup it is the turn of whoever the record names, or else of whoever moves in the steps `ahead`.
    fn after_setup(&self, ahead: &[Step]) -> Option<Color> {
        if let Some((color, _)) = self.stated.filter(|&(_, number)| number == self.number) {
            return Some(color);
        }
        match ahead.iter().find(|step| step.action != Action::Fork)?.action {
            Action::Move(color, _) | Action::Turn(color) => Some(color),
            _ => None,
        }
    }
}

struct Walk<'a> {
    timeline: Timeline,
    /// The stones that the moves still to come take off.
    removed: &'a [Removed],
    progress: LineProgress,
    forks: Forks<(TimelineMark, LineProgress)>,
}

impl Walk<'_> {
    fn run(&mut self, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            match step.action {
                Action::Move(color, played) => self.play(color, played, step.offset),
                Action::Set(stone, area) => {
                    if !self.progress.is_setting_up {
                        self.progress.is_setting_up = true;
                        self.timeline.begin(Moment { number: self.progress.number, mover: None, to_play: None });
                    }
                    self.timeline.now().to_play = self.progress.after_setup(&steps[index + 1..]);
                    for point in area.points() {
                        if self.timeline.stone(point) != stone {
                            self.timeline.set(point, stone, false);
                        }
                    }
                }
                Action::Fork => {
                    self.progress.is_setting_up = false;
                    self.forks.open((self.timeline.mark(), self.progress));
                }
                Action::Turn(color) => self.progress.stated = Some((color, self.progress.number)),
                Action::Resume(_) => {}
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, color: Color, played: Play, offset: u32) {
        self.progress.number += 1;
        self.progress.is_setting_up = false;
        self.timeline.begin(Moment {
            number: self.progress.number,
            mover: Some(color),
            to_play: Some(color.opponent()),
        });
        let Play::Stone(point) = played else { return };
        self.timeline.set(point, Some(color), true);
        while let [stone, rest @ ..] = self.removed
            && stone.offset == offset
        {
            self.removed = rest;
            self.timeline.set(stone.point, None, false);
        }
    }
}
