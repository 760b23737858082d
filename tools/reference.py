"""Stores what the trainer's networks say of one position, for the test of src/game/score/net."""
import argparse
import json
from pathlib import Path

import numpy as np
import torch

from examples import SCALE, Batch, Example, read_examples
from network import Network


def links(example: Example) -> list[list[list[int]]]:
    """For each node, its links along the lines and across."""
    parts = [part.tolist() for part in np.split(example.others, np.cumsum(example.degrees)[:-1])]
    return [parts[index:index + 2] for index in range(0, len(parts), 2)]


def stored(features: np.ndarray, outputs: torch.Tensor) -> dict[str, list[float]]:
    return {
        "features": features.flatten().tolist(),
        "outputs": [round(value, 3) for value in outputs.flatten().tolist()],
    }


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ends", type=Path, help="from `sgfkit examples --subject ends`; the first game is used")
    parser.add_argument("--life", type=Path, default=Path("src/game/score/life/weights.bin"))
    parser.add_argument("--finish", type=Path, default=Path("src/game/score/finish/weights.bin"))
    args = parser.parse_args()

    example = read_examples(args.ends)[0]
    batch = Batch([example])
    if batch.finishing is None:
        parser.error("the game must stop without passes, under territory rules")
    life, states = Network.read(args.life)(batch, batch.features)
    finish, _ = Network.read(args.finish)(batch, batch.finishing, states)
    case = {
        "links": links(example),
        "scale": SCALE,
        "life": stored(example.features, life),
        "finish": stored(example.finishing, finish),
    }
    print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main()
