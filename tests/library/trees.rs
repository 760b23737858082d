//! The tree that can be changed.

use sgfkit::errors::TreeError;
use sgfkit::{Color, Corpus, Game, GameTree, Size};

#[test]
fn what_is_not_changed_keeps_its_text() {
    let sgf = "(;FF[4]CA[UTF-8] SZ[9]\n  ;B[ee]  XX[odd]\n  ;W[cc]C[Old])";
    let mut tree = sgf.parse::<Game>().unwrap().edit().unwrap();
    assert_eq!(tree.to_game().unwrap().to_sgf().unwrap(), sgf);
    let first = tree.children(tree.root())[0];
    let second = tree.play(first, Color::White, tree.size().point_named("C7")).unwrap();
    assert_eq!(tree.children(first), [second]);
    tree.set_comment(second, r"a] \ b").unwrap();
    assert_eq!(tree.to_game().unwrap().to_sgf().unwrap(), sgf.replace("Old", r"a\] \\ b"));
}

#[test]
fn a_new_tree_is_a_game_of_a_corpus() {
    let size = Size::new(9, 9).unwrap();
    let mut tree = GameTree::new(size, "7".parse().ok());
    let [dropped, kept, main] = [size.point_named("A1"), None, size.point_named("E5")]
        .map(|at| tree.play(tree.root(), Color::Black, at).unwrap());
    tree.make_main(main).unwrap();
    tree.remove(dropped).unwrap();
    assert_eq!(tree.children(tree.root()), [main, kept]);
    assert_eq!(tree.set_comment(dropped, "Gone"), Err(TreeError::Removed));
    assert_eq!(tree.remove(tree.root()), Err(TreeError::Root));
    assert_eq!(tree.play(main, Color::White, Size::new(19, 19).unwrap().point_named("T1")), Err(TreeError::OffBoard));
    let corpus = Corpus::of_games([tree.to_game().unwrap()]).unwrap();
    assert_eq!(corpus.games().map(|game| game.unwrap().moves().count()).collect::<Vec<_>>(), [1]);
}
