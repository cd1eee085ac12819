"""Storing the book, once per rule set."""

import hashlib
import json

from tables.coach import build_book
from tables.engine import TABLES, Rules
from tables.models import DailyPosition, Drill, LiveTable, Match, Mistake, Session, StoredBook

# Raise this when the solver's results change. New sessions then get a new book.
BOOK_EDITION = 1


def store_book(rules: Rules) -> StoredBook:
    """Building a book takes a moment, so call this before a transaction, never inside one."""
    key = key_of(rules)
    if stored := StoredBook.objects.defer("record").filter(key=key).first():
        return stored
    book = build_book(rules)
    fields = {"rules": rules.to_dict(), "record": book.to_dict(), "edge": book.edge}
    return StoredBook.objects.get_or_create(key=key, defaults=fields)[0]


def store_named_books() -> dict[str, StoredBook]:
    """The named tables' books, by slug."""
    keys = {slug: key_of(table.rules) for slug, table in TABLES.items()}
    stored = StoredBook.objects.defer("record").in_bulk(keys.values())
    return {slug: stored.get(key) or store_book(TABLES[slug].rules) for slug, key in keys.items()}


def delete_unused_books() -> None:
    """Those of custom tables whose players have all gone."""
    unused = StoredBook.objects.exclude(key__in=[key_of(table.rules) for table in TABLES.values()])
    for model in (Session, LiveTable, Match, Mistake, Drill, DailyPosition):
        unused = unused.exclude(key__in=model.objects.exclude(book=None).values("book"))
    unused.only("key").delete()


def key_of(rules: Rules) -> str:
    described = json.dumps([BOOK_EDITION, rules.to_dict()], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()
