"""The other seats in a round that was played at a live table."""

from collections import Counter

from tables.felt import FeltSeat, lay_out
from tables.models import Round


def neighbours_of(row: Round, upto: int | None = None) -> list[FeltSeat]:
    """As they lay after `upto` steps of the player's own round. The record names nobody."""
    if row.turn is None:
        return []
    table = row.shoe.live_rounds.get(shoe_position=row.shoe_position).to_round()
    # A seat's round is its own steps and the dealer's, whose owner is None.
    own_steps = [at for at, owner in enumerate(table.order) if owner in (row.turn, None)]
    stop = own_steps[upto] if upto is not None and upto < len(own_steps) else None
    taken = Counter(table.order[:stop])
    rules = row.session.to_table().rules
    return [
        FeltSeat(
            f"Seat {turn + 1}", hands=lay_out(round, rules, upto=taken[turn] + taken[None]).hands
        )
        for turn, round in enumerate(table.seats)
        if turn != row.turn
    ]
