"""The graph network of src/game/score/net, in PyTorch."""
import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Batch

WIDTH, HIDDEN, OUTPUTS = 64, 96, 4
PADDING = 64

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["cc", "-O3", "-march=native", "-mprefer-vector-width=512", "-ffast-math", "-shared", "-fPIC",
                    Path(__file__).with_name("gather.c"), "-o", Path(folder, "gather.so"), "-lm"], check=True)
    KERNELS = ctypes.CDLL(str(Path(folder, "gather.so")))


def call(kernel, nodes: int, *tensors: Tensor) -> None:
    kernel(2 * nodes, *(ctypes.c_void_p(tensor.data_ptr()) for tensor in tensors))


class Gather(torch.autograd.Function):
    """For each node and view: its normalised state, that of the other view, and those of its two kinds of neighbour."""

    @staticmethod
    def forward(context, states: Tensor, links: tuple[Tensor, Tensor]) -> Tensor:
        nodes = len(states)
        normal, scales = torch.empty(nodes, 2, WIDTH), torch.empty(nodes, 2)
        inputs = torch.empty(nodes, 2, 4 * WIDTH, dtype=torch.bfloat16)
        sources = torch.empty(nodes, 2, WIDTH, dtype=torch.uint8)
        call(KERNELS.forward, nodes, *links, states.contiguous(), normal, scales, inputs, sources)
        context.links, context.kept = links, (normal, scales, sources)
        return inputs

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        result = torch.empty(len(gradient), 2, WIDTH)
        call(KERNELS.backward, len(gradient), *context.links, gradient.contiguous(), *context.kept, result)
        return result, None


def normalised(states: Tensor) -> Tensor:
    return states * (states.square().mean(2, keepdim=True) + 1e-5).rsqrt()


def in_bfloat(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """Four times as fast, on a processor that has it."""
    return functional.linear(inputs.bfloat16(), layer.weight.bfloat16(), layer.bias.bfloat16())


class Network(nn.Module):
    def __init__(self, features: int, blocks: int):
        super().__init__()
        self.embed = nn.Linear(features, WIDTH)
        self.widen = nn.ModuleList(nn.Linear(4 * WIDTH, HIDDEN) for _ in range(blocks))
        self.narrow = nn.ModuleList(nn.Linear(HIDDEN, WIDTH) for _ in range(blocks))
        self.head = nn.Linear(WIDTH, OUTPUTS)

    def forward(self, batch: Batch, features: Tensor, states: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The outputs and the last states of the nodes that `features` describes."""
        # PyTorch compiles a matrix product for each shape, so spare nodes make the shapes recur.
        nodes, padding = len(features), (0, 0, 0, 0, 0, -len(features) % PADDING)
        embedded = in_bfloat(self.embed, functional.pad(features, padding)).float()
        states = embedded if states is None else functional.pad(normalised(states[:nodes]), padding) + embedded
        starts = functional.pad(batch.starts[:2 * nodes + 1], (0, 2 * PADDING), value=batch.starts[2 * nodes])
        links = (starts, batch.others)
        for widen, narrow in zip(self.widen, self.narrow):
            states = states + in_bfloat(narrow, in_bfloat(widen, Gather.apply(states, links)).relu_())
        states = states[:nodes]
        return self.head(normalised(states)), states

    def layers(self) -> list[nn.Linear]:
        return [self.embed, *(layer for pair in zip(self.widen, self.narrow) for layer in pair), self.head]

    def parts(self) -> list[Tensor]:
        return [part.detach() for layer in self.layers() for part in (layer.weight.T, layer.bias)]

    @staticmethod
    def read(path: Path) -> "Network":
        numbers = torch.from_numpy(np.fromfile(path, "<f2"))
        network = Network(int(numbers[0]), int(numbers[1]))
        for part, values in zip(network.parts(), numbers[2:].split([part.numel() for part in network.parts()])):
            part.copy_(values.view(part.shape))
        return network

    def write(self, path: Path) -> None:
        parts = [torch.tensor([self.embed.in_features, len(self.widen)]), *map(Tensor.flatten, self.parts())]
        path.write_bytes(torch.cat(parts).numpy().astype("<f2").tobytes())
