//! Plays the neutral points as well as both players can, where it matters who gets them.

use super::{DameOrder, Filling, QUICK_READING, is_free};
use crate::go::{ByColor, Color, Point, PointSet, Regions};

/// Larger groups of neutral points are left to the rules of thumb.
const MOST_POINTS: usize = 9;
/// How many lines are played to the end, for each group and first player.
const MOST_LINES: u32 = 100;

/// A group of neutral points whose order decides a defence.
#[derive(Clone, Debug)]
pub struct DameFight {
    pub points: Vec<Point>,
    /// What each player would gain on the line that was chosen by moving first, and by making every move.
    pub if_first: ByColor<i32>,
    pub if_one_sided: ByColor<i32>,
}

impl Filling {
    pub(super) fn play_dame_fights(&mut self, mover: Color) {
        let mut taker = mover;
        for points in self.neutral_groups().into_iter().filter(|points| points.len() <= MOST_POINTS) {
            let zone = (0..3).fold(points.iter().copied().collect::<PointSet>(), |zone, _| zone.surroundings());
            let mut local = Filling { neutral: points.clone(), zone: Some(zone), ..self.clone() };
            let bounds = ByColor::from_fn(|color| local.clone().finished(color, DameOrder::OneSided(color)).lead());
            if bounds[Color::Black] == bounds[Color::White] {
                continue;
            }
            let lines = ByColor::from_fn(|color| local.clone().best_line(color, bounds, &mut { MOST_LINES }));
            // Sente is its owner's privilege. The other groups that are worth a move go by turn.
            let is_even = lines[Color::Black].lead() == lines[Color::White].lead();
            let first = [mover, mover.opponent()].into_iter().find(|&color| is_even || local.sente(color).is_some());
            let first = first.unwrap_or_else(|| {
                taker = taker.opponent();
                taker.opponent()
            });
            let gain = |color: Color, lead: i32| (lead - lines[first].lead()) * color.sign();
            let if_first = ByColor::from_fn(|color| gain(color, lines[color].lead()));
            let if_one_sided = ByColor::from_fn(|color| gain(color, bounds[color]));
            *self = Filling { neutral: std::mem::take(&mut self.neutral), zone: None, ..lines[first].clone() };
            self.dame_fights.push(DameFight { points, if_first, if_one_sided });
        }
    }

    /// The neutral points, joined where they touch or are liberties of a chain that has hardly any others.
    fn neutral_groups(&self) -> Vec<Vec<Point>> {
        let board = &self.board;
        let open: PointSet = self.neutral.iter().copied().filter(|&point| board.is_empty(point)).collect();
        let mut groups = Regions::within(board.size(), open.iter(), |point| open.contains(point)).all;
        for head in board.heads().filter(|&head| self.living.contains(head)) {
            let shared = board.chain(head).collect::<PointSet>().surroundings().intersection(&open);
            if board.liberty_count(head) <= shared.len() as usize + 1 && !shared.is_empty() {
                let touching = groups.extract_if(.., |group| group.iter().any(|&point| shared.contains(point)));
                let joined = touching.flatten().collect();
                groups.push(joined);
            }
        }
        groups
    }

    /// Minimax. `bounds` has the best lead that each player can still get.
    fn best_line(mut self, color: Color, mut bounds: ByColor<i32>, lines_left: &mut u32) -> Filling {
        let is_over = *lines_left == 0 || self.neutral.iter().all(|&point| !self.board.is_empty(point));
        let options = if is_over { Vec::new() } else { self.options(color) };
        if options.is_empty() && !is_over && self.neutral_point(color.opponent()).is_some() {
            return self.best_line(color.opponent(), bounds, lines_left);
        }
        let (mut best, is_better) = (None::<Filling>, |lead: i32, than: i32| (lead - than) * color.sign() > 0);
        for point in options {
            let mut line = self.clone();
            line.play(color, point);
            let line = line.best_line(color.opponent(), bounds, lines_left);
            let lead = line.lead();
            if best.as_ref().is_none_or(|best| is_better(lead, best.lead())) {
                best = Some(line);
            }
            if !is_better(bounds[color], lead) || *lines_left == 0 {
                break;
            } else if is_better(lead, bounds[color.opponent()]) {
                bounds[color.opponent()] = lead;
            }
        }
        best.unwrap_or_else(|| {
            *lines_left = lines_left.saturating_sub(1);
            self.finished(color, DameOrder::SenteFirst)
        })
    }

    /// The answer to a threat, or else the neutral points. The usual choice comes first, and so wins a tie.
    fn options(&mut self, color: Color) -> Vec<Point> {
        if let Some(answer) = self.rescue(color, QUICK_READING) {
            return vec![answer];
        }
        let usual = self.urgent_point(color).or_else(|| self.connection(color));
        let Filling { board, neutral, living, dead, .. } = self;
        let others = neutral.iter().copied().filter(|&point| Some(point) != usual);
        usual.into_iter().chain(others.filter(|&point| is_free(board, living, dead, color, point))).collect()
    }

    /// What the added moves have gained for Black.
    fn lead(&self) -> i32 {
        2 * self.captured_lead - self.defences().map(|(color, _)| color.sign()).sum::<i32>()
    }
}
