"""The camera, the solids and the call into march.c. Lengths are in die edges."""

import ctypes
import subprocess
import tempfile
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from training.decals import ATLAS


class Kind(IntEnum):
    DIE = 0
    BOX = 1
    POLYHEDRON = 2
    DISC = 3
    ROD = 4
    CUP = 5
    BEAD = 6


class Pattern(IntEnum):
    PLAIN = 0
    MARBLE = 1
    GRAIN = 2
    SPECKLE = 3
    SWIRL = 4
    GRANITE = 5


PLANES = 32
STAMPS = 4
"""On each plane."""


def _floats(names: str, *shape: int) -> list[tuple[str, str, tuple[int, ...]]]:
    return [(name, "f4", shape) for name in names.split()]


SOLID = np.dtype(
    _floats("kind")
    + _floats("at", 3)
    + _floats("axis", 3, 3)
    + _floats("half", 3)
    + _floats("bound rounding ball")
    + _floats("body vein", 3)
    + _floats("pattern pattern_scale seed gloss shine clear ghost cloudy mirror wear")
    + _floats("ink", 6, 3)
    + _floats("pip one_pip spread two_spread two_straight six_across six_along dimple hollow")
    + _floats("metal weight trim inset scrolls planes")
    + _floats("lace lace_scale lace_level ring clearing")
    + _floats("normal", 3, PLANES)
    + _floats("reach", PLANES)
    + _floats("stamp", PLANES, STAMPS, 10)
    # The rest is for labels: a numbered die's corners, and what is written where on each face.
    + _floats("shape corners")
    + _floats("corner", PLANES, 3)
    + _floats("mark", PLANES)
    + _floats("numeral", PLANES, 3, 3)
)
Solid = np.ndarray
"""One record of SOLID."""


@dataclass(frozen=True)
class Lamp:
    direction: tuple[float, float, float] = (0.36, 0.48, 0.8)
    ambient: float = 0.6
    softness: float = 0.3


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    die_px: float
    """How long a die's edge looks in the middle of the picture."""
    tilt: float = 0.0
    """Radians off overhead."""
    roll: float = 0.0
    distance: float = 25.0
    below: bool = False
    """Mirrored in the table, so that it sees what a polished one reflects."""

    @property
    def focal(self) -> float:
        return self.die_px * self.distance

    @cached_property
    def axes(self) -> np.ndarray:
        """Right, down and forward, as rows."""
        sin, cos = np.sin(self.tilt), np.cos(self.tilt)
        axes = spin(self.roll) @ np.array([[1, 0, 0], [0, -cos, -sin], [0, sin, -cos]])
        return axes * (1, 1, -1 if self.below else 1)

    @cached_property
    def eye(self) -> np.ndarray:
        return -self.axes[2] * self.distance

    @cached_property
    def matrix(self) -> np.ndarray:
        lens = [[self.focal, 0, self.width / 2], [0, self.focal, self.height / 2], [0, 0, 1]]
        return lens @ np.column_stack([self.axes, -self.axes @ self.eye])

    def project(self, points: np.ndarray) -> np.ndarray:
        matrix = self.matrix
        seen = points @ matrix[:, :3].T + matrix[:, 3]
        return seen[..., :2] / seen[..., 2:]

    def on_table(self, x: float, y: float) -> np.ndarray:
        point = np.linalg.solve(self.matrix[:, [0, 1, 3]], [x, y, 1])
        return point[:2] / point[2]


def spin(angle: float) -> np.ndarray:
    sin, cos = np.sin(angle), np.cos(angle)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "march.so"), Path(__file__).with_name("march.c")
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC"]
        # Linking apart keeps -ffast-math from changing the whole process's float mode.
        subprocess.run(["cc", *flags, "-c", source, "-o", f"{built}.o"], check=True)
        subprocess.run(["cc", "-shared", f"{built}.o", "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))


def render(
    ground: np.ndarray, solids: list[Solid], camera: Camera, lamp: Lamp
) -> tuple[np.ndarray, np.ndarray]:
    """The linear picture, and for each pixel the index of the solid that it shows, or -1."""
    picture = np.array(ground, np.float32, order="C")
    owner = np.empty(picture.shape[:2], np.int16)
    eye = camera.eye
    order = sorted(range(len(solids)), key=lambda i: -np.linalg.norm(solids[i]["at"] - eye))
    packed = np.frombuffer(b"".join(solids[i].tobytes() for i in order), np.float32)
    light = [*lamp.direction, lamp.ambient, lamp.softness]
    view = np.array([*eye, *camera.axes.flat, camera.focal, *light], np.float32)
    _library().march(
        packed.ctypes,
        len(solids),
        view.ctypes,
        ATLAS.ctypes,
        camera.width,
        camera.height,
        picture.ctypes,
        owner.ctypes,
    )
    return picture, np.array([*order, -1], np.int16)[owner]
