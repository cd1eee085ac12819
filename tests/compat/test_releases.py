"""What each release stored still opens, whole."""

import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from django.core.management import call_command

from blackjack_site import settings as real_settings
from tables.engine.verifying import verify
from tables.models import TABLE_NAMES, Player
from tables.play.services.seats import seat_of
from tables.web.count_guides import store_guide
from tests.helpers import PASSWORD
from tests.hosting.processes import Install
from tests.play.at_the_table import click

RELEASES = sorted(dump.parent for dump in Path(__file__).parent.glob("*/database.sql"))


def upgrade(release, install):
    """Migrate the dump, and move it to the database under test the way docs/hosting.md does."""
    install.data.mkdir()
    with closing(sqlite3.connect(install.data / "blackjack.sqlite3")) as database:
        database.execute("PRAGMA synchronous=OFF")
        database.executescript((release / "database.sql").read_text())
    install.run("migrate")
    install.run("dumpdata", "tables", "--format=jsonl", "--output=rows.jsonl")
    call_command("loaddata", install.folder / "rows.jsonl")


def keys_of(old, new):
    """`new`, less any keys that a later release has added."""
    if isinstance(old, dict):
        return {key: keys_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_history_is_unchanged_and_open_rounds_can_be_finished(release, tmp_path, client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    with ExitStack() as cleanup:
        upgrade(release, Install(tmp_path, cleanup))
    assert {player.username for player in Player.objects.all()} >= {"vegas", "custom"}

    for player in Player.objects.all():
        client.post("/login/", {"username": player.username, "password": PASSWORD})
        frozen = json.loads((release / f"{player}.json").read_text())
        del frozen["exported_at"]
        assert keys_of(frozen, json.loads(client.get("/history/export.json").getvalue())) == frozen
        progress = list(player.drills.order_by("pk").values())
        shared = player.rounds.get(share_token__gt="")
        pages = [shared, shared.session, shared.shoe, *player.drills.exclude(kind="daily")]
        for address in (f"/shared/{shared.share_token}/", *(p.get_absolute_url() for p in pages)):
            assert client.get(address).status_code == 200
        assert list(player.drills.order_by("pk").values()) == progress
        store_guide(shared.session.to_table().rules)
        parts = client.get(shared.session.get_absolute_url()).context["parts"]
        assert parts.betting
        assert sum(parts) == shared.session.net
        assert {session.table_name for session in player.sessions.all()} == {
            TABLE_NAMES[player.username]
        }

        while (game := seat_of(player).game).in_round:
            click(client, player, game.legal_moves[0])
        click(client, player, "cash-out")
        export = json.loads(client.get("/history/export.json").getvalue())
        assert verify(export).rounds == len(frozen["rounds"]) + 1
    call_command("audit", verbosity=0)


@pytest.mark.django_db
def test_the_models_match_the_migrations():
    call_command("makemigrations", "--check", "--dry-run")
