"""The list of tables, and the three ways to a seat: a link, "Find a seat", or a new table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from tables.accounts.nicknames import NicknameForm, NicknameTaken, admit, has_account, known_name
from tables.engine import IllegalMove
from tables.live.display.listing import public_tables
from tables.live.forms import OpenTableForm
from tables.live.services import seating
from tables.live.services.advancing import advance_unwatched, look_at
from tables.web.guards import PlayerRequest
from tables.web.limits import Limit, over_book_limit, over_guest_limit, over_limit
from tables.web.responses import posted
from tables.web.stale import logs_in

from .table import table_or_404

NEW_TABLES = Limit("new live tables", 300, 3600)
LISTED = 40


@never_cache
@vary_on_headers("HX-Request")
@require_safe
def tables(request: PlayerRequest) -> HttpResponse:
    advance_unwatched()
    context = {"tables": public_tables()[:LISTED], "own": seating.own_table(request.user.pk)}
    return render(request, "live/list.html" if request.htmx else "live/lobby.html", context)


@logs_in(lambda request: redirect("live-new"))
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    form, naming = OpenTableForm(posted(request), request.user, request.GET), _naming(request)
    name = _name(request, naming)
    if not (form.is_valid() and name):
        context = {"form": form, "naming": naming, "own": seating.own_table(request.user.pk)}
        return render(request, "live/new.html", context)
    terms = form.cleaned_data["table"]
    refused = over_book_limit(request, terms) or over_limit(request, NEW_TABLES)
    if refused := refused or over_guest_limit(request):
        return refused
    chosen = form.cleaned_data
    options = {"is_public": not chosen["private"], "clock": chosen["clock"], "bots": chosen["bots"]}
    return redirect(seating.open_table(admit(request, name), name, terms, **options).table)


@logs_in(lambda request: redirect("live"))
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    naming = _naming(request)
    if not (name := _name(request, naming)):
        return _ask_name(request, naming) if naming else redirect("live")
    advance_unwatched()
    if own := seating.own_table(request.user.pk):
        return redirect(own)
    if refused := over_guest_limit(request):
        return refused
    player = admit(request, name)
    codes = [table.code for table in public_tables() if table.free]
    if room := seating.sit_at_first(codes, player, name):
        return redirect(room.table)
    return over_limit(request, NEW_TABLES) or redirect(seating.open_table(player, name).table)


@logs_in(lambda request, code: redirect("live-table", code))
@never_cache
def sit(request: HttpRequest, code: str) -> HttpResponse:
    room, naming = look_at(table_or_404(code)), _naming(request)
    name = _name(request, naming)
    try:
        # Asked first, so that nobody is made a guest for a seat that they cannot have.
        seating.require_welcome(room, request.user.pk, name)
        if not name:
            return _ask_name(request, naming) if naming else redirect(room.table)
        if refused := over_guest_limit(request):
            return refused
        seating.sit(room, admit(request, name), name)
    except NicknameTaken as error:
        return _ask_name(request, NicknameForm.refusing(name, error))
    except IllegalMove as error:
        messages.error(request, str(error))
    return redirect(room.table)


def _naming(request: HttpRequest) -> NicknameForm | None:
    """None for somebody whose name is known."""
    if "nickname" in request.POST and not has_account(request):
        return NicknameForm(request.POST)
    return None if known_name(request) else NicknameForm()


def _name(request: HttpRequest, naming: NicknameForm | None) -> str:
    """Empty until there is a press, and a good name to go with it."""
    if naming is None:
        return known_name(request) if request.method == "POST" else ""
    return str(naming.cleaned_data["nickname"]) if naming.is_valid() else ""


def _ask_name(request: HttpRequest, naming: NicknameForm) -> HttpResponse:
    if request.method == "POST" and not naming.is_bound:
        # Otherwise Back, from the table, would ask the player to send a form again.
        return redirect(request.path)
    naming.fields["nickname"].widget.attrs["autofocus"] = True
    return render(request, "live/nickname.html", {"form": naming})
