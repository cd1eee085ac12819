"""Players, whom staff can hide, shut out, give a password and delete."""

from typing import Any

from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from tables.accounts.forms import PASSWORD_HINT, ChangesForm
from tables.accounts.services.credentials import is_bot, set_password
from tables.accounts.services.deletion import begin_deletion
from tables.boards.services import relist
from tables.models import Player, Shoe
from tables.models.standings import ALL_TIME
from tables.reports.paging import page_of

from .base import NUMBER, StaffAdmin, date_column, log_action, players_called, value_of
from .filters import choice

_KINDS = {
    "member": ("Signed up", Q(is_guest=False)),
    "guest": ("Guests", Q(is_guest=True)),
    "staff": ("Staff", Q(is_staff=True)),
    "hidden": ("Hidden by staff", Q(hidden_by_staff=True)),
}
# What the log says when a box is cleared, and when it is ticked.
_CHANGES = {
    "hidden_by_staff": ("No longer hidden from the leaderboards.", "Hidden from the leaderboards."),
    "is_active": ("Shut out.", "Let back in."),
    "is_staff": ("No longer staff.", "Made staff."),
    "is_superuser": ("No longer a superuser.", "Made a superuser."),
}


class PlayerForm(ChangesForm):
    class Meta:
        labels = {"is_active": "May log in", "is_staff": "Staff", "is_superuser": "Superuser"}
        help_texts = {
            "is_active": "Off shuts the player out and unlists them. Their history stays.",
            "is_staff": "Sees every hand here, and manages players who are not staff.",
            "is_superuser": "With Staff, also manages staff and appoints them.",
        }


class NewPasswordForm(AdminPasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)  # "May log in" does that job
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password1"].required = self.fields["password2"].required = True
        self.fields["password2"].help_text = ""

    def save(self, commit: bool = True) -> Player:
        return set_password(self.user, self.cleaned_data["password1"])


class PlayerAdmin(StaffAdmin, UserAdmin):
    heading = "Players"
    made_at = "date_joined"
    list_filter = [choice("kind", _KINDS)]
    list_display = ["name", "status", "joined", "last_seen"]
    search_fields, fields = (), None
    form = PlayerForm
    change_password_form = NewPasswordForm
    change_form_template = "admin/player.html"
    change_user_password_template = "admin/player_password.html"
    joined, last_seen = date_column("date_joined", "Joined"), date_column("last_login", "Last seen")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(is_deleted=False)

    def search(self, request: HttpRequest, text: str) -> Q:
        # One list of ids, since beside a subquery PostgreSQL reads every player.
        ids = players_called(request, text, or_starting=True)
        ids += Player.objects.looking_like(text).values_list("pk", flat=True)
        if number := NUMBER.fullmatch(text):
            ids.append(value_of(number))
        return Q(pk__in=ids)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Or any member of staff could set a superuser's password, and log in with it.
        if obj and (obj.is_staff or obj.is_superuser):
            return request.user.is_superuser
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return obj != request.user and self.has_change_permission(request, obj)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        fields = ["hidden_by_staff"]
        if obj != request.user:  # who would lock themselves out
            fields.append("is_active")
            if request.user.is_superuser and obj and not obj.is_guest:
                fields += ["is_staff", "is_superuser"]
        return [(None, {"fields": fields})]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        relist(obj)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if isinstance(form, NewPasswordForm):
            return "Given a new password."
        return " ".join(_CHANGES[name][form.cleaned_data[name]] for name in form.changed_data)

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        if message:
            log_action(request, obj, message)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if player := self.get_object(request, object_id):
            actions = player.staff_actions.order_by("-pk")
            extra_context = {"action_list": page_of(actions, request.GET.get(PAGE_VAR))}
        return super().history_view(request, object_id, extra_context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts only."""
        (player,) = objs
        return [], _holdings(player), set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        log_action(request, obj, "Deleted.")
        obj.staff_actions.update(player=None)  # so that they outlast the account
        begin_deletion(obj)

    def details(self, row: Player) -> dict[str, Any]:
        return {
            "title": self.name(row),
            "status": self.status(row),
            "holdings": _holdings(row),
            "winnings": row.winnings.filter(period=ALL_TIME).order_by("table"),
            "ratings": row.ratings.order_by("pk"),
        }

    def name(self, player: Player) -> str:
        return f"{player.nickname} ({player.username})" if player.nickname else player.username

    def status(self, player: Player) -> str:
        tags = {
            "Guest": player.is_guest,
            "Bot": is_bot(player),
            "Superuser": player.is_superuser,
            "Staff": player.is_staff and not player.is_superuser,
            "Hidden by staff": player.hidden_by_staff,
            "Opted out": not player.on_leaderboards,
            "Shut out": not player.is_active,
        }
        shown = [[label] for label, applies in tags.items() if applies] or [["Signed up"]]
        return format_html_join(" ", '<span class="tag">{}</span>', shown)


def _holdings(player: Player) -> dict[str, int]:
    sums = player.sessions.aggregate(count=Count("pk"), dealt=Sum("rounds_dealt", default=0))
    shoes = Shoe.objects.of_player(player).count()
    return {"sessions": sums["count"], "shoes": shoes, "rounds": sums["dealt"]}
