//! The output of `diff` for two records, which are called A and B.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::changes::describe_change;
use crate::commands::diff::{ChangedGame, DifferenceRow, GamePlace};
use crate::game::compare::{
    ChangeKind, Difference, MoveRun, MoveStretch, PlayDifference, PointDifference, RunKind, Transcript, TreeChange,
};
use crate::game::draw::{Drawing, Palette};
use crate::go::{Color, Point, Rectangle, Size, Symmetry};
use crate::record::Play;
use crate::record::diagnostic::text::{Counted, game_name, harmless};

const SIDES: [&str; 2] = ["A", "B"];
/// More moves or points than this are only counted in text, and are not drawn.
const MOST_LISTED: usize = 12;
/// Records with more runs than this are hardly of one game, so further diagrams would not help.
const MOST_DRAWN_RUNS: usize = 20;
/// The lines that a diagram shows around the moves.
const MARGIN: u8 = 3;
/// In the order of [`Symmetry::all`].
const SYMMETRY_NAMES: [&str; 8] = [
    "as it is",
    "mirrored left to right",
    "mirrored top to bottom",
    "turned half way round",
    "mirrored in the diagonal from the top left",
    "turned a quarter anticlockwise",
    "turned a quarter clockwise",
    "mirrored in the diagonal from the top right",
];

pub struct DifferenceReport<'a> {
    pub game: &'a ChangedGame,
    pub difference: &'a Difference,
}

