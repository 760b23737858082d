//! Messages for mistyped names.

/// A name that is less like the given one would only mislead.
const LEAST_LIKENESS: f64 = 0.7;
const MOST_LISTED: usize = 16;

/// Says that `name` is not a known `kind`, and which known one is nearest.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let typed = name.to_lowercase();
    let likeness = |other: &str| match other.rsplit(['-', '_']).next() {
        Some(last_word) if last_word == typed => 1.0,
        _ => strsim::jaro_winkler(&typed, other),
    };
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= LEAST_LIKENESS => {
            format!("unknown {kind} `{name}`; did you mean `{nearest}`?")
        }
        Some(_) if known.len() <= MOST_LISTED => format!("unknown {kind} `{name}`; choose from {}", known.join(", ")),
        _ => format!("unknown {kind} `{name}`"),
    }
}
