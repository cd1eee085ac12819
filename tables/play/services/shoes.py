"""Bringing in shoes and retiring them. Callers hold the lock of the session or table."""

import secrets
from typing import Any

from django.utils import timezone

from tables.engine import Deck, commitment
from tables.models import LiveTable, Session, Shoe


def new_server_seed() -> str:
    return secrets.token_hex(32)


def open_shoe(
    owner: Session | LiveTable, reason: Shoe.Reason, server_seed: str = "", **cards: Any
) -> Shoe:
    """Only a match has a seed to give, and cards. It drew them for all its entrants."""
    server_seed = server_seed or new_server_seed()
    return Shoe.objects.create(
        **{"session" if isinstance(owner, Session) else "live_table": owner},
        reason=reason,
        decks=owner.rules["decks"],
        server_seed=server_seed,
        commitment=commitment(server_seed),
        **cards,
    )


def save_deck(shoe: Shoe, deck: Deck) -> None:
    fields = ["position", "swept"]
    if deck.seeds and deck.order != shoe.cards:  # the first deal, or a refill
        fields += ["order", "client_seed"]
        shoe.order, shoe.client_seed = list(deck.order), deck.seeds.client
    if deck.position != shoe.position:
        shoe.position, shoe.swept = deck.position, deck.swept
        shoe.save(update_fields=fields)


def retire_shoe(shoe: Shoe) -> None:
    shoe.retired_at = timezone.now()
    shoe.save(update_fields=["retired_at", "position", "swept"])


def change_shoe(owner: Session | LiveTable, shoe: Shoe, reason: Shoe.Reason, **cards: Any) -> Shoe:
    """Retire the owner's shoe, and return its next."""
    retire_shoe(shoe)
    return open_shoe(owner, reason, **cards)
