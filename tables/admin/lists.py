"""What each list can be narrowed by. None of it reads a card or a seed."""

import re

from django import forms
from django.db.models import Max, Q, QuerySet

from tables.engine import Outcome
from tables.history import forms as history
from tables.models import TABLE_NAMES, LiveSeat, LiveTable, Player, Session, Shoe
from tables.models.names import fold_name
from tables.models.shoe import ShoeQuerySet, dealt_to

from .filters import NUMBER, ConditionField, ListFilter, Owner, value_of

_TABLES = {slug: (name, Q(table=slug)) for slug, name in TABLE_NAMES.items()}


class PlayerFilter(ListFilter):
    DATE = "date_joined"

    kind = ConditionField(
        "Kind",
        "Everyone",
        {
            "member": ("Signed up", Q(is_guest=False)),
            "guest": ("Guests", Q(is_guest=True)),
            "staff": ("Staff", Q(is_staff=True)),
            "hidden": ("Hidden by staff", Q(hidden_by_staff=True)),
        },
    )

    def search(self, rows: QuerySet, text: str) -> Q:
        return super().search(rows, text) | Q(pk__in=self.players_starting(text))

    def of_players(self, ids: list[int]) -> Q:
        return Q(pk__in=ids)


class SessionFilter(ListFilter):
    DATE = "started_at"

    player = Owner(Player, "player")
    table = ConditionField("Table", "All tables", _TABLES)
    outcome = ConditionField(
        "Outcome",
        "Any outcome",
        history.SessionHistoryFilter.OUTCOMES | {"open": ("In play", Q(ended_at=None))},
    )


class ShoeFilter(ListFilter):
    DATE = "created_at"

    player = Owner(Player, ShoeQuerySet.of_player)
    session = Owner(Session, ShoeQuerySet.of_session)
    livetable = Owner(LiveTable, "live_table")
    state = ConditionField(
        "State",
        "Live or retired",
        {
            "live": ("Live", Q(retired_at=None)),
            "retired": ("Retired", Q(retired_at__isnull=False)),
        },
    )

    def of_players(self, ids: list[int]) -> Q:
        return dealt_to(Session.objects.filter(player__in=ids))


class MatchFilter(ListFilter):
    DATE = "created_at"

    def search(self, rows: QuerySet, text: str) -> Q:
        """Also by its name or its code."""
        named = Q(name__icontains=text) | Q(code=text.replace(" ", "").upper())
        return super().search(rows, text) | named

    def of_players(self, ids: list[int]) -> Q:
        return Q(organiser__in=ids)


class LiveTableFilter(ListFilter):
    DATE = "opened_at"

    state = ConditionField(
        "State",
        "Open or closed",
        {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", Q(closed_at__isnull=False))},
    )

    def search(self, rows: QuerySet, text: str) -> Q:
        """Also the nickname of somebody who is seated now."""
        seats = LiveSeat.objects.filter(name__istartswith=text)
        return super().search(rows, text) | Q(pk__in=seats.values("table"))

    def of_players(self, ids: list[int]) -> Q:
        shoes = Shoe.objects.filter(dealt_to(Session.objects.filter(player__in=ids)))
        return Q(pk__in=shoes.values("live_table"))


class RoundFilter(ListFilter):
    DATE = "dealt_at"

    player = Owner(Player, "player")
    session = Owner(Session, "session")
    shoe = Owner(Shoe, "shoe")
    table = ConditionField("Table", "All tables", _TABLES)
    outcome = ConditionField(
        "Outcome",
        "Any outcome",
        {outcome.value: (outcome.capitalize(), Q(outcome=outcome)) for outcome in Outcome}
        | {"open": ("In play", Q(outcome=""))},
    )

    def search(self, rows: QuerySet, text: str) -> Q:
        """Also a name and the number that its player sees, as in "alice round 12"."""
        name, _, rest = text.partition(" ")
        number = NUMBER.fullmatch(rest.strip())
        if not number or NUMBER.fullmatch(text):
            return super().search(rows, text)
        sessions = Session.objects.filter(player__in=self.players_called(name.rstrip(",")))
        field = "pk" if number["hash"] else "number"
        return Q(session__in=sessions, **{field: value_of(number)})

    def numbered(self, rows: QuerySet, number: re.Match[str]) -> Q:
        """With a #, the round's id. Without, also its place in its session, which players see."""
        value = value_of(number)
        if number["hash"]:
            return Q(pk=value)
        self.notice = (
            f"Each session counts its own rounds. Put a name first, as in “alice {value}”, "
            f"or search for #{value}, the number in a round’s address."
        )
        if self.cleaned_data["everything"]:
            return Q(pk=value) | Q(number=value)
        found = self.within_reach(rows).filter(number=value).values_list("pk", flat=True)
        return Q(pk__in=[value, *found])


class FailedLoginFilter(ListFilter):
    since = until = None  # type: ignore[assignment]
    q = forms.CharField(label="Name or address", max_length=150, required=False)

    def narrow(self, rows: QuerySet) -> QuerySet:
        """One row stands for all the browsers that tried one name from one address."""
        latest = rows.order_by().values("username", "ip_address").annotate(latest=Max("pk"))
        return super().narrow(rows).filter(pk__in=latest.values("latest"))

    def search(self, rows: QuerySet, text: str) -> Q:
        return Q(username__contains=fold_name(text)) | Q(ip_address__startswith=text)


class StaffActionFilter(ListFilter):
    DATE = "made_at"

    q = forms.CharField(label="Name", max_length=150, required=False)

    def search(self, rows: QuerySet, text: str) -> Q:
        return Q(to__istartswith=text) | Q(by__istartswith=text)
