"""A session's shoes, and the proof of each."""

from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.engine.match_deals import MatchFormat, put_back, turned_up
from tables.history.display.listing import cards_by_round
from tables.models import Session, Shoe
from tables.reports.paging import page_of
from tables.web.guards import PlayerRequest, player_required
from tables.web.visibility import is_revealed, is_sealed


@player_required
def shoes(request: PlayerRequest, pk: int) -> HttpResponse:
    session = get_object_or_404(request.user.sessions.released(), pk=pk)
    played = Count("rounds", filter=Q(rounds__session=session, rounds__settled_at__isnull=False))
    rows = Shoe.objects.of_session(session).defer("server_seed", "order")
    rows = rows.annotate(played=played).order_by("-pk")
    page = page_of(rows, request.GET.get("page"))
    return render(request, "history/shoes.html", {"session": session, "page": page})


@player_required
def shoe(request: PlayerRequest, pk: int) -> HttpResponse:
    shoe = get_object_or_404(Shoe.objects.select_related("session"), pk=pk)
    dealt_to = Q(pk__in=shoe.rounds.values("session")) if shoe.is_shared else Q(pk=shoe.session_id)
    if (session := request.user.sessions.released().filter(dealt_to).last()) is None:
        raise Http404
    # The template never gets the shoe itself, which may still hold secrets.
    context = {
        "number": shoe.pk,
        "session": session,
        "rules": session.to_table().rules,
        "is_sealed": is_sealed(session),
        "commitment": shoe.commitment,
        "client_seed": shoe.client_seed,
        "sent_seeds": shoe.sent_seeds,
    }
    if is_revealed(shoe):
        context["server_seed"] = shoe.server_seed
    if is_revealed(shoe) and not shoe.is_fresh:
        context |= _cards_of(shoe, session) | {"runs": cards_by_round(shoe, request.user)}
    return render(request, "history/shoe.html", context)


def _cards_of(shoe: Shoe, session: Session) -> dict[str, Any]:
    deck = shoe.to_deck()
    context: dict[str, Any] = {"deck": deck, "dealt": deck.position, "undealt": deck.shoe}
    if session.match_format in (MatchFormat.HARD, MatchFormat.COUNTING):
        so_far = session.shoes.filter(pk__lte=shoe.pk).order_by("pk")
        context["server_seeds"] = list(so_far.values_list("server_seed", flat=True))
    if session.match_format == MatchFormat.COUNTING:
        shown = turned_up(deck) if deck.in_play else []
        context |= {
            "dealt": len(deck.in_play),
            "turned_up": shown,
            "put_back": put_back(deck),
            "undealt": deck.shoe[len(shown) :],
        }
    return context
