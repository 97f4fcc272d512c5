"""The losses, and the loop that trains a net for a fixed number of steps."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tableside.dice.camera.inputs import CROP, JUDGE_CROP, JUDGE_ZOOM, batch
from tableside.dice.camera.nets.labels import ASKEW, D4_FACES, NUMBERED, Shape
from tableside.dice.camera.nets.locator import CELLS, PLANES
from tableside.dice.camera.nets.numerals import OUTPUTS
from training.learning import numeral_samples, samples
from training.learning.samples import Example
from training.scenes import Scene

_CHECKPOINT_STEPS = 500


def spotter_loss(out: Tensor, target: Tensor) -> Tensor:
    """CenterNet's focal loss on the heat, and L1 on the boxes."""
    heat, logit = target[:, 0], out[:, 0]
    centre, chance = (heat == 1).float(), logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * centre
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * target[:, 1]
    error = (out[:, 1:] - target[:, 2:6]).abs()
    boxes = (error[:, :2].sum(1) * 0.6 + error[:, 2:].sum(1) * 1.5) * target[:, 6]
    return (missed + 1.5 * invented).sum() / (centre.sum() + 1) + boxes.sum() / (
        target[:, 6].sum() + 1
    )


def _error(out: Tensor, wanted: Tensor) -> Tensor:
    """Smooth L1, over the values that are known."""
    known = wanted.isfinite()
    errors = functional.smooth_l1_loss(out[known], wanted[known], beta=0.1, reduction="sum")
    return errors / (known.sum() + 1)


def _surprise(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(logits, wanted.long(), label_smoothing=0.004, ignore_index=-1)


def sorter_loss(out: Tensor, target: Tensor) -> Tensor:
    faces, lean = out[:, : NUMBERED + 1], out[:, NUMBERED + 1 :]
    return _surprise(faces, target[:, 0]) + 1.5 * _error(lean, target[:, 1:])


def pips_loss(out: Tensor, target: Tensor) -> Tensor:
    return functional.cross_entropy(out, target[:, 0].long() - 1, label_smoothing=0.0005)


def judge_loss(out: Tensor, target: Tensor) -> Tensor:
    faces, slip = out[:, : NUMBERED + 1], out[:, NUMBERED + 1 :]
    return _surprise(faces, target[:, 0]) + 4 * _error(slip, target[:, 1:])


def numerals_loss(out: Tensor, target: Tensor) -> Tensor:
    marks, shapes, slip, turns = out.split(OUTPUTS, 1)
    upright = (target[:, 0] != ASKEW) & (target[:, 0] < D4_FACES)
    shape = _surprise(shapes, target[:, 1].where(upright, -1))
    aim = 2 * _error(slip, target[:, 2:6]) + 0.15 * _surprise(turns, target[:, 6])
    return _surprise(marks, target[:, 0]) + 0.2 * shape + aim


def locator_loss(out: Tensor, target: Tensor) -> Tensor:
    """A heat map is a distribution over the cells. The other planes count where it is hot."""
    loss = _surprise(out[:, : len(Shape)], target[:, 0])
    known = target[:, 4].isfinite()
    planes, target = out[known, len(Shape) :].view(-1, PLANES, CELLS**2), target[known]
    steps = torch.arange(CELLS) + 0.5 - CELLS / 2
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy")).flatten(1)
    ways = target[:, 4:].view(-1, 4, 2, 1) - cells
    heat = (ways.square().sum(2) / -0.5).softmax(2)
    d4 = (target[:, 0] == Shape.D4).float()
    logs = planes[:, :3].log_softmax(2)
    top = -(heat[:, 0] * logs[:, 0].lerp(logs[:, 1], d4[:, None])).sum(1)
    base = -(heat[:, 1:].mean(1) * logs[:, 2]).sum(1)
    errors = (
        (planes[:, 3:5] - ways[:, 0]).abs().sum(1)
        + 2.5 * (planes[:, 7:9] - target[:, 1:3, None]).abs().sum(1)
        + 2.5 * (planes[:, 9] - target[:, 3, None]).abs() * (1 - d4[:, None])
    )
    corners = ((planes[:, None, 5:7] - ways[:, 1:]).abs().sum(2) * heat[:, 1:]).mean(1).sum(1)
    each = top + 0.7 * (errors * heat[:, 0]).sum(1) + d4 * (1.5 * base + corners)
    return loss + 0.6 * each.mean()


@dataclass(frozen=True)
class Course:
    cut: samples.Cut
    loss: Callable[[Tensor, Tensor], Tensor]
    rendered: int
    """Rendered examples in a batch."""
    real: int


COURSES = {
    "spotter": Course(samples.windows, spotter_loss, rendered=19, real=5),
    "sorter": Course(samples.crops, sorter_loss, rendered=72, real=24),
    "classifier": Course(samples.crops, sorter_loss, rendered=72, real=24),
    "pips": Course(samples.close_crops, pips_loss, rendered=92, real=36),
    "judge": Course(samples.wide_crops, judge_loss, rendered=110, real=18),
    "locator": Course(numeral_samples.crops, locator_loss, rendered=55, real=9),
    "numerals": Course(numeral_samples.patches, numerals_loss, rendered=118, real=10),
}


def _optimisers(net: nn.Module) -> list[torch.optim.Optimizer]:
    hidden = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear) and m.bias is None]
    weights = [layer.weight for layer in hidden if layer.weight.requires_grad]
    rest = [p for p in net.parameters() if not any(p is weight for weight in weights)]
    return [_Orthogonal(weights), torch.optim.AdamW(rest, weight_decay=0, fused=True)]


