"""The reader's speed and the cost of watching: `python -m tests.benchmarks.camera [PHOTOS]`.

PHOTOS is a folder of JPEGs, searched in depth; without it the frames are rendered.
"""

import multiprocessing
import sys
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from tableside.dice.camera.choice import stream_at
from tableside.dice.camera.closer import closer_look
from tableside.dice.camera.device import CameraDevice
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, SIDES, Hints
from tests.dice.camera.films import FELT, OAK, PLACES, SLATE, Film
from tests.dice.camera.phone import Phone

LEAST_SPEED_UP = 4
MOST_MS_FOR_SEVEN = 60
MOST_CORE = 0.12
WATCH_SECONDS = 10
SEVEN_PLACES = [*PLACES, (6.5, -2)]


def rendered():
    for table in (FELT, OAK, SLATE):
        film = Film(table=table, size=(1280, 720), die_px=56)
        for count in range(1, 7):
            film.dice = []
            film.lay(*range(1, count + 1)).wait(0)
        yield from film.frames


def handfuls():
    """One numbered die of each type, and what they show."""
    rng = np.random.default_rng(0)
    for table in (FELT, OAK, SLATE) * 4:
        dice = [(its, int(rng.choice([f for s, f in OUTCOMES if s == its]))) for its in SIDES]
        film = Film(table=table, size=(1280, 720), die_px=64).lay(*dice, at=SEVEN_PLACES)
        yield film.wait(0).frames[0], dice


def photographed(folder):
    for path in sorted(folder.rglob("*.jpg"))[::4]:
        photo = cv2.imread(path)
        scale = 1280 / max(photo.shape)
        yield cv2.resize(photo, None, fx=scale, fy=scale)


def blob_recipe():
    detectors = []
    for colour in (0, 255):
        settings = cv2.SimpleBlobDetector.Params()
        settings.blobColor = colour
        detectors.append(cv2.SimpleBlobDetector.create(settings))

    def read(frame):
        grey = cv2.cvtColor(cv2.medianBlur(frame, 7), cv2.COLOR_BGR2GRAY)
        return [detector.detect(grey) for detector in detectors]

    return read


def milliseconds(read, frame):
    read(frame)  # a camera's frames are all one size, so leave out the first of each
    began = time.process_time()
    read(frame)
    return (time.process_time() - began) * 1000


def closer_milliseconds(reader):
    """What a pipped die costs once, when it has come to rest."""

    def each(frame):
        dice = reader.read(frame).dice

        def look(frame):
            for die in dice:
                closer_look(reader, [frame] * 3, reader.posed(frame, die, Hints()), Hints())

        return milliseconds(look, frame) / len(dice)

    return median(map(each, rendered()))


def serve(urls, done):
    frames = Film(table=OAK, size=(1280, 720), die_px=56).lay(3, 5).wait(0.5).frames
    with Phone(frames[0], fps=30) as phone:
        phone.play(frames * (WATCH_SECONDS * 6))
        urls.put(phone.url)
        done.wait()


def share_of_a_core():
    """The whole device, decoding included, on a noisy stream served by another process."""
    processes = multiprocessing.get_context("spawn")
    urls, done = processes.Queue(), processes.Event()
    processes.Process(target=serve, args=(urls, done), daemon=True).start()
    device = CameraDevice(stream_at(urls.get()))
    device.start(lambda _: None)
    time.sleep(3)
    began = time.process_time()
    time.sleep(WATCH_SECONDS)
    spent, status = time.process_time() - began, device.status
    device.stop()
    done.set()
    assert status.state == "ready", status
    return spent / WATCH_SECONDS


def main():
    frames = photographed(Path(sys.argv[1])) if sys.argv[1:] else rendered()
    reader = Reader()
    readers = reader.read, blob_recipe()
    times = [[milliseconds(read, frame) for read in readers] for frame in frames]
    ours, usual = map(median, zip(*times, strict=True))
    sevens = list(handfuls())
    seven = median(milliseconds(reader.read, frame) for frame, _ in sevens)
    right = sum(sorted(d.outcome for d in reader.read(one).dice) == dice for one, dice in sevens)
    core = share_of_a_core()
    print(f"Pipped dice in a 1280 px frame, median of {len(times)}: {ours:.1f} ms")
    print(f"Blob recipe: {usual:.1f} ms, {usual / ours:.1f} times ours (at least {LEAST_SPEED_UP})")
    print(
        f"Seven numbered dice: {seven:.1f} ms (at most {MOST_MS_FOR_SEVEN}), "
        f"{right} of {len(sevens)} handfuls right"
    )
    print(f"The closer look at a pipped die at rest: {closer_milliseconds(reader):.1f} ms")
    print(f"Watching a still 720p table: {core:.1%} of a core (under {MOST_CORE:.0%})")
    return int(usual / ours < LEAST_SPEED_UP or seven > MOST_MS_FOR_SEVEN or core >= MOST_CORE)


if __name__ == "__main__":
    sys.exit(main())
