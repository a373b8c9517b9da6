"""The base of sources that run in real time, where only the newest frame matters."""

import math
import threading
import time

from deckseer.recognizer.sources.source import Frame, Image, Source

#: Frames a second that are worth decoding. More would cost power and decide nothing sooner.
RATE = 15


class LiveSource(Source):
    """Holds one frame, which each newer one replaces, so that a slow reader never sees the past.

    It is at fault after `patience` seconds without a frame.
    """

    def __init__(self, name: str, patience: float = 2.0) -> None:
        self.name = name
        self._patience = patience
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._began: float | None = None
        self._newest: Frame | None = None
        self._unread = False
        self._finished = False
        self._reason: str | None = None

    def start(self) -> None:
        with self._changed:
            if self._began is not None:
                return
            self._began = time.monotonic()
        self._begin()

    def read(self, timeout: float = 0.25) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._unread or self._finished, timeout)
            frame, self._unread = self._newest if self._unread else None, False
            return frame

    def close(self) -> None:
        self._closed.set()
        self._finish()

    @property
    def newest(self) -> Frame | None:
        return self._newest

    @property
    def now(self) -> float:
        return 0.0 if self._began is None else time.monotonic() - self._began

    @property
    def ended(self) -> bool:
        return self._closed.is_set() or (self._finished and not self._unread)

    @property
    def fault(self) -> str | None:
        if self._finished:
            return None
        if self._newest is None:
            return self._reason
        if self.now - self._newest.t > self._patience:
            return self._reason or f"{self.name} has stopped sending pictures"
        return None

    def _begin(self) -> None:
        """Starts whatever makes the frames."""

    def _deliver(self, image: Image, t: float | None = None) -> None:
        with self._changed:
            self._newest = Frame(image, self.now if t is None else t)
            self._unread, self._reason = True, None
            self._changed.notify_all()

    def _finish(self) -> None:
        with self._changed:
            self._finished = True
            self._changed.notify_all()


class PatientSource(LiveSource):
    """Waits for a reader that falls behind, for up to a second a frame.

    A recording or a simulation, unlike a camera, can be slowed, and then a busy machine sees every draw.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name, patience=math.inf)
        self._taken = threading.Event()

    def read(self, timeout: float = 0.25) -> Frame | None:
        frame = super().read(timeout)
        if frame is not None:
            self._taken.set()
        return frame

    def _hand_over(self, image: Image, t: float) -> None:
        self._taken.clear()
        self._deliver(image, t)
        self._taken.wait(1)
