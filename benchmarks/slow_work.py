"""Rows that give a site slow work to do, for benchmarks.stalls. It runs inside the site's shell."""

import time

from django.db import transaction

from benchmarks.harness import MOST_SECONDS
from tables.matches.services import entries, making, playing, running
from tables.models import Player

ADDRESSES = 6


def give_addresses() -> None:
    """Accounts that a password reset can be sent to."""
    for number in range(ADDRESSES):
        Player.objects.create_user(f"forgetful{number}", f"{number}@cards.example", "green-felt-21")


@transaction.atomic
def crowd_todays_match(count: int) -> None:
    """Each entrant is dealt the first round, and walks away. Prints the match's address."""
    match = making.todays_match()
    for number in range(count):
        player = Player.objects.create(username=f"absent{number}", folded_name=f"absent{number}")
        entry = entries.join(match, player, player.username)
        seat = playing.seat_in(entry)
        assert seat is not None
        playing.deal(entry, seat, match.min_bet, "crowd")
    print(match.get_absolute_url())


def close_todays_match() -> None:
    """Wait for the site's task to finish the close. Prints the seconds that it took."""
    match, began = making.todays_match(), time.monotonic()
    running.close(match)
    while not match.is_finished:
        assert time.monotonic() - began < MOST_SECONDS / 2, "The close did not finish."
        time.sleep(0.5)
        match.refresh_from_db()
    assert not match.entries.filter(session__ended_at=None).exists()
    print(round(time.monotonic() - began))
