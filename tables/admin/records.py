"""Sessions, shoes and rounds: read-only, and with no more to see than their player has seen."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from tables.engine import Outcome
from tables.felt.laying import lay_out
from tables.felt.pieces import FeltHand
from tables.history.display.ledger import ledger_of
from tables.history.display.listing import cards_by_round, outcome_of
from tables.history.display.steps import neighbours_of, replay_frames
from tables.history.forms import SessionHistoryFilter
from tables.models import TABLE_NAMES, LiveTable, Player, Round, Session, Shoe
from tables.models.shoe import ShoeQuerySet, dealt_to
from tables.templatetags.blackjack import gain, money, tone
from tables.web.visibility import is_revealed, sealed_sessions

from .base import NUMBER, StaffAdmin, date_column, link_to, players_called, value_of
from .filters import choice, owner, within_reach

_AT_TABLE = choice("table", {slug: (name, Q(table=slug)) for slug, name in TABLE_NAMES.items()})
_OUTCOMES = {outcome.value: (outcome.capitalize(), Q(outcome=outcome)) for outcome in Outcome}
_SHOE_STATES = {"live": ("Live", Q(retired_at=None)), "retired": ("Retired", ~Q(retired_at=None))}
_NAME_AND_NUMBER = re.compile(rf"(?P<name>.+?),? +{NUMBER.pattern}", re.I)


class RecordAdmin(StaffAdmin):
    prefetched: list[str]  # for the list, where SQLite would start a join from the wrong end
    joined: list[str]  # for one row's page
    session_field = "session"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return self._unsealed(super().get_queryset(request)).prefetch_related(*self.prefetched)

    def _unsealed(self, rows: QuerySet) -> QuerySet:
        """An open match's rows are not there at all: even a filter would tell how a round went."""
        return rows.exclude(**{f"{self.session_field}__in": sealed_sessions()})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """With the rows above it, in one query: their player may be deleted before a second."""
        rows = self._unsealed(self.model.objects.select_related(*self.joined))
        return rows.filter(pk=object_id).first() if object_id.isdecimal() else None

    @admin.display(description="Player")
    def played_by(self, row: Any) -> str:
        return link_to(Player, row.player_id, row.player.nickname or row.player)


class SessionAdmin(RecordAdmin):
    heading, made_at = "Sessions", "started_at"
    list_filter = [
        owner(Player),
        _AT_TABLE,
        choice("outcome", SessionHistoryFilter.OUTCOMES | {"open": ("In play", Q(ended_at=None))}),
    ]
    prefetched = joined = ["player"]
    session_field = "pk"
    list_display = ["id", "played_by", "table", "mode", "played", "result", "started"]
    change_form_template = "admin/session.html"
    started = date_column("started_at", "Started")

    def details(self, row: Session) -> dict[str, Any]:
        return {
            "rules": row.rules_in_words,
            "shoes": Shoe.objects.of_session(row).count(),
        }

    @admin.display(description="Rounds")
    def played(self, session: Session) -> str:
        return intcomma(session.rounds_played)

    def result(self, session: Session) -> str:
        return _result(session.net, session.state)


class ShoeAdmin(RecordAdmin):
    heading, made_at = "Shoes", "created_at"
    list_filter = [
        owner(Player, ShoeQuerySet.of_player),
        owner(Session, ShoeQuerySet.of_session),
        owner(LiveTable, lambda shoes, table: shoes.filter(live_table=table)),
        choice("state", _SHOE_STATES),
    ]
    prefetched = joined = ["session__player", "live_table"]
    list_display = ["id", "played_by", "in_session", "at_table", "dealt", "state", "shuffled"]
    change_form_template = "admin/shoe.html"
    shuffled = date_column("created_at", "Shuffled")

    def of_players(self, ids: list[int]) -> Q:
        return dealt_to(Session.objects.filter(player__in=ids))

    def details(self, row: Shoe) -> dict[str, Any]:
        shown = {"dealt": self.dealt(row), "rounds": row.rounds.count()}
        if not is_revealed(row):
            return shown
        undealt = [] if row.is_fresh else row.to_deck().shoe
        return shown | {
            "server_seed": row.server_seed,
            "runs": cards_by_round(row),
            "undealt": undealt,
        }

    @admin.display(description="Player")
    def played_by(self, row: Shoe) -> str:
        if row.session is None:
            return link_to(LiveTable, row.live_table_id or 0, row.live_table)
        return super().played_by(row.session)

    @admin.display(description="Session")
    def in_session(self, shoe: Shoe) -> str:
        return link_to(Session, shoe.session_id) if shoe.session_id else "Shared"

    @admin.display(description="Table")
    def at_table(self, shoe: Shoe) -> str:
        return shoe.table_name

    @admin.display(description="Cards dealt")
    def dealt(self, shoe: Shoe) -> str:
        return f"{shoe.position} of {52 * shoe.decks}"

    def state(self, shoe: Shoe) -> str:
        return "Retired" if shoe.is_retired else "Live"


class RoundAdmin(RecordAdmin):
    heading, made_at = "Rounds", "dealt_at"
    search_help_text = "Name, number, or both"
    list_filter = [
        *map(owner, (Player, Session, Shoe)),
        _AT_TABLE,
        choice("outcome", _OUTCOMES | {"open": ("In play", Q(outcome=""))}),
    ]
    prefetched = ["player"]
    joined = ["player", "session", "shoe"]
    list_display = ["round", "played_by", "table", "hands", "dealer", "staked", "result", "dealt"]
    change_form_template = "admin/round.html"
    dealt = date_column("dealt_at", "Dealt")

    def search(self, request: HttpRequest, text: str) -> Q:
        """Also by the number that its player sees, as in "alice 12". With a #, it is the id."""
        found = super().search(request, text)
        if number := NUMBER.fullmatch(text):
            if not number["hash"]:
                found |= Q(number=value_of(number)) & within_reach(request, Round)
        elif number := _NAME_AND_NUMBER.fullmatch(text):
            sessions = Session.objects.filter(player__in=players_called(request, number["name"]))
            found |= Q(
                session__in=sessions, **{"pk" if number["hash"] else "number": value_of(number)}
            )
        return found

    def details(self, row: Round) -> dict[str, Any]:
        round = row.to_round()
        before, after = row.session.rounds.beside(row.number)
        shown = {
            "title": f"Round {row.number:,} (#{row.pk})",
            "felt": lay_out(round, row.session.to_table().rules),
            "moves": round.moves,
            "previous": before,
            "next": after,
        }
        if not row.is_settled:  # The coach's values would help to play the rest of it.
            return shown
        return shown | {
            "neighbours": neighbours_of(row),
            "frames": replay_frames(row, calculator=False),
            "ledger": ledger_of(round, row.session.to_table().rules),
        }

    def round(self, row: Round) -> str:
        return format_html("{}<small>#{}</small>", intcomma(row.number), row.pk)

    def hands(self, row: Round) -> str:
        return _cards(lay_out(row.to_round()).hands)

    def dealer(self, row: Round) -> str:
        return _cards([lay_out(row.to_round()).dealer])

    @admin.display(description="Bet")
    def staked(self, row: Round) -> str:
        return money(row.bet)

    def result(self, row: Round) -> str:
        return _result(row.net, outcome_of(row, row.to_round())) if row.is_settled else "In play"


def _cards(spots: list[FeltHand]) -> str:
    return render_to_string("admin/hands.html", {"spots": spots})


def _result(net: int, note: str) -> str:
    return format_html('<b class="{}">{}</b><small>{}</small>', tone(net), gain(net), note)
