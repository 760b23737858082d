//! The page's files, which are inside the binary.

pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(Asset { name: $name, text: include_str!(concat!("web/", $name)) }),*]
    };
}

/// The replay view, which also works as a single file. Each module comes after those that it imports.
pub const REPLAY: &[Asset] = assets![
    "page.css",
    "board.css",
    "replay.css",
    "dom.js",
    "geometry.js",
    "words.js",
    "address.js",
    "board-shapes.js",
    "board.js",
    "controls.js",
    "focus.js",
    "game-tree.js",
    "game-header.js",
    "variations.js",
    "mistakes.js",
    "lead-graph.js",
    "findings.js",
    "count.js",
    "replay-scene.js",
    "problem.js",
    "commentary.js",
    "replay.js",
];

/// What starts the replay view in a single file.
pub const SINGLE_FILE: &[Asset] = assets!["single-file.js"];

const SERVED_ONLY: &[Asset] = assets![
    "index.html",
    "icon.svg",
    "served.css",
    "explore.css",
    "lists.css",
    "narrow.css",
    "press.js",
    "api.js",
    "state.js",
    "charts.js",
    "filter-fields.js",
    "filters.js",
    "nothing-found.js",
    "game-list.js",
    "games.js",
    "player.js",
    "continuations.js",
    "explore-command.js",
    "explore-line.js",
    "explore-scope.js",
    "explore-tools.js",
    "explore.js",
    "served-game.js",
    "app.js",
];

pub fn at(path: &str) -> Option<&'static Asset> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    REPLAY.iter().chain(SERVED_ONLY).find(|asset| asset.name == name)
}

impl Asset {
    pub fn extension(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    pub fn media_type(&self) -> &'static str {
        match self.extension() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
