//! Players' names, as they look to a reader.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// Soft hyphens, zero-width characters, direction marks, fillers and variation selectors.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\0'
    )
}

/// The name without invisible characters, and with one plain space between its words.
pub fn visible(name: Cow<'_, str>) -> Cow<'_, str> {
    let is_odd = |c: char| is_invisible(c) || c.is_whitespace() && c != ' ';
    if !name.contains(is_odd) && !name.contains("  ") {
        return name;
    }
    name.replace(is_invisible, "").split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// The form in which names are compared.
pub fn folded(name: &str) -> String {
    visible(name.trim().into()).to_lowercase()
}

/// What a players file says.
#[derive(Debug, Default)]
pub struct Aliases {
    /// For each [`folded`] alias, the player's one name.
    pub names: HashMap<String, String>,
    /// The folded name of every player, with or without an alias.
    pub listed: HashSet<String>,
}

impl Aliases {
    pub fn name_for(&self, alias: &str) -> Option<&str> {
        self.names.get(&folded(alias)).map(String::as_str)
    }
}
