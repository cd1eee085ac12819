"""Sitting down, and finding a player's place again."""

from dataclasses import dataclass, field

from django.db import IntegrityError, transaction

from tables.engine import TABLES, BlackJackGame, Score, Table
from tables.models import Player, Round, Session, Shoe
from tables.web.books import store_book
from tables.web.prepared import fetch

from .shoes import open_shoe


class Stale(Exception):
    """The session has moved on since the player, or this request, last saw it."""


class AlreadySeated(Exception):
    """A player has one open session."""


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


# One query is one snapshot, so the three rows always agree.
_SEAT = """
    tables_session
    JOIN tables_shoe ON tables_shoe.session_id = tables_session.id AND retired_at IS NULL
    LEFT JOIN tables_round ON tables_round.session_id = tables_session.id AND number = rounds_dealt
    WHERE tables_session.player_id = %s AND ended_at IS NULL
"""


def seat_of(player: Player) -> Seat | None:
    session, shoe, round = fetch((Session, Shoe, Round), _SEAT, player.pk)
    if session is None:
        return None
    session.player, shoe.session = player, session
    if round:
        round.session = session
    return Seat(session, shoe, round)


def is_ranked(player: Player, table: Table, practice: bool) -> bool:
    return table in TABLES.values() and not practice and not player.is_guest


def sit_down(player: Player, table: Table, *, practice: bool = False) -> Seat:
    book = store_book(table.rules)
    try:
        with transaction.atomic():
            session = Session.objects.create(
                player=player,
                table=table.slug,
                rules=table.rules.to_dict(),
                book=book,
                practice=practice,
                ranked=is_ranked(player, table, practice),
                starting_bankroll=table.stakes.bankroll,
                bankroll=table.stakes.bankroll,
                min_bet=table.stakes.min_bet,
                max_bet=table.stakes.max_bet,
            )
            return Seat(session, open_shoe(session, Shoe.Reason.FIRST))
    except IntegrityError:
        raise AlreadySeated from None
