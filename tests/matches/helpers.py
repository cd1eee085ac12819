"""Making and playing matches through the real services."""

from dataclasses import replace

from django.utils import timezone

from tables.engine import Move, dollars
from tables.engine.match_deals import MatchFormat
from tables.matches.services import entries, making, playing, running
from tables.models import Entry, Player
from tables.play.services.actions import advice_for
from tests.helpers import HTMX, by_the_book, run_tasks


def new_match(organiser, **choices):
    plan = {"name": "Club night", "starts_at": timezone.now(), "rounds": 5} | choices
    return making.make_match(making.MatchPlan(**plan), organiser=organiser)


def match_in(format, organiser, **choices):
    """On the format's usual terms."""
    plan = making.MatchPlan.usual("Club night", timezone.now(), format)
    return making.make_match(replace(plan, **choices), organiser=organiser)


def enter(match, who):
    """A player, or the name of one who is made for it."""
    player = who if isinstance(who, Player) else Player.objects.create_user(who)
    return reloaded(entries.join(match, player, player.username))


def close(match):
    running.close(match)
    run_tasks()
    match.refresh_from_db()


def reloaded(entry):
    return Entry.objects.get(pk=entry.pk)


def always_stand(seat):
    return Move.DECLINE if Move.DECLINE in seat.game.legal_moves else Move.STAND


def always_hit(seat):
    return Move.HIT if Move.HIT in seat.game.legal_moves else always_stand(seat)


def play(entry, choose=by_the_book, rounds=None, bet=10):
    """By default to the end of the match."""
    entry = reloaded(entry)
    seat = playing.seat_in(entry)
    for _ in range(rounds or entry.match.rounds - seat.session.rounds_dealt):
        playing.deal(entry, seat, dollars(bet), "test")
        while seat.game.in_round:
            playing.make_move(entry, seat, choose(seat))
    return reloaded(entry)


def play_as(entry, house_player):
    """To the end of the match, with that house player's bets and moves."""
    entry = reloaded(entry)
    seat = playing.seat_in(entry)
    while seat.session.is_open:
        if seat.game.in_round:
            playing.make_move(entry, seat, house_player.choose(advice_for(seat)))
        else:
            playing.deal(entry, seat, house_player.bet(seat.game), "test")
    return reloaded(entry)


def open_a_hand(entry):
    """Deal until a hand waits for a move, and return the seat."""
    entry = reloaded(entry)
    seat = playing.seat_in(entry)
    while Move.HIT not in seat.game.legal_moves:
        if seat.game.in_round:
            playing.make_move(entry, seat, Move.DECLINE)
        else:
            playing.deal(entry, seat, dollars(10), "test")
    return seat


def press(client, match, action, **fields):
    """Press a button on the table as it now stands."""
    revision = client.get(match.table_url).context["state"].revision
    form = {"action": action, "revision": revision, "bet": "10", "client_seed": "test"} | fields
    return client.post(match.table_url, form, headers=HTMX)


def records_of(entry):
    return list(entry.session.rounds.order_by("number").values_list("record", flat=True))


def rated_match(format=MatchFormat.HARD):
    """A quick match that nobody has joined yet."""
    plan = making.MatchPlan.usual("Quick match", timezone.now(), format)
    return making.make_match(plan, is_quick=True)
