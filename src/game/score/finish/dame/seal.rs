//! Closes the borders that a record leaves open.

use super::{Filling, takes_living};
use crate::game::score::territory::{surrounded, without};
use crate::go::{ByColor, Color, PointSet, Regions};

impl Filling {
    /// Closes the gaps of areas that are plainly one player's, so that they are not filled as neutral.
    pub(super) fn seal(&mut self) {
        let size = self.board.size();
        let (spaces, _) = surrounded(&without(&self.board.position(), &self.dead));
        for space in
            spaces.all.iter().filter(|space| space.len() > 3 && self.owners[space[0]].is_none()).collect::<Vec<_>>()
        {
            let touching = |color: Color| {
                space
                    .iter()
                    .copied()
                    .filter(|point| {
                        point
                            .around()
                            .into_iter()
                            .any(|next| self.board.holds(next, color) && self.living.contains(next))
                    })
                    .collect::<PointSet>()
            };
            let contacts = ByColor::from_fn(touching);
            for color in Color::BOTH {
                let gaps = &contacts[color.opponent()];
                let inner = Regions::within(size, space.iter().copied(), |point| {
                    spaces.index(point) == spaces.index(space[0]) && !gaps.contains(point)
                });
                for area in &inner.all {
                    let wall = area.iter().copied().collect::<PointSet>().surroundings().intersection(gaps);
                    let worth = area.len() + area.iter().filter(|&&point| self.dead.contains(point)).count();
                    if worth > 2 * wall.len() as usize && area.iter().any(|&point| contacts[color].contains(point)) {
                        for point in wall.iter() {
                            if self.board.is_legal(color, point)
                                && !self.board.is_self_atari(color, point)
                                && !takes_living(&self.board, &self.living, color, point)
                            {
                                self.play(color, point);
                            }
                        }
                        area.iter().for_each(|&point| self.owners[point] = Some(color));
                    }
                }
            }
        }
        self.neutral.retain(|&point| self.owners[point].is_none());
    }
}
