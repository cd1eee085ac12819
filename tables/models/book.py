"""Basic strategy, kept so that no move waits for it to be computed."""

from functools import lru_cache

from django.db import models

from tables.coach import Book

# With a key after it, a drill's `table` option for rules that have no name.
BOOK_PREFIX = "rules-"


class StoredBook(models.Model):
    key = models.CharField(primary_key=True, max_length=64, help_text="Hash of rules and edition.")
    rules = models.JSONField()
    record = models.JSONField()
    edge = models.FloatField(help_text="The player's edge, in initial bets.")

    def __str__(self) -> str:
        return f"Book {self.key[:8]}"


@lru_cache(maxsize=32)
def load_book(key: str) -> Book:
    """A stored book never changes, so each process reads it once."""
    return Book.from_dict(StoredBook.objects.get(key=key).record)
