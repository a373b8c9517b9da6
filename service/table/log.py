"""A table's SQLite file. Rows are only ever added, each with a checksum, one transaction a command."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

from pydantic import TypeAdapter

from deckseer.recognizer.folders import replace_file
from deckseer.rules.errors import DeckseerError
from deckseer.service.table.errors import StorageError
from deckseer.service.table.records import Event, Record, State
from deckseer.service.table.settings import Settings

FORMAT = 1
FIRST_ROW = 1
_APPLICATION = 0x44534552  # "DSER"
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE about (game TEXT NOT NULL);
CREATE TABLE records (
    id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, depth INTEGER NOT NULL, body BLOB NOT NULL);
CREATE TABLE snapshots (record INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY, command TEXT NOT NULL UNIQUE, body BLOB NOT NULL);
CREATE TABLE settings (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
"""
_CHAIN = """
WITH RECURSIVE chain AS (
    SELECT * FROM records WHERE id = ?
    UNION ALL SELECT records.* FROM records, chain
    WHERE records.id = chain.parent AND records.id < chain.id LIMIT ?)
"""

_RECORD, _EVENT, _SETTINGS = TypeAdapter(Record), TypeAdapter(Event), TypeAdapter(Settings)


@dataclass
class Row:
    """A record in its place. The first has the parent 0. `snapshot` is the state after it, if kept."""

    id: int
    parent: int
    depth: int
    record: Record
    snapshot: State | None = None


