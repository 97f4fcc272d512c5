import threading

import pytest

from tableside import keys_first
from tests.e2e.busy_room import looping_camera
from tests.phones.rig import Handset, beside_window, turn_on


class Clock:
    """It stands still, and notes who sleeps."""

    def __init__(self):
        self.now, self.slept = 100.0, {}

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.slept[threading.current_thread().name] = seconds

    def wait(self):
        self.slept.clear()
        keys_first.give_way()
        return self.slept.get(threading.current_thread().name, 0)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(keys_first, "time", clock := Clock())
    monkeypatch.setattr(keys_first, "_answered_by", 0.0)
    return clock


def test_others_wait_for_a_key_or_a_typed_letter_and_then_go_on(app, clock):
    app.demo()
    assert clock.wait() == 0
    app.keys("Ctrl+K")
    assert clock.wait() == pytest.approx(keys_first.KEY_SECONDS)
    clock.now += 1
    assert clock.wait() == 0
    app.type("a")
    assert clock.wait() == pytest.approx(keys_first.KEY_SECONDS)


@pytest.mark.parametrize("millis_apart", [5, 15, 33, 80])
def test_a_held_key_leaves_the_others_most_of_their_time(clock, millis_apart):
    waiting = 0
    for millis in range(3000):
        clock.now += 0.001
        if millis % millis_apart == 0:
            keys_first.key_pressed()
        waiting += clock.wait() > 0
    assert 500 < waiting < 1100


def test_the_phones_server_waits_for_a_key(app, clock):
    server = turn_on(app.demo())
    app.keys("Esc")
    beside_window(Handset(server.url("seat")).join).connection.close()
    assert "phones" in clock.slept


def test_the_camera_waits_for_a_key(app, clock):
    app.demo().keys("Down")
    with looping_camera() as camera:
        app.window.bridge.use(camera())
        app.wait_until(lambda: "camera" in clock.slept)
        app.window.bridge.use(None)
    assert clock.slept["camera"] == pytest.approx(keys_first.KEY_SECONDS)