impl DifferenceReport<'_> {
    fn places(&self) -> impl Iterator<Item = &GamePlace> {
        self.game.old.iter().chain(&self.game.new)
    }

    fn size(&self) -> Size {
        self.difference.transcripts[0].size
    }

    /// What was done to B; `None` if nothing.
    fn turning(&self) -> Option<&'static str> {
        let index = Symmetry::all().position(|symmetry| symmetry == self.difference.symmetry)?;
        (index > 0).then_some(SYMMETRY_NAMES[index])
    }

    fn point_name(&self, play: Play) -> String {
        match play {
            Play::Stone(point) => self.size().name(point),
            Play::Pass => "pass".to_owned(),
            Play::OffBoard(_) | Play::Unreadable | Play::Unknown => "invalid".to_owned(),
        }
    }

    /// With a palette, each run is drawn.
    pub fn write_text(&self, palette: Option<Palette>, out: &mut impl Write) -> io::Result<()> {
        for ((side, place), moves) in SIDES.into_iter().zip(self.places()).zip(self.difference.moves) {
            writeln!(out, "{side}: {}  ({})", game_name(&place.file, place.game), Counted(moves.into(), "move"))?;
        }
        if let Some(turning) = self.turning() {
            writeln!(out, "B is {turning} to match A, and points are named as in A.")?;
        }
        if !self.difference.header.is_empty() {
            writeln!(out)?;
        }
        for field in &self.difference.header {
            let [a, b] = field.values.each_ref().map(|value| match value.as_str() {
                "" => "nothing".to_owned(),
                value => format!("\"{}\"", harmless(value)),
            });
            writeln!(out, "{}: {a} in A, {b} in B", field.name)?;
        }
        match &self.difference.play {
            Some(play) => self.write_play(play, palette, out)?,
            None => writeln!(out, "\nThe boards are of different sizes, so the moves are not compared.")?,
        }
        let is_told = |change: &&TreeChange| match change.kind {
            ChangeKind::Header => Transcript::has_field(&change.property) && !self.difference.header.is_empty(),
            ChangeKind::Moves => {
                self.difference.play.as_ref().is_none_or(|play| play.start.len() + play.runs.len() > 0)
            }
            _ => false,
        };
        let rest: Vec<_> = self.game.changes.iter().filter(|change| !is_told(change)).map(describe_change).collect();
        if rest.is_empty() { Ok(()) } else { writeln!(out, "\nFrom A to B:\n  {}", rest.join("\n  ")) }
    }

    fn write_play(&self, play: &PlayDifference, palette: Option<Palette>, out: &mut impl Write) -> io::Result<()> {
        if !play.start.is_empty() {
            writeln!(out, "\nThe starting stones differ at {}.", self.list_points(&play.start))?;
        }
        for (index, run) in play.runs.iter().enumerate() {
            writeln!(out, "\n{}", self.describe(run))?;
            for (side, stretch) in run.stretches.iter().enumerate().filter(|(_, stretch)| !stretch.turns.is_empty()) {
                writeln!(out, "  {}: {}", SIDES[side], self.list_moves(stretch))?;
                if let Some((palette, drawing)) =
                    palette.filter(|_| index < MOST_DRAWN_RUNS).and_then(|it| Some((it, self.draw(side, stretch)?)))
                {
                    drawing.write_text(palette, out)?;
                }
            }
        }
        let fewest_moves = self.difference.moves[0].min(self.difference.moves[1]);
        match play.common_moves {
            _ if play.runs.is_empty() => writeln!(out, "\nThe moves are the same.")?,
            common if common * 2 < fewest_moves => {
                writeln!(
                    out,
                    "\nThe records share only {}, so they may be of different games.",
                    Counted(common.into(), "move")
                )?;
            }
            common => writeln!(out, "\nThe records share {}.", Counted(common.into(), "move"))?,
        }
        match play.end.is_empty() {
            true => writeln!(out, "The final boards agree."),
            false => writeln!(out, "The final boards differ at {}.", self.list_points(&play.end)),
        }
    }

    fn describe(&self, run: &MoveRun) -> String {
        let [a, b] = &run.stretches;
        if a.turns.is_empty() || b.turns.is_empty() {
            let (has, lacks) = if b.turns.is_empty() { (0, 1) } else { (1, 0) };
            let moves = format!("{} of {}", numbers(&run.stretches[has]), SIDES[has]);
            let is_ending = run.stretches[lacks].number > self.difference.moves[lacks];
            return match run.kind {
                RunKind::Reordered => format!("{} has {moves} at another time.", SIDES[lacks]),
                _ if is_ending => format!("{} ends before {moves}.", SIDES[lacks]),
                _ => format!("{} is missing {moves}.", SIDES[lacks]),
            };
        }
        let moves = match numbers(a) == numbers(b) {
            true => numbers(a),
            false => format!("{} of A and {} of B", numbers(a), numbers(b)),
        };
        match run.kind {
            RunKind::Reordered => format!("The order differs at {moves}."),
            _ => format!("The records differ at {moves}."),
        }
    }

    fn list_moves(&self, stretch: &MoveStretch) -> String {
        let name = |&(color, play): &(Color, Play)| format!("{color} {}", self.point_name(play));
        shortened(stretch.turns.iter().map(name))
    }

    fn list_points(&self, points: &[PointDifference]) -> String {
        shortened(points.iter().map(|found| self.size().name(found.point)))
    }

    /// The board before these moves, with each as its stone's letter and its number. `None` if none is a stone.
    fn draw(&self, side: usize, stretch: &MoveStretch) -> Option<Drawing> {
        let numbered = (stretch.number..).zip(&stretch.turns).take(MOST_LISTED);
        let stones: Vec<_> =
            numbered.filter_map(|(number, &(color, play))| Some((number, color, play.point()?))).collect();
        let columns = stones.iter().map(|(.., point)| point.column());
        let rows = stones.iter().map(|(.., point)| point.row());
        let top_left = Point::new(columns.clone().min()?, rows.clone().min()?);
        let mut position = self.difference.transcripts[side].position_after(stretch.number - 1);
        // Backwards, so that of two moves on one point the first is shown.
        stones.iter().rev().for_each(|&(_, color, point)| position[point] = Some(color));
        let mut drawing = Drawing::new(&position);
        for &(number, color, point) in stones.iter().rev() {
            drawing.label(point, format!("{}{number}", if color == Color::Black { 'X' } else { 'O' }));
        }
        drawing.crop(Rectangle::between(top_left, Point::new(columns.max()?, rows.max()?)), MARGIN);
        Some(drawing)
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let difference = self.difference;
        let play = difference.play.as_ref();
        let record = |side: usize| {
            let place = self.places().nth(side);
            place.map(|GamePlace { file, game }| json!({ "file": file, "game": game, "moves": difference.moves[side] }))
        };
        let change = |row: DifferenceRow<'_>| {
            let known = |text: &str| (!text.is_empty()).then(|| text.to_owned());
            json!({
                "change": row.change, "variation": row.variation, "move": row.r#move, "property": known(row.property),
                "old": known(row.old), "new": known(row.new), "lost": row.lost,
            })
        };
        let known = |value: &String| (!value.is_empty()).then(|| value.clone());
        let header = difference
            .header
            .iter()
            .map(|field| json!({ "field": field.name, "a": known(&field.values[0]), "b": known(&field.values[1]) }));
        let run = |run: &MoveRun| {
            let [a, b] = run.stretches.each_ref().map(|stretch| self.stretch_json(stretch));
            json!({ "kind": run.kind.name(), "a": a, "b": b })
        };
        let object = json!({
            "a": record(0),
            "b": record(1),
            "differ": !self.game.changes.is_empty(),
            "turned": self.turning(),
            "header": header.collect::<Value>(),
            "starting_stones": play.map(|play| self.points_json(&play.start)),
            "common_moves": play.map(|play| play.common_moves),
            "runs": play.map(|play| play.runs.iter().map(run).collect::<Value>()),
            "final_boards_agree": play.is_some_and(|play| play.end.is_empty()),
            "final_stones": play.map(|play| self.points_json(&play.end)),
            "changes": self.game.rows().map(change).collect::<Value>(),
        });
        // The same text to a JSON reader, but no command to a CI runner that logs it.
        writeln!(out, "{}", object.to_string().replace("##[", "##\\u005b"))
    }

    fn stretch_json(&self, stretch: &MoveStretch) -> Value {
        let turn = |&(color, play): &(Color, Play)| json!({ "color": color.letter(), "point": self.point_name(play) });
        json!({ "move": stretch.number, "moves": stretch.turns.iter().map(turn).collect::<Value>() })
    }

    fn points_json(&self, points: &[PointDifference]) -> Value {
        let object = |found: &PointDifference| {
            let [a, b] = found.stones.map(|stone| stone.map(Color::letter));
            json!({ "point": self.size().name(found.point), "a": a, "b": b })
        };
        points.iter().map(object).collect()
    }
}

fn numbers(stretch: &MoveStretch) -> String {
    match stretch.turns.len() as u32 {
        1 => format!("move {}", stretch.number),
        count => format!("moves {} to {}", stretch.number, stretch.number + count - 1),
    }
}

fn shortened(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let listed = items.take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}
