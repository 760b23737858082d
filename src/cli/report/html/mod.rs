//! Reports as single pages that need no network and run no script.

mod about;
mod chart;
mod faults;
mod follow;
mod groups;
mod label;
mod losses;
mod rates;
mod room;
mod score;
mod search;
mod standings;
mod stats;

pub use about::About;
pub use faults::FaultsPage;
pub use follow::render_follow;
use label::GameLabel;
pub use score::ScorePage;
pub use search::render_search;
pub use stats::render_stats;

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

/// Fills in a page's `body`, after the head, the style and the macros that all pages share.
fn render(body: &str, page: &impl Serialize) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    // The name's extension turns escaping on.
    environment.render_named_str(
        "page.html",
        &[include_str!("head.html"), include_str!("parts.html"), body].concat(),
        Serde(page),
    )
}
