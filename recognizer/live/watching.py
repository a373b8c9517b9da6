"""The short way in: the events from a source."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from deckseer.recognizer.live.events import Event
from deckseer.recognizer.live.reader import Reader
from deckseer.recognizer.live.zones import Zone
from deckseer.recognizer.sources import Orientation, Source, open_source


def watch(
    source: Source | str | int | Path,
    recognizer: Reader | None = None,
    *,
    zones: Sequence[Zone] = (),
    orientation: Orientation | None = None,
) -> Iterator[Event]:
    """The events on a table, until its source ends. They are those that `deckseer watch` prints.

    `source` is a `Source`, or anything that `open_source` takes. The default recogniser knows every deck.
    """
    from deckseer.recognizer import Recognizer
    from deckseer.recognizer.live.watcher import Watcher

    reader = recognizer or Recognizer()
    watcher = Watcher(source if isinstance(source, Source) else open_source(source), reader, orientation)
    watcher.set_zones(zones)
    return (event for _, events in watcher.steps() for event in events)
