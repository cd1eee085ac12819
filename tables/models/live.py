"""A table that several people share. Its shoes and rounds name no account."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.engine import Bet, SharedRound, SideBet

from .player import Player
from .round import Round
from .session import Session, TableTerms
from .shoe import Shoe

CLOCKS = {10: "10 seconds", 20: "20 seconds", 60: "60 seconds", 0: "No clock"}
USUAL_CLOCK = 20
LONGEST_PUBLIC_WAIT = 60  # seconds that one person may keep strangers waiting


class LiveTable(TableTerms):
    """Money is in cents. Every change to it or to its seats locks this row first."""

    code = models.CharField(max_length=16, unique=True, help_text="Whoever knows it may sit down.")
    is_public = models.BooleanField("public")
    is_practice = models.BooleanField("casino practice", default=False)
    clock = models.PositiveSmallIntegerField(choices=CLOCKS, help_text="For each decision.")
    bot_pace = models.PositiveIntegerField(default=1200, help_text="Milliseconds for each move.")
    spots = models.PositiveSmallIntegerField(default=1, help_text="Casino practice may deal two.")

    revision = models.PositiveIntegerField(default=0)
    shoe = models.OneToOneField(Shoe, models.SET_NULL, related_name="+", null=True)
    round = models.OneToOneField("LiveRound", models.SET_NULL, related_name="+", null=True)
    waiting_since = models.DateTimeField(null=True, help_text="For a move, or for the other bets.")
    due_at = models.DateTimeField(null=True, help_text="When it next changes with no press.")

    # Copied from the seats, so that the list of tables reads one index.
    free_seats = models.PositiveSmallIntegerField(default=0, help_text="A bot's counts as free.")
    played_at = models.DateTimeField(null=True, help_text="The last press by anybody still in.")

    opened_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(closed_at=None), name="open_live_tables"),
            models.Index(fields=["opened_at", "id"], name="live_tables_by_date"),
            models.Index(
                fields=["free_seats", "-played_at"],
                condition=Q(closed_at=None, is_public=True),
                name="listed_live_tables",
            ),
        ]

    def __str__(self) -> str:
        return f"Live table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("casino-table" if self.is_practice else "live-table", args=[self.code])

    @property
    def channel(self) -> str:
        """What its pages listen to: see `web.doorbell`."""
        return f"live:{self.pk}"

    def is_due(self, at: datetime) -> bool:
        return self.due_at is not None and self.due_at <= at


class LiveRound(models.Model):
    """Every seat's part in one round. An open round's `record` holds the hole card.

    Each person also has a `Round` of their own, with the same shoe and position.
    """

    shoe = models.ForeignKey(Shoe, models.CASCADE, related_name="live_rounds", db_index=False)
    shoe_position = models.PositiveSmallIntegerField(help_text="Cards dealt before this round.")
    record = models.JSONField()
    bankrolls = models.JSONField(help_text="Each seat's cents before its bet.")
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["shoe", "shoe_position"], name="live_rounds_dealt_once"
            ),
            models.UniqueConstraint(
                fields=["shoe"], condition=Q(settled_at=None), name="one_open_round_per_shoe"
            ),
        ]

    def __str__(self) -> str:
        return f"Live round {self.pk}"

    def to_round(self) -> SharedRound:
        return SharedRound.from_record(self.record)


class LiveSeat(models.Model):
    """A person or a bot at a table. The row goes when they do."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="seats")
    place = models.PositiveSmallIntegerField(help_text="From 0, in the order of the deal.")
    name = models.CharField(max_length=150)
    is_bot = models.BooleanField(default=False)
    is_host = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="live_seats", null=True)
    session = models.OneToOneField(Session, models.SET_NULL, related_name="+", null=True)

    bankroll = models.BigIntegerField(help_text="Chips on the felt are not counted.")
    bet = models.BigIntegerField(default=0, help_text="For the next round. Taken at the deal.")
    side_bets = models.JSONField(default=dict, help_text="Placed with that bet, by name.")
    client_seed = models.CharField(max_length=64, blank=True, help_text="Sent with that bet.")
    turn = models.PositiveSmallIntegerField(null=True, help_text="In the table's latest round.")
    round_row = models.OneToOneField(Round, models.SET_NULL, related_name="+", null=True)

    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    sitting_out = models.BooleanField(default=False)
    leaving = models.BooleanField(default=False, help_text="Stays only until its hand is paid.")
    idle_since = models.DateTimeField()
    pressed_at = models.DateTimeField(null=True, help_text="When they last showed they were there.")

    reaction = models.CharField(max_length=16, blank=True)
    reacted_at = models.DateTimeField(null=True)
    reacted_in = models.PositiveIntegerField(default=0, help_text="The table's revision.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(bankroll__gte=0), name="seat_chips_not_negative"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_per_player"),
            models.UniqueConstraint(
                fields=["table", "place"], condition=Q(leaving=False), name="one_seat_per_place"
            ),
        ]

    def __str__(self) -> str:
        return f"Live seat {self.pk}"

    def to_bet(self) -> Bet:
        return Bet(self.bet, {SideBet(name): cents for name, cents in self.side_bets.items()})

    def wake(self) -> None:
        self.timeouts, self.sitting_out = 0, False
        self.idle_since = self.pressed_at = timezone.now()


class LostSeat(models.Model):
    """Somebody who did not leave by choice, so that they can be told. It goes if they sit again."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="lost_seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=150)
    was_removed = models.BooleanField(help_text="By the organiser. Otherwise they were idle.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="seat_lost_once")]

    def __str__(self) -> str:
        return f"Lost seat {self.pk}"
