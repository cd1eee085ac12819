"""Bots that play real rounds, through the same services as everybody else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from django.contrib.auth.hashers import make_password

from tables.accounts.services.credentials import NameTaken, is_bot
from tables.coach.house import COUNTER, THE_BOOK
from tables.engine import Move, Table, dollars
from tables.engine.match_deals import MatchFormat
from tables.guests import BOT_PREFIX
from tables.matches.services import entries, playing, quick
from tables.models import Match, Player
from tables.play.services import actions
from tables.play.services.seats import SessionSeat, seat_of, sit_down

BETS = [dollars(amount) for amount in (5, 10, 10, 25, 25, 50)]
LONGEST_SESSION = 60

Style = Callable[[SessionSeat, Random], Move]


def by_the_book(seat: SessionSeat, rng: Random) -> Move:
    return actions.advice_for(seat).book


def best_move(seat: SessionSeat, rng: Random) -> Move:
    return actions.advice_for(seat).best


def like_the_dealer(seat: SessionSeat, rng: Random) -> Move:
    game = seat.game
    assert game.round is not None
    if Move.DECLINE in game.legal_moves:
        return Move.DECLINE
    draws = Move.HIT in game.legal_moves and game.rules.dealer_draws(game.round.hand)
    return Move.HIT if draws else Move.STAND


def at_random(seat: SessionSeat, rng: Random) -> Move:
    return rng.choice(seat.game.legal_moves)


STYLES: dict[str, Style] = {
    "book": by_the_book,
    "best": best_move,
    "dealer": like_the_dealer,
    "random": at_random,
}


def all_bots() -> list[Player]:
    return list(filter(is_bot, Player.objects.filter(username__startswith=BOT_PREFIX)))


@dataclass
class Bot:
    player: Player
    style: Style
    rng: Random  # picks its bets and client seeds, and never a card

    @classmethod
    def get_or_create(cls, style: str, number: int, rng: Random) -> "Bot":
        """The bot of this style and number, which is made the first time."""
        name = f"{BOT_PREFIX}{style}-{number}"
        player, _ = Player.objects.named(name).get_or_create(
            defaults={"username": name, "password": make_password(None)}
        )
        if not is_bot(player):
            raise NameTaken(name)
        return cls(player, STYLES[style], rng)

    def visit(self, table: Table, rounds: int) -> Iterator[None]:
        """Play over as many sessions as it takes, and yield after each round."""
        if interrupted := seat_of(self.player):
            self._finish_round(interrupted)
            self._leave(interrupted)
        while rounds:
            seat = sit_down(self.player, table)
            while rounds and seat.session.is_open and seat.session.rounds_played < LONGEST_SESSION:
                affordable = [bet for bet in BETS if bet <= seat.game.bankroll]
                actions.deal(seat, self.rng.choice(affordable), self.rng.randbytes(8).hex())
                self._finish_round(seat)
                rounds -= 1
                yield
            self._leave(seat)

    def play_quick_match(self, format: MatchFormat) -> None:
        self.play_match(quick.quick_match(self.player, self.player.username, format))

    def play_match(self, match: Match) -> None:
        """To the end of its one entry, which it may have begun before."""
        entry = entries.join(match, self.player, self.player.username)
        seat = playing.seat_in(entry)
        while seat and seat.session.is_open and entry.match.is_open:
            if seat.game.in_round:
                playing.make_move(entry, seat, self.style(seat, self.rng))
            else:
                bettor = COUNTER if self.style is best_move else THE_BOOK
                playing.deal(entry, seat, bettor.bet(seat.game), self.rng.randbytes(8).hex())

    def _finish_round(self, seat: SessionSeat) -> None:
        while seat.game.in_round:
            actions.make_move(seat, self.style(seat, self.rng))

    def _leave(self, seat: SessionSeat) -> None:
        if seat.session.is_open:  # or else it went broke
            actions.cash_out(seat)
