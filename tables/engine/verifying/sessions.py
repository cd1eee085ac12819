"""An export's sessions: their rules, and their bankrolls as the rounds are played again."""

import json
from dataclasses import asdict, astuple, dataclass

from tables.engine.checking import Mismatch, check_fields, check_match_bets
from tables.engine.errors import Malformed, quoted
from tables.engine.match_deals import MatchDealer, MatchFormat
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.table import TABLES, Stakes, Table

from .entries import Entry, field

_STAKES = ("starting_bankroll_cents", "min_bet_cents", "max_bet_cents")


@dataclass
class ReplayedSession:
    """A session, as far as it has been replayed."""

    table: Table
    bankroll: int
    has_ended: bool
    mode: str
    match_dealer: MatchDealer | None = None
    rounds: int = 0
    live_shoe: int | None = None

    def note_shoe(self, id: int, *, has_seed: bool) -> None:
        """Note a shoe that dealt to this session. Only the last can still be in play."""
        if self.live_shoe not in (None, id):
            raise Mismatch(f"It came after shoe {self.live_shoe}, which has no server seed.")
        self.live_shoe = None if has_seed else id

    def count_round(self, round: Entry) -> None:
        self.rounds += 1
        if (number := field(round, "number", int)) != self.rounds:
            raise Mismatch(f"It is numbered {number}, so a round is missing or out of order.")

    def pay(self, round: Entry, played: Round) -> None:
        """Compare what the entry says of its result with the round as it was played again."""
        if not played.settled:
            raise Mismatch("Its moves stop before the round is over.")
        if self.mode == "match":
            check_match_bets(played)
        self.bankroll += played.net
        due = {
            "table": self.table.slug,
            "net_cents": played.net,
            "bankroll_after_cents": self.bankroll,
            "decisions": [{"move": move.value} for move in played.moves],
        }
        check_fields(round, due)


Sessions = dict[int, ReplayedSession]  # by id


def read_session(entry: Entry) -> ReplayedSession:
    rules = Rules().with_changes(field(entry, "rules", dict))
    stakes = Stakes(*(field(entry, amount, int) for amount in _STAKES))
    slug = field(entry, "table", str)
    table, mode = Table(slug, slug, rules, stakes), str(entry.get("mode"))
    dealer = _match_dealer(entry, rules) if mode == "match" else None
    if slug != "custom":
        _check_named(table, dealer)
    elif mode == "ranked":
        raise Mismatch("It is marked as ranked, which a custom table never is.")
    return ReplayedSession(table, stakes.bankroll, entry.get("ended_at") is not None, mode, dealer)


def _match_dealer(entry: Entry, rules: Rules) -> MatchDealer:
    """An export that names no format is of a match of any hands."""
    if (format := entry.get("match_format", MatchFormat.ANY)) not in tuple(MatchFormat):
        raise Malformed(f'"match_format" must be one of {", ".join(MatchFormat)}.')
    cells = field(entry, "hard_cells", list) if format == MatchFormat.HARD else []
    return MatchDealer(MatchFormat(format), rules, [str(cell) for cell in cells])


def _check_named(table: Table, dealer: MatchDealer | None) -> None:
    """Compares whole rule sets, so a rule that an older export lacks counts as its default."""
    if (named := TABLES.get(table.slug)) is None:
        raise Mismatch(f"There is no table called {quoted(table.slug)}.")
    if dealer and table.stakes == dealer.format.with_bets(named).stakes:
        named = dealer.format.with_bets(named)
    recorded, due = (
        asdict(each.rules) | dict(zip(_STAKES, astuple(each.stakes), strict=True))
        for each in (table, named)
    )
    for name, value in due.items():
        if recorded[name] != value:
            raise Mismatch(
                f"{name} is recorded as {json.dumps(recorded[name])}, "
                f"but at {named.name} it is {json.dumps(value)}."
            )


def check_one_is_open(sessions: Sessions) -> None:
    """A player has one open solo session at most. Matches and live tables run beside it.

    A guest who logs in brings sessions that ran beside the account's, but never a ranked one.
    """
    solo = {id: it for id, it in sessions.items() if it.rounds and it.mode not in ("match", "live")}
    if (open_id := next((id for id, it in solo.items() if not it.has_ended), None)) is None:
        return
    for id, later in solo.items():
        if id > open_id and (not later.has_ended or later.mode == solo[open_id].mode == "ranked"):
            raise Mismatch(f"Session {open_id}: It has no end, yet session {id} came after it.")
