"""Who may see what. Staff play too, so the admin asks here like every other page.

Lists leave out what `holds_grades` through the querysets' `released`.
"""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Entry, Match, Player, Round, Session, Shoe

# A player's own play


def holds_grades(session: Session) -> bool:
    """An entrant sees no grade until they have finished."""
    return session.kind == Session.Kind.MATCH and session.is_open


def may_study(row: Round) -> bool:
    """Whether its count and unseen cards may be shown. They would help in ranked play."""
    return not row.ranked or row.shoe.is_retired


def is_sealed(session: Session, at: datetime | None = None) -> bool:
    """Whether other people can still be dealt its cards, because its match has not closed."""
    entry = getattr(session, "entry", None) if session.kind == Session.Kind.MATCH else None
    if entry is None:
        return False
    return entry.match.closes_at is None or entry.match.closes_at > (at or timezone.now())


def sealed_sessions() -> QuerySet[Entry, Any]:
    """Their ids, as a subquery."""
    return Entry.objects.filter(match__in=Match.objects.not_closed()).values("session")


def is_revealed(shoe: Shoe) -> bool:
    """Whether its server seed and its order may be shown, to anybody."""
    return shoe.is_retired and not (shoe.session and is_sealed(shoe.session))


# Other people's play. `entry` is the viewer's own in that match, if they have one.


def rounds_shown(match: Match, entry: Entry | None, *, is_organiser: bool = False) -> int:
    """How many rounds, from the first. They are for its finished entrants and its organiser."""
    if entry and entry.has_finished:
        return match.rounds if match.is_closed else entry.session.rounds_played
    return match.rounds if match.is_closed and is_organiser else 0


def sees_chips(match: Match, entry: Entry | None, *, is_organiser: bool = False) -> bool:
    """Even a total says how the cards run, so it is kept from those who could bet on that."""
    if match.is_closed or (entry and entry.has_finished):
        return True
    return is_organiser and match.has_everyone_finished()


def link_opens(row: Round, viewer: Player | None) -> bool:
    """A shared round of an open match is for those who have played it."""
    if not is_sealed(row.session):
        return True
    match = row.session.entry.match
    return row.number <= rounds_shown(match, match.entry_of(viewer))
