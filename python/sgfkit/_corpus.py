"""Many games, and the three ways to read them."""
from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from ._errors import NoGamesError, OptionError, StoppedError
from ._listener import Listener, warn
from ._native import CorpusQuery, Game, PositionQuery, Stream, TableQuery
from ._options import AnyPath, Options, listed, spelt
from ._values import Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

    _Batch = dict[str, NDArray[Any]]
    _State = tuple[list[str | Game], Options, bool | Callable[[Progress], object]]

_Item = TypeVar("_Item")
_Self = TypeVar("_Self", bound="_Run[Any]")

_LISTER = 'table("rejects")'


class Corpus:
    """The games in some files, folders and archives, with all that says how they are read and which are taken.

    The options are the command's flags with underscores, such as `only_size=19`, `only_rank="5d.."`, `unique=True`,
    `only_split="train"`, `jobs=2` or `shard=(0, 8)`. A list stands for a flag that is repeated.
    `progress=True` shows how far a run has come, and a function is called with a `Progress` instead.

    A `Game` may stand in the place of a path. Such games come first, and are read under the corpus's options.

    A corpus holds no other game, so it may be of any size, and it can be pickled. Each use reads the files again on
    several threads, and gives its results in the order of the input.
    """

    def __init__(
        self,
        paths: AnyPath | Game | Iterable[AnyPath | Game] = (),
        *,
        progress: bool | Callable[[Progress], object] = False,
        **options: object,
    ) -> None:
        named = listed(paths)
        if not (named or options.get("files_from") or options.get("allow_empty")):
            raise NoGamesError("the list of paths is empty")
        self.__setstate__((named, spelt(options), progress))
        self._query.check()

    def __getstate__(self) -> _State:
        return self._paths, self._options, self._progress

    def __setstate__(self, state: _State) -> None:
        # No file is looked at, for a scheduler may pass a corpus on without having them.
        self._paths, self._options, self._progress = state
        games = [game for game in self._paths if isinstance(game, Game)]
        paths = [path for path in self._paths if isinstance(path, str)]
        # The command's parser wants a path otherwise.
        options = {**self._options, "allow_empty": True} if games and not paths else self._options
        self._query = CorpusQuery(paths, games, options)

    def __repr__(self) -> str:
        paths = repr(self._paths) if len(self._paths) <= 3 else f"[{self._paths[0]!r}, ... {len(self._paths)} paths]"
        return f"Corpus({paths}{''.join(f', {name}={value!r}' for name, value in self._options.items())})"

    def with_options(self, **options: object) -> Corpus:
        """The same paths, with these options in place of those of the same names. `None` takes one away."""
        merged: dict[str, Any] = {"progress": self._progress, **self._options, **options}
        return Corpus(self._paths, **merged)

    def __iter__(self) -> Games:
        """Its games. Those that cannot be read are left out, with a warning at the end."""
        return Games(self._query.games, Listener(self._progress, _LISTER))

    def table(self, name: str = "games", **options: object) -> Table:
        """A table with the columns of its command, for pyarrow, polars, DuckDB or pandas.

        The names are `games`, `moves`, `setup` and `mistakes` (export), `findings` and `faulty_games` (validate),
        `scores` (score), `hits` and `next` (search), `duplicates` and `aliases` (dedupe), `proposals` (mend) and
        `rejects` (the games that are left out).
        The options are that command's own flags, such as `komi=7.5`. A search takes the file of a `pattern`, or the
        text of a `diagram`, and takes each game once unless the corpus has `keep_duplicates=True`.
        """
        lists_all = name in ("findings", "faulty_games", "rejects")
        return Table(self, TableQuery(name, spelt(options)), None if lists_all else _LISTER)

    def positions(
        self,
        planes: str | Iterable[str] = "minigo",
        *,
        size: int | str | None = None,
        batch_size: int = 1024,
        shuffle: int | None = None,
        shuffle_buffer: int = 1_000_000,
        augment: bool = False,
        margin: bool = False,
        owner: bool = False,
    ) -> Positions:
        """The position before each move, in batches for training. They are the same for any number of threads.

        planes: `minigo`, `leela`, or a list of these and of `own`, `opponent`, `own-1` to `own-7`, `opponent-1` to
            `opponent-7`, `empty`, `liberties-1` to `liberties-7`, `liberties-1+` to `liberties-8+`, `legal`, `ko`,
            `black-to-play`, `white-to-play`, `komi` and `ones`.
        size: The board, such as 9 or `13x7`. By default that of `only_size`, or else 19.
        batch_size: The positions in a batch. The last batch has those that remain.
        shuffle: A seed; give each epoch another. Without one, positions come in the order of the input.
        shuffle_buffer: How many positions wait to be drawn at random.
        augment: Turn or mirror each position at random, under the seed of `shuffle` or else 0.
        margin: Add `margin`, the points by which the mover won, or NaN if the record does not say.
        owner: Add `owner`, which is 1 where the mover owns a point at the end and -1 where the opponent does, and
            `owner_confidence`, from 1 for low to 3 for high. Both are 0 for a game that was not played out.

        A batch is a dict of NumPy arrays. `planes` is uint8 `[positions, channels, rows, columns]`. `move` is
        `row * columns + column`, and a pass is `rows * columns`. `outcome` is 1 if the mover won, -1 if the mover lost
        and else 0, and `has_outcome` tells a draw from a game without a result. `number` is the move's number, `color`
        is 1 if Black moves and -1 if White does, and `game` is the index of the game's row in `table("games")`.

        Games with an illegal move or on another board are left out, with a warning at the end.
        """
        if isinstance(planes, (set, frozenset)):
            raise OptionError("planes takes a list, for the order of a set differs from process to process")
        if shuffle is True:
            raise OptionError("shuffle takes a seed, such as the number of the epoch")
        query = PositionQuery(
            planes=[planes] if isinstance(planes, str) else list(planes),
            size=size,
            batch_size=batch_size,
            shuffle=None if shuffle is False else shuffle,
            shuffle_buffer=shuffle_buffer,
            augment=augment,
            margin=margin,
            owner=owner,
        )
        return Positions(self, query)


