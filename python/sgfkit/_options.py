"""Python's values as the text that the command's flags take. The command's own parser then reads them."""
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Union

from ._native import Game

AnyPath = Union[str, "os.PathLike[str]"]
Options = dict[str, Union[None, bool, str, list[str], tuple[str, ...]]]


def spelt(options: Mapping[str, object]) -> Options:
    """The result can be pickled, and does not change when the caller's lists do."""
    return {name: _spelt(value) for name, value in options.items()}


def _spelt(value: object) -> None | bool | str | list[str] | tuple[str, ...]:
    if value is None or isinstance(value, bool):
        return value
    # NumPy's booleans are not Python's.
    if getattr(value, "dtype", None) == "bool" and getattr(value, "shape", None) == ():
        return bool(value)
    if isinstance(value, tuple):
        return tuple(map(_text, value))
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes, os.PathLike)):
        return list(map(_text, value))
    return _text(value)


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, (bytes, os.PathLike)) else str(value)


def listed(paths: AnyPath | Game | Iterable[AnyPath | Game]) -> list[str | Game]:
    """One path or game, or several."""
    several = [paths] if isinstance(paths, (str, bytes, os.PathLike, Game)) else paths
    return [one if isinstance(one, Game) else os.fsdecode(one) for one in several]
