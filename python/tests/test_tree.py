"""Trees that can be changed, live positions, and games in memory."""
import copy
import pickle

import numpy as np
import pytest

import sgfkit
from support import joined, scattered

KO = "(;SZ[9];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[gg];W[bb];B[cb])"


def test_a_copy_is_changed_and_keeps_the_rest_of_its_text():
    sgf = "(;FF[4]CA[UTF-8]SZ[9]\n  ;B[ee]N[x] ;W[cc])"
    game = sgfkit.loads(sgf)
    tree = game.edit()
    node = tree.root.play("B", "E5")
    assert node == tree.root.children[0]
    node.comment = "a] \\ 好"
    del node["N"]
    changed = tree.to_game()
    assert (changed.nodes()[1].properties, game.to_sgf()) == ({"B": ["ee"], "C": ["a] \\ 好"]}, sgf)
    assert changed.to_sgf().startswith("(;FF[4]CA[UTF-8]SZ[9]\n  ;B[ee]")


def test_a_removed_node_and_a_wrong_name_are_refused():
    tree = sgfkit.Tree(size=9)
    node = tree.root.play("B", "pass")
    with pytest.raises(sgfkit.RewriteError, match="not the name"):
        node["a b"] = "c"
    node.remove()
    with pytest.raises(sgfkit.RewriteError, match="no longer"):
        node.comment = "Gone"


def test_a_change_to_a_copy_of_properties_is_refused():
    game = sgfkit.loads(KO)
    for properties in (game.root.properties, game.edit().root.properties):
        with pytest.raises(TypeError, match="edit"):
            properties["C"] = ["Lost"]
        with pytest.raises(TypeError, match="edit"):
            properties["SZ"].append("13")
        copy.deepcopy(properties)["SZ"].append("13")


@pytest.mark.parametrize("planes", ["minigo", ["leela", "legal", "ko", "liberties-1", "komi"]])
def test_a_live_position_follows_a_batch(planes):
    game = sgfkit.loads(KO.replace("SZ[9]", "SZ[9]KM[7]").replace("cb])", "cb];W[];B[hh])"))
    batch = joined(sgfkit.Corpus(game).positions(planes, size=9))
    position = game.position(0)
    for number, (expected, move) in enumerate(zip(batch["planes"], batch["move"], strict=True)):
        assert np.array_equal(position.planes(planes), expected) and position == game.position(number)
        position.play(move)
    assert position == game.position(11) != game.position(10)


def test_a_pickled_position_keeps_its_ko_and_its_history():
    position = sgfkit.loads(KO).position()
    restored = pickle.loads(pickle.dumps(position))
    assert restored == position and np.array_equal(restored.planes(), position.planes())
    with pytest.raises(sgfkit.IllegalMoveError):
        restored.play("B8")


def test_a_corpus_of_games_is_filtered_and_pickled():
    corpus = sgfkit.Corpus([sgfkit.loads(scattered(seed)) for seed in (0, 1, 0, 5)], unique=True, only_black="p0")
    assert sorted(game.white for game in pickle.loads(pickle.dumps(corpus))) == ["q0", "q2"]
