"""The nets. All take what `inputs.batch` makes of BGR pictures.

OpenCV runs a 3×3 layer about twice as fast if it has no stride, takes at least 64 channels, and
gives a multiple of 16.
"""

import torch
from torch import Tensor, nn

from tableside.dice.camera.inputs import CROP, JUDGE_CROP
from tableside.dice.camera.nets import locator, numerals, pips
from tableside.dice.camera.nets.labels import NUMBERED, Shape


def conv(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), conv(width, width)[:2])
        nn.init.constant_(self.body[1][1].weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(x + self.body(x))


class Spotter(nn.Module):
    """For each 8 px cell: a centre logit, the offset to that centre, log width and log height."""

    side = 48

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(12, 32, 2), conv(32, 48, 2), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 80, 2), Residual(80), conv(80, 48, kernel=1))
        self.head = nn.Sequential(conv(48, 32), nn.Conv2d(32, 5, 1))
        self.head[1].bias.data = torch.tensor([-4.0, 0, 0, 1.2, 1.2])

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        return self.head(fine + nn.functional.interpolate(self.coarse(fine), scale_factor=2.0))


def _trunk() -> list[nn.Module]:
    """What the nets that look at a crop begin with, so that each can start from another."""
    return [
        conv(12, 32),
        conv(32, 64, 2),
        Residual(64),
        conv(64, 96, 2),
        Residual(96),
        conv(96, 128, 2),
    ]


def _head(width: int, outputs: int) -> list[nn.Module]:
    hidden = nn.Linear(128 * 9, width, bias=False)
    return [nn.Flatten(), hidden, nn.BatchNorm1d(width), nn.ReLU(), nn.Linear(width, outputs)]


class Sorter(nn.Module):
    """For a crop: logits for no die, 1 to 6 pips and a numbered die; then the top face's lean."""

    side = CROP

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(*_trunk(), *_head(128, NUMBERED + 3))

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x)


class Pips(nn.Module):
    """For a die: logits for 1 to 6 pips, and for a numeral."""

    side = pips.SIDE

    def __init__(self) -> None:
        super().__init__()
        head = [nn.Flatten(), nn.Linear(128 * 9, NUMBERED)]
        self.layers = nn.Sequential(*_trunk(), *head)

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x)


class Shortcut(nn.Module):
    """A ResNet's block that halves the picture."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(before, after, 2), conv(after, after)[:2])
        self.beside = conv(before, after, 2, kernel=1)[:2]

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(self.beside(x) + self.body(x))


class Judge(nn.Module):
    """From three stages of a ResNet-18 that has learnt everyday things.

    For a crop: the sorter's logits; then the way to the die's middle, and the log of its size.
    """

    side = JUDGE_CROP

    def __init__(self, resnet: dict[str, Tensor]) -> None:
        super().__init__()
        stem = nn.Sequential(nn.Conv2d(12, 64, 4, padding=2, bias=False), nn.BatchNorm2d(64))
        stages: list[Residual | Shortcut] = [
            Residual(64),
            Residual(64),
            Shortcut(64, 128),
            Residual(128),
        ]
        stages += [Shortcut(128, 256), Residual(256)]
        # The first filters, as 4×4 over the 2×2 blocks of BGR that `inputs.batch` makes.
        first = nn.functional.pad(resnet["conv1.weight"].flip(1), (1, 0, 1, 0))
        first = first.view(64, 3, 4, 2, 4, 2).permute(0, 3, 5, 1, 2, 4).flatten(1, 3)
        resnet = resnet | {"conv1.weight": first}
        layers = {"conv1": stem[0], "bn1": stem[1]}
        for index, stage in enumerate(stages):
            (one, one_norm, _), (two, two_norm) = stage.body
            parts = {"conv1": one, "bn1": one_norm, "conv2": two, "bn2": two_norm}
            if isinstance(stage, Shortcut):
                parts |= {"downsample.0": stage.beside[0], "downsample.1": stage.beside[1]}
            layers |= {f"layer{index // 2 + 1}.{index % 2}.{k}": part for k, part in parts.items()}
        for name, layer in layers.items():
            layer.load_state_dict({key: resnet[f"{name}.{key}"] for key in layer.state_dict()})
        # Left as they are, the early filters cannot come to lean on the look of renders.
        self.fixed = nn.Sequential(stem, nn.MaxPool2d(3, 2), nn.ReLU(inplace=True), *stages[:2])
        self.fixed.requires_grad_(False)
        head = [conv(256, 72, kernel=1), *_head(128, NUMBERED + 4)]
        self.layers = nn.Sequential(*stages[2:], *head)

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(self.fixed(x))


class Numerals(nn.Module):
    """For a patch: logits for the marks and the shapes, how far it is from true, and its turn."""

    side = numerals.SIDE

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(*_trunk(), *_head(256, sum(numerals.OUTPUTS)))

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x)


class Locator(nn.Module):
    """For a crop: logits for the shapes, then the planes that `locator.PLANES` tells of."""

    side = locator.SIDE

    def __init__(self) -> None:
        super().__init__()
        trunk = _trunk()
        self.fine, self.middle = nn.Sequential(*trunk[:3]), nn.Sequential(*trunk[3:5])
        self.coarse = nn.Sequential(trunk[5], Residual(128))
        self.shape = nn.Sequential(
            conv(128, 192, kernel=1), nn.AdaptiveAvgPool2d(1), nn.Conv2d(192, len(Shape), 1)
        )
        self.to_middle, self.to_fine = conv(128, 96, kernel=1), conv(96, 64)
        self.planes = nn.Sequential(conv(64, 32), nn.Conv2d(32, locator.PLANES, 1))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        middle = middle + nn.functional.interpolate(self.to_middle(coarse), scale_factor=2.0)
        fine = fine + nn.functional.interpolate(self.to_fine(middle), scale_factor=2.0)
        return torch.cat([self.shape(coarse).flatten(1), self.planes(fine).flatten(1)], 1)


def average(net: nn.Module, other: nn.Module) -> None:
    """Moves a net's weights half way to those of an earlier self."""
    for mine, theirs in zip(net.state_dict().values(), other.state_dict().values(), strict=True):
        if mine.is_floating_point():
            mine.lerp_(theirs, 0.5)


def inherit(net: nn.Module, sorter: nn.Module) -> None:
    """Starts another net that looks at a crop from the sorter's trunk, with which all begin."""
    trunk = nn.Sequential(*_trunk()).state_dict()
    layers = zip(trunk, net.state_dict().values(), sorter.state_dict().values(), strict=False)
    for _, mine, theirs in layers:
        mine.copy_(theirs)
