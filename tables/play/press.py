"""What a player pressed at a table, of any kind."""

from dataclasses import dataclass

from django.http import QueryDict

from tables.engine import Bet, Move, parse_money

from .circles import bets_in

_PLAYS = {"deal", *Move}


@dataclass(frozen=True)
class Press:
    """`bet`, `bets` and `move` raise `Malformed`, which the table shows like any other refusal."""

    action: str  # "deal", a move, or one that only some kinds of table have
    revision: str  # of the page that it came from
    client_seed: str
    form: QueryDict  # for the fields that only one kind of table has

    @classmethod
    def parse(cls, form: QueryDict) -> "Press":
        action, revision, seed = (form.get(it, "") for it in ("action", "revision", "client_seed"))
        return cls(action, revision, seed, form)

    @property
    def bet(self) -> int:
        return parse_money(self.form.get("bet", ""))

    @property
    def bets(self) -> tuple[Bet, ...]:
        """Of every circle, with the side bets, where a table has more than `bet`."""
        return bets_in(self.form)

    @property
    def move(self) -> Move:
        return Move.parse(self.action)

    @property
    def plays(self) -> bool:
        """Whether it is a deal or a move."""
        return self.action in _PLAYS and not self.changes_only_the_page

    @property
    def changes_only_the_page(self) -> bool:
        """Without JavaScript: a chip was added, or a move that is not allowed was asked about."""
        return "chip" in self.form or "why" in self.form
