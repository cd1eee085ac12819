"""One shuffle's worth of cards, and the seeds that prove it."""

import hashlib
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.urls import reverse

from tables.engine import Deck, Rules, Seeds
from tables.engine.rules import CONTINUOUS

from .player import Player
from .session import Session


def dealt_to(sessions: models.QuerySet[Session]) -> Q:
    """A live table's shoe belongs to no session. It counts for those that it has dealt to."""
    stays = sessions.filter(kind=Session.Kind.LIVE)
    # A union, because for an OR PostgreSQL reads every shoe.
    return Q(pk__in=sessions.values("shoes").union(stays.values("rounds__shoe"), all=True))


class CardOrder(models.Model):
    """A match round's cards, for all its entrants' shoes. It outlives the match, as they do."""

    key = models.CharField(primary_key=True, max_length=24, help_text="Hash of the cards.")
    cards = models.JSONField()

    def __str__(self) -> str:
        return "Card order"

    @classmethod
    def of(cls, cards: list[int]) -> "CardOrder":
        return cls(key=hashlib.sha256(repr(cards).encode()).hexdigest()[:24], cards=cards)


@lru_cache(maxsize=512)
def load_order(key: str) -> tuple[int, ...]:
    """A stored order never changes, so each process reads it once."""
    return tuple(CardOrder.objects.values_list("cards", flat=True).get(key=key))


class ShoeQuerySet(models.QuerySet["Shoe"]):
    def of_session(self, session: Session) -> "ShoeQuerySet":
        return self.filter(dealt_to(Session.objects.filter(pk=session.pk)))

    def of_player(self, player: Player) -> "ShoeQuerySet":
        return self.filter(dealt_to(player.sessions.all()))


class Shoe(models.Model):
    """`server_seed` and the cards are secret until `web.visibility` says otherwise."""

    class Reason(models.TextChoices):
        FIRST = "first", "Start of the session"
        CUT_CARD = "cut", "The cut card came out"
        ASKED = "asked", "The player asked"
        MATCH = "match", "Each round of a match has its own"
        EVERY_ROUND = "every", "The table shuffles after every round"
        TOO_FEW = "few", "Too few cards were left for the seats"
        RESTORED = "restored", "The site was restored from a backup"

        @classmethod
        def due(cls, rules: Rules, dealt: int) -> "Shoe.Reason":
            """Why the rules call for a shuffle, once they do."""
            if rules.reshuffle_at == CONTINUOUS:
                return cls.EVERY_ROUND
            return cls.CUT_CARD if dealt >= rules.cut_card else cls.TOO_FEW

    session = models.ForeignKey(Session, models.CASCADE, related_name="shoes", null=True)
    live_table = models.ForeignKey("LiveTable", models.CASCADE, related_name="shoes", null=True)
    reason = models.CharField("why shuffled", max_length=8, choices=Reason)
    decks = models.PositiveSmallIntegerField()
    commitment = models.CharField(max_length=64)
    server_seed = models.CharField(max_length=64)
    client_seed = models.CharField(max_length=64, blank=True, help_text="Set by the first deal.")
    sent_seeds = models.JSONField(default=list, help_text="What a shared client seed is made of.")
    order = models.JSONField(default=list, help_text="Card numbers. A refill adds to the end.")
    shared_order = models.ForeignKey(
        CardOrder, models.PROTECT, related_name="shoes", null=True, db_index=False
    )
    # A session's shoe may lag behind its open round, whose record has the cards drawn since.
    position = models.PositiveSmallIntegerField(default=0)
    swept = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True, blank=True)

    objects = ShoeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(session=None) ^ Q(live_table=None), name="a_shoe_has_one_owner"
            ),
            models.UniqueConstraint(
                fields=["session"], condition=Q(retired_at=None), name="one_live_shoe_per_session"
            ),
        ]
        indexes = [
            models.Index(fields=["created_at", "id"], name="shoes_by_date"),
            models.Index(
                fields=["shared_order"], condition=~Q(shared_order=None), name="shoes_by_order"
            ),
        ]

    def __str__(self) -> str:
        return f"Shoe {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shoe", args=[self.pk])

    @property
    def table_name(self) -> str:
        """Empty if its session was deleted after the shoe was read."""
        owner = self.session or self.live_table
        return owner.table_name if owner else ""

    @property
    def is_shared(self) -> bool:
        return self.live_table_id is not None

    @property
    def is_retired(self) -> bool:
        return self.retired_at is not None

    @property
    def is_fresh(self) -> bool:
        """Its order is not fixed yet: that waits for the client seed."""
        return not (self.order or self.shared_order_id)

    @property
    def cards(self) -> list[int]:
        """Its own order, or else the one that it shares."""
        is_own = self.order or not self.shared_order_id
        return list(self.order if is_own else load_order(self.shared_order_id))

    def to_deck(self) -> Deck:
        seeds = Seeds(self.server_seed, self.client_seed) if self.client_seed else None
        return Deck(self.decks, seeds, self.cards, self.position, self.swept)
