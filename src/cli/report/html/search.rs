//! The page of a search.

use serde::Serialize;

use super::super::listing::Listing;
use super::super::search::{Answer, years};
use super::super::stats::rate_texts;
use super::About;
use super::groups::GroupSection;
use crate::corpus::groups::Ranking;
use crate::game::draw::Drawing;
use crate::game::search::PatternCell;
use crate::record::diagnostic::text::Counted;

/// The continuations that get a diagram of their own. It fills rows of two, three, four or six.
const MOST_DIAGRAMS: usize = 12;

#[derive(Serialize)]
struct Card {
    name: String,
    diagram: String,
    games: String,
    rate: String,
    interval: String,
    years: String,
}

#[derive(Serialize)]
struct SearchPage {
    about: About,
    groups: Option<GroupSection>,
    summary: String,
    diagram: String,
    columns: u8,
    has_wildcards: bool,
    continuations: Listing,
    continuation_remark: String,
    cards: Vec<Card>,
    hits: Listing,
    hit_remark: Option<String>,
}

/// `ranking` has chosen the rows of the groups, if there are any.
pub fn render_search(about: About, answer: &Answer<'_>, ranking: &Ranking) -> Result<String, minijinja::Error> {
    let pattern = answer.pattern();
    let size = pattern.size();
    let cards = answer.shown_rows().iter().filter_map(|row| Some((row, row.continuation?))).take(MOST_DIAGRAMS).map(
        |(row, played)| {
            let [rate, interval] = rate_texts(&row.figures.totals);
            Card {
                name: answer.row_name(row),
                diagram: Drawing::of_continuation(pattern, played).to_inline_svg(),
                games: Counted(row.figures.totals.games, "game").to_string(),
                rate,
                interval,
                years: years(row.figures.years),
            }
        },
    );
    let page = SearchPage {
        about,
        groups: answer
            .groups
            .as_ref()
            .map(|groups| GroupSection::new(groups, ranking, &[Answer::group_remark(groups)])),
        summary: answer.summary(),
        diagram: Drawing::of_pattern(pattern, &answer.letters()).to_inline_svg(),
        columns: size.columns(),
        has_wildcards: size
            .points()
            .any(|point| !matches!(pattern.cell(point), PatternCell::Empty | PatternCell::Stone(_))),
        continuations: answer.continuation_listing(),
        continuation_remark: answer.continuation_remark(),
        cards: cards.collect(),
        hits: answer.hit_listing(),
        hit_remark: answer.hit_remark(),
    };
    super::render(include_str!("search.html"), &page)
}
