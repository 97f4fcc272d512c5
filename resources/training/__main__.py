"""Trains all nine nets: `python -m training PHOTOS WORK`. See docs/code/camera-models.md."""

import argparse
import pickle
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from tableside.dice.camera.nets.labels import NUMBERED
from training import everyday
from training.learning import corpus, fit, nets, packing, recogniser
from training.learning.aligning import aligned
from training.learning.corpus import Subject
from training.learning.mining import mined, miscounted
from training.scenes import Scene

T = TypeVar("T")


@dataclass(frozen=True)
class Round:
    """Adds shards to the corpus and trains on. The round before supplies the mistakes."""

    shards: dict[Subject, range]
    steps: dict[str, int]
    rate: float
    afresh: bool = False
    """The earlier rounds' shards are left out from here on."""
    averaged: bool = False
    """Its nets begin half way back to what they were before the last round, which keeps more of
    what they knew."""
    everyday: int = 0
    """How many times over it draws on the photos of everyday things."""
    mine: Callable[[Iterable[Scene], Path], Iterator[Scene]] = mined
    """Notes in its shards what the last round's nets get wrong."""


ROUNDS = (
    Round({"pips": range(20, 60)}, {"spotter": 12_000, "sorter": 6000}, 4e-3),
    Round({"bare": range(10, 17)}, {"spotter": 8000, "sorter": 4000}, 3e-3),
    Round(
        {"pips": range(60, 74), "bare": range(17, 25)}, {"spotter": 22_000, "sorter": 17_000}, 3e-3
    ),
    Round(
        {"pips": range(74, 89), "bare": range(25, 28)}, {"spotter": 19_500, "sorter": 10_900}, 2e-3
    ),
    Round(
        {"numerals": range(9), "pips": range(4), "bare": range(2)},
        {"locator": 3000, "numerals": 3500, "sorter": 1500, "spotter": 2500},
        3e-3,
        afresh=True,
    ),
    Round(
        {"numerals": range(9, 13), "pips": range(4, 8), "bare": range(2, 5)},
        {"sorter": 3500, "spotter": 4500},
        1.2e-3,
    ),
    Round({"numerals": range(13, 17)}, {"numerals": 6000, "locator": 3000}, 2e-3),
    Round({"pips": range(8, 13), "bare": range(5, 7)}, {"judge": 1400}, 1e-3),
    Round(
        {"numerals": range(17, 28), "awkward": range(9)}, {"numerals": 9000, "locator": 9000}, 2e-3
    ),
    Round({}, {"sorter": 4000}, 1e-3),
    Round(
        {"pips": range(13, 19), "tricky": range(11), "lookalikes": range(5), "small": range(4)},
        {"classifier": 7000},
        1e-3,
    ),
    Round({}, {"classifier": 2500}, 4e-4, averaged=True),
    Round({}, {"judge": 1750}, 1e-3),
    Round(
        {"small": range(4, 12), "untakeable": range(5), "awkward": range(9, 15)},
        {"locator": 15_000, "numerals": 8000},
        1.3e-3,
    ),
    Round({"pictured": range(6)}, {"judge": 6000}, 5e-4, everyday=5),
    Round(
        {
            "mottled": range(14),
            "numerals": range(28, 34),
            "untakeable": range(5, 7),
            "awkward": range(15, 20),
            "pips": range(19, 21),
            "uncommon": range(2),
        },
        {"numerals": 36_000, "locator": 32_000},
        1.5e-3,
        afresh=True,
    ),
    Round(
        {"crested": range(4), "untakeable": range(7, 9), "awkward": range(20, 22)},
        {"numerals": 12_000, "locator": 12_000},
        7e-4,
    ),
    Round({}, {"numerals": 4000, "locator": 4000}, 2e-4, averaged=True),
    Round({"uncountable": range(1, 65)}, {"pips": 30_000}, 3e-3, afresh=True, mine=miscounted),
    Round(
        {"glassy": range(8), "uncountable": range(65, 71)}, {"pips": 8000}, 7e-4, mine=miscounted
    ),
    Round({}, {"pips": 5000}, 5e-4),
    Round({}, {"pips": 6000}, 5e-4),
    Round({"branded": range(12)}, {"pips": 11_000}, 6e-4, mine=miscounted),
    Round({"ringed": range(3)}, {"pips": 8000}, 4e-4, averaged=True, mine=miscounted),
    Round({"branded": range(12, 18), "ringed": range(3, 5)}, {"pips": 7000}, 4e-4, mine=miscounted),
    Round(
        {
            "mottled": range(14, 34),
            "small": range(12, 22),
            "numerals": range(34, 50),
            "awkward": range(22, 34),
            "crested": range(4, 10),
            "untakeable": range(9, 15),
            "pips": range(21, 23),
        },
        {"numerals": 16_000},
        5e-4,
        afresh=True,
    ),
    Round({"sixes": range(2)}, {"numerals": 6000}, 3e-4),
)
_FAVOUR = 2
"""How many times as often a round draws on its own shards as on the earlier ones."""
_RESNET, _DINO = "timm/resnet18.tv_in1k", "facebook/dinov2-small"
_STUDIED = {"pips": 1400, "numerals": 900, "everyday": 1600, "renders": 700}
"""How many crops of each kind the recogniser is fitted to."""


def _kept(path: Path, make: Callable[[], T]) -> T:
    if not path.exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(make()))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def _weights(repository: str) -> dict[str, torch.Tensor]:
    return load_file(hf_hub_download(repository, "model.safetensors"))


