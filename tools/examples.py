"""Reads the examples that src/game/score/training writes, and joins them into batches."""
import mmap
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

SCALE = 60


@dataclass(slots=True)
class Example:
    name: str
    error: int  # what Black's lead lacks after the search
    fates: np.ndarray  # by node and view: owns it, territory, stones, plays here next
    features: np.ndarray  # by node, view and feature
    finishing: np.ndarray  # the same for the finishing network; it may have no features
    degrees: np.ndarray  # for each node, its number of links along the lines and across
    others: np.ndarray  # where those links lead

    @property
    def source(self) -> str:
        return self.name.split("/")[0]

    @property
    def is_kept_back(self) -> bool:
        """An eighth of the games serves to choose settings and thresholds."""
        return zlib.crc32(self.name.encode()) % 8 == 0


def read_examples(path: Path) -> list[Example]:
    with path.open("rb") as file:
        data, at, examples = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), 0, []
    while at < len(data):
        letters, nodes, features, finishing, links, error = struct.unpack_from("<6i", data, at)
        at, parts = at + 24, []
        for size, kind in zip((letters, 8 * nodes, features, finishing, 2 * nodes, links),
                              ("u1", "i1", "i1", "i1", "<u2", "<u2")):
            parts.append(np.ndarray(size, kind, data, at))
            at += parts[-1].nbytes
        by_node = (part.reshape(nodes, 2, len(part) // (2 * nodes)) for part in parts[1:4])
        examples.append(Example(parts[0].tobytes().decode(), error, *by_node, *parts[4:]))
    return examples


class Batch:
    """Several examples as one graph. Those that have features for finishing come first."""

    def __init__(self, examples: list[Example]):
        def joined(parts: list[np.ndarray]) -> torch.Tensor:
            return torch.from_numpy(np.concatenate(parts)).float() / SCALE

        examples = sorted(examples, key=lambda example: not example.finishing.size)
        sizes = np.array([len(example.fates) for example in examples])
        finished = [example for example in examples if example.finishing.size]
        self.game = torch.from_numpy(np.repeat(np.arange(len(examples)), sizes))
        self.errors = torch.tensor([example.error for example in finished])
        self.fates = joined([example.fates for example in examples])
        self.features = joined([example.features for example in examples])
        self.finishing = joined([example.finishing for example in finished]) if finished else None
        degrees = np.concatenate([[0], *(example.degrees for example in examples)])
        self.starts = torch.from_numpy(np.cumsum(degrees)).int()
        others = [example.others + start for example, start in zip(examples, np.cumsum(sizes) - sizes)]
        self.others = torch.from_numpy(np.concatenate(others)).int()

    def by_game(self, values: torch.Tensor) -> torch.Tensor:
        """The sums of the values of the first nodes, which must be whole games."""
        game = self.game[:len(values)]
        return torch.zeros(int(game[-1]) + 1, *values.shape[1:]).index_add(0, game, values)
