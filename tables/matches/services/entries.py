"""Entering a match."""

from django.db import transaction

from tables.coach.house import THE_BOOK
from tables.engine import IllegalMove
from tables.guests import NicknameTaken
from tables.models import Entry, Match, Player, Session, Shoe
from tables.models.names import fold_name, looks_like, looks_of
from tables.play.services.seats import start_session
from tables.play.services.shoes import open_shoe

from . import news

MOST_ENTRANTS = 500  # The site's own match takes any number.
# With more entrants, each round would send them all for the standings. Their pages poll instead.
CROWD = 12


def is_full(match: Match) -> bool:
    if match.is_quick:
        return match.entries.exists()
    return not match.day and match.entries.filter(removed=False).count() >= MOST_ENTRANTS


def is_taken(match: Match, name: str) -> bool:
    """A nickname may not look like another entrant's. An account's name is its own."""
    spellings = [fold_name(name)] if Player.objects.named(name).exists() else looks_of(name)
    same = match.entries.filter(removed=False, folded_name__in=spellings)
    return looks_like(name, THE_BOOK.name) or same.exists()


def check_room(match: Match, name: str) -> None:
    if match.is_closed:
        raise IllegalMove("This match has closed.")
    if is_full(match):
        raise IllegalMove(f"This match is full: it takes {MOST_ENTRANTS} players.")
    if is_taken(match, name):
        raise NicknameTaken(f"“{name}” is taken in this match. Choose another nickname.")


@transaction.atomic
def join(match: Match, player: Player, name: str) -> Entry:
    """A player who has an entry keeps it. Their seat at any other table is untouched."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match.pk)
    if entry := match.entry_of(player):
        return entry
    check_room(match, name)
    dealing = {"match_format": match.format, "hard_cells": match.hard_cells}
    session = start_session(
        player, match.to_table(), match.book, kind=Session.Kind.MATCH, **dealing
    )
    open_shoe(session, Shoe.Reason.MATCH, match.seeds.get(number=1).server_seed)
    entry = match.entries.create(
        player=player, session=session, name=name, folded_name=fold_name(name)
    )
    news.announce_entrant(match)
    if not match.is_crowded and match.entries.count() > CROWD:
        Match.objects.filter(pk=match.pk).update(is_crowded=True)
    return entry
