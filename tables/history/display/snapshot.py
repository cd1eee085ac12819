"""A player's history up to one moment, read a little at a time while they play on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Max, Model, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from tables.models import LiveRound, Player, Round, Session, Shoe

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
        held = [pk for pk, session in self._open.items() if session.holds_grades]
        self._sessions = player.sessions.released().exclude(pk__in=held)

        self._left_out = Q(session__gt=self._last_session) | Q(session__in=held)
        for pk, session in self._open.items():
            self._left_out |= Q(session=pk, number__gt=session.rounds_played)
        self._last_round = _last(player.rounds.all())
        sessions = self._sessions.filter(pk__lte=self._last_session)
        stays = sessions.filter(kind=Session.Kind.LIVE)
        self._shared_rounds = Round.objects.filter(session__in=stays).exclude(self._left_out)
        self._shoes: QuerySet[Any] = Shoe.objects.filter(
            pk__in=sessions.values("shoes").union(self._shared_rounds.values("shoe"), all=True)
        )
        self.has_shared_shoes = self._shared_rounds.exists()
        self._last_shoe = _last(self._shoes)

    def rounds(self) -> Iterator[Sequence[Round]]:
        return _batches(self.player.rounds.released().exclude(self._left_out), self._last_round)

    def sessions(self) -> Iterator[Sequence[Session]]:
        """One that was open is given as it was then."""
        for batch in _batches(self._sessions, self._last_session):
            yield [self._open.get(session.pk, session) for session in batch]

    def shoes(self) -> Iterator[Sequence[Shoe]]:
        """A shoe that dealt past the cut is wound back to it, and given as still live."""
        later = Round.objects.filter(self._left_out, player=self.player, shoe=OuterRef("pk"))
        cut = Subquery(later.order_by("pk").values("shoe_position")[:1])
        shoes = self._shoes.annotate(cut=cut).prefetch_related("session")
        for batch in _batches(shoes, self._last_shoe):
            for shoe in batch:
                if shoe.cut is not None and not shoe.is_shared:
                    shoe.position, shoe.retired_at = shoe.cut, None
            yield batch

    def table_rounds(self, shoe: Shoe) -> list[LiveRound]:
        """Of a shared shoe: every round up to the player's last, with or without them."""
        own = self._shared_rounds.filter(shoe=shoe).order_by("-shoe_position")
        rounds = shoe.live_rounds.filter(shoe_position__lte=own.values("shoe_position")[:1])
        return list(rounds.order_by("shoe_position"))


def _last(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(last=Max("pk", default=0))["last"])


def _batches(rows: QuerySet[Row, Any], last: int) -> Iterator[Sequence[Row]]:
    after = 0
    while batch := list(rows.filter(pk__gt=after, pk__lte=last).order_by("pk")[:BATCH]):
        yield batch
        after = batch[-1].pk
