"""Duplicate blackjack: every entrant is dealt the same cards, in a session of their own."""

import re
from datetime import UTC, datetime

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from tables.coach.house import HOUSE_PLAYERS, THE_BOOK, HousePlayer
from tables.engine.match_deals import MatchFormat

from .club import Club
from .player import Player
from .session import Session, TableTerms
from .shoe import CardOrder

CODE_LENGTH = 6
FORMATS = {format.value: format.label for format in MatchFormat}
REMATCH = "Rematch: "
_AWAITS_THE_HOUSE = Q(house_has_played=False, client_seed__gt="")


class MatchQuerySet(models.QuerySet["Match"]):
    def not_closed(self) -> "MatchQuerySet":
        return self.filter(Q(closes_at=None) | Q(closes_at__gt=timezone.now()))

    def today(self) -> "MatchQuerySet":
        return self.filter(day=timezone.now().astimezone(UTC).date())

    def raise_revision(self) -> None:
        """Their standings have changed."""
        self.update(revision=F("revision") + 1)

    def awaiting_the_house(self) -> "MatchQuerySet":
        """Their cards are fixed, and the house has yet to play them."""
        return self.filter(_AWAITS_THE_HOUSE)

    def to_finish(self) -> "MatchQuerySet":
        """Closed, with the work of the close still to do."""
        return self.filter(is_finished=False, closes_at__lte=timezone.now())

    def unplayed_since(self, cutoff: datetime) -> "MatchQuerySet":
        """Those that closed before then with no deal, or were made and nobody waits for.

        Nobody can open a quick match whose player has gone, so that counts too.
        """
        awaited = Exists(Entry.objects.filter(match=OuterRef("pk"), removed=False))
        forgotten = Q(~awaited, closes_at=None, created_at__lt=cutoff)
        unplayed = Q(client_seed="") | Q(~awaited, is_quick=True)
        return self.filter(Q(closes_at__lt=cutoff) | forgotten, unplayed)


