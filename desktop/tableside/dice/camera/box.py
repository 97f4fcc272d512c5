"""A rectangle in a picture, in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    """The centre."""
    width: float
    height: float

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        return self.width * self.height

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def squared(self, times: float) -> "Box":
        """A square about its centre, so many times its size."""
        return Box(self.x, self.y, self.size * times, self.size * times)

    def shared(self, other: "Box") -> float:
        """The area that both cover."""
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        if across <= 0 or down <= 0:
            return 0
        return min(across, self.width, other.width) * min(down, self.height, other.height)

    def overlap(self, other: "Box") -> float:
        shared = self.shared(other)
        return shared / (self.area + other.area - shared)

    def is_inside(self, other: "Box") -> bool:
        return self.shared(other) > 0.85 * self.area

    def is_on(self, other: "Box") -> bool:
        """Whether they share too much to hold two dice."""
        return self.shared(other) >= 0.6 * min(self.area, other.area)

    def is_cut(self, shape: Sequence[int]) -> bool:
        """Whether much of it lies beyond the edge of a picture of that shape."""
        height, width = shape[:2]
        across = self.width / 2 - min(self.x, width - self.x)
        down = self.height / 2 - min(self.y, height - self.y)
        return bool(max(across, down) > 0.1 * self.size)

    def gap(self, other: "Box") -> float:
        """From centre to centre, in dice."""
        return 2 * hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)
