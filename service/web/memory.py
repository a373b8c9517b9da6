"""Small things that the server remembers between runs, each a JSON file in the data folder."""

import json
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from deckseer.recognizer.folders import replace_file

FORMAT = 1
Value = TypeVar("Value")
_log = logging.getLogger(__name__)


class Remembered(Generic[Value]):
    """A frozen dataclass kept in a file that only its owner can read."""

    def __init__(self, path: Path, default: Value) -> None:
        self._path = path
        self._adapter: TypeAdapter[Value] = TypeAdapter(type(default))
        self.value = default
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError("another format")
            self.value = self._adapter.validate_python(stored)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            _log.warning("%s can't be read, so it was set aside and started afresh.", path)
            with suppress(OSError):
                replace_file(path, path.with_suffix(".damaged"))

    def save(self, value: Value) -> None:
        """Takes the new value even if it can't be written, so that a full disk keeps nobody out or in."""
        self.value = value
        draft = self._path.with_suffix(".new")
        try:
            with open(draft, "w", encoding="utf-8", opener=_private) as file:
                json.dump({"format": FORMAT, **self._adapter.dump_python(value, mode="json")}, file, indent=1)
                file.flush()
                os.fsync(file.fileno())
            replace_file(draft, self._path)
        except OSError as error:
            _log.warning(
                "%s could not be saved (%s); the change lasts until a restart.", self._path, error.strerror
            )


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
