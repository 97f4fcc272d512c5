"""Slow work is done on another thread, behind a screen that shows how far it has got."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QEventLoop, QTimer

from tableside.campaign.progress import Cancelled, Job, Result
from tableside.play.keys import BACK, Key
from tableside.ui.actions import action_for
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces, Slab, Words
from tableside.ui.canvas.pieces.caps import Cap, caps_at_foot
from tableside.ui.screens.screen import Screen

PATIENCE_SECONDS = 0.3
"""What is done sooner shows no screen, and the keys typed meanwhile are kept for afterwards."""
STILL_WORK = ("pause", "full_screen", "mute", "quit")


class Waiting(Screen):
    def __init__(self, title: str, job: Job[Result]) -> None:
        self._title, self._job = title, job

    @property
    def next_change(self) -> float:
        return 0.1

    def press(self, key: Key) -> bool:
        if key in BACK:
            self._job.cancel()
        return not ((action := action_for(key)) and action.id in STILL_WORK)

    def closing(self) -> None:
        self._job.cancel()

    def pieces(self, room: Box) -> Pieces:
        job, box = self._job, room.centred(min(1000, room.w - 80), 290)
        foot, inside = caps_at_foot([Cap("Esc", "Cancel", job.cancel)], box.inset(44, 26))
        title, inside = inside.cut_top(60, 8)
        stage, inside = inside.cut_top(40, 14)
        bar = inside.cut_top(16)[0]
        return [
            Slab(box, "panel", 22, "faint"),
            Words(title, self._title, 42, bold=True),
            Words(stage, "Stopping…" if job.cancelled else job.doing, 28, "quiet"),
            Slab(bar, "raised", 8),
            Slab(bar._replace(w=max(bar.h, round(bar.w * job.share))), "gold", 8),
            *foot,
        ]


def wait_for(
    job: Job[Result],
    title: str,
    push: Callable[[Screen], object],
    patience: float = PATIENCE_SECONDS,
    keeping_keys: float = 0,
) -> Result:
    """Like a file dialog, it returns when it is over. Raises `Cancelled`, or as the work did.
    For the seconds of `keeping_keys` the screen takes no keys, and so they wait for afterwards."""
    if wait([job.future], patience).not_done:
        screen, loop, timer = Waiting(title, job), QEventLoop(), QTimer(interval=20)
        timer.timeout.connect(lambda: loop.quit() if job.future.done() else None)
        timer.start()
        push(screen)
        if keeping_keys:
            QTimer.singleShot(round(keeping_keys * 1000), timer, loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        while not job.future.done():
            loop.exec()
        timer.stop()
        screen.close()
    return job.future.result()


def slowly(
    title: str,
    work: Callable[[], Result],
    push: Callable[[Screen], object],
    *,
    patience: float = PATIENCE_SECONDS,
    keeping_keys: float = 0,
    unwanted: Callable[[Result], object] | None = lambda _: None,
) -> Result:
    """On a thread of its own. What is finished in spite of being cancelled goes to `unwanted`;
    with None, as for a file that has been written by then, it counts as done."""
    with ThreadPoolExecutor(1, "slow") as thread:
        result = wait_for(job := Job(thread, work), title, push, patience, keeping_keys)
    if job.cancelled and unwanted:
        unwanted(result)
        raise Cancelled
    return result
