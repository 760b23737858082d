"""A corpus, its options and its tables."""
import datetime
import gzip
import pickle
import re
from pathlib import Path

import duckdb
import numpy as np
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

import sgfkit
from support import FIXTURES, command, scattered

ODD_GAMES = [FIXTURES / "findings", FIXTURES / "games", FIXTURES / "games", FIXTURES / "manual" / "archive"]


@pytest.mark.filterwarnings("ignore::sgfkit.InputWarning")
@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("games", {"property": ["GN", "AP"]}, "export --property GN,AP"),
        ("moves", {}, "export --table moves"),
        ("setup", {}, "export --table setup"),
        ("mistakes", {}, "export --table mistakes"),
        ("findings", {"check_duplicates": True, "allow_forfeits": True},
         "validate --check-duplicates --allow-forfeits"),
        ("faulty_games", {}, "validate --table games"),
        ("scores", {"komi": (-5, 7.5), "to_rules": "aga"}, "score --komi=-5,7.5 --to-rules aga"),
        ("hits", {"pattern": Path("x.txt"), "variations": True}, "search --pattern x.txt --variations"),
        ("hits", {"diagram": "X O", "same_colors": True}, "search --pattern x.txt --same-colors"),
        ("next", {"diagram": "X O", "top": 3}, "search --pattern x.txt --table next --top 3"),
        ("duplicates", {"similar": True}, "dedupe --similar"),
        ("aliases", {"similar": True}, "dedupe --similar --table aliases"),
        ("proposals", {}, "mend"),
    ],
)
def test_a_table_is_that_of_its_command(name, options, words):
    Path("x.txt").write_text("X O")
    run = command(*words.split(), *ODD_GAMES, "-o", "out.parquet")
    # Some of the fixtures are damaged archives.
    assert run.returncode < 2 or "not all could be read" in run.stderr
    table = sgfkit.Corpus(ODD_GAMES).table(name, **options)
    expected = pyarrow.parquet.read_table("out.parquet")
    assert expected.num_rows > 0
    assert pyarrow.table(table).equals(expected)
    assert table.columns == expected.column_names


def test_each_library_reads_a_table_as_often_as_it_likes(many):
    moves = sgfkit.Corpus([many] * 5).table("moves")
    total = 5 * 300 * sum(range(61))
    assert polars.DataFrame(moves)["move"].sum() == total
    assert pandas.DataFrame.from_arrow(moves)["move"].sum() == total
    assert duckdb.sql("select sum(move) from moves").fetchall() == [(total,)]
    both = "select count(*) from moves where move = 1 union all select count(*) from moves where color = 'W'"
    assert duckdb.sql(both).fetchall() == [(1500,), (45_000,)]
    assert len(list(pyarrow.RecordBatchReader.from_stream(moves))) == 2


def test_an_empty_table_has_its_columns(many):
    table = sgfkit.Corpus(many, only_size=9).table("games")
    assert pyarrow.table(table).shape == (0, len(table.columns))
    assert table.left_out == {"filtered": 300}


def test_every_flag_that_chooses_games_is_an_option(many):
    flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command("export", "--help").stdout, re.MULTILINE))
    about_output = {"format", "table", "property", "output", "no-header", "bom", "raw-text", "quiet", "color", "help"}
    options = {flag.replace("-", "_"): None for flag in flags - about_output}
    assert {"shard", "only_split", "split", "unique", "players"} < set(options)
    assert len(list(sgfkit.Corpus(many, **options))) == 300


def test_values_may_be_given_as_python_has_them():
    Path("a.sgf").write_text("(;PB[a,b]DT[2020-01-02]KM[-3];B[aa])(;PB[-c]SZ[9]KM[6.5])(;PB[d]SZ[13];B[aa];W[bb])")

    def blacks(**options):
        return [game.black for game in sgfkit.Corpus(Path("a.sgf"), **options)]

    assert blacks(only_black={"a,b", "-c"}) == blacks(only_size=np.array([9, 19])) == ["a,b", "-c"]
    assert blacks(only_date=datetime.date(2020, 1, 2)) == blacks(only_komi=-3) == ["a,b"]
    assert blacks(only_moves=range(1, 3)) == blacks(only_moves="1..", unique=np.False_) == ["a,b", "d"]
    assert blacks(split=(0, 0, 1), only_split="test") == blacks(only_size=None) == ["a,b", "-c", "d"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"only_sise": 19}, TypeError, "did you mean `only_size`"),
        ({"only_size": 99}, sgfkit.OptionError, "invalid value '99' for 'only_size'"),
        ({"only_moves": (10, 50)}, sgfkit.OptionError, "'10..50'"),
        ({"only_player": []}, sgfkit.OptionError, "only_player is empty"),
        ({"unique": "no"}, sgfkit.OptionError, "True or False"),
        ({"similar": True}, sgfkit.OptionError, "^similar needs unique$"),
        ({"shard": (2, 2)}, sgfkit.OptionError, "counts from 0"),
        ({"files_from": "-"}, sgfkit.OptionError, "only once"),
        ({"players": "none.csv"}, sgfkit.SettingsError, "none.csv"),
        ({"files_from": "none.txt"}, FileNotFoundError, "none.txt"),
    ],
)
def test_wrong_options_are_refused_at_once(many, options, error, message):
    with pytest.raises(error, match=message):
        sgfkit.Corpus(many, **options)


