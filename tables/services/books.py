"""Storing the book, once per rule set."""

import hashlib
import json

from tables.coach import build_book
from tables.engine import TABLES, Rules
from tables.models import StoredBook


def store_book(rules: Rules) -> StoredBook:
    """Building a book takes a moment, so call this before a transaction, never inside one."""
    key = _key(rules)
    if stored := StoredBook.objects.defer("record").filter(key=key).first():
        return stored
    book = build_book(rules)
    fields = {"rules": rules.to_dict(), "record": book.to_dict(), "edge": book.edge}
    return StoredBook.objects.get_or_create(key=key, defaults=fields)[0]


def store_named_books() -> dict[str, StoredBook]:
    """The named tables' books, by slug."""
    keys = {slug: _key(table.rules) for slug, table in TABLES.items()}
    stored = StoredBook.objects.defer("record").in_bulk(keys.values())
    return {slug: stored.get(key) or store_book(TABLES[slug].rules) for slug, key in keys.items()}


def _key(rules: Rules) -> str:
    return hashlib.sha256(json.dumps(rules.to_dict(), sort_keys=True).encode()).hexdigest()
