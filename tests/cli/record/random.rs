//! Seeded property tests.

use fastrand::Rng;

use crate::support::*;

const SIDE: usize = 3;
type Stones = [u8; SIDE * SIDE];

/// The rules at their plainest: flood fill, and a list of every board.
#[derive(Clone)]
struct Reference {
    /// Each board, who left it, and whether by a stone.
    history: Vec<(Stones, u8, bool)>,
    captures: [usize; 2],
}

fn remove_if_dead(stones: &mut Stones, start: usize) -> usize {
    let (mut chain, mut done) = (vec![start], 0);
    while let Some(&point) = chain.get(done) {
        for next in neighbours(point) {
            if stones[next] == b'.' {
                return 0;
            } else if stones[next] == stones[start] && !chain.contains(&next) {
                chain.push(next);
            }
        }
        done += 1;
    }
    chain.iter().for_each(|&point| stones[point] = b'.');
    chain.len()
}

fn neighbours(point: usize) -> impl Iterator<Item = usize> {
    (0..SIDE * SIDE)
        .filter(move |other| (other / SIDE).abs_diff(point / SIDE) + (other % SIDE).abs_diff(point % SIDE) == 1)
}

impl Reference {
    /// Returns the code of the rule that the move breaks.
    fn play(&mut self, point: Option<usize>, ko: &str, may_suicide: bool) -> Option<&'static str> {
        let (mut stones, last, _) = *self.history.last().unwrap();
        let color = if last == b'B' { b'W' } else { b'B' };
        let Some(point) = point else {
            self.history.push((stones, color, false));
            return None;
        };
        if stones[point] != b'.' {
            return Some("occupied-point");
        }
        stones[point] = color;
        let taken: usize = neighbours(point)
            .map(|next| if stones[next] == last { remove_if_dead(&mut stones, next) } else { 0 })
            .sum();
        let lost = remove_if_dead(&mut stones, point);
        self.captures[usize::from(color == b'W')] += taken;
        self.captures[usize::from(color == b'B')] += lost;
        let forbids = |&(old, left_by, played): &(Stones, u8, bool)| {
            old == stones
                && (ko == "positional"
                    || left_by == color && (ko == "situational" || ko == "natural-situational" && played))
        };
        let is_retake = taken == 1 && self.history.iter().rev().nth(1).is_some_and(|before| before.0 == stones);
        let fault =
            [(is_retake, "ko"), (lost > 0 && !may_suicide, "suicide"), (self.history.iter().any(forbids), "superko")];
        self.history.push((stones, color, true));
        fault.into_iter().find_map(|(is_broken, code)| is_broken.then_some(code))
    }

    /// Plays on until the first fault, or for `most` moves. Returns the nodes, and the fault as `code|move`.
    fn play_line(&mut self, rng: &mut Rng, most: usize, ko: &str, may_suicide: bool) -> (String, Option<String>) {
        let mut nodes = String::new();
        for _ in 0..most {
            let (number, (stones, last, _)) = (self.history.len(), *self.history.last().unwrap());
            let tries = if rng.u8(..40) == 0 { 1 } else { 6 };
            let point = (0..tries).map(|_| rng.usize(..SIDE * SIDE)).find(|&point| stones[point] == b'.' || tries == 1);
            let letters = point.map(|point| {
                [point % SIDE, point / SIDE].map(|at| char::from(b'a' + at as u8)).iter().collect::<String>()
            });
            nodes += &format!(";{}[{}]", if last == b'B' { 'W' } else { 'B' }, letters.unwrap_or_default());
            if let Some(code) = self.play(point, ko, may_suicide) {
                return (nodes, Some(format!("{code}|{number}")));
            }
        }
        (nodes, None)
    }
}

#[test]
fn the_board_agrees_with_a_naive_one_under_every_ko_rule() {
    let mut rng = Rng::with_seed(1);
    for ko in ["simple", "positional", "situational", "natural-situational"] {
        for may_suicide in [false, true] {
            let (mut text, mut faults, mut captures) = (String::new(), Vec::new(), Vec::new());
            for number in 1..=600 {
                let mut trunk = Reference { history: vec![([b'.'; SIDE * SIDE], b'W', false)], captures: [0; 2] };
                let (nodes, fault) = trunk.play_line(&mut rng, 6, ko, may_suicide);
                if fault.is_some() {
                    text += "(;SZ[3])";
                    captures.push(None);
                    continue;
                }
                text += &format!("(;SZ[3]{nodes}");
                for variation in ["", "1", "2"] {
                    let mut branch = trunk.clone();
                    let (nodes, fault) = branch.play_line(&mut rng, 40, ko, may_suicide);
                    text += &format!("({nodes})");
                    let is_playable = fault.as_ref().is_none_or(|fault| !fault.starts_with("occupied"));
                    captures.extend(
                        variation
                            .is_empty()
                            .then(|| is_playable.then(|| format!("{}|{}", branch.captures[0], branch.captures[1]))),
                    );
                    faults.extend(fault.map(|fault| format!("{number}|{variation}|{fault}")));
                }
                text += ")\n";
            }
            let flags = format!(
                "--ko {ko} --suicide {} --ignore play-after-end",
                if may_suicide { "allowed" } else { "forbidden" }
            );
            assert_eq!(table_of(&format!("validate {flags}"), &text, "game variation code move"), faults, "{flags}");
            assert!(
                faults.iter().any(|fault| fault.contains("|ko|"))
                    && (ko == "simple" || faults.iter().any(|fault| fault.contains("superko")))
            );
            let counted = table_of(&format!("export {flags}"), &text, "black_captures white_captures");
            assert!(
                captures
                    .iter()
                    .zip(&counted)
                    .all(|(expected, counted)| expected.as_ref().is_none_or(|expected| expected == counted))
            );
        }
    }
}

