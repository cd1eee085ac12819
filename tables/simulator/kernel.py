"""The course of a round, compiled: the engine's `Dealer` again, playing from `lookups`.

Numba caches the machine code until this file changes, so every constant that it uses is here.
A "count" is a true count plus COUNT_OF_ZERO, and money is in tenths of a bet.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import njit

ACE = 1
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
UNSPLIT, MAY_RESPLIT, LAST_SPLIT = range(3)  # where a hand comes from
NOTHING, SECOND_CARD, WHOLE_HAND = range(3)  # what a finished hand needs of the dealer
SURRENDERED = 255  # a hand's state
COUNT_OF_ZERO = 52
BOOK = _COUNTS = 2 * COUNT_OF_ZERO + 1  # BOOK stands in for the count of those who keep none
_CARDS = 16  # room for the values 1 to 10
_LINE = 1024  # room for eight decks, and after them for their discards

# Each is one record, so that the kernel reaches all of its arrays from a single address.
LOOKUPS = np.dtype(
    [
        ("size", "i8"),
        ("usual_reach", "i8"),  # few shoes deal a card from beyond it
        ("others", "i8"),
        ("max_hands", "i8"),
        ("has_hole_card", "?"),
        ("peeks", "?"),
        ("tag", "i1", _CARDS),
        ("per_deck", "i8", _LINE),  # by unseen cards: 52 divided by them, times 2 ** 32
        ("spots", "u1", _COUNTS),
        ("last_deal", "u2", _COUNTS),  # the most cards dealt that bring no shuffle
        ("insures", "u1", _COUNTS),
        ("first", "u1", (3, _CARDS)),  # a hand's state, by where it comes from and its one card
        ("next", "u1", (256, _CARDS)),
        ("needs", "u1", 256),
        ("dealer_next", "u1", (64, _CARDS)),  # from 0, with no cards. One that stands stays put.
        ("dealer_draws", "u1", 64),
        ("dealer_blackjack", "u1"),
        ("insurance_net", "i1", 64),
        ("net", "i1", (256, 64)),  # by the hand's state and the dealer's
        ("move", "u1", (BOOK + 1, _CARDS, 256)),  # by count, upcard and state
    ],
    align=True,
)
SHOE = np.dtype(
    [
        ("random", "u8", 4),  # the state of an SFC64 generator
        ("cards", "u4", _LINE),  # Words are swapped faster than bytes.
        ("running", "i2", _LINE),  # the running count, once so many cards have been seen
        ("left", "u2", _LINE),  # and how many are then in the shoe
        ("states", "u1", 8),  # of the player's finished hands
        ("bets", "u1", 8),
    ],
    align=True,
)

Record: TypeAlias = Any  # Numba reads its fields as attributes
Array: TypeAlias = Any
u = np.uint64  # An unsigned index spares the check for a negative one.


@njit(cache=True, nogil=True)
def play(game: Record, shoe: Record, counts: Array, nets: Array) -> None:
    """Fill the arrays with each round's count before the deal, and its result."""
    done: Any = np.int64(0)  # A plain 0 would have Numba compile `play_shoe` a second time.
    while done < len(counts):
        done = play_shoe(game, shoe, counts, nets, done)


@njit(cache=True, nogil=True)
def add_up(counts: Array, nets: Array, sums: Array) -> None:
    for round in range(len(counts)):
        count, net = counts[round], nets[round]
        sums[count, 0] += 1
        sums[count, 1] += net
        sums[count, 2] += net * net


@njit(cache=True)
def play_shoe(game: Record, shoe: Record, counts: Array, nets: Array, done: int) -> int:
    """Shuffle, and play to the cut card or the end of the arrays. Returns how far they are full."""
    at: Any = np.int64(0)
    ready = game.usual_reach
    _shuffle(game, shoe, at, ready, game.size, shoe.running[0])
    while done < len(counts):
        count = _count(game, shoe, at, np.uint32(0))
        if at > game.last_deal[count]:
            break
        seats = game.others + game.spots[count]
        if seats == 1:  # Given constants, the compiler drops the loop over the seats.
            end, net = _play_round(game, shoe, at, np.int64(0), np.int64(1))
        else:
            end, net = _play_round(game, shoe, at, game.others, seats)
        if end <= ready:
            counts[u(done)], nets[u(done)] = count, net
            at, done = np.int64(end), done + 1
        # No draw checks for the end of the shuffled cards. A round that passes it is played again.
        elif ready < game.size:
            _shuffle(game, shoe, ready, game.size, game.size, shoe.running[ready])
            ready = game.size
        else:
            ready = game.size + at
            for discard in range(at):
                shoe.cards[game.size + discard] = shoe.cards[discard]
                shoe.left[ready - discard] = discard
            _shuffle(game, shoe, game.size, ready, ready, np.int16(-shoe.running[at]))
    return done


