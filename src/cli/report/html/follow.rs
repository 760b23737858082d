//! The page of `search --follow`.

use serde::Serialize;

use super::super::listing::Listing;
use super::About;
use crate::commands::search::Followed;

#[derive(Serialize)]
struct FollowPage {
    about: About,
    summary: String,
    diagram: Option<String>,
    usual: Option<(Listing, String)>,
    moves: Listing,
}

pub fn render_follow(about: About, followed: &Followed) -> Result<String, minijinja::Error> {
    let page = FollowPage {
        about,
        summary: followed.summary(),
        diagram: followed.departure_drawing().map(|drawing| drawing.to_inline_svg()),
        usual: followed.usual_listing(),
        moves: followed.move_listing(),
    };
    super::render(include_str!("follow.html"), &page)
}
