"""An entrant's table: the usual one, with no coach and no grades."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from tables.engine import BlackjackError, Move, parse_money
from tables.matches.services import playing, running
from tables.models import Entry
from tables.play import display
from tables.play.display import TableState
from tables.play.display.state import Clock
from tables.play.services.seats import Seat, Stale
from tables.play.views import STALE, render_table, state_of, take_click
from tables.web.guards import PlayerRequest, player_required
from tables.web.responses import go_to


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def table(request: PlayerRequest, token: str) -> HttpResponseBase:
    entries = request.user.entries.select_related("match").filter(match__token=token)
    entry = entries.first()
    if entry is None:
        return go_to(request, reverse("match", args=[token]))
    if running.is_due(entry):
        running.advance(entries)
        entry = entries.get()
    if entry.match.is_waiting and not entry.removed:
        messages.info(request, "This match has not started yet.")
    if entry.match.is_waiting or entry.removed:
        return go_to(request, entry.match.get_absolute_url())

    seat = playing.seat_in(entry)
    if seat is None or request.method != "POST":
        return _draw(request, entry, seat)
    form = request.POST
    try:
        if (seen := take_click(seat, form, partial(_apply, entry))) is None:
            return _draw(request, entry, seat, typed=form)
    except Stale:
        entry = entries.get()
        problem = "" if entry.timed_out else STALE  # The table says that time ran out.
        return _draw(request, entry, playing.seat_in(entry), problem=problem)
    except BlackjackError as error:
        # The refused click may have touched the game in memory, so it is loaded again.
        return _draw(request, entry, playing.seat_in(entry), problem=str(error), typed=form)
    return _draw(request, entry, seat, since=seen) if request.htmx else redirect(request.path)


def _apply(entry: Entry, seat: Seat, form: QueryDict) -> None:
    if (action := form.get("action", "")) == "deal":
        playing.deal(entry, seat, parse_money(form.get("bet", "")), form.get("client_seed", ""))
    else:
        playing.make_move(entry, seat, Move.parse(action))


def _draw(
    request: PlayerRequest,
    entry: Entry,
    seat: Seat | None,
    *,
    since: int | None = None,
    problem: str = "",
    typed: QueryDict | None = None,
) -> HttpResponse:
    """An entry that has ended shows its last hand, with the results a press away."""
    match = entry.match
    if not (seat := seat or playing.last_seat(entry)):
        return go_to(request, match.get_absolute_url())
    state = replace(_state_of(entry, seat, since), problem=problem)
    session, round = seat.session, seat.game.round
    runs_out_at = entry.deadline and entry.deadline + Entry.GRACE
    return render_table(
        request,
        display.with_typed(state, typed) if typed else state,
        "matches",
        match=match,
        number=max(session.rounds_dealt, 1),
        played=session.rounds_played,
        has_ended=not session.is_open,
        timed_out=entry.timed_out,
        last_move=round.moves[-1] if round and round.moves else None,
        looks_again_at=min(filter(None, (runs_out_at, match.closes_at))),
    )


def _state_of(entry: Entry, seat: Seat, since: int | None) -> TableState:
    match, state = entry.match, state_of(seat, since)
    betting, proof = state.betting, state.proof
    assert proof is not None
    if match.client_seed:
        proof = display.Proof(proof.commitment, match.client_seed)
    if betting and match.is_flat:
        betting = betting._replace(rack=())
    return replace(
        state,
        betting=betting if seat.session.is_open else None,
        proof=proof,
        clock=Clock(entry.deadline, match.clock) if entry.deadline else None,
        hides_counts=True,
        grade=None,
        review_url="",
    )
