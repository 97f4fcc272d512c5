"""Eight seats and a camera at the real window. `python -m tests.benchmarks.phones [TAPS]`

The phones are in another process, on loopback, and speak to the server as the pages do. So the
figures leave out the Wi-Fi and a phone's own drawing. One line adds the drawing, with eight pages
in Chromium on this same computer; it has no target, since no table's phones share one CPU.
"""

import multiprocessing
import queue
import statistics
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count

import cv2
from PySide6.QtGui import QGuiApplication

from tableside.campaign.packs.builtin import builtin_pack
from tableside.dice.device import Throw
from tableside.rules.registry import load_game
from tests.benchmarks.stage import real_window, report
from tests.dice.camera.films import FPS, Film
from tests.phones import browser
from tests.phones.rig import Handset, beside_window, turn_on

TAPS = 200
RESTS = []
"""In the phones' process: when each throw came to rest."""
SEATS = []
WATCH_THE_PAGE = """() => new MutationObserver(() => requestAnimationFrame(
    () => setTimeout(() => { window.drawnAt = performance.timeOrigin + performance.now(); })
)).observe(document.getElementById("question"), { attributeFilter: ["data-at"] })"""


def eight_heroes():
    game = load_game("risktaker")
    table = game.demo_table(builtin_pack(game))
    for hero in table.characters:
        table = game.adopt(table, hero.but(name=f"{hero.name} II"))
    return game, table


# In the phones' process


def film(url):
    clip, rests = Film(size=(1280, 720), die_px=56).wait(0.3), set()
    for faces in ((4,), (2, 5)):
        rests.add(round(clip.throw(*faces).rested_at * FPS))
        clip.gather()
    quality = [cv2.IMWRITE_JPEG_QUALITY, 80]
    frames = [cv2.imencode(".jpg", frame, quality)[1].tobytes() for frame in clip.frames]
    camera = Handset(url).join()

    def post():
        began = time.monotonic()
        with suppress(OSError, HTTPException):
            for number in count():
                time.sleep(max(0, began + number / FPS - time.monotonic()))
                if number % len(frames) in rests:
                    RESTS.append(time.monotonic())
                camera.fetch("frame", frames[number % len(frames)])
                camera.received = b""

    threading.Thread(target=post, daemon=True).start()


def sit(url, names):
    def follow(page, news):
        with suppress(OSError, HTTPException):
            while True:
                status, _ = page.fetch(f"state?since={page.tag}")
                if status == 200:
                    page.tag, page.received = page.headers["ETag"].strip('"'), b""
                    news.put(time.monotonic())

    for name in names:
        hand, page, news = Handset(url).join().sit(name), Handset(url), queue.SimpleQueue()
        page.key = hand.key
        threading.Thread(target=follow, args=(page, news), daemon=True).start()
        SEATS.append((hand, news))


def some_answer(prompt):
    allowed = [one["id"] for one in prompt.get("options", ()) if not one["refusal"]]
    wanted = prompt.get("count", 0) - len(prompt.get("gathered", ()))
    return {"picks": prompt.get("chosen") or allowed[:1], "dice": "65"[:wanted]}


def tap():
    """When it was sent, and when the last of the eight had its result."""
    hand = next(hand for hand, _ in SEATS if hand.state()["form"])
    move = hand.move("answer", **some_answer(hand.last["form"]["prompt"]))
    time.sleep(0.25)
    for _, news in SEATS:
        while not news.empty():
            news.get()
    sent = time.monotonic()
    assert hand.json("move", move) == {}
    return sent, max(news.get(timeout=30) for _, news in SEATS)


def taps_in_chromium(origin, taps):
    times = []
    with browser.phones() as opened:
        pages = [opened.scan(f"{origin}/{hand.key}/") for hand, _ in SEATS]
        for page in pages:
            browser.button(page, "Story").wait_for()
            page.evaluate(WATCH_THE_PAGE)
        for _ in range(taps):
            time.sleep(0.5)
            sent = 1000 * (time.time() - time.monotonic() + tap()[0])
            for page in pages:
                page.wait_for_function(f"() => window.drawnAt > {sent}", polling=200)
            times.append(max(page.evaluate("window.drawnAt") for page in pages) - sent)
    return times


def rests():
    return RESTS


# At the window


def main(taps=TAPS):
    processes, throws, drawn = multiprocessing.get_context("spawn"), [], []
    with real_window() as (app, faults), ProcessPoolExecutor(1, processes) as phones:

        def on_phones(job, *arguments):
            return beside_window(phones.submit(job, *arguments).result)

        def seat_everyone():
            on_phones(sit, server.url("seat"), [one.name for one in app.table.characters])

        def reported(said):
            if isinstance(said, Throw) and not said.lying:
                throws.append(time.monotonic())

        bridge, paint = app.window.bridge, app.window.canvas.paintEvent
        bridge.thrown.disconnect()  # or throws would answer the questions that are to be tapped
        bridge.reported.connect(reported)

        def painted(event):
            paint(event)
            QGuiApplication.sync()
            drawn.append(time.monotonic())

        server = turn_on(app.seat(*eight_heroes()))
        app.keys("Esc").window.canvas.paintEvent = painted
        seat_everyone()
        on_phones(film, server.url("camera"))
        beside_window(time.sleep, 4)
        throws.clear()
        tapped = [on_phones(tap) for _ in range(taps)]
        late = [at - max(rest for rest in on_phones(rests) if rest < at) for at in list(throws)]
        screens = [max(seen, next(at for at in drawn if at > sent)) - sent for sent, seen in tapped]
        in_chromium = on_phones(taps_in_chromium, server.url("seat").rsplit("/", 2)[0], taps // 5)
        phones.shutdown(wait=False)

    missed = report("A tap on every screen, median", 1000 * statistics.median(screens), 100, "ms")
    print(f"  and drawn by eight pages in Chromium: {statistics.median(in_chromium):.0f} ms")
    missed |= report(f"Rest to the game, median of {len(late)}", statistics.median(late), 0.5, "s")
    return int(missed or bool(faults))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