class Log:
    """Not thread-safe: its table holds a lock."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        with _guarded(path):
            uri = f"{sqlite_uri(path.absolute())}?mode={'ro' if read_only else 'rw'}"
            if read_only and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
                uri += "&immutable=1"  # Otherwise SQLite needs to make a journal even to read.
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False, timeout=2)
        try:
            self.game = self._check()
        except StorageError:
            self._db.close()
            raise

    @staticmethod
    def create(path: Path, game: str, settings: Settings, rows: Iterable[Row]) -> None:
        """Writes a whole table under a temporary name, so that a failure leaves nothing behind."""
        draft = path.with_suffix(".new")
        with _guarded(path):
            try:
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft)) as db:
                    db.executescript(_SCHEMA)
                    with db:
                        db.execute("INSERT INTO about VALUES (?)", (game,))
                        _add_settings(db, settings)
                        _add_event(db, "start", Event(head=_add_rows(db, rows)))
                    db.execute("PRAGMA journal_mode = WAL")
                replace_file(draft, path)
            finally:
                draft.unlink(missing_ok=True)

    def close(self) -> None:
        self._db.close()

    def append(self, command: str, event: Event, rows: Iterable[Row], settings: Settings | None) -> None:
        """Returns once all of it is safely on disk, and otherwise keeps none of it."""
        with _guarded(self.path), self._db:
            _add_rows(self._db, rows)
            _add_event(self._db, command, event)
            if settings is not None:
                _add_settings(self._db, settings)

    def save_settings(self, settings: Settings) -> None:
        with _guarded(self.path), self._db:
            _add_settings(self._db, settings)

    def settings(self) -> Settings:
        with _guarded(self.path):
            ((body,),) = self._db.execute("SELECT body FROM settings ORDER BY id DESC LIMIT 1").fetchall()
            return _SETTINGS.validate_json(_opened(body))

    def knows(self, command: str) -> bool:
        with _guarded(self.path):
            return bool(self._db.execute("SELECT 1 FROM events WHERE command = ?", (command,)).fetchall())

    def events(self, most: int) -> list[tuple[int, Event]]:
        """The latest events with their numbers, oldest first. There is always one."""
        with _guarded(self.path):
            found = self._db.execute("SELECT id, body FROM events ORDER BY id DESC LIMIT ?", (most,))
            events = [(number, _EVENT.validate_json(_opened(body))) for number, body in found]
            if not events:
                raise ValueError("no events")
            return events[::-1]

    def last_id(self) -> int:
        with _guarded(self.path):
            return int(self._db.execute("SELECT coalesce(max(id), 0) FROM records").fetchall()[0][0])

    def rows_from(self, last: int, most: int) -> list[Row]:
        """This record and some of those behind it in its chain, newest first."""
        query = f"""{_CHAIN} SELECT id, parent, depth, chain.body, snapshots.body
            FROM chain LEFT JOIN snapshots ON record = id ORDER BY id DESC"""
        with _guarded(self.path):
            rows = []
            for number, parent, depth, body, snapshot in self._db.execute(query, (last, most)).fetchall():
                record = _RECORD.validate_json(_opened(body, number, parent, depth))
                state = cast(State, json.loads(_opened(snapshot, number))) if snapshot else None
                rows.append(Row(number, parent, depth, record, state))
            if not rows:
                raise ValueError("a record is missing")
            return rows

    def bodies(self, last: int) -> list[bytes]:
        """The JSON of each record in the chain up to this one, oldest first, checked but not parsed."""
        with _guarded(self.path):
            query = f"{_CHAIN} SELECT id, parent, depth, body FROM chain ORDER BY id"
            found = self._db.execute(query, (last, -1)).fetchall()
            if not found or found[0][0] != FIRST_ROW:
                raise ValueError("a record is missing")
            return [_opened(body, *columns) for *columns, body in found]

    def damaged(self) -> StorageError:
        return _damaged(self.path)

    def _check(self) -> str:
        with _guarded(self.path):
            if self._db.execute("PRAGMA application_id").fetchall()[0][0] != _APPLICATION:
                raise self.damaged()
            if self._db.execute("PRAGMA user_version").fetchall()[0][0] > FORMAT:
                raise StorageError(f"{self.path.name} was written by a newer deckseer. Upgrade to open it.")
            self._db.execute("PRAGMA synchronous = FULL")
            ((game,),) = self._db.execute("SELECT game FROM about").fetchall()
            return str(game)


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` gives the server of a Windows network path as the authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def _add_rows(db: sqlite3.Connection, rows: Iterable[Row]) -> int:
    last = 0
    for row in rows:
        body = _sealed(_RECORD.dump_json(row.record, exclude_defaults=True), row.id, row.parent, row.depth)
        db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", (row.id, row.parent, row.depth, body))
        if row.snapshot is not None:
            snapshot = _sealed(json.dumps(row.snapshot).encode(), row.id)
            db.execute("INSERT INTO snapshots VALUES (?, ?)", (row.id, snapshot))
        last = row.id
    return last


def _add_event(db: sqlite3.Connection, command: str, event: Event) -> None:
    body = _sealed(_EVENT.dump_json(event, exclude_defaults=True))
    db.execute("INSERT INTO events (command, body) VALUES (?, ?)", (command, body))


def _add_settings(db: sqlite3.Connection, settings: Settings) -> None:
    db.execute("INSERT INTO settings (body) VALUES (?)", (_sealed(_SETTINGS.dump_json(settings)),))


def _sealed(body: bytes, *columns: int) -> bytes:
    """JSON behind a checksum: SQLite itself does not notice a changed byte within a row."""
    return b"%08x" % zlib.crc32(body, zlib.crc32(repr(columns).encode())) + body


def _opened(sealed: object, *columns: int) -> bytes:
    if not isinstance(sealed, bytes) or _sealed(sealed[8:], *columns) != sealed:
        raise ValueError("wrong checksum")
    return sealed[8:]


def _damaged(path: Path) -> StorageError:
    return StorageError(
        f"The table file {path.name} is damaged, and was left as it is. Restore a copy, or import an export."
    )


@contextmanager
def _guarded(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path.name} could not be saved: {error.strerror}. Nothing was lost.") from error
    except sqlite3.Error as error:
        raise _explained(error, path) from error
    except DeckseerError:
        raise
    except ValueError as error:
        raise _damaged(path) from error


def _explained(error: sqlite3.Error, path: Path) -> StorageError:
    if isinstance(error, sqlite3.ProgrammingError):
        return StorageError("That table was closed just now. Try again.")
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StorageError(
            "The disk is full or failing, so that was not saved. Earlier play is safe: free some space, "
            "then try again."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return StorageError(f"{path.name} can't be opened or written. Check the data folder's permissions.")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StorageError(f"Another program is using {path.name}. Close it, then try again.")
    return _damaged(path)