def _begun(name: str, trained: dict[str, torch.nn.Module]) -> torch.nn.Module:
    torch.manual_seed(0)
    if name == "judge":
        return nets.Judge(_weights(_RESNET))
    if name in ("spotter", "sorter"):
        return nets.Spotter() if name == "spotter" else nets.Sorter()
    net = {"locator": nets.Locator, "numerals": nets.Numerals, "pips": nets.Pips}[name]()
    nets.inherit(net, trained["classifier" if name == "pips" else "sorter"])
    return net


def _lessons(name: str, scenes: list[Scene], photos: list[Scene]) -> list[list[Scene]]:
    """The scenes and the photos that have something to teach that net."""
    if name in ("spotter", "pips"):
        return [scenes, photos]
    if name == "classifier":
        return [_of_pips(scenes), [photo for photo in photos if not len(photo.numbered)]]
    if name in ("sorter", "judge"):
        return [[s for i, s in enumerate(scenes) if len(s.numbered) < 3 or i % 2], photos]
    known = [p for i, p in enumerate(photos) if len(p.numbered) or i % 3 == 0]
    if name == "numerals":
        known = [p for p in photos if any(np.isfinite(die["lean"][0]) for die in p.numbered)]
    return [[s for i, s in enumerate(scenes) if len(s.numbered) or i % 4 == 0], known]


def _of_pips(scenes: list[Scene]) -> list[Scene]:
    """With a few of the others. Numbered dice become clutter."""

    def unnumbered(rows: np.ndarray | tuple[()]) -> np.ndarray:
        rows = np.array(rows, "f4").reshape(-1, 7)
        rows[rows[:, 4] == NUMBERED, 4] = 0
        return rows

    return [
        replace(one, things=unnumbered(one.things), hard=unnumbered(one.hard), numbered=())
        for index, one in enumerate(scenes)
        if 2 * len(one.numbered) <= (one.things[:, 4] > 0).sum() or index % 16 == 0
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder that holds train and train-numerals")
    parser.add_argument("work", type=Path, help="for renders and checkpoints; a rerun carries on")
    parser.add_argument("--share", type=Path, default="/usr/share", help="has fonts and pictures")
    parser.add_argument("--trial", action="store_true", help="a few steps, to try the tools")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # on nets this small, more threads are slower
    work = args.work / "trial" if args.trial else args.work
    work.mkdir(parents=True, exist_ok=True)
    every, size = (60, 12) if args.trial else (1, corpus.SHARD)
    photos = [
        photo
        for folder in ("train", "train-numerals")
        for photo in corpus.photos(args.photos / folder, every)
    ]
    scraps = _kept(work / "scraps.pickle", lambda: corpus.scraps(photos, args.share, every))
    trained: dict[str, torch.nn.Module] = {}
    younger: dict[str, torch.nn.Module] = {}
    earlier: list[Scene] = []
    others: list[Scene] = []
    pictured: list[Scene] = []
    before = None
    for number, plan in enumerate(ROUNDS, 1):
        models = work / f"round-{number}"
        models.mkdir(exist_ok=True)
        fresh: list[Scene] = []
        for subject, shards in plan.shards.items():
            for shard in shards[: 1 if args.trial else None]:
                scenes = corpus.shard(subject, shard, scraps, size)
                if before and (subject != "numerals" or shard % 6 == 0):
                    scenes = plan.mine(scenes, before)
                fresh += _kept(models / f"{subject}-{shard:03}.pickle", partial(list, scenes))
        if before:
            photos = _kept(models / "photos.pickle", partial(_studied, photos, before))
        if plan.everyday and before:
            found = mined(everyday.scenes(args.share, every), before)
            others, pictured = _kept(models / "everyday.pickle", partial(list, found)), fresh
        if plan.afresh:
            earlier = []
        for name in plan.steps if plan.averaged else ():
            nets.average(trained[name], younger[name])
        younger = deepcopy(trained)
        for name, steps in plan.steps.items():
            if name not in trained:
                trained[name] = _begun(name, trained)
            fit.fit(
                fit.COURSES[name],
                trained[name],
                *_lessons(name, earlier + fresh * _FAVOUR + others * plan.everyday, photos),
                steps=2 if args.trial else steps,
                rate=plan.rate,
                seed=number,
                checkpoint=models / f"{name}.pt",
                sorter=trained["sorter"] if name == "judge" else None,
            )
        if "locator" not in trained:  # the nets for pips are these two before they met numerals
            trained["finder"] = deepcopy(trained["spotter"])
            trained["classifier"] = deepcopy(trained["sorter"])
        for name, net in trained.items():
            packing.export(net, models / f"{name}.onnx.gz")
        earlier, before = earlier + fresh, models
    packing.export(_recogniser(photos, others, pictured, every), models / "recogniser.onnx.gz")
    print(f"The models are in {models}.")


def _recogniser(
    photos: list[Scene], others: list[Scene], renders: list[Scene], every: int
) -> recogniser.Recogniser:
    net = recogniser.Recogniser(_weights(_DINO))
    sources = {
        "pips": [photo for photo in photos if not len(photo.numbered)],
        "numerals": [photo for photo in photos if len(photo.numbered)],
        "everyday": others,
        "renders": renders,
    }
    lessons = [recogniser.studied(net, sources[kind], n // every) for kind, n in _STUDIED.items()]
    recogniser.fit(net, lessons)
    return net


def _studied(photos: list[Scene], models: Path) -> list[Scene]:
    photos = list(mined(photos, models))
    return aligned(photos, models) if (models / "numerals.onnx.gz").exists() else photos


if __name__ == "__main__":
    main()
