//! What counts, once the dead stones are known.
//!
//! The approach follows David Wu's goscorer: a group whose eyes add up to fewer than two is in seki,
//! and an eye point that a chain must fill to reach a real eye is false. Neutral points need not be filled.

use super::regions::Regions;
use super::tally::Tally;
use crate::go::{ByColor, Color, Grid, Point, PointSet, Position, Size, Tax};

/// What a point without a living stone is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    /// Also stands under living stones.
    #[default]
    Neutral,
    Territory(Color),
    SekiEye(Color),
    /// Its owner will have to fill it.
    FalseEye(Color),
}

impl Ground {
    pub fn surrounded_by(self) -> Option<Color> {
        match self {
            Ground::Neutral => None,
            Ground::Territory(color) | Ground::SekiEye(color) | Ground::FalseEye(color) => Some(color),
        }
    }
}

/// A final position, read point by point.
#[derive(Clone, Debug)]
pub struct Survey {
    pub living: Position,
    pub ground: Grid<Ground>,
    /// The living stones that are in seki.
    pub seki: PointSet,
    dead: ByColor<u32>,
    /// The groups that have two eyes.
    groups: ByColor<u32>,
}

/// For each point without a living stone, the one colour that borders its region.
pub fn surrounded(living: &Position) -> (Regions, Grid<Option<Color>>) {
    let size = living.size();
    let (spaces, mut owners) = (Regions::of(size, |point| living[point].is_none()), Grid::new(size, None));
    for space in &spaces.all {
        let mut borders = space.iter().flat_map(|point| point.around()).filter_map(|next| living[next]);
        let owner = borders.next().filter(|&first| borders.all(|other| other == first));
        space.iter().for_each(|&point| owners[point] = owner);
    }
    (spaces, owners)
}

pub fn without(position: &Position, dead: &PointSet) -> Position {
    Position::from_fn(position.size(), |point| position[point].filter(|_| !dead.contains(point)))
}

impl Survey {
    pub fn new(position: &Position, dead: &PointSet) -> Survey {
        let (size, living) = (position.size(), without(position, dead));
        let (spaces, owners) = surrounded(&living);
        let mut survey = Survey {
            ground: Grid::from_fn(size, |point| owners[point].map_or(Ground::Neutral, Ground::Territory)),
            seki: PointSet::default(),
            dead: ByColor::from_fn(|color| dead.iter().filter(|&point| position[point] == Some(color)).count() as u32),
            groups: ByColor::default(),
            living: living.clone(),
        };
        for color in Color::BOTH {
            Side::new(color, position, &living, &spaces, &owners).judge(&mut survey);
        }
        survey
    }

    /// `captures` are the stones taken in play.
    pub fn tally(&self, captures: ByColor<u32>, tax: Tax) -> Tally {
        let count =
            |holds: &dyn Fn(Point) -> bool| self.living.size().points().filter(|&point| holds(point)).count() as u32;
        let ground = |wanted: Ground| count(&|point| self.ground[point] == wanted);
        let seki_eyes = ByColor::from_fn(|color| ground(Ground::SekiEye(color)));
        let owed = ByColor::from_fn(|color| if tax == Tax::Groups { 2 * self.groups[color] } else { 0 });
        let territory = ByColor::from_fn(|color| {
            (ground(Ground::Territory(color)) + if tax == Tax::None { seki_eyes[color] } else { 0 })
                .saturating_sub(owed[color])
        });
        Tally {
            territory,
            prisoners: ByColor::from_fn(|color| captures[color] + self.dead[color.opponent()]),
            area: ByColor::from_fn(|color| {
                let held = count(&|point| self.living[point].or(self.ground[point].surrounded_by()) == Some(color));
                (held - if tax == Tax::Groups { seki_eyes[color] } else { 0 }).saturating_sub(owed[color])
            }),
        }
    }
}

/// One player's stones and eyes.
struct Side<'a> {
    color: Color,
    size: Size,
    position: &'a Position,
    living: &'a Position,
    spaces: &'a Regions,
    owners: &'a Grid<Option<Color>>,
    /// Chains, joined through the neutral points where they could connect.
    bodies: Regions,
}

