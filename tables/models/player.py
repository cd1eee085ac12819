"""The user model, the mail that is owed to players, and what staff have done to them."""

from typing import Any, ClassVar

from disarm import skeleton_key
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.engine import Rules
from tables.simulator import Ramp

from .names import fold_name, looks_of, validate_name
from .saved_ramp import SavedRamp


class FoldedNameField(models.CharField):
    """Follows `username`. SQLite's LOWER would not do, as it knows only A to Z."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, folded := fold_name(model_instance.username))
        return folded


class SkeletonField(models.CharField):
    """Follows `username`, and is the same for names that look the same."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, skeleton := skeleton_key(model_instance.username))
        return skeleton


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(folded_name=fold_name(name))

    def going_by(self, name: str) -> models.QuerySet["Player"]:
        """The account with this name, and the guests with it as a nickname."""
        return self.filter(Q(folded_name=fold_name(name)) | Q(folded_nickname=fold_name(name)))

    def looking_like(self, name: str) -> models.QuerySet["Player"]:
        looks = looks_of(name)
        return self.filter(Q(folded_name__in=looks) | Q(skeleton__in=looks))

    def ids_starting(self, prefix: str, most: int) -> list[int]:
        """Of the first few names, and nicknames, that start so. LIKE would read every one."""
        prefix, ids = fold_name(prefix), []
        for field in ("folded_name", "folded_nickname"):
            following = self.filter(**{f"{field}__gte": prefix}).order_by(field)
            names = following.values_list("pk", field)[:most]
            ids += [pk for pk, name in names if name.startswith(prefix)]
        return ids

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    username = models.CharField(
        max_length=150,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": "That name is taken."},
    )
    # Folding can turn one letter into three.
    folded_name = FoldedNameField(max_length=450, unique=True, editable=False)
    # Not unique, since names that were already taken may look alike.
    skeleton = SkeletonField(max_length=450, db_index=True, editable=False, default="")
    is_guest = models.BooleanField(default=False)
    nickname = models.CharField(max_length=150, blank=True, help_text="The latest of a guest's.")
    folded_nickname = models.CharField(max_length=450, blank=True, db_index=True, editable=False)
    is_deleted = models.BooleanField(default=False, help_text="A task is removing their rows.")
    on_leaderboards = models.BooleanField("show me on the leaderboards", default=True)
    hidden_by_staff = models.BooleanField(
        default=False, help_text="Keeps this player off every leaderboard."
    )

    # Here, and not in a table of their own, so that a move at a practice table needs no query.
    ramps = models.JSONField(null=True, editable=False, help_text="By game, the latest first.")
    ramp = models.JSONField(null=True, editable=False, help_text="For every other game.")
    side_bets = models.CharField(
        max_length=32,
        blank=True,
        db_default="",
        default="",
        editable=False,
        help_text="Those turned on.",
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"
        indexes = [
            models.Index(fields=["date_joined", "id"], name="players_by_date"),
            models.Index(fields=["id"], condition=Q(is_deleted=True), name="players_deleted"),
        ]

    @property
    def is_listed(self) -> bool:
        is_shown = self.on_leaderboards and not self.hidden_by_staff
        return is_shown and self.is_active and not self.is_guest

    @property
    def display_name(self) -> str:
        return "Guest" if self.is_guest else self.username

    @property
    def saved_ramps(self) -> list[SavedRamp]:
        return [SavedRamp.from_dict(saved) for saved in self.ramps or ()]

    @property
    def general_ramp(self) -> Ramp | None:
        return Ramp.from_stored(self.ramp) if self.ramp else None

    def ramp_for(self, rules: Rules) -> Ramp | None:
        own = (saved["ramp"] for saved in self.ramps or () if saved["rules"] == rules.to_dict())
        return next(map(Ramp.from_stored, own), self.general_ramp)


class Mail(models.Model):
    """One that is waiting to go. The row is deleted once it has."""

    class Kind(models.TextChoices):
        RESET = "reset", "Links to reset the passwords at an address"
        NEW_ADDRESS = "new_address", "A notice to an account's old address"

    kind = models.CharField(max_length=16, choices=Kind)
    address = models.EmailField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", null=True)
    origin = models.CharField(max_length=300, help_text="The site's address, for its links.")
    asked_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class StaffAction(models.Model):
    """The staff's log. Django's own would lose a colleague's entries along with their account.

    Both names are kept as text. A player who deletes themselves takes their entries along.
    """

    by = models.CharField(max_length=150)
    to = models.CharField(max_length=255)
    player = models.ForeignKey(Player, models.CASCADE, related_name="staff_actions", null=True)
    change = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Staff action {self.pk}"
