//! Reads out whether stones can be captured.
//!
//! The attacker wins by taking any of the stones to be kept, so double ataris and shortages of
//! liberties are found along with ladders and nets. The search is bounded by moves, not by time,
//! so its answer is the same on every run.

use arrayvec::ArrayVec;

use crate::go::{Color, Point, PointSet, Sandbox};

const MOST_DEPTH: u32 = 24;

/// One stone of each chain in the fight.
type Targets = ArrayVec<Point, 6>;
type Moves = ArrayVec<Point, 16>;

fn offer(moves: &mut Moves, point: Point) {
    if !moves.contains(&point) {
        _ = moves.try_push(point);
    }
}

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many moves that are not atari the attacker may make in one line.
    pub quiet_moves: u32,
    pub most_moves: u32,
}

pub struct Fight<'a> {
    defender: Color,
    /// The stones whose capture counts.
    kept: &'a PointSet,
    moves_left: u32,
}

impl Fight<'_> {
    /// The attacker's first move of a line that captures the chain at `stone`, or a kept one near it.
    pub fn threat(board: &mut Sandbox, stone: Point, kept: &PointSet, effort: Effort) -> Option<Point> {
        let mut fight = Fight { defender: board.stone(stone)?, kept, moves_left: effort.most_moves };
        fight.attack(board, &[stone].into_iter().collect(), effort.quiet_moves, 0)
    }

    /// Whether the chain at `stone` survives if its owner moves first.
    pub fn can_escape(board: &mut Sandbox, stone: Point, kept: &PointSet, effort: Effort) -> bool {
        board.stone(stone).is_some_and(|defender| {
            let mut fight = Fight { defender, kept, moves_left: effort.most_moves };
            fight.defend(board, &[stone].into_iter().collect(), None, effort.quiet_moves, 0)
        })
    }

    fn attack(&mut self, board: &mut Sandbox, targets: &Targets, quiet_moves: u32, depth: u32) -> Option<Point> {
        let attacker = self.defender.opponent();
        for &target in targets {
            if board.liberty_count(target) == 1 {
                let point = board.last_liberty(target);
                let taken = board.length(target);
                // A snapback takes back more than was taken.
                let is_safe = |board: &mut Sandbox| board.liberty_count(point) > 1 || board.length(point) <= taken;
                let ko = board.ko.take_if(|_| depth == 0);
                // Most captures leave a second liberty or a lone stone, and need not be played to see it.
                let is_plainly_safe = board.holds(target, self.defender)
                    && (board.empty_neighbours(point) > 0
                        || !point.around().into_iter().any(|next| board.holds(next, attacker)));
                let succeeds = match is_plainly_safe {
                    true => board.is_legal(attacker, point),
                    false => board.after(attacker, point, is_safe) == Some(true),
                };
                board.ko = board.ko.or(ko);
                if succeeds {
                    return Some(point);
                }
            }
        }
        if depth >= MOST_DEPTH {
            return None;
        }
        let (forcing, quiet) = self.attacking_moves(board, targets, quiet_moves > 0);
        let lines = forcing.iter().map(|&point| (point, quiet_moves));
        let quiet = quiet.iter().filter(|point| !forcing.contains(point)).map(|&point| (point, quiet_moves - 1));
        for (point, quiet_moves) in lines.chain(quiet) {
            self.moves_left = self.moves_left.checked_sub(1)?;
            let wins = board.after(attacker, point, |board| {
                let targets = self.widened(board, targets, point);
                targets.iter().any(|&target| !board.holds(target, self.defender)) && board.liberty_count(point) > 1
                    || !self.defend(board, &self.standing(board, targets), Some(point), quiet_moves, depth + 1)
            });
            if wins == Some(true) {
                return Some(point);
            }
        }
        None
    }

    /// The ataris, and the moves that prepare one.
    fn attacking_moves(&self, board: &Sandbox, targets: &Targets, with_quiet: bool) -> (Moves, Moves) {
        let attacker = self.defender.opponent();
        let mut forcing = Moves::new();
        let mut quiet = Moves::new();
        for &target in targets {
            match board.liberty_count(target) {
                2 => board.liberties(target).into_iter().for_each(|liberty| offer(&mut forcing, liberty)),
                3 if with_quiet => {
                    let safe =
                        board.liberties(target).into_iter().filter(|&liberty| !board.is_self_atari(attacker, liberty));
                    safe.for_each(|liberty| offer(&mut quiet, liberty));
                }
                _ => {}
            }
        }
        for &target in targets.iter().filter(|&&target| with_quiet && board.liberty_count(target) == 2) {
            // Nets, and approach moves where the liberty itself cannot be filled.
            for liberty in board.liberties(target) {
                let is_useful = board.empty_neighbours(liberty) > 1 || board.is_self_atari(attacker, liberty);
                for next in liberty.around().into_iter().filter(|_| is_useful) {
                    if board.is_empty(next) && !board.is_self_atari(attacker, next) {
                        offer(&mut quiet, next);
                    } else if board.holds(next, attacker) && board.liberty_count(next) <= 2 {
                        board.liberties(next).into_iter().for_each(|point| offer(&mut quiet, point));
                    }
                }
            }
        }
        forcing.sort_by_key(|&point| std::cmp::Reverse(board.empty_neighbours(point)));
        (forcing, quiet)
    }

    fn defend(
        &mut self,
        board: &mut Sandbox,
        targets: &Targets,
        last: Option<Point>,
        quiet_moves: u32,
        depth: u32,
    ) -> bool {
        let Some(&weakest) = targets.iter().min_by_key(|&&target| board.liberty_count(target)) else { return true };
        if board.liberty_count(weakest) > 2 + usize::from(quiet_moves > 0) {
            return true;
        }
        for point in self.defending_moves(board, targets, weakest, last) {
            let Some(moves_left) = self.moves_left.checked_sub(1) else { return true };
            self.moves_left = moves_left;
            let holds = board.after(self.defender, point, |board| {
                // A ko is as good as a loss: a finished game has none left.
                let ko = board.ko.take();
                let is_endless = ko.is_some() && depth > 4;
                is_endless || self.attack(board, &self.widened(board, targets, point), quiet_moves, depth + 1).is_none()
            });
            if holds == Some(true) {
                return true;
            }
        }
        // In seki, and against a snapback, the answer is to do nothing.
        self.attack(board, targets, 0, MOST_DEPTH.saturating_sub(4).max(depth + 1)).is_none()
            && (quiet_moves == 0 || self.attack(board, targets, quiet_moves, depth + 1).is_none())
    }

    fn defending_moves(&self, board: &Sandbox, targets: &Targets, weakest: Point, last: Option<Point>) -> Moves {
        let attacker = self.defender.opponent();
        let mut moves = Moves::new();
        let mut ataris = Moves::new();
        let in_atari = board.liberty_count(weakest) == 1;
        let mut threaten = |enemy: Point| match board.liberty_count(enemy) {
            1 => offer(&mut moves, board.last_liberty(enemy)),
            2 if !in_atari => board.liberties(enemy).into_iter().for_each(|liberty| offer(&mut ataris, liberty)),
            _ => {}
        };
        last.into_iter().for_each(&mut threaten);
        let most_liberties = if in_atari { 1 } else { 2 };
        for stone in board.chain(weakest) {
            for next in stone.around() {
                if board.holds(next, attacker) & (board.liberty_count(next) <= most_liberties) {
                    threaten(next);
                }
            }
        }
        let liberties = board.liberties(weakest);
        let mut consider = |point: Point| {
            let is_sacrifice = || !in_atari && board.empty_neighbours(point) == 1 && !liberties.contains(&point);
            if !moves.contains(&point) && (!board.is_self_atari(self.defender, point) || is_sacrifice()) {
                offer(&mut moves, point);
            }
        };
        ataris.into_iter().for_each(&mut consider);
        liberties.iter().copied().for_each(&mut consider);
        if in_atari {
            return moves;
        }
        for &other in targets.iter().filter(|&&target| board.liberty_count(target) == 2).chain(&last) {
            board.liberties(other).into_iter().for_each(&mut consider);
        }
        for liberty in &liberties {
            liberty.around().into_iter().filter(|&next| board.is_empty(next)).for_each(&mut consider);
        }
        moves
    }

    /// The targets that still matter after a move at `point`, with the kept chains next to it.
    fn widened(&self, board: &Sandbox, targets: &Targets, point: Point) -> Targets {
        let mut widened = Targets::new();
        let near =
            point.around().into_iter().filter(|&next| self.kept.contains(next) && board.holds(next, self.defender));
        for stone in targets.iter().copied().chain(near) {
            let is_new = || widened.iter().all(|&known| board.head(known) != board.head(stone));
            if !board.holds(stone, self.defender) || board.liberty_count(stone) <= 3 && is_new() {
                _ = widened.try_push(stone);
            }
        }
        widened
    }

    fn standing(&self, board: &Sandbox, mut targets: Targets) -> Targets {
        targets.retain(|target| board.holds(*target, self.defender));
        targets
    }
}
