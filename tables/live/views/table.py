"""A live table: one address that draws it for a player or a watcher, and takes every press."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tables.engine import BlackjackError, IllegalMove, Move, parse_money
from tables.live.display.company import company_for
from tables.live.display.felt import Seen
from tables.live.display.state import state_for
from tables.live.display.tools import tools_for
from tables.live.room import Room
from tables.live.services import actions, seating
from tables.live.services.advancing import find, look, look_at
from tables.live.services.sharing import share, shared_room
from tables.models import LiveSeat, LiveTable, Player
from tables.play.display import TableState, changes_only_the_page, with_typed
from tables.play.services.seats import Stale
from tables.play.views import STALE, render_table
from tables.web import doorbell
from tables.web.guards import PlayerRequest, player_required
from tables.web.responses import go_to

TOO_LATE = "The clock ran out first, so that press changed nothing."
NEARLY_DUE = timedelta(milliseconds=250)


class Variant(NamedTuple):
    """What another feature changes, to play its own game at a live table."""

    apply: Callable[[Room, Player, QueryDict], Room]  # a press
    render: Callable[..., HttpResponse]  # given the request, the room, the state and the context


@never_cache
@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: PlayerRequest, code: str) -> HttpResponseBase:
    found = table_or_404(code)
    if is_up_to_date(request, found):
        return HttpResponse(status=204)
    is_redraw = request.htmx and request.method != "POST"
    room = shared_room(found) if is_redraw else look_at(found)
    return respond(request, room, Variant(_apply, _render))


def is_up_to_date(request: PlayerRequest, table: LiveTable) -> bool:
    """Whether a page asks for what it already shows."""
    seen = _seen(request) if request.method != "POST" else None
    # A page whose timer rang a moment early, by this server's clock, needs a new timer.
    is_due = table.is_due(timezone.now() + NEARLY_DUE)
    return seen is not None and seen.revision == table.revision and not is_due


def respond(request: PlayerRequest, room: Room, variant: Variant) -> HttpResponseBase:
    if request.method == "POST":
        return _press(request, room, variant)
    # Without JavaScript, a page that refreshes itself carries the bet along.
    typed = QueryDict(mutable=True)
    if "bet" in request.GET:
        typed["bet"] = request.GET.get("bet", "")
    return _draw(request, room, variant, typed=typed)


def table_or_404(code: str) -> LiveTable:
    try:
        table = find(code.lower())
    except LiveTable.DoesNotExist:
        raise Http404 from None
    if table.is_practice:  # It has an address of its own, for its one player.
        raise Http404
    return table


def _seen(request: PlayerRequest) -> Seen | None:
    sent = request.POST if request.method == "POST" else request.GET
    return Seen.parse(sent.get("seen", "")) if request.htmx else None


@player_required
def _press(request: PlayerRequest, room: Room, variant: Variant) -> HttpResponse:
    form, code = request.POST, room.table.code
    if changes_only_the_page(form):
        return _draw(request, room, variant, typed=form)
    if form.get("action") == "leave":
        return _leave(request, room)
    try:
        room = share(variant.apply(room, request.user, form))
    except Stale:
        room = look(code)  # A refused press may have touched the room in memory.
        mine = _own_seat(request, room)
        return _draw(request, room, variant, problem=TOO_LATE if mine and mine.timeouts else STALE)
    except BlackjackError as error:
        return _draw(request, look(code), variant, problem=str(error), typed=form)
    return _draw(request, room, variant) if request.htmx else redirect(room.table)


def _apply(room: Room, player: Player, form: QueryDict) -> Room:
    if "reaction" in form:
        return actions.react(room, player, form.get("reaction", ""))
    if "remove" in form:
        return seating.remove(room, player, form.get("remove", ""))
    if "readmit" in form:
        return seating.let_back_in(room, player, form.get("readmit", ""))
    revision = form.get("revision", "")
    match action := form.get("action", ""):
        case "deal":
            bet = parse_money(form.get("bet", ""))
            return actions.bet(room, player, revision, bet, form.get("client_seed", ""))
        case "sit-out":
            return actions.sit_out(room, player)
        case "deal-in":
            return actions.deal_in(room, player)
        case "stay":
            return actions.stay(room, player)
        case "buy-in":
            return seating.buy_in(room, player)
        case "add-bot" | "fill":
            return seating.add_bots(room, player, fill=action == "fill")
        case _:
            return actions.make_move(room, player, revision, Move.parse(action))


def _leave(request: PlayerRequest, room: Room) -> HttpResponse:
    if mine := _own_seat(request, room):
        with suppress(IllegalMove):  # Another tab has just left.
            room = seating.leave(room, request.user)
        if room.seat_of(request.user.pk):
            messages.info(request, "You left the table. Your hand stands, and will be paid.")
        elif mine.round_row_id:
            messages.info(request, "You left the table. Your rounds are in your history.")
    return go_to(request, reverse("live"))


def _own_seat(request: PlayerRequest, room: Room) -> LiveSeat | None:
    seat = room.seat_of(request.user.pk)
    return seat if seat and not seat.leaving else None


def _draw(
    request: PlayerRequest,
    room: Room,
    variant: Variant,
    *,
    problem: str = "",
    typed: QueryDict | None = None,
) -> HttpResponse:
    table, mine, seen = room.table, _own_seat(request, room), _seen(request)
    if table.closed_at:
        return go_to(request, table.get_absolute_url()) if request.htmx else _closed(request, room)
    state = replace(state_for(room, mine, seen), problem=problem)
    return variant.render(
        request,
        room,
        with_typed(state, typed) if typed else state,
        company=company_for(room, mine, seen),
        tools=tools_for(room, mine),
        lost=None if mine else room.seat_lost_by(request.user.pk),
        code=table.code,
        link=request.build_absolute_uri(table.get_absolute_url()),
        seen=Seen.of(room),
        due_at=table.due_at,
        doorbell=doorbell.stream_url(request, table.channel),
    )


def _render(
    request: PlayerRequest, room: Room, state: TableState, **context: object
) -> HttpResponse:
    return render_table(request, state, "live", **context)


def _closed(request: PlayerRequest, room: Room) -> HttpResponse:
    """The last shoe was retired as the table closed, so its seed is no longer a secret."""
    shoe = room.table.shoes.exclude(client_seed="").order_by("pk").last()
    lost = room.seat_lost_by(request.user.pk)
    return render(request, "live/closed.html", {"shoe": shoe, "lost": lost})
