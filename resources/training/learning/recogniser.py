"""The recogniser: most of DINOv2-small, left as it is, under one linear layer.

Trained further, or with a freer last layer, it comes to know renders better and real dice worse.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tableside.dice.camera.inputs import JUDGE_ZOOM, RECOGNISER_CROP, batch
from training.learning import samples
from training.learning.samples import Example
from training.scenes import Scene

_BLOCKS, _WIDTH, _HEADS, _PATCH = 9, 384, 6, 14
_GRID = RECOGNISER_CROP // _PATCH
_MEAN, _SPREAD = (103.5, 116.3, 123.7), (57.4, 57.1, 58.4)
"""Of the levels that it was trained on, in BGR."""
_RIDGE = 0.15


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], len(weight))
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


def _normed(x: Tensor) -> Tensor:
    return functional.layer_norm(x, (_WIDTH,), torch.ones(_WIDTH), torch.zeros(_WIDTH), 1e-6)


class _Block(nn.Module):
    """With its norms' gains and its layer scales folded into the linear layers."""

    def __init__(self, dino: dict[str, Tensor], number: int) -> None:
        super().__init__()

        def part(name: str) -> tuple[Tensor, Tensor]:
            prefix = f"encoder.layer.{number}.{name}"
            return dino[f"{prefix}.weight"], dino[f"{prefix}.bias"]

        def after(norm: str, *names: str) -> nn.Linear:
            weight, bias = map(torch.cat, zip(*map(part, names), strict=True))
            gain, shift = part(norm)
            return _linear(weight * gain, bias + weight @ shift)

        def scaled(name: str, which: int) -> nn.Linear:
            scale = dino[f"encoder.layer.{number}.layer_scale{which}.lambda1"]
            weight, bias = part(name)
            return _linear(weight * scale[:, None], bias * scale)

        names = (f"attention.attention.{name}" for name in ("query", "key", "value"))
        self.attend, self.merge = after("norm1", *names), scaled("attention.output.dense", 1)
        self.widen, self.narrow = after("norm2", "mlp.fc1"), scaled("mlp.fc2", 2)

    def forward(self, x: Tensor) -> Tensor:
        heads = self.attend(_normed(x)).view(-1, 1 + _GRID**2, 3, _HEADS, _WIDTH // _HEADS)
        attended = functional.scaled_dot_product_attention(*heads.permute(2, 0, 3, 1, 4).unbind())
        x = x + self.merge(attended.transpose(1, 2).reshape(-1, 1 + _GRID**2, _WIDTH))
        return x + self.narrow(functional.gelu(self.widen(_normed(x))))


class Recogniser(nn.Module):
    """For a crop: the log odds that it shows a die."""

    side = RECOGNISER_CROP

    def __init__(self, dino: dict[str, Tensor]) -> None:
        super().__init__()
        name, half = "embeddings.patch_embeddings.projection", _PATCH // 2
        mean, spread = torch.tensor([_MEAN, _SPREAD]).view(2, 3, 1, 1)
        weight = dino[f"{name}.weight"].flip(1) / spread
        bias = dino[f"{name}.bias"] + (weight * (127 - mean)).sum((1, 2, 3))
        # Over the 2×2 blocks of BGR that `inputs.batch` makes.
        weight = weight.view(_WIDTH, 3, half, 2, half, 2).permute(0, 3, 5, 1, 2, 4).flatten(1, 3)
        self.patches = nn.Conv2d(12, _WIDTH, half, half)
        self.patches.load_state_dict({"weight": weight * 64, "bias": bias})
        first, places = dino["embeddings.position_embeddings"].split([1, 37**2], 1)
        places = places.transpose(1, 2).unflatten(2, (37, 37))
        self.places = nn.Buffer(functional.interpolate(places, (_GRID, _GRID), mode="bicubic"))
        self.first = nn.Buffer(dino["embeddings.cls_token"] + first)
        self.blocks = nn.Sequential(*(_Block(dino, number) for number in range(_BLOCKS)))
        self.verdict = nn.Linear(3 * _WIDTH, 1)

    def features(self, x: Tensor) -> Tensor:
        """Of the whole by its first token, and the means of all its patches and the middle ones."""
        x = (self.patches(x) + self.places).flatten(2).transpose(1, 2)
        x = _normed(self.blocks(torch.cat([self.first.expand(len(x), -1, -1), x], 1)).float())
        grid = x[:, 1:].reshape(-1, _GRID, _GRID, _WIDTH)
        return torch.cat([x[:, 0], grid.mean((1, 2)), grid[:, 2:-2, 2:-2].mean((1, 2))], 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.verdict(self.features(x))


def crops(rng: Generator, scene: Scene) -> Iterator[Example]:
    """Dice, and what was wrongly proposed well away from any. The target is 1 for a die."""
    picture, dice = scene.picture(), scene.things[scene.things[:, 4] != 0]
    hard = [row for row in scene.hard if row[4] > 0]
    apart = [row for row in scene.mistakes if not samples.overlaps(row, dice).any()]
    for rows, most in ((dice[dice[:, 4] > 0], 1), (hard, 1), (apart, 2)):
        for row in rng.permutation(rows)[:most]:
            size = samples.size_of(row)
            middle = samples.middle_of(row) + rng.normal(0, 0.045 * size, 2)
            size *= JUDGE_ZOOM * 2 ** rng.normal(0, 0.14)
            crop, _ = samples.view(
                rng, picture, row, middle, size, side=RECOGNISER_CROP, real=scene.real
            )
            if rng.random() < 0.25:  # as small as a webcam sees it
                small = (int(rng.integers(36, 70)),) * 2
                shrunk = cv2.resize(crop, small, interpolation=cv2.INTER_AREA)
                crop = cv2.resize(shrunk, crop.shape[:2])
            yield crop, np.array([row[4] > 0], np.float32)


@torch.no_grad()
def studied(net: Recogniser, scenes: list[Scene], count: int) -> tuple[Tensor, Tensor]:
    """The features and the targets of so many crops."""
    examples = islice(samples.shuffled(np.random.default_rng(0), scenes, crops), count)
    features = [torch.empty(0, 3 * _WIDTH)]
    targets: list[np.ndarray] = []
    while some := list(islice(examples, 32)):
        pictures, wanted = zip(*some, strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            features.append(net.features(torch.from_numpy(batch(pictures))))
        targets += wanted
    return torch.cat(features), torch.from_numpy(np.array(targets, np.float32).reshape(-1, 1))


def fit(net: Recogniser, lessons: Sequence[tuple[Tensor, Tensor]]) -> None:
    """Sets the last layer by ridge logistic regression, with dice and the rest weighing alike."""
    features, targets = map(torch.cat, zip(*lessons, strict=True))
    mean, spread, share = features.mean(0), features.std(0), targets.mean()
    features, weights = (features - mean) / spread, 0.5 / share.where(targets > 0, 1 - share)
    layer = _linear(torch.zeros(1, len(mean)), torch.zeros(1))
    optimiser = torch.optim.LBFGS(layer.parameters(), max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        missed = functional.binary_cross_entropy_with_logits(layer(features), targets, weights)
        (total := missed + _RIDGE * layer.weight.square().sum()).backward()
        return total

    optimiser.step(loss)
    weight = layer.weight.detach() / spread
    net.verdict = _linear(weight, layer.bias.detach() - weight @ mean)
