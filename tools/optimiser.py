"""Muon for the blocks' matrices, which learns from fewer examples than Adam does, and AdamW for the rest."""
import torch
from torch import Tensor

from network import Network


def orthogonalised(matrices: Tensor) -> Tensor:
    """Newton-Schulz steps, on a stack of matrices that are at least as wide as they are high."""
    result = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)).bfloat16()
    for _ in range(5):
        square = result @ result.mT
        result = torch.baddbmm(result, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), result,
                               beta=3.4445)
    return result.float()


class Optimiser:
    def __init__(self, network: Network, rate: float, decay: float):
        self.network, self.rate, self.decay = network, rate, decay
        self.stacks = [[layer.weight for layer in layers] for layers in (network.widen, network.narrow)]
        self.momenta = [torch.zeros(len(stack), *stack[0].shape) for stack in self.stacks]
        rest = [network.embed.weight, *(layer.bias for layer in network.layers()[:-1])]
        groups = [{"params": rest}, {"params": network.head.parameters()}]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, share: float) -> None:
        """One step at this share of the full rate."""
        rate = self.rate * share
        # The head must reach long odds from normalised inputs, so it learns faster.
        self.adam.param_groups[0]["lr"], self.adam.param_groups[1]["lr"] = rate, 2 * rate
        self.adam.step()
        for stack, momentum in zip(self.stacks, self.momenta):
            gradients = torch.stack([weight.grad for weight in stack])
            updates = orthogonalised(gradients.lerp(momentum.lerp_(gradients, 0.05), 0.95))
            for weight, update in zip(stack, updates):
                weight.mul_(1 - rate * self.decay).sub_(update, alpha=0.2 * rate * weight.shape[1] ** 0.5)
        self.network.zero_grad()
