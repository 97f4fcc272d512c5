"""Loads the nets."""

import gzip
import zlib
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.choice import CameraError
from tableside.dice.camera.inputs import Floats, batch
from tableside.keys_first import give_way

SHIPPED = files("tableside_data") / "models"


def load_net(name: str, models: Path | None) -> cv2.dnn.Net:
    model = (models or SHIPPED) / f"{name}.onnx.gz"
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(gzip.decompress(model.read_bytes()), np.uint8))
    except (OSError, EOFError, zlib.error, cv2.error) as error:
        raise CameraError(
            f"The dice reader's {model.name} is missing or damaged. Install Tableside again."
        ) from error


class Net:
    """One that looks at a crop. In OpenCV, a batch of crops is no faster than one at a time."""

    def __init__(self, name: str, models: Path | None) -> None:
        self._net = load_net(name, models)

    def run(self, crop: MatLike) -> Floats:
        give_way()
        self._net.setInput(batch([crop]))
        return np.asarray(self._net.forward()[0], np.float64)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())
