//! What counts, once the dead stones are known.

use super::eyes::{Eyes, LooseTerritory};
use super::tally::Tally;
use crate::go::{ByColor, Color, Counting, Grid, Point, PointSet, Regions, Rules, Sandbox, StoneGrid, Tax};

/// What a point without a living stone is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointKind {
    /// Also stands under living stones.
    #[default]
    Neutral,
    Territory(Color),
    SekiEye(Color),
    /// Its owner will have to fill it.
    FalseEye(Color),
}

impl PointKind {
    /// Whose point it is under these rules.
    pub fn scores_for(self, rules: Rules) -> Option<Color> {
        self.surrounded_by().filter(|_| match self {
            PointKind::SekiEye(_) => rules.tax == Tax::None,
            PointKind::FalseEye(_) => rules.counting == Counting::Area,
            _ => true,
        })
    }

    pub fn surrounded_by(self) -> Option<Color> {
        match self {
            PointKind::Neutral => None,
            PointKind::Territory(color) | PointKind::SekiEye(color) | PointKind::FalseEye(color) => Some(color),
        }
    }
}

/// How closely those who counted looked at eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EyeScoring {
    /// As the rules have it.
    ByTheRules,
    /// After two passes: a dead stone is lifted out of a false eye, and the point counts.
    AfterTwoPasses,
    /// Every surrounded point counts, in seki and false eyes too.
    EverySurroundedPoint,
    /// KataGo judges no eyes. To it a group is in seki if it touches a neutral point or has a chain in atari.
    AsKataGo,
}

/// A final position, read point by point.
#[derive(Clone, Debug)]
pub struct TerritoryMap {
    pub living: StoneGrid,
    pub kinds: Grid<PointKind>,
    /// The living stones that are in seki.
    pub seki: PointSet,
    dead: ByColor<u32>,
    /// Those of them that KataGo leaves standing where seki scores nothing, for they are inside a group in seki.
    dead_in_seki: ByColor<PointSet>,
    /// The groups that have two eyes.
    groups: ByColor<u32>,
}

/// For each point without a living stone, the one colour that borders its region.
pub fn surrounded(living: &StoneGrid) -> (Regions, Grid<Option<Color>>) {
    let size = living.size();
    let spaces = Regions::of(size, |point| living[point].is_none());
    let mut owners = Grid::new(size, None);
    for space in &spaces.all {
        let mut touches = ByColor::new(false, false);
        for point in space {
            for next in point.around() {
                Color::BOTH.into_iter().for_each(|color| touches[color] |= living[next] == Some(color));
            }
        }
        let owner = Color::BOTH.into_iter().find(|&color| touches[color] && !touches[color.opponent()]);
        space.iter().for_each(|&point| owners[point] = owner);
    }
    (spaces, owners)
}

pub fn without(position: &StoneGrid, dead: &PointSet) -> StoneGrid {
    StoneGrid::from_fn(position.size(), |point| position[point].filter(|_| !dead.contains(point)))
}

impl TerritoryMap {
    pub fn new(position: &StoneGrid, dead: &PointSet, eye_scoring: EyeScoring) -> TerritoryMap {
        let size = position.size();
        let living = without(position, dead);
        let (_, owners) = surrounded(&living);
        let mut map = TerritoryMap {
            kinds: Grid::from_fn(size, |point| owners[point].map_or(PointKind::Neutral, PointKind::Territory)),
            seki: PointSet::default(),
            dead: ByColor::from_fn(|color| dead.iter().filter(|&point| position[point] == Some(color)).count() as u32),
            dead_in_seki: ByColor::default(),
            groups: ByColor::default(),
            living: living.clone(),
        };
        if eye_scoring == EyeScoring::EverySurroundedPoint {
            return map;
        } else if eye_scoring == EyeScoring::AsKataGo {
            map.mark_seki_as_katago(position);
            return map;
        }
        let loose = LooseTerritory::new(position, &living);
        for color in Color::BOTH {
            let eyes = Eyes::new(color, position, &living, &loose);
            let is_own = |map: &TerritoryMap, point| map.kinds[point] == PointKind::Territory(color);
            for point in eyes.points_to_fill(eye_scoring == EyeScoring::ByTheRules).iter() {
                if is_own(&map, point) {
                    map.kinds[point] = PointKind::FalseEye(color);
                }
            }
            for (group, eye_count) in eyes.groups() {
                map.groups[color] += u32::from(eye_count >= 2);
                for point in group.into_iter().filter(|_| eye_count < 2) {
                    if living[point].is_some() {
                        map.seki.insert(point);
                    } else if is_own(&map, point) {
                        map.kinds[point] = PointKind::SekiEye(color);
                    }
                }
            }
        }
        map
    }