def test_a_table_fails_with_the_error_of_its_cause(many):
    with pytest.raises(sgfkit.NoGamesError):
        pyarrow.table(sgfkit.Corpus(".").table())
    with pytest.raises(sgfkit.NoGamesError):
        sgfkit.Corpus(Path().glob("*.sgf"))
    with pytest.raises(sgfkit.SettingsError, match="unknown character"):
        pyarrow.table(sgfkit.Corpus(many).table("hits", diagram="X !"))
    with pytest.raises(sgfkit.OptionError, match="did you mean `moves`"):
        sgfkit.Corpus(many).table("move")
    with pytest.raises(TypeError, match="go to the Corpus"):
        sgfkit.Corpus(many).table("moves", only_size=19)


def test_a_failure_in_the_middle_of_a_table_is_no_end(many):
    Path("list.txt").write_text(f"{many}\n" * 10 + "gone.sgf\n")
    with pytest.raises(pyarrow.ArrowException, match="gone.sgf"):
        pyarrow.table(sgfkit.Corpus(files_from="list.txt").table("moves"))


def test_what_is_missed_is_warned_of():
    Path("a.sgf").write_text(scattered(1))
    Path("b.sgf").write_text("<html>")
    games = iter(sgfkit.Corpus(".", only_size=19))
    with pytest.warns(sgfkit.LeftOutWarning, match="1 game gave no data .unreadable: 1"):
        assert len(list(games)) == 1
    assert games.left_out == {"unreadable": 1}
    assert pyarrow.table(sgfkit.Corpus(".").table("rejects"))["file"].to_pylist() == ["./b.sgf"]
    Path("b.sgf").unlink()
    with pytest.warns(sgfkit.InputWarning, match="no player is called `p11`"):
        assert list(sgfkit.Corpus(".", only_player="p11")) == []
    Path("c.txt").write_text(scattered(2))
    with pytest.warns(sgfkit.InputWarning, match="c.txt was skipped"):
        assert len(list(sgfkit.Corpus("."))) == 1


def test_pickled_shards_add_up_even_with_duplicates(many):
    corpus = sgfkit.Corpus([many, many], unique=True)
    parts = [pickle.loads(pickle.dumps(corpus.with_options(shard=(index, 3)))) for index in range(3)]
    numbers = [[game.game for game in part] for part in parts]
    assert sorted(sum(numbers, [])) == list(range(1, 301))
    assert min(map(len, numbers)) > 75


def test_progress_is_told_on_request(many, capsys):
    told = []
    list(sgfkit.Corpus(many, progress=told.append))
    assert told[-1] == sgfkit.Progress(300, 1.0, True)
    assert capsys.readouterr().err == ""
    pyarrow.table(sgfkit.Corpus(many, progress=True).table())
    assert capsys.readouterr().err.split("\r")[-1].strip() == "100% 300 games"


def test_an_archive_that_is_cut_short_says_that_more_is_missing(many):
    packed = gzip.compress(many.read_bytes())
    Path("half.sgf.gz").write_bytes(packed[: len(packed) // 2])
    with pytest.warns(sgfkit.InputWarning) as caught:
        list(sgfkit.Corpus("half.sgf.gz", unique=True))
    lacking = "games may be missing, for not all could be read of half.sgf.gz"
    assert sum(lacking in str(warning.message) for warning in caught) == 1


def test_a_suggestion_is_near_or_lists_the_choices(many):
    with pytest.raises(TypeError, match="did you mean `only_size`"):
        sgfkit.Corpus(many, size=9)
    with pytest.raises(sgfkit.OptionError, match="choose from games, moves"):
        sgfkit.Corpus(many).table("pizza")


def test_a_search_takes_each_game_once(tmp_path):
    path = tmp_path / "twice.sgf"
    path.write_text("(;SZ[9];B[ee];W[fe];B[ef];W[ff];B[cc])" * 2)
    for options, hits in ({}, 1), ({"keep_duplicates": True}, 2):
        table = pyarrow.table(sgfkit.Corpus(path, **options).table("hits", diagram="X O\nX O"))
        assert len(set(table["game"].to_pylist())) == hits
