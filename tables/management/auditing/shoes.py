"""Checking the shoes of a session or of a live table against their seeds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from tables.engine import BlackjackError, Deck, Seeds, Table, commitment
from tables.models import LiveRound, LiveTable, Round, Session, Shoe
from tables.web.visibility import is_revealed

from .comparing import differences

# A damaged JSON field may hold anything.
DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class ShoeAudit(ABC):
    table: Table
    # After a round that will not replay, the sums are unknown. Later rounds are still checked.
    derailed = False
    # A session's own shoe has its position written only as a round settles.
    open_round: Round | None = None

    @abstractmethod
    def check_rounds(self, shoe: Shoe, deck: Deck) -> Iterator[str]:
        """Play the shoe's rounds again from this deck."""

    def check_shoes(self, owner: Session | LiveTable, *, is_open: bool) -> Iterator[str]:
        shoe = None
        for following in owner.shoes.order_by("pk").iterator(100):
            if shoe:
                yield from differences(shoe, is_retired=True)
            shoe = following
            yield from self._check_shoe(shoe)
        if shoe is None:
            yield f"{owner}: it has no shoe."
        else:
            yield from differences(shoe, is_retired=not is_open)

    def check_position(self, row: Round | LiveRound, deck: Deck) -> Iterator[str]:
        if self.derailed:
            deck.position = row.shoe_position
        yield from differences(row, shoe_position=deck.position)

    def _check_shoe(self, shoe: Shoe) -> Iterator[str]:
        decks = self.table.rules.decks
        yield from differences(shoe, decks=decks)
        if commitment(shoe.server_seed) != shoe.commitment:
            yield f"{shoe}: the server seed does not hash to the commitment."
        if not (shoe.client_seed or shoe.rounds.exists() or shoe.live_rounds.exists()):
            yield from differences(shoe, is_fresh=True, position=0, swept=0)
            return
        try:
            deck = Deck(decks, Seeds(shoe.server_seed, shoe.client_seed))
        except BlackjackError:
            self.derailed = True
            yield f"{shoe}: it has been dealt from, but has no valid client seed."
            return

        if shoe.shared_order:  # The match's audit checks it against the seeds.
            first = shoe.rounds.values_list("shoe_position", flat=True).first()
            deck.order = list(shoe.shared_order.cards)
            deck.position = deck.swept = shoe.position if first is None else first
        yield from self.check_rounds(shoe, deck)
        # Once derailed, whether the discards were shuffled back in is unknown too.
        known = deck.size if self.derailed else None
        if not isinstance(shoe.order, list) or shoe.cards[:known] != deck.order[:known]:
            yield f"{shoe}: its order does not follow from its seeds."
        if not (self.derailed or (self.open_round and self.open_round.shoe_id == shoe.pk)):
            yield from differences(shoe, position=deck.position, swept=deck.swept)


def fault(row: Round | LiveRound, error: Exception) -> str:
    if not (row.settled_at and is_revealed(row.shoe)):
        # The details could name the hole card, or cards that are still to come.
        return f"it does not replay from {row.shoe}. Details are withheld until the shoe retires."
    if isinstance(error, BlackjackError):
        return f"it does not replay from {row.shoe}. {error}"
    return "its record or its decisions cannot be read."
