"""A script as a source of frames: live, by its own clock, or in a video file."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from deckseer.recognizer.simulator.camera import Camera
from deckseer.recognizer.simulator.script import Script
from deckseer.recognizer.sources.newest import RATE, PatientSource
from deckseer.recognizer.sources.source import Frame, SourceError
from deckseer.recognizer.sources.stepped import SteppedSource

_NAME = "The simulated table"


class Footage(SteppedSource):
    """A script's frames, as fast as they are asked for, until it ends. It may be added to on the way."""

    def __init__(self, script: Script, camera: Camera | None = None) -> None:
        self.name, self.script = _NAME, script
        self.camera = camera or Camera(script)
        self._count = 0

    def close(self) -> None:
        pass

    @property
    def ended(self) -> bool:
        return self._count / RATE > self.script.duration

    def _advance(self) -> Frame:
        t = self._count / RATE
        self._count += 1
        return Frame(self.camera.frame(t), t)


class SimulatedTable(PatientSource):
    """A script played in real time, that never ends and can be given more moves.

    ```
    with table.dealing() as script:
        script.lay("the-tower")
    ```

    Its clock slows for a reader that falls behind, so that a busy machine still sees every move.
    """

    def __init__(self, script: Script) -> None:
        super().__init__(_NAME)
        self._script = script
        self._moves = threading.Lock()
        self._t = 0.0

    @contextmanager
    def dealing(self) -> Iterator[Script]:
        """The script, to add moves to. They begin now, or when the earlier ones are over."""
        with self._moves:
            self._script.stage.forget(self._t)
            self._script.answers = [answer for answer in self._script.answers if answer.t > self._t]
            self._script.wait(max(0, self._t - self._script.duration))
            yield self._script

    @property
    def remaining(self) -> float:
        """Seconds until the moves given so far are over."""
        return max(0, self._script.duration - self._t)

    def _begin(self) -> None:
        threading.Thread(target=self._play, name="deckseer-simulator", daemon=True).start()

    def _play(self) -> None:
        camera, due = Camera(self._script), 0.0
        while not self._closed.wait(max(0, due - self.now)):
            due = max(due + 1 / RATE, self.now)
            with self._moves:
                image, t = camera.frame(self._t), self._t
                self._t += 1 / RATE
            self._hand_over(image, t)


def write_video(script: Script, path: Path, camera: Camera | None = None) -> Path:
    """Films a script, as MPEG-4, or as MJPEG if the name ends in `.avi`."""
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), codec, RATE, script.stage.size)
    if not writer.isOpened():
        raise SourceError(f"{path} can't be written")
    footage = Footage(script, camera)
    try:
        while frame := footage.read():
            writer.write(frame.image)
    finally:
        writer.release()
    return path
