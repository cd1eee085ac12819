"""Telling a match's open pages that its standings have changed. Call these in the transaction."""

from django.db.models import F

from tables.models import Match
from tables.web import doorbell


def announce(match: Match) -> None:
    """Something that every page should show at once, such as the close."""
    Match.objects.filter(pk=match.pk).raise_revision()
    doorbell.ring(match.channel)


def announce_close(match: Match) -> None:
    announce(match)
    doorbell.ring(tables_channel(match))


def tables_channel(match: Match) -> str:
    """The entrants' tables need to hear of an early close, and of nobody else's rounds."""
    return f"{match.channel}:tables"


def announce_entrant(match: Match) -> None:
    """Somebody joined or finished. A crowd's pages find out when they next poll."""
    if match.is_crowded and match.is_closed:
        return  # Or each entry that the close ends would have everybody's standings drawn again.
    Match.objects.filter(pk=match.pk).raise_revision()
    if not match.is_crowded:
        doorbell.ring(match.channel)


def announce_round(match: Match) -> None:
    """A crowd's rounds write nothing here, or every move would queue for the match's row."""
    if match.is_crowded:
        return
    # An entrant's kept match may be from before the crowd came.
    if Match.objects.filter(pk=match.pk, is_crowded=False).update(revision=F("revision") + 1):
        doorbell.ring(match.channel)
    else:
        match.is_crowded = True
