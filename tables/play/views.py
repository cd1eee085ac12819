"""The table: one address that draws it, and takes every click."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.engine import BlackjackError, Move, parse_money
from tables.felt import Felt, lay_out
from tables.history.display.summary import summary_context
from tables.models import Session, Shoe
from tables.play.services.seats import Seat, Stale, seat_of
from tables.strategy.count_guides import progress_of
from tables.web.guards import PlayerRequest, player_required
from tables.web.responses import go_to

from . import display
from .display import TableState
from .services import actions

STALE = "The table had already moved on, so that press changed nothing."


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def table(request: PlayerRequest) -> HttpResponse:
    seat = seat_of(request.user)
    if seat is None or request.method != "POST":
        # A link may fill in the bet, but it may not choose the player's seed.
        link = request.GET.copy()
        link.pop("client_seed", None)
        return _draw(request, seat, typed=link)

    form = request.POST
    try:
        if (seen := take_click(seat, form, _apply)) is None:
            return _draw(request, seat, typed=form)
    except Stale:
        return _catch_up(request)
    except BlackjackError as error:
        # The refused click may have touched the game in memory, so it is loaded again.
        return _draw(request, seat_of(request.user), problem=str(error), typed=form)
    if not request.htmx:
        return redirect("table")
    if seat.session.went_broke:
        # The last hand is played out like any other. The summary is a press away.
        return render_table(request, state_of(seat, seen), broke=seat.session)
    return _draw(request, seat, since=seen)


def take_click(seat: Seat, form: QueryDict, apply: Callable[[Seat, QueryDict], None]) -> int | None:
    """Returns how many of the round's steps the page already shows, or None if nothing was played.

    Raises `Stale`, and whatever `apply` does.
    """
    seat.require(form.get("revision", ""))
    if display.changes_only_the_page(form):
        return None
    round = seat.game.round
    seen = len(round.steps) if round and seat.game.in_round else 0
    apply(seat, form)
    return seen


def _catch_up(request: PlayerRequest) -> HttpResponse:
    """A tab left on an earlier session has its title and rules too, so it is loaded afresh."""
    seat = seat_of(request.user)
    response = _draw(request, seat, problem=STALE)
    session, _, _ = request.POST.get("revision", "").partition(".")
    if request.htmx and seat and session != str(seat.session.pk):
        messages.info(request, STALE)
        response["HX-Refresh"] = "true"
    return response


def _apply(seat: Seat, form: QueryDict) -> None:
    match action := form.get("action", ""):
        case "deal":
            actions.deal(seat, parse_money(form.get("bet", "")), form.get("client_seed", ""))
        case "shuffle":
            actions.shuffle(seat)
        case "cash-out":
            actions.cash_out(seat)
        case _:
            actions.make_move(seat, Move.parse(action))


def _draw(
    request: PlayerRequest,
    seat: Seat | None,
    *,
    since: int | None = None,
    problem: str = "",
    typed: QueryDict | None = None,
) -> HttpResponse:
    """The steps of the round from `since` on are animated."""
    if seat is None or not seat.session.is_open:
        return _draw_summary(request)
    state = replace(state_of(seat, since), problem=problem)
    return render_table(request, display.with_typed(state, typed) if typed else state)


def render_table(
    request: PlayerRequest, state: TableState, folder: str = "play", **context: object
) -> HttpResponse:
    """A folder's table.html is what each press redraws, and its page.html stands around that."""
    partial = f"{folder}/table.html"
    if request.htmx:
        return render(request, partial, {"state": state, **context})
    page = {"partial": partial, "working": progress_of(state.table.rules)}
    return render(request, f"{folder}/page.html", {"state": state, **page, **context})


def state_of(seat: Seat, since: int | None = None) -> TableState:
    """The table as this seat sees it. The steps of the round from `since` on are animated."""
    session, game, row = seat.session, seat.game, seat.round_row
    felt = _felt_of(seat, since)
    grade, coach, off_ramp = None, None, ""
    if felt.settled and row:
        grade = display.grade_round(row.to_decisions(), row.bet, ranked=row.ranked)
    if session.practice:
        made = grade.decision if grade else None
        coach = display.coaching_for(game, actions.advice_for(seat) if game.in_round else made)
        coach.next_bet = None if game.in_round else display.next_bet_for(game, session)
        off_ramp = display.off_ramp(game, session.player.to_ramp(), row, seat.shoe)
    return TableState(
        table=game.table,
        mode=session.mode,
        revision=seat.revision,
        felt=felt,
        piles=display.piles_of(game),
        proof=display.proof_of(seat.shoe),
        bankroll=game.bankroll,
        score=game.score,
        betting=None if game.in_round or game.is_broke else display.betting_for(game),
        insurance=display.insurance_for(game),
        moves=display.buttons_for(game, display.moves_at(game.rules)) if game.in_round else (),
        grade=grade,
        review_url=row.get_absolute_url() if row and grade else "",
        off_ramp=off_ramp,
        coach=coach,
    )


def _felt_of(seat: Seat, since: int | None) -> Felt:
    """The last round stays in view, unless the player has had its cards shuffled in."""
    cleared = seat.shoe.is_fresh and seat.shoe.reason == Shoe.Reason.ASKED
    return lay_out(seat.game.round, since=since) if seat.game.round and not cleared else Felt()


def _draw_summary(request: PlayerRequest) -> HttpResponse:
    finished = request.user.sessions.filter(kind=Session.Kind.SOLO, ended_at__isnull=False)
    session = finished.select_related("book").order_by("id").last()
    if session is None:
        return go_to(request, "/")
    context = summary_context(session)
    if session.went_broke:
        last = session.rounds.get(number=session.rounds_dealt)
        context["felt"] = lay_out(last.to_round())
    return render(request, "play/ended.html" if request.htmx else "play/page.html", context)
