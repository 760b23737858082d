"""The graph network of src/score/net, in PyTorch, and the examples that it learns from."""
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HIDDEN, OUTPUTS = 32, 48, 4
SCALE = 60
warnings.filterwarnings("ignore", "Sparse")


@dataclass
class Example:
    name: str
    target: int
    labels: np.ndarray  # by node
    features: np.ndarray  # by node, view and feature
    links: list[np.ndarray]  # pairs of nodes, along the lines and across the diagonals


def read_examples(path: Path) -> list[Example]:
    data, at, examples = path.read_bytes(), 0, []
    while at < len(data):
        *sizes, target = struct.unpack_from("<6i", data, at)
        at += 24
        parts = []
        for size, kind in zip(sizes, ("u1", "i1", "i1", "<u2", "<u2")):
            parts.append(np.frombuffer(data, kind, size, at))
            at += parts[-1].nbytes
        name, labels, features, *links = parts
        examples.append(Example(name.tobytes().decode(), target, labels, features.reshape(len(labels), 2, -1),
                                [pairs.reshape(-1, 2) for pairs in links]))
    return examples


class Batch:
    """Several examples as one graph."""

    def __init__(self, examples: list[Example]):
        sizes = np.array([len(example.labels) for example in examples])
        starts, nodes = np.cumsum(sizes) - sizes, int(sizes.sum())
        self.game = torch.from_numpy(np.repeat(np.arange(len(examples)), sizes))
        self.targets = torch.tensor([example.target for example in examples])
        self.labels = torch.from_numpy(np.concatenate([example.labels for example in examples])).float()
        self.features = torch.from_numpy(np.concatenate([example.features for example in examples])).float() / SCALE
        self.links = []
        for kind in range(2):
            pairs = np.concatenate([e.links[kind].astype(np.int32) + start for e, start in zip(examples, starts)])
            degrees = np.bincount(pairs[:, 0], minlength=nodes)
            rows = torch.from_numpy(np.concatenate([[0], np.cumsum(degrees)]).astype(np.int32))
            columns = torch.from_numpy(pairs[:, 1].astype(np.int32))
            scale = np.maximum(degrees, 1).astype(np.float32) ** -0.5
            self.links.append([torch.sparse_csr_tensor(rows, columns, torch.from_numpy(scale[pairs[:, side]]),
                                                       (nodes, nodes)) for side in range(2)])


class Gather(torch.autograd.Function):
    """A sparse product whose transpose is at hand, which PyTorch would work out at every step."""

    @staticmethod
    def forward(context, matrix: Tensor, transpose: Tensor, states: Tensor) -> Tensor:
        context.transpose = transpose
        return (matrix @ states.flatten(1)).view_as(states)

    @staticmethod
    def backward(context, gradient: Tensor):
        return None, None, (context.transpose @ gradient.contiguous().flatten(1)).view_as(gradient)


class Network(nn.Module):
    def __init__(self, features: int, blocks: int):
        super().__init__()
        self.embed = nn.Linear(features, WIDTH)
        self.widen = nn.ModuleList(nn.Linear(4 * WIDTH, HIDDEN) for _ in range(blocks))
        self.narrow = nn.ModuleList(nn.Linear(HIDDEN, WIDTH) for _ in range(blocks))
        self.head = nn.Linear(WIDTH, OUTPUTS)

    def forward(self, batch: Batch) -> Tensor:
        states = self.embed(batch.features)
        for widen, narrow in zip(self.widen, self.narrow):
            normal = functional.layer_norm(states, (WIDTH,))
            inputs = [normal, normal.flip(1), *(Gather.apply(*link, normal) for link in batch.links)]
            states = states + narrow(widen(torch.cat(inputs, 2)).relu())
        return self.head(functional.layer_norm(states, (WIDTH,)))

    def layers(self) -> list[nn.Linear]:
        return [self.embed, *(layer for pair in zip(self.widen, self.narrow) for layer in pair), self.head]

    def read(self, path: Path) -> None:
        numbers = torch.from_numpy(np.fromfile(path, "<f4")[2:])
        parts = [part.detach() for layer in self.layers() for part in (layer.weight.T, layer.bias)]
        for part, values in zip(parts, numbers.split([part.numel() for part in parts])):
            part.copy_(values.view(part.shape))

    def write(self, path: Path) -> None:
        parts = [torch.tensor([self.embed.in_features, len(self.widen)], dtype=torch.float)]
        parts += [part.detach().flatten() for layer in self.layers() for part in (layer.weight.T, layer.bias)]
        path.write_bytes(torch.cat(parts).numpy().astype("<f4").tobytes())
