"""The tables in a data folder."""

import gc
import re
import secrets
import sqlite3
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from deckseer.recognizer.folders import replace_file
from deckseer.rules import args
from deckseer.rules.errors import DeckseerError
from deckseer.rules.game import Game, Json
from deckseer.service.table.arranging import read_players, read_switches
from deckseer.service.table.errors import MissingError, StorageError
from deckseer.service.table.exports import first_row, read_export
from deckseer.service.table.log import Log, Row
from deckseer.service.table.rulebook import Rulebook
from deckseer.service.table.settings import Settings
from deckseer.service.table.table import Table

_SUFFIX = ".table"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Shelf:
    def __init__(
        self,
        data: Path,
        games: Mapping[str, Game[Any]],
        *,
        clock: Callable[[], float] = time.time,
        chance: Random | None = None,
    ) -> None:
        self.data = data
        self.games = games
        self._folder = data / "tables"
        self._clock = clock
        self._chance = chance
        self._adding = threading.Lock()

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob(f"[!.]*{_SUFFIX}"))

    def open(self, table_id: str, *, read_only: bool = False) -> Table:
        path = self._path(table_id)
        return Table(path, self.games, read_only=read_only, clock=self._clock, chance=self._chance)

    def summaries(self) -> list[Json]:
        """Every table, latest first. One that can't be read is listed with its `problem`."""
        found = []
        for table_id in self.ids():
            try:
                with closing(self.open(table_id, read_only=True)) as table:
                    found.append(_summary(table))
            except DeckseerError as error:
                blank: Json = {"name": table_id, "game": None, "players": [], "updated": 0}
                found.append({"id": table_id, **blank, "problem": str(error)})
        return sorted(found, key=lambda summary: -summary["updated"])

    def create(self, fields: Mapping[str, Any], *, fresh: bool = False) -> str:
        """A new table from unchecked `game`, `name`, `players` and `switches`. Returns its id."""
        game = self.games[args.choice(fields, "game", self.games)]
        players, ever = read_players(fields, [], 0) if args.given(fields, "players") else ([], 0)
        switches = {switch.id: switch.default for switch in game.switches}
        switches |= read_switches(args.record(fields, "switches", required=False), game)
        settings = Settings(name=args.text(fields, "name", default=game.title), fresh=fresh, seated=ever)
        return self._add(game, settings, [first_row(Rulebook(game).start(players, switches), self._clock())])

    def add_export(self, data: bytes) -> str:
        """Adds an exported table beside the others, never in place of one. Returns its id."""
        with _without_collection():
            return self._add(*read_export(data, self.games, self._clock()))

    def remove(self, table_id: str) -> None:
        """Moves a closed table to `removed/`, from where it can be moved back."""
        path, removed = self._path(table_id), self.data / "removed"
        with _writing(self.data):
            removed.mkdir(exist_ok=True)
            target = _free_path(removed, table_id)
            for ending in ("-wal", "-shm", ""):
                if Path(f"{path}{ending}").exists():
                    replace_file(Path(f"{path}{ending}"), Path(f"{target}{ending}"))

    def check_writable(self) -> None:
        """Tries a file in the folder, or in the nearest above it that exists."""
        with _writing(self.data):
            nearest = next(each for each in (self._folder, *self._folder.parents) if each.exists())
            probe = nearest / f".deckseer-{secrets.token_hex(8)}"
            probe.touch()  # On Windows, `tempfile` retries a denied folder for hours.
            probe.unlink()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Holds the folder for one server. SQLite's lock is portable, and ends with the process."""
        with _writing(self.data):
            self._folder.mkdir(parents=True, exist_ok=True)
        self.check_writable()
        try:
            lock = sqlite3.connect(self.data / "server.lock", timeout=0, check_same_thread=False)
        except sqlite3.Error as error:
            raise _unwritable(self.data, str(error)) from error
        with closing(lock):
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise _unwritable(self.data, f"server.lock: {error}") from error
                raise StorageError(
                    f"Another deckseer is already serving the tables in {self.data}. Use that one, stop "
                    "it, or set DECKSEER_DATA to another folder."
                ) from None
            yield

    def _path(self, table_id: str) -> Path:
        if table_id not in self.ids():
            raise MissingError(f"there is no table {table_id[:60]!r}")
        return self._folder / f"{table_id}{_SUFFIX}"

    def _add(self, game: Game[Any], settings: Settings, rows: list[Row]) -> str:
        letters = unicodedata.normalize("NFKD", settings.name).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall("[a-z0-9]+", letters[:40])) or game.id
        with self._adding, _writing(self.data):
            self._folder.mkdir(parents=True, exist_ok=True)
            path = _free_path(self._folder, f"{stem}-table" if _WINDOWS_DEVICES.fullmatch(stem) else stem)
            Log.create(path, game.id, settings, rows)
        return path.stem


def _summary(table: Table) -> Json:
    return {
        "id": table.id,
        "name": table.settings.name,
        "game": table.game.id,
        "players": [seat["name"] for seat in table.timeline.state["players"]],
        "updated": next(record.entry.at for record in table.timeline.records() if not record.secret),
    }


def _free_path(folder: Path, stem: str) -> Path:
    """A name that is not in use, even by the journal of a file that someone has moved away."""
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{_SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists() and not Path(f"{path}-wal").exists())


def _unwritable(data: Path, cause: str) -> StorageError:
    return StorageError(
        f"The data folder {data} can't be written ({cause}). Make it writable, or set DECKSEER_DATA to "
        "another folder."
    )


@contextmanager
def _without_collection() -> Iterator[None]:
    """An import makes millions of objects and no cycles. Looking for some would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _writing(data: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(data, error.strerror or str(error)) from error
