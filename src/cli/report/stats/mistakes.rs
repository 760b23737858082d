//! The figures of reviewed games, as columns and in words.

use super::super::listing::percent;
use super::columns::{FigureSource::Count, FigureSource::Points, FigureSource::Share, GroupColumn, column};
use crate::commands::stats::Overview;
use crate::corpus::groups::{
    GroupRow, Phase, Phase::Endgame, Phase::MiddleGame, Phase::Opening, ReviewTotals, Reviewers,
};
use crate::record::diagnostic::text::{Counted, grouped, harmless};

pub const PHASES: [(Phase, &str); 3] = [(Opening, "opening"), (MiddleGame, "middle game"), (Endgame, "endgame")];

/// People see the losses only if a row has some, and then fewer of the results.
pub fn choose_shown(columns: &mut Vec<GroupColumn>, rows: &[GroupRow<'_>]) {
    if rows.iter().all(|row| row.totals.review.games() == 0) {
        let losses = loss_columns().map(|column| column.name);
        return columns.retain(|column| !losses.contains(&column.name));
    }
    let reviewed: u64 = rows.iter().map(|row| row.totals.review.games()).sum();
    let games: u64 = rows.iter().map(|row| row.totals.games).sum();
    // A few reviews in a large archive do not push its usual figures out.
    if 2 * reviewed >= games {
        const MINOR: [&str; 5] = ["draws", "other", "mean_moves", "mean_margin", "mean_captures"];
        columns.retain(|column| !MINOR.contains(&column.name));
    }
}

pub fn loss_columns() -> [GroupColumn; 12] {
    [
        column(
            "reviewed_games",
            Count(|row| Some(row.totals.review.games())),
            "The games whose [stored analysis](review.md) gives the loss of a move.",
        )
        .shown("reviewed"),
        column(
            "reviewed_moves",
            Count(|row| Some(row.totals.review.losses().moves())),
            "Those moves. They are the player's own in a table from a player's side or by rank, and else both players'.",
        ),
        column(
            "mean_loss",
            Points(|row| row.totals.review.losses().mean()),
            "The mean of their [lasting losses](review.md#where-the-points-were-lost), in points.",
        )
        .shown("loss a move"),
        column(
            "mistake_rate",
            Share(|row| row.totals.review.losses().mistake_rate()),
            "The share of them with a lasting loss of 5 points or more.",
        )
        .shown("mistakes"),
        column(
            "opening_loss",
            Points(|row| row.totals.review.losses_in(Opening).mean()),
            "The mean loss in moves 1 to 50. On another board than 19x19 the phases go by the number of its points.",
        )
        .spare("opening"),
        column(
            "middle_game_loss",
            Points(|row| row.totals.review.losses_in(MiddleGame).mean()),
            "The mean loss in moves 51 to 150.",
        )
        .spare("middle"),
        column("endgame_loss", Points(|row| row.totals.review.losses_in(Endgame).mean()), "The mean loss after that.")
            .spare("endgame"),
        column(
            "opening_mistake_rate",
            Share(|row| row.totals.review.losses_in(Opening).mistake_rate()),
            "The rate of large mistakes in the opening.",
        ),
        column(
            "middle_game_mistake_rate",
            Share(|row| row.totals.review.losses_in(MiddleGame).mistake_rate()),
            "That in the middle game.",
        ),
        column(
            "endgame_mistake_rate",
            Share(|row| row.totals.review.losses_in(Endgame).mistake_rate()),
            "That in the endgame.",
        ),
        column(
            "least_visits",
            Count(|row| Some(row.totals.review.visits()?.0.into())),
            "The visits of the shallowest review that gives them.",
        ),
        column("most_visits", Count(|row| Some(row.totals.review.visits()?.1.into())), "Those of the deepest."),
    ]
}

/// The rows that the overview gains if some game is reviewed.
pub fn loss_rows(review: &ReviewTotals) -> Vec<Vec<String>> {
    let all = review.losses();
    let Some((mean, rate)) = all.mean().zip(all.mistake_rate()) else { return Vec::new() };
    let mut losses = format!("{mean:.2} points");
    let mut mistakes = format!("{} of moves lose 5 points or more for good", percent(rate));
    for (phase, name) in PHASES {
        let part = review.losses_in(phase);
        if let Some((mean, rate)) = part.mean().zip(part.mistake_rate()) {
            losses += &format!(", {name} {mean:.2}");
            mistakes += &format!(", {name} {}", percent(rate));
        }
    }
    let reviewed = format!("{}, {}", Counted(review.games(), "game"), Counted(all.moves(), "move"));
    let rows = [("Reviewed", reviewed), ("Loss a move", losses), ("Mistakes", mistakes)];
    rows.into_iter().map(|(title, text)| vec![title.to_owned(), text]).collect()
}

/// Warns if the losses come from reviews that are not alike.
pub fn describe_depths(overview: &Overview) -> Option<String> {
    let review = &overview.totals.review;
    let mut kinds = Vec::new();
    match review.visits() {
        Some((least, most)) if least < most => {
            kinds.push(format!(
                "of different depth, from {} to {} visits",
                grouped(least.into()),
                grouped(most.into())
            ));
        }
        Some((visits, _)) if review.of_unknown_depth > 0 => {
            kinds.push(format!("of {}", Counted(visits.into(), "visit")))
        }
        _ => {}
    }
    if review.of_unknown_depth > 0 && review.games() > 1 {
        kinds.push(format!("of unknown depth ({})", Counted(review.of_unknown_depth, "game")));
    }
    let Reviewers { programs, networks } = &overview.reviewers;
    if programs.len() > 1 {
        let names = Vec::from_iter(programs.iter().copied()).join(", ");
        kinds.push(format!("from different programs ({names}), which do not store the same lead"));
    }
    if networks.len() > 1 {
        let names: Vec<_> = networks.iter().map(|name| harmless(name)).collect();
        kinds.push(format!("by different networks, among them {}", names.join(", ")));
    }
    let advice = "A move's loss depends on the search, so compare players only where it was the same.";
    (!kinds.is_empty()).then(|| format!("The losses pool reviews {}. {advice}", kinds.join(", and ")))
}