class _Run(Iterator[_Item]):
    def __init__(self, begin: Callable[[Listener], Stream], listener: Listener) -> None:
        self._begin = begin
        self._listener = listener
        self._stream: Stream | None = None
        self._is_closed = False

    @property
    def left_out(self) -> dict[str, int] | None:
        """How many games were left out, for each reason. It is `None` until the end has been reached."""
        return self._listener.left_out

    def __iter__(self: _Self) -> _Self:
        # A loop over epochs would otherwise train on nothing after the first, and say nothing.
        if self.left_out is not None:
            warn("this iterator has been read to its end; ask the corpus for another", RuntimeWarning)
        return self

    def __next__(self) -> _Item:
        if self._is_closed and self.left_out is None:
            raise StoppedError("this run was closed before its end; begin another")
        # The threads begin only now, so that one that is made before a process forks can be read after.
        if self._stream is None:
            self._stream = self._begin(self._listener)
        item: _Item | None = self._stream.take()
        if item is None:
            raise StopIteration
        return item

    def close(self) -> None:
        """Ends its threads. That also happens as soon as nothing refers to it."""
        self._is_closed = True
        if self._stream is not None:
            self._stream.stop()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Games(_Run[Game]):
    """One pass over the games of a corpus, which `iter(corpus)` gives."""


class Positions(_Run["_Batch"]):
    """One pass over the positions of a corpus, which `Corpus.positions` gives."""

    def __init__(self, corpus: Corpus, query: PositionQuery) -> None:
        listener = Listener(corpus._progress, "positions(...).rejects()")
        super().__init__(lambda listener: corpus._query.positions(query, listener), listener)
        self._corpus = corpus
        self._query = query

    def rejects(self) -> Table:
        """A table with the reason for each game that gives no position. It reads the files again."""
        return Table(self._corpus, TableQuery.of_position_rejects(self._query), None)


class Table:
    """Rows in batches, through Arrow's C stream. `Corpus.table` makes one, and each reader reads the files again.

    Give it to `pyarrow.table`, `pyarrow.RecordBatchReader.from_stream`, `polars.DataFrame` or
    `pandas.DataFrame.from_arrow`, or name it in a query of DuckDB.
    """

    def __init__(self, corpus: Corpus, query: TableQuery, lister: str | None) -> None:
        self._corpus = corpus
        self._query = query
        self._lister = lister
        self._listener: Listener | None = None

    @property
    def columns(self) -> list[str]:
        """The names of its columns."""
        return self._query.columns()

    @property
    def left_out(self) -> dict[str, int] | None:
        """How many games gave no data to the last reader, for each reason. It is `None` until that reaches the end."""
        return self._listener.left_out if self._listener else None

    def __arrow_c_schema__(self) -> object:
        return self._query.schema()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        # The protocol lets a producer ignore the request; the reader then casts.
        self._listener = Listener(self._corpus._progress, self._lister)
        return self._query.stream(self._corpus._query, self._listener)

    def __repr__(self) -> str:
        return f"<Table of {self._corpus!r}: {', '.join(self.columns)}>"
