"""A player's own rounds, sessions and shoes."""

from django.db.models import Count, Prefetch, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.history.display.listing import cards_by_round, listed_rounds, table_url
from tables.history.display.summary import summary_context
from tables.history.forms import RoundHistoryFilter, SessionHistoryFilter
from tables.models import Session, Shoe
from tables.reports.paging import page_of
from tables.web.guards import PlayerRequest, player_required


@player_required
def rounds(request: PlayerRequest) -> HttpResponse:
    form = RoundHistoryFilter(request.GET)
    sessions = Prefetch("session", Session.objects.select_related("entry__match"))
    rows = request.user.rounds.released().prefetch_related(sessions).order_by("-pk")
    page = page_of(form.narrow(rows), request.GET.get("page"))
    context = {"form": form, "page": page, "lines": listed_rounds(page)}
    context["held"] = request.user.sessions.holding_grades().filter(rounds_dealt__gt=0).exists()
    return render(request, "history/rounds.html", context)


@player_required
def sessions(request: PlayerRequest) -> HttpResponse:
    form = SessionHistoryFilter(request.GET)
    rows = request.user.sessions.played().select_related("entry__match").order_by("-pk")
    page = page_of(form.narrow(rows), request.GET.get("page"))
    return render(request, "history/sessions.html", {"form": form, "page": page})


@player_required
def session(request: PlayerRequest, pk: int) -> HttpResponse:
    own = request.user.sessions.released().select_related("book")
    session = get_object_or_404(own, pk=pk)
    page = page_of(session.rounds.settled().order_by("-number"), request.GET.get("page"))
    context = {
        "rules": session.rules_in_words,
        "table_url": table_url(session),
        "page": page,
        "lines": listed_rounds(page),
    }
    return render(request, "history/session.html", context | summary_context(session))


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
        "commitment": shoe.commitment,
        "client_seed": shoe.client_seed,
        "sent_seeds": shoe.sent_seeds,
    }
    if shoe.is_revealed:
        context["server_seed"] = shoe.server_seed
    if shoe.is_revealed and not shoe.is_fresh:
        context |= {"deck": shoe.to_deck(), "runs": cards_by_round(shoe, request.user)}
    return render(request, "history/shoe.html", context)
