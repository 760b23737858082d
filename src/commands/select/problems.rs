//! `select --mistakes`: a problem for each mistake, in place of the game.

use super::choice::Selected;
use super::{SelectOptions, naming};
use crate::corpus::Rejection;
use crate::corpus::filter::Filter;
use crate::corpus::output::{ChosenName, Written, mirrored_path};
use crate::game::GameView;
use crate::game::mistakes::write_problem;
use crate::record::Record;

/// File systems allow 255 bytes, and the move and a suffix are added.
const MOST_STEM_BYTES: usize = 200;

impl SelectOptions {
    /// Counts as `unanswered` the mistakes that give none.
    pub(super) fn problems(
        &self,
        game: &GameView<'_>,
        record: &Record<'_>,
        filter: &Filter,
        unanswered: &mut u64,
    ) -> Result<Selected, Rejection> {
        let mistakes = filter.mistakes_in(record);
        let mut files = Vec::new();
        for mistake in &mistakes {
            let Some(problem) = write_problem(record, mistake) else { continue };
            files.push((Written::new(game, problem.into_bytes(), true), Some(self.problem_name(game, mistake.number))));
        }
        *unanswered = (mistakes.len() - files.len()) as u64;
        let detail = match *unanswered {
            _ if !files.is_empty() => return Ok(Selected { files, is_completed: false }),
            0 if record.evaluated_moves().is_empty() => "it has no review",
            0 => "no mistake is marked or large",
            _ => "its analysis does not say what the engine would have played",
        };
        Err(("no-problem", detail.to_owned()))
    }

    /// Many editors open only the first game of a file, so in a folder each problem has its own.
    fn problem_name(&self, game: &GameView<'_>, number: u32) -> ChosenName {
        let mut name = self.name.as_ref().map(|template| naming::name(template, game, &[])).unwrap_or_else(|| {
            let path = mirrored_path(game.raw.source).with_extension("");
            let parts = path.iter().map(|part| part.to_string_lossy().into_owned()).collect();
            ChosenName { parts, suffix: format!("game-{}", game.raw.number) }
        });
        let mut stem = name.parts.pop().unwrap_or_default();
        stem.truncate(stem.floor_char_boundary(MOST_STEM_BYTES));
        if self.name.is_none() && game.raw.number > 1 {
            stem += &format!("-game-{}", game.raw.number);
        }
        name.parts.push(format!("{stem}-move-{number:03}"));
        name
    }
}
