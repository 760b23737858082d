"""One game."""
import copy
import datetime
import pickle
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pyarrow
import pytest

import sgfkit
from support import FIXTURES, WALLS

KO = "(;SZ[9];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[gg];W[bb];B[cb])"


@pytest.mark.filterwarnings("ignore::sgfkit.InputWarning")
def test_the_attributes_are_the_row_of_export():
    corpus = sgfkit.Corpus(FIXTURES / "quirks")
    rows = [row for row in pyarrow.table(corpus.table("games")).to_pylist() if row["verdict"] != "unreadable"]
    assert len(rows) > 20
    assert [{name: getattr(game, name) for name in rows[0]} for game in corpus] == rows
    assert [game.row() for game in corpus] == rows
    assert list(rows[0])[-5:] == ["year", "split", "first_day", "width", "height"]


def test_text_is_not_decoded_again_and_bytes_are():
    text = "(;CA[gb2312]SZ[9]PB[黑棋])"
    assert sgfkit.loads(text).black == sgfkit.loads(text.encode("gb2312")).black == "黑棋"
    assert sgfkit.loads(sgfkit.loads(text).to_sgf().encode()).black == "黑棋"
    assert sgfkit.loads(bytearray("\ufeff(;PB[é])".encode("utf-16-le"))).black == "é"


def test_a_game_is_loaded_by_the_file_and_number_of_its_row():
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("in/two.sgf", "(;PB[one])(;PB[two])")
        archive.writestr("in/z.sgf", "(;PB[three])")
    assert [sgfkit.load(game.file, game.game).black for game in sgfkit.Corpus("a.zip")] == ["one", "two", "three"]
    with pytest.raises(sgfkit.OptionError, match="a.zip has 3 games"):
        sgfkit.load("a.zip")
    with pytest.raises(sgfkit.OptionError, match="no game 4"):
        sgfkit.load("a.zip", 4)


def test_bad_input_names_the_file_and_the_cause():
    Path("page.sgf").write_text("<html>")
    with pytest.raises(sgfkit.ReadError, match="^page.sgf:1: the file holds no game record$") as caught:
        sgfkit.load("page.sgf")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.game, error.line, error.code) == ("page.sgf", 1, 1, "no-game")
    with pytest.raises(FileNotFoundError, match="none.sgf"):
        sgfkit.load("none.sgf")


def test_moves_and_findings():
    game = sgfkit.loads("(;FF[4]SZ[9];B[ba];W[aa];B[ab];W[];B[ba])")
    assert game.main_line()[2] == sgfkit.Move(3, "B", "A8", (1, 0), ["A9"], None)
    assert [(move.point, move.fault) for move in game.main_line()[3:]] == [(None, None), ("B9", "occupied-point")]
    assert game.boards()[3][game.main_line()[2].at] == 1
    assert [(found.code, found.move, found.point) for found in game.findings] == [("occupied-point", 5, "B9")]
    assert sgfkit.loads(game.to_sgf(), ignore="occupied-point").verdict == "valid"


def test_nodes_lead_to_variations():
    game = sgfkit.loads(r"(;SZ[9];B[ee]C[a\]b]BL[9.5](;W[cc]TR[aa]TR[bb])(;W[gc]C[other]))")
    first = game.nodes()[1]
    assert (first.color, first.point, first.comment, first.time_left("B")) == ("B", "E5", "a]b", 9.5)
    main, other = first.children
    assert main.properties == {"W": ["cc"], "TR": ["aa", "bb"]}
    assert (other.comment, other.position().board()[2, 6], other.parent.point) == ("other", -1, "E5")
    assert game.root.parent is None


def test_a_position_knows_the_rules_and_plays_on():
    game = sgfkit.loads(KO)
    position = game.position()
    assert (position.to_play, position.ko, position.captures("B"), position.number) == ("W", "B8", 1, 9)
    assert (position.chain("C8"), position.liberties((1, 2))) == (["C8"], ["B8"])
    assert "B8" not in position.legal_moves()
    with pytest.raises(sgfkit.IllegalMoveError) as caught:
        position.play("B8")
    assert caught.value.code == "ko"
    other = position.copy()
    assert [other.play(point).captured for point in ("J1", None, "B8")] == [[], [], ["C8"]]
    assert (other.to_game().moves, position.number) == (12, 9)
    with pytest.raises(IndexError):
        game.position(10)
    with pytest.raises(ValueError, match="not a point of the 9x9 board"):
        position.play("K1")


