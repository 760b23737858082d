//! Names that are harmless on Linux, macOS and Windows alike.

/// Windows takes these for devices, whatever the extension.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

pub fn is_forbidden(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

/// One part of a path, changed only where some system would refuse or misread it.
pub fn portable(name: &str) -> String {
    let mut name = name.replace(is_forbidden, "_");
    if is_device(&name) {
        name.insert(0, '_');
    }
    // Windows drops these from the end of a name.
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    name
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_uppercase();
    let unnumbered = stem.strip_suffix(char::is_numeric);
    DEVICES.contains(&stem.as_str()) || unnumbered.is_some_and(|name| NUMBERED_DEVICES.contains(&name))
}
