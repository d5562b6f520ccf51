"""The hub's database. Writes that wait are committed together, on a thread of their own."""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from formats.files.writing import PRIVATE
from tools.cli.console import Failure
from tools.hub.limits import Limits
from tools.hub.records import Record, Step

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, opener TEXT UNIQUE, address TEXT NOT NULL,
    stage TEXT NOT NULL, since REAL NOT NULL, record TEXT NOT NULL
);
CREATE INDEX tables_by_stage ON tables (stage, since);
CREATE INDEX open_tables ON tables (address) WHERE stage != 'ended';
CREATE TABLE steps (
    table_id TEXT NOT NULL, n INTEGER NOT NULL, action TEXT NOT NULL, at REAL NOT NULL,
    taken_ms INTEGER NOT NULL, white_ms INTEGER NOT NULL, black_ms INTEGER NOT NULL,
    PRIMARY KEY (table_id, n)
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_DUE = """
SELECT id FROM tables WHERE stage = 'unjoined' AND since < :now - :unjoined
UNION ALL SELECT id FROM tables WHERE stage = 'ended' AND since < :now - :ended
UNION ALL SELECT id FROM tables
    LEFT JOIN steps ON table_id = id AND n = (SELECT max(n) FROM steps WHERE table_id = id)
    WHERE stage = 'playing' AND (
        coalesce(at, since) < :now - :idle
        OR n > 0 AND white_ms + black_ms > 0 AND at + max(white_ms, black_ms) / 1000.0 < :now
    )
"""
_GATHERING = 0.02  # seconds between commits while several tables write: each commit costs more than its rows

Write = tuple[str, Sequence[object]]
"""A statement and its values."""


def put_record(record: Record) -> Write:
    values = record.id, record.opener, record.address, record.stage, record.since, record.model_dump_json()
    return "REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", values


def put_step(table: str, n: int, step: Step) -> Write:
    return "REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", (table, n, *step)


def removal(table: str) -> list[Write]:
    return [("DELETE FROM steps WHERE table_id = ?", [table]), ("DELETE FROM tables WHERE id = ?", [table])]


class Store:
    """Reads are quick and happen at once. They see only what has been committed."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.touch(PRIVATE)  # it holds whole positions
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as look:
            (version,) = look.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise Failure(
                f"{path} has schema version {version}, and this release reads up to {SCHEMA_VERSION}: "
                "upgrade Brainware. It was left as it is"
            )
        self._writer = sqlite3.connect(path, check_same_thread=False)
        self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if not version:
            self._writer.executescript(_SCHEMA)
        self._reader = sqlite3.connect(path)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    def record(self, table: str) -> Record | None:
        row = self._reader.execute("SELECT record FROM tables WHERE id = ?", [table]).fetchone()
        return Record.model_validate_json(row[0]) if row else None

    def steps(self, table: str) -> list[Step]:
        query = "SELECT action, at, taken_ms, white_ms, black_ms FROM steps WHERE table_id = ? ORDER BY n"
        return [Step(*row) for row in self._reader.execute(query, [table])]

    def opened_by(self, secret_hash: str) -> str | None:
        row = self._reader.execute("SELECT id FROM tables WHERE opener = ?", [secret_hash]).fetchone()
        return row[0] if row else None

    def open_tables(self, address: str) -> tuple[int, int]:
        """Count the tables that have not ended: all of them, and an address's."""
        query = "SELECT count(*), total(address = ?) FROM tables WHERE stage != 'ended'"
        in_all, own = self._reader.execute(query, [address]).fetchone()
        return in_all, int(own)

    async def due(self, now: float, limits: Limits) -> list[str]:
        """List the tables that may have expired, or whose clocks may have run out."""
        keep = {"unjoined": limits.keep_unjoined, "idle": limits.keep_idle, "ended": limits.keep_ended}
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, lambda: [table for (table,) in self._writer.execute(_DUE, keep | {"now": now})]
        )

    def write(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        """The future is done once all are on disk. If it raises sqlite3.Error, none is."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        self._committing = self._committing or asyncio.create_task(self._commit_waiting())
        return done

    async def _commit_waiting(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            writes = [write for some, _ in batch for write in some]
            failure = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, writes)
            for _, done in batch:
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
            if len(batch) > 1:
                await asyncio.sleep(_GATHERING)
        self._committing = None

    def _commit(self, writes: list[Write]) -> sqlite3.Error | None:
        try:
            with self._writer:
                for statement, values in writes:
                    self._writer.execute(statement, values)
        except sqlite3.Error as error:
            return error
        return None

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._thread.shutdown()
        self._reader.close()
        self._writer.close()
