"""A player's history up to one moment, read a little at a time while they play on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone

from tables.models import LiveRound, Player, Round, Session, Shoe
from tables.web.visibility import holds_grades

Row = TypeVar("Row", bound=Model)

BATCH = 200


class Snapshot:
    """Each open session is cut after its last settled round. An unfinished match is left out.

    What comes before the cuts never changes, which is why no transaction or cursor stays open.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        self.taken_at = timezone.now()
        self._last_session = _last(player.sessions.all())
        still_open = player.sessions.filter(ended_at=None)
        self._open = {session.pk: session for session in still_open}
        held = [pk for pk, session in self._open.items() if holds_grades(session)]
        self._sessions = player.sessions.released().exclude(pk__in=held)

        self._left_out = Q(session__gt=self._last_session) | Q(session__in=held)
        for pk, session in self._open.items():
            self._left_out |= Q(session=pk, number__gt=session.rounds_played)
        self._last_round = _last(player.rounds.all())
        sessions = self._sessions.filter(pk__lte=self._last_session)
        stays = sessions.filter(kind=Session.Kind.LIVE)
        shared_rounds = Round.objects.filter(session__in=stays).exclude(self._left_out)
        self._shoes: QuerySet[Any] = Shoe.objects.filter(
            pk__in=sessions.values("shoes").union(shared_rounds.values("shoe"), all=True)
        )
        # Anybody's. Finding the player's own is slow, and this runs on a thread for pages.
        self._last_shoe = _last(Shoe.objects.all())

    def rounds(self) -> Iterator[Sequence[Round]]:
        return _batches(self.player.rounds.released().exclude(self._left_out), self._last_round)

    def sessions(self) -> Iterator[Sequence[Session]]:
        """One that was open is given as it was then."""
        for batch in _batches(self._sessions, self._last_session):
            yield [self._open.get(session.pk, session) for session in batch]

    def shoes(self) -> Iterator[Sequence[Shoe]]:
        """A shoe that dealt past the cut is wound back to it, and given as still live."""
        for batch in _batches(self._shoes.prefetch_related("session"), self._last_shoe):
            cuts = self._cuts()  # after the shoes, so that it has every round that they have dealt
            for shoe in batch:
                if shoe.pk in cuts and not shoe.is_shared:
                    shoe.position, shoe.retired_at = cuts[shoe.pk], None
            yield batch

    def table_rounds(self, shoe: Shoe) -> list[LiveRound]:
        """Of a shared shoe: every round up to the player's last, with or without them."""
        # Asked for the player's own, SQLite would search all of their rounds for this shoe.
        dealt = shoe.rounds.exclude(self._left_out).values_list("player", "shoe_position")
        last = max((at for player, at in dealt if player == self.player.pk), default=-1)
        return list(shoe.live_rounds.filter(shoe_position__lte=last).order_by("shoe_position"))

    def _cuts(self) -> dict[int, int]:
        """Where each shoe stood before its first round past the cut."""
        cuts: dict[int, int] = {}
        for session in self._open.values():
            later = session.rounds.filter(number__gt=session.rounds_played).order_by("-number")
            cuts.update(later.values_list("shoe", "shoe_position"))
        return cuts


def _last(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(last=Max("pk", default=0))["last"])


def _batches(rows: QuerySet[Row, Any], last: int) -> Iterator[Sequence[Row]]:
    after = 0
    while batch := list(rows.filter(pk__gt=after, pk__lte=last).order_by("pk")[:BATCH]):
        yield batch
        after = batch[-1].pk
