"""Starting a session, finding a player's place in it again, and ending it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from threading import Lock

from django.db import IntegrityError, transaction
from django.db.models import F, FilteredRelation, Q
from django.utils import timezone

from tables.boards.services import post_winnings
from tables.engine import TABLES, BlackJackGame, Score, SideBet, Table
from tables.models import CasinoPractice, Player, Round, Session, Shoe, StoredBook
from tables.strategy.books import store_book
from tables.web.visibility import holds_grades

from .settling import record_mistakes
from .shoes import open_shoe

MOST_KEPT = 500  # seats in each process, of about 20 KB
_kept: dict[tuple[int, str], "SessionSeat"] = {}  # the oldest first
_keeping = Lock()


class Stale(Exception):
    """The session has moved on since the player, or this request, last saw it."""


class AlreadySeated(Exception):
    """A player has one open solo session."""


@dataclass
class SessionSeat:
    """An open session's rows, and the game that they describe."""

    session: Session
    shoe: Shoe
    round_row: Round | None = None  # the latest, open or settled
    game: BlackJackGame = field(init=False)

    def __post_init__(self) -> None:
        session, row = self.session, self.round_row
        round = row.to_round() if row else None
        if row and round and not round.settled:
            self.shoe.swept = row.shoe_position
            self.shoe.position = row.shoe_position + len(round.cards)
        self.game = BlackJackGame(
            session.to_table(),
            self.shoe.to_deck(),
            bankroll=session.bankroll,
            round=round,
            score=Score(session.wins, session.losses, session.ties),
        )

    @property
    def revision(self) -> str:
        """Names the session too, so that a tab left open on an earlier one cannot match."""
        return f"{self.session.pk}.{self.session.revision}"

    def require(self, revision: str) -> None:
        if revision != self.revision or not self.session.is_open:
            raise Stale

    def is_session_of(self, revision: str) -> bool:
        return revision.startswith(f"{self.session.pk}.")


# One query is one snapshot, so the three rows always agree.
_SEATS = (
    Session.objects.filter(ended_at=None)
    .annotate(
        live_shoe=FilteredRelation("shoes", condition=Q(shoes__retired_at=None)),
        latest_round=FilteredRelation("rounds", condition=Q(rounds__number=F("rounds_dealt"))),
    )
    .select_related("live_shoe", "latest_round")  # type: ignore[misc]
)
_SOLO_SEATS = _SEATS.filter(kind=Session.Kind.SOLO)


def seat_of(player: Player, pk: int | None = None) -> SessionSeat | None:
    """The player's solo seat, or the one in their session `pk`."""
    for session in (_SEATS.filter(pk=pk) if pk else _SOLO_SEATS).filter(player=player.pk):
        session.player = player
        # A joined row that does not exist leaves no attribute. A live seat has no shoe of its own.
        if shoe := getattr(session, "live_shoe", None):
            return SessionSeat(session, shoe, getattr(session, "latest_round", None))
    return None


def choose_side_bets(player: Player, names: Collection[str]) -> None:
    """Turn these on at every table that has them, and the others off."""
    player.side_bets = " ".join(kind for kind in SideBet if kind in names)
    Player.objects.filter(pk=player.pk).update(side_bets=player.side_bets)


def keep_seat(seat: SessionSeat) -> None:
    """For the player's next press, if this process gets it. Nothing else may use the seat now."""
    with _keeping:
        _kept[seat.session.player_id, seat.revision] = seat
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]


def take_kept_seat(player: Player, revision: str) -> SessionSeat | None:
    """Only for a press that writes: that is what proves that the database still agrees."""
    with _keeping:
        seat = _kept.pop((player.pk, revision), None)
    if seat:
        seat.session.player = player
    return seat


def is_ranked(player: Player, table: Table, practice: bool) -> bool:
    return table in TABLES.values() and not practice and not player.is_guest


def sit_down(player: Player, table: Table, *, practice: bool = False) -> SessionSeat:
    book = store_book(table.rules)
    ranked = is_ranked(player, table, practice)
    try:
        with transaction.atomic():
            session = start_session(player, table, book, practice=practice, ranked=ranked)
            return SessionSeat(session, open_shoe(session, Shoe.Reason.FIRST))
    except IntegrityError:
        raise AlreadySeated from None


def start_session(player: Player, table: Table, book: StoredBook, **fields: object) -> Session:
    """Solo and unranked, unless `fields` say otherwise. It has no shoe yet."""
    terms = Session.fields_for(table, book)
    return Session.objects.create(player=player, bankroll=table.stakes.bankroll, **terms, **fields)


def end_session(session: Session) -> None:
    """Of any kind, between rounds. The caller holds its lock, or its live table's."""
    watched = CasinoPractice.objects.filter(session=session).exclude(sat_out=[])
    if session.kind == Session.Kind.LIVE and not (session.rounds_dealt or watched.exists()):
        session.delete()  # A stay in which no card was dealt leaves nothing in the history.
        return
    held_grades = holds_grades(session)
    session.ended_at, session.revision = timezone.now(), session.revision + 1
    session.save(update_fields=["ended_at", "revision"])
    session.shoes.filter(retired_at=None).update(retired_at=session.ended_at)
    if held_grades:
        for row in session.rounds.filter(errors__gt=0).order_by("number"):
            record_mistakes(row)
    if session.ranked and session.rounds_played:
        post_winnings(session, session.ended_at)
