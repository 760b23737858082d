//! What every fuzz target demands of an input.

/// It is read without a panic, and each game that `fix` writes is one game with as many moves.
pub fn exercise(name: &str, bytes: &[u8]) {
    let mut toolkit = sgfkit::Toolkit::new();
    let checked = toolkit.check(name, bytes);
    for (game, fixed) in checked.into_iter().zip(toolkit.fix(name, bytes)) {
        if let Some(fixed) = fixed {
            let moves: Vec<_> = toolkit.check("fixed.sgf", fixed.as_bytes()).iter().map(|again| again.moves).collect();
            assert_eq!(moves, [game.moves], "{fixed}");
        }
    }
}
