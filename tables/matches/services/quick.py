"""A quick match: one player against the house players, at one press."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.engine.match_deals import MatchFormat
from tables.models import Entry, Match, Player
from tables.strategy.books import store_book

from . import entries, making, running

OPEN_FOR = timedelta(hours=1)
NAMES = {MatchFormat.HARD: "Quick match", MatchFormat.COUNTING: "Counting match"}


def open_entries(player: Player) -> QuerySet[Entry]:
    still_open = {"match__is_quick": True, "match__closes_at__gt": timezone.now()}
    return Entry.objects.unfinished_by(player).filter(**still_open).select_related("match")


def quick_match(player: Player, name: str, format: MatchFormat) -> Match:
    """The one that they have open, or else a new one. One with no deal yet can change format."""
    for entry in open_entries(player).filter(session__rounds_dealt=0).exclude(match__format=format):
        running.close(entry.match)
    # One that ran out is rated first, so that this one starts from the right rating.
    running.advance(Entry.objects.unfinished_by(player).filter(match__is_quick=True))
    plan = replace(making.MatchPlan.usual(NAMES[format], timezone.now(), format), open_for=OPEN_FOR)
    store_book(plan.table.rules)
    with transaction.atomic():
        # Locked, so that two presses make one match.
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
        if open_entry := open_entries(player).first():
            return open_entry.match
        match = making.make_match(plan, is_quick=True)
        entries.join(match, player, name)
        return match