class Match(TableTerms):
    """`starts_at` and `closes_at` alone say whether it is waiting, open or closed."""

    name = models.CharField(max_length=80)
    token = models.CharField(max_length=32, unique=True, help_text="The link's secret part.")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    organiser = models.ForeignKey(Player, models.SET_NULL, related_name="matches", null=True)
    # A club's night is for its members alone, and its organisers stand in for `organiser`.
    club = models.ForeignKey(Club, models.SET_NULL, related_name="matches", null=True)
    day = models.DateField(null=True, unique=True, help_text="Of the site's own match, in UTC.")
    rematch = models.OneToOneField("self", models.SET_NULL, related_name="+", null=True)
    is_quick = models.BooleanField(default=False, help_text="One player against the house.")

    format = models.CharField(max_length=8, choices=FORMATS, default=MatchFormat.ANY.value)
    hard_cells = models.JSONField(null=True, help_text="What a hard hand may open on.")
    time_breaks_ties = models.BooleanField(default=True, help_text="Or else chips do.")
    rounds = models.PositiveSmallIntegerField()
    clock = models.PositiveSmallIntegerField(help_text="Seconds for each decision, or 0.")
    open_for = models.DurationField()
    created_at = models.DateTimeField(auto_now_add=True)
    starts_at = models.DateTimeField(null=True, help_text="Empty until Start is pressed.")
    closes_at = models.DateTimeField(null=True, db_index=True)

    is_crowded = models.BooleanField(default=False, help_text="Its pages poll for progress.")
    revision = models.PositiveIntegerField(default=0, help_text="Raised as the standings change.")
    placed_at = models.DateTimeField(null=True, help_text="From then on, its places are final.")
    is_finished = models.BooleanField(default=False, help_text="The close has done all its work.")
    is_withdrawn = models.BooleanField(default=False, help_text="Staff asked for its deletion.")
    common_errors = models.JSONField(null=True, help_text="The roster's, stored at the close.")

    client_seed = models.CharField(max_length=64, blank=True, help_text="Set by the first deal.")
    house_has_played = models.BooleanField(default=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["created_at", "id"], name="matches_by_date"),
            models.Index(fields=["closes_at"], condition=Q(is_finished=False), name="to_finish"),
            models.Index(fields=["id"], condition=_AWAITS_THE_HOUSE, name="awaiting_the_house"),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.token])

    @property
    def table_url(self) -> str:
        return reverse("match-table", args=[self.token])

    @property
    def is_closed(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def is_waiting(self) -> bool:
        return not self.is_closed and (self.starts_at is None or self.starts_at > timezone.now())

    @property
    def is_open(self) -> bool:
        return not self.is_waiting and not self.is_closed

    @property
    def state(self) -> str:
        if self.is_closed:
            return "Closed"
        return "Not started" if self.is_waiting else "Open"

    @property
    def changes_at(self) -> datetime | None:
        """When it next starts or closes by itself."""
        if self.is_closed:
            return None
        return self.starts_at if self.is_waiting else self.closes_at

    @property
    def has_organiser(self) -> bool:
        return self.organiser_id is not None or self.club_id is not None

    @property
    def is_rated(self) -> bool:
        """The site's own matches are, and the house players take part in them."""
        return (self.is_quick or self.day is not None) and self.format != MatchFormat.ANY

    @property
    def is_counting(self) -> bool:
        return self.format == MatchFormat.COUNTING

    @property
    def house_players(self) -> tuple[HousePlayer, ...]:
        """Outside a rated match the book has a line, to measure against, but no place."""
        return HOUSE_PLAYERS[self.to_format()] if self.is_rated else (THE_BOOK,)

    @property
    def cents_a_point(self) -> int:
        """What turns a score into money. One in bets is shown on the least bet."""
        return 1 if self.is_counting else self.min_bet

    @property
    def version(self) -> str:
        return f"{self.state}.{self.revision}"

    @property
    def is_polled(self) -> bool:
        """Whether its standings can change with no new `version`: by a crowd's play, or a clock."""
        return self.is_open and (self.is_crowded or self.clock > 0)

    @property
    def is_flat(self) -> bool:
        """Whether every bet is the same."""
        return self.min_bet == self.max_bet

    @property
    def open_rematch(self) -> "Match | None":
        return self.rematch if self.rematch and not self.rematch.is_closed else None

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    @property
    def channel(self) -> str:
        """What its pages listen to: see `web.doorbell`."""
        return f"match:{self.pk}"

    def to_format(self) -> MatchFormat:
        return MatchFormat(self.format)

    def name_without(self, person: str) -> str:
        """If the site named it after them, "Ann’s challenge" becomes "A challenge"."""
        given = re.fullmatch(rf"({REMATCH})?{re.escape(person)}’s (match|challenge)", self.name)
        return given.expand(r"\1A \2") if given else self.name

    def has_everyone_finished(self) -> bool:
        return not self.entries.filter(session__ended_at=None).exists()

    def entry_of(self, player: Player | None) -> "Entry | None":
        if player is None:
            return None
        own = self.entries.select_related("session").filter(player=player)
        for entry in own.order_by("removed", "pk"):
            entry.player = player
            return entry
        return None


class MatchSeed(models.Model):
    """One round's server seed, which is secret until the match closes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seeds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Of the round, from 1.")
    commitment = models.CharField(max_length=64)
    server_seed = models.CharField(max_length=64)
    order = models.ForeignKey(CardOrder, models.PROTECT, related_name="seeds", null=True)
    cards_gone = models.PositiveSmallIntegerField(default=0, help_text="Of that order, by then.")
    # A counting match's shoe at the bet, stored when the house plays. As secret as the cards.
    unseen = models.JSONField(null=True, help_text="How many of each value, aces first.")
    edge = models.FloatField(null=True, help_text="The table's edge and the shift, in bets.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seed_a_round")]

    def __str__(self) -> str:
        return f"Seed {self.number} of match {self.match_id}"


class EntryQuerySet(models.QuerySet["Entry"]):
    def unfinished_by(self, player: Player) -> "EntryQuerySet":
        """Found from the open sessions, which are few however many matches they have played."""
        return self.filter(session__in=player.sessions.holding_grades())

    def under_way(self) -> "EntryQuerySet":
        return self.filter(session__ended_at=None, session__rounds_dealt__gt=0)


class Entry(models.Model):
    """A player's place in a match. The session has their chips, rounds and score."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    session = models.OneToOneField(Session, models.CASCADE, related_name="entry")
    name = models.CharField(max_length=150)
    folded_name = models.CharField(max_length=450)
    removed = models.BooleanField(default=False)
    unrated = models.BooleanField(default=False, help_text="Begun as a guest, or before a restore.")
    deadline = models.DateTimeField(null=True, help_text="Of the open decision, under a clock.")
    timed_out = models.BooleanField(default=False, help_text="The clock made the latest move.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            # A guest who logs in may bring a second entry, which counts as removed.
            models.UniqueConstraint(
                fields=["match", "player"], condition=Q(removed=False), name="one_entry_in_play"
            ),
            models.UniqueConstraint(
                fields=["match", "folded_name"], condition=Q(removed=False), name="names_differ"
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def has_finished(self) -> bool:
        """After the last round, at the close, or with too few chips to bet."""
        return not self.removed and not self.session.is_open
