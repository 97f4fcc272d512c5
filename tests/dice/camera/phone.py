"""A stand-in for a phone that serves its camera."""

import contextlib
import threading
import time
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from tableside.dice.camera.capture import feed
from tests.dice.camera.films import FPS


class Phone:
    """Serves MJPEG on loopback, as a phone app does: queued frames, then the last one for ever."""

    def __init__(self, first, port=0, fps=FPS, login=None):
        self.stalled, self.visits = False, 0
        self._queue, self._closed = [], threading.Event()
        self.play([first])
        phone, key = self, login and f"Basic {b64encode(login.encode()).decode()}"

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                phone.visits += 1
                if key and self.headers["Authorization"] != key:
                    self.send_response(401)
                    self.send_header("WWW-Authenticate", 'Basic realm="phone"')
                    self.end_headers()
                    return
                if self.path != "/video":
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with contextlib.suppress(OSError):
                    phone._serve(self.wfile, fps)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def play(self, frames):
        self._queue += [cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames]

    @property
    def has_played(self):
        return len(self._queue) == 1

    def _serve(self, out, fps):
        due = time.monotonic()
        while not self._closed.wait(max(0, due - time.monotonic())):
            due = max(due + 1 / fps, time.monotonic())
            if not self.stalled:
                jpeg = self._queue.pop(0) if len(self._queue) > 1 else self._queue[0]
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                out.write(head.encode() + jpeg + b"\r\n")

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def miss_no_frame(monkeypatch, kind=feed.Feed):
    """A busy computer drops a stream's frames, and may then rightly doubt a throw. With this each
    frame waits for the one before, and is timed by its place in the film."""
    live = kind._live

    def in_step(self):
        began = time.monotonic()
        for number, (picture, _) in enumerate(live(self)):
            with self._changed:
                self._changed.wait_for(lambda: not self._newest or self._stopping.is_set())
            yield picture, began + number / FPS

    monkeypatch.setattr(feed, "LOOK_SECONDS", 0)
    monkeypatch.setattr(kind, "_live", in_step)