class _Orthogonal(torch.optim.Optimizer):
    """Muon: momentum, made near orthogonal. Torch's own takes no convolutions."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            x = weight.grad.lerp(momentum, 0.92).flatten(1)
            x = (x / (x.norm() + 1e-7)).bfloat16()
            for _ in range(4):
                gram = x @ x.T
                x = x.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            weight.mul_(1 - group["lr"] * 0.1)
            weight.sub_(x.view(weight.shape), alpha=group["lr"] * 0.2 * math.sqrt(x.shape[1]))


def _given(pictures: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(batch(pictures)).contiguous(memory_format=torch.channels_last)


def _doubted(rng: Generator, examples: Iterator[Example], sorter: nn.Module) -> Iterator[Example]:
    """Of the judge's examples: those that the sorter is unsure of, and some of the rest."""
    margin = round(JUDGE_CROP * (1 - 1 / JUDGE_ZOOM) / 2)
    while some := list(islice(examples, 128)):
        crops = [cv2.resize(crop[margin:-margin, margin:-margin], (CROP, CROP)) for crop, _ in some]
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            chances = sorter.eval()(_given(crops))[:, : NUMBERED + 1].float().softmax(1).numpy()
        for (crop, target), its in zip(some, chances, strict=True):
            if rng.random() < (0.4 if target[0] else 0.1) + 4 * (1 - its[int(target[0])]):
                yield crop, target


def fit(
    course: Course,
    net: nn.Module,
    scenes: list[Scene],
    photos: list[Scene],
    *,
    steps: int,
    rate: float,
    seed: int,
    checkpoint: Path,
    sorter: nn.Module | None = None,
) -> None:
    """Trains `net` in place, mostly on what `sorter` doubts if that is given.

    Stopped and run again, it carries on from its checkpoint.
    """
    net.train().to(memory_format=torch.channels_last)
    optimisers, done = _optimisers(net), 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip([net, *optimisers], states, strict=True):
            part.load_state_dict(state)
    for first in range(done, steps, _CHECKPOINT_STEPS):
        rng, began, losses = np.random.default_rng([seed, first]), time.monotonic(), []
        rendered, real = (samples.shuffled(rng, source, course.cut) for source in (scenes, photos))
        if sorter:
            rendered, real = (_doubted(rng, examples, sorter) for examples in (rendered, real))
        last = min(steps, first + _CHECKPOINT_STEPS)
        for step in range(first, last):
            examples = [*islice(rendered, course.rendered), *islice(real, course.real)]
            pictures, targets = zip(*examples, strict=True)
            with torch.autocast("cpu", torch.bfloat16):
                out = net(_given(pictures))
            loss = course.loss(out.float(), torch.from_numpy(np.stack(targets)))
            net.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                ramp = min((step + 1) / 60, 1, (1 - step / steps) / 0.7)
                optimiser.param_groups[0]["lr"] = rate * ramp
                optimiser.step()
            losses.append(loss.item())
        torch.save([last, *(part.state_dict() for part in [net, *optimisers])], checkpoint)
        took = time.monotonic() - began
        print(f"{checkpoint.stem} {last}/{steps}: {np.mean(losses):.3f}, {took:.0f} s", flush=True)
