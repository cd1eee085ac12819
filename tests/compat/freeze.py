"""Play a small site, and freeze it in the folder named on the command line."""

import os
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import django

from tables.engine import TABLES, VEGAS, Move, Rules, Stakes


def play_until_open(seat, wanted, luck):
    """Leave a round open in the wanted state."""
    from tables.play.services import actions

    while True:
        actions.deal(seat, 500, "frozen")
        while seat.game.in_round:
            if wanted(seat.game.round):
                return
            legal = seat.game.legal_moves
            actions.make_move(seat, Move.SPLIT if Move.SPLIT in legal else luck.choice(legal))


def freeze(folder):
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from tables.history import services as sharing
    from tables.play.services import actions
    from tests.helpers import make_player, play_rounds, sit

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    luck = random.Random(21)
    rules = Rules(decks=1, blackjack_pays="6:5", resplit_aces=True, reshuffle_at="4/5")
    custom = replace(VEGAS, slug="custom", rules=rules, stakes=Stakes(250_000, 100, 100_000))
    open_states = {
        "vegas": lambda round: round.phase == "insurance",
        "downtown": lambda round: len(round.hands) > 1,
    }
    for table in (*TABLES.values(), custom):
        player = make_player(table.slug)
        seat = play_rounds(sit(player, table), 9, lambda seat: luck.choice(seat.game.legal_moves))
        sharing.share(seat.round_row)
        actions.cash_out(seat)
        seat = play_rounds(sit(player, table, practice=table.slug == "home1"), 2)
        play_until_open(seat, open_states.get(table.slug, lambda round: True), luck)

        browser = Client()
        browser.force_login(player)
        for drill in ("mistakes", "strategy", "counting", "daily"):
            browser.get(f"/train/{drill}/")
        (folder / f"{player}.json").write_bytes(browser.get("/history/export.json").getvalue())
        browser.logout()
    (folder / "database.sql").write_text("\n".join(connection.connection.iterdump()) + "\n")


if __name__ == "__main__":
    (folder := Path(__file__).parent / sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="blackjack_site.settings", BLACKJACK_DATA_DIR=data)
        django.setup()
        freeze(folder)
