"""The buttons that offer a seat at each table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tables.engine import TABLES, Table, describe_rules
from tables.models import Player
from tables.strategy.books import store_named_books


class Offer(NamedTuple):
    choice: str  # as `sit` takes it
    table: Table
    blurb: str
    felt: str  # a colour in lobby.css
    cards: Sequence[str] = ()
    house_edge: float = 0
    url: str = ""  # of saved rules, which have a page of their own

    @property
    def rules(self) -> list[str]:
        return describe_rules(self.table.rules)


LOOKS = {
    "vegas": ("The full casino game", "green", ("AS", "KH")),
    "downtown": ("Made for counting", "red", ("JD", "AC")),
    "europe": ("No hole card", "blue", ("QS", "AD")),
    "classic": ("Just hit or stand", "teal", ("9C", "QH")),
    "home1": ("Kitchen-table rules", "brown", ("8D", "8S")),
    "home6": ("Kitchen-table rules", "brown", ("5H", "6C")),
}


def offers_for(player: Player) -> Iterator[Offer]:
    for slug, book in store_named_books().items():
        yield Offer(slug, TABLES[slug], *LOOKS[slug], house_edge=-book.edge)
    for saved in player.saved_rules.all():
        url = saved.get_absolute_url()
        yield Offer(saved.choice, saved.to_table(), "Your saved rules", "slate", url=url)
