"""A club's own page, joining from it, and its big screen."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables.clubs.display.programme import Programme, programmes_of
from tables.clubs.display.season import season_table
from tables.clubs.forms import MemberNameForm
from tables.clubs.services import members
from tables.guests import admit, known_name
from tables.models import Member
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_of
from tables.web.limits import over_guest_limit
from tables.web.responses import posted
from tables.web.stale import logs_in

from .nights import go_in
from .visits import Visit, club_page, members_page

LINES_LISTED, NIGHTS_LISTED = 20, 8
IN_A_COLUMN = 10  # The big screen has room for two.
ARRIVALS_ON_SCREEN = 60


@require_safe
@club_page
def club(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "version" in request.GET and "HX-Request" in request.headers:
        is_unchanged = request.GET["version"] == _programme(request, visit).version
        return HttpResponse(status=204) if is_unchanged else HttpResponseClientRefresh()
    return _draw(request, visit, _join_form(request, visit))


@logs_in(lambda request, token: redirect("club", token))
@require_POST
@club_page
def join(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The same press enters the night that is on."""
    if (member := visit.member) is None:
        members.check_room(visit.club)  # first, so that a refusal makes no guest
        if not (form := _join_form(request, visit)).is_valid():
            return _draw(request, visit, form)
        if refused := over_guest_limit(request):
            return refused
        name = form.cleaned_data["nickname"]
        member = members.join(visit.club, admit(request, name), name)
    if fixture := _programme(request, visit).on_now:
        return go_in(member, fixture.match)
    messages.success(request, f"You are in, as {member.name}. The club is on your home page.")
    return redirect(visit.club)


@members_page
@require_safe
def screen(request: PlayerRequest, visit: Visit, member: Member) -> HttpResponse:
    club, programme = visit.club, _programme(request, visit)
    present, seasons = club.members.active(), list(club.seasons.order_by("-number")[:2])
    version = f"{programme.version}.{present.count()}.{seasons[0].pk}"
    if request.htmx and request.GET.get("version") == version:
        return HttpResponse(status=204)
    table = season_table(seasons[0])
    if not table.lines:  # A champion stays up until the next season has a table.
        table = season_table(seasons[-1])
    pages = Paginator(table.lines, 2 * IN_A_COLUMN)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "visit": visit,
        "club": club,
        "programme": programme,
        "version": version,
        "table": table,
        "page": page,
        "next_page": page.number % pages.num_pages + 1,
        "halves": list(filter(None, [page[:IN_A_COLUMN], page[IN_A_COLUMN:]])),
        "arrivals": present.order_by("-number")[:ARRIVALS_ON_SCREEN],
        "address": link_for_others(request, reverse("clubs")).partition("//")[2].rstrip("/"),
    }
    return render(request, "clubs/screen.html", context)


def _draw(request: HttpRequest, visit: Visit, form: MemberNameForm) -> HttpResponse:
    club = visit.club
    season, *earlier = club.seasons.order_by("-number")
    table, count = season_table(season), club.members.active().count()
    context = {
        "visit": visit,
        "club": club,
        "form": form,
        "is_taken": form.has_error("nickname", "taken"),
        "members": count,
        "is_full": count >= members.MOST_MEMBERS,
        "programme": _programme(request, visit),
        "can_repeat": visit.can_change and club.matches.exists(),
        "table": table,
        "lines": table.first(LINES_LISTED, visit.member),
        "nights": table.nights[::-1][:NIGHTS_LISTED],
        "earlier": earlier,
        "last_season": season_table(earlier[0]) if earlier and not table.lines else None,
    }
    return render(request, "clubs/club.html", context)


def _join_form(request: HttpRequest, visit: Visit) -> MemberNameForm:
    player = player_of(request)
    former = None if visit.member else visit.club.member_for(player)
    name = (former and former.name) or known_name(request)
    return MemberNameForm(posted(request), visit.club, player, name)


def _programme(request: HttpRequest, visit: Visit) -> Programme:
    return programmes_of([visit.club], player_of(request))[0]
