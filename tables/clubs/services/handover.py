"""When a place changes hands: a lost browser, a guest who logs in, or a deleted account."""

from contextlib import suppress
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db.models import Q

from tables.engine import IllegalMove
from tables.models import Club, Member, Player, Score

from . import members
from .clubs import locked
from .seasons import note_results

TICKET_LASTS = timedelta(days=3)


def ticket_for(member: Member) -> str:
    """Whoever holds it can take a guest's place. It names their login, so it works once."""
    return _signer(member.club).sign(f"{member.number}-{member.player_id}")


def place_for(club: Club, ticket: str) -> Member:
    with suppress(BadSignature, Member.DoesNotExist):
        number, login = map(int, _signer(club).unsign(ticket, max_age=TICKET_LASTS).split("-"))
        return club.members.active().get(number=number, player=login, player__is_guest=True)
    raise IllegalMove("That link has been used, or is too old. Ask the organiser for another.")


def hand_over(club: Club, ticket: str, player: Player) -> Member:
    """Only the place moves. The old login keeps its rounds, and is no longer a member."""
    with locked(club):
        member, spare = place_for(club, ticket), club.member_for(player)
        if member == spare:
            return member
        if spare and (spare.is_organiser or spare.is_removed):
            raise IllegalMove(f"That link is for {member.name} to open, on their own device.")
        members.withdraw_unfinished(member)
        _give(member, player, spare)
    return member


def move_memberships(guest: Player, player: Player) -> None:
    """For a guest who logs in. Call it before their entries move to the account."""
    for club in _clubs_of(guest):
        with locked(club, even_if_closed=True):
            kept, spare = club.member_for(player), club.member_for(guest)
            # The account's place is kept, unless it has been left. A removal always stands.
            if kept is None or kept.status == Member.Status.LEFT or (spare and spare.is_removed):
                kept, spare = spare, kept
            if kept:
                note_results(kept)
                _give(kept, player, spare)
            club.members.filter(player=guest).update(player=player)
            members.pass_on(club)


def forget_memberships(player: Player) -> None:
    """Their points stay, without a name. Call it before their results lose their player."""
    player.clubs_made.update(founder=None)
    for club in _clubs_of(player):
        with locked(club, even_if_closed=True):
            for member in club.members.filter(player=player):
                members.leave(member)
                member.status = Member.Status.LEFT
                member.player = None
                members.set_name(member, "")


def _give(member: Member, player: Player, spare: Member | None) -> None:
    """The player's `spare` place adds its points of this season. An ended season stays as it is."""
    if spare:
        note_results(spare)
        this_season = Q(night__season__ended_at=None)  # or of a night that has none yet
        played = Score.objects.filter(member=member).values("night")
        spare.scores.filter(this_season).exclude(night__in=played).update(member=member)
        member.is_organiser |= spare.is_organiser and member.is_active
        spare.status, spare.is_organiser = Member.Status.MERGED, False
        if not spare.scores.exists():
            spare.name = spare.folded_name = ""
        spare.save()
    member.player = player
    members.set_name(member, member.name)


def _clubs_of(player: Player) -> list[Club]:
    return list(Club.objects.filter(pk__in=player.memberships.values("club")).order_by("pk"))


def _signer(club: Club) -> TimestampSigner:
    return TimestampSigner(salt=f"place in {club.token}", sep=".")
