"""A live table's shoe: every seat's rounds, and then the player's own part in them."""

from typing import Any

from tables.engine.cards import parse_cards
from tables.engine.checking import Mismatch, check_cards, check_fields, check_shared_round
from tables.engine.deck import Deck
from tables.engine.errors import Malformed, prefix_errors
from tables.engine.round import Round
from tables.engine.shuffle import shared_client_seed
from tables.engine.table import Table

from .entries import Entry, field, named
from .sessions import Sessions
from .shoes import check_short_of_cut_card, deck_of


def check_shared_shoe(id: int, shoe: Entry, rounds: dict[int, Entry], sessions: Sessions) -> None:
    with prefix_errors(f"Shoe {id}"):
        seated = [named(round, "session", sessions) for round in rounds.values()]
        if not seated or any(session.mode != "live" for session in seated):
            raise Mismatch("It is shared, so it must have dealt to a live session and no other.")
        table = seated[0].table
        if any(session.table != table for session in seated):
            raise Mismatch("It dealt to sessions with different rules or stakes.")
        _check_client_seed(shoe)
        deck = deck_of(shoe, seated[0], has_rounds=True)
        played = {}
        for index, entry in enumerate(field(shoe, "table_rounds", list)):
            with prefix_errors(f"table_rounds[{index}]"):
                position = deck.position
                played[position] = _replay(entry, table, deck)
        check_cards(parse_cards(shoe["dealt"]), deck.dealt, "its rounds")
        if shoe.get("server_seed") is None:  # The table may play on after this player has left.
            check_short_of_cut_card(table, deck)

    for (round_id, round), session in zip(rounds.items(), seated, strict=True):
        where = f"number {session.rounds + 1} of session {round['session']}, shoe {id}"
        with prefix_errors(f"Round {round_id} ({where})"):
            session.count_round(round)
            seats = played.pop(field(round, "shoe_position", int), {})
            if (turn := field(round, "turn", int)) not in seats:
                raise Mismatch("It has no seat in any of the shoe's table_rounds.")
            own, bankroll = seats[turn]
            if bankroll != session.bankroll:
                raise Mismatch("The table had another bankroll for its seat.")
            check_fields(round, own.to_record())
            session.pay(round, own)
    with prefix_errors(f"Shoe {id}"):
        for session in seated:
            session.note_shoe(id, has_seed=shoe.get("server_seed") is not None)


def _check_client_seed(shoe: Entry) -> None:
    sent = field(shoe, "sent_seeds", list)
    if any(type(seed) is not str or not seed.isascii() for seed in sent):
        raise Malformed('"sent_seeds" must be a list of ASCII texts.')
    if shared_client_seed(sent) != shoe.get("client_seed"):
        raise Mismatch("Its client seed is not the hash of the seeds that were sent.")


def _replay(entry: Any, table: Table, deck: Deck) -> dict[int, tuple[Round, int]]:
    """Each seat's round and the bankroll that it began with, by turn."""
    if not isinstance(entry, dict):
        raise Malformed("It must be an object.")
    check_fields(entry, {"shoe_position": deck.position})
    bankrolls = field(entry, "bankrolls_cents", list)
    round = check_shared_round(table, deck, entry, bankrolls)
    if not round.settled:
        raise Mismatch("Its moves stop before the round is over.")
    return dict(enumerate(zip(round.seats, bankrolls, strict=True)))
