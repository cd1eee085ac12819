"""Sessions, shoes and rounds: read-only, and with no more to see than their player has seen."""

from typing import Any

from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from tables.engine import describe_rules
from tables.felt import FeltHand, lay_out
from tables.history.display.ledger import ledger_of
from tables.history.display.listing import cards_by_round, outcome_of
from tables.history.display.neighbours import neighbours_of
from tables.history.display.steps import replay_frames
from tables.models import LiveTable, Match, Player, Round, Session, Shoe
from tables.templatetags.blackjack import gain, money, tone

from .base import StaffAdmin, link_to, moment
from .lists import RoundFilter, SessionFilter, ShoeFilter


class RecordAdmin(StaffAdmin):
    fields = ["id"]  # Each has a template of its own, so Django's form is never drawn.
    prefetched: list[str]  # for the list, where SQLite would start a join from the wrong end
    joined: list[str]  # for one row's page
    session_field = "session"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return self._unsealed(super().get_queryset(request)).prefetch_related(*self.prefetched)

    def _unsealed(self, rows: QuerySet) -> QuerySet:
        """An open match's rows are not there at all: even a filter would tell how a round went."""
        return rows.exclude(**{f"{self.session_field}__in": Match.objects.sealed_sessions()})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """With the rows above it, in one query: their player may be deleted before a second."""
        rows = self._unsealed(self.model.objects.select_related(*self.joined))
        return rows.filter(pk=object_id).first() if object_id.isdecimal() else None


class SessionAdmin(RecordAdmin):
    heading = "Sessions"
    filter_form = SessionFilter
    prefetched = ["player"]
    joined = ["player"]
    session_field = "pk"
    list_display = ["session", "played_by", "table", "mode", "played", "result", "started"]
    change_form_template = "admin/session.html"

    def details(self, row: Session) -> dict[str, Any]:
        return {
            "rules": describe_rules(row.to_table().rules),
            "shoes": Shoe.objects.of_session(row).count(),
        }

    def session(self, session: Session) -> str:
        return str(session.pk)

    @admin.display(description="Player")
    def played_by(self, session: Session) -> str:
        return link_to(Player, session.player_id, session.player)

    @admin.display(description="Rounds")
    def played(self, session: Session) -> str:
        return intcomma(session.rounds_played)

    def result(self, session: Session) -> str:
        return _result(session.net, session.state)

    def started(self, session: Session) -> str:
        return moment(session.started_at)


class ShoeAdmin(RecordAdmin):
    heading = "Shoes"
    filter_form = ShoeFilter
    prefetched = ["session__player", "live_table"]
    joined = ["session__player", "live_table"]
    list_display = ["shoe", "played_by", "in_session", "at_table", "dealt", "state", "shuffled"]
    change_form_template = "admin/shoe.html"

    def details(self, row: Shoe) -> dict[str, Any]:
        shown = {"dealt": self.dealt(row), "rounds": row.rounds.count()}
        if not row.is_revealed:
            return shown
        undealt = [] if row.is_fresh else row.to_deck().shoe
        return shown | {
            "server_seed": row.server_seed,
            "runs": cards_by_round(row),
            "undealt": undealt,
        }

    def shoe(self, shoe: Shoe) -> str:
        return str(shoe.pk)

    @admin.display(description="Player")
    def played_by(self, shoe: Shoe) -> str:
        if shoe.session is None:
            return link_to(LiveTable, shoe.live_table_id or 0, shoe.live_table)
        return link_to(Player, shoe.session.player_id, shoe.session.player)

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

    def shuffled(self, shoe: Shoe) -> str:
        return moment(shoe.created_at)


class RoundAdmin(RecordAdmin):
    heading = "Rounds"
    filter_form = RoundFilter
    prefetched = ["player"]
    joined = ["player", "session", "shoe"]
    list_display = ["round", "played_by", "table", "hands", "dealer", "staked", "result", "dealt"]
    change_form_template = "admin/round.html"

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

    @admin.display(description="Player")
    def played_by(self, row: Round) -> str:
        return link_to(Player, row.player_id, row.player)

    def hands(self, row: Round) -> str:
        return _cards(lay_out(row.to_round()).hands)

    def dealer(self, row: Round) -> str:
        return _cards([lay_out(row.to_round()).dealer])

    @admin.display(description="Bet")
    def staked(self, row: Round) -> str:
        return money(row.bet)

    def result(self, row: Round) -> str:
        return _result(row.net, outcome_of(row, row.to_round())) if row.is_settled else "In play"

    def dealt(self, row: Round) -> str:
        return moment(row.dealt_at)


def _cards(spots: list[FeltHand]) -> str:
    return render_to_string("admin/hands.html", {"spots": spots})


def _result(net: int, note: str) -> str:
    return format_html('<b class="{}">{}</b><small>{}</small>', tone(net), gain(net), note)
