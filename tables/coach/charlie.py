"""Where a Charlie rule makes the chart wrong: a long hand hits on, to reach the winning length."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from math import factorial, prod

from tables.engine import Move, Rules
from tables.engine.hand import best_total

from .book import BOOKS_KEPT, build_book
from .cells import UPCARDS
from .outlook import MOVES, Outlook
from .shoe import ACE, full_shoe, without


@lru_cache(maxsize=BOOKS_KEPT)
def long_hands_that_hit(rules: Rules) -> dict[int, str]:
    """By number of cards, in words: the hands that should hit where the chart stands.

    That is off a full shoe, on average over the ways to make each total.
    """
    if not rules.charlie:
        return {}
    book, found = build_book(rules), defaultdict(list)
    for upcard in UPCARDS:
        outlook = Outlook(rules, (), upcard, without(full_shoe(rules.decks), [upcard]))
        gains = outlook.gains(slice(len(outlook.reach)))
        hit_gains = gains[:, MOVES.index(Move.HIT)] - gains[:, MOVES.index(Move.STAND)]
        by_total: defaultdict[tuple[int, bool, int], float] = defaultdict(float)
        for hand, row in outlook.draws.rows.items():
            moves = rules.moves_for(hand) if len(hand) > 2 else []
            if moves and book.move(hand, upcard, moves) is Move.STAND:
                total, soft = best_total(hand)
                orders = factorial(len(hand)) / prod(factorial(hand.count(it)) for it in set(hand))
                by_total[len(hand), soft, total] += orders * hit_gains[row]
        for kind, gain in by_total.items():
            if gain > 0:
                found[kind].append(upcard)
    return {
        cards: "; ".join(
            _in_words({(soft, total): found[n, soft, total] for n, soft, total in kinds})
        )
        for cards, kinds in groupby(sorted(found), key=lambda kind: kind[0])
    }


def _in_words(hands: dict[tuple[bool, int], list[int]]) -> Iterator[str]:
    """Such as "hard 13–15 against 2–6"."""
    for (soft, upcards), alike in groupby(hands, key=lambda hand: (hand[0], hands[hand])):
        totals = _runs([total for _, total in alike], range(22))
        against = "any card" if len(upcards) == len(UPCARDS) else _runs(upcards, UPCARDS)
        yield f"{'soft' if soft else 'hard'} {totals} against {against}"


def _runs(numbers: list[int], order: Iterable[int]) -> str:
    """Such as "2–6, 8"."""
    runs = [list(run) for is_in, run in groupby(order, key=numbers.__contains__) if is_in]
    ends = (dict.fromkeys([run[0], run[-1]]) for run in runs)
    return ", ".join("–".join("A" if end == ACE else str(end) for end in both) for both in ends)
