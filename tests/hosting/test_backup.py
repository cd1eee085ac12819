import re
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tables.management.backups import DATED_NAME, thin_backups


def test_a_backup_of_a_live_site_restores_what_was_committed(sqlite_install):
    site = sqlite_install
    site.run("createsuperuser", "--no-input", "--username=boss", "--email=")
    live = site.data / "blackjack.sqlite3"
    with closing(sqlite3.connect(live, isolation_level=None)) as writer:
        # One change is still in the write-ahead log, which a plain copy would miss.
        writer.execute("UPDATE tables_player SET username = 'committed'")
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("UPDATE tables_player SET username = 'unfinished'")
        site.run("backup")
    [backup] = site.data.glob("backups/blackjack-*.sqlite3")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (live, backup)} == {0o600}
    assert "exists already" in site.run("backup", backup, status=1)

    site.run("backup", "new/folder/")
    assert len(list(site.folder.glob("new/folder/blackjack-*.sqlite3"))) == 1
    (full := site.folder / "full").mkdir()
    refusal = site.run("backup", full, status=1, room=64 * 1024)
    assert re.fullmatch(f".*Cannot write {full}/.*: there is no room left there.\n", refusal)
    assert not any(full.iterdir())

    backup = backup.rename(site.folder / backup.name)
    shutil.rmtree(site.data)
    site.data.mkdir()
    shutil.copy(backup, live)
    assert '"username": "committed"' in site.run("dumpdata", "tables.Player")


@pytest.mark.parametrize("name", ["no/such/folder", "x" * 300])
def test_a_destination_that_cannot_be_written_is_named(monkeypatch, tmp_path, name):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setitem(connection.settings_dict, "NAME", __file__)
    with pytest.raises(CommandError, match=f"Cannot write .*{name}"):
        call_command("backup", tmp_path / name)


def test_a_missing_database_is_not_backed_up_as_an_empty_one(monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "gone.sqlite3")
    with pytest.raises(CommandError, match="no database at"):
        call_command("backup", tmp_path)
    assert not any(tmp_path.iterdir())


def test_daily_backups_are_thinned_to_days_weeks_and_months(tmp_path):
    others = ["blackjack-before-the-upgrade.sqlite3", "notes.txt"]
    for name in others:
        (tmp_path / name).touch()
    for days in range(500):
        now = datetime(2026, 1, 1, 4, tzinfo=UTC) + timedelta(days=days)
        (tmp_path / now.strftime(DATED_NAME)).touch()
        thin_backups(tmp_path, now)
    kept = sorted(path.name for path in tmp_path.iterdir())
    assert kept[-2:] == others
    months = [f"2026{month:02}01" for month in range(6, 13)] + [f"20270{n}01" for n in range(1, 6)]
    mondays = ["20270412", "20270419", "20270426", "20270503"]
    days = [f"202705{day:02}" for day in range(9, 16)]
    assert [name.split("-")[1] for name in kept[:-2]] == sorted(months + mondays + days)


def test_the_newest_backups_are_kept_however_old(tmp_path):
    (tmp_path / "blackjack-20200101-040000.sqlite3").touch()
    assert thin_backups(tmp_path, datetime(2030, 1, 1, tzinfo=UTC)) == 0
