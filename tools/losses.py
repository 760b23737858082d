"""What the networks are trained to say. Each loss is given for each game of a batch."""
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from examples import Batch

PRIOR, REACH = 7, 7  # as in src/game/score/finish/correction.rs


class Score(NamedTuple):
    cost: Tensor
    is_right: Tensor
    chance: Tensor  # of being right, as the network sees it


def life(outputs: Tensor, batch: Batch) -> Score:
    """Whose each chain's place is."""
    owner = batch.fates[:, 0, 0] - batch.fates[:, 1, 0]
    for_truth, is_known = (outputs[:, 0, 0] - outputs[:, 1, 0]) * owner, owner.abs()
    # Players mismark a chain now and then, so no single label may cost without bound.
    costs = -torch.log(torch.sigmoid(for_truth) + 1e-4) * is_known
    doubt = torch.sigmoid(-for_truth.abs()) * is_known
    return Score(batch.by_game(costs), batch.by_game((for_truth < 0).float()) == 0, torch.exp(-batch.by_game(doubt)))


def ground(outputs: Tensor, batch: Batch) -> Tensor:
    """Whether each point ends as territory, under a stone or neutral. This teaches eyes, and where defences go."""
    shares, logits = batch.fates[:, :, 1:3].flatten(1), outputs[:, :, 1:3].flatten(1)
    is_known = batch.by_game(batch.fates[:, :, 0].sum(1)) > 0
    return batch.by_game(torch.log1p(logits.exp().sum(1)) - (shares * logits).sum(1)) * is_known


def next_move(outputs: Tensor, batch: Batch) -> Tensor:
    """Where the player to move plays. This teaches which threats are real."""
    chosen, logits = batch.fates[:, :, 3], outputs[:, :, 3]
    views = batch.by_game(chosen)
    return (views * batch.by_game(logits.exp()).log()).sum(1) - batch.by_game((chosen * logits).sum(1))


def finish(outputs: Tensor, batch: Batch) -> Score:
    """The sum of the nodes' corrections."""
    stay, up, down = functional.pad(outputs[:, :, 0] - PRIOR, (1, 0)).softmax(1)[:, :, None].unbind(1)
    # The distribution of a sum is a product in the frequency domain.
    angles, sums = (torch.arange(8) + 0.5) * torch.pi / 8, torch.arange(-REACH, REACH + 1)
    real, imaginary = stay + (up + down) * angles.cos(), (up - down) * angles.sin()
    size = batch.by_game(0.5 * torch.log(real**2 + imaginary**2)).exp()
    phase = batch.by_game(torch.atan2(imaginary, real))
    chances = (size[:, None] * torch.cos(phase[:, None] - sums[:, None] * angles)).mean(2).clamp(min=0)
    chances = chances * torch.exp(-batch.by_game(functional.softplus(outputs[:, :, 1] - PRIOR - 2).sum(1)))[:, None]
    unexplained = (1 - chances.sum(1)).clamp(min=0) + 0.005
    of_truth = (chances * (sums == batch.errors[:, None])).sum(1) + 0.04 * unexplained
    return Score(-of_truth.log(), sums[chances.argmax(1)] == batch.errors, chances.amax(1))
