"""Downloading a player's whole history."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils import timezone

from tables.history.display.csv_export import csv_export, decisions_export
from tables.history.display.json_export import json_export
from tables.history.display.snapshot import Snapshot
from tables.reports.spreadsheets import CSV_TYPE
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import EXPORTS, rate_limited


@player_required
@rate_limited(EXPORTS)
def as_csv(request: PlayerRequest) -> StreamingHttpResponse:
    return _download(csv_export(Snapshot(request.user)), CSV_TYPE, ".csv")


@player_required
@rate_limited(EXPORTS)
def decisions(request: PlayerRequest) -> StreamingHttpResponse:
    return _download(decisions_export(Snapshot(request.user)), CSV_TYPE, "-decisions.csv")


@player_required
@rate_limited(EXPORTS)
def as_json(request: PlayerRequest) -> StreamingHttpResponse:
    return _download(json_export(Snapshot(request.user)), "application/json", ".json")


def _download(text: Iterator[str], content_type: str, ending: str) -> StreamingHttpResponse:
    disposition = f'attachment; filename="blackjack-{timezone.now():%Y-%m-%d}{ending}"'
    return StreamingHttpResponse(text, content_type, headers={"Content-Disposition": disposition})
