"""A random table, camera and hand, drawn quickly enough to film a thousand throws.

Lengths are in die edges from the middle of the picture. Dice are rendered afresh whenever they
move. A hand is rendered once in each pose, with its shadow, and slid about.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training import colours, grounds, solids
from training.colours import linear
from training.render import Camera, Kind, Lamp, Pattern, render, spin

_SMALL = (640, 360)
_CANVAS = 1100
# Rods from one point to another, with their radius. The hand comes from -x, and holds the origin.
_FINGERS = (-1.6, -0.55, 0.55, 1.6)
_POSES = {
    "open": [((1.2, y, 1.8), (4.6 - abs(y) * 0.6, y * 1.2, 1.6), 0.52) for y in _FINGERS]
    + [((-1, 2, 1.8), (1.2, 3.6, 1.5), 0.6)],
    "fist": [((0.8, y, 2.3), (2.2, y, 1.5), 0.6) for y in _FINGERS],
    "pinch": [
        ((-3.6, 1.5, 2.2), (-0.1, 0.95, 0.7), 0.48),
        ((-3.6, -1.5, 2.2), (0, -0.95, 0.7), 0.52),
    ],
    "point": [((-4.5, 0.8, 2.2), (-1, 0, 0.6), 0.48)],
}
_PALMS = {"open": 0, "fist": -0.6, "pinch": -5, "point": -6}


@dataclass(frozen=True)
class Hand:
    pose: str
    at: np.ndarray
    way: float
    """Radians: where the fingers point."""


class Studio:
    def __init__(self, rng, *, die_px=(30, 46), steepest=38, camouflage=False, scale=1):
        """With `camouflage`, the table is quite plain and has just the colour of a bare arm.

        A `scale` of 2 films the same table in 1280×720, through a lens that is not twice as sharp.
        """
        self.rng, self._scale, self._blur = rng, scale, 0.2 + 0.4 * scale
        self.size, self._canvas = (_SMALL[0] * scale, _SMALL[1] * scale), _CANVAS * scale
        tilt, roll = rng.uniform(0, steepest), rng.choice([0, rng.uniform(0, 360)], p=[0.7, 0.3])
        die_px = rng.uniform(*die_px) * scale
        self.camera = Camera(*self.size, die_px, *np.radians([tilt, roll]), rng.uniform(24, 45))
        off, way = rng.uniform(0, 0.9), rng.uniform(0, 2 * np.pi)
        towards = (np.sin(off) * np.cos(way), np.sin(off) * np.sin(way), np.cos(off))
        self._lamp = Lamp(towards, rng.uniform(0.4, 0.9), rng.uniform(0.1, 0.7))
        self._skin = colours.skin(rng)
        self._sleeve = colours.anything(rng) if rng.random() < 0.5 else self._skin
        # One table in five has the colour of the hand.
        base = self._skin * rng.uniform(0.7, 1.05) if rng.random() < 0.2 else None
        sheet = grounds.texture(rng, (), base, busy=0.4)
        self.table_colour = sheet.reshape(-1, 3).mean(axis=0) / 255
        zoom = rng.uniform(0.8, 1.7) * scale
        self._ground = grounds.laid(sheet, self.camera, zoom, rng.uniform(0, 6))
        noise = rng.standard_normal((5, *_SMALL[::-1], 3), np.float32) * rng.uniform(1, 4)
        self._noise = np.tile(noise.round().astype(np.int16), (1, scale, scale, 1))
        self.shutter = rng.uniform(0.005, 0.025)
        self._sway = rng.uniform(3, 12) * (rng.random() < 0.12) * scale
        self._swing = rng.uniform(0.1, 0.3) * (rng.random() < 0.4)
        self._exposure, self._gain = rng.uniform(0.65, 1.1), 1.0
        self._hands, self._still, self._count = {}, (None, None), 0
        if camouflage:
            self._sleeve = self._skin
            hand = self._cut_out("open", 0)[1]
            self._ground[:] = linear(np.median(hand[hand.any(axis=2)], axis=0) / 255)

    def place(self, margin=1.6):
        """Anywhere in view."""
        inset = margin * self.camera.die_px
        return self.camera.on_table(*self.rng.uniform(inset, np.array(self.size) - inset))

    def pixel(self, at, height=0.5):
        return self.camera.project(np.array([*at[:2], height]))

    def is_in_view(self, at, margin=0):
        inset = margin * self.camera.die_px + 4 * self._sway * (margin > 0)
        return bool(((self.pixel(at) > inset) & (self.pixel(at) + inset < self.size)).all())

    def frame(self, lying, exposures, hand=None, on_palm=()):
        """`exposures` holds the moving dice, at a few instants while the shutter is open."""
        key = b"".join(die.tobytes() for die in lying)
        if key != self._still[0]:
            light = render(self._ground, lying, self.camera, self._lamp)[0]
            self._still = key, light, self._shown(light)
        _, light, picture = self._still
        if any(map(len, exposures)):
            lights = [render(light, dice, self.camera, self._lamp)[0] for dice in exposures]
            picture = self._shown(sum(lights[1:], lights[0]), len(lights))
        if hand:
            picture = self._with_hand(picture, hand)
        if on_palm:
            picture = self._shown(
                render(linear(picture / np.float32(255)), on_palm, self.camera, self._lamp)[0]
            )
        return self._filmed(picture, bool(hand))

    def _with_hand(self, picture, hand):
        if (hand.pose, hand.way) not in self._hands:
            self._hands[hand.pose, hand.way] = self._cut_out(hand.pose, hand.way)
        move = cv2.getRotationMatrix2D((self._canvas / 2,) * 2, self.rng.normal(0, 0.3), 1)
        move[:, 2] += self.pixel(hand.at, 0) - self._canvas / 2
        through, skin = (
            cv2.warpAffine(layer, move, self.size, borderValue=(beyond,) * 3)
            for layer, beyond in zip(self._hands[hand.pose, hand.way], (255, 0), strict=True)
        )
        return cv2.add(cv2.multiply(picture, through, scale=1 / 255), skin)

    def _cut_out(self, pose, way):
        """How much of the table's light is left, and what is added to it."""
        x = _PALMS[pose]
        palm = self._limb(Kind.BEAD, (2.7, 2.4, 1), np.array([x, 0, 2.2]), np.eye(3), self._skin)
        parts = [palm, *(self._rod(*rod, self._skin) for rod in _POSES[pose])]
        parts.append(self._rod((x - 2, 0, 2.3), (x - 6, 0, 2.5), 1.6, self._skin))
        parts += [
            self._rod((x - far, 0, 2.5), (x - far - 6, 0, 2.5), 1.9, self._sleeve)
            for far in (7, 13)
        ]
        for part in parts:
            part["at"], part["axis"] = part["at"] @ spin(way), part["axis"] @ spin(way)
        side = self._canvas // 3
        far = replace(
            self.camera, width=side, height=side, die_px=self.camera.die_px / 3, distance=90
        )
        light, owner = render(np.ones((side, side, 3)), parts, far, self._lamp)
        shown, cover = self._shown(light), cv2.dilate((owner >= 0).astype(np.uint8), None)
        shadow = cv2.GaussianBlur(cv2.inpaint(shown, cover, 2, cv2.INPAINT_NS), (0, 0), 1.5)
        cover = (owner >= 0)[..., None]
        layers = shadow * ~cover, shown * cover
        return [cv2.resize(layer, (self._canvas,) * 2) for layer in layers]

    def _rod(self, start, end, radius, colour):
        along = np.subtract(end, start, dtype=float)
        length = np.linalg.norm(along)
        across = np.cross((0, 0, 1), along)
        axis = np.array([along, across, np.cross(along, across)])
        axis /= np.linalg.norm(axis, axis=1, keepdims=True)
        half = (length / 2 + radius, radius, radius)
        return self._limb(Kind.ROD, half, np.add(start, end) / 2, axis, colour)

    def _limb(self, kind, half, at, axis, colour):
        limb = solids.solid(np.random.default_rng(0), kind, half, colour)
        limb["pattern"], limb["vein"] = Pattern.MARBLE, linear(colour * 0.92)
        limb["shine"], limb["mirror"], limb["bound"] = 0.08, 0, half[0]
        limb["at"], limb["axis"] = at, axis
        return limb

    def _filmed(self, picture, has_hand):
        """With a camera that may be held in a hand, and may set its exposure by itself."""
        self._count += 1
        self._gain += 0.3 * (1 + self._swing * has_hand - self._gain)
        if self._sway:
            wander = np.sin(self._count / np.array([7, 11, 17])) * self._sway
            closer = 1 + self._sway / self._scale / 110  # to keep the render's edge out of view
            middle = self.size[0] / 2, self.size[1] / 2
            move = cv2.getRotationMatrix2D(middle, wander[2] / self._scale / 8, closer)
            move[:, 2] += wander[:2]
            picture = cv2.warpAffine(picture, move, self.size, borderMode=cv2.BORDER_REFLECT)
        picture = cv2.convertScaleAbs(picture, alpha=self._exposure * self._gain)
        noise = self._noise[self._count % len(self._noise)]
        return cv2.add(picture, noise, dtype=cv2.CV_8U)

    def _shown(self, light, count=1):
        shown = cv2.convertScaleAbs(cv2.sqrt(light), alpha=255 / count**0.5)
        return cv2.GaussianBlur(shown, (0, 0), self._blur)
