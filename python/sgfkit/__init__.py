"""Records of the game of Go (baduk, weiqi) as games, tables and training batches.

`load` and `loads` read one `Game`. A `Corpus` is any number of them in files, folders and archives:

    games = sgfkit.Corpus("games.tar.gz", only_size=19, unique=True)
    for game in games: ...
    pyarrow.table(games.table("moves"))
    for batch in games.positions(planes="minigo", shuffle=7, augment=True): ...
"""
from ._corpus import Corpus, Games, Positions, Table
from ._errors import (
    CountError,
    Error,
    IllegalMoveError,
    InputError,
    InputWarning,
    InternalError,
    LeftOutWarning,
    NoGamesError,
    NotFoundError,
    OptionError,
    ReadError,
    RewriteError,
    SettingsError,
    StoppedError,
)
from ._game import load, loads
from ._native import VERSION, Game, Node, Position, Tree, TreeNode
from ._values import Count, Finding, Move, Progress, Rescored

__version__ = VERSION

__all__ = [
    "Corpus",
    "Count",
    "CountError",
    "Error",
    "Finding",
    "Game",
    "Games",
    "IllegalMoveError",
    "InputError",
    "InputWarning",
    "InternalError",
    "LeftOutWarning",
    "Move",
    "NoGamesError",
    "Node",
    "NotFoundError",
    "OptionError",
    "Position",
    "Positions",
    "Progress",
    "ReadError",
    "Rescored",
    "RewriteError",
    "SettingsError",
    "StoppedError",
    "Table",
    "Tree",
    "TreeNode",
    "load",
    "loads",
]

# Tracebacks, help and pickles then name what users import.
for _name in __all__:
    if globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__