    fn mark_seki_as_katago(&mut self, position: &StoneGrid) {
        let size = position.size();
        let holders = Grid::from_fn(size, |point| self.living[point].or(self.kinds[point].surrounded_by()));
        let board = Sandbox::new(&self.living);
        let makes_seki = |&point: &Point| {
            !board.is_empty(point) && board.liberty_count(point) == 1
                || size.neighbours(point).any(|next| holders[next].is_none())
        };
        for color in Color::BOTH {
            for group in Regions::of(size, |point| holders[point] == Some(color)).all {
                if !group.iter().any(makes_seki) {
                    self.groups[color] += 1;
                    continue;
                }
                for point in group {
                    if self.living[point].is_some() {
                        self.seki.insert(point);
                        continue;
                    }
                    self.kinds[point] = PointKind::SekiEye(color);
                    if let Some(dead) = position[point] {
                        self.dead_in_seki[dead].insert(point);
                    }
                }
            }
        }
    }

    /// Whether a stone at this point stays on the board as a part of a seki.
    pub fn stands_in_seki(&self, point: Point, tax: Tax) -> bool {
        self.seki.contains(point)
            || tax != Tax::None && Color::BOTH.into_iter().any(|color| self.dead_in_seki[color].contains(point))
    }

    /// How many more points of this kind Black has than White.
    pub fn lead_in(&self, kind: fn(Color) -> PointKind) -> i32 {
        let count = |color| self.living.size().points().filter(|&point| self.kinds[point] == kind(color)).count();
        ByColor::from_fn(|color| count(color) as u32).lead()
    }

    /// The empty points between the walls that either player could fill. Those of a seki must stay open.
    pub fn open_neutral_points(&self) -> Vec<Point> {
        let is_neutral = |point| self.living[point].is_none() && self.kinds[point] == PointKind::Neutral;
        let is_in_seki = |point: &Point| point.around().into_iter().any(|next| self.seki.contains(next));
        let regions = Regions::of(self.living.size(), is_neutral).all;
        regions.into_iter().filter(|points| !points.iter().any(is_in_seki)).flatten().collect()
    }

    /// `captures` are the stones taken in play.
    pub fn tally(&self, captures: ByColor<u32>, rules: Rules) -> Tally {
        let tax = rules.tax;
        let count =
            |holds: &dyn Fn(Point) -> bool| self.living.size().points().filter(|&point| holds(point)).count() as u32;
        let kind = |wanted: PointKind| count(&|point| self.kinds[point] == wanted);
        let seki_eyes = ByColor::from_fn(|color| kind(PointKind::SekiEye(color)));
        let owed = ByColor::from_fn(|color| if tax == Tax::Groups { 2 * self.groups[color] } else { 0 });
        let territory = ByColor::from_fn(|color| {
            (kind(PointKind::Territory(color)) + if tax == Tax::None { seki_eyes[color] } else { 0 })
                .saturating_sub(owed[color])
        });
        let spared = |color: Color| if tax == Tax::None { 0 } else { self.dead_in_seki[color].len() };
        // A game that is counted by territory shows the area that it would have under the usual area rules.
        let is_area_taxed = tax == Tax::Groups || tax == Tax::Seki && rules.counting == Counting::Area;
        Tally {
            territory,
            free_stones: ByColor::default(),
            prisoners: ByColor::from_fn(|color| {
                captures[color] + self.dead[color.opponent()] - spared(color.opponent())
            }),
            area: ByColor::from_fn(|color| {
                let held = count(&|point| self.living[point].or(self.kinds[point].surrounded_by()) == Some(color));
                (held - if is_area_taxed { seki_eyes[color] } else { 0 }).saturating_sub(owed[color])
            }),
        }
    }
}
