"""What the tests of every feature share: players, pages, the clock, and real play."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tables.engine import TABLES, Card, Move, dollars
from tables.engine.cards import PACK
from tables.live.services import advancing
from tables.management.auditing import mismatches
from tables.models import Player
from tables.play.services import actions, seats
from tables.play.services.seats import seat_of, sit_down
from tables.tasks import ask_for_all_owed

PASSWORD = "correct horse"
HTMX = {"HX-Request": "true"}


class Clock:
    """Stops the site's clock at `now`, until a test moves it."""

    def __init__(self, monkeypatch, now):
        self.now = now
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def wait(self, **length):
        self.now += timedelta(**length)


def make_player(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def words(response):
    """The page's text, without its tags."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def body_of(response):
    """Its status and its text, less what differs between two requests anyway."""
    body = response.getvalue().decode()
    body = re.sub(r'(csrfmiddlewaretoken" value="|"exported_at": "|data-due=")[^"]+', r"\1", body)
    return response.status_code, body


def exported(client):
    return json.loads(client.get("/history/export.json").getvalue())


def audit():
    """What the `audit` command would report."""
    return list(mismatches(lambda: None))


def run_tasks():
    """Do now what the workers would. A task's exception is raised. Returns how many ran."""
    ask_for_all_owed()
    ran = 0
    while result := DBTaskResult.objects.ready().first():
        result.claim("test")
        try:
            result.task.call(*result.args_kwargs["args"], **result.args_kwargs["kwargs"])
        finally:
            result.delete()
        ran += 1
    return ran


def at_once(jobs):
    """Run each job in a thread of its own, all from the same moment."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def sit(player, table="vegas", **options):
    return sit_down(player, TABLES.get(table, table), **options)


def stack(player, cards):
    """Put these cards next in the shoe: player, hole, player, upcard, then the draws.

    The shoe no longer follows from its seeds, so `audit` and `verify` reject it.
    """
    stack_shoe(seat_of(player).shoe, cards)
    return seat_of(player)


def stack_shoe(shoe, cards):
    order = shoe.to_deck().order
    for place, code in enumerate(cards.split(), shoe.position):
        wanted = PACK.index(Card.parse(code))
        found = next(i for i in range(place, len(order)) if order[i] % len(PACK) == wanted)
        order[place], order[found] = order[found], order[place]
    shoe.order, shoe.client_seed = order, shoe.client_seed or "stacked"
    shoe.save()
    # No real change to a shoe leaves the revision as it was.
    seats._kept.clear()
    advancing._shared.clear()


def play_stacked(player, cards, *moves, bet=10):
    """Deal these cards and make these moves. The round may be left open."""
    seat = stack(player, cards)
    actions.deal(seat, dollars(bet))
    for move in moves:
        actions.make_move(seat, Move(move))
    return seat


def by_the_book(seat):
    return actions.advice_for(seat).book


def play_rounds(seat, rounds, choose=by_the_book, bet=5, client_seed="test"):
    """Play whole rounds off the real shuffle."""
    for _ in range(rounds):
        actions.deal(seat, dollars(bet), client_seed)
        while seat.game.in_round:
            actions.make_move(seat, choose(seat))
    return seat