#[test]
fn stones_played_are_standing_or_captured() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20 {
        let mut board = Reference { history: vec![([b'.'; SIDE * SIDE], b'W', false)], captures: [0; 2] };
        let (nodes, fault) = board.play_line(&mut rng, 60, "simple", true);
        let nodes = if fault.is_some() { &nodes[..nodes.rfind(';').unwrap()] } else { &nodes };
        let scratch = Scratch::with([("a.sgf", format!("(;SZ[3]{nodes})"))]);
        let row = &scratch.rows("export a.sgf")[0];
        let [moves, passes, black, white] =
            ["moves", "passes", "black_captures", "white_captures"].map(|column| row[column].parse::<usize>().unwrap());
        assert_eq!(
            moves - passes,
            scratch.ok("show a.sgf --format svg").stdout.matches(r#"class="stone""#).count() + black + white
        );
    }
}

/// Random stones make every kind of odd shape, and leave all of it to be finished.
#[test]
fn any_position_is_counted_the_same_on_every_run_and_within_the_board() {
    let mut rng = Rng::with_seed(4);
    let position = |_| {
        let (side, split) = (rng.u8(2..=9), rng.u8(..9));
        let mut nodes = String::new();
        for (column, row) in (0..side).flat_map(|column| (0..side).map(move |row| (column, row))) {
            let color = if (column < split) == (rng.u8(..6) > 0) { 'B' } else { 'W' };
            if rng.u8(..10) < 7 {
                nodes += &format!(";{color}[{}{}]", char::from(b'a' + column), char::from(b'a' + row));
            }
        }
        (u32::from(side), format!("(;SZ[{side}]{nodes})\n"))
    };
    let (sides, games): (Vec<_>, String) = (0..150).map(position).unzip();
    let scratch = Scratch::with([("a.sgf", games)]);
    let rows = scratch.rows("score a.sgf --jobs 1");
    assert_eq!(rows, scratch.rows("score a.sgf --jobs 3"));
    assert_eq!(rows.len(), sides.len());
    for (row, side) in rows.iter().zip(sides) {
        let area: u32 = ["black_area", "white_area"].iter().map(|&column| row[column].parse::<u32>().unwrap()).sum();
        assert!(area <= side * side, "{row:?}");
    }
}

/// Each fixture with a few bytes changed, dropped or borrowed from another.
#[test]
fn no_input_panics_and_fixing_twice_changes_nothing() {
    let files =
        ["quirks", "findings", "imports"].into_iter().flat_map(|folder| std::fs::read_dir(fixture(folder)).unwrap());
    let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let seeds: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    let (mut rng, mut toolkit) = (Rng::with_seed(3), sgfkit::Toolkit::new());
    for _ in 0..20_000 {
        let mut bytes = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let (at, donor) = (rng.usize(..=bytes.len()), &seeds[rng.usize(..seeds.len())]);
            let graft = &donor[rng.usize(..donor.len())..];
            let (removed, added) = (rng.usize(..4).min(bytes.len() - at), rng.usize(..12).min(graft.len()));
            bytes.splice(at..at + removed, graft[..added].iter().copied());
        }
        let checked = toolkit.check("a.sgf", &bytes);
        assert!(!checked.is_empty());
        for (fixed, game) in
            toolkit.fix("a.sgf", &bytes).into_iter().zip(checked).filter_map(|(fixed, game)| Some((fixed?, game)))
        {
            let context = String::from_utf8_lossy(&bytes);
            assert_eq!(
                toolkit.check("a.sgf", fixed.as_bytes()).iter().map(|again| again.moves).collect::<Vec<_>>(),
                [game.moves],
                "{context}\n{fixed}"
            );
            assert_eq!(toolkit.fix("a.sgf", fixed.as_bytes()), [Some(fixed.clone())], "{context}");
        }
    }
}
