"""Trains the two networks. README.md beside this file gives the whole procedure."""
import argparse
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor

import losses
from examples import Batch, Example, read_examples
from network import Network
from optimiser import Optimiser

LIFE_BLOCKS, FINISH_BLOCKS = 10, 3
GAMES_A_BATCH = 6  # few enough to stay in the processor's cache


def endless(examples: list[Example]) -> Iterator[Example]:
    examples = [example for example in examples if not example.is_kept_back]
    while True:
        yield from random.sample(examples, len(examples))


def batch_of(examples: Iterator[Example]) -> Batch:
    return Batch([next(examples) for _ in range(GAMES_A_BATCH)])


def endgame_cost(life: Network, batch: Batch) -> Tensor:
    outputs, _ = life(batch, batch.features)
    life_cost, ground_cost = losses.life(outputs, batch).cost, losses.ground(outputs, batch)
    return 0.4 * life_cost + 0.15 * ground_cost + losses.next_move(outputs, batch)


def end_scores(life: Network, finish: Network, batch: Batch) -> tuple[losses.Score, losses.Score | None, Tensor]:
    outputs, states = life(batch, batch.features)
    finishing = None if batch.finishing is None else losses.finish(finish(batch, batch.finishing, states)[0], batch)
    return losses.life(outputs, batch), finishing, losses.ground(outputs, batch)


def end_cost(life: Network, finish: Network, batch: Batch) -> Tensor:
    judging, finishing, ground = end_scores(life, finish, batch)
    return (0.5 * judging.cost + 0.01 * ground).sum() + (finishing.cost.sum() if finishing else 0)


def summary(scores: list[losses.Score]) -> str:
    costs, is_right, chance = map(torch.cat, zip(*scores))
    order = chance.argsort(descending=True)
    surest = [order[:max(1, int(len(order) * share))] for share in (0.62, 0.82)]
    return f"loss {costs.mean():.3f}, right {is_right.float().mean():.1%}, surest 62% and 82% " + " ".join(
        f"{is_right[part].float().mean():.1%}>{chance[part[-1]]:.3f}" for part in surest)


@torch.no_grad()
def report_ends(life: Network, finish: Network, examples: list[Example]) -> None:
    for source in sorted({example.source for example in examples}):
        games = [example for example in examples if example.is_kept_back and example.source == source]
        batches = (Batch(games[start:start + GAMES_A_BATCH]) for start in range(0, len(games), GAMES_A_BATCH))
        judging, finishing, _ = zip(*(end_scores(life, finish, batch) for batch in batches))
        print(f"  {source} life: {summary(judging)}", flush=True)
        if any(finishing):
            print(f"  {source} finish: {summary([score for score in finishing if score])}", flush=True)


def train(optimisers: list[Optimiser], steps: int, costs: Callable[[], Iterator[Tensor]], clip: float) -> None:
    parameters, total = [part for optimiser in optimisers for part in optimiser.network.parameters()], 0.0
    for step in range(steps):
        for cost in costs():
            cost.backward()
            total += cost.item()
        torch.nn.utils.clip_grad_norm_(parameters, clip)
        for optimiser in optimisers:
            optimiser.step(min(1, (step + 1) / 50, (steps - step) / steps / 0.7 + 0.01))
        if (step + 1) % 500 == 0:
            print(f"step {step + 1} of {steps}: loss {total / 500:.3f}", flush=True)
            total = 0.0


def train_on_endgames(args: argparse.Namespace) -> None:
    endgames = read_examples(args.endgames)
    life, examples = Network(endgames[0].features.shape[2], LIFE_BLOCKS), endless(endgames)
    train([Optimiser(life, rate=6e-3, decay=0.05)], args.steps,
          lambda: (endgame_cost(life, batch_of(examples)).mean() / 3 for _ in range(3)), clip=10)
    life.write(args.life)


def train_on_ends(args: argparse.Namespace) -> None:
    ends = read_examples(args.ends)
    life, finish = Network.read(args.start), Network(max(example.finishing.shape[2] for example in ends), FINISH_BLOCKS)
    # What the search found should count from the first step, and the new blocks not yet.
    finish.embed.weight.data *= 4
    for layer in finish.narrow:
        layer.weight.data *= 0.1
    finals, endgames = endless(ends), endless(read_examples(args.endgames))

    def costs() -> Iterator[Tensor]:
        for _ in range(4):
            yield end_cost(life, finish, batch_of(finals)) / (4 * GAMES_A_BATCH)
        # There are too few final positions to keep the life network from learning them by heart.
        yield 0.05 * endgame_cost(life, batch_of(endgames)).mean()

    train([Optimiser(life, rate=1e-3, decay=0.05), Optimiser(finish, rate=3e-3, decay=0.3)], args.steps, costs, clip=2)
    life.write(args.life)
    finish.write(args.finish)
    report_ends(life, finish, ends)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    stages = parser.add_subparsers(required=True)
    first = stages.add_parser("endgames", help="train a new life network on positions from the endgame")
    first.set_defaults(run=train_on_endgames, steps=17_000)
    second = stages.add_parser("ends", help="go on with final positions, and train a new finishing network")
    second.set_defaults(run=train_on_ends, steps=2500)
    second.add_argument("--ends", type=Path, required=True, help="from `sgfkit examples --subject ends`")
    second.add_argument("--start", type=Path, required=True, help="the life network of the first stage")
    second.add_argument("--finish", type=Path, required=True, help="where to write the finishing network")
    for stage in (first, second):
        stage.add_argument("--endgames", type=Path, required=True, help="from `sgfkit examples --subject endgames`")
        stage.add_argument("--life", type=Path, required=True, help="where to write the life network")
        stage.add_argument("--steps", type=int, default=stage.get_default("steps"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)
    args.run(args)


if __name__ == "__main__":
    main()
