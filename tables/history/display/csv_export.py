"""A player's rounds for a spreadsheet. docs/exports.md describes the columns."""

import csv
import io
from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.db.models import Prefetch, prefetch_related_objects

from tables.engine import format_cards
from tables.models import Round, Shoe

from .snapshot import Snapshot

COLUMNS = (
    *("session", "round", "settled_utc", "table", "mode", "bet", "hands", "totals", "dealer"),
    *("dealer_total", "moves", "outcome", "insurance", "staked", "returned", "net", "bankroll"),
    *("skill", "errors", "shoe", "commitment", "client_seed"),
)
_BYTE_ORDER_MARK = "\ufeff"  # tells Excel that the file is UTF-8


def csv_export(snapshot: Snapshot) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _lines([COLUMNS])
    shoes = Shoe.objects.only("commitment", "client_seed")
    for batch in snapshot.rounds():
        prefetch_related_objects(batch, "session", Prefetch("shoe", shoes))
        yield _lines(map(_cells, batch))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cells(row: Round) -> tuple[object, ...]:
    round = row.to_round()
    return (
        row.session_id,
        row.number,
        f"{row.settled_at:%Y-%m-%d %H:%M:%S}",
        row.table,
        row.session.mode.lower(),
        _dollars(row.bet),
        " | ".join(format_cards(hand.cards) for hand in round.hands),
        " | ".join(str(hand.total) for hand in round.hands),
        format_cards(round.dealer.cards),
        round.dealer.total,
        " ".join(round.moves),
        row.outcome,
        *map(_dollars, (round.insurance, round.staked, round.payout, row.net, row.bankroll_after)),
        f"{row.skill:z.6f}",
        row.errors,
        row.shoe_id,
        row.shoe.commitment,
        # A spreadsheet would run =1+1, and would turn 007, 1e5 or 3/4 into a number or a date.
        f"'{row.shoe.client_seed}",
    )


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
