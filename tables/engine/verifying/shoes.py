"""A shoe that dealt to one player."""

from collections import Counter
from datetime import datetime
from typing import Any

from tables.engine.cards import parse_cards
from tables.engine.checking import (
    Mismatch,
    check_cards,
    check_commitment,
    check_fields,
    check_round,
)
from tables.engine.deck import Deck
from tables.engine.errors import Malformed, prefix_errors
from tables.engine.shuffle import Seeds
from tables.engine.table import Table

from .entries import Entry, field, named
from .sessions import ReplayedSession, Sessions


def check_shoe(
    id: int, shoe: Entry, rounds: dict[int, Entry], sessions: Sessions, exported_at: Any
) -> None:
    with prefix_errors(f"Shoe {id}"):
        session = named(shoe, "session", sessions)
        deck = deck_of(shoe, session, has_rounds=bool(rounds))
        gone = deck.position  # in the earlier rounds of a counting match
    for round_id, round in rounds.items():
        where = f"number {session.rounds + 1} of session {shoe['session']}, shoe {id}"
        with prefix_errors(f"Round {round_id} ({where})"):
            session.count_round(round)
            played = check_round(session.table, deck, round, bankroll=session.bankroll)
            session.pay(round, played)
            check_fields(round, {"session": shoe["session"]})
    with prefix_errors(f"Shoe {id}"):
        check_cards(parse_cards(shoe["dealt"]), deck.dealt[gone:], "its rounds")
        if rounds:
            session.note_shoe(id, has_seed=is_held(shoe) or shoe.get("server_seed") is not None)
        if session.mode == "match" and len(rounds) > 1:
            raise Mismatch("It dealt several rounds, and in a match each has its own shoe.")
        if is_held(shoe):
            _check_held(shoe, session, exported_at)
        elif shoe.get("server_seed") is None:
            _check_still_in_play(session, deck)


def is_held(shoe: Entry) -> bool:
    return "seed_held_until" in shoe and shoe.get("server_seed") is None


def _check_held(shoe: Entry, session: ReplayedSession, exported_at: Any) -> None:
    """Only a match holds a seed back, and only until it closes."""
    until = shoe["seed_held_until"]
    if session.mode != "match":
        raise Mismatch("Its server seed is missing, and only a match can hold one back.")
    if until is None and not shoe["dealt"]:  # The match has not started.
        return
    try:
        is_open = datetime.fromisoformat(until) >= datetime.fromisoformat(exported_at)
    except (TypeError, ValueError):
        raise Malformed('"seed_held_until" and "exported_at" must be times.') from None
    if not is_open:
        raise Mismatch("Its server seed is missing, though its match had closed.")


def _check_still_in_play(session: ReplayedSession, deck: Deck) -> None:
    """Only a shoe in play may lack its seed. Otherwise deleting one would excuse any cards."""
    if session.mode == "match":
        raise Mismatch("Its server seed is missing, and is not held for an open match.")
    if session.has_ended:
        raise Mismatch("Its server seed is missing, though its session has ended.")
    check_short_of_cut_card(session.table, deck)


def check_short_of_cut_card(table: Table, deck: Deck) -> None:
    if table.rules.needs_shuffle(deck.position):
        raise Mismatch("Its server seed is missing, though its cut card has come out.")


def deck_of(shoe: Entry, session: ReplayedSession, *, has_rounds: bool) -> Deck:
    """The order that the seeds give. While the server seed is secret, just the cards dealt."""
    decks = session.table.rules.decks
    if field(shoe, "decks", int) != decks:
        raise Mismatch(f'"decks" differs from the session\'s rules, which say {decks}.')
    dealt, committed = parse_cards(field(shoe, "dealt", str)), field(shoe, "commitment", str)
    if is_retired := shoe.get("server_seed") is not None:
        check_commitment(field(shoe, "server_seed", str), committed)
    if not (dealt or has_rounds):
        return Deck(decks)
    if not is_retired:
        for card, copies in Counter(dealt).items():
            if copies > decks:
                raise Mismatch(f"{card} is dealt {copies} times, and the shoe holds {decks}.")
        return Deck.stacked(dealt)
    seeds = Seeds(shoe["server_seed"], field(shoe, "client_seed", str))
    deck = session.match_dealer.next_deck(seeds) if session.match_dealer else Deck(decks, seeds)
    # A refill depends on where the last round began, so its cards are compared after the replay.
    check_cards(dealt[: deck.size], deck.shoe[: len(dealt)], "the seeds")
    return deck
