"""Matches as the lines of a list: who won each, and where the viewer came."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tables.models import Entry, Match, Player, Result

from .standings import NAMING, name_for, standings_of


class ListedMatch(NamedTuple):
    match: Match
    entry: Entry | None
    winners: list[str]  # or those who lead, while it is open
    place: int | None


def listed_matches(matches: Sequence[Match], player: Player | None) -> list[ListedMatch]:
    own = Entry.objects.filter(match__in=matches, player=player, removed=False) if player else None
    entries = {entry.match_id: entry for entry in own.select_related("session")} if own else {}
    places = dict(Result.objects.filter(entry__in=entries.values()).values_list("match", "place"))
    firsts = defaultdict(list)
    winning = Result.objects.filter(match__in=matches, place=1).order_by("pk")
    for row in winning.values("match", "player", *NAMING):
        firsts[row["match"]].append(row)

    def listed(match: Match) -> ListedMatch:
        entry = entries.get(match.pk)
        if match.placed_at:
            winners = [
                name_for(match, row, is_own=player is not None and row["player"] == player.pk)
                for row in firsts[match.pk]
            ]
            return ListedMatch(match, entry, winners, places.get(match.pk))
        # A crowd's standings are too dear to work out for a list.
        if not (entry and entry.has_finished) or match.is_crowded:
            return ListedMatch(match, entry, [], None)
        standings = standings_of(match, held=False, viewer=entry)
        line = standings.line_of(entry.pk)
        leaders = [it.name for it in standings.lines if it.place == 1]
        return ListedMatch(match, entry, leaders, line.place if line else None)

    return [listed(match) for match in matches]
