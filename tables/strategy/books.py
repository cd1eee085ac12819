"""Storing the rule sets that are played, each once."""

from django.db.models import Q, QuerySet

from tables.engine import TABLES, Rules
from tables.models import Session, StoredBook
from tables.models.book import Calculation, key_of

from .calculations import answer_now, delete_unused_answers


def store_book(rules: Rules) -> StoredBook:
    """New rules take a moment. Call it before any transaction, and on a page `wait_for_book`."""
    key = key_of(rules)
    if stored := StoredBook.objects.filter(key=key).first():
        return stored
    record = answer_now(Calculation.of(Calculation.Kind.BOOK, rules))
    fields = {"rules": rules.to_dict(), "edge": record["edge"]}
    return StoredBook.objects.get_or_create(key=key, defaults=fields)[0]


def store_named_books() -> dict[str, StoredBook]:
    """The named tables' books, by slug."""
    keys = {slug: key_of(table.rules) for slug, table in TABLES.items()}
    stored = StoredBook.objects.in_bulk(keys.values())
    return {slug: stored.get(key) or store_book(TABLES[slug].rules) for slug, key in keys.items()}


def books_in_use() -> QuerySet[StoredBook]:
    """Those whose chart may be needed. A seat that was left before any deal needs none."""
    return StoredBook.objects.filter(_referred_to(Q(ended_at=None) | Q(rounds_dealt__gt=0)))


def delete_unused_books() -> None:
    """Those of custom tables whose players have all gone, and the answers that nothing needs."""
    named = [key_of(table.rules) for table in TABLES.values()]
    StoredBook.objects.exclude(key__in=named).exclude(_referred_to(Q())).delete()
    delete_unused_answers(books_in_use())


def _referred_to(sessions: Q) -> Q:
    """By one of these sessions, or by a row of any other model."""
    found = Q()
    for field in StoredBook._meta.get_fields(include_hidden=True):
        if field.one_to_many:
            model, name = field.related_model, field.field.name  # type: ignore[union-attr]
            rows = model.objects.filter(sessions if model is Session else Q())  # type: ignore[union-attr]
            found |= Q(key__in=rows.exclude(**{name: None}).values(name))
    return found
