"""The cards that offer a seat at each named table."""

from typing import NamedTuple

from tables.engine import TABLES, Table, describe_rules
from tables.strategy.books import store_named_books


class Offer(NamedTuple):
    name: str
    blurb: str
    cards: tuple[str, str]
    felt: str  # a colour in lobby.css
    slugs: tuple[str, ...]  # where there are several, the player picks by the number of decks


OFFERS = [
    Offer("Vegas", "The full casino game", ("AS", "KH"), "green", ("vegas",)),
    Offer("Downtown", "Made for counting", ("JD", "AC"), "red", ("downtown",)),
    Offer("Europe", "No hole card", ("QS", "AD"), "blue", ("europe",)),
    Offer("Classic", "Just hit or stand", ("9C", "QH"), "teal", ("classic",)),
    Offer("Home game", "Kitchen-table rules", ("8D", "8S"), "brown", ("home1", "home6")),
]


class Terms(NamedTuple):
    table: Table
    rules: list[str]
    house_edge: float


def offers_with_terms() -> list[tuple[Offer, list[Terms]]]:
    terms = {
        slug: Terms(TABLES[slug], describe_rules(TABLES[slug].rules), -book.edge)
        for slug, book in store_named_books().items()
    }
    return [(offer, [terms[slug] for slug in offer.slugs]) for offer in OFFERS]
