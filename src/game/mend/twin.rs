//! Takes the repair from a legal record of the same game, which is the best evidence there is.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::change::MoveChange;
use super::line::MainLine;
use super::referee::Referee;
use crate::game::compare::{Stone, Stones, runs};
use crate::go::{Color, Point};
use crate::record::Play;

/// Records that differ in more places than this are not tried place by place.
const MOST_DIFFERENCES: usize = 200;

/// A legal record of the same game.
#[derive(Clone)]
pub struct Twin {
    /// As reports name it.
    pub name: String,
    pub stones: Stones,
}

/// Where a record parts from its twin.
pub struct Differences {
    /// For each place, what would make the record agree there.
    places: Vec<Vec<MoveChange>>,
    /// The last move of the record that the twin reaches.
    reach: u32,
}

/// A move that is no pass. The twin has none that is off the board.
type Placed = (Color, Option<Point>);

impl Differences {
    pub fn between(line: &MainLine, twin: &Twin) -> Option<Differences> {
        let numbered = (1..).zip(&line.moves).filter(|(_, (_, play))| *play != Play::Pass);
        let (numbers, own): (Vec<u32>, Vec<Placed>) =
            numbered.map(|(number, &(color, play))| (number, (color, play.point()))).unzip();
        let played = own.iter().filter_map(|&(color, point)| Some(Stone { color, point: point? })).collect();
        let symmetry = twin.stones.fit_to(&Stones { size: line.size, played })?.symmetry;
        let theirs: Vec<Placed> =
            twin.stones.turned(symmetry).played.iter().map(|stone| (stone.color, Some(stone.point))).collect();

        let mut differences = Differences { places: Vec::new(), reach: u32::MAX };
        for mut run in runs(&own, &theirs) {
            // That one record stops earlier says nothing against the rest of the other.
            if run.first.end == own.len() && run.second.end == theirs.len() {
                let shared = run.first.len().min(run.second.len());
                run.first.end = run.first.start + shared;
                run.second.end = run.second.start + shared;
                differences.reach = numbers.get(run.first.end).map_or(u32::MAX, |next| next - 1);
            }
            differences.add(run.first, &own, &numbers, &theirs[run.second]);
        }
        (differences.places.len() <= MOST_DIFFERENCES).then_some(differences)
    }

    fn add(&mut self, run: Range<usize>, own: &[Placed], numbers: &[u32], theirs: &[Placed]) {
        let paired = own[run.clone()].iter().zip(theirs).take_while(|(own, theirs)| own.0 == theirs.0).count();
        let moved = (run.start..run.start + paired).zip(theirs).filter(|&(index, theirs)| own[index] != *theirs);
        let mut changes: Vec<_> =
            moved.filter_map(|(index, &(_, to))| Some(MoveChange::Move { number: numbers[index], to: to? })).collect();
        let rest = run.start + paired..run.end;
        if rest.is_empty() && paired == theirs.len() {
            return self.places.extend(changes.into_iter().map(|change| vec![change]));
        }
        let Some(&number) = numbers.get(rest.start) else { return };
        let play = |&(_, point): &Placed| point.map_or(Play::Unknown, Play::Stone);
        let mut missing = theirs[paired..].iter().peekable();
        while let Some(first) = missing.next() {
            let answer = missing.next_if(|next| next.0 != first.0).map(play);
            changes.push(MoveChange::Insert { number, color: first.0, play: play(first), answer });
        }
        if !rest.is_empty() {
            changes.push(MoveChange::Remove { first: number, last: numbers[rest.end - 1] });
        }
        self.places.push(changes);
    }

    /// The fewest differences that make the game legal. The rest may be the twin's own slips.
    pub fn repair(&self, referee: &mut Referee<'_>) -> Option<Vec<MoveChange>> {
        let line = referee.game;
        let slips = self.slips(line);
        let changes = |taken: &[usize]| -> Vec<MoveChange> {
            let places = self.places.iter().zip(&slips).filter(|(_, slip)| taken.contains(slip));
            places.flat_map(|(place, _)| place).copied().collect()
        };
        let mut is_legal = |taken: &[usize]| referee.faults(&line.changed(&changes(taken)), |_| true).is_none();
        let mut taken: Vec<_> = slips.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        let enough_alone = taken.iter().copied().filter(|&slip| is_legal(&[slip]));
        if let Some(slip) = enough_alone.min_by_key(|&slip| changes(&[slip]).len()) {
            taken = vec![slip];
        } else if !is_legal(&taken) {
            return None;
        }
        for index in (0..taken.len()).rev() {
            let slip = taken.remove(index);
            if !is_legal(&taken) {
                taken.insert(index, slip);
            }
        }
        // Two slips may share a point by chance. But the captures of one ko are moved together.
        let mut repair = with_swaps(line, changes(&taken));
        for change in repair.clone().into_iter().rev() {
            let mut fewer = repair.clone();
            fewer.retain(|&other| points(line, other) != points(line, change));
            if referee.faults(&line.changed(&fewer), |_| true).is_none() {
                repair = fewer;
            }
        }
        Some(repair)
    }

    /// A number for each place. Places that share a point come from one slip, and have the same.
    fn slips(&self, line: &MainLine) -> Vec<usize> {
        let mut slips: Vec<_> = (0..self.places.len()).collect();
        let mut first_places = HashMap::new();
        for (place, changes) in self.places.iter().enumerate() {
            for point in changes.iter().flat_map(|&change| points(line, change)) {
                let joined = slips[*first_places.entry(point).or_insert(place)];
                let own = slips[place];
                slips.iter_mut().filter(|slip| **slip == own).for_each(|slip| *slip = joined);
            }
        }
        slips
    }

    /// Whether the twin has a move as it is recorded, which the change would alter.
    pub fn contradict(&self, change: MoveChange) -> bool {
        let is_doubted = |number: u32| {
            let covers = |other: &MoveChange| match *other {
                MoveChange::Remove { first, last } => (first..=last).contains(&number),
                other => other.number() == number,
            };
            number > self.reach || self.places.iter().flatten().any(covers)
        };
        match change {
            MoveChange::Swap { first, second } => !is_doubted(first) || !is_doubted(second),
            other => !is_doubted(other.number()),
        }
    }
}

/// The points that a change takes stones from or puts them on.
pub fn points(line: &MainLine, change: MoveChange) -> Vec<Point> {
    match change {
        MoveChange::Move { number, to } => line.play(number).point().into_iter().chain([to]).collect(),
        MoveChange::Swap { first, second } => {
            [first, second].into_iter().filter_map(|at| line.play(at).point()).collect()
        }
        MoveChange::Remove { first, last } => (first..=last).filter_map(|number| line.play(number).point()).collect(),
        other => other.inserted().filter_map(|(_, play)| play.point()).collect(),
    }
}

/// Two moves that each belong on the other's point are one error.
fn with_swaps(line: &MainLine, changes: Vec<MoveChange>) -> Vec<MoveChange> {
    let mut merged: Vec<MoveChange> = Vec::new();
    for change in changes {
        let undoes = |earlier: &&mut MoveChange| match (**earlier, change) {
            (MoveChange::Move { number: first, to: first_to }, MoveChange::Move { number, to }) => {
                line.play(first) == Play::Stone(to) && line.play(number) == Play::Stone(first_to)
            }
            _ => false,
        };
        match merged.iter_mut().find(undoes) {
            Some(earlier) => *earlier = MoveChange::Swap { first: earlier.number(), second: change.number() },
            None => merged.push(change),
        }
    }
    merged
}
