"""The big screen. A whole room sees it, so it shows nothing for the organiser's having played."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables.matches.display.hardest import hard_hand, hardest_forks
from tables.web import doorbell
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest
from tables.web.visibility import sees_chips

from .standings import SHARED_FOR, shared_drawing
from .visits import Visit, organisers_page

IN_A_TABLE = 10  # More lines than this are set in columns.
A_PAGE, PAGE_SHOWN = 42, 10  # lines, and seconds before the next page of them
MOST_ARRIVALS = 60


@organisers_page
@require_safe
def screen(request: PlayerRequest, visit: Visit) -> HttpResponse:
    match = visit.match
    drawing = shared_drawing(match, held=not sees_chips(match, None, is_organiser=True))
    table = drawing.standings
    pages = Paginator(table.lines, A_PAGE)
    page = pages.page(int(timezone.now().timestamp() / PAGE_SHOWN) % pages.num_pages + 1)
    version = f"{drawing.version}.{page.number}"
    if request.htmx and request.GET.get("stage") != match.state:
        return HttpResponseClientRefresh()
    if request.htmx and request.GET.get("version") == version:
        return HttpResponse(status=204)

    is_gathering = not match.is_closed and not any(line.played for line in table.entrants)
    arrivals = sorted(table.entrants, key=lambda line: -(line.entry or 0))
    is_still = match.placed_at is not None and pages.num_pages == 1
    context = {
        "visit": visit,
        "match": match,
        "drawing": drawing,
        "standings": table,
        "rows": [drawing.row(line) for line in page] if pages.count <= IN_A_TABLE else None,
        "screenful": page,
        "arrivals": arrivals[:MOST_ARRIVALS] if is_gathering else None,
        "earlier_arrivals": len(arrivals[MOST_ARRIVALS:]),
        "address": link_for_others(request, reverse("matches")).partition("//")[2].rstrip("/"),
        "url": request.path,
        "stage": match.state,
        "version": version,
        "doorbell": doorbell.stream_url(request, match.channel),
        "listens": not is_still,
        # There is only one screen, so it need not slow down for a crowd.
        "poll": 1000 * SHARED_FOR,
    }
    template = "screen_standings" if request.htmx else "screen"
    return render(request, f"matches/{template}.html", context)


@organisers_page
@require_safe
def screen_hand(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    match = visit.match
    if not match.is_closed:
        messages.info(request, "Close the match first: these hands would spoil it.")
        return redirect("match-screen", match.token)
    forks = hardest_forks(match)
    if not 1 <= number <= len(forks):
        messages.info(
            request, "There are no more hands." if forks else "There is no error to show."
        )
        return redirect("match-screen", match.token)
    hand = hard_hand(match, forks[number - 1])
    context = {"match": match, "hand": hand, "number": number, "hands": len(forks)}
    return render(
        request, "matches/screen_hand.html", context | {"answer": "answer" in request.GET}
    )
