import sqlite3
from contextlib import closing

from django.db.utils import ConnectionHandler

from blackjack_site import sqlite
from blackjack_site.config import SQLITE


def test_nothing_is_checkpointed_while_somebody_else_may_commit(tmp_path):
    database = tmp_path / "site.sqlite3"
    with closing(sqlite3.connect(database, isolation_level=None)) as writer:
        writer.executescript(f"{sqlite.LOG_PRAGMAS}; CREATE TABLE moves (move)")
        # More than SQLite's own checkpoints would leave in the log.
        writer.execute("INSERT INTO moves VALUES (zeroblob(?))", [2 * sqlite.LOG_BYTES])
        writer.execute("BEGIN IMMEDIATE")
        sqlite.checkpoint(database)
        assert database.stat().st_size < sqlite.LOG_BYTES
        writer.execute("COMMIT")
        sqlite.checkpoint(database)
        assert database.stat().st_size > 2 * sqlite.LOG_BYTES


def test_the_log_stays_short_without_sqlites_own_checkpoints(tmp_path, db):
    options = {"init_command": sqlite.LOG_PRAGMAS}
    database = {"ENGINE": SQLITE, "NAME": tmp_path / "site.sqlite3", "OPTIONS": options}
    with closing(ConnectionHandler({"default": database})["default"]) as connection:
        cursor = connection.cursor()
        cursor.execute("CREATE TABLE moves (move)")
        for _ in range(12):
            cursor.execute("INSERT INTO moves VALUES (zeroblob(%s))", [sqlite.LOG_BYTES // 4])
        assert (tmp_path / "site.sqlite3-wal").stat().st_size < 1.5 * sqlite.LOG_BYTES
