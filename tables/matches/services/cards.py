"""The cards of a match's rounds, which are worked out once and stored once for all entrants."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction

from tables.engine import Deck, Seeds
from tables.engine.match_deals import MatchDealer
from tables.models import Match, MatchSeed
from tables.models.shoe import CardOrder


def decks_of(match: Match) -> Iterator[Deck]:
    """Each round's deck in turn, once the first deal has fixed the client seed."""
    dealer = MatchDealer(match.to_format(), match.to_table().rules, match.hard_cells or ())
    for server_seed in match.seeds.order_by("number").values_list("server_seed", flat=True):
        yield dealer.next_deck(Seeds(server_seed, match.client_seed))


def shoe_fields(match: Match, number: int) -> dict[str, Any]:
    """What every entrant's shoe for this round holds."""
    seed = MatchSeed.objects.filter(match=match.pk, number=number)
    server_seed, order, gone = seed.values_list("server_seed", "order", "cards_gone").get()
    if order is None:
        _store_orders(match)
        return shoe_fields(match, number)
    return {
        "server_seed": server_seed,
        "client_seed": match.client_seed,
        "shared_order_id": order,
        "position": gone,
        "swept": gone,
    }


@transaction.atomic
def _store_orders(match: Match) -> None:
    seeds, orders = list(match.seeds.order_by("number")), []
    for seed, deck in zip(seeds, decks_of(match), strict=True):
        orders.append(CardOrder.of(deck.order))
        seed.order, seed.cards_gone = orders[-1], deck.position
    CardOrder.objects.bulk_create(orders, ignore_conflicts=True)
    MatchSeed.objects.bulk_update(seeds, ["order", "cards_gone"])


def delete_unused_orders() -> None:
    """Those whose match and whose players have all gone."""
    CardOrder.objects.filter(seeds=None, shoes=None).only("key").delete()
