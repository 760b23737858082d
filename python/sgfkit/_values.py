"""Plain values. A colour is `B` or `W` and a point a name such as `Q16`, as in the tables."""
from __future__ import annotations

from typing import Any, NamedTuple, NoReturn


class Move(NamedTuple):
    """A move, and what it did to the board.

    `point` is `None` for a pass, and for a move that is not on the board. `at` is the same point as the `(row, column)`
    of an array. `fault` is the code of what is wrong with the move, if anything is.
    """

    number: int
    color: str
    point: str | None
    at: tuple[int, int] | None
    captured: list[str]
    fault: str | None


class Finding(NamedTuple):
    """Something that is wrong or odd in a record, with the columns of `sgfkit validate`."""

    code: str
    severity: str
    line: int
    column: int
    move: int | None
    point: str | None
    variation: int | None
    message: str


class Count(NamedTuple):
    """A final board, counted under the game's own rules and komi. An unknown komi counts as 0.

    `confidence` is `high`, `medium` or `low`. `territory`, `prisoners` and `area` have a number for each colour.
    `owner` has the colour of each point that belongs to a player.
    """

    result: str
    winner: str | None
    margin: float
    confidence: str
    dead: list[str]
    territory: dict[str, int]
    prisoners: dict[str, int]
    area: dict[str, int]
    owner: dict[str, str]


class Rescored(NamedTuple):
    """A game's result on other terms. `basis` says whether it starts from the `record` or from the `board`."""

    result: str
    winner: str | None
    margin: float | None
    confidence: str
    basis: str
    winner_changed: bool | None


class Progress(NamedTuple):
    """How far a pass over the files has come. With `unique` there are two.

    `games` have been read, and `share` of the bytes, from 0 to 1. That is `None` until the files have been measured.
    """

    games: int
    share: float | None
    is_done: bool


def _refuse(*_arguments: object, **_keywords: object) -> NoReturn:
    raise TypeError("this is a copy, so changing it would change no game; use `game.edit()` and `node[name] = values`")


class FixedList(list[Any]):
    """A list that refuses to be changed."""

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[type, tuple[list[Any]]]:
        return list, (list(self),)


class FixedDict(dict[str, FixedList]):
    """A dict that refuses to be changed."""

    update = setdefault = pop = popitem = clear = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, FixedList]]]:
        return dict, (dict(self),)


def fixed_properties(properties: list[tuple[str, list[str]]]) -> FixedDict:
    joined: dict[str, list[str]] = {}
    for name, values in properties:
        joined.setdefault(name, []).extend(values)
    return FixedDict({name: FixedList(values) for name, values in joined.items()})
