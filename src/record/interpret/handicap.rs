//! The five ways to record a handicap: as AB in the root, as setup after it, as Black moves, as
//! Black moves that White answers with passes, and as HA alone.

use super::prose::{self, pattern};
use super::{Action, Habits, HeaderProperties, Play, Step, first_move};
use crate::go::handicap::HandicapLayout;
use crate::go::{Board, ByColor, Color, Point, PointSet, Size};
use crate::record::diagnostic::{Code, Findings};
use crate::record::sgf::{Id, Property, value};

#[derive(Clone, Debug, Default)]
pub struct Handicap {
    /// The stones really placed.
    pub stones: u32,
    /// The number that compensation is paid for.
    pub compensated: u32,
    /// What HA says.
    pub stated: Option<u32>,
    /// How many of the first moves are really the handicap, White's passes included.
    pub as_moves: usize,
    /// Those moves, if White passes between them and there is no HA to announce them.
    pub between_passes: Vec<Point>,
    /// The stones that HA announces and the record leaves out.
    pub implied: Vec<Point>,
}

/// Turns the handicap into setup steps.
pub(super) fn resolve(
    header: &HeaderProperties<'_>,
    size: Size,
    habits: &Habits,
    steps: &mut Vec<Step>,
    main_line_len: usize,
    findings: &mut Findings,
) -> Handicap {
    let property = header.get(Id::HA);
    let stated = property.and_then(|property| stated(property, findings));
    let announced = stated.filter(|&stones| stones >= 2);
    let mut handicap = Handicap { stated, ..Handicap::default() };
    let main_line = &mut steps[..main_line_len];
    let (setup, play) = main_line.split_at_mut(first_move(main_line));
    let is_set_up = has_setup(setup);
    let (placed, taken) = setup_stones(setup);
    let white_starts = matches!(play.first(), Some(Step { action: Action::Move(Color::White, _), .. }));

    let opening = opening_stones(play, announced, taken);
    let played = opening.len() as u32;
    let is_handicap = match announced {
        _ if placed[Color::White] > 0 || is_split_by_setup(play, &opening) => false,
        Some(stones) if placed[Color::Black] > 0 => played > 0 && placed[Color::Black] + played == stones,
        Some(_) => played >= 2,
        None => {
            placed[Color::Black] == 0 && played >= 2 && is_unannounced_handicap(header, habits, size, play, &opening)
        }
    };
    if let Some(&(last, _)) = opening.last().filter(|_| is_handicap) {
        findings.add(
            Code::HandicapAsMoves,
            play[0].offset,
            format_args!("the first {played} Black moves are the handicap"),
        );
        for step in &mut play[..=last] {
            let Action::Move(_, played) = step.action else { continue };
            handicap.as_moves += 1;
            step.action = match played {
                Play::Stone(point) => Action::Set(Some(Color::Black), point.into()),
                _ => Action::Turn(Color::White),
            };
        }
        if announced.is_none() && handicap.as_moves > opening.len() {
            handicap.between_passes = opening.iter().map(|&(_, point)| point).collect();
        }
        // More setup may follow them.
        handicap.stones = setup_stones(&main_line[..first_move(main_line)]).0[Color::Black];
    } else if announced.is_some() || placed[Color::White] == 0 && white_starts {
        // Among White stones, only as many as HA says are the handicap; the rest are a position from later on.
        handicap.stones = announced
            .filter(|_| placed[Color::White] > 0)
            .map_or(placed[Color::Black], |stones| stones.min(placed[Color::Black]));
    }

    let Some(property) = property else { return Handicap { compensated: compensated(&handicap, habits), ..handicap } };
    let (at, stones) = (
        property.offset,
        if placed[Color::White] > 0 && announced.is_some() { placed[Color::Black] } else { handicap.stones },
    );
    let implied = announced.filter(|_| !is_set_up && white_starts);
    if let Some(points) = implied.and_then(|count| implied_stones(count, size, habits, main_line)) {
        let names: Vec<_> = points.iter().map(|&point| size.name(point)).collect();
        findings.add(
            Code::ImpliedHandicap,
            at,
            format_args!("{property} places no stones; assumed at {}", names.join(" ")),
        );
        let set = |&point: &Point| Step { offset: 0, action: Action::Set(Some(Color::Black), point.into()) };
        steps.splice(..0, points.iter().map(set));
        handicap.stones = points.len() as u32;
        handicap.implied = points;
    } else if stated == Some(1) && stones <= 1 {
        let reading = if stones == 0 { "a game without handicap stones" } else { "one handicap stone, not a move" };
        findings.add(Code::HandicapOne, at, format_args!("{property} is read as {reading}"));
    } else if stated.is_some_and(|stated| stated != stones)
        && (announced.is_some() || stones >= 2 && handicap.as_moves == 0)
    {
        findings.add(
            Code::HandicapMismatch,
            at,
            format_args!("{property}, but Black has {stones} before the first move"),
        );
    }
    Handicap { compensated: compensated(&handicap, habits), ..handicap }
}

fn has_setup(steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step.action, Action::Set(..)))
}

fn compensated(handicap: &Handicap, habits: &Habits) -> u32 {
    match (handicap.stated, handicap.stones) {
        (Some(stated @ 2..), 1..) => stated,
        (Some(1), 0) | (_, 1) => u32::from(habits.compensates_one_stone),
        (_, stones @ 2..) => stones,
        _ => 0,
    }
}