def test_a_position_is_the_board_of_its_number():
    game = sgfkit.loads("(;SZ[5:3];B[aa](;AW[ec];W[bb];AE[aa])(;W[cc]))")
    assert game.shape == (3, 5)
    assert [game.position(number).board().tolist() for number in range(3)] == game.boards().tolist()


def test_counting_and_rescoring():
    game = sgfkit.loads(f"(;SZ[9]KM[6.5]RU[Japanese]RE[B+3.5]{WALLS};B[];W[cc];B[];W[])")
    count = game.count()
    assert (count.result, count.dead, count.territory, count.owner["C7"]) == ("B+3.5", ["C7"], {"B": 36, "W": 27}, "B")
    assert game.count(dead=[]).winner == "W"
    assert game.rescore(komi=10.5) == sgfkit.Rescored("W+0.5", "W", 0.5, "high", "record", True)
    assert game.rescore(rules="chinese").result == "B+2.5"
    with pytest.raises(sgfkit.CountError, match="not played to the end"):
        sgfkit.loads("(;RE[B+R];B[aa])").count()


def test_a_capped_game_is_counted_as_it_stands_when_nothing_is_dead():
    game = sgfkit.loads(f"(;SZ[9]KM[0.5]RU[Tromp-Taylor]{WALLS.replace(';B[ei]', ';B[aa]')})")
    assert game.count(dead=[]).result == "W+27.5"


def test_only_a_true_margin_is_rescored():
    assert sgfkit.loads("(;KM[0]RE[Draw];B[pd];W[dp])").rescore(komi="7,5").result == "Draw"
    with pytest.raises(sgfkit.CountError, match="cannot come from the game's komi"):
        sgfkit.loads("(;KM[0]RE[B+2.5];B[pd];W[dp])").rescore(komi=6.5)


def test_the_first_day_is_a_date():
    game = sgfkit.loads("(;SZ[13:7]DT[1930-10-08,09])")
    assert (game.first_day, game.width, game.height) == (datetime.date(1930, 10, 8), 13, 7)


def test_writing():
    game = sgfkit.loads("(;FF[4]CA[UTF-8]DT[2020/01/02]GN[old];B[aa])")
    assert game.with_header("GN", "new").to_sgf() == "(;FF[4]CA[UTF-8]DT[2020/01/02]GN[new];B[aa])"
    assert game.header("GN") == "old"
    assert "DT[2020-01-02]" in game.to_sgf(clean=True)
    with pytest.raises(sgfkit.RewriteError):
        game.with_header("B", "aa")


def test_games_nodes_and_positions_draw_themselves():
    game = sgfkit.loads(KO)
    assert game._repr_svg_() == game.position()._repr_svg_() == game.nodes()[-1]._repr_svg_() != game.root._repr_svg_()
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


def test_a_pickled_game_needs_none_of_its_files():
    Path("a.sgf").write_bytes("(;)\n(;SZ[9]PB[né]KM[5];B[aa];W[aa])".encode("latin1"))
    Path("players.csv").write_text("name,alias\nborn,né\n", encoding="utf-8")
    Path("sgfkit.toml").write_text('[policy]\nkomi = [6.5]\n[severity]\noccupied-point = "note"')
    game = sgfkit.load("a.sgf", 2, players="players.csv", encoding="latin1", rules="aga", split="0:0:1")
    pickled = pickle.dumps(game)
    for file in Path().iterdir():
        file.unlink()
    again = pickle.loads(pickled)
    assert (again.black, again.rules, again.split, again.game) == ("born", "aga", "test", 2)
    assert (again.row(), again.findings) == (game.row(), game.findings)
    assert {"disallowed-value", "occupied-point"} <= {finding.code for finding in again.findings}
    assert copy.deepcopy(game).to_sgf() == game.to_sgf()


def test_all_that_is_public_has_a_docstring():
    for name in sgfkit.__all__:
        public = getattr(sgfkit, name)
        assert public.__doc__, name
        members = vars(public) if isinstance(public, type) else {}
        assert [key for key, member in members.items() if not key.startswith("_") and not member.__doc__] == []


def test_a_position_takes_a_pass_as_tables_write_it():
    position = sgfkit.loads("(;SZ[9];B[ee])").position()
    other = copy.deepcopy(position)
    assert (other.play("pass").point, other.number, position.number) == (None, 2, 1)


def test_a_node_gives_its_stored_analysis():
    root, first = sgfkit.loads("(;SZ[9];B[ee]SBKV[62.5]SBKS[-1.5])").nodes()
    assert (root.win_rate, root.lead, first.win_rate, first.lead) == (None, None, 0.625, -1.5)
