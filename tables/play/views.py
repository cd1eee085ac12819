"""The table: one address that draws it, and takes every click."""

import secrets
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.engine import BlackjackError, Move, Phase, describe_rules, parse_money
from tables.history.display.summary import summary_context
from tables.models import Session, Shoe
from tables.play.services.seats import Seat, Stale, seat_of
from tables.web.chips import rack_for
from tables.web.felt import Felt, lay_out
from tables.web.guards import PlayerRequest, go_to, player_required
from tables.web.narration import narrate

from .display import buttons_for, coaching_for, grade_round, moves_at, piles_of
from .services import actions

STALE = "The table had already moved on, so that click changed nothing."
SHUFFLES = {
    Shoe.Reason.FIRST: "A freshly shuffled shoe.",
    Shoe.Reason.CUT_CARD: "The cut card came out, so the shoe is shuffled.",
    Shoe.Reason.ASKED: "The shoe is shuffled.",
}


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def table(request: PlayerRequest) -> HttpResponse:
    seat = seat_of(request.user)
    if seat is None or request.method != "POST":
        # Without JavaScript, a chip is a link that fills in the bet.
        return _draw(request, seat, typed=request.GET.dict())

    round = seat.game.round
    seen = len(round.steps) if round and seat.game.in_round else 0
    try:
        seat.require(request.POST.get("revision", ""))
        _apply(seat, request.POST)
    except Stale:
        return _draw(request, seat_of(request.user), problem=STALE)
    except BlackjackError as error:
        # The refused click may have touched the game in memory, so it is loaded again.
        return _draw(request, seat_of(request.user), problem=str(error), typed=request.POST.dict())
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
    typed: dict[str, Any] | None = None,
) -> HttpResponse:
    """The steps of the round from `since` on are animated."""
    if seat is None or not seat.session.is_open:
        return _draw_summary(request, since)
    context = _table_context(seat, since) | {"problem": problem}
    if typed and "bet" in typed:
        context |= {"bet": typed["bet"], "stack": 0}
    if typed and request.method == "POST":
        context["typed_seed"] = typed.get("client_seed", "")
    if request.htmx:
        return render(request, "play/play.html", context)
    context["rules_in_words"] = describe_rules(seat.game.rules)
    return render(request, "play/page.html", context)


def _table_context(seat: Seat, since: int | None) -> dict[str, Any]:
    """Only what the player may see: the seat, its shoe and its round stay out of templates."""
    session, shoe, game = seat.session, seat.shoe, seat.game
    stakes = game.table.stakes
    felt = _felt_of(seat, since)
    last_bet = game.round.bet if game.round else stakes.min_bet
    most = min(stakes.max_bet, game.bankroll // 100 * 100)
    bet = last_bet if game.in_round else min(last_bet, most)
    context: dict[str, Any] = {
        "table": game.table,
        "mode": session.mode,
        "revision": seat.revision,
        "bankroll": game.bankroll,
        "score": game.score,
        "piles": piles_of(game),
        "commitment": shoe.commitment,
        "felt": felt,
        "narration": narrate(felt) if felt else "",
        "in_round": game.in_round,
        "moves": buttons_for(game, moves_at(game.rules)),
        "rack": rack_for(stakes),
        "bet": bet // 100,
        "stack": bet,
        "most": most // 100,
    }
    if game.round and game.round.phase is Phase.INSURANCE:
        context["insurance"] = buttons_for(game, [Move.INSURE, Move.DECLINE])
        context["insurance_cost"] = game.round.bet // 2
    if shoe.is_fresh:
        context["shuffled"] = SHUFFLES[Shoe.Reason(shoe.reason)]
        context["suggested_seed"] = secrets.token_hex(8)
    else:
        context["client_seed"] = shoe.client_seed
    verdict = None
    if felt and seat.round_row and seat.round_row.is_settled:
        context["verdict"] = verdict = grade_round(
            seat.round_row.to_decisions(), seat.round_row.bet
        )
        context["review_url"] = seat.round_row.get_absolute_url()
    if session.practice:
        made = verdict.decision if verdict else None
        context["coach"] = coaching_for(game, actions.advice_for(seat) if game.in_round else made)
    return context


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