impl<'a> Side<'a> {
    fn new(
        color: Color,
        position: &'a Position,
        living: &'a Position,
        spaces: &'a Regions,
        owners: &'a Grid<Option<Color>>,
    ) -> Side<'a> {
        let size = position.size();
        let bodies = Regions::of(size, |point| {
            living[point] == Some(color) || living[point].is_none() && owners[point].is_none()
        });
        Side { color, size, position, living, spaces, owners, bodies }
    }

    fn is_eye_space(&self, point: Point) -> bool {
        self.owners[point] == Some(self.color)
    }

    fn judge(&self, survey: &mut Survey) {
        let eye_points = || self.size.points().filter(|&point| self.is_eye_space(point));
        let false_points: PointSet = eye_points().filter(|&point| self.is_cut_at(point, &|_| false)).collect();
        let values: Vec<_> = self
            .spaces
            .all
            .iter()
            .map(|space| if self.is_eye_space(space[0]) { self.eye_value(space, &false_points) } else { 0 })
            .collect();
        let is_real_eye = |point: Point| self.spaces.index(point).is_some_and(|space| values[space] > 0);
        for point in false_points.iter().filter(|&point| self.is_cut_at(point, &is_real_eye)) {
            survey.ground[point] = Ground::FalseEye(self.color);
            // A stone thrown in next to it must be taken, which leaves the same false eye.
            if self.position[point].is_some() {
                let beside = self
                    .size
                    .neighbours(point)
                    .filter(|&next| self.position[next].is_none() && self.spaces.at(point).len() == 2);
                beside
                    .filter(|&next| false_points.contains(next))
                    .for_each(|next| survey.ground[next] = Ground::FalseEye(self.color));
            }
        }
        let groups = Regions::of(self.size, |point| self.is_eye_space(point) || self.is_passable(point));
        for group in groups.all.iter().filter(|group| group.iter().any(|&point| self.living[point].is_some())) {
            let spaces = group
                .iter()
                .filter_map(|&point| self.spaces.index(point).filter(|&space| self.spaces.all[space][0] == point));
            let has_neutral = || {
                group
                    .iter()
                    .flat_map(|&point| self.size.neighbours(point))
                    .any(|next| self.living[next].or(self.owners[next]).is_none())
            };
            if spaces.map(|space| values[space]).sum::<u32>() >= 2 || !has_neutral() {
                survey.groups[self.color] += 1;
                continue;
            }
            for &point in group {
                if self.living[point].is_some() {
                    survey.seki.insert(point);
                } else if survey.ground[point] == Ground::Territory(self.color) {
                    survey.ground[point] = Ground::SekiEye(self.color);
                }
            }
        }
    }

    /// Own stones, and the neutral points that they could connect through.
    fn is_passable(&self, point: Point) -> bool {
        self.bodies.index(point).is_some()
    }

    /// Whether some body next to the eye point reaches neither its other sides nor a real eye, except through it.
    fn is_cut_at(&self, point: Point, is_real_eye: &dyn Fn(Point) -> bool) -> bool {
        let sides = || self.size.neighbours(point);
        let bodies = || sides().filter_map(|next| self.bodies.index(next));
        if sides().filter(|&next| self.is_eye_space(next)).count() > 1 {
            return false;
        }
        let own_space = self.spaces.index(point);
        let is_alone = |start: Point| {
            let mut seen: PointSet = [point, start].into_iter().collect();
            let mut frontier = vec![start];
            while let Some(at) = frontier.pop() {
                if self.spaces.index(at) != own_space && is_real_eye(at) {
                    return false;
                }
                // The point's own eye space joins nothing: it is the one being doubted.
                let is_bridge = |next: Point| {
                    self.is_passable(next)
                        || self.is_eye_space(next) && (self.spaces.index(next) != own_space || at != point)
                };
                frontier.extend(self.size.neighbours(at).filter(|&next| is_bridge(next) && seen.insert(next)));
            }
            sides().any(|side| !seen.contains(side))
        };
        let is_one_body =
            bodies().all(|body| Some(body) == bodies().next()) && sides().all(|next| !self.is_eye_space(next));
        !is_one_body && sides().filter(|&next| self.living[next].is_some()).any(is_alone)
    }

    /// How many eyes a space is worth to a group that is known not to be dead: 0, 1 or 2.
    fn eye_value(&self, space: &[Point], false_points: &PointSet) -> u32 {
        let real: Vec<_> = space.iter().copied().filter(|&point| !false_points.contains(point)).collect();
        let degree = |point: Point| self.size.neighbours(point).filter(|next| real.contains(next)).count();
        let stones = real.iter().filter(|&&point| self.position[point].is_some()).count();
        let splits = |&point: &Point| {
            let rest = Regions::of(self.size, |other| other != point && real.contains(&other));
            self.position[point].is_none() && rest.all.len() > 1
        };
        match real.len() {
            0 => 0,
            7.. => 2,
            6 if stones < 5 => 2,
            _ if stones >= 4
                && real.iter().all(|&point| degree(point) <= 2)
                && real.iter().any(|&point| degree(point) < 2) =>
            {
                2
            }
            _ => 1 + u32::from(real.iter().filter(|&&point| degree(point) > 1).any(splits)),
        }
    }
}
