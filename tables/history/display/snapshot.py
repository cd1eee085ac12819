"""A player's history up to one moment, read a little at a time while they play on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Exists, Max, Model, OuterRef, QuerySet, Subquery
from django.utils import timezone

from tables.models import Player, Round, Session, Shoe

Row = TypeVar("Row", bound=Model)

BATCH = 200


class Snapshot:
    """A player has one round open at a time, so the last settled round cuts the history in two.

    What comes before it never changes, which is why no transaction or cursor has to stay open.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        self.taken_at = timezone.now()
        newest = player.rounds.settled().order_by("-pk").values_list("pk", flat=True)
        self._last_round = newest.first() or 0
        self._shoes = Shoe.objects.filter(session__player=player)
        last = self._shoes.aggregate(shoe=Max("pk", default=0), session=Max("session", default=0))
        self._last_shoe, self._last_session = last["shoe"], last["session"]
        self._later_rounds = Round.objects.filter(pk__gt=self._last_round)

    def rounds(self) -> Iterator[Sequence[Round]]:
        return _batches(self.player.rounds.all(), self._last_round)

    def sessions(self) -> Iterator[Sequence[Session]]:
        """A session that went on past the cut is given as still open."""
        went_on = Exists(self._later_rounds.filter(session=OuterRef("pk")))
        for batch in _batches(self.player.sessions.annotate(went_on=went_on), self._last_session):
            for session in batch:
                if session.went_on:
                    session.ended_at = None
            yield batch

    def shoes(self) -> Iterator[Sequence[Shoe]]:
        """A shoe that dealt past the cut is wound back to it, and given as still live."""
        later = self._later_rounds.filter(shoe=OuterRef("pk")).order_by("pk")
        shoes = self._shoes.annotate(cut=Subquery(later.values("shoe_position")[:1]))
        for batch in _batches(shoes, self._last_shoe):
            for shoe in batch:
                if shoe.cut is not None:
                    shoe.position, shoe.retired_at = shoe.cut, None
            yield batch


def _batches(rows: QuerySet[Row, Any], last: int) -> Iterator[Sequence[Row]]:
    after = 0
    while batch := list(rows.filter(pk__gt=after, pk__lte=last).order_by("pk")[:BATCH]):
        yield batch
        after = batch[-1].pk
