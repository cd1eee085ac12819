"""A player's rounds or decisions for a spreadsheet. docs/exports.md describes the columns."""

from collections.abc import Iterator

from tables import engine
from tables.coach import Decision
from tables.coach.shoe import ACE
from tables.engine import Move, SideBet, format_cards
from tables.engine.cards import RANKS
from tables.models import Round
from tables.reports.spreadsheets import as_text, csv_heading, csv_lines, in_dollars
from tables.strategy.counts import Count

from .bets import with_counts
from .snapshot import Snapshot

# A new column goes last, since readers may count them.
_WHICH_ROUND = ("session", "round", "settled_utc", "table", "mode", "bet")
_COUNT = ("running_count", "true_count", "cards_unseen")
COLUMNS = (
    *(*_WHICH_ROUND, "hands", "totals", "dealer"),
    *("dealer_total", "moves", "outcome", "insurance", "staked", "returned", "net", "bankroll"),
    *("skill", "errors", "shoe", "commitment", "client_seed", *_COUNT, "shift"),
    *("saved_name", "spot_bets", "hand_spots"),
    *("pairs_staked", "pairs_net", "three_card_staked", "three_card_net"),
)
DECISION_COLUMNS = (
    *(*_WHICH_ROUND, "decision", "hand", "total", "upcard", "hands_in_play"),
    *("move", "book", "best", "grade", "skill", "cost", *_COUNT, "index", "index_move"),
    *(f"value_{move}" for move in Move),
    *("saved_name", "spot", "spot_bet"),
)


def csv_export(snapshot: Snapshot) -> Iterator[str]:
    yield csv_heading(COLUMNS)
    for batch in snapshot.rounds():
        yield csv_lines(_cells(row, count) for row, count in with_counts(batch))


def decisions_export(snapshot: Snapshot) -> Iterator[str]:
    yield csv_heading(DECISION_COLUMNS)
    for batch in snapshot.rounds():
        yield csv_lines(
            cells
            for row, count in with_counts(batch)
            for cells in _decision_lines(row, counted=count is not None)
        )


def _which_round(row: Round) -> tuple[object, ...]:
    return (
        row.session_id,
        row.number,
        f"{row.settled_at:%Y-%m-%d %H:%M:%S}",
        row.table,
        row.session.mode.lower(),
        in_dollars(row.bet),
    )


def _cells(row: Round, count: Count | None) -> tuple[object, ...]:
    round = row.to_round()
    return (
        *_which_round(row),
        " | ".join(format_cards(hand.cards) for hand in round.hands),
        " | ".join(str(hand.total) for hand in round.hands),
        format_cards(round.dealer.cards),
        round.dealer.total,
        " ".join(round.moves),
        row.outcome,
        *map(
            in_dollars, (round.insurance, round.staked, round.payout, row.net, row.bankroll_after)
        ),
        _bets(row.skill),
        row.errors,
        row.shoe_id,
        row.shoe.commitment,
        # A spreadsheet would run =1+1, and would turn 007, 1e5 or 3/4 into a number or a date.
        f"'{row.shoe.client_seed}",
        *_count_cells(count),
        _bets(count.shift if count else None),
        as_text(row.session.saved_name),
        " | ".join(str(in_dollars(spot.bet)) for spot in round.spots),
        " | ".join(str(hand.spot + 1) for hand in round.hands),
        *_side_bet_cells(round),
    )


def _side_bet_cells(round: engine.Round) -> Iterator[object]:
    for kind in SideBet:
        made = [side for side in round.side_bets if side.kind is kind]
        yield in_dollars(sum(side.bet for side in made))
        yield in_dollars(sum(side.net for side in made))


def _decision_lines(row: Round, *, counted: bool) -> Iterator[tuple[object, ...]]:
    decisions = row.to_decisions()
    spots = row.to_round().move_spots if "spots" in row.record else [0] * len(decisions)
    for index, (made, bet) in enumerate(zip(decisions, row.decision_bets, strict=True)):
        cells = _decision_cells(row, index + 1, made, bet, counted=counted)
        yield (*cells, spots[index] + 1, in_dollars(bet))


def _decision_cells(
    row: Round, number: int, made: Decision, bet: int, *, counted: bool
) -> tuple[object, ...]:
    position, index = made.position, made.index if counted else None
    return (
        *_which_round(row),
        number,
        # Aces come first, because a spreadsheet reads "8 A" as eight in the morning.
        " ".join(RANKS[value - 1] for value in sorted(position.hand, key=lambda it: it != ACE)),
        position.total,
        RANKS[position.upcard - 1],
        position.hands,
        *(made.move, made.book, made.best, made.grade),
        _bets(made.skill),
        in_dollars(round(made.cost * bet)),
        *_count_cells(Count(position.unseen) if counted else None),
        *((index.index, index.move_at(position.true_count)) if index else (None, None)),
        *(_bets(made.values.get(move)) for move in Move),
        as_text(row.session.saved_name),
    )


def _count_cells(count: Count | None) -> tuple[int | None, ...]:
    return (count.running, count.true, count.cards) if count else (None, None, None)


def _bets(amount: float | None) -> str:
    return "" if amount is None else f"{amount:z.6f}"
