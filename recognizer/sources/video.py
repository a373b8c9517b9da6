"""Video files, read by their own clock or played as if they were a camera."""

import math
import threading
from pathlib import Path

import cv2

from deckseer.recognizer.sources.newest import RATE, PatientSource
from deckseer.recognizer.sources.source import Frame, SourceError
from deckseer.recognizer.sources.stepped import SteppedSource


class VideoFile(SteppedSource):
    """At most `RATE` of a file's frames for each second."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._capture = cv2.VideoCapture(str(path.resolve()))
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / rate if math.isfinite(rate) and 1 <= rate <= 1000 else 1 / 30
        self._t = -self._step
        self._next = self._decode(0)
        if self._next is None:
            self._capture.release()
            raise SourceError(f"{path} is not a video that can be read")

    def close(self) -> None:
        self._next = None
        self._capture.release()

    @property
    def ended(self) -> bool:
        return self._next is None

    def _advance(self) -> Frame | None:
        frame = self._next
        self._next = frame and self._decode(frame.t + 0.9 / RATE)
        return frame

    def _decode(self, due: float) -> Frame | None:
        """The first frame from second `due` on. Phones record at a varying rate, so stamps come first."""
        while self._capture.grab():
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self._t = stamp if stamp > self._t else self._t + self._step
            if self._t >= due:
                found, image = self._capture.retrieve()
                if found:
                    return Frame(image, self._t)
        return None


class PlayingVideo(PatientSource):
    """Plays a file in real time from `start`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.name)
        self._file = VideoFile(path)

    def _begin(self) -> None:
        threading.Thread(target=self._play, name="deckseer-video", daemon=True).start()

    def _play(self) -> None:
        with self._file as file:
            while (frame := file.read()) and not self._closed.wait(max(0, frame.t - self.now)):
                self._hand_over(frame.image, frame.t)
        self._finish()
