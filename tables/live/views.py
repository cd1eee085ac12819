"""The list of tables, and the three ways to a seat: a link, "Find a seat", or a new table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from tables.engine import IllegalMove
from tables.guests import NicknameForm, NicknameTaken, admit, has_account, known_name
from tables.live.display.listing import public_tables
from tables.live.forms import LiveNicknameForm, OpenTableForm, is_bot_name
from tables.live.room import Room
from tables.live.services import seating
from tables.models import LiveTable
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest
from tables.web.limits import Limit, over_guest_limit, over_limit
from tables.web.responses import posted
from tables.web.stale import logs_in

from .table import room_or_404

NEW_TABLES = Limit("new live tables", 300, 3600)
LISTED = 12
TRIED = 5  # by "Find a seat", before it opens a table
LEFT_OTHER = "You left your other table. Any hand in play there stands, and will be paid."


@never_cache
@vary_on_headers("HX-Request")
@require_safe
def tables(request: PlayerRequest) -> HttpResponse:
    context = {"tables": public_tables(LISTED), "own": seating.own_table(request.user.pk)}
    return render(request, "live/list.html" if request.htmx else "live/lobby.html", context)


@logs_in(lambda request: redirect("live-new"))
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    form, naming = OpenTableForm(posted(request), request.user, request.GET), _naming(request)
    name, own = _name(request, naming), seating.own_table(request.user.pk)
    if not (form.is_valid() and name):
        has_hand = own and seating.has_hand_at(own, request.user.pk)
        context = {"form": form, "naming": naming, "own": own, "has_hand": has_hand}
        return render(request, "live/new.html", context)
    terms = form.cleaned_data["table"]
    refused = wait_for_book(request, terms.rules) or over_limit(request, NEW_TABLES)
    if refused := refused or over_guest_limit(request):
        return refused
    if own:
        messages.info(request, LEFT_OTHER)
    chosen = form.cleaned_data
    options = {"is_public": not chosen["private"], "clock": chosen["clock"], "bots": chosen["bots"]}
    return redirect(seating.open_table(admit(request, name), name, terms, **options).table)


@logs_in(lambda request: redirect("live"))
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    naming = _naming(request)
    if not (name := _name(request, naming)):
        return _ask(request, naming) if naming else redirect("live")
    if own := seating.own_table(request.user.pk):
        return redirect(own)
    codes = [table.code for table in public_tables(TRIED) if table.free]
    if room := seating.first_welcoming(codes, request.user.pk):
        return _take_seat(request, room, name)
    if refused := over_guest_limit(request) or over_limit(request, NEW_TABLES):
        return refused
    return redirect(seating.open_table(admit(request, name), name, bots=True).table)


@logs_in(lambda request, code: redirect("live-table", code))
@never_cache
def sit(request: HttpRequest, code: str) -> HttpResponse:
    room, naming = room_or_404(code).copy(), _naming(request)
    name, other = _name(request, naming), seating.own_table(request.user.pk)
    if other == room.table:
        return redirect(other)
    if room.has_room and other and seating.has_hand_at(other, request.user.pk):
        if not (name and "warned" in request.POST):
            return _ask(request, naming, hand_at=other)
    elif room.has_room and not name:
        return _ask(request, naming) if naming else redirect(room.table)
    return _take_seat(request, room, name, other)


def _take_seat(
    request: HttpRequest, room: Room, name: str, other: LiveTable | None = None
) -> HttpResponse:
    try:
        # Asked first, so that nobody is made a guest for a seat that they cannot have.
        seating.require_welcome(room, request.user.pk, name)
        if refused := over_guest_limit(request):
            return refused
        seating.sit(room, admit(request, name), name)
        if other:
            messages.info(request, LEFT_OTHER)
    except NicknameTaken as error:
        return _ask(request, NicknameForm.refusing(name, error))
    except IllegalMove as error:
        messages.error(request, str(error))
    return redirect(room.table)


def _naming(request: HttpRequest) -> NicknameForm | None:
    """None for somebody whose name is known."""
    if has_account(request):
        return None
    if "nickname" in request.POST:
        return LiveNicknameForm(request.POST)
    name = known_name(request)
    return None if name and not is_bot_name(name) else LiveNicknameForm()


def _name(request: HttpRequest, naming: NicknameForm | None) -> str:
    """Empty until there is a press, and a good name to go with it."""
    if naming is None:
        return known_name(request) if request.method == "POST" else ""
    return str(naming.cleaned_data["nickname"]) if naming.is_valid() else ""


def _ask(
    request: HttpRequest, naming: NicknameForm | None, hand_at: LiveTable | None = None
) -> HttpResponse:
    """For a nickname, or whether to give up a hand that is in play at another table."""
    if request.method == "POST" and not (naming and naming.is_bound):
        # Otherwise Back, from the table, would ask the player to send a form again.
        return redirect(request.path)
    if naming:
        naming.fields["nickname"].widget.attrs["autofocus"] = True
    return render(request, "live/take_seat.html", {"form": naming, "hand_at": hand_at})
