import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.processes import RELEASES, Visitor, announced_port, free_port


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def stop(server):
    server.terminate()
    server.communicate(timeout=30)
    assert server.returncode == 0


def test_a_backup_is_restored_into_an_empty_folder_and_a_guest_plays_on(sqlite_install):
    site = sqlite_install
    site.restore(RELEASES[-1])
    server = site.serve()
    guest = Visitor(announced_port(server))
    guest.post("/guest/")
    guest.post("/sit/", table="classic")
    guest.play_round()
    site.run("backup", "site.sqlite3")
    guest.play_round()
    own = "SELECT {} FROM tables_round WHERE player_id = (SELECT max(id) FROM tables_player)"

    assert "Stop it first" in site.run("restore", "site.sqlite3", status=1)
    # Somebody else's open connection keeps SQLite from tidying up as the site's last one closes.
    with closing(sqlite3.connect(site.data / "blackjack.sqlite3")) as other:
        other.execute("SELECT count(*) FROM tables_round").fetchall()
        stop(server)
        shutil.copy(site.data / "blackjack.sqlite3", alone := site.folder / "alone.sqlite3")
    assert rows(alone, own.format("count(*)")) == [(2,)]

    shutil.rmtree(site.data)
    assert "Shoes replaced" in site.run("restore", "site.sqlite3")
    server = site.serve()
    guest.port = announced_port(server)
    guest.play_round()
    stop(server)
    database = site.data / "blackjack.sqlite3"
    assert rows(database, own.format("count(*), count(DISTINCT shoe_id)")) == [(2, 2)]

    # What a restore replaces is kept, and is itself a backup.
    [kept] = re.findall("replaced is in (.*)", site.run("restore", "site.sqlite3"))
    assert rows(database, own.format("count(*)")) == [(1,)]
    site.run("restore", f"{kept}/blackjack.sqlite3")
    assert rows(database, own.format("count(*)")) == [(2,)]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "file is not a database"),
        ("CREATE TABLE recipes (name)", "not a backup of a blackjack site"),
        (
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'tables', '9999_later', '2030-01-01')",
            "a later release",
        ),
    ],
)
def test_a_file_that_cannot_be_restored_changes_nothing(sqlite_install, script, cause):
    site, file = sqlite_install, sqlite_install.folder / "file"
    site.data.mkdir()
    (site.data / "blackjack.sqlite3").write_text("the present data")
    if script:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script)
    else:
        file.write_text("Not a database at all. " * 20)
    assert cause in site.run("restore", file, status=1)
    assert [path.read_text() for path in site.data.glob("[!.]*")] == ["the present data"]


def test_serve_makes_no_new_key_for_a_database_that_has_logins(sqlite_install):
    site = sqlite_install
    site.restore(RELEASES[-1])
    with closing(sqlite3.connect(site.data / "blackjack.sqlite3")) as database, database:
        database.execute("INSERT INTO django_session VALUES ('guest', 'e30:1:x', '2999-01-01')")
    assert "the secret key" in site.run("serve", "--port", free_port(), status=1)
    assert not (site.data / "secret_key").exists()
    (site.data / "secret_key").write_text("another site's")
    assert "the secret key" in site.run("serve", "--port", free_port(), status=1)
