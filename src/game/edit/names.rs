//! Finds properties by their names, private ones included.

use crate::record::sgf::{Id, Property, Scope, Tree};

/// The name that FF[4] gives a property.
pub fn name_of(property: &Property<'_>) -> String {
    match property.id {
        Id::Private => Id::standard_name(property.name().as_bytes()),
        id => id.name().to_owned(),
    }
}

pub fn is_named(property: &Property<'_>, name: &str) -> bool {
    if property.id == Id::Private { name_of(property) == name } else { property.id.name() == name }
}

/// The properties of this name in the root, and for game information those anywhere on the main line.
pub fn header_properties<'a>(tree: Tree<'a>, name: &str) -> Vec<Property<'a>> {
    let is_information = matches!(Id::from_name(name.as_bytes()).scope(), Scope::Root | Scope::GameInfo);
    let nodes = if is_information { tree.main_line_len() } else { 1 };
    let candidates = tree.stored_properties().take_while(|property| (property.node as usize) < nodes);
    candidates.filter(|property| is_named(property, name)).collect()
}

pub fn is_property_name(name: &str) -> bool {
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    letters.len() > usize::from(letters != name) && letters.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a property of this name says something about a game, and not how it was played.
pub fn is_header_name(name: &str) -> bool {
    is_property_name(name) && !matches!(Id::from_name(name.as_bytes()).scope(), Scope::Move | Scope::Setup)
}