@njit(cache=True)
def _shuffle(game: Record, shoe: Record, start: int, stop: int, end: int, running: Any) -> None:
    """Fisher–Yates on the cards from `start` to `end`, as far as `stop`."""
    a, b, c, counter = shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3]
    for at in range(start, stop):
        bits, counter = a + b + counter, counter + u(1)
        a, b, c = b ^ (b >> u(11)), c + (c << u(3)), ((c << u(24)) | (c >> u(40))) + bits
        other = u(at) + ((bits >> u(32)) * u(end - at) >> u(32))
        card = shoe.cards[other]
        shoe.cards[other], shoe.cards[u(at)] = shoe.cards[u(at)], card
        running += game.tag[card]
        shoe.running[u(at + 1)] = running
    shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3] = a, b, c, counter


@njit(cache=True, forceinline=True)
def _count(game: Record, shoe: Record, at: int, hole: Any) -> Any:
    """With `at` cards dealt. `hole` is the one that is face down, or 0."""
    running = shoe.running[u(at)] - game.tag[hole]
    per_deck = game.per_deck[u(shoe.left[u(at)] + (hole != 0))]
    # Quicker than dividing. The 4096 makes up for the rounding in `per_deck`.
    return u(((running * per_deck + 4096) >> 32) + COUNT_OF_ZERO)


@njit(cache=True, forceinline=True)
def _play_round(game: Record, shoe: Record, start: int, others: Any, seats: Any) -> tuple[int, int]:
    """Returns where the next round starts, and what the player's spots won together."""
    cards = shoe.cards
    at = start + 2 * seats + 1
    hole, upcard = np.uint32(0), cards[u(start + seats)]
    dealer = game.dealer_next[0, upcard]
    if game.has_hole_card:
        hole, upcard = upcard, cards[u(at)]
        dealer = game.dealer_next[dealer, upcard]
        at += 1
    insured = (upcard == ACE) & game.insures[_count(game, shoe, at, hole)]
    is_over = game.peeks & (dealer == game.dealer_blackjack)

    needs, finished = SECOND_CARD if insured else NOTHING, 0
    for seat in range(seats):
        card = cards[u(start + seat)]
        state = game.next[game.first[UNSPLIT, card], cards[u(start + seats + 1 + seat)]]
        hands, waiting = 1, 0
        while True:
            count = _count(game, shoe, at, hole) if seat >= others else u(BOOK)
            move = STAND if is_over else game.move[count, upcard, state]
            if move == HIT:
                state = game.next[state, cards[u(at)]]
                at += 1
                continue
            if move == SPLIT:
                hands, waiting = hands + 1, waiting + 1
            else:
                if move == DOUBLE:
                    state = game.next[state, cards[u(at)]]
                    at += 1
                elif move == SURRENDER:
                    state = np.uint8(SURRENDERED)
                needs = max(needs, game.needs[state])
                shoe.states[u(finished)], shoe.bets[u(finished)] = state, 1 + (move == DOUBLE)
                finished += seat >= others
                if not waiting:
                    break
                waiting -= 1
            origin = MAY_RESPLIT if hands < game.max_hands else LAST_SPLIT
            state = game.next[game.first[origin, card], cards[u(at)]]
            at += 1

    if not game.has_hole_card and needs != NOTHING:
        dealer = game.dealer_next[dealer, cards[u(at)]]
        at += 1
    # A branch that the processor guesses wrong costs more than needless work. So the dealer always
    # takes three steps, and cards that no hand needed, which change no result, go back.
    drawn = 0
    for ahead in range(3):
        drawn += game.dealer_draws[dealer]
        dealer = game.dealer_next[dealer, cards[u(at + ahead)]]
    while game.dealer_draws[dealer]:
        dealer = game.dealer_next[dealer, cards[u(at + drawn)]]
        drawn += 1
    at += drawn * (needs == WHOLE_HAND)

    net = insured * (seats - others) * game.insurance_net[dealer]
    for hand in range(finished):
        net += shoe.bets[u(hand)] * game.net[shoe.states[u(hand)], dealer]
    return at, net
