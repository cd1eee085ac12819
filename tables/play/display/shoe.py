"""What a player may know of the shoe."""

import secrets
from typing import NamedTuple

from tables.engine import PlayerSeat
from tables.engine.rules import CONTINUOUS
from tables.models import Shoe

SHUFFLES = {
    Shoe.Reason.FIRST: "A freshly shuffled shoe.",
    Shoe.Reason.CUT_CARD: "The cut card came out, so the shoe is shuffled.",
    Shoe.Reason.EVERY_ROUND: "Shuffled for the next round.",
    Shoe.Reason.TOO_FEW: "Too few cards were left for every seat, so the shoe is shuffled.",
    Shoe.Reason.ASKED: "The shoe is shuffled.",
    Shoe.Reason.RESTORED: "The site went back to a backup, so the shoe is shuffled.",
    Shoe.Reason.MATCH: "",  # before every round, so it is no news
}


class Piles(NamedTuple):
    """How many cards are where, and the same in percent of all cards, to draw them by."""

    shoe: int
    in_play: int
    discards: int
    shoe_depth: int
    cut_depth: int
    tray_height: int
    has_cut_card: bool


class Proof(NamedTuple):
    """The public half of a shuffle. Until the first deal, the client seed is a field to fill."""

    commitment: str
    client_seed: str
    shuffled: str = ""  # why the shoe is fresh
    editable: bool = False
    suggested: bool = False  # by the server, and not typed


def piles_of(game: PlayerSeat) -> Piles:
    deck = game.deck
    shoe, in_play = len(deck.order) - deck.position, deck.position - deck.swept
    discards = deck.size - shoe - in_play
    before_cut = max(game.rules.cut_card - deck.position, 0)
    depth, cut, tray = (round(100 * cards / deck.size) for cards in (shoe, before_cut, discards))
    return Piles(shoe, in_play, discards, depth, cut, tray, game.rules.reshuffle_at != CONTINUOUS)


def proof_of(shoe: Shoe, *, may_bet: bool = True) -> Proof:
    if not shoe.is_fresh:
        return Proof(shoe.commitment, shoe.client_seed)
    shuffled = SHUFFLES[Shoe.Reason(shoe.reason)]
    if not may_bet:
        return Proof(shoe.commitment, "", shuffled)
    return Proof(shoe.commitment, secrets.token_hex(8), shuffled, editable=True, suggested=True)
