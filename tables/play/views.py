"""The table: one address that draws it, and takes every click."""

from dataclasses import replace

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.engine import BlackjackError, Move, parse_money
from tables.history.display.summary import summary_context
from tables.models import Session, Shoe
from tables.play.services.seats import Seat, Stale, seat_of
from tables.web.felt import Felt, lay_out
from tables.web.guards import PlayerRequest, go_to, player_required
from tables.web.narration import narrate

from . import display
from .display import TableState
from .services import actions

STALE = "The table had already moved on, so that click changed nothing."


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def table(request: PlayerRequest) -> HttpResponse:
    seat = seat_of(request.user)
    if seat is None or request.method != "POST":
        # Without JavaScript, a chip is a link that fills in the bet.
        return _draw(request, seat, typed=request.GET)

    round = seat.game.round
    seen = len(round.steps) if round and seat.game.in_round else 0
    try:
        seat.require(request.POST.get("revision", ""))
        _apply(seat, request.POST)
    except Stale:
        return _draw(request, seat_of(request.user), problem=STALE)
    except BlackjackError as error:
        # The refused click may have touched the game in memory, so it is loaded again.
        return _draw(request, seat_of(request.user), problem=str(error), typed=request.POST)
    return _draw(request, seat, since=seen) if request.htmx else redirect("table")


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
        return _draw_summary(request, since)
    state = replace(state_of(seat, since), problem=problem)
    return render_table(request, with_typed(state, typed) if typed else state)


def render_table(
    request: PlayerRequest, state: TableState, folder: str = "play", **context: object
) -> HttpResponse:
    """A folder's table.html is what each press redraws, and its page.html stands around that."""
    partial = f"{folder}/table.html"
    template = partial if request.htmx else f"{folder}/page.html"
    return render(request, template, {"state": state, "partial": partial, **context})


def state_of(seat: Seat, since: int | None = None) -> TableState:
    """The table as this seat sees it. The steps of the round from `since` on are animated."""
    session, game, row = seat.session, seat.game, seat.round_row
    felt = _felt_of(seat, since)
    grade = coach = None
    if felt and row and row.is_settled:
        grade = display.grade_round(row.to_decisions(), row.bet)
    if session.practice:
        made = grade.decision if grade else None
        coach = display.coaching_for(game, actions.advice_for(seat) if game.in_round else made)
    return TableState(
        table=game.table,
        mode=session.mode,
        revision=seat.revision,
        felt=felt,
        piles=display.piles_of(game),
        proof=display.proof_of(seat.shoe),
        bankroll=game.bankroll,
        score=game.score,
        in_round=game.in_round,
        betting=display.betting_for(game),
        insurance=display.insurance_for(game),
        moves=display.buttons_for(game, display.moves_at(game.rules)),
        grade=grade,
        review_url=row.get_absolute_url() if row and grade else "",
        coach=coach,
    )


def with_typed(state: TableState, form: QueryDict) -> TableState:
    """Keep the bet and the seed that the player wrote."""
    betting, proof = state.betting, state.proof
    if betting and "bet" in form:
        betting = betting._replace(typed=form.get("bet", ""), cents=0)
    if proof and proof.editable and (seed := form.get("client_seed")) and "revision" in form:
        proof = proof._replace(client_seed=seed, suggested=False)
    return replace(state, betting=betting, proof=proof)


def _felt_of(seat: Seat, since: int | None) -> Felt | None:
    """The last round stays in view, unless the player has had its cards shuffled in."""
    cleared = seat.shoe.is_fresh and seat.shoe.reason == Shoe.Reason.ASKED
    return lay_out(seat.game.round, since=since) if seat.game.round and not cleared else None


def _draw_summary(request: PlayerRequest, since: int | None) -> HttpResponse:
    finished = Session.objects.filter(player=request.user, ended_at__isnull=False)
    session = finished.select_related("book").order_by("id").last()
    if session is None:
        return go_to(request, "/")
    context = summary_context(session)
    if session.went_broke:
        last = session.rounds.get(number=session.rounds_dealt)
        felt = lay_out(last.to_round(), since=since)
        context |= {"felt": felt, "narration": narrate(felt)}
    return render(request, "play/ended.html" if request.htmx else "play/page.html", context)
