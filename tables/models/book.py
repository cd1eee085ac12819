"""The rule sets that are played, and what the solver has worked out for any rules."""

import hashlib
import json
from functools import lru_cache

from django.db import models

from tables.coach import Book, build_book
from tables.coach.shoe import Counts
from tables.engine import Rules

# With a key after it, a drill's `table` option for rules that have no name.
BOOK_PREFIX = "rules-"
# Raise this when the solver's results change. Everything is then worked out afresh.
BOOK_EDITION = 1


class StoredBook(models.Model):
    """A rule set that sessions, mistakes and drills refer to. Its chart is a `Calculation`."""

    key = models.CharField(primary_key=True, max_length=64, help_text="Hash of rules and edition.")
    rules = models.JSONField()
    edge = models.FloatField(help_text="The player's edge, in initial bets.")

    def __str__(self) -> str:
        return f"Book {self.key[:8]}"


class Calculation(models.Model):
    """A question for the solver, and in time its answer. Any of them can be worked out again."""

    class Kind(models.TextChoices):
        EDGE = "edge"
        BOOK = "book"
        LONG_HANDS = "long-hands"  # where a Charlie rule makes the chart wrong
        GUIDE = "guide"

    key = models.CharField(primary_key=True, max_length=80)
    kind = models.CharField(max_length=10, choices=Kind)
    question = models.JSONField(default=dict, help_text="The rules, and any unseen cards.")
    asked_at = models.DateTimeField(auto_now_add=True)
    asked_by = models.CharField(max_length=64, blank=True, help_text="A network, while it waits.")
    steps_done = models.PositiveSmallIntegerField(default=0)
    answer = models.JSONField(null=True, help_text="Null while it is owed.")

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_at"],
                condition=models.Q(answer__isnull=True),
                name="calculations_owed",
            )
        ]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def of(cls, kind: Kind, rules: Rules, unseen: Counts | None = None) -> "Calculation":
        """Not yet saved. Rules that differ only in the cut card ask the same question."""
        rules = rules.for_odds()
        question = {"rules": rules.to_dict(), "unseen": unseen}
        about = _hash([key_of(rules), unseen]) if unseen else key_of(rules)
        return cls(key=f"{kind}:{about}", kind=kind, question=question)


def key_of(rules: Rules) -> str:
    return _hash([BOOK_EDITION, rules.to_dict()])


@lru_cache(maxsize=32)
def load_book(key: str) -> Book:
    """A `StoredBook`'s chart. It never changes, so each process reads it once."""
    return book_for(Rules(**StoredBook.objects.get(key=key).rules).for_odds())


@lru_cache(maxsize=32)
def book_for(rules: Rules) -> Book:
    """It is built here if it is not stored, so a page calls `wait_for_book` first."""
    stored = Calculation.objects.filter(key=Calculation.of(Calculation.Kind.BOOK, rules).key)
    record = stored.values_list("answer", flat=True).first()
    return Book.from_dict(record) if record else build_book(rules)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
