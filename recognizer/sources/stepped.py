"""The base of sources that keep their own clock, and give every frame as fast as it is asked for."""

from abc import abstractmethod

from deckseer.recognizer.sources.source import Frame, Source


class SteppedSource(Source):
    """Its time is that of the frame last read, so every run gives the same frames and times."""

    _newest: Frame | None = None

    def start(self) -> None:
        pass

    def read(self, timeout: float = 0.25) -> Frame | None:
        if self.ended:
            return None
        self._newest = self._advance()
        return self._newest

    @property
    def newest(self) -> Frame | None:
        return self._newest

    @property
    def now(self) -> float:
        return self._newest.t if self._newest else 0.0

    @abstractmethod
    def _advance(self) -> Frame | None:
        """The next frame of a source that has not ended."""
