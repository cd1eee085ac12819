"""One season in full, what an organiser learns from it, and ending it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from tables.clubs.display.progress import costliest_errors, drill_url, progress_of, season_csv
from tables.clubs.display.season import SeasonTable, season_table
from tables.clubs.services import seasons
from tables.reports.spreadsheets import CSV_TYPE
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest

from .visits import Visit, club_page, organisers_page

NIGHTS_COMPARED = 12  # The CSV has them all.


@require_safe
@club_page
def season(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    table = _table(visit, number)
    context = {"visit": visit, "club": visit.club, "table": table, "lines": table.lines}
    return render(request, "clubs/season.html", context | {"nights": table.nights[::-1]})


@organisers_page
@require_safe
def progress(request: PlayerRequest, visit: Visit, number: int | None = None) -> HttpResponse:
    table = _table(visit, number or visit.club.seasons.latest().number)
    errors = costliest_errors(table.season)
    drill = drill_url(errors, table.nights[-1].match) if table.nights else None
    latest_first = slice(None, -NIGHTS_COMPARED - 1, -1)
    context = {
        "visit": visit,
        "club": visit.club,
        "season": table.season,
        "seasons": visit.club.seasons.order_by("number"),
        "nights": table.nights[latest_first],
        "has_more": len(table.nights) > NIGHTS_COMPARED,
        "rows": [it._replace(by_night=it.by_night[latest_first]) for it in progress_of(table)],
        "errors": errors,
        "drill": drill and link_for_others(request, drill),
    }
    return render(request, "clubs/progress.html", context)


@organisers_page
@require_safe
def as_csv(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    name = f"{slugify(visit.club.name) or 'club'}-season-{number}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(season_csv(_table(visit, number)), CSV_TYPE, headers=headers)


@organisers_page
@require_POST
def end(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    return redirect(seasons.end_season(visit.club, number))


def _table(visit: Visit, number: int) -> SeasonTable:
    return season_table(get_object_or_404(visit.club.seasons, number=number))
