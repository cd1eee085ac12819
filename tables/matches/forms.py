"""Planning a match, and finding one by its code."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tables.engine.match_deals import MatchFormat
from tables.models import Club, Match, Player
from tables.models.club import CLUB_CODE_LENGTH
from tables.models.match import CODE_LENGTH, FORMATS
from tables.picker.table_picker import TablePicker

from .services.making import LONGEST_NAME, MatchPlan, todays_match

FEWEST_ROUNDS, MOST_ROUNDS = 5, 100
FURTHEST_START = timedelta(days=90)
_HOUR, _DAY = 60, 24 * 60
MINUTES_OPEN = {
    **{minutes: f"{minutes} minutes" for minutes in (5, 10, 15, 30)},
    **{_HOUR: "1 hour", 3 * _HOUR: "3 hours", _DAY: "1 day", 3 * _DAY: "3 days"},
    **{7 * _DAY: "1 week", 14 * _DAY: "2 weeks"},
}
CLOCKS = {0: "No clock", **{seconds: f"{seconds} seconds" for seconds in (10, 20, 30, 60)}}
_ROUNDS_RANGE = f"A match has {FEWEST_ROUNDS} to {MOST_ROUNDS} rounds."


class MatchForm(TablePicker):
    """Cleans to `plan`."""

    name = forms.CharField(max_length=LONGEST_NAME, required=False)
    format = forms.TypedChoiceField(
        choices=FORMATS, coerce=MatchFormat, required=False, empty_value=MatchFormat.ANY
    )
    rounds = forms.IntegerField(
        min_value=FEWEST_ROUNDS,
        max_value=MOST_ROUNDS,
        error_messages={"min_value": _ROUNDS_RANGE, "max_value": _ROUNDS_RANGE},
    )
    bets = forms.ChoiceField(
        choices={"flat": "Flat: the same for all", "free": "Free"}, required=False
    )
    start = forms.ChoiceField(
        label="Starts", choices={"now": "Now", "at": "At a time", "later": "When I press Start"}
    )
    starts_at = forms.DateTimeField(
        label="Starting time",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    minutes = forms.TypedChoiceField(
        label="Open for", choices=MINUTES_OPEN, coerce=int, initial=_DAY
    )
    clock = forms.TypedChoiceField(label="Time for each decision", choices=CLOCKS, coerce=int)
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-zone": True}))

    plan: MatchPlan

    def __init__(
        self, data: QueryDict | None, organiser: Player, asked: str = "", format: str = ""
    ) -> None:
        """A link may have asked for a table or a format."""
        self.usual_plans = [MatchPlan.usual("", None, each) for each in MatchFormat]
        usual = next((it for it in self.usual_plans if it.format == format), self.usual_plans[0])
        super().__init__(data, organiser, asked or usual.table.slug)
        self.initial.update(format=usual.format, rounds=usual.rounds)
        self.default_name = self.fields["name"].widget.attrs["placeholder"] = f"{organiser}’s match"

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        starts_at, table = self._starting_time(chosen), chosen.get("table")
        format: MatchFormat | None = chosen.get("format")
        if table and format and (reason := format.objection(table.rules)):
            self.add_error("table", reason)
        if table and format and not self.errors:
            is_free = format is MatchFormat.ANY and chosen["bets"] == "free"
            self.plan = MatchPlan(
                " ".join(chosen["name"].split()) or self.default_name,
                starts_at,
                table if is_free else format.with_bets(table),
                chosen["rounds"],
                timedelta(minutes=chosen["minutes"]),
                chosen["clock"],
                format,
            )
        return chosen

    def _starting_time(self, chosen: dict[str, Any]) -> datetime | None:
        now = timezone.now()
        if chosen.get("start") != "at" or "starts_at" in self.errors:
            return now if chosen.get("start") == "now" else None
        if not (typed := chosen.get("starts_at")):
            self.add_error("starts_at", "Choose a day and a time.")
            return None
        if (zone := _zone_named(name := chosen.get("zone", ""))) is None:
            why = f"The site does not know your device’s time zone, “{name}”."
            self.add_error("starts_at", f"{why} Choose “When I press Start”, or change the zone.")
            return None
        starts_at: datetime = typed.replace(tzinfo=zone)
        if starts_at < now - timedelta(minutes=1):
            self.add_error("starts_at", "That time has passed.")
        elif starts_at > now + FURTHEST_START:
            self.add_error("starts_at", f"Choose a time within {FURTHEST_START.days} days.")
        else:
            return starts_at.astimezone(UTC)
        return None


def _zone_named(name: str) -> ZoneInfo | None:
    """Without JavaScript no zone is posted, and the page says that the time is in UTC."""
    try:
        return ZoneInfo(name or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


class CodeForm(forms.Form):
    """Cleans to `found`, a match or a club. A pasted link does as well as a code."""

    code = forms.CharField(
        label="Have a code?",
        error_messages={"required": "Type the code."},
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    found: Match | Club

    def clean_code(self) -> str:
        typed: str = self.cleaned_data["code"]
        code = re.sub(r"[\W_]", "", typed).upper().translate(str.maketrans("OIL", "011"))
        found: Match | Club | None
        if link := re.search(r"/matches/([\w-]+)", typed.lower()):
            is_todays = link[1] == "today"
            found = todays_match() if is_todays else Match.objects.filter(token=link[1]).first()
        elif link := re.search(r"/clubs/([\w-]+)", typed.lower()):
            found = Club.objects.filter(token=link[1]).first()
        elif len(code) == CLUB_CODE_LENGTH:
            found = Club.objects.filter(code=code).first()
        elif len(code) == CODE_LENGTH:
            found = Match.objects.filter(code=code, is_quick=False, club=None).first()
        else:
            raise forms.ValidationError(
                f"A code has {CODE_LENGTH} letters and digits, or {CLUB_CODE_LENGTH} for a club."
            )
        if found is None:
            raise forms.ValidationError(
                "No match has that code, nor any club. Check it and try again."
            )
        self.found = found
        return code
