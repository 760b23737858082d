"""Trains the life network or the finish network. README.md beside this file gives the whole procedure."""
import argparse
import random
import zlib
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from network import Batch, Example, Network, read_examples

GAMES_A_STEP = 12
PRIOR, REACH = 7, 7  # as in src/score/finish/correction.rs


def life_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """For each game: the loss, whether every chain is judged right, and the chance that the network gives that."""
    def by_game(values: Tensor) -> Tensor:
        return torch.zeros(len(batch.targets)).index_add(0, batch.game, values)

    is_stone = 1 - batch.features[:, 0, 0]
    for_truth = (outputs[:, 0, 0] - outputs[:, 1, 0]) * batch.labels
    # Players mismark a chain now and then, so no single label may cost without bound.
    stones = -torch.log(torch.sigmoid(for_truth) + 1e-4) * is_stone * batch.labels.abs()
    owned = torch.stack([batch.labels > 0, batch.labels < 0], 1).float()
    # Who owns the empty points is not needed, but teaches much about eyes.
    points = functional.binary_cross_entropy_with_logits(outputs[:, :, 1], owned, reduction="none").sum(1)
    doubt = torch.sigmoid(-(outputs[:, 0, 0] - outputs[:, 1, 0]).abs()) * is_stone
    return by_game(stones + 0.05 * points), by_game((for_truth < 0) * is_stone) == 0, torch.exp(-by_game(doubt))


def finish_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """The same three, from the chance of each sum of the nodes' corrections."""
    def by_game(values: Tensor) -> Tensor:
        return torch.zeros(len(batch.targets), *values.shape[1:]).index_add(0, batch.game, values)

    stay, up, down = functional.pad(outputs[:, :, 0] - PRIOR, (1, 0)).softmax(1)[:, :, None].unbind(1)
    # The distribution of a sum is a product in the frequency domain.
    angles, sums = (torch.arange(8) + 0.5) * torch.pi / 8, torch.arange(-REACH, REACH + 1)
    real, imaginary = stay + (up + down) * angles.cos(), (up - down) * angles.sin()
    size, phase = by_game(0.5 * torch.log(real**2 + imaginary**2)).exp(), by_game(torch.atan2(imaginary, real))
    chances = (size[:, None] * torch.cos(phase[:, None] - sums[:, None] * angles)).mean(2).clamp(min=0)
    chances = chances * torch.exp(-by_game(functional.softplus(outputs[:, :, 1] - PRIOR - 2).sum(1)))[:, None]
    unexplained = (1 - chances.sum(1)).clamp(min=0) + 0.005
    of_truth = (chances * (sums == batch.targets[:, None])).sum(1) + 0.04 * unexplained
    return -of_truth.log(), sums[chances.argmax(1)] == batch.targets, chances.amax(1)


LOSSES = {"life": life_loss, "finish": finish_loss}


def report(network: Network, loss, examples: list[Example]) -> str:
    lines = []
    for source in sorted({Path(example.name).parts[0] for example in examples}):
        games = [example for example in examples if Path(example.name).parts[0] == source]
        with torch.no_grad():
            batches = (Batch(games[start:start + 32]) for start in range(0, len(games), 32))
            costs, right, chance = map(torch.cat, zip(*(loss(network(batch), batch) for batch in batches)))
        order = chance.argsort(descending=True)
        surest = [order[:max(1, int(len(games) * share))] for share in (0.6, 0.7, 0.85)]
        lines.append(f"{source}: loss {costs.mean():.3f}, right {right.float().mean():.1%}, surest 60/70/85% "
                     + " ".join(f"{right[part].float().mean():.1%}>{chance[part[-1]]:.3f}" for part in surest))
    return "; ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=LOSSES)
    parser.add_argument("examples", type=Path, nargs="+", help="written by `sgfkit examples`")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--blocks", type=int, default=6)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--decay", type=float, default=0.05)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)

    examples = [example for path in args.examples for example in read_examples(path)]
    # An eighth is kept back to choose settings and thresholds by.
    kept_back = [example for example in examples if zlib.crc32(example.name.encode()) % 8 == 0]
    examples = [example for example in examples if zlib.crc32(example.name.encode()) % 8 != 0]
    loss, network = LOSSES[args.subject], Network(examples[0].features.shape[2], args.blocks)
    if args.start:
        network.read(args.start)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.998))
    # The head must reach long odds from normalised inputs, so it learns faster and does not decay.
    body = [part for layer in network.layers()[:-1] for part in layer.parameters()]
    groups = [{"params": body, "weight_decay": args.decay}, {"params": network.head.parameters(), "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    steps = range(0, len(examples), GAMES_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [args.rate, 3 * args.rate],
                                                   args.epochs * len(steps), pct_start=0.1)
    for epoch in range(args.epochs):
        random.shuffle(examples)
        total = 0.0
        for start in steps:
            batch = Batch(examples[start:start + GAMES_A_STEP])
            cost = loss(network(batch), batch)[0].mean()
            optimiser.zero_grad()
            cost.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            average.update_parameters(network)
            total += cost.item() / len(steps)
        print(f"epoch {epoch + 1}: loss {total:.3f}; {report(average.module, loss, kept_back)}", flush=True)
        average.module.write(args.out)


if __name__ == "__main__":
    main()
