//! Catches a command line that a shell's wildcard has made dangerous.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::corpus::output::{OldReview, first_loss, holds_games};

/// With the output's name forgotten, `-o *.sgf` makes the first record the output and the others the input.
pub fn check_output_is_not_from_wildcard(arguments: &[OsString]) -> Result<()> {
    for at in (0..arguments.len()).filter(|&at| arguments[at] == "-o" || arguments[at] == "--output") {
        let mut words = arguments[at + 1..].iter().map(Path::new);
        let Some(output) = words.next().filter(|output| holds_games(output)) else { continue };
        let inputs: Vec<_> = words.take_while(|next| could_match_later(output, next) && next.is_file()).collect();
        // The output of an earlier run holds nothing that its inputs do not.
        ensure!(
            inputs.is_empty() || first_loss(output, &inputs, None, OldReview::Ignored)?.is_none(),
            "{} holds other games or comments and may be the first match of a wildcard; to replace it, put -o after the inputs",
            output.display()
        );
    }
    Ok(())
}

/// Whether one wildcard could give `next` after `first`. Shells sort by bytes, or by the letters and digits alone.
fn could_match_later(first: &Path, next: &Path) -> bool {
    let letters = |path: &Path| path.to_string_lossy().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_later = first.as_os_str() < next.as_os_str() || letters(first) <= letters(next);
    let is_ascii = first.as_os_str().is_ascii() && next.as_os_str().is_ascii();
    (is_later || !is_ascii)
        && first.extension() == next.extension()
        && first.components().count() == next.components().count()
}
