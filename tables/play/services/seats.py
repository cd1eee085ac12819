"""Sitting down, and finding a player's place again."""

from dataclasses import dataclass, field
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.db.models import Model

from tables.engine import TABLES, BlackJackGame, Score, Table
from tables.models import Player, Round, Session, Shoe, StoredBook
from tables.web.books import store_book

from .shoes import open_shoe

Row = TypeVar("Row", bound=Model)


class Stale(Exception):
    """The session has moved on since the player, or this request, last saw it."""


class AlreadySeated(Exception):
    """A player has one open solo session."""


@dataclass
class Seat:
    """An open session's rows, and the game that they describe."""

    session: Session
    shoe: Shoe
    round_row: Round | None = None  # the latest, open or settled
    game: BlackJackGame = field(init=False)

    def __post_init__(self) -> None:
        session = self.session
        self.game = BlackJackGame(
            session.to_table(),
            self.shoe.to_deck(),
            bankroll=session.bankroll,
            round=self.round_row.to_round() if self.round_row else None,
            score=Score(session.wins, session.losses, session.ties),
        )

    @property
    def revision(self) -> str:
        """Names the session too, so that a tab left open on an earlier one cannot match."""
        return f"{self.session.pk}.{self.session.revision}"

    def require(self, revision: str) -> None:
        if revision != self.revision:
            raise Stale


# Every click reads these three rows. Written out, the queries take a third of the time.
_OPEN_SESSION = "SELECT * FROM tables_session WHERE player_id = %s AND {} = %s AND ended_at IS NULL"
_ROUND = "SELECT * FROM tables_round WHERE session_id = %s AND number = %s"
_SHOE_AT_REVISION = """
    SELECT shoe.* FROM tables_shoe shoe JOIN tables_session session ON session.id = session_id
    WHERE session_id = %s AND revision = %s AND retired_at IS NULL
"""


def seat_of(player: Player, pk: int | None = None) -> Seat | None:
    """The player's solo seat, or the one in their session `pk`."""
    query, which = (
        (_OPEN_SESSION.format("id"), pk) if pk else (_OPEN_SESSION.format("kind"), "solo")
    )
    revision = None
    while session := _first(Session, query, player.pk, which):
        if session.revision == revision:  # no click came between, so it has no shoe of its own
            break
        revision = session.revision
        row = _first(Round, _ROUND, session.pk, session.rounds_dealt)
        # The shoe is found only if no click came between these reads, so the three rows agree.
        if shoe := _first(Shoe, _SHOE_AT_REVISION, session.pk, revision):
            session.player, shoe.session = player, session
            if row:
                row.session = session
            return Seat(session, shoe, row)
    return None


def _first(model: type[Row], query: str, *parameters: object) -> Row | None:
    return next(iter(model._default_manager.raw(query, parameters)), None)


def is_ranked(player: Player, table: Table, practice: bool) -> bool:
    return table in TABLES.values() and not practice and not player.is_guest


def sit_down(player: Player, table: Table, *, practice: bool = False) -> Seat:
    book = store_book(table.rules)
    ranked = is_ranked(player, table, practice)
    try:
        with transaction.atomic():
            session = start_session(player, table, book, practice=practice, ranked=ranked)
            return Seat(session, open_shoe(session, Shoe.Reason.FIRST))
    except IntegrityError:
        raise AlreadySeated from None


def start_session(player: Player, table: Table, book: StoredBook, **fields: object) -> Session:
    """Solo and unranked, unless `fields` say otherwise. It has no shoe yet."""
    terms = Session.fields_for(table, book)
    return Session.objects.create(player=player, bankroll=table.stakes.bankroll, **terms, **fields)
