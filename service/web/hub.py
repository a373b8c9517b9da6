"""Tells waiting devices that something has changed. Each then fetches its own view at its own pace."""

import asyncio
import threading
from contextlib import suppress


class Hub:
    """There are no queues: a slow device skips to the newest view, and holds up no other."""

    def __init__(self) -> None:
        self.version = 0
        self.closed = False
        self._lock = threading.Lock()
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def changed(self) -> None:
        """May be called from any thread."""
        with self._lock:
            self.version += 1
            waiting: dict[asyncio.AbstractEventLoop, list[asyncio.Event]] = {}
            for event, loop in self._waiting.items():
                waiting.setdefault(loop, []).append(event)
        for loop, events in waiting.items():
            with suppress(RuntimeError):  # It has just closed.
                loop.call_soon_threadsafe(_set_all, events)

    def close(self) -> None:
        self.closed = True
        self.changed()

    async def wait(self, version: int, seconds: float) -> None:
        """Returns once the version is not this one, or after so long."""
        event = asyncio.Event()
        with self._lock:
            if self.version != version or self.closed:
                return
            self._waiting[event] = asyncio.get_running_loop()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await event.wait()
        finally:
            with self._lock:
                del self._waiting[event]


def _set_all(events: list[asyncio.Event]) -> None:
    for event in events:
        event.set()