fn stated(property: Property<'_>, findings: &mut Findings) -> Option<u32> {
    let is_possible = |&stones: &u32| stones <= u32::from(Size::MAX).pow(2);
    if let Some(stones) =
        property.value().parse().ok().filter(|stones| is_possible(stones) && value::is_number(property.value()))
    {
        return Some(stones);
    }
    // Chinese collections give the terms of the match here, and then those of this game.
    let text = prose::plain(property.value());
    let stones = match pattern!(r"^(\d+)(?:\.0+)?$|(\d+) ?(?:子|점|stones?)\D*$").captures(&text) {
        Some(parts) => {
            parts.get(1).or(parts.get(2)).and_then(|number| number.as_str().parse().ok()).filter(is_possible)
        }
        None => pattern!("先|호선|정선|^even$|^none$").is_match(&text).then_some(0),
    };
    match stones {
        Some(stones) => {
            findings.add(Code::NonstandardValue, property.offset, format_args!("{property} is read as {stones}"))
        }
        None => findings.add(Code::BadValue, property.offset, format_args!("{property} is not a number of stones")),
    }
    stones
}

/// How many stones each player has after the setup, and the points that they take.
fn setup_stones(setup: &[Step]) -> (ByColor<u32>, PointSet) {
    // The last step that covers a point decides it.
    let mut covered = PointSet::default();
    let mut stones = ByColor::default();
    let mut taken = PointSet::default();
    for step in setup.iter().rev() {
        let Action::Set(stone, area) = step.action else { continue };
        for point in area.points().filter(|&point| covered.insert(point)) {
            if let Some(color) = stone {
                stones[color] += 1;
                taken.insert(point);
            }
        }
    }
    (stones, taken)
}

/// The Black stones before White's first, with their indices. White may pass between them, up to as many as are announced.
fn opening_stones(play: &[Step], announced: Option<u32>, mut taken: PointSet) -> Vec<(usize, Point)> {
    let mut stones: Vec<(usize, Point)> = Vec::new();
    if matches!(play.get(1), Some(Step { action: Action::Move(Color::White, Play::Stone(_)), .. }))
        && announced.is_none()
    {
        return stones;
    }
    for (index, step) in play.iter().enumerate() {
        match step.action {
            Action::Move(Color::Black, Play::Stone(point)) if taken.insert(point) => stones.push((index, point)),
            Action::Move(Color::White, Play::Pass)
                if (1..announced.unwrap_or(u32::MAX)).contains(&(stones.len() as u32)) => {}
            Action::Fork | Action::Turn(_) => {}
            _ => break,
        }
    }
    stones
}

/// Where setup comes between Black's first moves, nothing says which of them the handicap ends with.
fn is_split_by_setup(play: &[Step], opening: &[(usize, Point)]) -> bool {
    let after = opening.last().map_or(&[][..], |&(last, _)| &play[last + 1..]);
    let (between, rest) = after.split_at(first_move(after));
    matches!(rest.first(), Some(Step { action: Action::Move(Color::Black, _), .. })) && has_setup(between)
}

/// Without HA, two Black moves in a row may as well be a slip. Fox and star points make it a handicap.
fn is_unannounced_handicap(
    header: &HeaderProperties<'_>,
    habits: &Habits,
    size: Size,
    play: &[Step],
    opening: &[(usize, Point)],
) -> bool {
    let stars = [9, 4].into_iter().find_map(|count| HandicapLayout::GTP.stones(size, count)).unwrap_or_default();
    let white_answers = play.iter().any(|step| matches!(step.action, Action::Move(Color::White, Play::Stone(_))));
    let last = opening.last().map_or(0, |&(last, _)| last);
    let has_passes = play[..last].iter().any(|step| matches!(step.action, Action::Move(_, Play::Pass)));
    // In an even game White may pass once to give a start, and a program that is still learning passes at any time.
    let has_komi = || value::hundredths(&header.text(Id::KM)).is_some_and(|hundredths| hundredths > 100);
    let is_meant = white_answers && !(has_passes && (habits.is_self_play || opening.len() == 2 && has_komi()));
    habits.plays_handicap_as_moves && !has_passes || is_meant && opening.iter().all(|(_, point)| stars.contains(point))
}

/// The star points for `count` stones, in the layout under which the game replays.
fn implied_stones(count: u32, size: Size, habits: &Habits, play: &[Step]) -> Option<Vec<Point>> {
    let usual = HandicapLayout { sides_top_bottom: habits.has_old_handicap_layout, ..HandicapLayout::GTP };
    if !matches!(count, 3 | 6 | 7) {
        return usual.stones(size, count);
    }
    let illegal_moves = |stones: &Vec<Point>| {
        let mut board = Board::new(size);
        stones.iter().for_each(|&stone| board.set(stone, Some(Color::Black)));
        let is_illegal = |step: &&Step| match step.action {
            Action::Move(color, Play::Stone(point)) => !board.is_empty(point) || board.play(color, point).lost > 0,
            _ => false,
        };
        play.iter().filter(is_illegal).count()
    };
    [usual, usual.alternative()].into_iter().filter_map(|layout| layout.stones(size, count)).min_by_key(illegal_moves)
}
