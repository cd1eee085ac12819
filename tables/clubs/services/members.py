"""Joining and leaving a club, and what an organiser can do about a member."""

from django.db.models import Q, QuerySet

from tables.coach.house import THE_BOOK
from tables.engine import IllegalMove
from tables.guests import NicknameTaken
from tables.matches.services import closing, news
from tables.matches.services.entries import MOST_ENTRANTS
from tables.models import Club, Entry, Member, Player, Result
from tables.models.club import FORMER_MEMBER
from tables.models.names import fold_name, looks_like

from .clubs import close_club, locked
from .seasons import note_results

MOST_MEMBERS = MOST_ENTRANTS  # so that a night has room for all


def check_room(club: Club) -> None:
    if club.closed_at:
        raise IllegalMove("This club has closed.")
    if club.members.active().count() >= MOST_MEMBERS:
        raise IllegalMove(f"This club is full: it takes {MOST_MEMBERS} members.")


def check_name(club: Club, name: str, member: Member | None = None) -> None:
    """Somebody who has left keeps their name for as long as they have points."""
    if any(looks_like(name, reserved) for reserved in (THE_BOOK.name, FORMER_MEMBER)):
        raise NicknameTaken(f"“{name}” is reserved. Choose another nickname.")
    others = club.members.exclude(name="").exclude(pk=(member and member.pk) or 0)
    for taken in others.values_list("name", flat=True):
        if looks_like(name, taken):
            raise NicknameTaken(f"“{taken}” is another member’s nickname.")


def join(club: Club, player: Player, name: str) -> Member:
    """Somebody who comes back has their old number and points."""
    with locked(club):
        member = club.member_for(player)
        if member and member.is_active:
            return member
        if member and member.is_removed:
            raise IllegalMove("You were removed from this club.")
        check_room(club)
        member = member or Member(club=club, player=player, number=club.members.count() + 1)
        check_name(club, name, member)
        member.status = Member.Status.ACTIVE
        set_name(member, name)
    return member


def rename(member: Member, name: str) -> None:
    with locked(member.club, even_if_closed=True):
        member.refresh_from_db()
        if not member.name:
            raise IllegalMove("That member has gone.")
        check_name(member.club, name, member)
        set_name(member, name)


def set_name(member: Member, name: str) -> None:
    """In the standings of the club's nights too. Call it under the club's lock."""
    member.name, member.folded_name = name, fold_name(name)
    member.save()
    own = entries_of(member).filter(removed=False)
    unscored = Q(entry__in=own, score_in_club=None)
    results = Result.objects.filter(unscored | Q(score_in_club__member=member))
    results = results.exclude(name__in=["", name])
    for match in member.club.matches.filter(pk__in=results.values("match")):
        news.announce(match)
    results.update(name=name)
    for entry in own.filter(match__in=member.club.matches.not_closed()).exclude(name=name):
        # A player with two places may have entered from both, and names in a match differ.
        rivals = entry.match.entries.filter(removed=False).exclude(pk=entry.pk)
        if not rivals.filter(folded_name=member.folded_name).exists():
            entry.name, entry.folded_name, entry.removed = name, member.folded_name, not name
            entry.save(update_fields=["name", "folded_name", "removed"])
            news.announce(entry.match)


def set_organiser(member: Member, is_organiser: bool) -> None:
    with locked(club := member.club):
        member.refresh_from_db()
        if is_organiser and (member.is_guest or not member.is_active):
            raise IllegalMove("Only a member with an account can be made an organiser.")
        if not is_organiser and not club.members.organisers().exclude(pk=member.pk).exists():
            raise IllegalMove("A club needs an organiser. Make somebody else one first.")
        club.members.filter(pk=member.pk).update(is_organiser=is_organiser)


def leave(member: Member, status: Member.Status = Member.Status.LEFT) -> None:
    """Their points stay, and so does a night that they have finished."""
    with locked(club := member.club, even_if_closed=True):
        member.refresh_from_db()
        if not member.is_active:
            return
        withdraw_unfinished(member)
        member.status, member.is_organiser = status, False
        member.save()
        if not (member.is_removed or member.scores.exists()):
            set_name(member, "")
        pass_on(club)


def let_back_in(member: Member) -> None:
    with locked(club := member.club):
        check_room(club)
        removed = club.members.filter(pk=member.pk, status=Member.Status.REMOVED)
        removed.update(status=Member.Status.ACTIVE)


def successor(club: Club, leaver: Member | None = None) -> Member | None:
    """Who would run the club without the leaver: organisers first, then accounts, then by age."""
    others = club.members.active().exclude(pk=leaver.pk if leaver else 0)
    return others.order_by("-is_organiser", "player__is_guest", "number").first()


def pass_on(club: Club) -> None:
    """See that the club has an organiser, or close it if nobody is left."""
    if heir := successor(club):
        club.members.filter(pk=heir.pk).update(is_organiser=True)
    elif not club.closed_at:
        close_club(club)


def entries_of(member: Member) -> QuerySet[Entry]:
    """Those of an earlier login of theirs too."""
    own = Q(player=member.player_id) | Q(result__score_in_club__member=member)
    return Entry.objects.filter(own, match__club=member.club_id)


def withdraw_unfinished(member: Member) -> None:
    """Before a place and its player part, so that what they finished still counts for it."""
    playing = entries_of(member).filter(removed=False, session__ended_at=None)
    for entry in playing.filter(match__in=member.club.matches.not_closed()):
        closing.remove_entrant(entry)
    note_results(member)
