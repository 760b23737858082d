//! The rows of `export --table setup`.

use crate::corpus::table::{FileName, PointName, row};
use crate::game::GameView;
use crate::go::{Color, Point};
use crate::record::Action;
use crate::record::replay::Replay;

row! {
    /// A row of `sgfkit export --table setup`.
    #[derive(Default)]
    pub struct SetupRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// `B` or `W`, or empty where a stone is removed. An unreadable game has one row with no point, and a game without setup has none.
        color: Option<Color>,
        /// The point of a stone that is placed or removed without a move, such as `Q16`.
        point: Option<PointName>,
        /// Its column, from 1 at the left.
        column: Option<u8>,
        /// Its row, from 1 at the bottom.
        row: Option<u8>,
        /// The number of moves before the stone was placed or removed; 0 in the starting position.
        r#move: Option<u32>,
    }
}

/// One row for each point of the main line that setup changes between two moves, or before the first.
pub(super) fn each_setup_stone(game: &GameView<'_>, replay: &mut Option<Replay>, mut take: impl FnMut(&SetupRow<'_>)) {
    let row = || SetupRow { file: FileName(&game.raw.source.name), game: game.raw.number, ..SetupRow::default() };
    let Some(record) = game.record() else { return take(&row()) };
    let Some(last) = record.main_line.iter().rposition(|step| matches!(step.action, Action::Set(..))) else { return };
    let replay = replay.get_or_insert_default();
    replay.start(record);
    for steps in record.main_line[..=last].chunk_by(|one, next| one.action.is_move() == next.action.is_move()) {
        let before = replay.board().stones().clone();
        replay.run(steps, &mut ());
        if steps[0].action.is_move() {
            continue;
        }
        let board = replay.board();
        let mut give = |color: Option<Color>, point: Point| {
            take(&SetupRow {
                color,
                point: Some(PointName(record.size, Some(point))),
                column: Some(point.column() + 1),
                row: Some(record.size.row_number(point) as u8),
                r#move: Some(replay.line().moves),
                ..row()
            });
        };
        for color in Color::BOTH {
            let after = &board.stones()[color];
            after.difference(&before[color]).iter().for_each(|point| give(Some(color), point));
            before[color]
                .difference(after)
                .iter()
                .filter(|&point| board.is_empty(point))
                .for_each(|point| give(None, point));
        }
    }
}
